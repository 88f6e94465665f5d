//! Baked data: its types, their validation, and the file format.
//!
//! The baker fills in these types and [`container`] frames them as checksummed chunks. Bytes are never trusted: each
//! chunk's `read` checks every count and index, so the layers above may rely on what the types' comments state.

mod bytes;
pub(crate) mod coarse;
mod container;
mod grid;
mod link;
mod sight;
pub(crate) mod tile;

use std::sync::Arc;

use bytes::{Reader, Writer};
use coarse::CoarseTile;
use container::{Chunk, Kind};
use glam::DVec3;
pub(crate) use grid::*;
pub(crate) use link::BakedLink;
pub use link::{Link, LinkKind};
pub(crate) use sight::SightTile;
use tile::Tile;

use crate::error::{Error, Result};

/// The version of the file format that this library writes, and the latest that it reads.
pub const PATHDATA_FORMAT: u32 = 1;

/// The highest area type that a game may give to walkable ground. Type 0 is ordinary ground.
pub const MAX_AREA_TYPE: u8 = 63;

/// The body for which a mesh was baked.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AgentSize {
    /// Metres kept from walls and ledges.
    pub radius: f32,
    /// Metres of headroom.
    pub height: f32,
    /// The highest step, in metres.
    pub climb: f32,
    /// The steepest ground, in degrees.
    pub slope: f32,
}

/// A baked level. It never changes, and clones share its memory.
#[derive(Clone, Debug, PartialEq)]
pub struct PathData(pub(crate) Arc<Contents>);

#[derive(Debug, PartialEq)]
pub(crate) struct Contents {
    /// One for each agent size; never empty.
    pub layers: Vec<Layer>,
    /// On the first layer's grid.
    pub sight: Vec<SightTile>,
}

/// The navigation data for one agent size.
#[derive(Debug, PartialEq)]
pub(crate) struct Layer {
    pub agent: AgentSize,
    pub grid: Grid,
    /// In the order of their keys, with no key twice. A streamed level has none here.
    pub tiles: Vec<Arc<Tile>>,
    /// In the same order. They stand in for tiles that are not loaded.
    pub coarse: Vec<Arc<CoarseTile>>,
    pub links: Vec<BakedLink>,
}

impl PathData {
    /// Reads and validates the bytes of a PathData file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let chunks = container::read(bytes)?;
        let of_kind = |kind| chunks.iter().filter(move |chunk| chunk.kind == kind);
        let level = of_kind(Kind::LEVEL).next().ok_or_else(|| Error::bad_data("the PathData has no LEVL chunk"))?;
        let (grid, agent) = level.decode(read_level)?;
        let tiles = of_kind(Kind::MESH).map(|chunk| chunk.decode(|reader| Tile::read(reader, chunk.tile, &grid)));
        let tiles = tiles.collect::<Result<Vec<_>>>()?;
        if !tiles.is_sorted_by(|a, b| a.key < b.key) {
            return Err(Error::bad_data("the PathData's tiles are repeated or out of order"));
        }
        TileRange::around(tiles.iter().map(|tile| tile.key)).check(&grid)?;
        let sight = of_kind(Kind::SIGHT).map(|chunk| chunk.decode(|reader| SightTile::read(reader, chunk.tile, &grid)));
        let tiles = tiles.into_iter().map(Arc::new).collect();
        let layer = Layer { agent, grid, tiles, coarse: Vec::new(), links: Vec::new() };
        Ok(Self(Arc::new(Contents { layers: vec![layer], sight: sight.collect::<Result<_>>()? })))
    }

    /// The bytes of a PathData file. The same level and settings give the same bytes on every platform.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (Layer { agent, grid, tiles, .. }, sight) = (&self.0.layers[0], &self.0.sight);
        let mut file = container::Builder::new(1 + tiles.len() + sight.len());
        file.add(Kind::LEVEL, TileKey::default(), |writer| write_level(writer, grid, agent));
        tiles.iter().for_each(|tile| file.add(Kind::MESH, tile.key, |writer| tile.write(writer)));
        sight.iter().for_each(|tile| file.add(Kind::SIGHT, tile.key, |writer| tile.write(writer)));
        file.finish()
    }

    /// The version of the file format.
    pub fn format(&self) -> u32 {
        PATHDATA_FORMAT
    }

    /// The body for which the mesh was baked.
    pub fn agent(&self) -> AgentSize {
        self.0.layers[0].agent
    }

    /// The side of a cell, in metres.
    pub fn cell(&self) -> f32 {
        self.0.layers[0].grid.cell() as f32
    }

    /// The side of a tile, in metres.
    pub fn tile_size(&self) -> f32 {
        self.0.layers[0].grid.tile_size() as f32
    }

    /// The number of tiles that hold walkable ground.
    pub fn tile_count(&self) -> usize {
        self.0.layers[0].tiles.len()
    }

    /// The triangles that block sight. There are none if the bake left out tactics or took a finished mesh.
    pub(crate) fn sight_triangles(&self) -> impl Iterator<Item = [DVec3; 3]> + '_ {
        self.0.sight.iter().flat_map(|tile| tile.world_triangles(&self.0.layers[0].grid))
    }
}

fn write_level(writer: &mut Writer, grid: &Grid, agent: &AgentSize) {
    writer.u32(grid.cell_micrometres);
    writer.u32(grid.tile_cells);
    [agent.radius, agent.height, agent.climb, agent.slope].into_iter().for_each(|value| writer.f32(value));
}

fn read_level(reader: &mut Reader) -> Result<(Grid, AgentSize)> {
    let grid = Grid::new(reader.u32()?, reader.u32()?)?;
    let agent = AgentSize { radius: reader.f32()?, height: reader.f32()?, climb: reader.f32()?, slope: reader.f32()? };
    if ![agent.radius, agent.height, agent.climb, agent.slope].iter().all(|value| (0.0..=1000.0).contains(value)) {
        return Err(Error::bad_data("the agent's size is out of range"));
    }
    Ok((grid, agent))
}

impl Chunk<'_> {
    /// Reads the whole chunk with `read`, and names the chunk in any error.
    fn decode<T>(&self, read: impl FnOnce(&mut Reader) -> Result<T>) -> Result<T> {
        let mut reader = Reader::new(self.bytes);
        let value = read(&mut reader).and_then(|value| reader.finish().map(|()| value));
        value.map_err(|cause| Error::bad_data(format!("the PathData is damaged in {self}: {cause}; bake it again")))
    }
}
