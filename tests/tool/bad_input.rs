//! Files that are not what they should be, and outputs that must survive them.

use crate::harness::{Folder, SQUARE};

#[test]
fn a_file_that_is_no_level_is_named_for_what_it_is_and_the_old_output_is_left_whole() {
    let lfs = b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n";
    let cases: [(_, &[u8], _); _] = [
        ("empty.obj", b"", "is empty"),
        ("empty.glb", b"", "is empty"),
        ("pointer.glb", lfs, "git lfs pull"),
        ("level.FBX", b"anything", "FBX"),
        ("renamed.obj", b"Kaydara FBX Binary  \0\x1a\0", "FBX"),
        ("level.blend", b"\x28\xb5\x2f\xfd", "BLEND"),
        ("zipped.obj", b"PK\x03\x04", "unpack"),
        ("download.gltf", b"\n<!DOCTYPE html>", "web page"),
        ("compiled.obj", b"\x64\x86\x07\0\0\0\0\0\x01\x02", "not glTF, OBJ or a Moving AI map"),
        ("points.obj", b"v 0 0 0\nv 1 0 0\n", "no faces"),
        ("wall.obj", b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", "no floor"),
    ];
    for (name, bytes, cause) in cases {
        let folder = Folder::new();
        folder.write(name, bytes);
        folder.write("z.wits", "precious");
        folder.wits(&format!("bake {name} -o z.wits")).refuses(&[name, cause, "help: "]);
        assert_eq!(folder.text("z.wits"), "precious");
        assert_eq!(folder.names(), [name.min("z.wits"), name.max("z.wits")]);
    }
}

#[test]
fn damaged_pathdata_is_refused_by_every_command() {
    let folder = Folder::with_baked(SQUARE);
    let whole = folder.read("level.wits");
    let mut flipped = whole.clone();
    *flipped.last_mut().unwrap() ^= 1;
    folder.write("old.obj", "precious");
    for bytes in [&whole[..0], &whole[..5], &whole[..whole.len() / 2], &whole[..whole.len() - 1], &flipped] {
        folder.write("bad.wits", bytes);
        for command in ["info", "export -o old.obj", "path --from 0,0,0 --to 1,0,1"] {
            folder.wits_on(command, "bad.wits").refuses(&["bad.wits: ", "PathData"]);
        }
    }
    assert_eq!(folder.text("old.obj"), "precious");
}

#[test]
fn an_output_that_cannot_or_must_not_be_written_is_refused() {
    let folder = Folder::with_baked(SQUARE);
    folder.wits("bake level.obj -o nowhere/out.wits").refuses(&["out.wits", "create its folder"]);
    folder.wits("bake level.obj -o .").refuses(&["is a folder"]);
    folder.wits("bake level.obj -o ./level.obj").refuses(&["would replace an input"]);
    folder.wits("bake missing.obj -o out.wits").refuses(&["missing.obj: cannot read"]);
    folder.wits("bake level.wits -o out.wits").refuses(&["PathData already"]);
    folder.wits("export level.wits -o level.fbx").refuses(&[".obj, .glb, .png or .html"]);
    assert_eq!(folder.text("level.obj"), SQUARE);
    assert_eq!(folder.names(), ["level.obj", "level.wits"]);
}

#[cfg(unix)]
#[test]
fn replacing_an_output_keeps_its_link_and_its_permissions_and_never_touches_the_old_bytes() {
    use std::fs;
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::with_baked(SQUARE);
    folder.write("real.wits", "old");
    fs::set_permissions(folder.path("real.wits"), fs::Permissions::from_mode(0o640)).unwrap();
    fs::hard_link(folder.path("real.wits"), folder.path("still-open.wits")).unwrap();
    symlink("real.wits", folder.path("link.wits")).unwrap();
    folder.wits("bake level.obj -o link.wits").succeeds();
    assert!(folder.path("link.wits").is_symlink() && folder.read("real.wits") == folder.read("level.wits"));
    assert_eq!(fs::metadata(folder.path("real.wits")).unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(folder.text("still-open.wits"), "old");
}
