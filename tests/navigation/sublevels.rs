//! Rooms baked apart, and stitched at run time.

use wits::*;

use crate::changing::{outline, settle};
use crate::made::*;

/// A room 10 m square, with a doorway in the middle of each end along x, and a ramp up to a gallery.
fn room() -> Level {
    let mut level = floor(5.0);
    for side in [-1.0, 1.0] {
        level.add_box(at(5.0, 3.0, 0.1), AREA_BLOCKED, &Transform::at(at(0.0, 0.0, side * 4.9))).unwrap();
        for z in [-3.0, 3.0] {
            level.add_box(at(0.1, 3.0, 2.0), AREA_BLOCKED, &Transform::at(at(side * 4.9, 0.0, z))).unwrap();
        }
    }
    add_quad(
        &mut level,
        [at(-3.0, 0.0, 2.5), at(-3.0, 0.0, 4.8), at(1.0, 2.2, 4.8), at(1.0, 2.2, 2.5)],
        0,
        &Transform::IDENTITY,
    );
    add_quad(&mut level, rectangle([1.0, 2.5], [4.8, 4.8], 2.2), 3, &Transform::IDENTITY);
    level
}

#[test]
fn rooms_join_at_their_doorways_at_any_angle_and_come_apart_again() {
    let data = baked(&room(), &settings(|_| ()));
    for seed in 0..8 {
        let (mut dice, mut hall) = (Dice(seed), Level::new());
        let frame = turned(dice.between(0.0, 7.0), dice.point(100.0, -9.0, 9.0));
        add_quad(&mut hall, rectangle([-15.0, -4.0], [-5.0, 4.0], 0.0), 0, &frame);
        let mut mesh = mesh(&hall, &settings(|_| ()));
        let before = outline(&mesh);
        let mirrored = Transform { z: DVec3::NEG_Z, ..Transform::at(at(10.0, 0.1, 0.0)) };
        let places = [Transform::IDENTITY, mirrored, turned(std::f64::consts::PI, at(20.0, 0.1, 0.0))];
        let ids = places.map(|place| mesh.place_sublevel(&data, &place.then(&frame)).unwrap());
        settle(&mut mesh);
        let [from, to, gallery] =
            [at(-12.0, 0.0, 0.0), at(23.0, 0.1, 0.0), at(13.0, 2.3, -3.7)].map(|point| frame.apply(point));
        assert!((35.0..35.6).contains(&path(&mesh, from, to).length()), "seed {seed}: {:?}", path(&mesh, from, to));
        assert!(joins(&mesh, from, gallery));
        assert_eq!(mesh.polygon(mesh.nearest(gallery, 0.1).unwrap().polygon()).unwrap().area_type(), 3);
        mesh.remove_sublevel(ids[1]).unwrap();
        settle(&mut mesh);
        assert_eq!(path(&mesh, from, to).status(), PathStatus::Unreachable);
        [ids[0], ids[2]].into_iter().for_each(|id| mesh.remove_sublevel(id).unwrap());
        settle(&mut mesh);
        assert!(outline(&mesh) == before && mesh.links().count() == 0);
    }
}

#[test]
fn a_wall_a_gap_or_a_drop_between_rooms_is_not_stitched() {
    let (data, quarter) = (baked(&room(), &settings(|_| ())), std::f64::consts::FRAC_PI_2);
    for place in [
        turned(0.0, at(0.0, 0.0, -10.0)),
        turned(quarter, at(10.0, 0.0, 0.0)),
        turned(0.0, at(10.5, 0.0, 0.0)),
        turned(0.0, at(10.0, 0.6, 0.0)),
    ] {
        let mut mesh = NavMesh::new(&data, &Jobs::default()).unwrap();
        mesh.place_sublevel(&data, &place).unwrap();
        settle(&mut mesh);
        assert_eq!(path(&mesh, DVec3::ZERO, place.translation).status(), PathStatus::Unreachable, "{place:?}");
    }
}

#[test]
fn parts_baked_within_bounds_join_along_their_whole_edge() {
    let part = |x: f64| {
        let bounds = Bounds { min: at(x, -1.0, -20.0), max: at(x + 20.0, 1.0, 20.0) };
        baked(&floor(20.0), &settings(|s| (s.bounds, s.tactics) = (Some(bounds), false)))
    };
    let mut mesh = NavMesh::new(&part(-20.0), &Jobs::default()).unwrap();
    mesh.place_sublevel(&part(0.0), &Transform::IDENTITY).unwrap();
    settle(&mut mesh);
    for z in [-17.0, -3.3, 0.0, 11.0] {
        let across = path(&mesh, at(-10.0, 0.0, z), at(10.0, 0.0, z));
        assert!((20.0..20.1).contains(&across.length()), "{across:?}");
    }
}

#[test]
fn a_sublevel_that_is_scaled_or_for_another_body_is_refused() {
    let mut mesh = mesh(&floor(5.0), &settings(|_| ()));
    let doubled = Transform { x: DVec3::X * 2.0, ..Transform::IDENTITY };
    assert!(
        mesh.place_sublevel(&baked(&room(), &settings(|_| ())), &doubled).unwrap_err().to_string().contains("scaled")
    );
    assert!(
        mesh.place_sublevel(&baked(&room(), &reference()), &Transform::IDENTITY)
            .unwrap_err()
            .to_string()
            .contains("agent sizes")
    );
    assert!(mesh.update(9, &Jobs::default()).unwrap().idle && mesh.revision() == 2);
}
