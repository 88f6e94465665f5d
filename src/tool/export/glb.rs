//! Writes binary glTF: one mesh, with a vertex colour for each part.

use std::io::{self, Write};

use glam::{DVec3, Vec3};
use serde_json::json;

use super::Part;
use crate::geometry::Bounds;

const UNSIGNED_BYTE: u32 = 5121;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;
const VERTEX_DATA: u32 = 34962;
const INDEX_DATA: u32 = 34963;

pub(crate) fn write_glb(file: &mut dyn Write, parts: &[Part]) -> io::Result<()> {
    // Positions are single precision, so they are kept small and the node carries the offset.
    let vertices = || parts.iter().flat_map(|part| &part.mesh.vertices).copied();
    let centre = Bounds::around(vertices()).map_or(DVec3::ZERO, |bounds| bounds.min.midpoint(bounds.max).round());
    let positions: Vec<Vec3> = vertices().map(|vertex| (vertex - centre).as_vec3()).collect();

    let mut buffer: Vec<u8> = positions.iter().flat_map(Vec3::to_array).flat_map(f32::to_le_bytes).collect();
    let colours_at = buffer.len();
    for Part { colour, mesh: part, .. } in parts {
        let [red, green, blue] = colour.map(linear);
        buffer.extend([red, green, blue, 255].repeat(part.vertices.len()));
    }
    let indices_at = buffer.len();
    let mut first = 0;
    for Part { mesh: part, .. } in parts {
        buffer.extend(part.triangles.as_flattened().iter().flat_map(|corner| (first + corner).to_le_bytes()));
        first += part.vertices.len() as u32;
    }

    let view = |at, end, target| json!({"buffer": 0, "byteOffset": at, "byteLength": end - at, "target": target});
    let index_count = (buffer.len() - indices_at) / 4;
    let extreme = |pick: fn(Vec3, Vec3) -> Vec3| positions.iter().copied().reduce(pick).unwrap_or_default().to_array();
    let document = json!({
        "asset": {"version": "2.0", "generator": "Wits"},
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": [{"name": "Wits", "mesh": 0, "translation": centre.to_array()}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "COLOR_0": 1}, "indices": 2, "material": 0}]}],
        "materials": [{"doubleSided": true, "pbrMetallicRoughness": {"metallicFactor": 0}}],
        "accessors": [
            {"bufferView": 0, "componentType": FLOAT, "type": "VEC3", "count": positions.len(),
             "min": extreme(Vec3::min), "max": extreme(Vec3::max)},
            {"bufferView": 1, "componentType": UNSIGNED_BYTE, "type": "VEC4", "count": positions.len(),
             "normalized": true},
            {"bufferView": 2, "componentType": UNSIGNED_INT, "type": "SCALAR", "count": index_count},
        ],
        "bufferViews": [
            view(0, colours_at, VERTEX_DATA),
            view(colours_at, indices_at, VERTEX_DATA),
            view(indices_at, buffer.len(), INDEX_DATA),
        ],
        "buffers": [{"byteLength": buffer.len()}],
    });
    write_container(file, document.to_string().into_bytes(), &buffer)
}

fn write_container(file: &mut dyn Write, mut json: Vec<u8>, buffer: &[u8]) -> io::Result<()> {
    const HEADERS: usize = 12 + 8 + 8;
    json.resize(json.len().next_multiple_of(4), b' ');
    let word = |value: usize| {
        u32::try_from(value).map(u32::to_le_bytes).map_err(|_| io::Error::other("a GLB holds at most 4 GiB"))
    };
    let total = word(HEADERS + json.len() + buffer.len())?;
    let pieces: [&[u8]; _] =
        [b"glTF", &word(2)?, &total, &word(json.len())?, b"JSON", &json, &word(buffer.len())?, b"BIN\0", buffer];
    pieces.into_iter().try_for_each(|piece| file.write_all(piece))
}

/// Vertex colours are linear. Squaring is near enough to the sRGB curve for colours that only tell parts apart.
fn linear(channel: u8) -> u8 {
    (u16::from(channel) * u16::from(channel) / 255) as u8
}
