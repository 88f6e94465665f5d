//! The places to stand in a window, and which of them join.

use glam::DVec2;

use super::Window;
use super::columns::{ABSENT, Columns};
use crate::bake::input::AREA_BLOCKED;
use crate::bake::rules::Rules;
use crate::error::{Result, reserve};
use crate::geometry::Bounds;
use crate::geometry::lattice::round;
use crate::pathdata::{Grid, HEIGHT_STEPS_PER_METRE, STEPS_PER_CELL};

/// In place of an index.
pub(in crate::bake) const NONE: u32 = u32::MAX;
/// Directions, as indices into [`Floors::links`]: +x, +z, -x and -z.
pub(in crate::bake) const EAST: usize = 0;
pub(in crate::bake) const SOUTH: usize = 1;
pub(in crate::bake) const WEST: usize = 2;
pub(in crate::bake) const NORTH: usize = 3;

/// Millimetres by which something may stick out of the ground without being stood on.
const FLUSH: i32 = 20;

#[derive(Clone, Copy)]
pub(in crate::bake) struct Floor {
    /// The height of the ground at the cell's centre.
    pub ground: i32,
    /// The highest point of the ground in the cell, and the lowest of what is above.
    top: i32,
    ceiling: i32,
    rise: u16,
    pub area: u8,
    covers_centre: bool,
}

/// Floors are numbered by column, row after row, and within a column from the bottom up.
#[derive(Default)]
pub(in crate::bake) struct Floors {
    pub window: Window,
    /// Each column's first floor, and one more entry to end the last.
    pub starts: Vec<u32>,
    pub all: Vec<Floor>,
    /// The floor that each leads to in each direction, or [`NONE`]. Links go both ways, and ignore `kept`.
    pub links: Vec<[u32; 4]>,
    /// Whether each is part of the mesh.
    pub kept: Vec<bool>,
}

impl Floors {
    /// The floors of a cell, counted from the window's corner.
    pub(in crate::bake) fn in_cell(&self, x: i32, z: i32) -> std::ops::Range<u32> {
        let column = (z * self.window.side + x) as usize;
        self.starts[column]..self.starts[column + 1]
    }

    pub(super) fn gather(
        &mut self,
        window: Window,
        columns: &Columns,
        rules: &Rules,
        mut is_in_solid: impl FnMut(usize, i32) -> bool,
    ) -> Result<()> {
        self.window = window;
        self.starts.resize(columns.lowest.len() + 1, 0);
        self.all.clear();
        self.links.clear();
        reserve(&mut self.all, columns.spans.len(), "cells")?;
        for (column, (&lowest, start)) in columns.lowest.iter().zip(&mut self.starts).enumerate() {
            *start = self.all.len() as u32;
            let mut above = columns.spans.get(lowest as usize);
            while let Some(span) = above {
                above = columns.spans.get(span.next as usize);
                let covers_centre =
                    span.high - span.centre <= (rules.climb + 2 * i32::from(span.rise)).min(rules.height - 1);
                let area = if covers_centre { span.centre_area } else { span.tread_area };
                // What sticks out of the ground by less than a step is stepped on, whatever its slope.
                let has_footing = span.tread != ABSENT && span.high - span.tread <= rules.climb && area != AREA_BLOCKED;
                if !has_footing || is_in_solid(column, span.high + rules.height / 2) {
                    continue;
                }
                let ground = if covers_centre && span.high - span.tread <= FLUSH { span.centre } else { span.high };
                let ceiling = above.map_or(-ABSENT, |above| above.low);
                self.all.push(Floor { ground, top: span.high, ceiling, rise: span.rise, area, covers_centre });
            }
        }
        self.starts[columns.lowest.len()] = self.all.len() as u32;
        reserve(&mut self.links, self.all.len(), "cells")?;
        self.links.resize(self.all.len(), [NONE; 4]);
        self.kept.clear();
        self.kept.resize(self.all.len(), true);
        Ok(())
    }

    /// Joins floors of neighbouring cells that are a step apart, or on one slope, with headroom between them.
    pub(super) fn join(&mut self, rules: &Rules) {
        let (side, climb, height) = (self.window.side as usize, rules.climb, rules.height);
        let (all, links) = (&self.all[..], &mut self.links[..self.all.len()]);
        let joins = |here: &Floor, there: &Floor| {
            let apart = (here.top - there.top).abs();
            (apart <= climb || apart <= (i32::from(here.rise.max(there.rise)) + 1).min(height - 1))
                && here.ceiling.min(there.ceiling) - here.top.max(there.top) >= height
        };
        let mut join_columns = |[a, a_end]: [u32; 2], [b, b_end]: [u32; 2], direction: usize| {
            // Storeys are over a height apart, so a floor joins at most one of a column's.
            let (mut a, mut b) = (a as usize, b as usize);
            while a < a_end as usize && b < b_end as usize {
                let (here, there) = (&all[a], &all[b]);
                if joins(here, there) {
                    (links[a][direction], links[b][direction + 2]) = (b as u32, a as u32);
                    (a, b) = (a + 1, b + 1);
                } else if here.top < there.top {
                    a += 1;
                } else {
                    b += 1;
                }
            }
        };
        for z in 0..side {
            let row = &self.starts[z * side..=(z + 1) * side];
            if row[0] == row[side] {
                continue;
            }
            row.array_windows().for_each(|&[a, b, c]| join_columns([a, b], [b, c], EAST));
            let next_row = self.starts.get((z + 1) * side..=(z + 2) * side).unwrap_or_default();
            row.array_windows().zip(next_row.array_windows()).for_each(|(&a, &b)| join_columns(a, b, SOUTH));
        }
    }

    /// Drops cells at a ledge that the ground barely reaches into, and rungs: ledges that climb like a ladder.
    pub(super) fn drop_false_ground(&mut self, rules: &Rules) {
        let steepest_stair = rules.climb + round(rules.steepest * rules.grid.cell() * HEIGHT_STEPS_PER_METRE);
        let is_false = |&index: &usize| {
            let (floor, links) = (&self.all[index], self.links[index]);
            let is_rung = |direction: usize| {
                let ends = self.all.get(links[direction] as usize).zip(self.all.get(links[direction + 2] as usize));
                ends.is_some_and(|(a, b)| (a.top - b.top).abs() > steepest_stair.max(2 * i32::from(floor.rise) + 2))
            };
            !floor.covers_centre && links.contains(&NONE) || is_rung(EAST) || is_rung(SOUTH)
        };
        let dropped: Vec<usize> = (0..self.all.len()).filter(is_false).collect();
        for index in dropped {
            self.kept[index] = false;
            for (direction, link) in std::mem::replace(&mut self.links[index], [NONE; 4]).into_iter().enumerate() {
                if let Some(back) = self.links.get_mut(link as usize) {
                    back[direction ^ 2] = NONE;
                }
            }
        }
    }

    pub(super) fn crop(&mut self, bounds: Bounds, grid: &Grid) {
        let Window { x: first_x, z: first_z, side, .. } = self.window;
        for (x, z) in (0..side).flat_map(|z| (0..side).map(move |x| (x, z))) {
            let centre = (DVec2::new(f64::from(first_x + x), f64::from(first_z + z)) + 0.5) * f64::from(STEPS_PER_CELL);
            for index in self.in_cell(x, z).map(|index| index as usize) {
                self.kept[index] &= bounds.contains(grid.position(centre, f64::from(self.all[index].ground)));
            }
        }
    }
}
