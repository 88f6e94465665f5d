//! The jumps, drops and vaults that a bake finds, on levels with known answers and against their raw triangles.

use wits::{BakeSettings, DVec3, Level, Link, LinkKind, Transform};

use crate::made::*;

fn able(jump_height: f32, jump_distance: f32, drop: f32) -> BakeSettings {
    settings(|s| (s.jump_height, s.jump_distance, s.drop, s.tactics) = (jump_height, jump_distance, drop, false))
}

/// A box 12 m deep, from one x to another and one height to another.
type Block = ([f64; 2], [f64; 2]);

/// Bakes the blocks square to the grid, then turned and shifted across the borders of tiles. Checks each time which of
/// the ways between x = -3 and x = 5 are open, and the kinds of the links that serve them.
#[track_caller]
fn expect(blocks: &[Block], settings: &BakeSettings, open: [bool; 2], kinds: &[LinkKind]) {
    let height = |x: f64| blocks.iter().find(|([near, far], _)| (*near..*far).contains(&x)).unwrap().1[1];
    for (angle, shift) in
        [(0.0, DVec3::ZERO), (0.3, at(31.0, 5.0, 0.4)), (0.785, at(-9.0, 0.0, 9.0)), (4.0, at(900.3, -70.0, 64.0))]
    {
        let (mut level, place) = (Level::new(), turned(angle, shift));
        for &([near, far], [low, high]) in blocks {
            let centre = Transform::at(at(near + far, low + high, 0.0) / 2.0).then(&place);
            level.add_box(at(far - near, high - low, 12.0) / 2.0, 0, &centre).unwrap();
        }
        let [west, east] = [-3.0, 5.0].map(|x| place.apply(at(x, height(x), 0.0)));
        let (mesh, links) = (mesh(&level, settings), baked(&level, settings).links().collect::<Vec<_>>());
        assert_eq!([joins(&mesh, west, east), joins(&mesh, east, west)], open, "turned by {angle}");
        assert!(links.iter().all(|link| kinds.contains(&link.kind)), "turned by {angle}: {links:#?}");
        for kind in kinds {
            let count = links.iter().filter(|link| link.kind == *kind).count();
            assert!((4..=10).contains(&count), "turned by {angle}: {count} of {kind:?} along 12 m");
        }
    }
}

const WEST: Block = ([-5.0, 0.0], [-9.0, 0.0]);

fn east(from: f64, top: f64) -> Block {
    ([from, 8.0], [-9.0, top])
}

#[test]
fn a_ledge_is_dropped_from_and_jumped_up_as_far_as_the_agent_can() {
    let cliff = [WEST, east(0.0, -2.0)];
    expect(&cliff, &able(0.0, 0.0, 0.0), [false, false], &[]);
    expect(&cliff, &able(0.0, 3.0, 1.99), [false, false], &[]);
    expect(&cliff, &able(1.99, 0.0, 2.0), [true, false], &[LinkKind::Drop]);
    expect(&cliff, &able(2.0, 0.0, 0.0), [true, true], &[LinkKind::Drop, LinkKind::Jump]);
}

#[test]
fn a_gap_is_jumped_if_it_is_narrow_enough_and_back_if_the_far_side_is_high_enough() {
    expect(&[WEST, east(2.0, 0.0)], &able(0.5, 2.1, 0.0), [true, true], &[LinkKind::Jump]);
    expect(&[WEST, east(2.5, 0.0)], &able(0.5, 2.1, 0.0), [false, false], &[]);
    expect(&[WEST, east(0.6, 0.0)], &able(1.0, 0.0, 3.0), [false, false], &[]);
    expect(&[WEST, east(2.0, -1.5)], &able(0.5, 2.1, 2.0), [true, false], &[LinkKind::Jump]);
    expect(&[WEST, east(2.0, 0.9)], &able(1.0, 2.1, 0.0), [true, true], &[LinkKind::Jump]);
}

#[test]
fn a_low_wall_is_vaulted_unless_it_is_too_high_or_has_no_room_above() {
    let (ground, wall) = (([-5.0, 8.0], [-1.0, 0.0]), ([0.0, 0.3], [0.0, 1.0]));
    expect(&[ground, wall], &able(1.0, 0.0, 0.0), [true, true], &[LinkKind::Vault]);
    expect(&[ground, wall], &able(0.99, 3.0, 5.0), [false, false], &[]);
    expect(&[ground, wall, ([0.0, 0.3], [2.7, 5.0])], &able(1.0, 0.0, 0.0), [false, false], &[]);
    expect(
        &[WEST, east(0.0, -2.0), ([-0.2, 0.0], [0.0, 1.0])],
        &able(1.0, 0.0, 3.0),
        [true, false],
        &[LinkKind::Vault],
    );
}

