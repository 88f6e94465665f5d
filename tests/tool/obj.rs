//! The OBJ importer.

use glam::DVec3;

use crate::common::shared;
use crate::harness::{Folder, SQUARE, assert_near, resaved};

/// An L-shaped floor of 300 m², which a fan from its first corner would overfill, and a ramp.
const LEVEL: &str = "\
v 20 0 10
v 20 0 0
v 0 0 0
v 0 0 20
v 10 0 20
v 10 0 10
f 1 2 3 4 5 6
v 20 0 0
v 20 0 10
v 25.5 1.25 10
v 25.5 1.25 0
f 7 8 9 10
";

#[test]
fn a_level_bakes_to_the_same_bytes_however_it_was_saved() {
    let folder = Folder::new();
    folder.write("clean.obj", LEVEL);
    let clean = folder.baked_bytes("clean.obj", "");
    let edited = [
        ("negative indices", LEVEL.replace("1 2 3 4 5 6", "-6 -5 -4 -3 -2 -1").replace("7 8 9 10", "-4 -3 -2 -1")),
        ("continued lines", LEVEL.replace("f 1 2 3", "f 1 2 \\\r\n 3\\\n").replace("v 25.5", "v \\\n25.5")),
        ("decimal commas", LEVEL.replace('.', ",")),
        ("exponents and signs", LEVEL.replace("25.5", "+2.55E+001").replace(" 0 ", " -0.0 ")),
        ("a missing .mtl", format!("mtllib nowhere.mtl\nusemtl C:\\stone\\\n{LEVEL}")),
        ("texture and normal indices", LEVEL.replace("f 7 8 9 10", "vt 0 0\nvn 0 1 0\nf 7/1/1 8//1 9/1 10")),
        ("colours and comments", LEVEL.replace(" 20\n", " 20 0.5 0.5 0.5 # grey \\\n")),
        ("a face before its vertices", format!("f 1 2 3 4 5 6\n{}", LEVEL.replace("f 1 2 3 4 5 6\n", ""))),
    ];
    let latin1 = ("a Latin-1 name", [b"o caf\xe9\n", LEVEL.as_bytes()].concat());
    for (what, bytes) in
        resaved(LEVEL).into_iter().chain(edited.map(|(what, text)| (what, text.into()))).chain([latin1])
    {
        folder.write("LEVEL.OBJ", bytes);
        assert!(folder.baked_bytes("LEVEL.OBJ", "") == clean, "{what} changed the bake");
    }
}

#[test]
fn a_concave_face_keeps_its_area_its_facing_and_every_corner() {
    // The outline of a U of area 7, with a corner in the middle of its base.
    let outline = [(0, 0), (1, 0), (3, 0), (3, 3), (2, 3), (2, 1), (1, 1), (1, 3), (0, 3)];
    let folder = Folder::new();
    for (axis, side) in [(0, 1), (0, -1), (1, 1), (1, -1), (2, 1), (2, -1)] {
        let vertex = |&(u, v): &(i32, i32)| {
            let mut point = [0; 3];
            (point[(axis + 1) % 3], point[(axis + 2) % 3]) = (u, v * side);
            format!("v {} {} {}\n", point[0], point[1], point[2])
        };
        folder.write("u.obj", outline.iter().map(vertex).collect::<String>() + "f 1 2 3 4 5 6 7 8 9");
        let triangles = folder.import("u.obj", "");
        assert_eq!(triangles.0.len(), outline.len() - 2);
        assert_eq!(triangles.area(), 7.0);
        assert_eq!(triangles.normals().sum::<DVec3>(), DVec3::AXES[axis] * f64::from(7 * side));
    }
}

#[test]
fn source_geometry_is_exported_at_full_precision_after_scale_and_up() {
    let folder = Folder::new();
    folder.write("fine.obj", "v 300000.123456789 2 3\nv 0 0 0\nv 0 1 0\nf 1 2 3\n");
    let expected = [DVec3::new(150_000.061_728_394_5, 1.5, -1.0), DVec3::ZERO, DVec3::new(0.0, 0.0, -0.5)];
    assert_eq!(folder.import("fine.obj", "--scale 0.5 --up z").0, [expected]);
}

#[test]
fn a_bad_statement_is_refused_with_its_line_its_cause_and_a_remedy() {
    let folder = Folder::new();
    for (statement, cause) in [
        ("v nan 0 0", "`nan` is not a finite number"),
        ("v 0 -1.#IND00 0", "not a finite number"),
        ("v 0 0 1e999", "not a finite number"),
        ("v 0 0 1e30", "from the origin"),
        ("v 1 2", "2 of its 3 coordinates"),
        ("v 1 two 3", "`two` is not a number"),
        ("v 1,250 0.5 0", "could mean 1.250 or 1250"),
        ("v1 2 3", "not an OBJ statement"),
        ("f 1 2 5", "vertex 5, but the file has 4"),
        ("f 0 1 2", "counts vertices from 1"),
        ("f -1 -2 -5", "only 4 come before"),
        ("f 1 2 99999999999", "not a vertex index"),
        ("f 1 2", "needs 3 corners"),
    ] {
        folder.write("bad.obj", format!("{SQUARE}{statement}\n").replace('\n', "\r\n"));
        folder.wits("bake bad.obj -o out.wits").refuses(&["bad.obj:6: ", cause, "help: "]);
    }
}

#[test]
fn the_public_obj_files_are_read_as_their_authors_meant() {
    let Some(files) = shared("data/obj") else { return };
    let folder = Folder::new();
    for (name, side) in [
        ("box_UTF16BE", 1.0),
        ("box_without_lineending", 1.0),
        ("testmixed", 1.0),
        ("cube_with_vertexcolors", 1.0),
        ("cube-vertex-w-component", 2.0),
    ] {
        let cube = folder.import(files.join(format!("{name}.obj")), "");
        assert_eq!((cube.0.len(), cube.area()), (12, 6.0 * side * side), "{name}");
    }
    for name in ["leading-decimal-dot-issue-201.obj", "leading-zero-in-exponent-notation-issue-210.obj"] {
        assert_eq!(folder.import(files.join(name), "").0[0][0], DVec3::new(0.08, -70.0, -5.532511));
    }
    assert_eq!(folder.import(files.join("multiple_spaces.obj"), "").0[0][1], DVec3::new(2.0, 3.0, 1.0));
    folder.import(files.join("box_longline.obj"), "").assert_bounds([-0.5; 3], [0.5; 3], 0.0);
    folder.import(files.join("cornell_box.obj"), "").assert_bounds([0.0; 3], [556.0, 548.8, 559.2], 0.0);
    folder.wits_on("export -o out.obj", files.join("number_formats.obj")).refuses(&[":11: `3.1+e2` is not a number"]);

    // A ring, cut open to make one face: no triangle may be turned over or cover the hole.
    let ring = folder.import(files.join("concave_polygon.obj"), "");
    assert_near(ring.normals().sum::<DVec3>().length(), ring.area(), 1e-9);
    assert_near(ring.area(), 0.245_497, 1e-5);
}
