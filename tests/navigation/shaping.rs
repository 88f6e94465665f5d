//! Paths with clearance, and paths for vehicles.

use wits::*;

use crate::made::*;

fn shaped(mesh: &NavMesh, from: DVec3, to: DVec3, change: impl FnOnce(&mut PathOptions)) -> Path {
    let (mut options, mut path) = (PathOptions::default(), Path::default());
    change(&mut options);
    mesh.find_path_with(from, to, &options, &mut Search::default(), &mut path);
    path
}

fn walls(mesh: &NavMesh) -> Vec<[DVec3; 2]> {
    let of_polygon = |polygon: Polygon| {
        let corners: Vec<DVec3> = polygon.corners().collect();
        let walls = polygon.neighbours().enumerate().filter(|(_, across)| across.is_none());
        walls.map(|(index, _)| [corners[index], corners[(index + 1) % corners.len()]]).collect::<Vec<_>>()
    };
    mesh.polygons().flat_map(of_polygon).collect()
}

fn room_at(walls: &[[DVec3; 2]], point: DVec3) -> f64 {
    let gap = |&[a, b]: &[DVec3; 2]| {
        point.distance(a.lerp(b, ((point - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0)))
    };
    walls.iter().map(gap).fold(f64::MAX, f64::min)
}

fn samples(path: &Path) -> impl Iterator<Item = DVec3> {
    path.points().windows(2).flat_map(|leg| {
        let steps = (leg[0].distance(leg[1]) / 0.1).ceil();
        (0..steps as u32).map(move |step| leg[0].lerp(leg[1], f64::from(step) / steps))
    })
}

/// Pillars at least 4 m apart.
fn pillars(seed: u64) -> NavMesh {
    let (mut level, mut dice) = (floor(26.0), Dice(seed));
    for (x, z) in (0..25).map(|index| (f64::from(index % 5 - 2), f64::from(index / 5 - 2))) {
        let place = turned(dice.between(0.0, 7.0), at(x, 0.0, z) * 10.0 + dice.point(0.5, 0.0, 0.0));
        level.add_box(at(dice.between(0.2, 2.0), 2.0, dice.between(0.2, 1.2)), AREA_BLOCKED, &place).unwrap();
    }
    mesh(&level, &settings(|s| (s.cell, s.tile) = (0.2, 12.0)))
}

/// The radius of the tightest circle that touches both legs at a bend within their nearer halves.
fn tightest_turn(path: &Path) -> f64 {
    let radius = |bend: &[DVec3]| {
        let (before, after) = ((bend[1] - bend[0]).with_y(0.0), (bend[2] - bend[1]).with_y(0.0));
        let turn = libm::atan2(before.cross(after).y.abs(), before.dot(after));
        // Rounding to the lattice tilts a very short leg.
        (before.length() + after.length()) / 2.0 / (turn - 0.004 / before.length().min(after.length())).max(1e-9)
    };
    path.points().windows(3).map(radius).fold(f64::MAX, f64::min)
}

#[test]
fn where_there_is_room_a_path_keeps_its_clearance_and_has_no_sharp_corner() {
    for seed in 0..6 {
        let (mesh, mut dice) = (pillars(seed), Dice(seed));
        let walls = walls(&mesh);
        let mut roomy = std::iter::repeat_with(|| dice.point(24.0, 0.0, 0.0))
            .filter(|&p| stands_at(&mesh, p) && room_at(&walls, p) > 1.2);
        for _ in 0..40 {
            let (from, to) = (roomy.next().unwrap(), roomy.next().unwrap());
            let wide = shaped(&mesh, from, to, |options| options.clearance = 1.0);
            let least = samples(&wide).map(|point| room_at(&walls, point)).fold(f64::MAX, f64::min);
            assert!(
                least > 0.9 && tightest_turn(&wide) > 0.9,
                "seed {seed}: {least} m, turn {} in {wide:?}",
                tightest_turn(&wide)
            );
            assert!(wide.length() < path(&mesh, from, to).length() * 1.1 + 1.5);
        }
    }
}

#[test]
fn a_narrow_door_is_passed_in_the_middle() {
    let mut level = floor(10.0);
    for side in [-1.0, 1.0] {
        level.add_box(at(0.25, 2.0, 5.0), 0, &Transform::at(at(0.0, 0.0, side * 5.75))).unwrap();
    }
    let wide = shaped(&mesh(&level, &settings(|_| ())), at(-6.0, 0.0, 6.0), at(6.0, 0.0, 5.0), |o| o.clearance = 2.0);
    assert!(samples(&wide).filter(|point| point.x.abs() < 0.25).all(|point| point.z.abs() < 0.08), "{wide:?}");
}

#[test]
fn shaping_never_loses_a_path_or_leaves_the_mesh() {
    let mut driven = 0;
    for seed in 0..6 {
        let (mesh, mut dice) = (mesh(&jumble(seed), &settings(|s| s.tile = 11.0)), Dice(seed));
        for round in 0..40 {
            let (from, to) = (dice.point(19.0, 0.0, 0.0), dice.point(19.0, 0.0, 1.0));
            let taut = path(&mesh, from, to);
            let wide = shaped(&mesh, from, to, |o| (o.clearance, o.turning_radius) = (0.8, f64::from(round % 2)));
            assert!(wide.status() == taut.status() || wide.status() == PathStatus::TooTight && round % 2 == 1);
            assert_eq!((wide.points().first(), wide.points().last()), (taut.points().first(), taut.points().last()));
            assert!(samples(&wide).all(|point| mesh.nearest(point, 0.45).is_some()), "seed {seed}: {wide:?}");
            driven += usize::from(round % 2 == 1 && wide.status() == PathStatus::Complete);
        }
    }
    assert!(driven > 60, "{driven}");
}

#[test]
fn a_vehicle_sets_out_the_way_it_faces_and_never_turns_too_tightly() {
    let (mut driven, mut detour) = (0, 0.0);
    for seed in 0..4 {
        let (mesh, mut dice) = (pillars(seed), Dice(seed));
        for _ in 0..40 {
            let [from, to] = [(); 2].map(|()| (dice.point(2.0, 0.0, 0.0).floor() + at(0.5, 0.0, 0.5)) * 10.0);
            let heading = dice.point(1.0, 0.0, 0.0).normalize();
            let change =
                |o: &mut PathOptions| (o.turning_radius, o.heading, o.clearance) = (3.0, heading, seed as f64 * 0.2);
            let drive = shaped(&mesh, from, to, change);
            if drive.status() == PathStatus::Complete && from != to {
                assert!(tightest_turn(&drive) > 2.9, "{drive:?}");
                assert!((drive.points()[1] - from).normalize().dot(heading) > 0.98);
                assert!(samples(&drive).all(|point| mesh.nearest(point, 0.01).is_some()));
                (driven, detour) = (driven + 1, detour + drive.length() - path(&mesh, from, to).length());
            }
        }
    }
    assert!(driven > 140 && detour / f64::from(driven) < 8.0, "{driven} driven, {detour} m round");
}

#[test]
fn in_the_open_a_vehicle_takes_the_turn_and_the_straight_that_geometry_gives() {
    let change = |o: &mut PathOptions| (o.turning_radius, o.heading) = (4.0, DVec3::X);
    let drive = shaped(&mesh(&floor(30.0), &settings(|_| ())), DVec3::ZERO, at(-20.0, 0.0, 8.0), change);
    assert!((drive.length() - (20.0 + 4.0 * std::f64::consts::PI)).abs() < 0.1, "{drive:?}");
}

#[test]
fn a_lane_too_narrow_to_turn_in_is_too_tight() {
    let mut level = Level::new();
    add_quad(&mut level, rectangle([-20.0, -2.0], [20.0, 2.0], 0.0), 0, &Transform::IDENTITY);
    let lane = mesh(&level, &settings(|_| ()));
    let status = |radius| {
        shaped(&lane, DVec3::ZERO, at(-10.0, 0.0, 0.0), |o| (o.turning_radius, o.heading) = (radius, DVec3::X)).status()
    };
    assert_eq!([status(1.0), status(3.0)], [PathStatus::Complete, PathStatus::TooTight]);
}
