//! The pieces into which some tiles' ground falls, and how much each matters to those who stand on another.

use glam::DVec2;

use crate::pathdata::{BakedTile, Grid, LinkEnd, TileKey, TileRange};
use crate::search::DisjointSets;
use crate::terrain::ground::{Edge, Ground};
use crate::terrain::shapes::measure;

/// The least that a watcher counts for, out of one.
const LEAST_WEIGHT: f64 = 0.05;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Island {
    pub number: u32,
    /// Square metres.
    pub size: f64,
    /// A link ends on it, or it goes on past the tiles at hand. Otherwise nobody can walk onto it or off it.
    pub is_open: bool,
}

/// The outline of a range of tiles, where the ground stops only for want of more.
pub(super) struct Limits([DVec2; 2]);

impl Limits {
    pub(super) fn of(tiles: TileRange, grid: &Grid) -> Self {
        let corner = |key: TileKey, by: f64| (DVec2::new(key.x.into(), key.z.into()) + by) * grid.tile_size();
        Self([corner(tiles.min, 0.0), corner(tiles.max, 1.0)])
    }

    pub(super) fn hold(&self, edge: &Edge) -> bool {
        let middle = edge.start.midpoint(edge.end);
        (middle - self.0[0]).min(self.0[1] - middle).min_element() < 1e-6
    }
}

/// The polygons of a tile on which links end.
pub(super) fn link_polygons(ground: &Ground, tile: &BakedTile) -> impl Iterator<Item = u32> {
    let found =
        |end: &LinkEnd| ground.nearest_in(ground.polygons_in(tile.id.key), end.position, f64::from(end.reach) + 0.01);
    tile.ends.iter().filter_map(found).map(|(polygon, _)| polygon)
}

/// The island of each polygon. `open` are polygons at which there is a way in or out.
pub(super) fn of_polygons(ground: &Ground, open: impl Iterator<Item = u32>) -> Vec<Island> {
    let mut sets = DisjointSets::new(ground.polygons.len());
    for edge in &ground.edges {
        ground.beyond(edge).into_iter().for_each(|beyond| sets.join(edge.polygon, beyond));
    }
    let (numbers, count) = sets.into_labels();
    let mut islands: Vec<Island> = (0..count as u32).map(|number| Island { number, ..Island::default() }).collect();
    for (polygon, &number) in (0..).zip(&numbers) {
        islands[number as usize].size += measure(ground.edges_of(polygon).iter().map(|edge| edge.start)).0;
    }
    open.for_each(|polygon| islands[numbers[polygon as usize] as usize].is_open = true);
    numbers.into_iter().map(|number| islands[number as usize]).collect()
}

impl Island {
    /// How much a watcher here counts for one who stands on `other`. A lesser island that nobody can get onto is mostly
    /// scenery, such as a roof. Seen from the roof, though, the streets count in full.
    pub(super) fn weight_for(&self, other: &Self) -> f64 {
        let share = if self.is_open { 1.0 } else { (self.size / other.size).min(1.0) };
        (share * share * share * share).max(LEAST_WEIGHT)
    }
}
