//! Reading the mesh out, to draw it or to build on it.

use glam::DVec3;

use super::mesh::{EdgeId, Mesh, PolygonRef};
use super::piece::Piece;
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
    /// Every loaded polygon of the first agent size, in the order of their ids.
    pub fn polygons(&self) -> impl Iterator<Item = Polygon<'_>> {
        self.polygons_of(0)
    }

    /// Every loaded polygon of one agent size; none if there is no such size.
    pub fn polygons_of(&self, size: usize) -> impl Iterator<Item = Polygon<'_>> {
        let tiles = self.meshes.get(size).into_iter().flat_map(|mesh| mesh.tiles.iter().zip(0..));
        let ids = tiles.flat_map(move |(live, tile)| {
            let id = move |index| PolygonId {
                size: size as u8,
                at: PolygonRef { tile, index },
                generation: live.generation,
            };
            (0..live.polygons.len() as u16).map(id)
        });
        ids.map(|id| Polygon { navigation: self, id })
    }

    /// The polygon with this id, unless its tile has changed since.
    pub fn polygon(&self, id: PolygonId) -> Option<Polygon<'_>> {
        let tile = self.meshes.get(id.size())?.tiles.get(id.at.tile as usize)?;
        let is_there = tile.generation == id.generation && usize::from(id.at.index) < tile.polygons.len();
        is_there.then_some(Polygon { navigation: self, id })
    }

    /// As [`Self::summary_of`] the first agent size.
    pub fn summary(&self) -> MeshSummary {
        self.summary_of(0)
    }

    /// Counts and measures the loaded part of one agent size's mesh, which takes time in proportion to its size.
    pub fn summary_of(&self, size: usize) -> MeshSummary {
        let triangles = || self.polygons_of(size).flat_map(|polygon| polygon.surface());
        let tiles = self.meshes.get(size).map_or(&[][..], |mesh| &mesh.tiles);
        MeshSummary {
            tiles: tiles.iter().filter(|tile| !tile.polygons.is_empty()).count(),
            polygons: tiles.iter().map(|tile| tile.polygons.len()).sum(),
            area: triangles().fold(0.0, |area, [a, b, c]| area + (b - a).cross(c - a).y / 2.0),
            islands: self.meshes.get(size).map_or(0, |_| self.hierarchies[size].islands.len()),
            bounds: Bounds::around(triangles().flatten()).unwrap_or(Bounds { min: DVec3::ZERO, max: DVec3::ZERO }),
        }
    }
}

impl<'a> Polygon<'a> {
    /// Its name within this mesh.
    pub fn id(&self) -> PolygonId {
        self.id
    }

    /// The area type that its triangles were given, or a zone over it.
    pub fn area_type(&self) -> u8 {
        self.mesh().tile(self.id.at.tile).polygon(self.id.at.index).area_type
    }

    /// See [`NavMesh::island`].
    pub fn island(&self) -> u32 {
        self.navigation.island(self.id)
    }

    /// From 3 to 12 corners, counter-clockwise from above. Some may lie in a straight line.
    pub fn corners(&self) -> impl Iterator<Item = DVec3> + use<'a> {
        let mesh = self.mesh();
        self.edges().map(|edge| mesh.corner(mesh.next(edge)))
    }

    /// What lies across the edge from each corner to the next; nothing at a wall or a ledge.
    pub fn neighbours(&self) -> impl Iterator<Item = Option<PolygonId>> + use<'a> {
        let mesh = self.mesh();
        let size = self.id.size;
        let id = move |twin: EdgeId| PolygonId {
            size,
            at: mesh.polygon_of(twin),
            generation: mesh.tile(twin.tile).generation,
        };
        self.edges().map(move |edge| mesh.twin(edge).map(id))
    }

    /// Its ground as triangles, counter-clockwise from above. They follow bumps and steps that the corners leave out.
    pub fn surface(&self) -> impl Iterator<Item = [DVec3; 3]> + use<'a> {
        let (grid, tile, index) = (&self.mesh().grid, self.mesh().tile(self.id.at.tile), self.id.at.index);
        let (relief, is_carved) = (tile.relief(index), tile.is_carved);
        let fan = tile.fan(index).filter(move |_| relief.is_none());
        let pieces = relief.into_iter().flat_map(|relief| relief.triangles()).chain(fan).map(move |corners| {
            // A piece of a carved polygon has its share of the whole polygon's facets.
            let edges = tile.edge_range(index).filter(|_| is_carved && relief.is_some()).map(|edge| tile.ends(edge));
            let whole = Piece::new(corners.map(|(plan, y)| plan.extend(y)));
            edges.fold(whole, |piece, [a, b]| {
                piece.cut(|corner| (b.plan() - a.plan()).perp_dot(corner.truncate() - a.plan()))
            })
        });
        pieces
            .flat_map(Piece::triangles)
            .map(|[a, b, c]| [a, c, b].map(|corner| grid.position(corner.truncate(), corner.z)))
    }

    fn mesh(&self) -> &'a Mesh {
        &self.navigation.meshes[self.id.size()]
    }

    fn edges(&self) -> impl Iterator<Item = EdgeId> + use<> {
        let PolygonRef { tile, index } = self.id.at;
        self.mesh().tile(tile).edge_range(index).rev().map(move |index| EdgeId { tile, index })
    }
}
