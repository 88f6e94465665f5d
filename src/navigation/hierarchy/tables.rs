//! What one unit type needs to know of one tile to cross it without searching.
//!
//! A portal is an edge inside a cluster, taken as a way into the polygon that owns it. Within a polygon, an edge is
//! named by its slot: its distance from the polygon's first edge. Costs are lattice steps, each times its rate.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::flood::Flood;
use super::gates::{self, Gate, GateKind, LinkEnd};
use super::view::View;
use crate::error::{Error, Result, reserve};
use crate::navigation::cells::TileCells;
use crate::navigation::funnel::length;
use crate::navigation::mesh::{EdgeId, Exit, LiveTile};
use crate::navigation::{Place, UnitType, bytes_of};
use crate::pathdata::Grid;
use crate::search::DisjointSets;

/// The most gates times portals, or gates times gates, over the clusters of one tile.
pub(super) const MAX_TABLE: usize = 1 << 25;
/// In place of a slot: this polygon holds the gate.
pub(super) const HOME: u8 = u8::MAX - 1;
/// In place of a slot: no way is recorded.
pub(super) const NO_WAY: u8 = u8::MAX;
const UNREACHED: u16 = u16::MAX;
const BARRED: u16 = u16::MAX;

#[derive(Clone, Copy, Default)]
pub(super) struct Cluster {
    pub first_gate: u32,
    pub gates: u16,
    pub portals: u16,
    /// Where its part starts in the tables by gate and gate, and in those by gate and portal.
    pub first_pair: u32,
    pub first_entry: u32,
    /// The cost of one unit of `reach`.
    pub unit: f32,
}

impl Cluster {
    pub(super) fn gate_range(&self) -> Range<usize> {
        self.first_gate as usize..self.first_gate as usize + usize::from(self.gates)
    }
}

#[derive(Default)]
pub(in crate::navigation) struct Tables {
    pub(super) clusters: Vec<Cluster>,
    /// By gate and gate, the same both ways: the cost.
    pub(super) between: Vec<f32>,
    /// By polygon; empty if all are 1. For a tile that is not loaded, by cluster.
    pub(super) rates: Vec<f32>,
    /// Cluster by cluster, and in each by polygon.
    pub gates: Vec<Gate>,
    pub links: Vec<LinkEnd>,
    pub(super) routes: Routes,
    /// By grain; cut when they are first asked for.
    pub cells: [OnceLock<Arc<TileCells>>; 2],
}

/// The part of the tables that only a loaded tile has.
#[derive(Default)]
pub(super) struct Routes {
    /// By polygon.
    clusters: Vec<u16>,
    /// For each edge that is a portal, its number within its cluster. Twins have the two numbers of one pair.
    pub portals: Vec<u16>,
    /// By gate and gate: the slot by which the first's flood entered the second's polygon. [`NO_WAY`] if the flood in
    /// the other direction found a cheaper way.
    arrivals: Vec<u8>,
    /// By pair of portals and gate: the costs from the gate to the left and right ends of the one that the gate's flood
    /// came through first. The lowest bit of the left cost says which of the pair that is.
    reach: Vec<[u16; 2]>,
    /// By gate and portal: the slot by which the gate's flood entered the polygon before.
    backs: Vec<u8>,
}

