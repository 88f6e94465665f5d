//! Cuts triangles into cells, row by row.
//!
//! Every value comes straight from the grid's own coordinates, never from the previous cell's, so any two tiles that
//! look at a cell agree on it to the bit.

use super::Window;
use super::columns::{ABSENT, Columns, Span};
use super::inside::Crossings;
use crate::bake::input::Face;
use crate::error::Result;
use crate::geometry::lattice::{ceil, cross, floor, round};
use crate::pathdata::STEPS_PER_CELL;

/// `x` and `z` in cells, `y` in millimetres.
#[derive(Clone, Copy)]
struct Spot {
    x: f64,
    y: f64,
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

pub(super) struct Triangle {
    /// In order of z.
    corners: [Spot; 3],
    /// From the first corner to the last, from the first to the middle, and from the middle to the last.
    edges: [Edge; 3],
    /// The first and last cell that it touches, along each axis.
    columns: [i32; 2],
    rows: [i32; 2],
    /// 1 if it faces up at all, -1 if down, 0 if it is upright.
    facing: i32,
    /// The area type and the rise across a cell, if it is level enough to walk on.
    tread: Option<(u8, u16)>,
    shell: Option<u32>,
}

impl Triangle {
    pub(super) fn new(face: &Face) -> Self {
        let snapped = face.corners;
        let in_cells = |steps: i32| f64::from(steps) / f64::from(STEPS_PER_CELL);
        let mut corners = snapped.map(|v| Spot { x: in_cells(v.point.x), y: f64::from(v.y), z: in_cells(v.point.z) });
        for (a, b) in [(0, 1), (1, 2), (0, 1)] {
            if corners[a].z > corners[b].z {
                corners.swap(a, b);
            }
        }
        let [a, b, c] = corners;
        Self {
            corners,
            edges: [Edge::new(a, c), Edge::new(a, b), Edge::new(b, c)],
            columns: cells_touched(snapped.map(|vertex| vertex.point.x), face.looks_up_axis[0]),
            rows: cells_touched(snapped.map(|vertex| vertex.point.z), face.looks_up_axis[1]),
            facing: -cross(snapped[0].point, snapped[1].point, snapped[2].point).signum() as i32,
            tread: face.rise.map(|rise| (face.area, rise)),
            shell: face.shell,
        }
    }

    /// Where the triangle meets the line at `z`: on its long side, and on its two short ones.
    fn section(&self, z: f64) -> [Spot; 2] {
        let [_, middle, last] = self.corners;
        if z >= last.z {
            return [last, if middle.z == last.z { middle } else { last }];
        }
        [self.edges[0].at(z), self.edges[if z < middle.z { 1 } else { 2 }].at(z)]
    }

    /// The outline of the part within a row. Corners may repeat.
    fn slice(&self, row: i32) -> [Spot; 5] {
        let [first, middle, last] = self.corners;
        if self.rows[0] == self.rows[1] {
            return [first, middle, last, last, last];
        }
        let (near, far) = (greater(f64::from(row), first.z), lesser(f64::from(row + 1), last.z));
        let ([long_near, short_near], [long_far, short_far]) = (self.section(near), self.section(far));
        [long_near, long_far, short_far, if near < middle.z && middle.z < far { middle } else { short_far }, short_near]
    }

    /// The cells of a row whose centres it covers. Of two triangles that share an edge, only one covers a centre on it.
    fn centres(&self, row: i32) -> Centres {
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
struct Centres {
    columns: std::ops::Range<i32>,
    x: f64,
    y: f64,
    y_per_x: f64,
}

impl Centres {
    fn height(&self, column: i32) -> i32 {
        round(self.y + (f64::from(column) - self.x) * self.y_per_x)
    }
}

/// A wall that lies exactly on a border between cells goes into the cell behind its face.
fn cells_touched([a, b, c]: [i32; 3], looks_up_axis: bool) -> [i32; 2] {
    let first = a.min(b).min(c).div_euclid(STEPS_PER_CELL);
    let last = (a.max(b).max(c) - 1).div_euclid(STEPS_PER_CELL);
    if first <= last { [first, last] } else { [if looks_up_axis { last } else { first }; 2] }
}

pub(super) struct Rasterizer<'a> {
    window: Window,
    columns: &'a mut Columns,
    crossings: &'a mut Crossings,
    /// The least and greatest height of a slice within each cell of the row, with a spare entry at each end.
    heights: Vec<[f64; 2]>,
}

impl<'a> Rasterizer<'a> {
    pub(super) fn new(window: Window, columns: &'a mut Columns, crossings: &'a mut Crossings) -> Self {
        Self { window, columns, crossings, heights: vec![[0.0; 2]; window.side as usize + 2] }
    }

