//! The analysed tiles of one PathData, and where they stand: the level itself, or a sublevel.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::markup::Marked;
use crate::geometry::{Random, Transform};
use crate::pathdata::tile::Tile;
use crate::pathdata::{AgentSize, AnalysisTile, Grid, PathData, Spot, SpotId, TileKey, is_in_reach};

pub(super) struct Part {
    pub agent: AgentSize,
    pub grid: Grid,
    pub tiles: BTreeMap<TileKey, Analysed>,
    /// The tiles whose geometry is no longer what the table of views was made from.
    pub changed: BTreeSet<TileKey>,
    /// None for the level itself.
    pub sublevel: Option<Placement>,
    pub marked: Marked,
}

pub(super) struct Analysed {
    pub mesh: Arc<Tile>,
    pub analysis: Arc<AnalysisTile>,
}

pub(super) struct Placement {
    pub id: u64,
    /// Turns about the vertical, and perhaps mirrors.
    pub transform: Transform,
}

impl Part {
    pub(super) fn new(data: &PathData, sublevel: Option<Placement>) -> Self {
        let layer = &data.0.layers[0];
        let with_mesh = |analysis: &Arc<AnalysisTile>| {
            let mesh = &layer.tiles[layer.tiles.binary_search_by_key(&analysis.key, |mesh| mesh.key).ok()?];
            Some((analysis.key, Analysed { mesh: mesh.clone(), analysis: analysis.clone() }))
        };
        let tiles = data.0.analysis.iter().filter_map(with_mesh).collect();
        Self {
            agent: layer.agent,
            grid: layer.grid,
            tiles,
            changed: BTreeSet::new(),
            sublevel,
            marked: Marked::default(),
        }
    }

    pub(super) fn to_world(&self, local: DVec3) -> DVec3 {
        self.sublevel.as_ref().map_or(local, |placement| placement.transform.apply(local))
    }

    /// Nothing for a position that no level could hold.
    pub(super) fn to_local(&self, position: DVec3) -> Option<DVec3> {
        let local = self.sublevel.as_ref().map_or(position, |Placement { transform, .. }| {
            let offset = position - transform.translation;
            DVec3::new(offset.dot(transform.x), offset.y, offset.dot(transform.z))
        });
        is_in_reach(local).then_some(local)
    }

    /// Turns a stored id into the one that the world uses, and back. Two placings of one sublevel share no id.
    pub(super) fn rename(&self, id: SpotId) -> SpotId {
        SpotId::from_bits(id.to_bits() ^ self.sublevel.as_ref().map_or(0, |at| Random::new(at.id).next_u64()))
    }

    /// A stored spot, as the world has it.
    #[inline]
    pub(super) fn place(&self, spot: &Spot) -> Spot {
        let Some(Placement { transform, .. }) = &self.sublevel else { return *spot };
        let facing = Transform { translation: DVec3::ZERO, ..*transform }.apply(spot.facing);
        let leans_one_way = spot.has(Spot::LEAN_LEFT) != spot.has(Spot::LEAN_RIGHT);
        let swap = if transform.mirrors() && leans_one_way { Spot::LEAN_LEFT | Spot::LEAN_RIGHT } else { 0 };
        let position = transform.apply(spot.position);
        Spot { id: self.rename(spot.id), position, facing, traits: spot.traits ^ swap, ..*spot }
    }

    pub(super) fn tile_under(&self, local: DVec3) -> Option<&AnalysisTile> {
        self.tiles.get(&self.grid.tile_under(local)).map(|tile| &*tile.analysis)
    }

    /// The tiles that come within `radius` of a point along both axes.
    pub(super) fn tiles_near(&self, local: DVec3, radius: f64) -> impl Iterator<Item = &AnalysisTile> {
        let [min, max] = [-radius, radius].map(|by| self.grid.tile_under(local + by));
        let [first, last] = [self.tiles.keys().next(), self.tiles.keys().next_back()].map(|k| k.map_or(0, |k| k.z));
        let row = move |z| self.tiles.range(TileKey { z, ..min }..=TileKey { z, ..max });
        (min.z.max(first)..=max.z.min(last)).flat_map(row).map(|(_, tile)| &*tile.analysis)
    }

    /// Whether the line between two points passes over a tile that has changed, or near one.
    pub(super) fn crosses_change(&self, from: DVec3, to: DVec3) -> bool {
        let (side, along) = (self.grid.tile_size(), (to - from).xz());
        let [min, max] = [from.min(to), from.max(to)].map(|corner| self.grid.tile_under(corner));
        self.changed.range(min..=max).filter(|key| (min.x..=max.x).contains(&key.x)).any(|key| {
            let centre = (DVec2::new(key.x.into(), key.z.into()) + 0.5) * side;
            along.perp_dot(centre - from.xz()).abs() <= along.abs().element_sum() * side / 2.0
        })
    }
}
