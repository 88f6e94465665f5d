//! The sampled ground under one polygon at a time. Of a cell's floors, the right one is found by walking there from the
//! polygon's corners. Points are lattice steps from the tile's origin.

use super::side::Side;
use crate::bake::rules::Rules;
use crate::bake::voxels::{EAST, Floors, NONE, NORTH, SOUTH, WEST};
use crate::geometry::lattice::{Point, floor, round, x_range_between};
use crate::pathdata::STEPS_PER_CELL;
use crate::surface::{Plane, Snapped};

/// The mesh's heights are true to this share of the agent's height, which lets ordinary stairs become a ramp.
const TOLERANCE_PER_HEIGHT: f64 = 0.05;
const CELL: f64 = STEPS_PER_CELL as f64;

pub(super) struct Ground<'a> {
    floors: &'a Floors,
    /// In millimetres.
    pub tolerance: f64,
    /// The floor under the polygon in each cell of the window, or [`NONE`]. Stale outside `rows`.
    under: Vec<u32>,
    /// The same floors' heights, side by side for scanning; NaN where there is none.
    heights: Vec<f64>,
    /// For each row from `first_row`, the cells that the polygon touches, all counted within the window.
    first_row: i32,
    rows: Vec<std::ops::Range<i32>>,
}

impl<'a> Ground<'a> {
    pub(super) fn new(floors: &'a Floors, rules: &Rules) -> Self {
        let tolerance = f64::from(rules.height) * TOLERANCE_PER_HEIGHT;
        Self { floors, tolerance, under: Vec::new(), heights: Vec::new(), first_row: 0, rows: Vec::new() }
    }

    /// `corner_floors` has a floor that touches each corner.
    pub(super) fn look_under(&mut self, corners: &[Snapped], corner_floors: impl Iterator<Item = u32>) {
        let (side, margin) = (self.floors.window.side, self.floors.window.margin);
        let points: Vec<Point> = corners.iter().map(|corner| corner.point).collect();
        let rows = || points.iter().map(|point| point.z / STEPS_PER_CELL);
        let (first, last) = (rows().fold(i32::MAX, i32::min) - 1, rows().fold(0, i32::max));
        self.under.resize((side * side) as usize, NONE);
        self.heights.resize((side * side) as usize, f64::NAN);
        self.first_row = first + margin;
        self.rows.clear();
        for row in first..=last {
            let (least, greatest) = x_range_between(&points, f64::from(row) * CELL, f64::from(row + 1) * CELL);
            let cells = floor((least - 1.0) / CELL) + margin..floor((greatest + 1.0) / CELL) + margin + 1;
            let start = (row + margin) * side;
            let in_window = (start + cells.start) as usize..(start + cells.end) as usize;
            self.under[in_window.clone()].fill(NONE);
            self.heights[in_window].fill(f64::NAN);
            self.rows.push(cells);
        }
        let with_cell = |(point, floor): (&Point, u32)| (self.cell_touching(*point, floor), floor);
        let seeds = points.iter().zip(corner_floors).map(with_cell).collect();
        self.flood(seeds);
    }

    /// Which of the four cells round a corner holds the floor.
    fn cell_touching(&self, corner: Point, floor: u32) -> (i32, i32) {
        let (x, z) = self.cell_at(corner);
        let holds = |&(x, z): &(i32, i32)| self.floors.in_cell(x, z).contains(&floor);
        [(x - 1, z), (x, z - 1), (x - 1, z - 1)].into_iter().find(holds).unwrap_or((x, z))
    }

    fn cell_at(&self, point: Point) -> (i32, i32) {
        let margin = self.floors.window.margin;
        (point.x.div_euclid(STEPS_PER_CELL) + margin, point.z.div_euclid(STEPS_PER_CELL) + margin)
    }

    fn row(&self, z: i32) -> std::ops::Range<i32> {
        self.rows.get((z - self.first_row) as usize).cloned().unwrap_or(0..0)
    }

    fn flood(&mut self, mut seeds: Vec<((i32, i32), u32)>) {
        let (side, links) = (self.floors.window.side, &self.floors.links);
        while let Some(((mut x, z), mut floor)) = seeds.pop() {
            let (rows, under) = ([z - 1, z, z + 1].map(|z| self.row(z)), &mut self.under);
            let is_open = |under: &[u32], x: i32, dz: i32, floor: u32| {
                floor != NONE && rows[(dz + 1) as usize].contains(&x) && under[((z + dz) * side + x) as usize] == NONE
            };
            if !is_open(under, x, 0, floor) {
                continue;
            }
            while is_open(under, x - 1, 0, links[floor as usize][WEST]) {
                (x, floor) = (x - 1, links[floor as usize][WEST]);
            }
            // The floors that the seeds already left in the rows on either side will reach next.
            let mut reached = [NONE; 2];
            while is_open(under, x, 0, floor) {
                under[(z * side + x) as usize] = floor;
                self.heights[(z * side + x) as usize] = f64::from(self.floors.all[floor as usize].ground);
                for (reached, (dz, direction)) in reached.iter_mut().zip([(-1, NORTH), (1, SOUTH)]) {
                    let beside = links[floor as usize][direction];
                    let open = is_open(under, x, dz, beside);
                    if open && beside != *reached {
                        seeds.push(((x, z + dz), beside));
                    }
                    *reached = if open { links[beside as usize][EAST] } else { NONE };
                }
                (x, floor) = (x + 1, links[floor as usize][EAST]);
            }
        }
    }

