//! A glTF mesh in its own space: its lists, strips and fans, as one set of indexed triangles.

use std::collections::BTreeMap;

use glam::DVec3;

use super::buffers::Buffers;
use super::schema::{self, Document, Primitive, Whole, item};
use super::{DRACO, accessor, damaged};
use crate::tool::failure::{Failure, Result};
use crate::tool::import::mesh::Mesh;

#[derive(Clone, Copy)]
enum Mode {
    List,
    Strip,
    Fan,
}

/// The primitives that have faces, each with its mode and its accessor of positions.
fn surfaces(mesh: &schema::Mesh) -> impl Iterator<Item = (&Primitive, Mode, Whole)> {
    mesh.primitives.iter().filter_map(|primitive| {
        let mode = match primitive.mode {
            None | Some(Whole(4)) => Mode::List,
            Some(Whole(5)) => Mode::Strip,
            Some(Whole(6)) => Mode::Fan,
            Some(_) => return None,
        };
        Some((primitive, mode, *primitive.attributes.get("POSITION")?))
    })
}

/// How many triangles and vertices a mesh declares, without reading any.
pub(super) fn measure(document: &Document, mesh: &schema::Mesh) -> Result<(usize, usize)> {
    let count = |accessor| item(&document.accessors, accessor, "accessor").map(|accessor| accessor.count.0);
    let mut triangles = 0usize;
    let mut vertex_counts = BTreeMap::new();
    for (primitive, mode, positions) in surfaces(mesh) {
        let corners = count(primitive.indices.unwrap_or(positions))?;
        triangles = triangles.saturating_add(match mode {
            Mode::List => corners / 3,
            Mode::Strip | Mode::Fan => corners.saturating_sub(2),
        });
        vertex_counts.insert(positions.0, count(positions)?);
    }
    Ok((triangles, vertex_counts.into_values().fold(0, usize::saturating_add)))
}

pub(super) fn read(buffers: &Buffers, source: &schema::Mesh) -> Result<Mesh> {
    let mut mesh = Mesh::default();
    // Primitives that differ only in material often share their vertices, and must go on sharing them.
    let mut vertex_ranges = BTreeMap::new();
    for (primitive, mode, positions) in surfaces(source) {
        refuse_draco(buffers.document, primitive, positions)?;
        if !vertex_ranges.contains_key(&positions.0) {
            let start = mesh.vertices.len() as u32;
            mesh.vertices.extend(accessor::read(buffers, positions)?.into_iter().map(DVec3::from_array));
            vertex_ranges.entry(positions.0).or_insert(start..mesh.vertices.len() as u32);
        }
        let range = vertex_ranges[&positions.0].clone();
        let corners: Vec<u32> = match primitive.indices {
            None => range.collect(),
            Some(indices) => read_indices(buffers, indices, range)?,
        };
        assemble(mode, &corners, &mut mesh.triangles);
    }
    Ok(mesh)
}

fn read_indices(buffers: &Buffers, indices: Whole, vertices: std::ops::Range<u32>) -> Result<Vec<u32>> {
    let count = vertices.len();
    let corner = |[index]: [f64; 1]| {
        if !(0.0..count as f64).contains(&index) {
            return Err(damaged(format!("accessor {} uses vertex {index}, but there are {count}", indices.0)));
        }
        Ok(vertices.start + index as u32)
    };
    accessor::read(buffers, indices)?.into_iter().map(corner).collect()
}

fn assemble(mode: Mode, corners: &[u32], triangles: &mut Vec<[u32; 3]>) {
    let windows = corners.windows(3);
    match mode {
        Mode::List => triangles.extend(corners.as_chunks().0),
        Mode::Fan => triangles.extend(windows.map(|w| [corners[0], w[1], w[2]])),
        // Strips are joined by triangles that repeat a corner, which are not faces.
        Mode::Strip => triangles.extend(
            windows
                .enumerate()
                .map(|(at, w)| [w[0], w[1 + at % 2], w[2 - at % 2]])
                .filter(|[a, b, c]| a != b && b != c && a != c),
        ),
    }
}

fn refuse_draco(document: &Document, primitive: &Primitive, positions: Whole) -> Result<()> {
    let has_plain_copy = item(&document.accessors, positions, "accessor")?.buffer_view.is_some();
    if has_plain_copy || !primitive.extensions.contains_key(DRACO) {
        return Ok(());
    }
    Err(Failure::new(format!("the mesh is compressed with Draco ({DRACO}), which Wits does not read")).remedy(
        "export it again without Draco (in Blender's glTF exporter, untick Compression), \
         or unpack it with `gltf-transform copy in.glb out.glb`; meshopt compression is read",
    ))
}
