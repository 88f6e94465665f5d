//! Cuts faces into cells, row by row.
//!
//! Those that can be walked on go first. Any other face can then only spoil floors that are already there, so the parts
//! of it that are near none, which in a detailed level are most, are never measured.

use std::ops::Range;

use super::Window;
use super::columns::{ABSENT, Columns, Span};
use super::inside::Crossings;
use super::triangle::{Extent, Spot, Triangle, greater, lesser};
use crate::bake::input::Face;
use crate::bake::rules::Rules;
use crate::error::Result;
use crate::geometry::lattice::{ceil, cross, floor, round};
use crate::pathdata::HEIGHT_STEPS_PER_METRE;

/// A face whose box has no more cells than this is tried as a whole before it is cut into rows.
const FEW_CELLS: usize = 24;

pub(super) fn rasterize(
    faces: &[Face],
    window: Window,
    rules: &Rules,
    columns: &mut Columns,
    crossings: &mut Crossings,
) -> Result<()> {
    let highest_step = rules.climb.max(ceil(rules.steepest * rules.grid.cell() * HEIGHT_STEPS_PER_METRE) + 2);
    let mut rasterizer = Rasterizer {
        window,
        columns,
        heights: vec![[0.0; 2]; window.side as usize + 2],
        climb: rules.climb,
        overhead: rules.climb + highest_step + rules.height,
        // A leap passes through air that is far from any floor.
        keeps_all: rules.abilities.is_some(),
    };
    faces.iter().filter(|face| face.rise.is_some()).try_for_each(|face| rasterizer.add::<true>(face))?;
    faces.iter().filter(|face| face.rise.is_none()).try_for_each(|face| rasterizer.add::<false>(face))?;
    faces.iter().try_for_each(|face| face.shell.map_or(Ok(()), |shell| add_crossings(face, shell, window, crossings)))
}

impl Window {
    /// The columns and the rows of the extent that are in the window.
    fn crop(&self, extent: &Extent) -> [Range<i32>; 2] {
        let within = |[first, last]: [i32; 2], start: i32| first.max(start)..(last + 1).min(start + self.side);
        [within(extent.columns, self.x), within(extent.rows, self.z)]
    }

    /// The numbers of some columns of a row.
    fn numbers(&self, cells: &Range<i32>, row: i32) -> Range<usize> {
        let first = ((row - self.z) * self.side + cells.start - self.x) as usize;
        first..first + cells.len()
    }
}

fn add_crossings(face: &Face, shell: u32, window: Window, crossings: &mut Crossings) -> Result<()> {
    let facing = -cross(face.corners[0].point, face.corners[1].point, face.corners[2].point).signum() as i32;
    if facing == 0 {
        return Ok(());
    }
    let ([across, rows], triangle) = (window.crop(&Extent::of(face)), Triangle::new(face));
    crossings.make_room(across.len() * rows.len())?;
    for row in rows {
        let centres = triangle.centres(row);
        let cells = centres.columns.start.max(across.start)..centres.columns.end.min(across.end);
        for (column, cell) in window.numbers(&cells, row).zip(cells) {
            crossings.add(column, shell, centres.height(cell), facing);
        }
    }
    Ok(())
}

struct Rasterizer<'a> {
    window: Window,
    columns: &'a mut Columns,
    /// The least and greatest height of a slice within each cell of the row, with a spare entry at each end.
    heights: Vec<[f64; 2]>,
    climb: i32,
    /// What is higher than this above a tread takes headroom neither from it nor from a step off it.
    overhead: i32,
    keeps_all: bool,
}