#[test]
fn nothing_is_jumped_through_a_pane_or_under_a_beam_that_leaves_no_room_to_rise() {
    expect(&[WEST, east(2.0, 0.0), ([1.0, 1.01], [-9.0, 4.0])], &able(1.0, 2.5, 0.0), [false, false], &[]);
    expect(&[WEST, east(2.0, 0.0), ([0.9, 1.1], [1.9, 6.0])], &able(1.0, 2.5, 0.0), [false, false], &[]);
}

#[test]
fn there_is_no_link_where_walking_round_is_about_as_short() {
    for angle in [0.0, 0.5, 0.785] {
        let mut level = floor(9.0);
        level.add_box(at(0.3, 0.9, 0.3), 0, &turned(angle, at(-4.0, 0.0, 0.0))).unwrap();
        level.add_box(at(0.1, 0.9, 5.0), 0, &turned(angle, at(3.0, 0.0, 0.0))).unwrap();
        let links: Vec<Link> = baked(&level, &able(1.0, 0.0, 0.0)).links().collect();
        let along_the_wall = |link: &Link| turned(-angle, DVec3::ZERO).apply(link.from - at(3.0, 0.0, 0.0));
        assert!(links.len() >= 3, "{angle}");
        assert!(links.iter().map(along_the_wall).all(|at| at.x.abs() < 1.0 && at.z.abs() < 4.8), "{angle}: {links:#?}");
    }
}

/// Slabs at every height and angle over a floor, as their triangles.
fn clutter(seed: u64) -> Vec<[DVec3; 3]> {
    let (mut dice, mut quads) = (Dice(seed), vec![rectangle([-12.0; 2], [12.0; 2], 0.0)]);
    for _ in 0..45 {
        let (x, z, top) = (dice.between(0.05, 2.5), dice.between(0.5, 2.5), dice.between(0.5, 4.0));
        let (place, depth) = (turned(dice.between(0.0, 7.0), dice.point(11.0, 0.0, 0.0)), dice.between(0.0, 3.0));
        let lid = rectangle([-x, -z], [x, z], top).map(|corner| place.apply(corner + DVec3::Y * corner.z * 0.1));
        let side =
            |i: usize| [lid[i], lid[i] - DVec3::Y * depth, lid[(i + 1) % 4] - DVec3::Y * depth, lid[(i + 1) % 4]];
        quads.extend((0..4).map(side).chain([lid]));
    }
    quads.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).collect()
}

fn level_of(triangles: &[[DVec3; 3]]) -> Level {
    let mut level = Level::new();
    triangles.iter().for_each(|corners| level.add_mesh(corners, &[[0, 1, 2]], &[], &Transform::IDENTITY).unwrap());
    level
}

/// Whether any triangle, cut down to the heights between `low` and `high`, comes within `radius` of a point in plan.
fn touches(triangles: &[[DVec3; 3]], centre: DVec3, [low, high]: [f64; 2], radius: f64) -> bool {
    let edges = |polygon: Vec<DVec3>| (0..polygon.len()).map(move |i| (polygon[i], polygon[(i + 1) % polygon.len()]));
    let cut = |polygon: Vec<DVec3>, depth: &dyn Fn(DVec3) -> f64| -> Vec<DVec3> {
        let crossing = |a, b| (depth(a) * depth(b) < 0.0).then(|| DVec3::lerp(a, b, depth(a) / (depth(a) - depth(b))));
        edges(polygon).flat_map(|(a, b)| [(depth(a) >= 0.0).then_some(a), crossing(a, b)]).flatten().collect()
    };
    triangles.iter().any(|triangle| {
        let part = cut(cut(triangle.to_vec(), &|point| point.y - low), &|point| high - point.y);
        let flat = || edges(part.iter().map(|&point| (point - centre).with_y(0.0)).collect());
        let gap = |(a, b): (DVec3, DVec3)| {
            a.lerp(b, (a.dot(a - b) / a.distance_squared(b).max(1e-18)).clamp(0.0, 1.0)).length()
        };
        let is_round = |side: f64| !part.is_empty() && flat().all(|(a, b)| a.cross(b).y * side > 0.0);
        flat().map(gap).any(|gap| gap < radius) || is_round(1.0) || is_round(-1.0)
    })
}

