//! Meshes that are taken as they are.

use wits::{DVec3, Level, NavMesh, Transform};

use crate::made::*;

fn finished(level: &Level, tile: f32) -> NavMesh {
    mesh(level, &settings(|s| (s.finished_mesh, s.tile) = (true, tile)))
}

#[test]
fn faces_join_at_t_junctions_whichever_way_they_are_wound() {
    let (mut level, place) = (Level::new(), turned(0.7, at(1.0, 2.0, 3.0)));
    add_quad(&mut level, rectangle([0.0, 0.0], [5.0, 9.0], 0.0), 0, &place);
    add_quad(&mut level, rectangle([5.0, 2.0], [9.0, 3.0], 0.0), 0, &place);
    add_quad(&mut level, rectangle([9.0, 6.0], [5.0, 8.0], 0.0), 0, &place);
    let summary = finished(&level, 4.0).summary();
    assert_eq!(summary.islands, 1);
    assert!((summary.area - 57.0).abs() < 0.02);
}

#[test]
fn hills_keep_their_exact_shape() {
    let ridges = |x: f64, z: f64| (x.abs() + (z - 3.0).abs()) * 1.5;
    let (mesh, mut dice) = (finished(&terrain(ridges), 7.3), Dice(1));
    for point in (0..500).map(|_| dice.point(19.0, 0.0, 0.0)) {
        let point = point.with_y(ridges(point.x, point.z));
        assert!(mesh.nearest(point, 1.0).unwrap().position().distance(point) < 0.01);
    }
    assert_eq!(path(&mesh, at(-9.0, 13.5, 3.0), at(9.0, 13.5, 3.0)).points().len(), 3);
}

#[test]
fn a_baked_mesh_can_be_read_out_and_taken_back_in() {
    for seed in 0..8 {
        let original = mesh(&jumble(seed), &settings(|_| ()));
        let mut level = Level::new();
        for corners in original.polygons().map(|polygon| polygon.corners().collect::<Vec<DVec3>>()) {
            let fan: Vec<[u32; 3]> = (2..corners.len() as u32).map(|last| [0, last - 1, last]).collect();
            level.add_mesh(&corners, &fan, &[], &Transform::at(at(0.3137, 0.0, 0.77))).unwrap();
        }
        let (before, after) = (original.summary(), finished(&level, 5.0).summary());
        assert_eq!(before.islands, after.islands, "seed {seed}");
        assert!((before.area - after.area).abs() < 0.2);
    }
}
