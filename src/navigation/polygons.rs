//! Reading the mesh out, to draw it or to build on it.

use glam::DVec3;

use super::mesh::EdgeId;
use super::{NavMesh, PolygonId};
use crate::geometry::Bounds;

/// The size of a mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MeshSummary {
    /// Tiles that hold walkable ground.
    pub tiles: usize,
    /// Convex polygons.
    pub polygons: usize,
    /// Square metres of ground, as seen from above, every storey counted.
    pub area: f64,
    /// Groups of polygons with no path between them.
    pub islands: usize,
    /// The box round the ground; all zero if there is none.
    pub bounds: Bounds,
}

/// A piece of walkable ground that is convex as seen from above.
#[derive(Clone, Copy)]
pub struct Polygon<'a> {
    navigation: &'a NavMesh,
    id: PolygonId,
}

impl NavMesh {
    /// Every polygon, in the order of their ids.
    pub fn polygons(&self) -> impl Iterator<Item = Polygon<'_>> {
        let counts = self.mesh.tiles.iter().map(|tile| tile.polygons.len() as u16).zip(0..);
        let ids = counts.flat_map(|(count, tile)| (0..count).map(move |index| PolygonId { tile, index }));
        ids.map(|id| Polygon { navigation: self, id })
    }

    /// The polygon with this id, if the mesh has one.
    pub fn polygon(&self, id: PolygonId) -> Option<Polygon<'_>> {
        self.mesh.tiles.get(id.tile as usize)?.polygons.get(usize::from(id.index))?;
        Some(Polygon { navigation: self, id })
    }

    /// Counts and measures the whole mesh, which takes time in proportion to its size.
    pub fn summary(&self) -> MeshSummary {
        let triangles = || self.polygons().flat_map(|polygon| polygon.surface());
        MeshSummary {
            tiles: self.mesh.tiles.len(),
            polygons: self.mesh.tiles.iter().map(|tile| tile.polygons.len()).sum(),
            area: triangles().fold(0.0, |area, [a, b, c]| area + (b - a).cross(c - a).y / 2.0),
            islands: self.hierarchy.island_count,
            bounds: Bounds::around(triangles().flatten()).unwrap_or(Bounds { min: DVec3::ZERO, max: DVec3::ZERO }),
        }
    }
}

impl<'a> Polygon<'a> {
    /// Its name within this mesh.
    pub fn id(&self) -> PolygonId {
        self.id
    }

    /// The area type that its triangles were given.
    pub fn area_type(&self) -> u8 {
        self.navigation.mesh.data.0.layers[0].tiles[self.id.tile as usize].polygons[usize::from(self.id.index)]
            .area_type
    }

    /// See [`NavMesh::island`].
    pub fn island(&self) -> u32 {
        self.navigation.island(self.id)
    }

    /// From 3 to 12 corners, counter-clockwise from above. Some may lie in a straight line.
    pub fn corners(&self) -> impl Iterator<Item = DVec3> + use<'a> {
        let mesh = &self.navigation.mesh;
        self.edges().map(|edge| mesh.corner(mesh.next(edge)))
    }

    /// What lies across the edge from each corner to the next; nothing at a wall or a ledge.
    pub fn neighbours(&self) -> impl Iterator<Item = Option<PolygonId>> + use<'a> {
        let mesh = &self.navigation.mesh;
        self.edges().map(|edge| mesh.twin(edge).map(|twin| mesh.polygon_of(twin)))
    }

    /// Its ground as triangles, counter-clockwise from above. They follow bumps and steps that the corners leave out.
    pub fn surface(&self) -> impl Iterator<Item = [DVec3; 3]> + use<'a> {
        self.navigation.mesh.surface(self.id)
    }

    fn edges(&self) -> impl Iterator<Item = EdgeId> + use<> {
        let PolygonId { tile, index } = self.id;
        self.navigation.mesh.tile(tile).edge_range(index).rev().map(move |index| EdgeId { tile, index })
    }
}
