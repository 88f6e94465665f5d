//! The polygons of a tile that join within it, with the tables that lead through them.
//!
//! A portal is an edge inside the cluster, taken as a way into the polygon that owns it. Within a polygon, an edge is
//! named by its slot: its distance from the polygon's first edge.

use super::flood::Flood;
use crate::error::{Error, Result, reserve};
use crate::geometry::lattice::{Point, ceil};
use crate::navigation::bytes_of;
use crate::navigation::funnel::length;
use crate::navigation::mesh::{EdgeId, Exit, LiveTile, Mesh, Place};
use crate::search::DisjointSets;

/// A border that is open for a whole side of a tile gets this many gates.
const GATES_PER_SIDE: f64 = 6.0;
/// The most gates times portals, or gates times gates, in one cluster.
const MAX_TABLE: usize = 1 << 25;
/// In place of a slot: this polygon holds the gate.
pub(super) const HOME: u8 = u8::MAX - 1;
/// In place of a slot: no way is recorded.
pub(super) const NO_WAY: u8 = u8::MAX;
const UNREACHED: u16 = u16::MAX;

pub(super) struct TileClusters {
    /// The hierarchy's number for the tile's first cluster.
    pub first: u32,
    pub of_polygon: Vec<u16>,
    /// For each edge that is a portal, its number within its cluster.
    pub portals: Vec<u16>,
}

#[derive(Clone, Copy)]
pub(super) struct ClusterGate {
    pub point: Point,
    pub id: u32,
    pub edge: u16,
}

#[derive(Default)]
pub(super) struct Cluster {
    pub tile: u32,
    /// In the order of their edges, and along each edge.
    pub gates: Vec<ClusterGate>,
    portal_count: usize,
    /// By gate and gate, the same both ways: the distance in lattice steps.
    pub between: Vec<f32>,
    /// By gate and gate: the slot by which the first's flood entered the second's polygon. [`NO_WAY`] if the flood in
    /// the other direction found a shorter way.
    arrivals: Vec<u8>,
    /// By portal and gate: the distances from the gate to the portal's left and right ends, in units of `unit` steps.
    reach: Vec<[u16; 2]>,
    unit: f32,
    /// By gate and portal: the slot by which the gate's flood entered the polygon before.
    backs: Vec<u8>,
}

pub(super) fn build(mesh: &Mesh, slot: u32, flood: &mut Flood) -> Result<(TileClusters, Vec<Cluster>)> {
    let tile = mesh.tile(slot);
    let mut joined = DisjointSets::new(tile.polygons.len());
    for edge in tile.edges.iter().filter(|edge| edge.exit == Exit::Inside) {
        joined.join(edge.polygon.into(), tile.edge(edge.twin).polygon.into());
    }
    let (labels, count) = joined.into_labels();
    let mut clusters: Vec<Cluster> = (0..count).map(|_| Cluster { tile: slot, ..Cluster::default() }).collect();
    let mut portals = vec![0; tile.edges.len()];
    let spacing = f64::from(mesh.grid.tile_steps()) / GATES_PER_SIDE;
    for (edge, index) in tile.edges.iter().zip(0..) {
        let cluster = &mut clusters[labels[usize::from(edge.polygon)] as usize];
        match edge.exit {
            Exit::Wall => {}
            Exit::Inside => {
                portals[usize::from(index)] = cluster.portal_count as u16;
                cluster.portal_count += 1;
            }
            _ => cluster.gates.extend(gates_along(tile.ends(index), spacing).map(|point| ClusterGate {
                point,
                id: 0,
                edge: index,
            })),
        }
    }
    for cluster in &mut clusters {
        cluster.fill_tables(tile, &portals, flood)?;
    }
    Ok((TileClusters { first: 0, of_polygon: labels.iter().map(|&label| label as u16).collect(), portals }, clusters))
}

/// Measured from the lesser end, so that the tile on the other side gets the same points.
fn gates_along([start, end]: [Point; 2], spacing: f64) -> impl Iterator<Item = Point> {
    let count = ceil(start.distance(end) / spacing - 1e-6).max(1);
    (0..count).map(move |index| {
        let from_lesser = if start < end { index } else { count - 1 - index };
        let share = (f64::from(from_lesser) + 0.5) / f64::from(count);
        Point::nearest(start.min(end).plan().lerp(start.max(end).plan(), share))
    })
}

fn filled<T: Clone>(value: T, count: usize) -> Result<Vec<T>> {
    let mut table = Vec::new();
    reserve(&mut table, count, "entries of the search tables")?;
    table.resize(count, value);
    Ok(table)
}

