//! What routes need to know of a tile that is not loaded: the ways in, and how far apart they are.

use super::TileKey;
use super::tile::Vertex;

#[derive(Debug, Default, PartialEq)]
pub(crate) struct CoarseTile {
    pub key: TileKey,
    /// The groups of polygons that join within the tile, in the order of their first polygons.
    pub clusters: Vec<CoarseCluster>,
}

#[derive(Debug, PartialEq)]
pub(crate) struct CoarseCluster {
    /// The least and the greatest corner of the box round it, within the tile.
    pub extent: [Vertex; 2],
    /// A bit for each area type in it.
    pub area_types: u64,
    pub gates: Vec<CoarseGate>,
    /// For each gate in turn, its distance from each gate before it, in quarters of a cell.
    pub between: Vec<u16>,
}

/// A point on a stretch of the tile's border.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CoarseGate {
    /// 0 to 3 for +x, +z, -x and -z.
    pub side: u8,
    /// Lattice steps along the side, none past the tile's end: the stretch's lesser end, the point, its greater end.
    pub along: [u16; 3],
    /// The stretch's entry in [`Tile::border_levels`](super::tile::Tile::border_levels).
    pub level: i32,
}
