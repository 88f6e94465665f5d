//! Summarises a tile for the time when it is not loaded, and makes tables from such a summary.
//!
//! A summary knows nothing of zones, and takes each cluster to be all of its cheapest ground. So a coarse route is
//! hopeful, and is planned again as its tiles arrive.

use glam::DVec3;

use super::gates::{Gate, GateKind, on_border};
use super::tables::{Cluster, Tables, filled};
use crate::error::Result;
use crate::geometry::Bounds;
use crate::geometry::lattice::Point;
use crate::navigation::UnitType;
use crate::navigation::funnel::length;
use crate::pathdata::coarse::{CoarseCluster, CoarseTile};
use crate::pathdata::{Grid, STEPS_PER_CELL};

/// The lattice steps in a unit of [`CoarseCluster::between`].
const UNIT: f32 = (STEPS_PER_CELL / 4) as f32;

/// By cluster; empty if all are 1.
pub(super) fn rates(coarse: &CoarseTile, unit: &UnitType) -> Vec<f32> {
    let cheapest = |cluster: &CoarseCluster| {
        let present = unit.area_costs.iter().enumerate().filter(|(area, _)| cluster.area_types >> area & 1 != 0);
        present.fold(f32::INFINITY, |least, (_, &cost)| least.min(cost))
    };
    let rates = coarse.clusters.iter().map(cheapest);
    if rates.clone().all(|rate| rate == 1.0) { Vec::new() } else { rates.collect() }
}

impl Tables {
    pub(super) fn fill_from_coarse(&mut self, coarse: &CoarseTile, grid: &Grid) -> Result<()> {
        let mut link_gates = vec![Vec::new(); coarse.clusters.len()];
        for (end, index) in self.links.iter().zip(0..) {
            let point = Point::nearest(grid.plan(end.position()));
            let guess = || self.coarse_clusters_near(coarse, grid, end.position(), end.link.reach.into()).next();
            let cluster = end.coarse_cluster.or_else(guess).filter(|_| grid.tile_at(point) == coarse.key);
            if let Some(gates) = cluster.and_then(|cluster| link_gates.get_mut(usize::from(cluster))) {
                gates.push(Gate { point, kind: GateKind::Link { index, gap: 0.0 }, polygon: 0, edge: 0 });
            }
        }
        let mut counts = Vec::new();
        for ((cluster, link_gates), index) in coarse.clusters.iter().zip(link_gates).zip(0..) {
            let on_border = |gate| Gate {
                point: on_border(grid.origin(coarse.key), grid, gate),
                kind: GateKind::Border(*gate),
                polygon: 0,
                edge: 0,
            };
            let (before, is_allowed) = (self.gates.len(), self.rate(index).is_finite());
            self.gates.extend(cluster.gates.iter().map(on_border).chain(link_gates).filter(|_| is_allowed));
            counts.push(self.gates.len() - before);
        }
        self.gates.shrink_to_fit();
        self.clusters = vec![Cluster::default(); counts.len()];
        self.between = filled(0.0, self.lay_out(&counts)?.0)?;
        for ((cluster, stored), index) in self.clusters.iter().zip(&coarse.clusters).zip(0..) {
            let (gates, rate, mut stored) =
                (&self.gates[cluster.gate_range()], self.rate(index), stored.between.iter());
            for (a, b) in (0..gates.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
                let steps = stored.next().map_or(0.0, |&units| f32::from(units) * UNIT);
                let cost = rate * steps.max(length(gates[a].point, gates[b].point));
                let table = &mut self.between[cluster.first_pair as usize..];
                (table[a * gates.len() + b], table[b * gates.len() + a]) = (cost, cost);
            }
        }
        Ok(())
    }

