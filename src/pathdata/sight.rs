//! The triangles that block sight. Each is stored whole, with the tile that holds its centre.

use glam::DVec3;

use super::bytes::{Reader, Writer};
use super::{Grid, MAX_DISTANCE, TileKey, TileRange};
use crate::error::{Error, Result};
use crate::geometry::lattice::{MAX_COORDINATE, Point};

#[derive(Debug, PartialEq)]
pub(crate) struct SightTile {
    pub key: TileKey,
    /// Lattice x, height in millimetres, lattice z. They are not local, as a triangle may reach far from its tile.
    pub vertices: Vec<[i32; 3]>,
    /// Counter-clockwise seen from the front.
    pub triangles: Vec<[u32; 3]>,
}

impl SightTile {
    pub(crate) fn world_triangles(&self, grid: &Grid) -> impl Iterator<Item = [DVec3; 3]> {
        self.triangles.iter().map(|triangle| {
            triangle.map(|vertex| {
                let [x, y, z] = self.vertices[vertex as usize];
                grid.position(Point { x, z }.plan(), f64::from(y))
            })
        })
    }

    /// Those of its triangles that may touch some tiles, with their corners as they are stored.
    pub(crate) fn over(&self, tiles: TileRange, grid: &Grid) -> impl Iterator<Item = [[i32; 3]; 3]> {
        let triangles = self.triangles.iter().map(|triangle| triangle.map(|vertex| self.vertices[vertex as usize]));
        triangles.filter(move |corners| {
            let keys =
                corners.iter().flat_map(|&[x, _, z]| [-1, 1].map(|by| grid.tile_at(Point { x: x + by, z: z + by })));
            TileRange::around(keys).within(tiles).count() > 0
        })
    }

    /// Whether a triangle reaches past the tiles next to this one. It could then block sight far from any point of
    /// interest that loads this tile, so it is never streamed.
    pub(super) fn reaches_far(&self, grid: &Grid) -> bool {
        self.vertices.iter().any(|&[x, _, z]| {
            let key = grid.tile_at(Point { x, z });
            key.x.abs_diff(self.key.x).max(key.z.abs_diff(self.key.z)) > 1
        })
    }

    pub(super) fn write(&self, writer: &mut Writer) {
        writer.list(&self.vertices, |writer, vertex| vertex.iter().for_each(|&value| writer.i32(value)));
        writer.list(&self.triangles, |writer, triangle| triangle.iter().for_each(|&vertex| writer.u32(vertex)));
    }

    pub(super) fn read(reader: &mut Reader, key: TileKey, grid: &Grid) -> Result<Self> {
        let vertices = reader.list(12, |reader| Ok([reader.i32()?, reader.i32()?, reader.i32()?]))?;
        let triangles = reader.list(12, |reader| Ok([reader.u32()?, reader.u32()?, reader.u32()?]))?;
        let far_off = vertices.as_flattened().iter().any(|value| !(-MAX_COORDINATE..=MAX_COORDINATE).contains(value));
        if far_off || !grid.holds(key) {
            return Err(Error::bad_data(format!("it lies more than {MAX_DISTANCE} m from the origin")));
        }
        if triangles.as_flattened().iter().any(|&vertex| vertex as usize >= vertices.len()) {
            return Err(Error::bad_data("a triangle names a vertex that is not there"));
        }
        Ok(Self { key, vertices, triangles })
    }
}