impl Tables {
    /// One of `known`, which are for the same tile, if its rates are the unit type's too; otherwise new ones.
    pub(in crate::navigation) fn shared<'a>(
        tile: &LiveTile,
        grid: &Grid,
        unit: &UnitType,
        links: &[LinkEnd],
        known: impl IntoIterator<Item = &'a Arc<Self>>,
        flood: &mut Flood,
    ) -> Result<Arc<Self>> {
        let rates =
            tile.stand_in.as_ref().map_or_else(|| unit.rates(tile), |coarse| super::coarse::rates(coarse, unit));
        if let Some(same) = known.into_iter().find(|tables| tables.rates == rates) {
            return Ok(Arc::clone(same));
        }
        let mut tables = Self { rates, links: links.to_vec(), ..Self::default() };
        match &tile.stand_in {
            Some(coarse) => tables.fill_from_coarse(coarse, grid)?,
            None => tables.fill(tile, grid, flood)?,
        }
        Ok(Arc::new(tables))
    }

    pub(super) fn fill(&mut self, tile: &LiveTile, grid: &Grid, flood: &mut Flood) -> Result<()> {
        self.find_clusters(tile);
        self.gates = gates::find(tile, grid, &self.links, |polygon| self.rate(polygon).is_finite());
        self.gates.sort_by_key(|gate| self.routes.clusters[usize::from(gate.polygon)]);
        self.gates.shrink_to_fit();
        let mut counts = vec![0; self.clusters.len()];
        self.gates.iter().for_each(|gate| counts[usize::from(self.cluster_of(gate.polygon))] += 1);
        let (pairs, entries) = self.lay_out(&counts)?;
        self.between = filled(f32::INFINITY, pairs)?;
        (self.routes.arrivals, self.routes.backs) = (filled(NO_WAY, pairs)?, filled(NO_WAY, entries)?);
        self.routes.reach = filled([UNREACHED; 2], entries / 2)?;
        (0..self.clusters.len()).try_for_each(|cluster| self.flood_cluster(tile, cluster, flood))
    }

    fn find_clusters(&mut self, tile: &LiveTile) {
        let portals = || (0..tile.edges.len() as u16).filter(|&edge| self.rate_beyond(tile, edge).is_finite());
        let portals: Vec<u16> = portals().filter(|&edge| self.rate(tile.edge(edge).polygon).is_finite()).collect();
        let mut joined = DisjointSets::new(tile.polygons.len());
        for edge in portals.iter().map(|&edge| tile.edge(edge)) {
            joined.join(edge.polygon.into(), tile.edge(edge.twin).polygon.into());
        }
        let (labels, count) = joined.into_labels();
        let mut numbers = vec![BARRED; count];
        for (&label, polygon) in labels.iter().zip(0..) {
            if numbers[label as usize] == BARRED && self.rate(polygon).is_finite() {
                numbers[label as usize] = self.clusters.len() as u16;
                self.clusters.push(Cluster::default());
            }
        }
        self.clusters.shrink_to_fit();
        self.routes.clusters = labels.iter().map(|&label| numbers[label as usize]).collect();
        self.routes.portals = vec![0; tile.edges.len()];
        for edge in portals.into_iter().filter(|&edge| edge < tile.edge(edge).twin) {
            let cluster = &mut self.clusters[usize::from(self.routes.clusters[usize::from(tile.edge(edge).polygon)])];
            self.routes.portals[usize::from(edge)] = cluster.portals;
            self.routes.portals[usize::from(tile.edge(edge).twin)] = cluster.portals + 1;
            cluster.portals += 2;
        }
    }

    /// Gives each cluster its gates and its parts of the tables, and says how long the tables are.
    pub(super) fn lay_out(&mut self, gate_counts: &[usize]) -> Result<(usize, usize)> {
        let (mut first_gate, mut pairs, mut entries) = (0, 0, 0);
        for (cluster, &gates) in self.clusters.iter_mut().zip(gate_counts) {
            (cluster.first_gate, cluster.gates) = (first_gate as u32, gates as u16);
            (cluster.first_pair, cluster.first_entry) = (pairs as u32, entries as u32);
            (first_gate, pairs, entries) =
                (first_gate + gates, pairs + gates * gates, entries + gates * usize::from(cluster.portals));
            if pairs.max(entries) > MAX_TABLE {
                return Err(Error::limit(format!(
                    "a tile has {gates} ways in and {} edges, too many to search; use smaller tiles or fewer links",
                    cluster.portals
                )));
            }
        }
        Ok((pairs, entries))
    }

    fn flood_cluster(&mut self, tile: &LiveTile, index: usize, flood: &mut Flood) -> Result<()> {
        let cluster = self.clusters[index];
        let (gates, portals) = (usize::from(cluster.gates), usize::from(cluster.portals));
        let (pairs, entries) = (cluster.first_pair as usize, cluster.first_entry as usize);
        let mut reach = filled(None, gates * portals / 2)?;
        for from in 0..gates {
            flood.spread(tile, self, &cluster, from);
            for (pair, &(cost, slot)) in (pairs + from * gates..).zip(&flood.at_gates) {
                (self.between[pair], self.routes.arrivals[pair]) = (cost, slot);
            }
            for (portal, ends, back) in flood.reached() {
                self.routes.backs[entries + from * portals + portal] = back;
                reach[portal / 2 * gates + from].get_or_insert((ends, portal as u16 % 2));
            }
        }
        for (a, b) in (0..gates).flat_map(|a| (0..a).map(move |b| (pairs + a * gates + b, pairs + b * gates + a))) {
            let (better, worse) = if self.between[a] <= self.between[b] { (a, b) } else { (b, a) };
            (self.between[worse], self.routes.arrivals[worse]) = (self.between[better], NO_WAY);
        }
        let most = reach.iter().flatten().fold(1.0, |most: f32, ([left, right], _)| most.max(*left).max(*right));
        let unit = most / f32::from(UNREACHED - 1);
        for (packed, reached) in self.routes.reach[entries / 2..].iter_mut().zip(reach) {
            if let Some((ends, which)) = reached {
                let [left, right] = ends.map(|cost| (cost / unit + 0.5) as u16);
                *packed = [left & !1 | which, right.min(UNREACHED - 1)];
            }
        }
        self.clusters[index].unit = unit;
        Ok(())
    }

    pub(in crate::navigation) fn rate(&self, polygon: u16) -> f32 {
        self.rates.get(usize::from(polygon)).copied().unwrap_or(1.0)
    }

    /// Infinite unless the edge leads to another polygon of the tile.
    #[inline]
    pub(super) fn rate_beyond(&self, tile: &LiveTile, edge: u16) -> f32 {
        match tile.edge(edge) {
            edge if edge.exit != Exit::Inside => f32::INFINITY,
            _ if self.rates.is_empty() => 1.0,
            edge => self.rate(tile.edge(edge.twin).polygon),
        }
    }

    /// Past the last cluster for a polygon that is barred.
    pub(in crate::navigation) fn cluster_of(&self, polygon: u16) -> u16 {
        self.routes.clusters[usize::from(polygon)]
    }

    /// The costs from one of a cluster's gates to each of them.
    #[inline]
    pub(super) fn row(&self, cluster: u16, gate: usize) -> &[f32] {
        let Cluster { gates, first_pair, .. } = self.clusters[usize::from(cluster)];
        &self.between[first_pair as usize + gate * usize::from(gates)..][..usize::from(gates)]
    }

    /// For each gate of its cluster, the cost from the place, and the slot by which to leave the place's polygon for it.
    pub(super) fn measure(&self, tile: &LiveTile, place: Place, costs: &mut Vec<f32>, slots: &mut Vec<u32>) {
        let (polygon, rate) = (place.polygon.index, self.rate(place.polygon.index));
        let cluster = self.clusters[usize::from(self.cluster_of(polygon))];
        let gates = &self.gates[cluster.gate_range()];
        costs.clear();
        costs.extend(
            gates.iter().map(|gate| {
                if gate.polygon == polygon { rate * length(place.point, gate.point) } else { f32::INFINITY }
            }),
        );
        slots.clear();
        slots.resize(gates.len(), HOME.into());
        for (edge, slot) in
            tile.edge_range(polygon).zip(0..).filter(|&(edge, _)| self.rate_beyond(tile, edge).is_finite())
        {
            let portal = self.routes.portals[usize::from(edge)];
            let (view, unit) = (View::new(tile.ends(edge), place.point), cluster.unit / rate);
            let row = cluster.first_entry as usize / 2 + usize::from(portal / 2) * gates.len();
            for ((least, way), &[left, right]) in costs.iter_mut().zip(&mut *slots).zip(&self.routes.reach[row..]) {
                let cost = rate * view.distance([f32::from(left) * unit, f32::from(right) * unit]);
                (*least, *way) = if (right != UNREACHED) & (left % 2 == portal % 2) & (cost < *least) {
                    (cost, slot)
                } else {
                    (*least, *way)
                };
            }
        }
    }

    /// Appends the corridor from a polygon of the tile in `slot` to one of its cluster's gates.
    pub(super) fn trace(
        &self,
        tile: &LiveTile,
        slot: u32,
        (mut polygon, mut way): (u16, u8),
        gate: usize,
        corridor: &mut Vec<EdgeId>,
    ) {
        let cluster = self.clusters[usize::from(self.cluster_of(polygon))];
        let backs = &self.routes.backs[cluster.first_entry as usize + gate * usize::from(cluster.portals)..];
        while way < HOME {
            let index = tile.polygon(polygon).first_edge + u16::from(way);
            corridor.push(EdgeId { tile: slot, index });
            polygon = tile.edge(tile.edge(index).twin).polygon;
            way = backs[usize::from(self.routes.portals[usize::from(index)])];
        }
    }

    /// The slot by which to leave the polygon of gate `from` for gate `to`; [`NO_WAY`] if it is recorded backward.
    pub(super) fn departure(&self, cluster: u16, from: usize, to: usize) -> u8 {
        let Cluster { gates, first_pair, .. } = self.clusters[usize::from(cluster)];
        self.routes.arrivals[first_pair as usize + to * usize::from(gates) + from]
    }

    pub(in crate::navigation) fn link_of(&self, gate: &Gate) -> Option<&LinkEnd> {
        if let GateKind::Link { index, .. } = gate.kind { self.links.get(index as usize) } else { None }
    }

    pub(super) fn memory(&self) -> usize {
        let Routes { clusters, portals, arrivals, reach, backs } = &self.routes;
        let routes = bytes_of(clusters) + bytes_of(portals) + bytes_of(arrivals) + bytes_of(reach) + bytes_of(backs);
        let lists = bytes_of(&self.clusters) + bytes_of(&self.rates) + bytes_of(&self.gates) + bytes_of(&self.links);
        let cells: usize = self.cells.iter().filter_map(OnceLock::get).map(|cells| cells.memory()).sum();
        size_of::<Self>() + routes + lists + bytes_of(&self.between) + cells
    }
}

pub(super) fn filled<T: Clone>(value: T, count: usize) -> Result<Vec<T>> {
    let mut table = Vec::new();
    reserve(&mut table, count, "entries of the search tables")?;
    table.resize(count, value);
    Ok(table)
}
