//! Which areas a tile's own may see.
//!
//! A few rays try every pair. What is seen from a place is mostly of a piece, so more try the areas next to those
//! that are seen, and follow the view outward until it ends. One more ring of areas is then counted as seen, for the
//! glimpses that every ray missed.

use std::collections::BTreeMap;

use glam::{DVec3, IVec2};

use super::islands::{self, Island, Limits};
use super::patch::{Area, Patch};
use super::{Measures, Rays, below, stream_at};
use crate::geometry::lattice::{ceil, floor};
use crate::pathdata::{self, HEIGHT_STEPS_PER_METRE, Listing, TileKey, TileRange, Views};
use crate::terrain::ground::Ground;

/// Rays from every area to each other one and its neighbours together, and to each at the edge of its view.
const FIRST_RAYS: usize = 45;
const EDGE_RAYS: usize = 8;
/// Areas in touching squares are neighbours if they are within so many bodies of each other in height.
const NEIGHBOURING_HEIGHTS: f64 = 4.0;
/// A tile with more pairs of areas, as in a tower of many floors, gets no table.
const MAX_PAIRS: usize = 1 << 20;

/// Every area round a tile, in the order of their tiles.
pub(super) struct Horizon<'a> {
    measures: &'a Measures,
    patches: Vec<&'a Patch>,
    areas: Vec<&'a Area>,
    ground: Ground,
    /// For each of its polygons.
    islands: Vec<Island>,
    /// For each area, those that touch it. Empty if there is to be no table.
    neighbours: Vec<Vec<u32>>,
}

impl<'a> Horizon<'a> {
    pub(super) fn new(own: &Patch, patches: Vec<&'a Patch>, measures: &'a Measures) -> Self {
        let areas: Vec<&Area> = patches.iter().flat_map(|patch| &patch.areas).collect();
        let ground = Ground::new(patches.iter().map(|patch| patch.mesh.clone()), &measures.grid);
        let limits = Limits::of(measures.horizon(TileRange::of(own.mesh.key)), &measures.grid);
        let leaving =
            ground.edges.iter().filter(|edge| edge.twin.is_none() && limits.hold(edge)).map(|edge| edge.polygon);
        let linked =
            patches.iter().flat_map(|at| at.linked.iter().map(|own| ground.polygons_in(at.mesh.key).start + own));
        let islands = islands::of_polygons(&ground, leaving.chain(linked));
        let mut horizon = Self { measures, patches, areas, ground, islands, neighbours: Vec::new() };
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
        let slack = NEIGHBOURING_HEIGHTS * self.measures.height;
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

    /// For each polygon of a tile.
    pub(super) fn islands_of(&self, key: TileKey) -> &[Island] {
        let polygons = self.ground.polygons_in(key);
        &self.islands[polygons.start as usize..polygons.end as usize]
    }

    /// Every area, with the islands of its tile.
    pub(super) fn areas_on_islands(&self) -> impl Iterator<Item = (&Area, &[Island])> {
        self.patches.iter().flat_map(|patch| patch.areas.iter().zip(std::iter::repeat(self.islands_of(patch.mesh.key))))
    }

    pub(super) fn is_in_range(&self, from: &Area, to: &Area) -> bool {
        from.centre.distance_squared(to.centre) <= self.measures.range * self.measures.range
    }

    /// For each of a patch's areas, and each area: whether that is in range and cannot be seen.
    pub(super) fn hidden_from(&self, own: &Patch, rays: &dyn Rays) -> Vec<Vec<bool>> {
        if self.neighbours.is_empty() {
            return vec![vec![false; self.areas.len()]; own.areas.len()];
        }
        let first = self.patches.iter().take_while(|at| at.mesh.key < own.mesh.key).map(|at| at.areas.len()).sum();
        let (mut rows, seen): (Vec<_>, Vec<_>) =
            (first..first + own.areas.len()).map(|from| self.look(from, rays)).unzip();
        // The view is widened at this end too.
        for (row, neighbours) in rows.iter_mut().zip(&self.neighbours[first..]) {
            let theirs = neighbours.iter().filter_map(|&neighbour| seen.get((neighbour as usize).checked_sub(first)?));
            theirs.flatten().for_each(|&index| row[index] = false);
        }
        rows
    }

    /// Which areas are hidden from one, and the list of those that a ray has reached.
    fn look(&self, from: usize, rays: &dyn Rays) -> (Vec<bool>, Vec<usize>) {
        let (eye, height) = (self.areas[from], self.measures.height);
        let random = &mut stream_at(eye.centre);
        let mut turn = 0;
        let mut glimpses = |to: usize, tries: usize| {
            let (here, there) = (&eye.points, &self.areas[to].points);
            // The points are shuffled, so a run of them is a fair sample, and has none twice.
            let (earlier, later) = there.split_at(below(there.len(), random));
            later.iter().chain(earlier).cycle().take(tries).any(|&foot| {
                let (bits, own) = (random.next_u64(), here[turn]);
                turn = if turn + 1 == here.len() { 0 } else { turn + 1 };
                !rays.blocks(on_body(own, height, bits as u8), on_body(foot, height, (bits >> 8) as u8))
            })
        };
        let mut hidden: Vec<bool> = self.areas.iter().map(|to| self.is_in_range(eye, to)).collect();
        // An area with few neighbours has few to be found through, so it gets their share.
        let tries = |to: usize| FIRST_RAYS.div_ceil(self.neighbours[to].len().clamp(3, 9));
        let is_seen = |&to: &usize| hidden[to] && (to == from || glimpses(to, tries(to)));
        let (mut seen, mut next): (Vec<usize>, _) = ((0..self.areas.len()).filter(is_seen).collect(), 0);
        seen.iter().for_each(|&index| hidden[index] = false);
        while let Some(&index) = seen.get(next) {
            let around = self.neighbours[index].iter().map(|&neighbour| neighbour as usize);
            seen.extend(around.filter(|&to| std::mem::take(&mut hidden[to]) && glimpses(to, EDGE_RAYS)));
            next += 1;
        }
        (hidden, seen)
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

/// A point of a body, by lot. A third are at the top of its head, which sees over the most.
#[inline]
fn on_body(foot: DVec3, height: f64, lot: u8) -> DVec3 {
    foot.with_y(foot.y + height * f64::from(lot.min(170) + 9) / 181.0)
}
