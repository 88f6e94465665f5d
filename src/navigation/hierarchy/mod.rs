//! A small graph over the mesh, for long paths.
//!
//! A [`cluster`] is the polygons of one tile that join within it. Gates are points along the borders where clusters
//! meet. A [`flood`] from each gate records how far it is to every edge of its cluster, and the way back, so a query
//! never searches polygons: it looks up the distances from its ends to their gates, runs A* from gate to gate
//! ([`route`]) guided by [`landmarks`], and reads the corridor out of the tables.

mod cluster;
mod flood;
mod landmarks;
mod route;

use cluster::{Cluster, TileClusters};
use landmarks::Landmarks;
pub(super) use route::RouteScratch;

use super::bytes_of;
use super::mesh::{EdgeId, Exit, Mesh, PolygonId};
use crate::error::Result;
use crate::geometry::lattice::Point;
use crate::jobs::Jobs;
use crate::search::DisjointSets;

/// A gate as one of the two clusters that share it knows it.
#[derive(Clone, Copy, Default)]
struct GateSide {
    cluster: u32,
    slot: u32,
}

#[derive(Clone, Copy)]
struct Gate {
    point: Point,
    sides: [GateSide; 2],
}

impl Gate {
    fn beyond(&self, cluster: u32) -> GateSide {
        self.sides[usize::from(self.sides[0].cluster == cluster)]
    }
}

pub(super) struct Hierarchy {
    tiles: Vec<TileClusters>,
    clusters: Vec<Cluster>,
    gates: Vec<Gate>,
    /// By cluster.
    islands: Vec<u32>,
    pub island_count: usize,
    landmarks: Landmarks,
}

impl Hierarchy {
    pub(super) fn new(mesh: &Mesh, jobs: &Jobs) -> Result<Self> {
        let (mut tiles, mut clusters) = (Vec::with_capacity(mesh.tiles.len()), Vec::new());
        let slots: Vec<u32> = (0..mesh.tiles.len() as u32).collect();
        for built in jobs.map(&slots, &mut jobs.scratch(), |&slot, scratch| cluster::build(mesh, slot, scratch)) {
            let (tile, own) = built?;
            tiles.push(TileClusters { first: clusters.len() as u32, ..tile });
            clusters.extend(own);
        }
        clusters.shrink_to_fit();
        let mut hierarchy = Self {
            tiles,
            clusters,
            gates: Vec::new(),
            islands: Vec::new(),
            island_count: 0,
            landmarks: Landmarks::default(),
        };
        hierarchy.join_gates(mesh);
        let mut joined = DisjointSets::new(hierarchy.clusters.len());
        hierarchy.gates.iter().for_each(|gate| joined.join(gate.sides[0].cluster, gate.sides[1].cluster));
        (hierarchy.islands, hierarchy.island_count) = joined.into_labels();
        hierarchy.landmarks = Landmarks::new(&hierarchy, jobs)?;
        Ok(hierarchy)
    }

    /// Numbers the gates. The two sides of a border have the same points, in opposite orders.
    fn join_gates(&mut self, mesh: &Mesh) {
        for index in 0..self.clusters.len() {
            let tile = self.clusters[index].tile;
            for slot in 0..self.clusters[index].gates.len() {
                let gates = &self.clusters[index].gates;
                let (point, edge) = (gates[slot].point, gates[slot].edge);
                let owns = matches!(mesh.tile(tile).edge(edge).exit, Exit::East | Exit::South);
                let Some(twin) = mesh.twin(EdgeId { tile, index: edge }).filter(|_| owns) else { continue };
                let along = slot - gates.partition_point(|gate| gate.edge < edge);
                let other = self.cluster_of(mesh.polygon_of(twin));
                let past = self.clusters[other as usize].gates.partition_point(|gate| gate.edge <= twin.index);
                let sides = [(index as u32, slot), (other, past - 1 - along)];
                for (cluster, slot) in sides {
                    self.clusters[cluster as usize].gates[slot].id = self.gates.len() as u32;
                }
                self.gates
                    .push(Gate { point, sides: sides.map(|(cluster, slot)| GateSide { cluster, slot: slot as u32 }) });
            }
        }
        self.gates.shrink_to_fit();
    }

    pub(super) fn cluster_of(&self, polygon: PolygonId) -> u32 {
        let tile = &self.tiles[polygon.tile as usize];
        tile.first + u32::from(tile.of_polygon[usize::from(polygon.index)])
    }

    pub(super) fn island(&self, polygon: PolygonId) -> u32 {
        self.islands[self.cluster_of(polygon) as usize]
    }

    /// The gates that one side of a gate leads to, each with its distance.
    fn onward(&self, side: GateSide) -> impl Iterator<Item = (u32, f32)> {
        let cluster = &self.clusters[side.cluster as usize];
        let row = &cluster.between[side.slot as usize * cluster.gates.len()..][..cluster.gates.len()];
        cluster.gates.iter().zip(row).map(|(gate, &distance)| (gate.id, distance))
    }

    pub(super) fn memory(&self) -> usize {
        let of_tiles: usize = self.tiles.iter().map(|tile| bytes_of(&tile.of_polygon) + bytes_of(&tile.portals)).sum();
        let of_clusters: usize = self.clusters.iter().map(Cluster::memory).sum();
        let own = bytes_of(&self.tiles) + bytes_of(&self.clusters) + bytes_of(&self.gates) + bytes_of(&self.islands);
        of_tiles + of_clusters + own + self.landmarks.memory()
    }
}