    /// The clusters that may have ground within `range` metres of a position, the likeliest first.
    pub(in crate::navigation) fn coarse_clusters_near(
        &self,
        coarse: &CoarseTile,
        grid: &Grid,
        position: DVec3,
        range: f64,
    ) -> impl Iterator<Item = u16> {
        let origin = grid.origin(coarse.key).plan();
        let is_near = move |(cluster, index): &(&CoarseCluster, u16)| {
            let [min, max] =
                cluster.extent.map(|corner| grid.position(origin + corner.point().plan(), corner.y.into()));
            self.rate(*index).is_finite() && Bounds { min: min - range, max: max + range }.contains(position)
        };
        let near = coarse.clusters.iter().zip(0..u16::MAX).filter(is_near);
        let likeliest = near.clone().max_by_key(|(cluster, _)| cluster.gates.len());
        likeliest.into_iter().chain(near).map(|(_, index)| index)
    }
}

#[cfg(feature = "bake")]
pub(crate) use baking::{cluster_at, coarsen};

#[cfg(feature = "bake")]
mod baking {
    use std::sync::Arc;

    use super::*;
    use crate::navigation::hierarchy::Flood;
    use crate::navigation::mesh::LiveTile;
    use crate::pathdata::tile::{Tile, Vertex};
    use crate::search::DisjointSets;

    /// Summarises a tile, from that tile alone.
    pub(crate) fn coarsen(baked: &Arc<Tile>, grid: &Grid) -> Result<CoarseTile> {
        let mut tables = Tables::default();
        tables.fill(&LiveTile::new(baked, grid), grid, &mut Flood::default())?;
        let summarise = |(cluster, index): (&Cluster, u16)| {
            let on_border = |gate: &Gate| if let GateKind::Border(gate) = gate.kind { Some(gate) } else { None };
            let earlier = (0..usize::from(cluster.gates)).flat_map(|gate| &tables.row(index, gate)[..gate]);
            CoarseCluster {
                extent: [Vertex { x: u16::MAX, z: u16::MAX, y: i32::MAX }, Vertex { x: 0, z: 0, y: i32::MIN }],
                area_types: 0,
                gates: tables.gates[cluster.gate_range()].iter().filter_map(on_border).collect(),
                between: earlier.map(|cost| (cost / UNIT + 0.5) as u16).collect(),
            }
        };
        let mut clusters: Vec<CoarseCluster> = tables.clusters.iter().zip(0..).map(summarise).collect();
        let (mut corners, mut facets) = (baked.corners.iter(), baked.facets.iter());
        for (polygon, index) in baked.polygons.iter().zip(0..) {
            let CoarseCluster { extent: [min, max], area_types, .. } =
                &mut clusters[usize::from(tables.cluster_of(index))];
            *area_types |= 1 << polygon.area_type;
            let of_facets = facets.by_ref().take(polygon.facets.into()).flat_map(|facet| facet.vertices);
            for vertex in corners.by_ref().take(polygon.corners.into()).map(|corner| corner.vertex).chain(of_facets) {
                let Vertex { x, z, y } = baked.vertices[usize::from(vertex)];
                *min = Vertex { x: min.x.min(x), z: min.z.min(z), y: min.y.min(y) };
                *max = Vertex { x: max.x.max(x), z: max.z.max(z), y: max.y.max(y) };
            }
        }
        Ok(CoarseTile { key: baked.key, clusters })
    }

    /// The cluster of a polygon in its tile's summary.
    pub(crate) fn cluster_at(tile: &Tile, polygon: u16) -> u16 {
        let owners =
            tile.polygons.iter().zip(0..).flat_map(|(own, index)| std::iter::repeat_n(index, own.corners.into()));
        let (owners, mut joined) = (owners.collect::<Vec<u32>>(), DisjointSets::new(tile.polygons.len()));
        for (corner, &owner) in tile.corners.iter().zip(&owners) {
            owners.get(usize::from(corner.across)).inspect(|&&other| joined.join(owner, other));
        }
        joined.into_labels().0[usize::from(polygon)] as u16
    }
}
