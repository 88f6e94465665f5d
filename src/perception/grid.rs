//! Finds the agents near a point. The cells wrap round, so memory follows the crowd and not the level, and the cells
//! of a row lie side by side.

use super::held;
use crate::error::{Result, reserve};
use crate::geometry::DVec3;

/// Metres. Well under a usual sight range.
const CELL: f64 = 8.0;

#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    pub x: f64,
    pub z: f64,
    pub slot: u32,
    pub team: u32,
}

#[derive(Default)]
pub(super) struct Grid {
    /// Cells along each side: a power of two.
    side: usize,
    /// Where each cell starts in `entries`, and then where the last ends.
    starts: Vec<u32>,
    entries: Vec<Entry>,
}

/// The shift makes truncation round down, which is much cheaper than `floor` on a plain x86-64.
fn line_of(coordinate: f64) -> usize {
    ((coordinate + 4e9) * (1.0 / CELL)) as i64 as usize
}

fn side_for(agents: usize) -> usize {
    agents.isqrt().next_power_of_two()
}

impl Grid {
    fn cell(&self, entry: &Entry) -> usize {
        (line_of(entry.z) & (self.side - 1)) * self.side + (line_of(entry.x) & (self.side - 1))
    }

    pub(super) fn make_room(&mut self, agents: usize) -> Result<()> {
        let cells = side_for(agents).pow(2) + 1;
        let more = [agents.saturating_sub(self.entries.len()), cells.saturating_sub(self.starts.len())];
        reserve(&mut self.entries, more[0], "agents in the grid")?;
        reserve(&mut self.starts, more[1], "cells of the grid")
    }

    /// A counting sort of at most `most` entries.
    pub(super) fn fill(&mut self, most: usize, entries: impl Iterator<Item = Entry> + Clone) {
        self.side = side_for(most);
        self.starts.clear();
        self.starts.resize(self.side * self.side + 1, 0);
        for entry in entries.clone() {
            let cell = self.cell(&entry);
            self.starts[cell] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.entries.resize(total as usize, Entry::default());
        for entry in entries {
            let cell = self.cell(&entry);
            self.starts[cell] -= 1;
            self.entries[self.starts[cell] as usize] = entry;
        }
    }

    /// Visits each agent that is within `range` as seen from above, once, but for those of the `skipped` team.
    #[inline]
    pub(super) fn near(&self, centre: DVec3, range: f64, skipped: Option<u32>, mut visit: impl FnMut(&Entry)) {
        if self.entries.is_empty() {
            return;
        }
        let span = |middle: f64| {
            let first = line_of(middle - range);
            (first & (self.side - 1), (line_of(middle + range) - first + 1).min(self.side))
        };
        let ((column, columns), (first_row, rows)) = (span(centre.x), span(centre.z));
        let (skipped, end) = (skipped.map_or(u64::MAX, u64::from), column + columns);
        for row in (first_row..first_row + rows).map(|row| (row & (self.side - 1)) * self.side) {
            for [from, to] in [[column, end.min(self.side)], [0, end.saturating_sub(self.side)]] {
                for run in self.entries[self.starts[row + from] as usize..self.starts[row + to] as usize].chunks(64) {
                    // Which entries pass is too random to branch on.
                    let mut passed = run.iter().enumerate().fold(0u64, |passed, (index, entry)| {
                        let (x, z) = (entry.x - centre.x, entry.z - centre.z);
                        let passes = (x * x + z * z <= range * range) & (u64::from(entry.team) != skipped);
                        passed | u64::from(passes) << index
                    });
                    while passed != 0 {
                        visit(&run[passed.trailing_zeros() as usize]);
                        passed &= passed - 1;
                    }
                }
            }
        }
    }

    pub(super) fn memory(&self) -> usize {
        held(&self.starts) + held(&self.entries)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Random;

    #[test]
    fn the_grid_finds_exactly_those_that_measuring_every_distance_does() {
        let (mut random, mut grid) = (Random::new(3), Grid::default());
        let mut point = || (DVec3::new(random.fraction(), 0.5, random.fraction()) - 0.5) * 400.0;
        for count in [0, 1, 7, 900] {
            let entry = |(at, slot): (DVec3, u32)| Entry { x: at.x, z: at.z, slot, team: slot % 3 };
            let entries: Vec<Entry> = (0..count).map(|slot| entry((point(), slot))).collect();
            grid.fill(entries.len(), entries.iter().copied());
            for range in [0.0, 5.0, 30.0, 100.0, 1e6].repeat(20) {
                let (centre, mut found) = (point(), Vec::new());
                grid.near(centre, range, Some(1), |entry| found.push(entry.slot));
                found.sort();
                let is_near = |it: &&Entry| it.team != 1 && DVec3::new(it.x, 0.0, it.z).distance(centre) <= range;
                assert_eq!(found, entries.iter().filter(is_near).map(|entry| entry.slot).collect::<Vec<_>>());
            }
        }
    }
}
