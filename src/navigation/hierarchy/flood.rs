//! Spreads from one gate over its cluster, nearest portals first.
//!
//! Distances are exact along each corridor. Only one corridor is kept for each portal, so where two ways round an
//! obstacle meet in the middle of a portal, points beyond it may get the slightly longer one.

use super::tables::{Cluster, HOME, NO_WAY, Tables};
use crate::geometry::lattice::nearest_on_segment;
use crate::navigation::funnel::{Funnel, Tree};
use crate::navigation::mesh::LiveTile;
use crate::search::Queue;

#[derive(Clone, Copy)]
struct Label {
    funnel: Funnel,
    /// The distances to the portal's left and right ends.
    ends: [f32; 2],
    back: u8,
    settled: bool,
}

const UNLABELLED: Label =
    Label { funnel: Funnel { left: 0, right: 0, rate: 1.0 }, ends: [f32::INFINITY; 2], back: 0, settled: false };

#[derive(Default)]
pub(in crate::navigation) struct Flood {
    /// For each gate, its cost and the slot by which its polygon was entered.
    pub(super) at_gates: Vec<(f32, u8)>,
    settled: Vec<usize>,
    tree: Tree,
    front: Front,
}

#[derive(Default)]
struct Front {
    /// By portal.
    labels: Vec<Label>,
    queue: Queue,
}

impl Flood {
    /// Spreads from the cluster's gate number `from`.
    pub(super) fn spread(&mut self, tile: &LiveTile, tables: &Tables, cluster: &Cluster, from: usize) {
        let Self { tree, front, at_gates, settled } = self;
        settled.clear();
        let (gates, portals) = (&tables.gates[cluster.gate_range()], &tables.routes.portals[..]);
        at_gates.clear();
        at_gates.resize(gates.len(), (f32::INFINITY, NO_WAY));
        let mut reach_gates = |tree: &Tree, polygon: u16, funnel: Funnel, slot: u8| {
            let first = gates.partition_point(|gate| gate.polygon < polygon);
            for (gate, best) in
                gates[first..].iter().take_while(|gate| gate.polygon == polygon).zip(&mut at_gates[first..])
            {
                let cost = tree.distance(funnel, gate.point).max(0.0);
                *best = if cost < best.0 { (cost, slot) } else { *best };
            }
        };
        let (home, rate_beyond) = (gates[from].polygon, |edge| tables.rate_beyond(tile, edge));
        front.labels.clear();
        front.labels.resize(usize::from(cluster.portals), UNLABELLED);
        tree.plant(gates[from].point);
        reach_gates(tree, home, Funnel::open(tables.rate(home)), HOME);
        tree.leave_root(tile, home, tables.rate(home), rate_beyond, |tree, edge, funnel| {
            front.offer(tree, tile, portals, edge, funnel, HOME);
        });
        while let Some((_, entered)) = front.queue.pop() {
            let entered = entered as u16;
            let portal = usize::from(portals[usize::from(entered)]);
            let label = &mut front.labels[portal];
            if std::mem::replace(&mut label.settled, true) {
                continue;
            }
            settled.push(portal);
            let (funnel, polygon) = (label.funnel, tile.edge(entered).polygon);
            let slot = (entered - tile.polygon(polygon).first_edge) as u8;
            reach_gates(tree, polygon, funnel, slot);
            tree.cross_polygon(tile, entered, funnel, rate_beyond, |tree, edge, funnel| {
                front.offer(tree, tile, portals, edge, funnel, slot);
            });
        }
    }

    /// Each portal that the last flood came through, in that order, with the costs to its ends and the slot before.
    pub(super) fn reached(&self) -> impl Iterator<Item = (usize, [f32; 2], u8)> {
        self.settled.iter().map(|&portal| (portal, self.front.labels[portal].ends, self.front.labels[portal].back))
    }
}

impl Front {
    #[inline]
    fn offer(&mut self, tree: &Tree, tile: &LiveTile, portals: &[u16], leaving: u16, funnel: Funnel, back: u8) {
        let entered = tile.edge(leaving).twin;
        let (left, right) = (tree.node(funnel.left), tree.node(funnel.right));
        let ends = [left.distance, right.distance];
        let opposite = self.labels[usize::from(portals[usize::from(leaving)])];
        let label = &mut self.labels[usize::from(portals[usize::from(entered)])];
        let doubles_back = opposite.settled && opposite.ends[1] <= ends[0] && opposite.ends[0] <= ends[1];
        if label.settled || doubles_back || label.ends[0] + label.ends[1] <= ends[0] + ends[1] {
            return;
        }
        *label = Label { funnel, ends, back, settled: false };
        let mut nearest = ends[0].min(ends[1]);
        if left.parent == right.parent {
            let corner = tree.node(left.parent);
            let foot = nearest_on_segment(left.point.plan(), right.point.plan(), corner.point.plan());
            nearest = corner.distance + funnel.rate * foot.distance(corner.point.plan()) as f32;
        }
        self.queue.push(nearest, entered.into());
    }
}