impl Cluster {
    fn fill_tables(&mut self, tile: &LiveTile, portals: &[u16], flood: &mut Flood) -> Result<()> {
        let (gates, portal_count) = (self.gates.len(), self.portal_count);
        if gates * gates.max(portal_count) > MAX_TABLE {
            return Err(Error::limit(format!(
                "a tile has {gates} ways in and {portal_count} edges, too many to search; bake with smaller tiles"
            )));
        }
        self.gates.shrink_to_fit();
        self.between = filled(f32::INFINITY, gates * gates)?;
        self.arrivals = filled(NO_WAY, gates * gates)?;
        self.backs = filled(NO_WAY, gates * portal_count)?;
        let mut reach = filled([-1.0; 2], portal_count * gates)?;
        for from in 0..gates {
            let row = from * gates..(from + 1) * gates;
            let (between, arrivals) = (&mut self.between[row.clone()], &mut self.arrivals[row]);
            flood.spread(tile, &self.gates, from, portals, portal_count, between, arrivals);
            for (portal, ends, back) in flood.reached() {
                (reach[portal * gates + from], self.backs[from * portal_count + portal]) = (ends, back);
            }
        }
        for (a, b) in (0..gates).flat_map(|a| (0..a).map(move |b| (a * gates + b, b * gates + a))) {
            let (better, worse) = if self.between[a] <= self.between[b] { (a, b) } else { (b, a) };
            (self.between[worse], self.arrivals[worse]) = (self.between[better], NO_WAY);
        }
        self.unit =
            reach.as_flattened().iter().fold(1.0, |most, &distance| distance.max(most)) / f32::from(UNREACHED - 1);
        let packed = |distance: f32| if distance < 0.0 { UNREACHED } else { (distance / self.unit + 0.5) as u16 };
        self.reach = reach.iter().map(|ends| ends.map(packed)).collect();
        Ok(())
    }

    /// For each gate, how far it is from the place, and the slot by which to leave the place's polygon for it.
    pub(super) fn measure(&self, tile: &LiveTile, portals: &[u16], place: Place, ways: &mut Vec<(f32, u8)>) {
        let edges = tile.edge_range(place.polygon.index);
        let in_polygon = |gate: &ClusterGate| match edges.contains(&gate.edge) {
            true => (length(place.point, gate.point), HOME),
            false => (f32::INFINITY, NO_WAY),
        };
        ways.clear();
        ways.extend(self.gates.iter().map(in_polygon));
        for (edge, slot) in edges.clone().zip(0..).filter(|&(edge, _)| tile.edge(edge).exit == Exit::Inside) {
            let view = View::new(tile.ends(edge), place.point);
            let row = &self.reach[usize::from(portals[usize::from(edge)]) * self.gates.len()..][..self.gates.len()];
            for (way, ends) in ways.iter_mut().zip(row) {
                let distance = view.distance(ends.map(|units| f32::from(units) * self.unit));
                *way = if ends[0] != UNREACHED && distance < way.0 { (distance, slot) } else { *way };
            }
        }
    }

    /// Appends the corridor from a polygon to a gate's, given the slot by which it starts.
    pub(super) fn trace(
        &self,
        tile: &LiveTile,
        portals: &[u16],
        from: (u16, u8),
        gate: usize,
        corridor: &mut Vec<EdgeId>,
    ) {
        let backs = &self.backs[gate * self.portal_count..][..self.portal_count];
        let (mut polygon, mut slot) = from;
        while slot < HOME {
            let index = tile.polygon(polygon).first_edge + u16::from(slot);
            corridor.push(EdgeId { tile: self.tile, index });
            polygon = tile.edge(tile.edge(index).twin).polygon;
            slot = backs[usize::from(portals[usize::from(index)])];
        }
    }

    /// The slot by which to leave the polygon of gate `from` for gate `to`, if the best way was recorded that way round.
    pub(super) fn departure(&self, from: usize, to: usize) -> Option<u8> {
        Some(self.arrivals[to * self.gates.len() + from]).filter(|&slot| slot != NO_WAY)
    }

    pub(super) fn memory(&self) -> usize {
        let tables = bytes_of(&self.between) + bytes_of(&self.arrivals) + bytes_of(&self.reach) + bytes_of(&self.backs);
        bytes_of(&self.gates) + tables
    }
}

/// A point's place relative to a portal of its polygon.
struct View {
    width: f32,
    /// Along the portal from its left end, and away from it.
    along: f32,
    away: f32,
    to_ends: [f32; 2],
}

impl View {
    fn new([left, right]: [Point; 2], point: Point) -> Self {
        let (portal, offset, width) = (right.plan() - left.plan(), point.plan() - left.plan(), left.distance(right));
        let (along, away) = (portal.dot(offset) / width, portal.perp_dot(offset) / width);
        Self {
            width: width as f32,
            along: along as f32,
            away: away as f32,
            to_ends: [left, right].map(|end| length(end, point)),
        }
    }

    /// The distance to something behind the portal, from its distances to the portal's ends. Those two fix a point
    /// from which it seems to come; that is exact when both ends are reached round the same corner.
    #[inline]
    fn distance(&self, [left, right]: [f32; 2]) -> f32 {
        let along = ((left - right) * (left + right) / self.width + self.width) * 0.5;
        let behind = ((left - along) * (left + along)).max(0.0).sqrt();
        let (aside, ahead) = (self.along - along, self.away + behind);
        // Where the straight line crosses the portal, times `ahead`.
        let crossing = along * ahead + aside * behind;
        let straight = (aside * aside + ahead * ahead).sqrt();
        let round_an_end = (left + self.to_ends[0]).min(right + self.to_ends[1]);
        if crossing > 0.0 && crossing < self.width * ahead { straight.min(round_an_end) } else { round_an_end }
    }
}
