//! The whole bake, with the analysis of the terrain, against Recast's bake of navigation alone.

use wits::{Bounds, DVec3, Jobs, NavMesh, PathData, Terrain, World, WorldSettings};

use crate::inputs::{Inputs, Pair, Triangles, reference};
use crate::peer::Soup;
use crate::timing::{medians, now, table};

/// The floor's square metres, with the data.
fn bake(level: &Triangles) -> (f64, PathData) {
    let (mut settings, jobs) = (reference(), Jobs::default());
    settings.tactics = true;
    let data = level.bake(&settings, &jobs);
    let area = NavMesh::new(&data, &jobs).expect("the mesh loads").summary().area;
    (area, data)
}

/// Tries every pair of the level's 2,000 starts and goals, from eye to eye. Returns how many are clear, how many of those
/// the table hides, and the share of the others that it rules out.
fn judge_table(data: &PathData, pairs: &[Pair]) -> (u32, u32, f64) {
    let world = World::new(data, &WorldSettings::default(), &Jobs::default()).expect("the world is made");
    let places = pairs.as_flattened().iter().filter_map(|&point| world.navigation().nearest(point, 1.0));
    let (feet, mut counts): (Vec<DVec3>, _) = (places.map(|place| place.position()).collect(), [[0; 2]; 2]);
    for (index, &a) in feet.iter().enumerate() {
        for &b in &feet[..index] {
            let is_clear = world.line_of_sight(a + DVec3::Y * 1.6, b + DVec3::Y * 1.6).expect("the points are sound");
            counts[usize::from(is_clear)][usize::from(world.terrain().may_see(a, b))] += 1;
        }
    }
    let [[ruled_out, left], [missed, seen]] = counts;
    (missed + seen, missed, f64::from(ruled_out) / f64::from(ruled_out + left))
}

/// Copies of a level, side by side in a square.
fn repeated(level: &Triangles, side: u32) -> Triangles {
    let extreme = |pick: fn(DVec3, DVec3) -> DVec3| level.vertices.iter().copied().reduce(pick).unwrap_or_default();
    let size = Bounds { min: extreme(DVec3::min), max: extreme(DVec3::max) }.size();
    let (mut vertices, mut faces) = (Vec::new(), Vec::new());
    for copy in 0..side * side {
        let (first, offset) =
            (vertices.len() as u32, size * DVec3::new((copy % side).into(), 0.0, (copy / side).into()));
        vertices.extend(level.vertices.iter().map(|vertex| vertex + offset));
        faces.extend(level.faces.iter().map(|face| face.map(|corner| first + corner)));
    }
    Triangles { vertices, faces }
}

pub fn speed(inputs: &Inputs) {
    table("Bakes with the analysis", &["Level", "Recast, ms", "Wits, ms", "Times Recast's", "Spots", "File, MB"]);
    let mut judged = Vec::new();
    for name in ["dungeon", "nav_test", "pandora", "auster"] {
        let (level, mut made) = (inputs.level(name), None);
        let soup = Soup::new(&level, &[]);
        let [theirs, ours] = medians([&mut || drop(soup.bake()), &mut || made = Some(bake(&level).1)]);
        let data = made.expect("it was baked");
        let (spots, megabytes) = (Terrain::new(&data).spots().count(), data.to_bytes().len() as f64 / 1e6);
        judged.push((name, judge_table(&data, &inputs.pairs(name))));
        println!(
            "| {name} | {:.0} | {:.0} | {:.1} | {spots} | {megabytes:.2} |",
            theirs * 1e3,
            ours * 1e3,
            ours / theirs
        );
    }
    table("Who may see whom", &["Level", "Clear pairs", "Of those, hidden", "Blocked pairs ruled out"]);
    for (name, (clear, missed, share)) in judged {
        println!("| {name} | {clear} | {missed} | {:.0}% |", 100.0 * share);
    }
    table(
        "The analysis as the area grows",
        &["Copies of auster", "Floor, m²", "Wits, s", "Microseconds a square metre"],
    );
    for side in [1, 2] {
        let level = repeated(&inputs.level("auster"), side);
        let start = now();
        let (area, seconds) = (bake(&level).0, now() - start);
        println!("| {} | {area:.0} | {seconds:.1} | {:.0} |", side * side, seconds / area * 1e6);
    }
}
