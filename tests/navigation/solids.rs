//! Nothing is walkable inside a closed solid, however it was modelled.

use wits::{DVec3, Level, Transform};

use crate::made::*;

/// The faces of a box from the origin's floor upward, facing out: bottom, top, then the sides.
fn box_faces(half: f64, low: f64, high: f64) -> Vec<[DVec3; 4]> {
    let (bottom, top) = (rectangle([-half; 2], [half; 2], low), rectangle([-half; 2], [half; 2], high));
    let sides = (0..4).map(|i| [bottom[i], bottom[(i + 1) % 4], top[(i + 1) % 4], top[i]]);
    [flipped(bottom), top].into_iter().chain(sides).collect()
}

fn flipped([a, b, c, d]: [DVec3; 4]) -> [DVec3; 4] {
    [d, c, b, a]
}

fn stands_within(faces: impl IntoIterator<Item = [DVec3; 4]>, point: DVec3) -> bool {
    let mut level = floor(12.0);
    faces.into_iter().for_each(|face| add_quad(&mut level, face, 0, &turned(0.3, DVec3::ZERO)));
    stands_at(&mesh(&level, &reference()), point)
}

#[test]
fn a_box_is_solid_when_closed_and_a_building_when_not() {
    let faces = box_faces(4.0, -1.0, 5.0);
    assert!(!stands_within(faces.clone(), DVec3::ZERO));
    assert!(!stands_within([faces.clone(), faces.clone()].concat(), DVec3::ZERO));
    assert!(stands_within(faces[..5].to_vec(), DVec3::ZERO));
    assert!(stands_within([0, 1, 2, 4].map(|face| faces[face]), DVec3::ZERO));
}

#[test]
fn a_box_with_t_junctions_is_still_closed() {
    let mut faces = box_faces(4.0, 0.0, 5.0);
    let [a, b, c, d] = faces.remove(3);
    faces.extend([[a, a.lerp(b, 0.3), d.lerp(c, 0.3), d], [a.lerp(b, 0.3), b, c, d.lerp(c, 0.3)]]);
    assert!(!stands_within(faces, DVec3::ZERO));
}

#[test]
fn a_box_that_shares_an_edge_with_an_open_sheet_is_still_closed() {
    let apron = rectangle([4.0, -4.0], [9.0, 4.0], 0.0);
    assert!(!stands_within(box_faces(4.0, 0.0, 5.0).into_iter().chain([apron]), DVec3::ZERO));
}

#[test]
fn the_innermost_shell_decides() {
    let hill = box_faces(10.0, -3.0, 12.0);
    let cave: Vec<_> = box_faces(7.0, 0.0, 8.0).into_iter().map(flipped).collect();
    let all = [hill, cave, box_faces(2.5, -0.5, 4.0)].concat();
    assert!(stands_within(all.clone(), at(5.0, 0.0, 0.0)));
    assert!(!stands_within(all.clone(), DVec3::ZERO));
    assert!(!stands_within(all, at(8.8, 0.0, 0.0)));
}

#[test]
fn shapes_are_solid_under_any_transform_unless_solids_are_left_hollow() {
    let mirror = Transform { x: at(-1.5, 0.0, 0.0), ..Transform::IDENTITY };
    let lying = Transform { x: DVec3::NEG_Y, y: DVec3::X, ..Transform::IDENTITY };
    type Shape = fn(&mut Level, &Transform) -> wits::Result<()>;
    let shapes: [Shape; 3] = [
        |level, place| level.add_box(DVec3::splat(4.0), 0, place),
        |level, place| level.add_sphere(4.0, 0, place),
        |level, place| level.add_capsule(4.0, 2.0, 0, place),
    ];
    for (shape, place) in shapes.iter().flat_map(|shape| [Transform::IDENTITY, mirror, lying].map(|p| (shape, p))) {
        let mut level = floor(12.0);
        shape(&mut level, &place).unwrap();
        let filled = mesh(&level, &settings(|_| ()));
        assert!(!stands_at(&filled, DVec3::ZERO) && !stands_at(&filled, at(0.0, 0.0, 3.9)));
        assert!(stands_at(&filled, at(0.0, 0.0, 4.6)) && filled.summary().bounds.max.y > 3.9);
        assert!(stands_at(&mesh(&level, &settings(|s| s.fill_solids = false)), DVec3::ZERO));
    }
}
