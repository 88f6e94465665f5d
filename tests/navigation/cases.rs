//! The shared cases, and the published optima.

use wits::{DVec3, PathStatus, Transform};

use crate::common::shared;
use crate::made::*;

#[test]
fn every_geometry_case_holds_however_it_is_turned_and_shifted() {
    let Some(folder) = shared("cases/geometry") else { return };
    let mut faults = Vec::new();
    for line in std::fs::read_to_string(folder.join("expected.tsv")).unwrap().lines().skip(1) {
        let fields: Vec<&str> = line.split('\t').collect();
        let point = |text: &str| DVec3::from_slice(&text.split(',').map(|n| n.parse().unwrap()).collect::<Vec<_>>());
        let lengths = fields[4].parse::<f64>().unwrap()..=fields[5].parse().unwrap();
        let status = match fields[3] {
            "complete" => PathStatus::Complete,
            "unreachable" => PathStatus::Unreachable,
            _ => PathStatus::OffMesh,
        };
        let mut dice = Dice(1);
        for turn in 0..32 {
            let eighths = f64::from(turn) * std::f64::consts::FRAC_PI_4;
            let angle = if turn < 16 { eighths } else { dice.between(0.0, 7.0) };
            let place = turned(angle, if turn < 8 { DVec3::ZERO } else { dice.point(300.0, -50.0, 50.0) });
            let mesh = mesh(&read_obj(&folder.join(fields[0]), &place), &reference());
            let path = path(&mesh, place.apply(point(fields[1])), place.apply(point(fields[2])));
            if path.status() != status || !lengths.contains(&flat_length(&path)) {
                faults.push(format!("{} turn {turn}: {:?}, {:.3} m", fields[0], path.status(), flat_length(&path)));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn paths_on_iron_harvest_are_within_a_hair_of_the_published_optima() {
    let Some(folder) = shared("data/anyangle") else { return };
    let level = read_obj(&folder.join("scene_mp_2p_01.obj"), &Transform::IDENTITY);
    let mesh = mesh(&level, &settings(|s| s.finished_mesh = true));
    let mut excesses = Vec::new();
    for line in std::fs::read_to_string(folder.join("scene_mp_2p_01.mesh.scen")).unwrap().lines().skip(1) {
        let n: Vec<f64> = line.split('\t').skip(4).map(|number| number.parse().unwrap()).collect();
        let path = path(&mesh, at(n[0], 0.0, n[1]), at(n[2], 0.0, n[3]));
        assert!(path.length() > n[4] - 0.01, "{line}: {:?}, {} m", path.status(), path.length());
        excesses.push(path.length() / n[4] - 1.0);
    }
    excesses.sort_by(f64::total_cmp);
    let (mean, p99) = (excesses.iter().sum::<f64>() / 2000.0, excesses[1980]);
    println!("over optimal: mean {:.3}%, p99 {:.2}%, worst {:.2}%", mean * 100.0, p99 * 100.0, excesses[1999] * 100.0);
    assert!(mean < 0.003 && p99 < 0.02);
}
