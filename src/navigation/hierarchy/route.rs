//! A* from gate to gate, and the corridors of polygons that the gates stand for.
//!
//! The open list holds only each cluster's most promising gate. A cluster's gates lie side by side in every array, so
//! finding that one again is cheaper than queueing them all.

use std::ops::Range;

use glam::DVec3;

use super::tables::NO_WAY;
use super::{Hierarchy, NO_NODE, Node};
use crate::geometry::lattice::Point;
use crate::navigation::funnel::length;
use crate::navigation::mesh::{EdgeId, Mesh};
use crate::navigation::{Place, bytes_of};
use crate::search::Queue;

/// Trusting the estimate a little too much stops the search from trying every one of many near-equal ways.
const EAGERNESS: f32 = 1.01;
/// As an estimate: the node's cluster has not been reached.
const UNSEEN: f32 = -1.0;

/// An end of a route.
#[derive(Clone, Copy)]
pub(in crate::navigation) struct End {
    pub position: DVec3,
    pub point: Point,
    pub tile: u32,
    pub cluster: u16,
    /// Nothing if the tile is not loaded.
    pub place: Option<Place>,
}

#[derive(Default)]
pub(in crate::navigation) struct RouteScratch {
    /// By node: the cost of getting there, the least that is left, and the node through which its cluster was entered.
    costs: Vec<f32>,
    estimates: Vec<f32>,
    previous: Vec<u32>,
    /// The nodes whose estimates are in use. All are cleared, as the next search may have other clusters on them.
    seen: Vec<Range<usize>>,
    queue: Queue,
    /// For the start and the goal, by gate of its cluster: the cost to it, and the slot by which to set out.
    pub(super) end_costs: [Vec<f32>; 2],
    pub(super) end_slots: [Vec<u32>; 2],
    /// The nodes through which the route leaves each cluster, in order.
    pub exits: Vec<u32>,
    pub expanded: u32,
    /// The cost of a route that a shared search has left here, which the next search takes as its answer.
    pub found: Option<f32>,
}

impl RouteScratch {
    pub(in crate::navigation) fn reserve(&mut self, hierarchy: &Hierarchy) {
        let nodes = hierarchy.graph.nodes.len();
        self.fit(nodes);
        let gates = hierarchy.graph.nodes.iter().map(|node| usize::from(node.count)).max().unwrap_or(0);
        self.queue.reserve(nodes.min(1 << 16));
        let clusters = (nodes / 2 + 1).min(1 << 14);
        self.seen.reserve(clusters.saturating_sub(self.seen.len()));
        self.exits.reserve(clusters.saturating_sub(self.exits.len()));
        self.end_costs.iter_mut().for_each(|list| list.reserve(gates.saturating_sub(list.len())));
        self.end_slots.iter_mut().for_each(|list| list.reserve(gates.saturating_sub(list.len())));
    }

    fn fit(&mut self, nodes: usize) {
        if self.costs.len() < nodes {
            self.costs.resize(nodes, 0.0);
            self.estimates.resize(nodes, UNSEEN);
            self.previous.resize(nodes, NO_NODE);
        }
    }

    pub(in crate::navigation) fn memory(&self) -> usize {
        3 * bytes_of(&self.costs) + bytes_of(&self.seen) + bytes_of(&self.exits) + self.queue.memory()
    }

    /// No cost is below this, so the node is never opened again and the chain of nodes has no loop.
    fn close(&mut self, node: u32) {
        (self.costs[node as usize], self.estimates[node as usize]) = (-1.0, f32::INFINITY);
    }

    #[inline]
    fn queue_best(&mut self, cluster: &Node) {
        let bounds = self.costs[cluster.fellows()].iter().zip(&self.estimates[cluster.fellows()]);
        let ranked = bounds
            .zip(cluster.first..)
            .map(|((cost, rest), node)| u64::from((cost + rest).to_bits()) << 32 | u64::from(node));
        let best = ranked.fold(u64::MAX, u64::min);
        let bound = f32::from_bits((best >> 32) as u32);
        if bound < f32::INFINITY {
            self.queue.push(bound, best as u32);
        }
    }
}

