//! Some baked tiles stitched together, in metres. Unlike the live mesh it has no search tables, and ignores obstacles.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::geometry::lattice::nearest_on_segment;
use crate::pathdata::tile::{BORDER, Tile, WALL};
use crate::pathdata::{Grid, TileKey};

pub(crate) struct Ground {
    grid: Grid,
    /// In the order of their keys, each with its polygons.
    tiles: Vec<(Arc<Tile>, Range<u32>)>,
    pub polygons: Vec<Polygon>,
    pub edges: Vec<Edge>,
}

/// Convex, with its inside on the left of its edges.
pub(crate) struct Polygon {
    pub edges: Range<u32>,
    /// The box round it in plan.
    pub min: DVec2,
    pub max: DVec2,
    tile: u32,
    facets: Range<usize>,
}

#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub start: DVec2,
    pub end: DVec2,
    pub polygon: u32,
    /// The same edge from its other side; None at a wall, at a ledge, or where the tiles end.
    pub twin: Option<u32>,
}

impl Edge {
    pub(crate) fn nearest(&self, point: DVec2) -> DVec2 {
        nearest_on_segment(self.start, self.end, point)
    }

    /// Positive inside its polygon.
    pub(crate) fn side(&self, point: DVec2) -> f64 {
        (self.end - self.start).perp_dot(point - self.start)
    }
}