impl Rasterizer<'_> {
    /// Whether something between two heights could bear on a floor in any of these cells.
    #[inline(always)]
    fn matters(&self, cells: &Range<i32>, row: i32, [low, high]: [i32; 2]) -> bool {
        let bears_on =
            |span: &Span| high > span.high && low < span.tread + self.overhead && span.high - span.tread <= self.climb;
        self.keeps_all || self.window.numbers(cells, row).any(|column| self.columns.spans_in(column).any(bears_on))
    }

    fn add<const IS_TREAD: bool>(&mut self, face: &Face) -> Result<()> {
        let extent = Extent::of(face);
        let [across, rows] = self.window.crop(&extent);
        let most_cells = across.len() * rows.len();
        let is_needless = || !rows.clone().any(|row| self.matters(&across, row, extent.heights));
        if most_cells == 0 || !IS_TREAD && most_cells <= FEW_CELLS && is_needless() {
            return Ok(());
        }
        self.columns.make_room(most_cells)?;
        let triangle = Triangle::new(face);
        for (row, slice) in triangle.slices(rows, extent.rows[0] == extent.rows[1]) {
            let [least, greatest] = range(slice.map(|spot| spot.x));
            let cells = match extent.columns {
                [first, last] if first == last => across.clone(),
                _ => floor(least).max(across.start)..ceil(greatest).min(across.end),
            };
            let [low, high] = range(slice.map(|spot| spot.y));
            let whole = [round(low), round(high)];
            if cells.is_empty() || !IS_TREAD && !self.matters(&cells, row, whole) {
                continue;
            }
            let is_even = low == high || greatest - f64::from(cells.start) <= 1.0 && least >= f64::from(cells.start);
            let (area, rise) = if IS_TREAD { (face.area, face.rise.unwrap_or(0)) } else { (0, 0) };
            let centres = if IS_TREAD { triangle.centres(row) } else { Default::default() };
            let span = |cell: i32, [low, high]: [i32; 2]| {
                let centre = match IS_TREAD && centres.columns.contains(&cell) {
                    true if low == high => high,
                    true => centres.height(cell),
                    false => ABSENT,
                };
                let tread = if IS_TREAD { high } else { ABSENT };
                Span { low, high, tread, centre, next: 0, rise, tread_area: area, centre_area: area }
            };
            let numbered = self.window.numbers(&cells, row).zip(cells.clone());
            if is_even {
                numbered.for_each(|(column, cell)| self.columns.insert(column, span(cell, whole)));
                continue;
            }
            self.measure(&slice, cells.start, cells.end - 1);
            for ((column, cell), heights) in numbered.zip(&self.heights[1..]) {
                self.columns.insert(column, span(cell, heights.map(round)));
            }
        }
        Ok(())
    }

    /// A slice is highest and lowest within a cell at a corner, or where an edge crosses the cell's side.
    #[inline(always)]
    fn measure(&mut self, slice: &[Spot; 5], first: i32, last: i32) {
        let heights = &mut self.heights[..(last - first + 3) as usize];
        heights.fill([f64::MAX, f64::MIN]);
        let mut include = |cell: i32, y: f64| {
            let [low, high] = &mut heights[(cell - first + 1) as usize];
            (*low, *high) = (lesser(*low, y), greater(*high, y));
        };
        let placed = slice.map(|corner| (corner, floor(corner.x)));
        let mut previous = placed[4];
        for corner in placed {
            include(corner.1.max(first - 1).min(last + 1), corner.0.y);
            if corner.0.x == f64::from(corner.1) && (first..=last + 1).contains(&corner.1) {
                include(corner.1 - 1, corner.0.y);
            }
            let other = std::mem::replace(&mut previous, corner);
            if other.1 == corner.1 {
                continue;
            }
            let ((left, left_cell), (right, right_cell)) =
                if other.1 < corner.1 { (other, corner) } else { (corner, other) };
            let y_per_x = (right.y - left.y) / (right.x - left.x);
            for side in (left_cell + 1).max(first)..right_cell.min(last + 1) + 1 {
                let y = left.y + (f64::from(side) - left.x) * y_per_x;
                include(side - 1, y);
                include(side, y);
            }
        }
    }
}

#[inline(always)]
fn range([a, b, c, d, e]: [f64; 5]) -> [f64; 2] {
    [lesser(lesser(lesser(a, b), lesser(c, d)), e), greater(greater(greater(a, b), greater(c, d)), e)]
}
