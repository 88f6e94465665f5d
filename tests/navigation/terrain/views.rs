//! The table of who may see whom, and the exposure, against rays.

use super::*;
use crate::common::shared;

/// Spread evenly over all of the mesh, or over the island at a point.
fn scattered(mesh: &NavMesh, on: Option<DVec3>, count: usize, dice: &mut Dice) -> Vec<DVec3> {
    let island = on.map(|point| mesh.island_of(mesh.nearest(point, 1.0).unwrap()).unwrap());
    let polygons = mesh.polygons().filter(|polygon| island.is_none_or(|island| polygon.island() == island));
    let mut total = 0.0;
    let with_total = |[a, b, c]: [DVec3; 3]| {
        total += (b - a).cross(c - a).y;
        (total, [a, b, c])
    };
    let triangles: Vec<_> = polygons.flat_map(|polygon| polygon.surface()).map(with_total).collect();
    let point = |_| {
        let pick = dice.between(0.0, total);
        let [a, b, c] = triangles[triangles.partition_point(|(through, _)| *through < pick)].1;
        a.lerp(b.lerp(c, dice.between(0.0, 1.0)), dice.between(0.0, 1.0).sqrt())
    };
    (0..count).map(point).collect()
}

/// Tries every pair, at random heights of the body, and lets the table hide at most `may_miss` of the clear ones.
/// Returns the share of the blocked ones that the table rules out.
fn share_ruled_out(data: &PathData, on: Option<DVec3>, points: usize, may_miss: f64) -> f64 {
    let (world, mut dice, height) = (world_on(data), Dice(5), f64::from(data.agent().height));
    let points = scattered(world.navigation(), on, points, &mut dice);
    let (mut clear, mut blocked, mut ruled_out, mut missed) = (0, 0, 0, Vec::new());
    for (&a, &b) in points.iter().enumerate().flat_map(|(index, a)| points[..index].iter().map(move |b| (a, b))) {
        let [from, to] = [a, b].map(|foot| foot + DVec3::Y * dice.between(0.1, 1.0) * height);
        let is_hidden = !world.terrain().may_see(a, b);
        if world.line_of_sight(from, to).unwrap() {
            clear += 1;
            missed.extend(is_hidden.then_some([from, to]));
        } else {
            (blocked, ruled_out) = (blocked + 1, ruled_out + u32::from(is_hidden));
        }
    }
    println!("{} of {clear} clear pairs hidden; {ruled_out} of {blocked} blocked ones ruled out", missed.len());
    assert!(
        missed.len() as f64 <= may_miss * f64::from(clear) && clear > 1000,
        "{:.1?}",
        &missed[..missed.len().min(4)]
    );
    f64::from(ruled_out) / f64::from(blocked)
}

/// Checks the island of its first pair, where no miss is allowed, and then the whole level. Returns the lesser share.
fn on_shared_level(name: &str, scale: f64, may_miss: f64) -> Option<f64> {
    let [x, y, z] = DVec3::AXES.map(|axis| axis * scale);
    let level = read_obj(&shared(&format!("data/levels/{name}.obj"))?, &Transform { x, y, z, ..Transform::IDENTITY });
    let pairs = std::fs::read_to_string(shared(&format!("data/pairs/{name}.txt"))?).unwrap();
    let start: Vec<f64> = pairs.lines().nth(1)?.split(' ').map(|word| word.parse().unwrap()).collect();
    let mut settings = reference();
    settings.analysis = true;
    let data = baked(&level, &settings);
    let share = share_ruled_out(&data, Some(DVec3::from_slice(&start)), 700, 0.0);
    Some(share.min(share_ruled_out(&data, None, 700, may_miss)))
}

#[test]
fn on_dungeon_the_table_hides_no_visible_pair_and_rules_out_half_of_the_rest() {
    assert!(on_shared_level("dungeon", 1.0, 0.0).is_none_or(|share| share >= 0.5));
}

#[test]
fn on_pandora_the_table_hides_no_visible_pair_of_the_main_island_and_rules_out_half_of_the_rest() {
    // Its pit is glimpsed from the floors 30 m above through narrow gaps, and the bake's rays miss a few of those.
    assert!(on_shared_level("pandora", 0.125, 0.0005).is_none_or(|share| share >= 0.5));
}

#[test]
fn on_open_and_on_stacked_levels_the_table_hides_no_visible_pair() {
    on_shared_level("nav_test", 1.0, 0.0);
    on_shared_level("complex", 0.125, 0.0);
}

#[test]
fn among_random_walls_the_table_hides_no_visible_pair() {
    for seed in 0..3 {
        let mut dice = Dice(seed);
        let wall = |index: usize| {
            let (corner, length) = (dice.point(30.0, 0.0, 0.0), dice.between(6.0, 25.0));
            let [x, z] = [[length, 0.2], [0.2, length]][index % 2];
            [corner.x - x / 2.0, corner.z - z / 2.0, corner.x + x / 2.0, corner.z + z / 2.0]
        };
        let level = walled([30.0, 30.0], &(0..40).map(wall).collect::<Vec<_>>(), &turned(seed as f64, DVec3::ZERO));
        assert!(share_ruled_out(&baked(&level, &analysing(|s| s.cell = 0.25)), None, 400, 0.0) > 0.2);
    }
}

#[test]
fn exposure_follows_a_count_of_rays() {
    let walls = [[-9.0, -3.0, 5.0, -2.7], [4.0, 2.0, 4.3, 16.0], [-12.0, 6.0, -4.0, 6.3]];
    let mut level = walled([16.0, 16.0], &walls, &Transform::IDENTITY);
    add_block(&mut level, [-16.0, 0.0, -12.0], [10.0, 1.4, -11.8], &Transform::IDENTITY);
    let (world, mut dice) = (world_on(&baked(&level, &analysing(|_| ()))), Dice(2));
    let points = scattered(world.navigation(), None, 500, &mut dice);
    let mut errors = [0.0; 2];
    for &point in &points[..100] {
        let exposure = world.terrain().exposure_at(point).unwrap();
        for (error, (head, share)) in errors.iter_mut().zip([(0.9, exposure.crouched), (1.6, exposure.standing)]) {
            let sees = |eye: &&DVec3| world.line_of_sight(**eye + DVec3::Y * 1.6, point + DVec3::Y * head).unwrap();
            *error += (points.iter().filter(sees).count() as f32 / 500.0 - share).abs() / 100.0;
        }
    }
    assert!(errors[0] < 0.05 && errors[1] < 0.05, "{errors:?}");
    let sheltered = world.terrain().exposure_at(at(-6.0, 0.0, -13.0)).unwrap();
    assert!(sheltered.crouched < sheltered.standing / 2.0, "{sheltered:?}");
}