    /// The height at a corner of the cell of `floor`.
    pub(super) fn height_at(&self, corner: Point, floor: u32) -> i32 {
        self.blend(corner, self.cell_touching(corner, floor), floor)
    }

    /// The height at a point of the polygon, if its ground was found.
    pub(super) fn height_within(&self, point: Point) -> Option<i32> {
        let (x, z) = self.cell_at(point);
        let floor = self.row(z).contains(&x).then(|| self.under[(z * self.floors.window.side + x) as usize])?;
        (floor != NONE).then(|| self.blend(point, (x, z), floor))
    }

    /// Bilinear between the centres of the four nearest cells.
    fn blend(&self, point: Point, (x, z): (i32, i32), floor: u32) -> i32 {
        let offset = (point.plan() - self.centre(x, z).plan()) / CELL;
        let toward = [if offset.x < 0.0 { WEST } else { EAST }, if offset.y < 0.0 { NORTH } else { SOUTH }];
        let step =
            |floor: u32, axis: usize| Some(self.floors.links[floor as usize][toward[axis]]).filter(|&f| f != NONE);
        let (beside, ahead) = (step(floor, 0).unwrap_or(floor), step(floor, 1).unwrap_or(floor));
        let [a, b, c, d] = [floor, beside, ahead, step(beside, 1).unwrap_or(beside)].map(|floor| self.height_of(floor));
        let (near, far) = (a + (b - a) * offset.x.abs(), c + (d - c) * offset.x.abs());
        round(near + (far - near) * offset.y.abs())
    }

    fn centre(&self, x: i32, z: i32) -> Point {
        let steps = |cell: i32| (cell - self.floors.window.margin) * STEPS_PER_CELL + STEPS_PER_CELL / 2;
        Point { x: steps(x), z: steps(z) }
    }

    fn height_of(&self, floor: u32) -> f64 {
        f64::from(self.floors.all[floor as usize].ground)
    }

    /// Of the cell centres in a convex part of the polygon that `accept` allows, the one furthest from `plane` and by
    /// how much, if any is out of tolerance.
    pub(super) fn worst(
        &self,
        part: &[Point],
        plane: &Plane,
        accept: impl Fn(Point) -> bool,
    ) -> Option<(f64, Snapped)> {
        let (side, margin) = (self.floors.window.side, self.floors.window.margin);
        let cell_from = |steps: f64| floor(steps / CELL + 0.499) + margin;
        let cell_past = |steps: f64| floor(steps / CELL + 0.501) + margin;
        let depths = || part.iter().map(|point| point.z);
        let (near, far) = (depths().fold(i32::MAX, i32::min), depths().fold(0, i32::max));
        let (mut most, mut worst) = (self.tolerance, None);
        let [mut left, mut right] = Side::both(part);
        for z in cell_from(f64::from(near))..cell_past(f64::from(far)) {
            let (depth, row) = (self.centre(0, z).z, self.row(z));
            if depth < near || depth > far {
                continue;
            }
            let cells = cell_from(left.x_at(depth)).max(row.start)..cell_past(right.x_at(depth)).min(row.end);
            let mut expected = plane.height(self.centre(cells.start - 1, z));
            let heights = &self.heights[(z * side + cells.start) as usize..][..cells.len()];
            for (x, height) in cells.zip(heights) {
                expected += plane.per_x * CELL;
                if (height - expected).abs() > most {
                    let (error, point) = (self.error(self.under[(z * side + x) as usize], expected), self.centre(x, z));
                    if error > most && accept(point) {
                        (most, worst) = (error, Some(Snapped { point, y: round(*height) }));
                    }
                }
            }
        }
        worst.map(|worst| (most, worst))
    }

    /// Beside a step, any height between its two levels will do: the cells do not say just where the step is.
    fn error(&self, floor: u32, expected: f64) -> f64 {
        let (ground, links) = (self.height_of(floor), self.floors.links[floor as usize]);
        let (mut low, mut high) = (ground, ground);
        for direction in [EAST, SOUTH] {
            let [a, b] =
                [direction, direction + 2].map(|d| if links[d] == NONE { ground } else { self.height_of(links[d]) });
            if (a + b - 2.0 * ground).abs() > self.tolerance {
                (low, high) = (low.min(a).min(b), high.max(a).max(b));
            }
        }
        (low - expected).max(expected - high)
    }
}
