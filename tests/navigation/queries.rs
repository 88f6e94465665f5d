//! Queries on meshes of several storeys.

use wits::{DVec3, Jobs, NavMesh, Path, PathStatus, Place, PolygonId, Search, Transform};

use crate::made::*;

/// Asks every kind of question between random places, checks the answers against one another, and counts the paths.
pub fn exercise(mesh: &NavMesh, seed: u64, count: usize) -> usize {
    let (mut dice, mut search, mut path) = (Dice(seed), Search::default(), Path::default());
    let corners: Vec<DVec3> = mesh.polygons().flat_map(|polygon| polygon.corners()).collect();
    let mut complete = 0;
    for round in 0..count.min(corners.len()) {
        let from = mesh.nearest(corners[dice.below(corners.len())], f64::INFINITY).unwrap();
        let to = mesh.random_reachable(from, [3.0, f64::INFINITY][round % 2], round as u64, &mut search);
        mesh.find_path_between(from, to, &mut search, &mut path);
        assert_eq!(path.status(), PathStatus::Complete, "seed {seed}: {from:?} to {to:?}");
        assert!(
            path.length().is_finite() && flat_length(&path) >= flat_distance(from.position(), to.position()) - 0.01
        );
        let toward = from.position() + dice.point(9.0, 0.0, 0.0);
        for end in [mesh.slide(from, toward), mesh.raycast(from, toward).end] {
            assert_eq!(mesh.island(end.polygon()), mesh.island(from.polygon()));
            assert!(flat_distance(end.position(), toward) <= flat_distance(from.position(), toward) + 0.05);
        }
        complete += 1;
    }
    complete
}

fn walk(mesh: &NavMesh, mut place: Place, points: &[DVec3]) -> Place {
    for &point in points {
        let steps = (flat_distance(place.position(), point) / 0.07) as usize + 2;
        for _ in 0..steps {
            place = mesh.slide(place, place.position().with_y(point.y).move_towards(point, 0.07));
        }
    }
    place
}

#[test]
fn sliding_along_a_path_in_small_steps_arrives_on_the_right_storey() {
    for seed in 0..10 {
        let (mesh, mut search) = (mesh(&jumble(seed), &settings(|s| s.tile = 9.0)), Search::default());
        let start = mesh.nearest(at(19.0, 0.0, 19.0), 9.0).unwrap();
        for round in 0..60 {
            let [from, to] = [round, round + 99].map(|seed| mesh.random_reachable(start, 99.0, seed, &mut search));
            let end = walk(&mesh, from, path(&mesh, from.position(), to.position()).points());
            assert!(end.position().distance(to.position()) < 0.01, "seed {seed}: {end:?} is not {to:?}");
        }
    }
}

#[test]
fn a_move_into_a_wall_slides_along_it_and_stops_in_a_corner() {
    let mesh = mesh(&floor(5.0), &settings(|s| (s.radius, s.tile) = (0.0, 2.0)));
    let from = mesh.nearest(at(4.0, 0.0, -1.0), 1.0).unwrap();
    assert!(mesh.slide(from, at(7.0, 0.0, 2.5)).position().distance(at(5.0, 0.0, 2.5)) < 0.01);
    assert!(mesh.slide(from, at(20.0, 0.0, 9.0)).position().distance(at(5.0, 0.0, 5.0)) < 0.01);
}

#[test]
fn the_nearest_place_is_as_near_as_any_part_of_the_surface() {
    let (mesh, mut dice) = (mesh(&jumble(5), &settings(|s| s.tile = 6.0)), Dice(5));
    let edges: Vec<[DVec3; 2]> =
        mesh.polygons().flat_map(|p| p.surface()).flat_map(|[a, b, c]| [[a, b], [b, c], [c, a]]).collect();
    for point in (0..1000).map(|_| dice.point(26.0, -1.0, 6.0)) {
        let from_above = |&[a, b]: &[DVec3; 2]| {
            let along = (b - a).with_y(0.0);
            a.lerp(b, ((point - a).dot(along) / along.length_squared()).clamp(0.0, 1.0))
        };
        let found = mesh.nearest(point, f64::INFINITY).unwrap().position().distance(point);
        let least = edges.iter().map(|edge| from_above(edge).distance(point)).fold(f64::MAX, f64::min);
        // Within a polygon it is the ground straight below that counts, so a bump beside it may be a step nearer.
        assert!(found <= least * 1.42 + 0.4, "{point}: {found} against {least}");
        assert!(mesh.nearest(point, found + 0.001).is_some() && mesh.nearest(point, found.min(least) * 0.5).is_none());
    }
    let flat = crate::made::mesh(&floor(5.0), &settings(|s| (s.radius, s.tile) = (0.0, 2.0)));
    for point in (0..1000).map(|_| dice.point(30.0, -9.0, 9.0)) {
        let nearest = point.clamp(at(-5.0, 0.0, -5.0), at(5.0, 0.0, 5.0));
        assert!(flat.nearest(point, 99.0).unwrap().position().distance(nearest) < 0.002);
    }
}

