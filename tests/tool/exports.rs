//! `wits export`

use std::io::Cursor;

use glam::DVec3;

use crate::harness::{Folder, SQUARE, assert_near, number};

/// The square, with a deck 4 m above its middle.
fn two_storeys() -> Folder {
    Folder::with_baked(&format!("{SQUARE}v -4 4 -4\nv -4 4 4\nv 4 4 4\nv 4 4 -4\nf -4 -3 -2 -1\n"))
}

#[test]
fn the_exported_models_hold_the_whole_floor_facing_up() {
    let folder = two_storeys();
    let area = number(&folder.wits("info level.wits --json").json()["area"]);
    for model in ["mesh.obj", "MESH.GLB"] {
        folder.wits_on("export level.wits -o", model).succeeds();
        let triangles = folder.import(model, "");
        assert_near(triangles.area(), area, 0.01);
        assert_near(triangles.normals().sum::<DVec3>().y, area, 0.01);
        triangles.assert_bounds([-9.6, 0.0, -9.6], [9.6, 4.0, 9.6], 0.3);
    }
}

#[test]
fn reachable_from_keeps_one_island() {
    let deck = two_storeys().import("level.wits", "--reachable-from -1,4,0");
    deck.assert_bounds([-3.6, 4.0, -3.6], [3.6, 4.0, 3.6], 0.3);
}

#[test]
fn the_picture_shows_the_highest_island_unless_heights_pick_a_storey() {
    let folder = two_storeys();
    let colour_near_the_middle = |flags: &str| {
        folder.wits(&format!("export level.wits -o top.png --pixels 600 {flags}")).succeeds();
        let mut reader = png::Decoder::new(Cursor::new(folder.read("top.png"))).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        let size = reader.next_frame(&mut pixels).unwrap();
        let at = (size.height as usize / 2 + 20) * size.line_size + size.width as usize / 2 * 3;
        match i32::from(pixels[at + 2]) - i32::from(pixels[at]) {
            40.. => "blue",
            ..-40 => "orange",
            _ => "grey",
        }
    };
    assert_eq!(colour_near_the_middle(""), "orange");
    assert_eq!(colour_near_the_middle("--heights -1,2"), "blue");
    assert_eq!(colour_near_the_middle("--window 5,5,9,9"), "blue");
    folder.wits("export level.wits -o top.png --heights 7,9").refuses(&["no floor between"]);
}
