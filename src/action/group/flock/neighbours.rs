//! Separation, alignment and cohesion, over a hashed grid of a flock's members.

use glam::{IVec3, Vec3};

use super::FlockSettings;
use crate::action::group::Member;
use crate::error::held;
use crate::geometry::DVec3;

/// A member heeds those within so many spacings.
const RANGE: f32 = 2.0;
/// Of one row of cells, so that a flock on one spot costs no more than any other.
const MOST_IN_A_ROW: usize = 48;
/// On the ground, heights count so many times over, so that herds on different storeys ignore one another.
const STOREYS: f32 = 1.5;

#[derive(Clone, Copy, Default)]
struct Entry {
    /// From the flock's middle, in units of the range.
    position: Vec3,
    velocity: Vec3,
}

#[derive(Default)]
pub(super) struct Neighbourhood {
    /// By bucket. Cells that follow one another along X have buckets that do.
    entries: Vec<Entry>,
    starts: Vec<u32>,
    /// By member: its entry.
    places: Vec<u32>,
    flies: bool,
}

impl Neighbourhood {
    pub(super) fn count(&self) -> usize {
        self.entries.len()
    }

    fn cell(&self, position: Vec3) -> IVec3 {
        position.with_y(if self.flies { position.y } else { 0.0 }).floor().as_ivec3()
    }

    fn bucket(&self, cell: IVec3) -> usize {
        let row = (cell.y.wrapping_mul(0x2545_F491) ^ cell.z).wrapping_mul(0x2C1B_3C6D) >> 12;
        row.wrapping_add(cell.x) as u32 as usize & (self.starts.len() - 3)
    }

    pub(super) fn rebuild(&mut self, members: &[Member], middle: DVec3, settings: &FlockSettings) {
        let scale = Vec3::new(1.0, if settings.flies { 1.0 } else { STOREYS }, 1.0) / (RANGE * settings.spacing);
        let position = |member: &Member| (member.position - middle).as_vec3() * scale;
        self.flies = settings.flies;
        self.starts.clear();
        self.starts.resize((2 * members.len()).next_power_of_two().max(256) + 2, 0);
        self.places.clear();
        for member in members {
            let bucket = self.bucket(self.cell(position(member)));
            self.places.push(bucket as u32);
            self.starts[bucket + 2] += 1;
        }
        (1..self.starts.len()).for_each(|bucket| self.starts[bucket] += self.starts[bucket - 1]);
        self.entries.resize(members.len(), Entry::default());
        for (member, place) in members.iter().zip(&mut self.places) {
            let next = &mut self.starts[*place as usize + 1];
            self.entries[*next as usize] = Entry { position: position(member), velocity: member.velocity };
            (*place, *next) = (*next, *next + 1);
        }
    }

    /// Visits the entries within range of one, other than itself.
    fn near(&self, own: usize, mut visit: impl FnMut(usize, Vec3, f32)) {
        let (here, buckets) = (self.entries[own].position, self.starts.len() - 2);
        let (cell, layers) = (self.cell(here), i32::from(self.flies));
        for (y, z) in (-layers..=layers).flat_map(|y| (-1..=1).map(move |z| (y, z))) {
            let first = self.bucket(cell.wrapping_add(IVec3::new(-1, y, z)));
            for [from, to] in [[first, (first + 3).min(buckets)], [0, (first + 3).saturating_sub(buckets)]] {
                let (from, to) = (self.starts[from] as usize, self.starts[to] as usize);
                let from =
                    from.max(own.min(to).saturating_sub(MOST_IN_A_ROW / 2).min(to.saturating_sub(MOST_IN_A_ROW)));
                for (index, entry) in (from..).zip(&self.entries[from..to.min(from + MOST_IN_A_ROW)]) {
                    let offset = entry.position - here;
                    if offset.length_squared() < 1.0 && index != own {
                        visit(index, offset, offset.length());
                    }
                }
            }
        }
    }

    /// What a member's neighbours make it want, where 1 is a full urge.
    pub(super) fn urge(&self, member: usize, settings: &FlockSettings, top_speed: f32) -> Vec3 {
        let own = self.places[member] as usize;
        let (mut away, mut offsets, mut velocities, mut count) = (Vec3::ZERO, Vec3::ZERO, Vec3::ZERO, 0.0);
        self.near(own, |other, offset, distance| {
            let crowding = 1.0 - RANGE * distance;
            if crowding > 0.0 {
                away -= crowding * if distance > 1e-6 { offset / distance } else { parting(own, other) };
            }
            (offsets, velocities, count) = (offsets + offset, velocities + self.entries[other].velocity, count + 1.0);
        });
        if count == 0.0 {
            return Vec3::ZERO;
        }
        let mismatch = (velocities / count - self.entries[own].velocity) / top_speed.max(0.01);
        (4.0 * away).clamp_length_max(3.0) * settings.separation
            + 2.0 * mismatch.clamp_length_max(1.0) * settings.alignment
            + offsets / count * settings.cohesion
    }

    pub(super) fn memory(&self) -> usize {
        held(&self.entries) + held(&self.starts) + held(&self.places)
    }
}

/// The way toward the other of two on one spot, which is opposite for each.
fn parting(own: usize, other: usize) -> Vec3 {
    let (sine, cosine) = libm::sincosf((own + other) as f32 * 2.4);
    Vec3::new(cosine, 0.0, sine) * if own < other { 1.0 } else { -1.0 }
}
