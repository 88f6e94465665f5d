//! Moving AI maps.

use std::fs;

use crate::common::shared;
use crate::harness::{Folder, assert_near, number, resaved};

const MAP: &str = "\
type octile
height 5
width 7
map
...@...
.T.@.G.
...@@@.
.S.....
@....W.
";
const FREE_CELLS: f64 = 27.0;

#[test]
fn a_map_bakes_to_the_same_bytes_however_it_was_saved() {
    let folder = Folder::new();
    folder.write("clean.map", MAP);
    let clean = folder.baked_bytes("clean.map", "--radius 0");
    let swapped = ("width first", MAP.replace("height 5\nwidth 7", "width 7\nheight 5").into());
    for (what, bytes) in resaved(MAP).into_iter().chain([swapped]) {
        folder.write("LEVEL.MAP", bytes);
        assert!(folder.baked_bytes("LEVEL.MAP", "--radius 0") == clean, "{what} changed the bake");
    }
}

#[test]
fn walls_stand_on_every_border_of_the_free_cells_and_face_into_them() {
    let folder = Folder::new();
    folder.write("level.map", MAP);
    let rows: Vec<_> = MAP.lines().skip(4).collect();
    let is_free = |x: f64, z: f64| {
        x > 0.0 && z > 0.0 && x < 7.0 && z < 5.0 && ".GS".contains(&rows[z as usize][x as usize..][..1])
    };
    let triangles = folder.import("level.map", "");
    let (mut floor_area, mut wall_area) = (0.0, 0.0);
    for ([a, b, c], normal) in triangles.0.iter().zip(triangles.normals()) {
        let inside = a * 0.31 + b * 0.32 + c * 0.37;
        let [front, back] = [0.01, -0.01].map(|offset| inside + normal.normalize() * offset);
        assert!(is_free(front.x, front.z) && is_free(back.x, back.z) == (normal.y > 0.0), "at {inside}");
        floor_area += normal.y;
        wall_area += normal.x.abs() + normal.z.abs();
    }
    let cells =
        (0..35).map(|cell| (f64::from(cell % 7) + 0.5, f64::from(cell / 7) + 0.5)).filter(|&(x, z)| is_free(x, z));
    let neighbours = cells.flat_map(|(x, z)| [(x - 1.0, z), (x + 1.0, z), (x, z - 1.0), (x, z + 1.0)]);
    let borders = neighbours.filter(|&(x, z)| !is_free(x, z)).count();
    assert_eq!((floor_area, wall_area), (FREE_CELLS, 4.0 * borders as f64));
}

#[test]
fn with_no_radius_a_path_touches_the_corners_whatever_cell_was_asked_for() {
    let folder = Folder::new();
    folder.write("level.map", MAP);
    for cell in ["", "--cell 0.3", "--cell 0.5"] {
        folder.baked_bytes("level.map", &format!("--radius 0 {cell}"));
        assert_near(number(&folder.wits("info baked.wits --json").json()["area"]), FREE_CELLS, 1e-6);
        // Round the corners at 3,3 and 6,3 and 6,2.
        let answer = folder.wits("path baked.wits --from 2.5,0,0.5 --to 4.5,0,0.5 --json").json();
        assert_near(number(&answer["length"]), 6.5f64.sqrt() + 3.0 + 1.0 + 4.5f64.sqrt(), 1e-3);
    }
}

#[test]
fn a_broken_map_is_refused_with_its_line() {
    let folder = Folder::new();
    for (from, to, message) in [
        (".T.@.G.", ".T.@.G", "bad.map:6: the row has 6 cells"),
        (".T.@.G.", ".T.?.G.", "bad.map:6: '?' in column 4"),
        ("height 5", "height 4", "bad.map:9: there are more rows"),
        ("height 5", "height 99999999999", "bad.map:9: the map ends after 5"),
        ("width 7", "width -7", "bad.map:3: "),
        ("type octile", "{\n\"classname\" \"worldspawn\"", "Quake"),
    ] {
        folder.write("bad.map", MAP.replace(from, to));
        folder.wits("bake bad.map -o out.wits").refuses(&[message, "help: "]);
    }
}

/// The outline is exact, so the area is the free cells' and no path is longer than the best one along the grid.
fn assert_exact(name: &str) {
    const QUERIES: usize = 150;
    let Some(grids) = shared("data/grids") else { return };
    let (folder, map) = (Folder::new(), grids.join(format!("{name}.map")));
    folder.wits_on("bake --radius 0 --no-tactics -o map.wits", &map).succeeds();
    let free = fs::read_to_string(map).unwrap().matches('.').count();
    assert_near(number(&folder.wits("info map.wits --json").json()["area"]), free as f64, 1e-3);

    let scenarios = fs::read_to_string(grids.join(format!("{name}.map.scen"))).unwrap();
    let stride = scenarios.lines().count() / QUERIES;
    let numbers = |line: &str| line.split_whitespace().skip(4).map(|word| word.parse().unwrap()).collect();
    let queries: Vec<Vec<f64>> = scenarios.trim().lines().skip(1).step_by(stride).map(numbers).collect();
    folder.write(
        "pairs.txt",
        queries.iter().map(|q| format!("{}.5 0 {}.5 {}.5 0 {}.5\n", q[0], q[1], q[2], q[3])).collect::<String>(),
    );
    let answers = folder.wits("path map.wits --pairs pairs.txt --json").json_lines();
    assert_eq!(answers.len(), queries.len());
    for (query, answer) in queries.iter().zip(answers) {
        let straight = libm::hypot(query[2] - query[0], query[3] - query[1]);
        let length = number(&answer["length"]);
        assert_eq!(answer["status"], "complete", "{query:?}");
        // Some files give their optimum to only two decimals.
        assert!(length >= straight - 1e-3 && length <= query[4] + 0.01, "{query:?} took {length}");
    }
}

macro_rules! exact_maps {
    ($($test:ident: $name:literal,)*) => { $(#[test] fn $test() { assert_exact($name) })* };
}

exact_maps! {
    rooms_are_exact: "8room_000",
    baldurs_gate_is_exact: "AR0011SR",
    aurora_is_exact: "Aurora",
    berlin_is_exact: "Berlin_0_512",
    the_arena_is_exact: "arena2",
    the_caves_are_exact: "brc202d",
    the_maze_is_exact: "maze512-1-0",
    scattered_blocks_are_exact: "random512-10-0",
}