#[test]
fn random_places_are_spread_evenly_and_never_behind_a_wall() {
    let mut level = floor(40.0);
    level.add_box(at(0.1, 3.0, 20.0), 0, &Transform::at(at(2.0, 0.0, 0.0))).unwrap();
    let (mesh, mut search) = (mesh(&level, &settings(|_| ())), Search::default());
    let from = mesh.nearest(DVec3::ZERO, 1.0).unwrap();
    let places: Vec<DVec3> =
        (0..4000).map(|seed| mesh.random_reachable(from, 6.0, seed, &mut search).position()).collect();
    assert!(places.iter().all(|place| place.length() <= 6.001 && place.x < 2.0));
    let share = |test: fn(&&DVec3) -> bool| places.iter().filter(test).count() as f64;
    let inner_quarter = share(|p| p.x < 0.0 && p.length() < 3.0) / share(|p| p.x < 0.0);
    assert!((inner_quarter - 0.25).abs() < 0.03 && (share(|p| p.z < 0.0) / 4000.0 - 0.5).abs() < 0.03);
}

#[test]
fn polygons_are_convex_face_up_and_meet_their_neighbours_exactly() {
    let mesh = mesh(&jumble(8), &settings(|s| s.tile = 7.0));
    let edges = |id: PolygonId| {
        let polygon = mesh.polygon(PolygonId::from_bits(id.to_bits())).unwrap();
        let corners: Vec<DVec3> = polygon.corners().map(|corner| corner.with_y(0.0)).collect();
        let ends = |index: usize| [corners[index], corners[(index + 1) % corners.len()]];
        polygon.neighbours().enumerate().map(|(index, across)| (ends(index), across)).collect::<Vec<_>>()
    };
    for polygon in mesh.polygons() {
        for ([start, end], across) in edges(polygon.id()) {
            assert!(polygon.corners().all(|corner| (end - start).cross(corner.with_y(0.0) - start).y > -1e-9));
            assert!(across.is_none_or(|other| edges(other).contains(&([end, start], Some(polygon.id())))));
        }
    }
    assert!([0, 65_535, u64::MAX].into_iter().all(|bits| mesh.polygon(PolygonId::from_bits(bits)).is_none()));
}

#[test]
fn a_batch_on_several_threads_gives_the_answers_of_single_queries() {
    let (mesh, mut dice) = (mesh(&jumble(1), &settings(|s| s.tile = 8.0)), Dice(1));
    let pairs: Vec<[DVec3; 2]> = (0..400).map(|_| [(); 2].map(|()| dice.point(21.0, 0.0, 1.5))).collect();
    let mut paths = vec![Path::default(); pairs.len()];
    mesh.find_paths(&pairs, 1.0, &Jobs::with_threads(4).unwrap(), &mut paths);
    assert!(pairs.iter().zip(&paths).all(|(&[from, to], batched)| path(&mesh, from, to) == *batched));
    for status in [PathStatus::Complete, PathStatus::Unreachable, PathStatus::OffMesh] {
        assert!(paths.iter().any(|path| path.status() == status));
    }
}

#[test]
fn nonsense_positions_find_nothing_and_far_ones_keep_their_direction() {
    let mesh = mesh(&floor(5.0), &settings(|s| s.radius = 0.0));
    let from = mesh.nearest(DVec3::ZERO, 1.0).unwrap();
    for value in [f64::NAN, f64::INFINITY, 1e300, -1e12] {
        assert_eq!(path(&mesh, DVec3::ZERO, at(value, 0.0, 1.0)).status(), PathStatus::OffMesh);
        assert!(mesh.slide(from, at(value, 0.0, value)).position().is_finite());
    }
    assert!(mesh.nearest(DVec3::ZERO, f64::NAN).is_none());
    for far in [1e6, 1e15, 1e300] {
        assert!(mesh.raycast(from, at(2.0 * far, 0.0, far)).end.position().distance(at(5.0, 0.0, 2.5)) < 0.01);
    }
}
