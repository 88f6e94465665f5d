//! The shared cases and real levels, baked and walked through the command line.

use std::fs;
use std::process::Command;

use crate::common::shared;
use crate::harness::{Folder, REFERENCE, length_from_above, number, run};

pub fn scale_of(level: &str) -> &'static str {
    if ["pandora.obj", "auster.obj", "complex.obj"].contains(&level) { "0.125" } else { "1" }
}

#[test]
fn every_geometry_case_has_its_expected_answer() {
    let Some(cases) = shared("cases/geometry") else { return };
    let folder = Folder::new();
    let table = fs::read_to_string(cases.join("expected.tsv")).unwrap();
    let wrong = |row: &str| {
        let [level, from, to, status, shortest, longest, why] = row.split('\t').collect::<Vec<_>>().try_into().unwrap();
        folder.wits_on(&format!("bake {REFERENCE} -o case.wits"), cases.join(level)).succeeds();
        let answer = folder.wits(&format!("path case.wits --from={from} --to={to} --json")).json();
        let length = length_from_above(&answer);
        let is_right_length =
            status != "complete" || (shortest.parse().unwrap()..=longest.parse().unwrap()).contains(&length);
        (answer["status"] != status || !is_right_length)
            .then(|| format!("{level} ({why}): {} {length}", answer["status"]))
    };
    assert!(table.lines().count() > 1);
    assert_eq!(table.lines().skip(1).filter_map(wrong).collect::<Vec<_>>(), [""; 0]);
}

/// Bakes a level at the reference settings into `level.wits`.
pub fn bake(level: &str, flags: &str) -> Option<Folder> {
    let (folder, file) = (Folder::new(), shared("data/levels")?.join(level));
    folder.wits_on(&format!("bake {REFERENCE} --scale {} {flags} -o level.wits", scale_of(level)), file).succeeds();
    Some(folder)
}

fn assert_has_floor(level: &str, least_area: f64) {
    let Some(folder) = bake(level, "--no-analysis") else { return };
    let area = number(&folder.wits("info level.wits --json").json()["area"]);
    assert!(area > least_area, "{level} has only {area} square metres of floor");
}

#[test]
fn the_small_levels_without_pairs_have_floor() {
    assert_has_floor("bridge.obj", 50.0);
    assert_has_floor("house.obj", 100.0);
    assert_has_floor("zdm2.glb", 1000.0);
}

#[test]
fn a_town_two_kilometres_across_has_floor() {
    assert_has_floor("truck_town/town_model.gltf", 1e6);
}

fn assert_referee_passes(name: &str) {
    let level = format!("{name}.obj");
    let (Some(folder), Some(data), Some(referee)) =
        (bake(&level, "--no-analysis"), shared("data"), shared("referee/referee"))
    else {
        return;
    };
    let pairs = data.join(format!("pairs/{name}.txt"));
    folder.write("paths.jsonl", folder.wits_on("path level.wits --json --pairs", &pairs).succeeds().stdout);
    let files = [data.join("levels").join(&level), pairs, folder.path("paths.jsonl")];
    let verdict =
        run(Command::new("python3").arg(referee).arg("paths").args(files).args(["--scale", scale_of(&level)]));
    verdict.ends(0, &["found"]);
}

macro_rules! refereed {
    ($($test:ident: $name:literal,)*) => { $(#[test] fn $test() { assert_referee_passes($name) })* };
}

refereed! {
    the_referee_passes_auster: "auster",
    the_referee_passes_complex: "complex",
    the_referee_passes_dungeon: "dungeon",
    the_referee_passes_nav_test: "nav_test",
    the_referee_passes_pandora: "pandora",
    the_referee_passes_undulating: "undulating",
}

#[test]
fn baked_bytes_are_the_same_at_any_thread_count() {
    for level in ["nav_test.obj", "complex.obj"] {
        let bytes = |threads| Some(bake(level, &format!("--threads {threads}"))?.read("level.wits"));
        let Some(single) = bytes(1) else { return };
        assert!([2, 8].into_iter().all(|threads| bytes(threads).as_ref() == Some(&single)), "{level} differs");
    }
}

#[test]
fn a_finished_mesh_keeps_its_area() {
    let Some(mesh) = shared("data/anyangle/scene_mp_2p_01.obj") else { return };
    let folder = Folder::new();
    folder.wits_on("bake --navmesh -o mesh.wits", &mesh).succeeds();
    let share = number(&folder.wits("info mesh.wits --json").json()["area"]) / folder.import(mesh, "").area();
    assert!((0.999..1.001).contains(&share), "the baked area is {share} of the source's");
}
