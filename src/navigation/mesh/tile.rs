//! One tile, laid out for walking from polygon to polygon.

use std::ops::Range;
use std::sync::Arc;

use glam::DVec2;

use super::NO_TILE;
use super::buckets::Buckets;
use super::height::Reliefs;
use crate::geometry::lattice::{Point, cross, nearest_on_segment};
use crate::navigation::{COST_LAYERS, ZoneId, bytes_of};
use crate::pathdata::coarse::CoarseTile;
use crate::pathdata::tile::{BORDER, Tile, WALL, border_side};
use crate::pathdata::{Grid, TileKey};

/// In place of an index within a tile.
pub(super) const NONE: u16 = u16::MAX;

/// Where an edge leads. The first four are the tile's sides, as indices into [`LiveTile::neighbours`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::navigation) enum Exit {
    East,
    South,
    West,
    North,
    Inside,
    Wall,
}

#[derive(Clone, Copy)]
pub(in crate::navigation) struct Edge {
    /// Its start, from the tile's origin.
    x: u16,
    z: u16,
    pub y: i32,
    /// In the tile that `exit` leads to.
    pub twin: u16,
    pub polygon: u16,
    pub next: u16,
    pub exit: Exit,
    /// Whether its start touches a wall of this tile. If not, it may still touch one of the next.
    pub starts_on_wall: bool,
}

impl Edge {
    pub(in crate::navigation) fn is_open(&self) -> bool {
        self.twin != NONE
    }
}

#[derive(Clone, Copy)]
pub(in crate::navigation) struct LivePolygon {
    pub first_edge: u16,
    edges: u8,
    pub area_type: u8,
    /// Whether its ground is all at one height.
    pub is_level: bool,
    pub(super) relief: u16,
    paint: u16,
}

/// What the zones over a polygon add up to.
#[derive(Default)]
pub(in crate::navigation) struct Paint {
    pub layers: [f32; COST_LAYERS],
    pub door: Option<ZoneId>,
    pub is_shut: bool,
    /// The keys of each locked door.
    pub locks: Vec<u64>,
}

/// An edge on a side of the tile. The next tile's edge with the same level and ends is its twin.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::navigation) struct BorderEdge {
    pub side: u8,
    pub level: i32,
    /// Steps along the side, the lesser first.
    pub along: [u16; 2],
    pub index: u16,
}

#[derive(Default)]
pub(in crate::navigation) struct LiveTile {
    pub origin: Point,
    pub edges: Vec<Edge>,
    pub polygons: Vec<LivePolygon>,
    pub neighbours: [u32; 4],
    pub generation: u16,
    pub is_carved: bool,
    pub key: TileKey,
    /// The mesh's revision when the tile was last rebuilt.
    pub revision: u64,
    /// In order.
    pub borders: Vec<BorderEdge>,
    /// Set while the tile is not loaded, when it has no polygons.
    pub stand_in: Option<Arc<CoarseTile>>,
    pub(super) reliefs: Reliefs,
    paints: Vec<Paint>,
    buckets: Buckets,
}

impl LiveTile {
    pub(in crate::navigation) fn empty(key: TileKey, grid: &Grid) -> Self {
        Self { key, origin: grid.origin(key), neighbours: [NO_TILE; 4], ..Self::default() }
    }

    /// A tile as it was baked, not yet joined to any other.
    pub(in crate::navigation) fn new(baked: &Arc<Tile>, grid: &Grid) -> Self {
        let (reliefs, by_polygon) = Reliefs::new(baked);
        Self { reliefs, ..Self::laid_out(baked, by_polygon, grid) }
    }

    /// Pieces of this tile's polygons, each with its parent and any paint, on the same ground.
    pub(in crate::navigation) fn carved(self, pieces: &Tile, about: Vec<(u16, Option<Paint>)>, grid: &Grid) -> Self {
        let reliefs = about.iter().map(|&(parent, _)| self.polygon(parent).relief).collect();
        let mut tile = Self { reliefs: self.reliefs, is_carved: true, ..Self::laid_out(pieces, reliefs, grid) };
        for (polygon, paint) in tile.polygons.iter_mut().zip(about).filter_map(|(own, (_, paint))| Some((own, paint?)))
        {
            polygon.paint = tile.paints.len() as u16;
            tile.paints.push(paint);
        }
        tile
    }

