//! Finds the bodies near a point. The grid wraps round, so its size follows the number of bodies and not the level's.

use super::figure::STEPS_PER_METRE;
use super::{Badge, Crowd, Figure, Spot};
use crate::error::{Result, reserve};
use crate::geometry::DVec3;

pub(super) const LANES: usize = 8;
/// A cell is at least this many mean radii wide.
const CELL_IN_RADII: f32 = 6.0;
/// Only so many bodies of one row are looked at, so that thousands on one spot cost no more than a crush does.
const MOST_IN_A_ROW: usize = 192;
const SLOT_BITS: u32 = 20;
const DISTANCE_LEVELS: f32 = 1000.0;

/// The slots of the nearest bodies, nearest first.
#[derive(Clone, Copy, Debug)]
pub(in crate::action) struct Neighbours(pub(super) [u32; LANES]);

impl Neighbours {
    const VACANT: u32 = u32::MAX;
    pub(in crate::action) const NONE: Self = Self([Self::VACANT; LANES]);

    pub(in crate::action) fn is_empty(&self) -> bool {
        self.0[0] == Self::VACANT
    }

    pub(in crate::action) fn are_many(&self) -> bool {
        self.0[LANES / 2] != Self::VACANT
    }

    pub(super) fn slots(&self) -> impl Iterator<Item = usize> + use<> {
        self.0.into_iter().take_while(|&slot| slot != Self::VACANT).map(|slot| slot as usize)
    }
}

#[derive(Clone, Copy, Default)]
struct Entry {
    spot: Spot,
    radius: f32,
    slot: u32,
}

#[derive(Default)]
pub(super) struct Grid {
    /// A cell is `1 << cell_shift` steps wide, and there are `1 << side_shift` of them each way.
    cell_shift: u32,
    side_shift: u32,
    /// Where each cell's entries start, row by row. One more cell holds the giants, which every query looks at.
    starts: Vec<u32>,
    entries: Vec<Entry>,
    /// The greatest radius of any but the giants.
    widest: f32,
}

fn side_shift_for(slots: usize) -> u32 {
    slots.next_power_of_two().ilog2().div_ceil(2).max(2)
}

impl Grid {
    pub(super) fn make_room(&mut self, slots: usize) -> Result<()> {
        let cells = (1usize << (2 * side_shift_for(slots))) + 3;
        let more = [cells.saturating_sub(self.starts.len()), slots.saturating_sub(self.entries.len())];
        reserve(&mut self.starts, more[0], "cells")?;
        reserve(&mut self.entries, more[1], "bodies")
    }

    pub(super) fn rebuild(&mut self, figures: &[Figure]) {
        let solid = || figures.iter().zip(0..).filter(|(figure, _)| figure.is_solid());
        let (count, radii) = solid().fold((0, 0.0), |(count, sum), (figure, _)| (count + 1, sum + figure.radius));
        let cell = ((CELL_IN_RADII * radii / count.max(1) as f32).clamp(0.5, 1e3) * STEPS_PER_METRE) as u32;
        (self.cell_shift, self.side_shift) = (cell.next_power_of_two().ilog2().min(21), side_shift_for(figures.len()));
        let (cell_shift, side_shift, giants) = (self.cell_shift, self.side_shift, 1 << (2 * self.side_shift));
        let giant = (1 << cell_shift) as f32 / STEPS_PER_METRE / 2.0;
        let cell_of = |Figure { spot, radius, .. }: &Figure| {
            let [column, row] = [spot.x, spot.z].map(|steps| (steps >> cell_shift) as usize % (1 << side_shift));
            if *radius > giant { giants } else { row << side_shift | column }
        };
        self.starts.clear();
        self.starts.resize(giants + 3, 0);
        self.entries.resize(count, Entry::default());
        solid().for_each(|(figure, _)| self.starts[cell_of(figure) + 2] += 1);
        let (mut total, mut widest) = (0, 0.0);
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        for (figure @ &Figure { spot, radius, .. }, slot) in solid() {
            let next = &mut self.starts[cell_of(figure) + 1];
            self.entries[*next as usize] = Entry { spot, radius, slot };
            *next += 1;
            widest = if radius > widest && radius <= giant { radius } else { widest };
        }
        self.widest = widest;
    }

    /// Gives runs of entries, among which is every body whose edge is within `range` of the spot.
    #[inline]
    fn runs(&self, spot: Spot, range: f32, mut visit: impl FnMut(&[Entry])) {
        if self.entries.is_empty() {
            return;
        }
        let (side, reach) = (1usize << self.side_shift, ((range + self.widest) * STEPS_PER_METRE) as i64);
        let [(column, columns), (row, rows)] = [spot.x, spot.z].map(|steps| {
            let [first, last] = [-reach, reach].map(|by| (i64::from(steps) + by) >> self.cell_shift);
            (first as usize % side, side.min((last - first) as usize + 1))
        });
        let mut cells =
            |first: usize, past: usize| visit(&self.entries[self.starts[first] as usize..self.starts[past] as usize]);
        for row in (row..row + rows).map(|row| (row % side) * side) {
            cells(row + column, row + side.min(column + columns));
            if column + columns > side {
                cells(row, row + column + columns - side);
            }
        }
        cells(side * side, side * side + 1);
    }

