//! Bad levels and settings, and bakes that find no floor.

use wits::{BakeSettings, Bounds, DVec3, ErrorKind, Hint, Jobs, Level, Transform};

use crate::made::*;

fn refusal(level: &Level, settings: &BakeSettings) -> wits::Error {
    wits::bake(level, settings, &Jobs::default(), &mut |_| true).unwrap_err()
}

#[test]
fn a_bad_mesh_is_named_and_leaves_the_level_as_it_was() {
    let mut level = floor(5.0);
    let before = baked(&level, &reference());
    for (last, index, areas, cause) in [
        (DVec3::NAN, 2, &[0][..], "vertex 2 is not finite"),
        (at(1e9, 0.0, 0.0), 2, &[0], "the limit is 200000 m"),
        (DVec3::Z, 3, &[0], "names vertex 3"),
        (DVec3::Z, 2, &[64], "area 0 is 64"),
        (DVec3::Z, 2, &[0, 0], "areas has 2 entries"),
    ] {
        let error = level.add_mesh(&[DVec3::ZERO, DVec3::X, last], &[[0, 1, index]], areas, &Transform::IDENTITY);
        assert!(error.unwrap_err().to_string().contains(cause), "{cause}");
    }
    assert!(level.add_sphere(-1.0, 0, &Transform::IDENTITY).is_err());
    assert!(level.add_box(DVec3::ONE, 0, &Transform::at(DVec3::INFINITY)).is_err());
    assert_eq!(baked(&level, &reference()), before);
}

#[test]
fn bad_settings_are_named() {
    for (settings, name) in [
        (settings(|s| s.radius = f32::NAN), "radius"),
        (settings(|s| s.height = 0.0), "height"),
        (settings(|s| s.climb = 1.8), "climb"),
        (settings(|s| s.slope = 90.0), "slope"),
        (settings(|s| s.cell = -1.0), "cell"),
        (settings(|s| s.cell = 0.001), "radius"),
        (settings(|s| s.bounds = Some(Bounds { min: DVec3::ONE, max: DVec3::ZERO })), "bounds"),
    ] {
        assert!(refusal(&floor(5.0), &settings).to_string().starts_with(name), "{name}");
    }
}

#[test]
fn an_empty_level_and_one_past_the_limits_are_refused_before_any_work() {
    assert_eq!(refusal(&Level::new(), &reference()).kind(), ErrorKind::InvalidArgument);
    assert_eq!(refusal(&floor(100_000.0), &reference()).kind(), ErrorKind::LimitExceeded);
    assert_eq!(refusal(&floor(90_000.0), &settings(|s| s.cell = 0.01)).kind(), ErrorKind::LimitExceeded);
}

#[test]
fn a_poor_bake_is_put_down_to_its_cause() {
    let room = |transform: Transform| {
        let mut level = Level::new();
        add_quad(&mut level, rectangle([-10.0; 2], [10.0; 2], 0.0), 0, &transform);
        level.add_box(at(0.2, 1.5, 6.0), 0, &Transform::at(at(0.0, 1.5, 0.0)).then(&transform)).unwrap();
        level
    };
    let scaled = |by: f64| Transform { x: DVec3::X * by, y: DVec3::Y * by, z: DVec3::Z * by, translation: DVec3::ZERO };
    let (usual, plain) = (settings(|_| ()), room(Transform::IDENTITY));
    let mut under_a_sky_box = plain.clone();
    under_a_sky_box.add_box(DVec3::splat(15.0), 0, &Transform::IDENTITY).unwrap();
    let mut flipped = Level::new();
    add_quad(&mut flipped, rectangle([10.0, -10.0], [-10.0, 10.0], 0.0), 0, &Transform::IDENTITY);
    let mut inside_out = Level::new();
    let corners: Vec<DVec3> =
        (0..8).map(|i| at(f64::from(i & 1) * 9.0, f64::from(i >> 1 & 1) * 0.3, f64::from(i >> 2) * 9.0)).collect();
    let faces = [[2, 6, 4, 0], [5, 7, 3, 1], [4, 5, 1, 0], [3, 7, 6, 2], [1, 3, 2, 0], [6, 7, 5, 4]];
    let triangles: Vec<[u32; 3]> = faces.iter().flat_map(|&[a, b, c, d]| [[a, b, c], [a, c, d]]).collect();
    [0.0, 10.0]
        .into_iter()
        .for_each(|x| inside_out.add_mesh(&corners, &triangles, &[], &Transform::at(DVec3::X * x)).unwrap());
    let elsewhere = Bounds { min: DVec3::splat(50.0), max: DVec3::splat(60.0) };
    for (level, settings, hint) in [
        (&plain, &usual, None),
        (&jumble(1), &usual, None),
        (&room(Transform { y: DVec3::Z, z: DVec3::NEG_Y, ..Transform::IDENTITY }), &usual, Some(Hint::ZUp)),
        (&room(scaled(0.01)), &usual, Some(Hint::TooSmall { scale: 100.0 })),
        (&room(scaled(100.0)), &settings(|s| s.cell = 8.0), Some(Hint::TooLarge { scale: 0.01 })),
        (&flipped, &usual, Some(Hint::Flipped)),
        (&inside_out, &settings(|s| s.climb = 0.1), Some(Hint::Flipped)),
        (&under_a_sky_box, &usual, Some(Hint::InsideSolids)),
        (&plain, &settings(|s| s.bounds = Some(elsewhere)), Some(Hint::OutsideBounds)),
        (&terrain(|x, _| x * 0.9), &settings(|s| s.slope = 20.0), Some(Hint::TooSteep)),
        (&terrain(|x, _| x.floor().rem_euclid(2.0) * 3.0), &usual, Some(Hint::NoRoom)),
    ] {
        assert_eq!(wits::diagnose(level, settings, &baked(level, settings)).first(), hint.as_ref());
    }
}