    fn laid_out(stored: &Tile, reliefs: Vec<u16>, grid: &Grid) -> Self {
        let mut tile = Self::empty(stored.key, grid);
        tile.edges.reserve_exact(stored.corners.len());
        tile.polygons.reserve_exact(stored.polygons.len());
        tile.borders.reserve_exact(stored.border_levels.len());
        let vertex = |corner: u16| stored.vertices[usize::from(stored.corners[usize::from(corner)].vertex)];
        for ((own, relief), polygon) in stored.polygons.iter().zip(reliefs).zip(0..) {
            let first_edge = tile.edges.len() as u16;
            let range = first_edge..first_edge + u16::from(own.corners);
            for index in range.clone() {
                let next = if index + 1 == range.end { first_edge } else { index + 1 };
                let (start, end, across) = (vertex(index), vertex(next), stored.corners[usize::from(index)].across);
                let (exit, twin) = match (across, border_side(start.point(), end.point(), grid.tile_steps())) {
                    (BORDER, Some(side)) => {
                        let [from, to] = [start, end].map(|end| if side % 2 == 0 { end.z } else { end.x });
                        let (level, along) = (stored.border_levels[tile.borders.len()], [from.min(to), from.max(to)]);
                        tile.borders.push(BorderEdge { side: side as u8, level, along, index });
                        ([Exit::East, Exit::South, Exit::West, Exit::North][side], NONE)
                    }
                    (BORDER | WALL, _) => (Exit::Wall, NONE),
                    _ => (Exit::Inside, across),
                };
                tile.edges.push(Edge {
                    x: start.x,
                    z: start.z,
                    y: start.y,
                    twin,
                    polygon,
                    next,
                    exit,
                    starts_on_wall: false,
                });
            }
            let is_level = relief == NONE && range.clone().all(|corner| vertex(corner).y == vertex(first_edge).y);
            let (edges, area_type) = (own.corners, own.area_type);
            tile.polygons.push(LivePolygon { first_edge, edges, area_type, is_level, relief, paint: NONE });
        }
        tile.borders.sort_unstable();
        tile.mark_corners_on_walls();
        tile.buckets =
            Buckets::new(tile.origin, grid.tile_steps(), tile.polygons.len() as u16, |index| tile.corners(index));
        tile
    }

    fn mark_corners_on_walls(&mut self) {
        for wall in 0..self.edges.len() as u16 {
            if self.edge(wall).exit != Exit::Wall {
                continue;
            }
            for (first, leftward) in [(wall, true), (self.edge(wall).next, false)] {
                let mut spoke = Some(first);
                while let Some(at) = spoke {
                    self.edges[usize::from(at)].starts_on_wall = true;
                    let crossed = self.edge(if leftward { self.previous(at) } else { at });
                    let entered = (crossed.exit == Exit::Inside).then_some(crossed.twin);
                    spoke = entered.map(|entered| if leftward { entered } else { self.edge(entered).next });
                }
            }
        }
    }

    /// Opens the edges on one side that have a twin in the next tile, and closes the rest.
    pub(super) fn stitch(&mut self, side: usize, slot: u32, other: &Self) {
        self.neighbours[side] = slot;
        let key = |edge: &BorderEdge| (edge.level, edge.along);
        let mut theirs = other.borders.iter().filter(|edge| usize::from(edge.side) == side ^ 2).peekable();
        for ours in self.borders.iter().filter(|edge| usize::from(edge.side) == side) {
            while theirs.next_if(|edge| key(edge) < key(ours)).is_some() {}
            self.edges[usize::from(ours.index)].twin =
                theirs.next_if(|edge| key(edge) == key(ours)).map_or(NONE, |edge| edge.index);
        }
    }

    pub(in crate::navigation) fn edge(&self, index: u16) -> &Edge {
        &self.edges[usize::from(index)]
    }