/// Checks that the body fits along every link, within the agent's abilities, and that both ends are on the mesh.
/// Returns how many links there were.
fn check_against(triangles: &[[DVec3; 3]]) -> usize {
    let (radius, height, climb, jump, drop) = (0.39, 1.79, 0.41, 1.3, 3.0);
    let level = level_of(triangles);
    let (data, ground) = (baked(&level, &able(jump as f32, 2.5, drop as f32)), mesh(&level, &able(0.0, 0.0, 0.0)));
    for link @ Link { from, to, .. } in data.links() {
        let is_near = |corners: &&[DVec3; 3]| touches(&[**corners], from.midpoint(to), [-99.0, 99.0], 3.0);
        let near: Vec<[DVec3; 3]> = triangles.iter().filter(is_near).copied().collect();
        let fits_at = |feet: f64| {
            let mut across = (0..=40).map(|step| from.lerp(to, f64::from(step) / 40.0));
            across.all(|point| !touches(&near, point, [feet + 0.03, feet + height - 0.02], radius))
                && [from, to].iter().all(|&end| !touches(&near, end, [end.y + climb, feet + height - 0.02], radius))
        };
        let mut heights = (0..90).map(|step| from.y.max(to.y) + 0.02 * f64::from(step));
        let feet = heights.find(|&feet| fits_at(feet)).unwrap_or_else(|| panic!("no room: {link:?}"));
        let top = if feet - from.y.max(to.y) > climb { feet } else { from.y.max(to.y) };
        let start = if link.two_way { from.y.min(to.y) } else { from.y };
        assert!(top - start <= jump + 0.02 && top - to.y <= drop + 0.02, "{link:?}");
        assert!([from, to].iter().all(|&end| ground.nearest(end, link.reach.into()).is_some()), "{link:?}");
    }
    data.links().len()
}

#[test]
fn every_link_through_clutter_can_be_made() {
    assert!((0..6).map(|seed| check_against(&clutter(seed))).sum::<usize>() > 300);
}

#[test]
fn every_link_on_a_real_level_can_be_made() {
    let Some(file) = crate::common::shared("data/levels/nav_test.obj") else { return };
    let text = std::fs::read_to_string(file).unwrap();
    let rows = |start: &'static str| {
        let numbers =
            |line: &str| line.split_whitespace().map(|word| word.split('/').next().unwrap().parse().unwrap()).collect();
        text.lines().filter_map(move |line| line.strip_prefix(start)).map(numbers).collect::<Vec<Vec<f64>>>()
    };
    let (vertices, faces) = (rows("v "), rows("f "));
    let corners = faces.iter().flat_map(|face| face[1..].windows(2).map(|edge| [face[0], edge[0], edge[1]]));
    let triangles = corners.map(|triangle| triangle.map(|number| DVec3::from_slice(&vertices[number as usize - 1])));
    assert!(check_against(&triangles.collect::<Vec<_>>()) > 100);
}

#[test]
fn the_size_of_the_tiles_changes_no_link() {
    for seed in 0..6 {
        let level = level_of(&clutter(seed));
        let [small, large] = [4.75, 64.0].map(|tile| {
            let mut settings = able(1.3, [0.0, 3.0][seed as usize % 2], 3.0);
            (settings.radius, settings.cell, settings.tile) = ([0.0, 0.3, 0.6][seed as usize % 3], 0.25, tile);
            let mut links: Vec<String> = baked(&level, &settings).links().map(|link| format!("{link:?}")).collect();
            links.sort();
            links
        });
        assert!(small == large && small.len() > 20, "seed {seed}: {} and {}", small.len(), large.len());
    }
}

#[test]
fn looking_for_links_changes_no_polygon() {
    // A bake that looks for links keeps the faces that are far from any floor, and one that does not skips them.
    for seed in 0..18 {
        let level = if seed % 2 == 0 { level_of(&clutter(seed)) } else { jumble(seed) };
        let [walker, leaper] = [0.0, 2.0].map(|drop| {
            let mut settings = able(0.0, 0.0, drop);
            (settings.cell, settings.height) = [(0.2, 1.8), (1.0, 1.8), (0.5, 0.5)][seed as usize % 3];
            mesh(&level, &settings).polygons().flat_map(|polygon| polygon.surface()).collect::<Vec<_>>()
        });
        assert!(walker == leaper && walker.len() > 20, "seed {seed}");
    }
}
