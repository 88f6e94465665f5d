//! Which areas a tile's own may see.
//!
//! A few rays try every pair. What is seen from a place is mostly of a piece, so many more try the areas next to those
//! that are seen, and follow the view outward until it ends. One more ring of areas is then counted as seen, for the
//! glimpses that every ray missed.

use std::collections::BTreeMap;

use glam::{DVec3, IVec2};

use super::patch::{Area, Patch};
use super::{Measures, Rays, stream_at};
use crate::geometry::Random;
use crate::geometry::lattice::{ceil, floor};
use crate::pathdata::{self, HEIGHT_STEPS_PER_METRE, Listing, TileKey, Views};

/// Rays between every pair of areas, and between those at the edge of a view.
const FIRST_RAYS: u32 = 6;
const EDGE_RAYS: u32 = 32;
/// A tile with more pairs of areas, as in a tower of many floors, gets no table.
const MAX_PAIRS: usize = 1 << 20;

/// Every area round a tile, in the order of their tiles.
pub(super) struct Horizon<'a> {
    measures: &'a Measures,
    patches: Vec<&'a Patch>,
    pub areas: Vec<&'a Area>,
    /// For each area, those that touch it. Empty if there is to be no table.
    neighbours: Vec<Vec<u32>>,
}

impl<'a> Horizon<'a> {
    pub(super) fn new(own: &Patch, patches: Vec<&'a Patch>, measures: &'a Measures) -> Self {
        let areas: Vec<&Area> = patches.iter().flat_map(|patch| &patch.areas).collect();
        let mut horizon = Self { measures, patches, areas, neighbours: Vec::new() };
        if own.areas.len() * horizon.areas.len() <= MAX_PAIRS {
            horizon.find_neighbours();
        }
        horizon
    }

    fn find_neighbours(&mut self) {
        let count = i32::from(self.measures.areas.0);
        let cell =
            |key: TileKey, square: i32| IVec2::new(key.x, key.z) * count + IVec2::new(square % count, square / count);
        let cells =
            self.patches.iter().flat_map(|at| at.areas.iter().map(|area| cell(at.mesh.key, area.square.into())));
        let (cells, mut by_cell): (Vec<IVec2>, BTreeMap<_, Vec<u32>>) = (cells.collect(), BTreeMap::new());
        cells.iter().zip(0..).for_each(|(cell, index)| by_cell.entry((cell.y, cell.x)).or_default().push(index));
        let slack = self.measures.height;
        let around = |(cell, area): (&IVec2, &&Area)| {
            let rows = (cell.y - 1..=cell.y + 1).flat_map(|z| by_cell.range((z, cell.x - 1)..=(z, cell.x + 1)));
            let is_level = |&other: &u32| {
                let other = self.areas[other as usize];
                other.low - area.high <= slack && area.low - other.high <= slack
            };
            rows.flat_map(|(_, own)| own).copied().filter(is_level).collect()
        };
        self.neighbours = cells.iter().zip(&self.areas).map(around).collect();
    }

    pub(super) fn is_in_range(&self, from: &Area, to: &Area) -> bool {
        from.centre.distance_squared(to.centre) <= self.measures.range * self.measures.range
    }

    /// For each area, whether it is in range of `from` and cannot be seen from there.
    pub(super) fn hidden_from(&self, from: &Area, rays: &dyn Rays) -> Vec<bool> {
        if self.neighbours.is_empty() {
            return vec![false; self.areas.len()];
        }
        let (random, height) = (&mut stream_at(from.centre), self.measures.height);
        let mut glimpses = |to: &Area, tries: u32| {
            (0..tries).any(|_| !rays.blocks(body_point(from, height, random), body_point(to, height, random)))
        };
        let mut hidden: Vec<bool> = self.areas.iter().map(|to| self.is_in_range(from, to)).collect();
        let is_seen = |&index: &usize| {
            hidden[index] && (std::ptr::eq(self.areas[index], from) || glimpses(self.areas[index], FIRST_RAYS))
        };
        let mut seen: Vec<usize> = (0..self.areas.len()).filter(is_seen).collect();
        seen.iter().for_each(|&index| hidden[index] = false);
        while let Some(index) = seen.pop() {
            for next in self.neighbours[index].iter().map(|&next| next as usize) {
                if std::mem::take(&mut hidden[next]) && glimpses(self.areas[next], EDGE_RAYS) {
                    seen.push(next);
                }
            }
        }
        hidden
    }

    /// The table, from what [`Self::hidden_from`] says of each of a patch's areas.
    pub(super) fn table(&self, own: &Patch, rows: &[Vec<bool>]) -> Views {
        let stored = |area: &Area| pathdata::Area {
            square: area.square,
            low: floor(area.low * HEIGHT_STEPS_PER_METRE),
            high: ceil(area.high * HEIGHT_STEPS_PER_METRE),
        };
        let (mut listings, mut bits, mut first) = (Vec::new(), Vec::new(), 0);
        for patch in &self.patches {
            let block = rows.iter().flat_map(|row| &row[first..first + patch.areas.len()]);
            if let Some(columns) = patch.areas.len().try_into().ok().filter(|_| block.clone().any(|&hidden| hidden)) {
                listings.push(Listing { key: patch.mesh.key, columns, first_bit: bits.len() as u64 });
                bits.extend(block.copied());
            }
            first += patch.areas.len();
        }
        let hidden = bits.chunks(8).map(|byte| byte.iter().rfold(0, |sum, &bit| sum << 1 | u8::from(bit))).collect();
        Views { squares: self.measures.areas, areas: own.areas.iter().map(stored).collect(), listings, hidden }
    }
}

/// Some point of a body that stands in the area. Half are at the top of its head, which sees over the most.
fn body_point(area: &Area, height: f64, random: &mut Random) -> DVec3 {
    let bits = random.next_u64();
    let foot = area.points[(((bits >> 32) * area.points.len() as u64) >> 32) as usize];
    foot + DVec3::Y * (height * (0.05 + f64::from(bits as u8) / 128.0).min(0.99))
}
