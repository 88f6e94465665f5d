//! A face in the grid's units, and its parts within a row of cells.
//!
//! Every value comes straight from the grid's own coordinates, never from the previous cell's, so any two tiles that
//! look at a cell agree on it to the bit.

use std::ops::Range;

use crate::bake::input::Face;
use crate::geometry::lattice::{ceil, round};
use crate::pathdata::STEPS_PER_CELL;

/// `x` and `z` in cells, `y` in millimetres.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub x: f64,
    pub y: f64,
    z: f64,
}

/// An edge, from its end with the lesser z.
#[derive(Clone, Copy)]
struct Edge {
    start: Spot,
    x_per_z: f64,
    y_per_z: f64,
}

impl Edge {
    fn new(start: Spot, end: Spot) -> Self {
        let per_z = if end.z > start.z { 1.0 / (end.z - start.z) } else { 0.0 };
        Self { start, x_per_z: (end.x - start.x) * per_z, y_per_z: (end.y - start.y) * per_z }
    }

    fn at(&self, z: f64) -> Spot {
        let along = z - self.start.z;
        Spot { x: self.start.x + along * self.x_per_z, y: self.start.y + along * self.y_per_z, z }
    }
}

/// The box of cells and heights round a face. Each pair is its first and its last.
pub(super) struct Extent {
    pub columns: [i32; 2],
    pub rows: [i32; 2],
    pub heights: [i32; 2],
}

impl Extent {
    #[inline(always)]
    pub(super) fn of(&Face { corners: [a, b, c], looks_up_axis, .. }: &Face) -> Self {
        Self {
            columns: cells_touched([a.point.x, b.point.x, c.point.x], looks_up_axis[0]),
            rows: cells_touched([a.point.z, b.point.z, c.point.z], looks_up_axis[1]),
            heights: [a.y.min(b.y).min(c.y), a.y.max(b.y).max(c.y)],
        }
    }
}

/// A wall that lies exactly on a border between cells goes into the cell behind its face.
fn cells_touched([a, b, c]: [i32; 3], looks_up_axis: bool) -> [i32; 2] {
    let first = a.min(b).min(c).div_euclid(STEPS_PER_CELL);
    let last = (a.max(b).max(c) - 1).div_euclid(STEPS_PER_CELL);
    if first <= last { [first, last] } else { [if looks_up_axis { last } else { first }; 2] }
}

pub(super) struct Triangle {
    /// In order of z.
    corners: [Spot; 3],
    /// From the first corner to the last, from the first to the middle, and from the middle to the last.
    edges: [Edge; 3],
}

impl Triangle {
    #[inline(always)]
    pub(super) fn new(face: &Face) -> Self {
        let mut corners = face.corners;
        for (a, b) in [(0, 1), (1, 2), (0, 1)] {
            if corners[a].point.z > corners[b].point.z {
                corners.swap(a, b);
            }
        }
        let in_cells = |steps: i32| f64::from(steps) / f64::from(STEPS_PER_CELL);
        let [a, b, c] = corners.map(|v| Spot { x: in_cells(v.point.x), y: f64::from(v.y), z: in_cells(v.point.z) });
        Self { corners: [a, b, c], edges: [Edge::new(a, c), Edge::new(a, b), Edge::new(b, c)] }
    }

    /// Where the triangle meets the line at `z`: on its long side, and on its two short ones.
    #[inline(always)]
    fn section(&self, z: f64) -> [Spot; 2] {
        let [_, middle, last] = self.corners;
        if z >= last.z {
            return [last, if middle.z == last.z { middle } else { last }];
        }
        [self.edges[0].at(z), self.edges[if z < middle.z { 1 } else { 2 }].at(z)]
    }

    /// The outline of the part within each of the rows in turn. Corners may repeat.
    #[inline(always)]
    pub(super) fn slices(&self, rows: Range<i32>, is_in_one_row: bool) -> impl Iterator<Item = (i32, [Spot; 5])> {
        let [first, middle, last] = self.corners;
        let mut far_side = self.section(greater(f64::from(rows.start), first.z));
        rows.map(move |row| {
            if is_in_one_row {
                return (row, [first, middle, last, last, last]);
            }
            let [long_near, short_near] = far_side;
            far_side = self.section(lesser(f64::from(row + 1), last.z));
            let [long_far, short_far] = far_side;
            let between = if long_near.z < middle.z && middle.z < long_far.z { middle } else { short_far };
            (row, [long_near, long_far, short_far, between, short_near])
        })
    }

    /// The cells of a row whose centres it covers. Of two triangles that share an edge, only one covers a centre on it.
    #[inline(always)]
    pub(super) fn centres(&self, row: i32) -> Centres {
        let z = f64::from(row) + 0.5;
        if z < self.corners[0].z || z >= self.corners[2].z {
            return Centres::default();
        }
        let [a, b] = self.section(z);
        let (left, right) = if a.x < b.x { (a, b) } else { (b, a) };
        let columns = ceil(left.x - 0.5)..ceil(right.x - 0.5);
        if columns.is_empty() {
            return Centres::default();
        }
        Centres { columns, x: left.x - 0.5, y: left.y, y_per_x: (right.y - left.y) / (right.x - left.x) }
    }
}

#[derive(Default)]
pub(super) struct Centres {
    pub columns: Range<i32>,
    x: f64,
    y: f64,
    y_per_x: f64,
}

impl Centres {
    pub(super) fn height(&self, column: i32) -> i32 {
        round(self.y + (f64::from(column) - self.x) * self.y_per_x)
    }
}

/// Nothing here is NaN, and `f64::min` pays to allow for it.
pub(super) fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

pub(super) fn greater(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}
