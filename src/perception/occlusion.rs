//! Lines of sight, when the engine leaves them to the baked data. The geometry is indexed piece by piece, so that a
//! tile or a sublevel can come and go without the rest being indexed again.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use crate::error::Result;
use crate::geometry::{DVec3, RayIndex, Transform};
use crate::navigation::NavMesh;
use crate::pathdata::{Grid, PathData, SightTile, TileKey};

/// How far an eye may be from the mesh, in metres, for the mesh to stand in for the walls.
const EYE_TO_MESH: f64 = 3.0;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Name {
    Tile(TileKey),
    Sublevel(u64),
}

enum Piece {
    Tile(Arc<SightTile>),
    Sublevel(PathData, Transform),
}

pub(crate) struct Occlusion {
    grid: Grid,
    agent_height: f64,
    pieces: BTreeMap<Name, Piece>,
    /// Built at the first question, so a game that answers its own rays, or asks for none, never pays for it.
    index: OnceLock<Result<Index>>,
}

#[derive(Default)]
struct Index {
    /// Tiles whose triangles stay within a tile's width of them. A ray tries only those that it passes near.
    near: BTreeMap<TileKey, RayIndex>,
    /// Every ray tries these.
    far: BTreeMap<Name, RayIndex>,
}

impl Occlusion {
    pub(crate) fn new(data: &PathData) -> Self {
        let pieces = data.0.sight.iter().map(|tile| (Name::Tile(tile.key), Piece::Tile(Arc::clone(tile)))).collect();
        Self { grid: data.0.layers[0].grid, agent_height: data.agent().height.into(), pieces, index: OnceLock::new() }
    }

    pub(crate) fn set_tile(&mut self, key: TileKey, tile: Option<Arc<SightTile>>) {
        self.set(Name::Tile(key), tile.map(Piece::Tile));
    }

    pub(crate) fn set_sublevel(&mut self, id: u64, placed: Option<(&PathData, &Transform)>) {
        let placed = placed.filter(|(data, _)| !data.0.sight.is_empty());
        self.set(Name::Sublevel(id), placed.map(|(data, transform)| Piece::Sublevel(data.clone(), *transform)));
    }

    fn set(&mut self, name: Name, piece: Option<Piece>) {
        // An index that could not be brought up to date is built afresh at the next question.
        let is_behind = |index: &mut Result<Index>| {
            !index.as_mut().is_ok_and(|index| index.set(name, piece.as_ref(), &self.grid).is_ok())
        };
        if self.index.get_mut().is_some_and(is_behind) {
            self.index.take();
        }
        match piece {
            Some(piece) => self.pieces.insert(name, piece),
            None => self.pieces.remove(&name),
        };
    }

    /// Without sight geometry, or without the memory to index it, every edge of the mesh counts as a wall.
    pub(crate) fn is_clear(&self, mesh: &NavMesh, from: DVec3, to: DVec3) -> bool {
        self.blocks(from, to).map_or_else(|| is_clear_along_mesh(mesh, self.agent_height, from, to), |blocks| !blocks)
    }

    /// None if there is no geometry to tell by.
    pub(crate) fn blocks(&self, from: DVec3, to: DVec3) -> Option<bool> {
        let build = || {
            let mut index = Index::default();
            self.pieces.iter().try_for_each(|(&name, piece)| index.set(name, Some(piece), &self.grid)).map(|()| index)
        };
        let index = self.index.get_or_init(build).as_ref().ok().filter(|_| !self.pieces.is_empty())?;
        Some(index.around(from, to, &self.grid).any(|piece| piece.blocks(from, to)))
    }

    pub(crate) fn memory(&self) -> usize {
        let indices = self.index.get().into_iter().flatten();
        indices.flat_map(|index| index.near.values().chain(index.far.values())).map(RayIndex::memory).sum()
    }
}

/// The tile under a point. Far off, it saturates.
fn key_at(point: DVec3, grid: &Grid) -> TileKey {
    let tiles = (point / grid.tile_size()).floor();
    TileKey { x: tiles.x as i32, z: tiles.z as i32 }
}

impl Index {
    fn set(&mut self, name: Name, piece: Option<&Piece>, grid: &Grid) -> Result<()> {
        self.far.remove(&name);
        if let Name::Tile(key) = name {
            self.near.remove(&key);
        }
        match piece {
            None => None,
            Some(Piece::Sublevel(data, transform)) => {
                self.far.insert(name, RayIndex::build(data.placed_sight_triangles(*transform))?)
            }
            Some(Piece::Tile(tile)) => {
                let is_near = |key: TileKey| key.x.abs_diff(tile.key.x).max(key.z.abs_diff(tile.key.z)) <= 1;
                let stays_near = tile.world_triangles(grid).flatten().all(|corner| is_near(key_at(corner, grid)));
                let index = RayIndex::build(tile.world_triangles(grid))?;
                if stays_near { self.near.insert(tile.key, index) } else { self.far.insert(name, index) }
            }
        };
        Ok(())
    }

    fn around(&self, from: DVec3, to: DVec3, grid: &Grid) -> impl Iterator<Item = &RayIndex> {
        let (min, max) = (key_at(from.min(to), grid), key_at(from.max(to), grid));
        let [first, last] =
            [self.near.keys().next(), self.near.keys().next_back()].map(|key| key.map_or(0, |key| key.z));
        let row = move |z| {
            self.near.range(TileKey { x: min.x.saturating_sub(1), z }..=TileKey { x: max.x.saturating_add(1), z })
        };
        let rows = min.z.saturating_sub(1).max(first)..=max.z.saturating_add(1).min(last);
        rows.flat_map(row).map(|(_, index)| index).chain(self.far.values())
    }
}

fn is_clear_along_mesh(mesh: &NavMesh, height: f64, from: DVec3, to: DVec3) -> bool {
    // An eye can be nearer to the storey above than to its own floor.
    let floor = |eye: DVec3| mesh.nearest(eye - DVec3::Y * (0.75 * height), EYE_TO_MESH);
    let (Some(start), Some(end)) = (floor(from), floor(to)) else { return false };
    let reached = mesh.raycast(start, end.position()).end.position() - end.position();
    reached.with_y(0.0).length() < 0.01 && reached.y.abs() < 0.5 * height
}