    pub(super) fn add(&mut self, triangle: &Triangle) -> Result<()> {
        let Window { x, z, side, .. } = self.window;
        let (leftmost, rightmost) = (triangle.columns[0].max(x), triangle.columns[1].min(x + side - 1));
        let rows = triangle.rows[0].max(z)..triangle.rows[1].min(z + side - 1) + 1;
        if leftmost > rightmost {
            return Ok(());
        }
        let most_cells = rows.len() * (rightmost - leftmost + 1) as usize;
        self.columns.make_room(most_cells)?;
        let shell = triangle.shell.filter(|_| triangle.facing != 0);
        self.crossings.make_room(if shell.is_some() { most_cells } else { 0 })?;
        for row in rows {
            let slice = triangle.slice(row);
            let [least, greatest] = range(slice.map(|spot| spot.x));
            let (first, last) = match triangle.columns {
                [first, last] if first == last => (first, last),
                _ => (floor(least).max(leftmost), (ceil(greatest) - 1).min(rightmost)),
            };
            if first > last {
                continue;
            }
            let wants_centres = triangle.tread.is_some() || shell.is_some();
            let centres = if wants_centres { triangle.centres(row) } else { Centres::default() };
            let first_column = ((row - z) * side + first - x) as usize;
            if let Some(shell) = shell {
                for cell in centres.columns.start.max(first)..centres.columns.end.min(last + 1) {
                    self.crossings.add(
                        first_column + (cell - first) as usize,
                        shell,
                        centres.height(cell),
                        triangle.facing,
                    );
                }
            }
            let [low, high] = range(slice.map(|spot| spot.y));
            if low == high || greatest - f64::from(first) <= 1.0 && least >= f64::from(first) {
                let heights = [round(low), round(high)];
                fill(self.columns, first_column, first..last + 1, triangle, &centres, |_| heights);
            } else {
                self.measure(&slice, first, last);
                let heights = |cell: usize| self.heights[cell + 1].map(round);
                fill(self.columns, first_column, first..last + 1, triangle, &centres, heights);
            }
        }
        Ok(())
    }

    /// A slice is highest and lowest within a cell at a corner, or where an edge crosses the cell's side.
    fn measure(&mut self, slice: &[Spot; 5], first: i32, last: i32) {
        let heights = &mut self.heights[..(last - first + 3) as usize];
        heights.fill([f64::MAX, f64::MIN]);
        let mut include = |cell: i32, y: f64| {
            let [low, high] = &mut heights[(cell - first + 1) as usize];
            (*low, *high) = (lesser(*low, y), greater(*high, y));
        };
        let mut previous = slice[4];
        for &corner in slice {
            include(floor(corner.x).clamp(first - 1, last + 1), corner.y);
            let (left, right) = if previous.x < corner.x { (previous, corner) } else { (corner, previous) };
            previous = corner;
            let sides = ceil(left.x).max(first)..floor(right.x).min(last + 1) + 1;
            if left.x == right.x || sides.is_empty() {
                continue;
            }
            let y_per_x = (right.y - left.y) / (right.x - left.x);
            for side in sides {
                let y = left.y + (f64::from(side) - left.x) * y_per_x;
                include(side - 1, y);
                include(side, y);
            }
        }
    }
}

#[inline(always)]
fn fill(
    columns: &mut Columns,
    first_column: usize,
    cells: std::ops::Range<i32>,
    triangle: &Triangle,
    centres: &Centres,
    heights: impl Fn(usize) -> [i32; 2],
) {
    let (area, rise) = triangle.tread.unwrap_or_default();
    for (index, cell) in cells.enumerate() {
        let [low, high] = heights(index);
        let (tread, centre) = match triangle.tread {
            None => (ABSENT, ABSENT),
            Some(_) if !centres.columns.contains(&cell) => (high, ABSENT),
            Some(_) => (high, if low == high { high } else { centres.height(cell) }),
        };
        let span = Span { low, high, tread, centre, next: 0, rise, tread_area: area, centre_area: area };
        columns.insert(first_column + index, span);
    }
}

fn range(values: [f64; 5]) -> [f64; 2] {
    [values.into_iter().fold(f64::MAX, lesser), values.into_iter().fold(f64::MIN, greater)]
}

/// Nothing here is NaN, and `f64::min` pays to allow for it.
fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

fn greater(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}
