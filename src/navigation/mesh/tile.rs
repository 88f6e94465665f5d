//! One tile, laid out for walking from polygon to polygon.

use std::ops::Range;

use super::{EdgeId, NO_TILE};
use crate::geometry::lattice::{Point, cross};
use crate::navigation::bytes_of;
use crate::pathdata::Grid;
use crate::pathdata::tile::{BORDER, Tile, WALL, border_side};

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

#[derive(Clone, Copy)]
pub(in crate::navigation) struct LivePolygon {
    pub first_edge: u16,
    edges: u8,
    /// Whether its ground is all at one height.
    pub is_level: bool,
    pub first_facet: u32,
}

/// An edge on one side of a tile. The next tile's edge with the same key is its twin.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct BorderEdge {
    pub key: [i32; 3],
    pub index: u16,
}

pub(in crate::navigation) struct LiveTile {
    origin: Point,
    pub edges: Vec<Edge>,
    pub polygons: Vec<LivePolygon>,
    pub neighbours: [u32; 4],
    /// A square grid of buckets, each `1 << bucket_shift` steps wide, lists the polygons whose boxes touch it.
    bucket_shift: u32,
    buckets_across: i32,
    bucket_starts: Vec<u32>,
    bucket_polygons: Vec<u16>,
}

impl LiveTile {
    /// The tile with walls all round, and the edges on each of its sides, in order.
    pub(super) fn new(baked: &Tile, grid: &Grid) -> (Self, [Vec<BorderEdge>; 4]) {
        let mut edges = Vec::with_capacity(baked.corners.len());
        let mut polygons = Vec::with_capacity(baked.polygons.len());
        let mut borders: [Vec<BorderEdge>; 4] = Default::default();
        let (mut first_facet, mut levels) = (0, baked.border_levels.iter());
        let vertex = |corner: u16| baked.vertices[usize::from(baked.corners[usize::from(corner)].vertex)];
        for (stored, polygon) in baked.polygons.iter().zip(0..) {
            let first_edge = edges.len() as u16;
            let range = first_edge..first_edge + u16::from(stored.corners);
            for index in range.clone() {
                let next = if index + 1 == range.end { first_edge } else { index + 1 };
                let (start, twin) = (vertex(index), baked.corners[usize::from(index)].across);
                let exit = if twin == WALL || twin == BORDER { Exit::Wall } else { Exit::Inside };
                edges.push(Edge {
                    x: start.x,
                    z: start.z,
                    y: start.y,
                    twin,
                    polygon,
                    next,
                    exit,
                    starts_on_wall: false,
                });
                let (start, end) = (start.point(), vertex(next).point());
                let level = if twin == BORDER { levels.next() } else { None };
                if let Some((&level, side)) = level.zip(border_side(start, end, grid.tile_steps())) {
                    let [from, to] = [start, end].map(|point| if side % 2 == 0 { point.z } else { point.x });
                    borders[side].push(BorderEdge { key: [from.min(to), from.max(to), level], index });
                }
            }
            let is_level = stored.facets == 0 && range.clone().all(|corner| vertex(corner).y == vertex(first_edge).y);
            polygons.push(LivePolygon { first_edge, edges: stored.corners, is_level, first_facet });
            first_facet += u32::from(stored.facets);
        }
        borders.iter_mut().for_each(|side| side.sort_unstable());
        let last_step = grid.tile_steps() - 1;
        let bucket_shift = last_step.ilog2() + 1 - (2 * polygons.len() + 1).isqrt().ilog2().min(4);
        let mut tile = Self {
            origin: grid.origin(baked.key),
            edges,
            polygons,
            neighbours: [NO_TILE; 4],
            bucket_shift,
            buckets_across: (last_step >> bucket_shift) + 1,
            bucket_starts: Vec::new(),
            bucket_polygons: Vec::new(),
        };
        tile.fill_buckets();
        (tile, borders)
    }

