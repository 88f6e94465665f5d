//! Agent sizes, and the links and waypoints that are placed by hand.

use wits::{DVec3, Jobs, Level, Link, LinkKind, PathData, SizeSettings, Transform};

use crate::made::*;

fn size(radius: f32) -> SizeSettings {
    let mut size = SizeSettings::default();
    size.radius = radius;
    size
}

#[test]
fn each_size_in_a_file_is_what_a_bake_of_its_own_gives() {
    let (level, radii) = (jumble(5), [0.6, 1.5, 0.9]);
    let all = baked(&level, &settings(|s| (s.radius, s.more_sizes) = (radii[0], vec![size(radii[1]), size(radii[2])])));
    let all = PathData::from_bytes(&all.to_bytes()).unwrap();
    for (index, radius) in radii.into_iter().enumerate() {
        assert!(
            all.only_size(index).unwrap() == baked(&level, &settings(|s| (s.radius, s.tactics) = (radius, index == 0)))
        );
    }
    assert!(all.size_count() == 3 && all.only_size(3).unwrap_err().to_string().contains("0 to 2"));
}

#[test]
fn a_bad_size_link_or_waypoint_is_named() {
    let refusal = |sizes| wits::bake(&floor(5.0), &settings(|s| s.more_sizes = sizes), &Jobs::default(), &mut |_| true);
    assert!(refusal(vec![size(1.0), size(-1.0)]).unwrap_err().to_string().starts_with("size 2: radius"));
    assert!(refusal(vec![size(1.0); 8]).unwrap_err().to_string().contains("the limit is 8"));
    assert!(Level::new().add_waypoint(DVec3::NAN).unwrap_err().to_string().contains("waypoint"));
    let link = Link::new(DVec3::ZERO, DVec3::splat(1e9), LinkKind::Walk);
    assert!(Level::new().add_link(link).unwrap_err().to_string().contains("ends"));
}

#[test]
fn a_placed_link_is_stored_whole_for_the_sizes_that_it_fits() {
    let (mut level, mut ladder) = (floor(9.0), Link::new(at(0.0, 0.0, 0.0), at(1.0, 6.0, 0.0), LinkKind::Ladder));
    (ladder.two_way, ladder.cost, ladder.max_radius, ladder.keys, ladder.user_data) = (true, 20.0, 0.5, 6, u64::MAX);
    let nowhere = Link::new(at(5000.0, 0.0, 0.0), at(1.0, 0.0, 1.0), LinkKind::Teleport);
    [ladder, nowhere].into_iter().for_each(|link| level.add_link(link).unwrap());
    let data = PathData::from_bytes(&baked(&level, &settings(|s| s.more_sizes = vec![size(1.0)])).to_bytes()).unwrap();
    assert!(data.links().eq([ladder, nowhere]) && data.only_size(1).unwrap().links().eq([nowhere]));
}

#[test]
fn waypoints_and_links_alone_make_a_level_whose_paths_follow_the_links() {
    // On a tile's corner, on its side, hard by another, above another, and one given twice.
    let chain = [DVec3::ZERO, at(32.0, 1.0, 5.0), at(32.2, 1.0, 5.1), at(32.2, 9.0, 5.1), at(-700.0, 3.0, 41.3)];
    let mut level = Level::new();
    chain.iter().chain(&chain[..1]).for_each(|&waypoint| level.add_waypoint(waypoint).unwrap());
    chain.windows(2).for_each(|ends| level.add_link(Link::new(ends[0], ends[1], LinkKind::Walk)).unwrap());
    for finished_mesh in [false, true] {
        let mesh = mesh(&level, &settings(|s| s.finished_mesh = finished_mesh));
        assert_eq!(mesh.summary().polygons, chain.len());
        let length: f64 = chain.windows(2).map(|ends| ends[0].distance(ends[1])).sum();
        assert!((path(&mesh, chain[0], chain[4]).length() - length).abs() < 0.01);
        assert!(!joins(&mesh, chain[2], chain[1]));
    }
}

#[test]
fn only_a_waypoint_that_is_off_the_ground_gets_a_pad() {
    let mut level = terrain(|x, z| libm::sin(x * 0.4) + 0.1 * z);
    level.add_box(DVec3::ONE, 0, &Transform::at(at(5.0, 2.0, 5.0))).unwrap();
    let polygons = |level: &Level| mesh(level, &reference()).summary().polygons;
    let bare = polygons(&level);
    level.add_waypoint(at(-4.0, libm::sin(-1.6) + 0.9 + 0.8, 9.0)).unwrap();
    assert_eq!(polygons(&level), bare);
    level.add_waypoint(at(-4.0, libm::sin(-1.6) + 0.9 + 1.2, 9.0)).unwrap();
    assert_eq!(polygons(&level), bare + 1);
}