    pub(in crate::navigation) fn polygon(&self, index: u16) -> &LivePolygon {
        &self.polygons[usize::from(index)]
    }

    pub(in crate::navigation) fn paint(&self, polygon: &LivePolygon) -> Option<&Paint> {
        self.paints.get(usize::from(polygon.paint))
    }

    pub(super) fn has_doors(&self) -> bool {
        self.paints.iter().any(|paint| paint.door.is_some())
    }

    pub(in crate::navigation) fn edge_range(&self, polygon: u16) -> Range<u16> {
        let polygon = self.polygon(polygon);
        polygon.first_edge..polygon.first_edge + u16::from(polygon.edges)
    }

    pub(super) fn previous(&self, index: u16) -> u16 {
        let range = self.edge_range(self.edge(index).polygon);
        if index == range.start { range.end - 1 } else { index - 1 }
    }

    pub(in crate::navigation) fn start(&self, index: u16) -> Point {
        let edge = self.edge(index);
        Point { x: self.origin.x + i32::from(edge.x), z: self.origin.z + i32::from(edge.z) }
    }

    pub(in crate::navigation) fn ends(&self, index: u16) -> [Point; 2] {
        [self.start(index), self.start(self.edge(index).next)]
    }

    pub(in crate::navigation) fn corners(&self, polygon: u16) -> impl Iterator<Item = Point> + Clone {
        self.edge_range(polygon).map(|edge| self.start(edge))
    }

    /// Every polygon that touches the box, some more than once, and a few others.
    pub(in crate::navigation) fn polygons_near(&self, min: Point, max: Point) -> impl Iterator<Item = u16> {
        self.buckets.near(min, max)
    }

    /// A polygon's edges belong to it.
    pub(in crate::navigation) fn contains(&self, polygon: u16, point: Point) -> bool {
        let mut start = self.start(self.edge_range(polygon).end - 1);
        self.corners(polygon).all(|end| cross(std::mem::replace(&mut start, end), end, point) >= 0)
    }

    /// The point of the polygon that is nearest in plan.
    pub(in crate::navigation) fn nearest_in(&self, polygon: u16, plan: DVec2) -> DVec2 {
        let point = Point::nearest(plan);
        let facing = self.edge_range(polygon).map(|edge| self.ends(edge)).filter(|&[a, b]| cross(a, b, point) < 0);
        let on_edges = facing.map(|[a, b]| nearest_on_segment(a.plan(), b.plan(), plan));
        on_edges.min_by(|a, b| a.distance_squared(plan).total_cmp(&b.distance_squared(plan))).unwrap_or(plan)
    }

    /// A lattice point in the polygon for `plan`, which is in it or on its outline but for rounding.
    pub(in crate::navigation) fn lattice_point_in(&self, polygon: u16, plan: DVec2) -> Point {
        let is_inside = |point: &Point| self.contains(polygon, *point);
        let nearest = Point::nearest(plan);
        if is_inside(&nearest) {
            return nearest;
        }
        let nearer = |a: &Point, b: &Point| a.plan().distance_squared(plan).total_cmp(&b.plan().distance_squared(plan));
        let block = |centre: Point| (0..9).map(move |i| Point { x: centre.x + i % 3 - 1, z: centre.z + i / 3 - 1 });
        let corners = self.corners(polygon);
        // The tip of a sliver may hold no lattice point, so the search moves in toward the middle.
        let middle = corners.clone().map(Point::plan).sum::<DVec2>() / corners.clone().count() as f64;
        let inward = (0..16).map(|power| plan.move_towards(middle, f64::from((1 << power) - 1)));
        let found = inward.map(Point::nearest).find_map(|centre| block(centre).filter(is_inside).min_by(nearer));
        found.into_iter().chain(corners).min_by(nearer).unwrap_or(nearest)
    }

    pub(super) fn memory(&self) -> usize {
        let lists = bytes_of(&self.edges) + bytes_of(&self.polygons) + bytes_of(&self.borders) + bytes_of(&self.paints);
        lists + self.buckets.memory() + self.reliefs.memory()
    }
}
