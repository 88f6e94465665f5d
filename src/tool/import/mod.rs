//! Reads level files into triangles.
//!
//! [`format`] tells what a file is and one importer reads it. Every vertex passes through a [`Conversion`] to metres
//! with Y up as it is read, so an error can still name its line. The result keeps the author's indexing and winding,
//! from which the baker finds closed solids.

mod face;
mod format;
mod gltf;
mod grid;
mod mesh;
mod obj;

use std::path::Path;

use self::format::TextFormat;
pub(crate) use self::format::extension;
pub(crate) use self::mesh::{Conversion, Mesh, Up};
use super::failure::Result;
use crate::text::decode;

/// The triangles of a level, as read.
#[derive(Default)]
pub(crate) struct Geometry {
    pub(crate) meshes: Vec<Mesh>,
    /// For a grid map, the side of its cells in metres.
    pub(crate) grid_cell: Option<f64>,
    pub(crate) markers: Vec<Marker>,
}

/// An object that stands for markup.
pub(crate) struct Marker {
    /// What messages call it.
    pub(crate) object: String,
    /// What a markup file would say in its place.
    pub(crate) text: String,
}

/// Reads the `bytes` of the file at `path`. Only a glTF's buffers are read from beside it.
pub(crate) fn read(path: &Path, bytes: &[u8], conversion: &Conversion) -> Result<Geometry> {
    let mut geometry = read_any(path, bytes, conversion).map_err(|failure| failure.in_file(path))?;
    if conversion.flip {
        geometry.meshes.iter_mut().for_each(Mesh::turn_over);
    }
    Ok(geometry)
}

fn read_any(path: &Path, bytes: &[u8], conversion: &Conversion) -> Result<Geometry> {
    let folder = path.parent().unwrap_or(Path::new(""));
    let unmarked = |meshes, grid_cell| Geometry { meshes, grid_cell, markers: Vec::new() };
    if bytes.starts_with(gltf::GLB_MAGIC) {
        return gltf::read_binary(bytes, folder, conversion);
    }
    format::refuse_foreign(path, bytes)?;
    let text = decode(bytes);
    Ok(match format::text_format(path, &text)? {
        TextFormat::Obj => unmarked(vec![obj::read(&text, conversion)?], None),
        TextFormat::Gltf => gltf::read(&text, None, folder, conversion)?,
        TextFormat::Grid => unmarked(grid::read(&text, conversion)?, Some(conversion.scale)),
    })
}
