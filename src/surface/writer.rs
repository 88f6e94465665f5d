//! Writes merged polygons as a tile.

use super::convex::Polygons;
use super::plane::Snapped;
use super::triangulation::{Across, Triangulation};
use crate::error::{Error, Result};
use crate::geometry::lattice::Point;
use crate::pathdata::TileKey;
use crate::pathdata::tile::{BORDER, Corner, Facet, MAX_TILE_ITEMS, Tile, TilePolygon, Vertex, WALL};

/// Must be given the polygons in their order.
pub(crate) struct TileWriter<'a> {
    mesh: &'a Triangulation,
    tile: Tile,
    /// The tile's number for each of the mesh's edges and vertices.
    corners: Vec<u16>,
    vertices: Vec<Option<u16>>,
}

impl<'a> TileWriter<'a> {
    pub(crate) fn new(key: TileKey, mesh: &'a Triangulation, polygons: &Polygons) -> Result<Self> {
        check_size(key, polygons.edges.len())?;
        let mut corners = vec![WALL; mesh.edge_count() as usize];
        polygons.edges.iter().zip(0..).for_each(|(&edge, corner)| corners[edge as usize] = corner);
        let vertices = vec![None; mesh.vertex_count() as usize];
        Ok(Self { mesh, tile: Tile { key, ..Tile::default() }, corners, vertices })
    }

    pub(crate) fn add_polygon(&mut self, edges: &[u32], area_type: u8, height_of: impl Fn(u32) -> i32) {
        let Self { mesh, tile, corners, vertices } = self;
        for &edge in edges {
            let origin = mesh.origin(edge);
            let add = || add_vertex(tile, mesh.point(origin), height_of(origin));
            let vertex = *vertices[origin as usize].get_or_insert_with(add);
            let across = match mesh.across(edge) {
                Across::Edge(twin) => corners[twin as usize],
                Across::Wall => WALL,
                Across::Border { level, .. } => {
                    tile.border_levels.push(level);
                    BORDER
                }
            };
            tile.corners.push(Corner { vertex, across });
        }
        tile.polygons.push(TilePolygon { corners: edges.len() as u8, area_type, facets: 0 });
    }

    /// The corners of the polygon that was added last.
    pub(crate) fn last_corners(&self) -> impl Iterator<Item = Snapped> {
        let vertices = self.last_vertices().map(|vertex| self.tile.vertices[usize::from(vertex)]);
        vertices.map(|vertex| Snapped { point: vertex.point(), y: vertex.y })
    }

    fn last_vertices(&self) -> impl Iterator<Item = u16> {
        let count = self.tile.polygons.last().map_or(0, |polygon| usize::from(polygon.corners));
        self.tile.corners[self.tile.corners.len() - count..].iter().map(|corner| corner.vertex)
    }

    /// Gives the polygon that was added last its ground. The first vertices of `mesh` are its corners.
    pub(crate) fn add_relief(&mut self, mesh: &Triangulation, heights: &[i32]) -> Result<()> {
        let mut vertices: Vec<u16> = self.last_vertices().collect();
        for vertex in vertices.len() as u32..mesh.vertex_count() {
            vertices.push(add_vertex(&mut self.tile, mesh.point(vertex), heights[vertex as usize]));
        }
        check_size(self.tile.key, self.tile.vertices.len())?;
        self.tile.facets.extend((0..mesh.edge_count()).step_by(3).map(|first| Facet {
            vertices: mesh.vertices(first).map(|vertex| vertices[vertex as usize]),
            neighbours: [first, first + 1, first + 2].map(|edge| mesh.twin(edge).map_or(WALL, |e| (e / 3) as u16)),
        }));
        if let Some(polygon) = self.tile.polygons.last_mut() {
            polygon.facets = (mesh.edge_count() / 3) as u16;
        }
        Ok(())
    }

    pub(crate) fn finish(self) -> Result<Tile> {
        check_size(self.tile.key, self.tile.vertices.len()).map(|()| self.tile)
    }
}

fn add_vertex(tile: &mut Tile, point: Point, y: i32) -> u16 {
    tile.vertices.push(Vertex { x: point.x as u16, z: point.z as u16, y });
    (tile.vertices.len() - 1) as u16
}

fn check_size(TileKey { x, z }: TileKey, items: usize) -> Result<()> {
    if items <= MAX_TILE_ITEMS {
        return Ok(());
    }
    Err(Error::limit(format!("tile {x}, {z} needs more than {MAX_TILE_ITEMS} corners or vertices; use smaller tiles")))
}
