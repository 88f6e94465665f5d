//! Tells what a level file is, by its content first and by its name second, and names the formats that are not read.

use std::path::Path;

use crate::tool::failure::{Failure, Result};

const CONVERT: &str = "export the level as glTF (.glb) or OBJ; Blender converts most formats";
const UNPACK: &str = "unpack it, and give the level inside";

/// Files that people mistake for a level: how each starts, what it is, and what to do about it.
const SIGNATURES: &[(&[u8], &str, &str)] = &[
    (b"Kaydara FBX", "an FBX file", CONVERT),
    (b"; FBX", "an FBX file", CONVERT),
    (b"BLENDER", "a Blender project", CONVERT),
    (b"PXR-USDC", "a USD file", CONVERT),
    (b"#usda", "a USD file", CONVERT),
    (b"ply\n", "a PLY file", CONVERT),
    (b"ply\r", "a PLY file", CONVERT),
    (b"solid ", "an STL file", CONVERT),
    (b"PK\x03\x04", "a ZIP archive", UNPACK),
    (b"\x1f\x8b", "a gzip archive", UNPACK),
    (b"\x89PNG", "a PNG image", "give the level's geometry: a glTF, OBJ or Moving AI map file"),
    (b"<!DOCTYPE html", "a web page", "download the raw file, not the page that shows it"),
    (b"<!doctype html", "a web page", "download the raw file, not the page that shows it"),
];

const OTHER_EXTENSIONS: &[&str] = &[
    "3ds", "abc", "blend", "bsp", "c4d", "dae", "dxf", "fbx", "ma", "max", "mb", "ply", "skp", "stl", "tscn", "uasset",
    "umap", "unity", "usd", "usda", "usdc", "usdz", "vmf",
];

/// The formats that are text. Binary glTF is known by its first bytes alone.
pub(super) enum TextFormat {
    Obj,
    Gltf,
    Grid,
}

/// Refuses, by name, a file that is in some other known format.
pub(super) fn refuse_foreign(path: &Path, bytes: &[u8]) -> Result<()> {
    if let Some((_, what, remedy)) = SIGNATURES.iter().find(|(start, ..)| bytes.trim_ascii_start().starts_with(start)) {
        return Err(Failure::new(format!("this is {what}, which Wits does not read")).remedy(*remedy));
    }
    match extension(path).as_str() {
        "mtl" => Err(Failure::new("this file holds only materials").remedy("give the .obj file beside it")),
        "bin" => Err(Failure::new("this file holds only a buffer").remedy("give the .gltf file beside it")),
        other if OTHER_EXTENSIONS.contains(&other) => {
            Err(Failure::new(format!("Wits does not read {} files", other.to_uppercase())).remedy(CONVERT))
        }
        _ => Ok(()),
    }
}

pub(super) fn text_format(path: &Path, text: &str) -> Result<TextFormat> {
    let text = text.trim_start();
    let extension = extension(path);
    if text.is_empty() {
        return Err(Failure::new("the file is empty").remedy("export the level again"));
    }
    // A run of zeros at the very end is padding, which some writers leave.
    if text.trim_end_matches('\0').contains('\0') || extension == "glb" && !text.starts_with('{') {
        return Err(Failure::new("this is not glTF, OBJ or a Moving AI map, or it is damaged").remedy(CONVERT));
    }
    if extension == "map" && text.contains("\"classname\"") {
        return Err(
            Failure::new("this is a Quake map, not a Moving AI grid").remedy("export it from its editor as OBJ")
        );
    }
    Ok(match extension.as_str() {
        _ if text.starts_with('{') => TextFormat::Gltf,
        _ if text.starts_with("type octile") => TextFormat::Grid,
        "gltf" => TextFormat::Gltf,
        "map" => TextFormat::Grid,
        _ => TextFormat::Obj,
    })
}

/// In lower case, and empty if there is none.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}