impl Ground {
    /// The tiles come in the order of their keys.
    pub(crate) fn new(tiles: impl Iterator<Item = Arc<Tile>>, grid: &Grid) -> Self {
        let mut ground = Self { grid: *grid, tiles: Vec::new(), polygons: Vec::new(), edges: Vec::new() };
        let mut loose = BTreeMap::new();
        for tile in tiles {
            let (first_polygon, first_edge) = (ground.polygons.len() as u32, ground.edges.len() as u32);
            let (origin, mut levels, mut first_facet) = (grid.origin(tile.key), tile.border_levels.iter(), 0);
            for (corners, facets) in tile.shapes() {
                let (polygon, first) = (ground.polygons.len() as u32, ground.edges.len() as u32);
                let (mut min, mut max) = (DVec2::MAX, DVec2::MIN);
                for (corner, next) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                    let ends = [corner.vertex, next.vertex];
                    let twin = match corner.across {
                        WALL => None,
                        BORDER => {
                            let [a, b] = ends.map(|vertex| tile.vertices[usize::from(vertex)].point());
                            let [a, b] = [a, b].map(|end| (origin.x + end.x, origin.z + end.z));
                            let (level, own) = (levels.next().copied(), ground.edges.len() as u32);
                            let twin = loose.remove(&(b, a, level));
                            match twin {
                                Some(twin) => ground.edges[twin as usize].twin = Some(own),
                                None => drop(loose.insert((a, b, level), own)),
                            }
                            twin
                        }
                        across => Some(first_edge + u32::from(across)),
                    };
                    let [start, end] = ends.map(|vertex| vertex_of(&tile, vertex, grid).xz());
                    (min, max) = (min.min(start), max.max(start));
                    ground.edges.push(Edge { start, end, polygon, twin });
                }
                let (edges, facets) = (first..ground.edges.len() as u32, first_facet..first_facet + facets.len());
                first_facet = facets.end;
                ground.polygons.push(Polygon { edges, min, max, tile: ground.tiles.len() as u32, facets });
            }
            ground.tiles.push((tile, first_polygon..ground.polygons.len() as u32));
        }
        ground
    }

    pub(crate) fn polygons_in(&self, key: TileKey) -> Range<u32> {
        self.tiles.binary_search_by_key(&key, |(tile, _)| tile.key).map_or(0..0, |index| self.tiles[index].1.clone())
    }

    pub(crate) fn edges_of(&self, polygon: u32) -> &[Edge] {
        let Range { start, end } = self.polygons[polygon as usize].edges;
        &self.edges[start as usize..end as usize]
    }

    /// The polygon on the other side of an edge.
    pub(crate) fn beyond(&self, edge: &Edge) -> Option<u32> {
        edge.twin.map(|twin| self.edges[twin as usize].polygon)
    }

    /// A polygon's ground as triangles, with their insides on the left.
    pub(crate) fn surface(&self, polygon: u32) -> impl Iterator<Item = [DVec3; 3]> {
        let Polygon { edges, tile, facets, .. } = &self.polygons[polygon as usize];
        let (tile, polygons) = &self.tiles[*tile as usize];
        let first = (edges.start - self.polygons[polygons.start as usize].edges.start) as usize;
        let corners = &tile.corners[first..first + edges.len()];
        let fan = corners[1..].windows(2).map(|edge| [corners[0].vertex, edge[0].vertex, edge[1].vertex]);
        let triangles = tile.facets[facets.clone()].iter().map(|facet| facet.vertices);
        let triangles = triangles.chain(fan.filter(|_| facets.is_empty()));
        triangles.map(|triangle| triangle.map(|vertex| vertex_of(tile, vertex, &self.grid)))
    }

    /// A point of a polygon, or one just outside it, at the height of its ground.
    pub(crate) fn lift(&self, polygon: u32, point: DVec2) -> DVec3 {
        let mut best = (f64::MIN, 0.0);
        for corners in self.surface(polygon) {
            let [a, b, c] = corners.map(|corner| corner.xz() - point);
            let weights = DVec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
            let (whole, inside) = (weights.element_sum(), weights.max(DVec3::ZERO));
            if whole > 0.0 && weights.min_element() / whole > best.0 {
                let heights = DVec3::from(corners.map(|corner| corner.y));
                best = (weights.min_element() / whole, inside.dot(heights) / inside.element_sum());
            }
            if best.0 >= 0.0 {
                break;
            }
        }
        DVec3::new(point.x, best.1, point.y)
    }

    /// The point of a polygon that is nearest in plan.
    pub(crate) fn clamp(&self, polygon: u32, point: DVec2) -> DVec2 {
        let behind = self.edges_of(polygon).iter().filter(|edge| edge.side(point) < 0.0);
        let nearest = behind.map(|edge| edge.nearest(point));
        nearest.min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point))).unwrap_or(point)
    }

    /// The polygon that is nearest to a position, and the point of it, if any is within `range`, a few metres at most.
    pub(crate) fn locate(&self, position: DVec3, range: f64) -> Option<(u32, DVec3)> {
        let [min, max] = [-range, range].map(|by| self.grid.tile_under(position + by));
        let keys = (min.z..=max.z).flat_map(|z| (min.x..=max.x).map(move |x| TileKey { x, z }));
        self.nearest_in(keys.flat_map(|key| self.polygons_in(key)), position, range)
    }

    /// The same, among some polygons.
    pub(crate) fn nearest_in(
        &self,
        polygons: impl Iterator<Item = u32>,
        position: DVec3,
        range: f64,
    ) -> Option<(u32, DVec3)> {
        let (plan, mut best) = (position.xz(), (range, None));
        for index in polygons {
            let polygon = &self.polygons[index as usize];
            if plan.distance(plan.max(polygon.min).min(polygon.max)) <= best.0 {
                let point = self.lift(index, self.clamp(index, plan));
                if point.distance(position) < best.0 {
                    best = (point.distance(position), Some((index, point)));
                }
            }
        }
        best.1
    }

    pub(crate) fn memory(&self) -> usize {
        size_of_val(&self.tiles[..]) + size_of_val(&self.polygons[..]) + size_of_val(&self.edges[..])
    }
}

fn vertex_of(tile: &Tile, vertex: u16, grid: &Grid) -> DVec3 {
    let vertex = tile.vertices[usize::from(vertex)];
    grid.position(grid.origin(tile.key).plan() + vertex.point().plan(), vertex.y.into())
}
