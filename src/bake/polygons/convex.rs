//! Merges triangles into convex polygons (Hertel and Mehlhorn, 1983), and writes them as a tile.

use super::relief::Relief;
use super::triangulation::{Across, Triangulation, next, previous};
use crate::bake::input::Snapped;
use crate::error::{Error, Result};
use crate::geometry::lattice::{Point, cross, dot};
use crate::pathdata::TileKey;
use crate::pathdata::tile::{BORDER, Corner, Facet, MAX_CORNERS, MAX_TILE_ITEMS, Tile, TilePolygon, Vertex, WALL};

/// Each polygon as the triangulation's edges round it.
pub(in crate::bake) struct Polygons {
    edges: Vec<u32>,
    starts: Vec<usize>,
}

impl Polygons {
    pub(in crate::bake) fn iter(&self) -> impl Iterator<Item = &[u32]> {
        self.starts.windows(2).map(|range| &self.edges[range[0]..range[1]])
    }
}

/// Dissolves the edges that `may_merge` allows, longest first, wherever the result is convex.
pub(in crate::bake) fn merge(mesh: &Triangulation, may_merge: impl Fn(&Triangulation, u32) -> bool) -> Polygons {
    let start = |edge: u32| mesh.point(mesh.origin(edge));
    let mut after: Vec<u32> = (0..mesh.edge_count()).map(next).collect();
    let mut before: Vec<u32> = (0..mesh.edge_count()).map(previous).collect();
    let mut done = vec![false; after.len()];
    let mut inner: Vec<(i64, u32, u32)> = (mesh.edges())
        .filter_map(|edge| Some((edge, mesh.twin(edge).filter(|&twin| twin > edge && may_merge(mesh, edge))?)))
        .map(|(edge, twin)| (-dot(start(edge), start(twin), start(twin)), edge, twin))
        .collect();
    inner.sort_unstable();
    for (_, edge, twin) in inner {
        let joins = [(edge, twin), (twin, edge)].map(|(a, b)| (before[a as usize], after[b as usize]));
        let is_convex = |&(into, out_of): &(u32, u32)| {
            let (a, b, c) = (start(into), start(out_of), start(next(out_of)));
            cross(a, b, c) > 0 || cross(a, b, c) == 0 && dot(b, a, c) < 0
        };
        if joins.iter().all(is_convex) && round(&after, edge).count() + round(&after, twin).count() - 2 <= MAX_CORNERS {
            for (into, out_of) in joins {
                (after[into as usize], before[out_of as usize]) = (out_of, into);
            }
            (done[edge as usize], done[twin as usize]) = (true, true);
        }
    }
    let mut polygons = Polygons { edges: Vec::new(), starts: vec![0] };
    for first in mesh.edges() {
        if !done[first as usize] {
            polygons.edges.extend(round(&after, first).inspect(|&edge| done[edge as usize] = true));
            polygons.starts.push(polygons.edges.len());
        }
    }
    polygons
}

fn round(after: &[u32], first: u32) -> impl Iterator<Item = u32> {
    std::iter::successors(Some(first), move |&edge| Some(after[edge as usize]).filter(|&edge| edge != first))
}

/// Must be given the polygons in their order.
pub(in crate::bake) struct TileWriter<'a> {
    mesh: &'a Triangulation,
    tile: Tile,
    /// The tile's number for each of the mesh's edges and vertices.
    corners: Vec<u16>,
    vertices: Vec<Option<u16>>,
}

impl<'a> TileWriter<'a> {
    pub(in crate::bake) fn new(key: TileKey, mesh: &'a Triangulation, polygons: &Polygons) -> Result<Self> {
        check_size(key, polygons.edges.len())?;
        let mut corners = vec![WALL; mesh.edge_count() as usize];
        polygons.edges.iter().zip(0..).for_each(|(&edge, corner)| corners[edge as usize] = corner);
        let vertices = vec![None; mesh.vertex_count() as usize];
        Ok(Self { mesh, tile: Tile { key, ..Tile::default() }, corners, vertices })
    }

    pub(in crate::bake) fn add_polygon(&mut self, edges: &[u32], height_of: impl Fn(u32) -> i32) {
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
        tile.polygons.push(TilePolygon { corners: edges.len() as u8, area_type: mesh.area(edges[0]), facets: 0 });
    }

    /// The corners of the polygon that was added last.
    pub(super) fn last_corners(&self) -> impl Iterator<Item = Snapped> {
        let vertices = self.last_vertices().map(|vertex| self.tile.vertices[usize::from(vertex)]);
        vertices.map(|vertex| Snapped { point: vertex.point(), y: vertex.y })
    }

    fn last_vertices(&self) -> impl Iterator<Item = u16> {
        let count = self.tile.polygons.last().map_or(0, |polygon| usize::from(polygon.corners));
        self.tile.corners[self.tile.corners.len() - count..].iter().map(|corner| corner.vertex)
    }

    /// Gives the polygon that was added last its ground.
    pub(super) fn add_relief(&mut self, Relief { mesh, heights }: &Relief) -> Result<()> {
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

    pub(in crate::bake) fn finish(self) -> Result<Tile> {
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
