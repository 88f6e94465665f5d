//! The navigation mesh as plain shapes, with its islands ranked by area.

use std::collections::BTreeMap;

use glam::{DVec3, Vec3Swizzles};

use super::Overlay;
use crate::navigation::NavMesh;
use crate::tool::import::Mesh;

pub(crate) struct Floor {
    pub(crate) polygons: Vec<FloorPolygon>,
    pub(crate) overlay: Overlay,
}

/// An object of a model.
pub(crate) struct Part {
    pub(crate) name: String,
    pub(crate) colour: [u8; 3],
    pub(crate) mesh: Mesh,
}

impl Part {
    /// The meshes, named `noun` and their numbers, in the colours of islands.
    pub(crate) fn numbered(meshes: Vec<Mesh>, noun: &str) -> Vec<Self> {
        let part = |(number, mesh)| Self { name: format!("{noun}_{number}"), colour: island_colour(number), mesh };
        meshes.into_iter().enumerate().map(part).collect()
    }
}

pub(crate) struct FloorPolygon {
    /// The rank of its island: 0 for the largest.
    pub(crate) island: usize,
    /// Facing up, at the ground's own heights.
    pub(crate) triangles: Vec<[DVec3; 3]>,
    pub(crate) edges: Vec<Edge>,
}

pub(crate) struct Edge {
    pub(crate) ends: [DVec3; 2],
    /// No polygon lies across it.
    pub(crate) is_border: bool,
}

impl Floor {
    /// The whole mesh, or one island of it.
    pub(crate) fn of(mesh: &NavMesh, only_island: Option<u32>) -> Self {
        let wanted = mesh.polygons().filter(|polygon| only_island.is_none_or(|island| polygon.island() == island));
        let copy = |polygon: crate::navigation::Polygon| {
            let corners: Vec<DVec3> = polygon.corners().collect();
            let edge = |(at, neighbour): (usize, Option<_>)| Edge {
                ends: [corners[at], corners[(at + 1) % corners.len()]],
                is_border: neighbour.is_none(),
            };
            let face_up = |[a, b, c]: [DVec3; 3]| if (b - a).cross(c - a).y < 0.0 { [a, c, b] } else { [a, b, c] };
            FloorPolygon {
                island: polygon.island() as usize,
                triangles: polygon.surface().map(face_up).collect(),
                edges: polygon.neighbours().enumerate().map(edge).collect(),
            }
        };
        let mut polygons: Vec<_> = wanted.map(copy).collect();
        rank_islands(&mut polygons);
        Self { polygons, overlay: Overlay::default() }
    }

    /// Its islands, or else the shapes of its overlay.
    pub(crate) fn parts(&self) -> Vec<Part> {
        if self.overlay.tints.is_empty() {
            return Part::numbered(self.islands(), "island");
        }
        let parts = self.overlay.shapes().map(|shape| {
            let triangles =
                (0..shape.triangles.len() as u32).map(|at| [0, 1, 2].map(|corner| 3 * at + corner)).collect();
            let mesh = Mesh { vertices: shape.triangles.concat(), triangles, ..Mesh::default() };
            Part { name: shape.name.replace(' ', "_"), colour: shape.colour, mesh }
        });
        parts.collect()
    }

    /// One mesh for each island, largest first, with shared corners joined.
    fn islands(&self) -> Vec<Mesh> {
        let mut islands = Vec::new();
        let mut indices = BTreeMap::new();
        for polygon in &self.polygons {
            islands.resize_with(islands.len().max(polygon.island + 1), Mesh::default);
            let Mesh { vertices, triangles, .. } = &mut islands[polygon.island];
            let mut index_of = |corner: DVec3| {
                *indices.entry((polygon.island, corner.to_array().map(f64::to_bits))).or_insert_with(|| {
                    vertices.push(corner);
                    vertices.len() as u32 - 1
                })
            };
            triangles.extend(polygon.triangles.iter().map(|triangle| triangle.map(&mut index_of)));
        }
        islands
    }
}

fn rank_islands(polygons: &mut [FloorPolygon]) {
    let mut areas = BTreeMap::<usize, f64>::new();
    for polygon in &*polygons {
        let area = polygon.triangles.iter().map(|[a, b, c]| (b - a).xz().perp_dot((c - a).xz()).abs());
        *areas.entry(polygon.island).or_default() += area.sum::<f64>();
    }
    let mut by_area: Vec<_> = areas.into_iter().collect();
    by_area.sort_by(|a, b| b.1.total_cmp(&a.1));
    let ranks: BTreeMap<_, _> = by_area.iter().enumerate().map(|(rank, &(island, _))| (island, rank)).collect();
    polygons.iter_mut().for_each(|polygon| polygon.island = ranks[&polygon.island]);
}

/// In sRGB. Only the largest island is blue, so that anything cut off from it stands out.
pub(crate) fn island_colour(rank: usize) -> [u8; 3] {
    const LARGEST: [u8; 3] = [64, 168, 236];
    const OTHERS: [[u8; 3]; 8] = [
        [244, 162, 64],
        [120, 200, 96],
        [232, 104, 152],
        [238, 216, 84],
        [178, 128, 232],
        [234, 98, 80],
        [92, 212, 178],
        [196, 156, 116],
    ];
    rank.checked_sub(1).map_or(LARGEST, |other| OTHERS[other % OTHERS.len()])
}