    fn fill_buckets(&mut self) {
        let buckets_of = |polygon: u16| {
            let corners = self.edge_range(polygon).map(|edge| self.start(edge));
            let first = self.start(self.edge_range(polygon).start);
            let [min, max] = corners.fold([first; 2], |[min, max], p| {
                [Point { x: min.x.min(p.x), z: min.z.min(p.z) }, Point { x: max.x.max(p.x), z: max.z.max(p.z) }]
            });
            self.buckets(min, max).map(move |bucket| (bucket as u16, polygon))
        };
        let mut entries: Vec<(u16, u16)> = (0..self.polygons.len() as u16).flat_map(buckets_of).collect();
        entries.sort_unstable();
        let start_of = |bucket: i32| entries.partition_point(|entry| i32::from(entry.0) < bucket) as u32;
        self.bucket_starts = (0..self.buckets_across * self.buckets_across + 1).map(start_of).collect();
        self.bucket_polygons = entries.iter().map(|entry| entry.1).collect();
    }

    fn buckets(&self, min: Point, max: Point) -> impl Iterator<Item = usize> + use<> {
        let across = self.buckets_across;
        let bucket = |steps: i32| (steps >> self.bucket_shift).clamp(0, across - 1);
        let [left, right] = [min.x, max.x].map(|x| bucket(x - self.origin.x));
        let [near, far] = [min.z, max.z].map(|z| bucket(z - self.origin.z));
        (near..far + 1).flat_map(move |z| (left..right + 1).map(move |x| (z * across + x) as usize))
    }

    /// Every polygon that touches the box, some more than once, and a few others.
    pub(super) fn polygons_near(&self, min: Point, max: Point) -> impl Iterator<Item = u16> {
        let range = |bucket: usize| self.bucket_starts[bucket] as usize..self.bucket_starts[bucket + 1] as usize;
        self.buckets(min, max).flat_map(move |bucket| &self.bucket_polygons[range(bucket)]).copied()
    }

    pub(super) fn open_border(&mut self, index: u16, side: usize, twin: EdgeId) {
        let edge = &mut self.edges[usize::from(index)];
        (edge.exit, edge.twin) = ([Exit::East, Exit::South, Exit::West, Exit::North][side], twin.index);
        self.neighbours[side] = twin.tile;
    }

    pub(super) fn mark_corners_on_walls(&mut self) {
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

    pub(in crate::navigation) fn edge(&self, index: u16) -> &Edge {
        &self.edges[usize::from(index)]
    }

    pub(in crate::navigation) fn polygon(&self, index: u16) -> &LivePolygon {
        &self.polygons[usize::from(index)]
    }

    pub(in crate::navigation) fn edge_range(&self, polygon: u16) -> Range<u16> {
        let polygon = self.polygon(polygon);
        polygon.first_edge..polygon.first_edge + u16::from(polygon.edges)
    }

    pub(super) fn previous(&self, index: u16) -> u16 {
        let range = self.edge_range(self.edge(index).polygon);
        if index == range.start { range.end - 1 } else { index - 1 }
    }

    pub(super) fn origin(&self) -> Point {
        self.origin
    }

    pub(in crate::navigation) fn start(&self, index: u16) -> Point {
        let edge = self.edge(index);
        Point { x: self.origin.x + i32::from(edge.x), z: self.origin.z + i32::from(edge.z) }
    }

    pub(in crate::navigation) fn ends(&self, index: u16) -> [Point; 2] {
        [self.start(index), self.start(self.edge(index).next)]
    }

    /// A polygon's edges belong to it.
    pub(super) fn contains(&self, polygon: u16, point: Point) -> bool {
        let range = self.edge_range(polygon);
        let mut start = self.start(range.end - 1);
        range.map(|edge| self.start(edge)).all(|end| cross(std::mem::replace(&mut start, end), end, point) >= 0)
    }

    pub(super) fn memory(&self) -> usize {
        bytes_of(&self.edges)
            + bytes_of(&self.polygons)
            + bytes_of(&self.bucket_starts)
            + bytes_of(&self.bucket_polygons)
    }
}
