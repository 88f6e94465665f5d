//! `wits spots`, and the layers of `wits export`.

use std::process::Command;

use crate::common::shared;
use crate::harness::{Folder, SQUARE, assert_near, number, run};
use crate::levels::{bake, scale_of};

/// The square, with a wall along x = 0 that has a doorway from z = -1 to 1, and a deck apart from it.
fn rooms() -> Folder {
    let quad =
        |corners: [[i32; 3]; 4]| corners.map(|[x, y, z]| format!("v {x} {y} {z}\n")).concat() + "f -4 -3 -2 -1\n";
    let wall = |from, to| quad([[0, 0, from], [0, 3, from], [0, 3, to], [0, 0, to]]);
    let deck = quad([[20, 0, 0], [20, 0, 8], [28, 0, 8], [28, 0, 0]]);
    Folder::with_baked(&format!("{SQUARE}{}{}{deck}", wall(-10, -1), wall(1, 10)))
}

fn assert_referee_passes(name: &str) {
    let level = format!("{name}.obj");
    let (Some(folder), Some(data), Some(referee)) = (bake(&level, ""), shared("data"), shared("referee/referee"))
    else {
        return;
    };
    let pairs = data.join(format!("pairs/{name}.txt"));
    let text = std::fs::read_to_string(&pairs).unwrap();
    let start = text.lines().nth(1).unwrap().split(' ').take(3).collect::<Vec<_>>().join(",");
    let spots = folder.wits(&format!("spots level.wits --json --kind hide,vantage,cover --reachable-from={start}"));
    folder.write("spots.jsonl", spots.succeeds().stdout);
    let files = [data.join("levels").join(&level), pairs, folder.path("spots.jsonl")];
    run(Command::new("python3").arg(referee).arg("spots").args(files).args(["--scale", scale_of(&level)])).succeeds();
}

macro_rules! refereed {
    ($($test:ident: $name:literal,)*) => { $(#[test] fn $test() { assert_referee_passes($name) })* };
}

refereed! {
    the_referee_passes_the_spots_of_auster: "auster",
    the_referee_passes_the_spots_of_dungeon: "dungeon",
    the_referee_passes_the_spots_of_nav_test: "nav_test",
    the_referee_passes_the_spots_of_pandora: "pandora",
}

#[test]
fn spots_come_best_first_and_can_be_picked_by_kind_island_and_number() {
    let folder = rooms();
    let list = |flags: &str| folder.wits(&format!("spots level.wits --json {flags}")).json_lines();
    let [choke] = &list("--kind choke")[..] else { panic!() };
    assert_near(number(&choke["width"]), 2.0, 0.3);
    assert_near(number(&choke["position"][0]), 0.0, 0.4);
    let cover = list("--kind cover");
    assert!(cover.len() > 4 && cover.is_sorted_by(|a, b| number(&a["score"]) >= number(&b["score"])));
    assert_eq!(list("--kind cover,choke --best 2"), [choke.clone(), cover[0].clone(), cover[1].clone()]);
    let on_deck = list("--reachable-from 24,0,4");
    assert!(!on_deck.is_empty() && on_deck.iter().all(|spot| number(&spot["position"][0]) > 20.0));
    let counted = folder.wits("info level.wits --json").json();
    assert!(counted["spots"]["cover"] == cover.len() && counted["regions"] == 3);

    let regions = list("--regions --reachable-from -5,0,0");
    assert!(regions.len() == 2 && regions[0]["island"] == regions[1]["island"]);
    assert!(
        regions[0]["chokes"][0]["to"] == regions[1]["number"]
            && regions[1]["chokes"][0]["position"] == choke["position"]
    );
}

#[test]
fn what_cannot_be_listed_or_drawn_is_explained() {
    let folder = rooms();
    folder.wits("spots level.wits --kind hides").refuses(&["hides", "hide, vantage"]);
    folder.wits("spots level.wits --reachable-from 0,50,0").refuses(&["level.wits", "no floor within 1 m"]);
    folder.wits("spots level.obj").refuses(&["bake it first"]);
    folder.wits("export level.wits -o a.png --layers exposure,regions").refuses(&["one of them at a time"]);
    folder.wits("bake level.obj -o far.wits --sight-range 1000").refuses(&["sight_range is 1000", "larger tiles"]);
    folder.wits("bake level.obj -o plain.wits --no-analysis").succeeds();
    assert_eq!(folder.wits("info plain.wits --json").json()["sight_triangles"], 8);
    for command in ["spots plain.wits", "export plain.wits -o a.png --layers all"] {
        folder.wits(command).refuses(&["plain.wits", "no analysis", "--no-analysis"]);
    }
}

#[test]
fn every_format_takes_the_layers_and_a_tint_covers_the_floor_once() {
    let folder = rooms();
    let area = number(&folder.wits("info level.wits --json").json()["area"]);
    for flags in ["--layers exposure", "--layers crouched"] {
        assert_near(folder.import("level.wits", flags).area(), area, 0.01);
    }
    for name in ["a.obj", "a.glb", "a.png", "a.html"] {
        let written = |flags: &str| {
            folder.wits(&format!("export level.wits -o {name} {flags}")).succeeds();
            folder.read(name)
        };
        let flags = ["", "--layers regions", "--seen-from -5,0,0", "--layers cover", "--layers all"];
        assert_eq!(
            flags.map(written).into_iter().collect::<std::collections::BTreeSet<_>>().len(),
            flags.len(),
            "{name}"
        );
    }
    let model = folder.text("a.obj");
    for object in ["exposure_23", "hide", "vantage", "camera", "choke", "high_cover", "wall", "ledge"] {
        assert!(model.contains(&format!("\no {object}\n")), "{object}");
    }
}
