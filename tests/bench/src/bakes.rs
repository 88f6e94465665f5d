//! The time from triangles to a mesh that is ready for queries, and the memory that it then holds.

use wits::{Jobs, NavMesh, PathData};

use crate::inputs::{Inputs, reference};
use crate::peer::Soup;
use crate::timing::{geometric_mean, medians, table};

const IN_3D: [&str; 10] =
    ["bridge", "house", "dungeon", "nav_test", "zdm2", "undulating", "complex", "pandora", "auster", "town_model"];
const FLAT: [&str; 2] = ["Berlin_0_512", "Aurora"];

pub fn speed(inputs: &Inputs) {
    table("Bakes", &["Level", "Recast, ms", "Wits, ms", "Ratio", "Two threads over one"]);
    let (one, two) = (Jobs::default(), Jobs::with_threads(2).expect("a worker starts"));
    let row = |name: &str| {
        let level = inputs.level(name);
        let soup = Soup::new(&level, &[]);
        let [theirs, ours, on_two] =
            medians([&mut || drop(soup.bake()), &mut || drop(level.mesh(&one)), &mut || drop(level.mesh(&two))]);
        println!("| {name} | {:.1} | {:.1} | {:.1} | {:.2} |", theirs * 1e3, ours * 1e3, theirs / ours, ours / on_two);
        (theirs / ours, ours / on_two)
    };
    let (ratios, gains): (Vec<f64>, Vec<f64>) = IN_3D.map(row).into_iter().unzip();
    println!("| Geometric mean of these | | | {:.1} | {:.2} |", geometric_mean(&ratios), geometric_mean(&gains));
    let _ = FLAT.map(row);
}

pub fn memory(inputs: &Inputs) {
    table("Memory", &["Level", "Detour, MB", "Wits with all its tables, MB", "Times Detour's", "File, MB"]);
    for name in ["auster", "Berlin_0_512", "Aurora"] {
        let (level, jobs) = (inputs.level(name), Jobs::default());
        let (theirs, bytes) = (Soup::new(&level, &[]).bake().bytes(), level.bake(&reference(), &jobs).to_bytes());
        let (mesh, ours) = crate::heap::held_by(|| NavMesh::new(&PathData::from_bytes(&bytes)?, &jobs));
        mesh.expect("the mesh loads");
        println!(
            "| {name} | {:.2} | {:.2} | {:.2} | {:.2} |",
            theirs / 1e6,
            ours / 1e6,
            ours / theirs,
            bytes.len() as f64 / 1e6
        );
    }
}