impl Hierarchy {
    /// Finds the cheapest way that leaves the start's cluster, and gives its cost. Its gates are left in `exits`.
    pub(in crate::navigation) fn search(
        &self,
        mesh: &Mesh,
        ends: &[End; 2],
        scratch: &mut RouteScratch,
    ) -> Option<f32> {
        if scratch.found.is_some() {
            return scratch.found.take();
        }
        scratch.seen.drain(..).for_each(|nodes| scratch.estimates[nodes].fill(UNSEEN));
        scratch.fit(self.graph.nodes.len());
        scratch.queue.clear();
        let [Some(first), Some(last)] = [0, 1].map(|end| self.measure(mesh, &ends[end], end, scratch)) else {
            return None;
        };
        let target = self.landmarks.target(last.first as usize, &scratch.end_costs[1]);
        let (goal, by_shortcut) = (ends[1].point, self.least_by_shortcut(ends[1].point));
        let open = |cluster: &Node, scratch: &mut RouteScratch| {
            if scratch.estimates[cluster.first as usize] != UNSEEN {
                return;
            }
            scratch.seen.push(cluster.fellows());
            scratch.costs[cluster.fellows()].fill(f32::INFINITY);
            for ((index, node), estimate) in cluster
                .fellows()
                .zip(&self.graph.nodes[cluster.fellows()])
                .zip(&mut scratch.estimates[cluster.fellows()])
            {
                let (straight, round_walls) =
                    (length(node.point, goal).min(by_shortcut), self.landmarks.least_cost(index, &target));
                let least = if straight > round_walls { straight } else { round_walls };
                *estimate = if node.toll < f32::INFINITY { least.min(1e30) * EAGERNESS } else { f32::INFINITY };
            }
        };
        open(first, scratch);
        scratch.costs[first.fellows()].copy_from_slice(&scratch.end_costs[0]);
        scratch.previous[first.fellows()].fill(NO_NODE);
        scratch.queue_best(first);

        let (mut best, mut least) = (NO_NODE, f32::INFINITY);
        while let Some((bound, exit)) = scratch.queue.pop().filter(|&(bound, _)| bound < least) {
            if bound != scratch.costs[exit as usize] + scratch.estimates[exit as usize] {
                continue;
            }
            scratch.expanded += 1;
            let leaving = self.node(exit);
            let (entry, cost) = (self.node(leaving.beyond), scratch.costs[exit as usize] + leaving.toll);
            scratch.close(exit);
            scratch.queue_best(leaving);
            if entry.first == last.first {
                let total = cost + scratch.end_costs[1][(leaving.beyond - entry.first) as usize];
                (best, least) = if total < least { (exit, total) } else { (best, least) };
            }
            open(entry, scratch);
            if entry.beyond == exit {
                scratch.close(leaving.beyond);
            }
            let fellows = scratch.costs[entry.fellows()].iter_mut().zip(&mut scratch.previous[entry.fellows()]);
            for ((own, previous), step) in fellows.zip(self.graph.row(leaving.beyond)) {
                (*own, *previous) = if cost + step < *own { (cost + step, exit) } else { (*own, *previous) };
            }
            scratch.queue_best(entry);
        }
        let back = std::iter::successors(Some(best), |&exit| scratch.previous.get(exit as usize).copied());
        scratch.exits.clear();
        scratch.exits.extend(back.take_while(|&exit| exit != NO_NODE));
        scratch.exits.reverse();
        (best != NO_NODE).then_some(least)
    }

    /// Works out the costs between an end and the gates of its cluster, and gives one of their nodes if there are any.
    pub(super) fn measure(&self, mesh: &Mesh, end: &End, which: usize, scratch: &mut RouteScratch) -> Option<&Node> {
        let (tables, costs) = (self.tables(end.tile), &mut scratch.end_costs[which]);
        let cluster = tables.clusters[usize::from(end.cluster)];
        if let Some(place) = end.place {
            tables.measure(mesh.tile(end.tile), place, costs, &mut scratch.end_slots[which]);
        } else {
            costs.clear();
            costs.extend(
                tables.gates[cluster.gate_range()]
                    .iter()
                    .map(|gate| tables.rate(end.cluster) * length(gate.point, end.point)),
            );
        }
        (cluster.gates > 0).then(|| self.node(self.graph.tiles[end.tile as usize].first + cluster.first_gate))
    }

    /// Whether the last search, which failed, got into a cluster.
    pub(in crate::navigation) fn was_reached(&self, slot: u32, cluster: u16, scratch: &RouteScratch) -> bool {
        let tile = &self.graph.tiles[slot as usize];
        let cluster = tile.tables.clusters.get(usize::from(cluster)).filter(|cluster| cluster.gates > 0);
        let estimate = cluster.and_then(|cluster| scratch.estimates.get((tile.first + cluster.first_gate) as usize));
        estimate.is_some_and(|&estimate| estimate != UNSEEN)
    }

    /// Appends the corridor across one loaded cluster of the last route. No `entry` is the start, no `exit` the goal.
    pub(in crate::navigation) fn cross_cluster(
        &self,
        mesh: &Mesh,
        [entry, exit]: [Option<u32>; 2],
        ends: &[End; 2],
        scratch: &RouteScratch,
        corridor: &mut Vec<EdgeId>,
    ) {
        let Some(node) = entry.or(exit).map(|node| self.node(node)) else { return };
        let (tile, tables, gate) =
            (mesh.tile(node.tile), self.tables(node.tile), |index: u32| (index - node.first) as usize);
        let from_end = |end: usize, to: u32| {
            (ends[end].place.map_or(0, |place| place.polygon.index), scratch.end_slots[end][gate(to)] as u8)
        };
        let from_gate =
            |from: u32, to: u32| (self.gate(from).polygon, tables.departure(node.cluster, gate(from), gate(to)));
        let (from, to, is_backward) = match (entry, exit) {
            (Some(entry), Some(exit)) if from_gate(entry, exit).1 == NO_WAY => (from_gate(exit, entry), entry, true),
            (Some(entry), Some(exit)) => (from_gate(entry, exit), exit, false),
            (Some(entry), None) => (from_end(1, entry), entry, true),
            (None, exit) => (from_end(0, exit.unwrap_or(node.first)), exit.unwrap_or(node.first), false),
        };
        let mark = corridor.len();
        tables.trace(tile, node.tile, from, gate(to), corridor);
        if is_backward {
            corridor[mark..].reverse();
            corridor[mark..].iter_mut().for_each(|edge| edge.index = tile.edge(edge.index).twin);
        }
    }
}