    pub(super) fn memory(&self) -> usize {
        self.starts.capacity() * size_of::<u32>() + self.entries.capacity() * size_of::<Entry>()
    }
}

impl Crowd {
    /// Visits every solid body, on any storey, whose edge is within `range` metres of a point as seen from above.
    #[cfg_attr(not(test), expect(dead_code, reason = "for steering that looks further than avoidance does"))]
    pub(crate) fn near(&self, point: DVec3, range: f32, mut visit: impl FnMut(&Figure, &Badge)) {
        let spot = Spot::of(point);
        self.grid.runs(spot, range, |run| {
            for entry in run.iter().filter(|entry| spot.offset_to(entry.spot).length() - entry.radius <= range) {
                visit(&self.figures[entry.slot as usize], &self.badges[entry.slot as usize]);
            }
        });
    }

    /// The bodies on its own storey whose edges are nearest to the body in a slot, within `range` of its middle.
    pub(in crate::action) fn neighbours(&self, own: u32, range: f32) -> Neighbours {
        let (spot, badge) = (self.figures[own as usize].spot, &self.badges[own as usize]);
        let (scale, mut best) = (DISTANCE_LEVELS / range, [f32::MAX; LANES]);
        self.grid.runs(spot, range, |run| {
            let surplus = run.len().saturating_sub(MOST_IN_A_ROW);
            let first = if surplus == 0 { 0 } else { own as usize % (surplus + 1) };
            for entry in &run[first..first + run.len() - surplus] {
                let distance = spot.offset_to(entry.spot).length() - entry.radius;
                // Positive floats order as their bits do, so one key sorts by distance and then by slot.
                let key = f32::from_bits((u32::from((distance * scale) as u16) + 16) << SLOT_BITS | entry.slot);
                if distance > range || key > best[LANES - 1] || entry.slot == own {
                    continue;
                }
                let other = &self.badges[entry.slot as usize];
                let above = (other.position.y - badge.position.y) as f32;
                if above <= badge.height && -above <= other.height {
                    best = std::array::from_fn(|lane| {
                        let shifted = if lane > 0 && best[lane - 1] > key { best[lane - 1] } else { key };
                        if best[lane] < shifted { best[lane] } else { shifted }
                    });
                }
            }
        });
        Neighbours(best.map(|key| if key < f32::MAX { key.to_bits() % (1 << SLOT_BITS) } else { Neighbours::VACANT }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Random;

    #[test]
    fn queries_find_what_looking_at_every_body_finds() {
        let mut random = Random::new(1);
        for (count, side, origin) in [(3, 5.0, 0.0), (400, 30.0, -15.0), (400, 300.0, 190_000.0)] {
            let mut crowd = Crowd::default();
            crowd.make_room(count).unwrap();
            for (slot, (figure, badge)) in crowd.figures.iter_mut().zip(&mut crowd.badges).enumerate() {
                let [x, z] = [(); 2].map(|()| origin + side * random.fraction());
                (badge.position, badge.height) = (DVec3::new(x, (slot % 3 / 2 * 4) as f64, z), 1.8);
                figure.spot = Spot::of(badge.position);
                figure.radius = if slot % 97 == 96 { 7.0 } else { random.fraction() as f32 };
            }
            crowd.index();
            for (own, badge) in crowd.badges.iter().enumerate() {
                let gap = |slot: usize| {
                    (crowd.badges[slot].position - badge.position).with_y(0.0).length() as f32
                        - crowd.figures[slot].radius
                };
                let mut found = 0;
                crowd.near(badge.position, 6.0, |_, _| found += 1);
                let within = |range: f32| (0..count).filter(move |&slot| gap(slot) <= range);
                assert!((within(5.999).count()..=within(6.001).count()).contains(&found));
                let beside =
                    within(6.0).filter(|&slot| slot != own && crowd.badges[slot].position.y == badge.position.y);
                let mut gaps: Vec<f32> = beside.map(|slot| gap(slot).max(0.0)).collect();
                gaps.sort_by(f32::total_cmp);
                let listed: Vec<f32> =
                    crowd.neighbours(own as u32, 6.0).slots().map(|slot| gap(slot).max(0.0)).collect();
                assert_eq!(listed.len(), gaps.len().min(LANES));
                assert!(listed.iter().zip(&gaps).all(|(a, b)| (a - b).abs() < 0.01), "{listed:?} {gaps:?}");
            }
        }
    }
}
