//! `wits bake` and `wits info`: flags, settings files and advice.

use serde_json::json;

use crate::harness::{Folder, SQUARE, assert_near, number, resaved};

#[test]
fn info_reports_the_settings_and_the_floor_that_they_leave() {
    let folder = Folder::new();
    folder.write("level.obj", SQUARE);
    let flags = "--radius 1 --height 2.2 --climb 0.3 --slope 30 --cell 0.25 --tile 8";
    let baked = folder.wits(&format!("bake level.obj -o level.wits {flags}")).ends(0, &["2 triangles", "1 island"]);
    assert_eq!(baked.stdout, "");
    let info = folder.wits("info level.wits --json").json();
    assert_eq!(
        info["agent"],
        json!({"radius": 1.0, "height": 2.2, "climb": 0.3, "slope": 30.0, "jump_height": 0.0, "jump_distance": 0.0, "drop": 0.0})
    );
    assert_eq!([&info["format"], &info["islands"], &info["cell"], &info["tile"]].map(number), [1.0, 1.0, 0.25, 8.0]);
    assert_near(number(&info["area"]), 18.0 * 18.0, 20.0);
    assert!(number(&info["polygons"]) >= number(&info["tiles"]) && number(&info["tiles"]) >= 9.0);
    folder.wits("info level.wits").ends(0, &["islands         1", "radius 1.0"]);
}

#[test]
fn bounds_and_no_tactics_leave_things_out() {
    let folder = Folder::with_baked(SQUARE);
    assert_eq!(folder.wits("info level.wits --json").json()["sight_triangles"], 2);
    folder.baked_bytes("level.obj", "--bounds -20,-1,-20,0,1,20 --no-tactics");
    let info = folder.wits("info baked.wits --json").json();
    assert_near(number(&info["bounds"]["max"][0]), 0.0, 0.7);
    assert_eq!(info["sight_triangles"], 0);
}

#[test]
fn a_settings_file_equals_its_flags_and_a_flag_overrides_it() {
    const SETTINGS: &str = "// A big agent\nradius 1\nheight 3; climb 0.5\nslope 30\ncell 0.5\ntile 16\nscale 2\nup y\n\
                            bounds -15 -1 -15 15 1 15\nno-tactics\nhollow #true\nflip #false\n";
    const FLAGS: &str = "--height 3 --climb 0.5 --slope 30 --cell 0.5 --tile 16 --scale 2 --up y \
                         --bounds=-15,-1,-15,15,1,15 --no-tactics --hollow";
    let folder = Folder::new();
    folder.write("level.obj", SQUARE);
    let expected = folder.baked_bytes("level.obj", &format!("--radius 1 {FLAGS}"));
    for (what, bytes) in resaved(SETTINGS) {
        folder.write("big.kdl", bytes);
        assert!(folder.baked_bytes("level.obj", "--settings big.kdl") == expected, "{what} changed the bake");
    }
    let overridden = folder.baked_bytes("level.obj", "--settings big.kdl --radius 2");
    assert!(overridden != expected && overridden == folder.baked_bytes("level.obj", &format!("--radius 2 {FLAGS}")));
}

#[test]
fn a_bad_setting_is_refused_with_its_line() {
    let folder = Folder::new();
    folder.write("level.obj", SQUARE);
    for (setting, cause) in [
        ("raduis 1", "did you mean `radius`"),
        ("radius -1", "out of range"),
        ("radius", "needs a number"),
        ("up x", "y or z"),
        ("height 3", "set twice"),
    ] {
        folder.write("bad.kdl", format!("height 2\n{setting}\n"));
        folder.wits("bake level.obj -o out.wits --settings bad.kdl").refuses(&["bad.kdl:2:", cause]);
    }
    for (flag, name) in
        [("--radius -1", "radius"), ("--cell nan", "cell"), ("--slope 200", "slope"), ("--threads 0", "threads")]
    {
        folder.wits(&format!("bake level.obj -o out.wits {flag}")).refuses(&[name]);
    }
}

#[test]
fn a_bake_with_no_floor_writes_nothing_and_names_a_flag_that_finds_some() {
    let z_up = "v -10 -10 0\nv 10 -10 0\nv 10 10 0\nv -10 10 0\nf 1 2 3 4\n".to_owned();
    let (flipped, tiny) = (SQUARE.replace("1 2 3 4", "4 3 2 1"), SQUARE.replace("10", "0.1"));
    for (level, flag) in [(z_up, "--up z"), (flipped, "--flip"), (tiny, "--scale")] {
        let folder = Folder::new();
        folder.write("level.obj", level);
        let refusal = folder.wits("bake level.obj -o out.wits").refuses(&["level.obj: no floor", flag]);
        assert_eq!(folder.names(), ["level.obj"]);
        let advice = refusal.stderr.lines().find_map(|line| line.split_once("try ")).unwrap().1;
        folder.wits(&format!("bake level.obj -o out.wits {advice}")).succeeds();
    }
}
