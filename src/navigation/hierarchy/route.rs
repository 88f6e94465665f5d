//! A* from gate to gate, and the corridor of polygons that the gates stand for.

use super::Hierarchy;
use super::cluster::NO_WAY;
use crate::navigation::funnel::length;
use crate::navigation::mesh::{EdgeId, Mesh, Place};
use crate::search::Queue;

/// Trusting the estimate a little too much stops the search from trying every one of many near-equal ways.
const EAGERNESS: f32 = 1.005;
const FROM_START: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Visit {
    cost: f32,
    estimate: f32,
    previous: u32,
    /// The cluster that the way to this gate came through.
    through: u32,
}

const UNVISITED: Visit = Visit { cost: f32::INFINITY, estimate: 0.0, previous: FROM_START, through: 0 };

#[derive(Default)]
pub(in crate::navigation) struct RouteScratch {
    /// By gate. Only those in `visited` differ from [`UNVISITED`].
    visits: Vec<Visit>,
    visited: Vec<u32>,
    queue: Queue,
    /// By slot in the start's and the goal's cluster: the distance to that gate, and how to set out for it.
    ways: [Vec<(f32, u8)>; 2],
}

impl Hierarchy {
    /// Searches between places in different clusters of one island. Gives the last gate, and the length in steps.
    pub(in crate::navigation) fn search(
        &self,
        mesh: &Mesh,
        ends: [Place; 2],
        scratch: &mut RouteScratch,
    ) -> Option<(u32, f32)> {
        let RouteScratch { visits, visited, queue, ways } = scratch;
        visited.drain(..).for_each(|gate| visits[gate as usize] = UNVISITED);
        visits.resize(visits.len().max(self.gates.len()), UNVISITED);
        queue.clear();
        let [first, last] = ends.map(|place| self.cluster_of(place.polygon));
        for ((place, cluster), ways) in ends.into_iter().zip([first, last]).zip(&mut *ways) {
            let portals = &self.tiles[place.polygon.tile as usize].portals;
            self.clusters[cluster as usize].measure(mesh.tile(place.polygon.tile), portals, place, ways);
        }
        let distances = |cluster: u32, end: usize| {
            self.clusters[cluster as usize].gates.iter().zip(&ways[end]).map(|(gate, way)| (gate.id, way.0))
        };
        let goal = self.landmarks.of_point(distances(last, 1));
        let mut reach = |visits: &mut [Visit], queue: &mut Queue, gate: u32, cost: f32, previous: u32, through: u32| {
            let visit = &mut visits[gate as usize];
            if cost >= visit.cost {
                return;
            }
            if visit.cost == f32::INFINITY {
                let straight = length(self.gates[gate as usize].point, ends[1].point);
                visit.estimate = self.landmarks.of_gate(gate).least_distance(&goal).max(straight) * EAGERNESS;
                visited.push(gate);
            }
            *visit = Visit { cost, previous, through, ..*visit };
            queue.push(cost + visit.estimate, gate);
        };
        distances(first, 0).for_each(|(gate, cost)| reach(visits, queue, gate, cost, FROM_START, first));

        let (mut best, mut least) = (None, f32::INFINITY);
        while let Some((bound, gate)) = queue.pop().filter(|&(bound, _)| bound < least) {
            let visit = visits[gate as usize];
            if bound != visit.cost + visit.estimate {
                continue;
            }
            // No cost is below this, so the gate is never opened again and the chain of gates has no loop.
            visits[gate as usize].cost = -1.0;
            let side = self.gates[gate as usize].beyond(visit.through);
            if side.cluster == last && visit.cost + ways[1][side.slot as usize].0 < least {
                (best, least) = (Some(gate), visit.cost + ways[1][side.slot as usize].0);
            }
            for (next, step) in self.onward(side) {
                reach(visits, queue, next, visit.cost + step, gate, side.cluster);
            }
        }
        best.map(|gate| (gate, least))
    }

    /// Appends the corridor that [`Self::search`] found, from the goal back to the start.
    pub(in crate::navigation) fn retrace(
        &self,
        mesh: &Mesh,
        [start, goal]: [Place; 2],
        mut gate: u32,
        scratch: &RouteScratch,
        corridor: &mut Vec<EdgeId>,
    ) {
        let trace = |cluster: u32, from: (u16, u8), to: u32, reversed: bool, corridor: &mut Vec<EdgeId>| {
            let (cluster, mark) = (&self.clusters[cluster as usize], corridor.len());
            let (tile, portals) = (mesh.tile(cluster.tile), &self.tiles[cluster.tile as usize].portals);
            cluster.trace(tile, portals, from, to as usize, corridor);
            if reversed {
                corridor[mark..].reverse();
                corridor[mark..].iter_mut().for_each(|edge| edge.index = tile.edge(edge.index).twin);
            }
        };
        let mut far = self.gates[gate as usize].beyond(scratch.visits[gate as usize].through);
        trace(far.cluster, (goal.polygon.index, scratch.ways[1][far.slot as usize].1), far.slot, false, corridor);
        loop {
            let left_behind = &self.clusters[far.cluster as usize];
            corridor.push(EdgeId { tile: left_behind.tile, index: left_behind.gates[far.slot as usize].edge });
            let near = self.gates[gate as usize].beyond(far.cluster);
            gate = scratch.visits[gate as usize].previous;
            if gate == FROM_START {
                let from = (start.polygon.index, scratch.ways[0][near.slot as usize].1);
                return trace(near.cluster, from, near.slot, true, corridor);
            }
            far = self.gates[gate as usize].beyond(scratch.visits[gate as usize].through);
            let cluster = &self.clusters[near.cluster as usize];
            let reversed = cluster.departure(near.slot as usize, far.slot as usize).is_none();
            let (from, to) = if reversed { (far.slot, near.slot) } else { (near.slot, far.slot) };
            let polygon = mesh.tile(cluster.tile).edge(cluster.gates[from as usize].edge).polygon;
            let slot = cluster.departure(from as usize, to as usize).unwrap_or(NO_WAY);
            trace(near.cluster, (polygon, slot), to, reversed, corridor);
        }
    }
}
