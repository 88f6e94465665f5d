//! The whole bake, with the analysis of the terrain, against Recast's bake of navigation alone.

use wits::{Bounds, DVec3, Jobs, NavMesh, Terrain};

use crate::inputs::{Inputs, Triangles, reference};
use crate::peer::Soup;
use crate::timing::{medians, now, table};

/// Returns the square metres of floor, the spots and the bytes of the file.
fn bake(level: &Triangles) -> (f64, usize, usize) {
    let (mut settings, jobs) = (reference(), Jobs::default());
    settings.tactics = true;
    let data = level.bake(&settings, &jobs);
    let area = NavMesh::new(&data, &jobs).expect("the mesh loads").summary().area;
    let spots = Terrain::new(&data).spots().count();
    (area, spots, data.to_bytes().len())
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
    for name in ["dungeon", "nav_test", "pandora", "auster"] {
        let (level, mut made) = (inputs.level(name), (0.0, 0, 0));
        let soup = Soup::new(&level, &[]);
        let [theirs, ours] = medians([&mut || drop(soup.bake()), &mut || made = bake(&level)]);
        let (spots, megabytes) = (made.1, made.2 as f64 / 1e6);
        println!(
            "| {name} | {:.0} | {:.0} | {:.1} | {spots} | {megabytes:.2} |",
            theirs * 1e3,
            ours * 1e3,
            ours / theirs
        );
    }
    table("The same, as the area grows", &["Copies of auster", "Floor, m²", "Wits, s", "Microseconds a square metre"]);
    for side in [1, 2, 3] {
        let level = repeated(&inputs.level("auster"), side);
        let start = now();
        let (area, seconds) = (bake(&level).0, now() - start);
        println!("| {} | {area:.0} | {seconds:.1} | {:.0} |", side * side, seconds / area * 1e6);
    }
}
