//! glTF 2.0, as text or binary (GLB).
//!
//! The JSON becomes a [`schema::Document`]. [`scene`] measures the node graph, then walks it and places a copy of a
//! mesh at each use. [`primitives`] builds a mesh from [`accessor`]s, which read the bytes that [`buffers`] loads on
//! demand and [`meshopt`] unpacks. Transforms stay in double precision, which general glTF libraries do not offer.
//! A node whose [`labels`] make it one of the [`markers`] is markup, not geometry.

mod accessor;
mod buffers;
mod labels;
mod markers;
mod meshopt;
mod primitives;
mod scene;
mod schema;

use std::path::Path;

use self::buffers::Buffers;
use self::schema::{Document, Versioned};
use super::Geometry;
use super::mesh::Conversion;
use crate::tool::failure::{Failure, Result, quoted};

pub(super) const GLB_MAGIC: &[u8] = b"glTF";
const DRACO: &str = "KHR_draco_mesh_compression";
/// Draco counts as known because it is refused only where a mesh has no uncompressed copy.
const KNOWN_EXTENSIONS: &[&str] =
    &["KHR_mesh_quantization", "EXT_mesh_gpu_instancing", "EXT_meshopt_compression", "KHR_meshopt_compression", DRACO];
/// An extension with one of these in its name changes how a level looks or behaves, not its shape.
const HARMLESS_TOPICS: &[&str] = &[
    "material",
    "texture",
    "light",
    "image",
    "technique",
    "animation",
    "audio",
    "visibility",
    "physics",
    "unlit",
    "single_root",
];

pub(super) fn read_binary(bytes: &[u8], folder: &Path, conversion: &Conversion) -> Result<Geometry> {
    let word = |at: usize| bytes.get(at..)?.first_chunk().map(|word| u32::from_le_bytes(*word) as usize);
    let cut_short = || damaged(format!("the GLB is cut short, at {} bytes", bytes.len()));
    let version = word(4).ok_or_else(cut_short)?;
    if version != 2 {
        return Err(wrong_version(&version.to_string()));
    }
    let end = word(8).filter(|&length| length <= bytes.len()).ok_or_else(cut_short)?;
    let (mut json, mut binary) = (None, None);
    let mut at = 12;
    while at + 8 <= end {
        let chunk = word(at).and_then(|length| bytes[at + 8..].get(..length)).ok_or_else(cut_short)?;
        match &bytes[at + 4..at + 8] {
            b"JSON" => json = json.or(Some(chunk)),
            b"BIN\0" => binary = binary.or(Some(chunk)),
            _ => {}
        }
        at += 8 + chunk.len();
    }
    let json = String::from_utf8_lossy(json.ok_or_else(|| damaged("the GLB has no JSON chunk"))?);
    read(json.trim_start_matches('\u{feff}'), binary, folder, conversion)
}

/// `binary` is a GLB's own buffer; other buffers are looked for in `folder`.
pub(super) fn read(json: &str, binary: Option<&[u8]>, folder: &Path, conversion: &Conversion) -> Result<Geometry> {
    let json = json.trim_end_matches('\0');
    let version = parse::<Versioned>(json)?.asset.version;
    if version.split('.').next() != Some("2") {
        return Err(wrong_version(&version));
    }
    let document: Document = parse(json)?;
    let is_understood =
        |name: &str| KNOWN_EXTENSIONS.contains(&name) || HARMLESS_TOPICS.iter().any(|topic| name.contains(topic));
    if let Some(name) = document.extensions_required.iter().find(|name| !is_understood(name)) {
        return Err(Failure::new(format!(
            "the file requires the extension {}, which Wits does not read",
            quoted(name)
        ))
        .remedy("export it again without that extension"));
    }
    let buffers = Buffers::new(&document, binary, folder);
    let scene::Placed { meshes, markers } = scene::place_all(&document, &buffers, conversion)?;
    if meshes.iter().all(|mesh| mesh.triangles.is_empty()) {
        return Err(Failure::new("the scene has no triangles; points and lines make no floor")
            .remedy("export meshes with faces, and check that the export is not of an empty selection"));
    }
    Ok(Geometry { meshes, grid_cell: None, markers: markers::read(&markers, &buffers, conversion)? })
}

fn parse<T: serde::de::DeserializeOwned>(json: &str) -> Result<T> {
    serde_json::from_str(json)
        .map_err(|error| damaged(format!("this is not valid glTF: {error}")).at_line(error.line()))
}

fn wrong_version(version: &str) -> Failure {
    Failure::new(format!("this is glTF version {}; Wits reads version 2", quoted(version))).remedy("export as glTF 2.0")
}

fn damaged(cause: impl Into<String>) -> Failure {
    Failure::new(cause).remedy("the file is damaged or breaks the glTF specification: export it again")
}
