//! PathData's tiles, stitched into one surface. Each edge has one twin or none, so walking it needs no search.
//!
//! Points are on the integer lattice, where every test of sidedness is exact.

mod height;
mod locate;
mod ray;
mod tile;

use glam::DVec3;
pub(super) use ray::RayEnd;
pub use ray::RayHit;
pub(super) use tile::{Exit, LiveTile};

use super::bytes_of;
use crate::geometry::lattice::Point;
use crate::jobs::Jobs;
use crate::pathdata::{Grid, PathData, TileKey, TileRange};

const NO_TILE: u32 = u32::MAX;

/// Names a polygon of one mesh.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PolygonId {
    pub(super) tile: u32,
    pub(super) index: u16,
}

impl PolygonId {
    /// The id as a number that is never zero.
    pub fn to_bits(self) -> u64 {
        (u64::from(self.tile) + 1) << 16 | u64::from(self.index)
    }

    /// The reverse of [`Self::to_bits`]. [`NavMesh::polygon`](super::NavMesh::polygon) says whether it names anything.
    pub fn from_bits(bits: u64) -> Self {
        Self { tile: u32::try_from((bits >> 16).wrapping_sub(1)).unwrap_or(NO_TILE), index: bits as u16 }
    }
}

/// A position that is known to be on the mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub(super) position: DVec3,
    /// Within the polygon, and within a lattice step or two of `position`.
    pub(super) point: Point,
    pub(super) polygon: PolygonId,
}

impl Place {
    /// Where it is, at the height of the ground.
    pub fn position(&self) -> DVec3 {
        self.position
    }

    /// The polygon that it is in.
    pub fn polygon(&self) -> PolygonId {
        self.polygon
    }
}

/// An edge of one polygon, which lies on its left. In a corridor, it stands for leaving that polygon through it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct EdgeId {
    pub tile: u32,
    pub index: u16,
}

pub(super) struct Mesh {
    pub data: PathData,
    pub grid: Grid,
    /// In step with the PathData's tiles.
    pub tiles: Vec<LiveTile>,
    range: TileRange,
    /// By place in `range`.
    slots: Vec<u32>,
}

impl Mesh {
    pub(super) fn new(data: &PathData, jobs: &Jobs) -> Self {
        let (grid, baked) = (data.0.layers[0].grid, &data.0.layers[0].tiles);
        let range = TileRange::around(baked.iter().map(|tile| tile.key));
        let mut slots = vec![NO_TILE; range.count() as usize];
        baked.iter().filter_map(|tile| range.index(tile.key)).zip(0..).for_each(|(place, slot)| slots[place] = slot);
        let (tiles, borders): (Vec<_>, Vec<_>) =
            jobs.map(baked, &mut jobs.scratch::<()>(), |tile, _| LiveTile::new(tile, &grid)).into_iter().unzip();
        let mut mesh = Self { data: data.clone(), grid, tiles, range, slots };
        for (slot, tile) in baked.iter().enumerate() {
            let TileKey { x, z } = tile.key;
            for (side, key) in [TileKey { x: x + 1, z }, TileKey { x, z: z + 1 }].into_iter().enumerate() {
                if let Some(other) = mesh.slot(key) {
                    mesh.stitch(slot as u32, other, side, [&borders[slot][side], &borders[other as usize][side + 2]]);
                }
            }
        }
        jobs.for_each(mesh.tiles.chunks_mut(16), &mut jobs.scratch::<()>(), |tiles, _| {
            tiles.iter_mut().for_each(LiveTile::mark_corners_on_walls);
        });
        mesh
    }

    fn stitch(&mut self, slot: u32, other: u32, side: usize, [ours, theirs]: [&[tile::BorderEdge]; 2]) {
        let mut theirs = theirs.iter().peekable();
        for edge in ours {
            while theirs.next_if(|candidate| candidate.key < edge.key).is_some() {}
            if let Some(twin) = theirs.next_if(|candidate| candidate.key == edge.key) {
                self.tiles[slot as usize].open_border(edge.index, side, EdgeId { tile: other, index: twin.index });
                self.tiles[other as usize].open_border(twin.index, side + 2, EdgeId { tile: slot, index: edge.index });
            }
        }
    }

    fn slot(&self, key: TileKey) -> Option<u32> {
        self.range.index(key).map(|place| self.slots[place]).filter(|&slot| slot != NO_TILE)
    }

    pub(super) fn tile(&self, slot: u32) -> &LiveTile {
        &self.tiles[slot as usize]
    }

    pub(super) fn edges(&self, polygon: PolygonId) -> impl Iterator<Item = EdgeId> + Clone + use<> {
        self.tile(polygon.tile).edge_range(polygon.index).map(move |index| EdgeId { tile: polygon.tile, index })
    }

    pub(super) fn polygon_of(&self, edge: EdgeId) -> PolygonId {
        PolygonId { tile: edge.tile, index: self.tile(edge.tile).edge(edge.index).polygon }
    }

    pub(super) fn next(&self, edge: EdgeId) -> EdgeId {
        EdgeId { index: self.tile(edge.tile).edge(edge.index).next, ..edge }
    }

    pub(super) fn previous(&self, edge: EdgeId) -> EdgeId {
        EdgeId { index: self.tile(edge.tile).previous(edge.index), ..edge }
    }

    /// The same edge, as one of the polygon on its other side.
    #[inline]
    pub(super) fn twin(&self, edge: EdgeId) -> Option<EdgeId> {
        let tile = self.tile(edge.tile);
        let own = tile.edge(edge.index);
        match own.exit {
            Exit::Wall => None,
            Exit::Inside => Some(EdgeId { tile: edge.tile, index: own.twin }),
            border => Some(EdgeId { tile: tile.neighbours[border as usize], index: own.twin }),
        }
    }

    pub(super) fn start(&self, edge: EdgeId) -> Point {
        self.tile(edge.tile).start(edge.index)
    }

    /// Its start and its end, which are on the right and on the left of one who leaves through it.
    #[inline]
    pub(super) fn ends(&self, edge: EdgeId) -> [Point; 2] {
        self.tile(edge.tile).ends(edge.index)
    }

    /// The position of the edge's start, in metres.
    pub(super) fn corner(&self, edge: EdgeId) -> DVec3 {
        self.grid.position(self.start(edge).plan(), f64::from(self.tile(edge.tile).edge(edge.index).y))
    }

    /// Steps round the start of `spoke` from polygon to polygon, up to a wall or until just before its own. Each step
    /// is the edge crossed, and the next polygon's edge from the same corner.
    pub(super) fn turns(&self, spoke: EdgeId, leftward: bool) -> impl Iterator<Item = (EdgeId, EdgeId)> + Clone {
        let turn = move |from: EdgeId| {
            let crossed = if leftward { self.previous(from) } else { from };
            let entered = self.twin(crossed)?;
            Some((crossed, if leftward { entered } else { self.next(entered) })).filter(|&(_, next)| next != spoke)
        };
        std::iter::successors(turn(spoke), move |&(_, next)| turn(next))
    }

    pub(super) fn memory(&self) -> usize {
        bytes_of(&self.slots) + bytes_of(&self.tiles) + self.tiles.iter().map(LiveTile::memory).sum::<usize>()
    }
}
