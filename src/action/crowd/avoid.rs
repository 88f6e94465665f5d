//! Avoidance, with one neighbour in each SIMD lane. It has three layers, from far to near:
//!
//! 1. A body *dodges* the collisions that it foresees, with a leaning to its right.
//! 2. It *gives way* to a neighbour of higher [`Rank`] that is about to touch it, and borrows that rank meanwhile, so a
//!    whole file backs out of a passage. This is priority inheritance, after Okumura and others' PIBT (2019).
//! 3. It *keeps clear*: it never closes a gap faster than it could stop, whatever its rank.

use glam::Vec2;
use wide::bytemuck::cast;
use wide::{f32x4, f32x8, i32x8};

use super::figure::STEPS_PER_METRE;
use super::grid::LANES;
use super::{Crowd, Figure, Neighbours, Rank};

/// Seconds ahead that collisions are foreseen, and the least time over which a dodge is spread.
const FORESIGHT: f32 = 3.0;
const QUICKEST_DODGE: f32 = 0.4;
/// As shares of the two radii: the room that bodies like to pass with, and how far to its right one must be for the
/// other to pass on the left.
const ELBOW_ROOM: f32 = 0.2;
const KEEP_RIGHT: f32 = 0.5;
/// The share of a dodge that each of two equals makes. It is over a half, as each also reacts to the other's part.
const SHARE: f32 = 0.7;
/// Seconds over which a gap may be closed, and an overlap is undone.
const CLOSING_TIME: f32 = 0.2;
const PARTING_TIME: f32 = 0.25;
/// The share of a neighbour's retreat that a body counts on.
const TRUST: f32 = 0.5;
/// As shares of the two radii: an overlap that is let be, and one so deep that bodies part through one another.
const SLACK: f32 = 0.02;
const TANGLED: f32 = 0.25;
/// Makes the bits of any rank those of a normal float, which lanes can compare.
const RANK_BIAS: u32 = 1 << 24;

/// What a body brings to avoidance.
#[derive(Clone, Copy)]
pub(in crate::action) struct Bearing {
    pub preferred: Vec2,
    pub top_speed: f32,
    /// Metres that it will go before it stops or turns; nothing beyond is dodged.
    pub clear_run: f32,
    /// Its own, and the one that it showed in the last step, which may be borrowed.
    pub rank: Rank,
    pub shown_rank: Rank,
}

/// A body's neighbours, as seen from it.
pub(in crate::action) struct Company {
    /// Unit vectors toward them.
    toward: Lanes,
    distance: f32x8,
    /// The sums of the two radii.
    reach: f32x8,
    velocity: Lanes,
    wish: Lanes,
    rank: f32x8,
    /// The most speed toward each that keeps clear of it.
    limit: f32x8,
}

#[derive(Clone, Copy)]
struct Lanes {
    x: f32x8,
    z: f32x8,
}

impl Lanes {
    fn splat(vector: Vec2) -> Self {
        Self { x: f32x8::splat(vector.x), z: f32x8::splat(vector.y) }
    }

    fn dot(self, other: Self) -> f32x8 {
        self.x * other.x + self.z * other.z
    }

    fn times(self, factor: f32x8) -> Self {
        Self { x: self.x * factor, z: self.z * factor }
    }

    fn right(self) -> Self {
        Self { x: -self.z, z: self.x }
    }

    fn lane(self, lane: usize) -> Vec2 {
        Vec2::new(self.x.as_array()[lane], self.z.as_array()[lane])
    }

    /// In a fixed order, whatever the width of the machine's vectors.
    fn sum(self) -> Vec2 {
        let total = |lanes: f32x8| {
            let [low, high]: [f32x4; 2] = cast(lanes);
            let [a, b, c, d] = (low + high).to_array();
            (a + c) + (b + d)
        };
        Vec2::new(total(self.x), total(self.z))
    }
}

fn all(value: f32) -> f32x8 {
    f32x8::splat(value)
}

fn ranked(rank: Rank) -> f32x8 {
    all(f32::from_bits(rank.0 + RANK_BIAS))
}

/// The first lane with the greatest value, if that is above a trifle.
fn worst(values: f32x8) -> Option<usize> {
    values
        .simd_gt(all(1e-4))
        .any()
        .then(|| values.simd_eq(all(greatest(values))).to_bitmask().trailing_zeros() as usize % LANES)
}

fn greatest(values: f32x8) -> f32 {
    let [low, high]: [f32x4; 2] = cast(values);
    let ([a, b, c, d], larger) = (low.fast_max(high).to_array(), |a: f32, b: f32| if a > b { a } else { b });
    larger(larger(a, c), larger(b, d)) + 0.0
}

/// One row of each figure, as a column for each field.
#[inline(always)]
fn columns(figures: [&Figure; LANES], row: impl Fn(&Figure) -> [f32; 4]) -> [f32x8; 4] {
    let row = |lane: usize| f32x4::from_array(row(figures[lane]));
    let low = f32x4::transpose([row(0), row(1), row(2), row(3)]);
    let high = f32x4::transpose([row(4), row(5), row(6), row(7)]);
    [cast([low[0], high[0]]), cast([low[1], high[1]]), cast([low[2], high[2]]), cast([low[3], high[3]])]
}

/// Two bodies on the very same spot part along a line that both work out alike.
#[cold]
fn part_twins(offset: Lanes, own: u32, neighbours: &Neighbours) -> Lanes {
    let (mut x, mut z) = (offset.x.to_array(), offset.z.to_array());
    for (lane, &other) in neighbours.0.iter().enumerate().filter(|&(lane, _)| offset.lane(lane) == Vec2::ZERO) {
        let pair = (own.min(other).wrapping_mul(0x9E37_79B9) ^ own.max(other)).wrapping_mul(0x85EB_CA6B);
        let part = |bits: u32| (f32::from(bits as u8) - 127.5) * if own < other { 1e-6 } else { -1e-6 };
        (x[lane], z[lane]) = (part(pair >> 24), part(pair >> 16));
    }
    Lanes { x: f32x8::from_array(x), z: f32x8::from_array(z) }
}

impl Company {
    /// A body that `squeezes` by sees only those that give way to nobody.
    #[inline(always)]
    pub(in crate::action) fn of(
        crowd: &Crowd,
        own: u32,
        radius: f32,
        neighbours: &Neighbours,
        squeezes: bool,
        dt: f32,
    ) -> Self {
        let figures =
            std::array::from_fn(|lane| crowd.figures.get(neighbours.0[lane] as usize).unwrap_or(&Figure::ABSENT));
        let bits = |steps: i32| f32::from_bits(steps as u32);
        let [x, z, velocity_x, velocity_z] =
            columns(figures, |it| [bits(it.spot.x), bits(it.spot.z), it.velocity.x, it.velocity.y]);
        let [wish_x, wish_z, radii, rank] =
            columns(figures, |it| [it.wish.x, it.wish.y, it.radius, f32::from_bits(it.rank.0)]);
        let rank: f32x8 = cast(cast::<_, i32x8>(rank) + i32x8::splat(RANK_BIAS as i32));
        let spot = crowd.figures[own as usize].spot;
        let metres = |steps: f32x8, own: i32| {
            (cast::<_, i32x8>(steps) - i32x8::splat(own)).round_float() * all(1.0 / STEPS_PER_METRE)
        };
        let mut offset = Lanes { x: metres(x, spot.x), z: metres(z, spot.z) };
        if offset.dot(offset).simd_eq(f32x8::ZERO).any() {
            offset = part_twins(offset, own, neighbours);
        }
        let (distance, velocity) = (offset.dot(offset).sqrt(), Lanes { x: velocity_x, z: velocity_z });
        let (toward, mut reach) = (offset.times(f32x8::ONE / distance), radii + all(radius));
        if squeezes {
            reach = rank.simd_ge(ranked(Rank::FIRM)).select(reach, all(Figure::ABSENT.radius));
        }
        let closing = (distance - reach).fast_max(f32x8::ZERO) * all(1.0 / CLOSING_TIME.max(2.0 * dt));
        let limit = closing + velocity.dot(toward).fast_max(f32x8::ZERO) * all(TRUST);
        let limit = distance.simd_lt(reach * all(1.0 - TANGLED)).select(all(1e9), limit);
        Self { toward, distance, reach, velocity, wish: Lanes { x: wish_x, z: wish_z }, rank, limit }
    }

    /// What to add to the preferred velocity, so as to pass those that it would run into.
    #[inline(always)]
    pub(in crate::action) fn dodge(&self, own: &Bearing) -> Vec2 {
        let (preferred, speed) = (Lanes::splat(own.preferred), own.preferred.length());
        // One who wants to go the same way is followed while it is held up, and overtaken only if it is slower.
        let together = self.wish.dot(preferred);
        let is_fellow = together.simd_gt(f32x8::ZERO)
            & (together * together).simd_gt(self.wish.dot(self.wish) * all(0.5 * speed * speed));
        let approach = Lanes {
            x: preferred.x - is_fellow.select(self.wish.x, self.velocity.x),
            z: preferred.z - is_fellow.select(self.wish.z, self.velocity.z),
        };
        let per_speed = f32x8::ONE / approach.dot(approach).fast_max(all(1e-4)).sqrt();
        let heading = approach.times(per_speed);
        let (ahead, aside) =
            (self.toward.dot(heading) * self.distance, self.toward.dot(heading.right()) * self.distance);
        let (time, room) = (ahead * per_speed, self.reach * all(1.0 + ELBOW_ROOM));
        let is_oncoming = self.wish.dot(preferred).simd_lt(f32x8::ZERO);
        let goes_right = aside.simd_lt(self.reach * is_oncoming.select(all(KEEP_RIGHT), all(0.05)));
        let shift = goes_right.select((aside + room).fast_max(f32x8::ZERO), (aside - room).fast_min(f32x8::ZERO));
        let [own_class, next_class] = own.rank.class().map(ranked);
        let share = self
            .rank
            .simd_ge(next_class)
            .select(f32x8::ONE, self.rank.simd_lt(own_class).select(all(1.0 - SHARE), all(SHARE)));
        let until_contact = (ahead - self.reach) * per_speed;
        let urgency = (f32x8::ONE - until_contact * all(1.0 / FORESIGHT)).fast_max(f32x8::ZERO).fast_min(f32x8::ONE);
        let mut matters = ahead.simd_gt(f32x8::ZERO)
            & self.reach.simd_gt(f32x8::ZERO)
            & (until_contact * all(speed)).simd_lt(all(own.clear_run));
        if speed == 0.0 {
            matters &= self.rank.simd_gt(ranked(own.shown_rank)) & self.wish.dot(self.toward).simd_lt(f32x8::ZERO);
        }
        heading.right().times(matters & (shift * share * urgency / time.fast_max(all(QUICKEST_DODGE)))).sum()
    }

    /// Backs away from the neighbour of higher rank that presses hardest, and gives the rank that it lends.
    #[inline(always)]
    pub(in crate::action) fn give_way(&self, own: &Bearing, wish: &mut Vec2) -> Option<Rank> {
        let pressing = self.wish.dot(self.toward);
        let allowed = pressing + (self.distance - self.reach).fast_max(f32x8::ZERO) * all(1.0 / PARTING_TIME);
        // An equal who is behind waits its turn.
        let is_ahead = self.toward.dot(Lanes::splat(own.preferred)).simd_ge(all(-0.3 * own.preferred.length()));
        let has_right =
            self.rank.simd_gt(ranked(own.shown_rank)) & (is_ahead | self.rank.simd_ge(ranked(own.rank.class()[1])));
        let excess = has_right & pressing.simd_lt(all(-0.05)) & (self.toward.dot(Lanes::splat(*wish)) - allowed);
        let lane = worst(excess)?;
        *wish -= self.toward.lane(lane) * excess.as_array()[lane];
        Some(Rank(self.rank.as_array()[lane].to_bits() - RANK_BIAS).lent())
    }

    /// The velocity that undoes its overlaps.
    #[inline(always)]
    pub(in crate::action) fn parting(&self) -> Vec2 {
        let overlaps = self.distance.simd_lt(self.reach * all(1.0 - SLACK));
        if overlaps.none() {
            return Vec2::ZERO;
        }
        self.toward.times(overlaps & ((self.distance - self.reach) * all(1.0 / PARTING_TIME))).sum()
    }

    /// The velocity near `wanted` that keeps clear of all, and the rank of the one most in the way.
    #[inline(always)]
    pub(in crate::action) fn keep_clear(&self, wanted: Vec2) -> Option<(Vec2, Rank)> {
        let lane = worst(self.toward.dot(Lanes::splat(wanted)) - self.limit)?;
        let normal = self.toward.lane(lane);
        let (foot, along) = (normal * self.limit.as_array()[lane], normal.perp() * normal.perp_dot(wanted));
        // It slides along the worst limit until it meets another.
        let foot = foot * self.share_of(Vec2::ZERO, foot);
        Some((foot + along * self.share_of(foot, along), Rank(self.rank.as_array()[lane].to_bits() - RANK_BIAS)))
    }

    /// How much of `more` can be added to a velocity that keeps clear, from 0 to 1.
    #[inline(always)]
    pub(in crate::action) fn share_of(&self, velocity: Vec2, more: Vec2) -> f32 {
        let left = (self.limit - self.toward.dot(Lanes::splat(velocity))).fast_max(f32x8::ZERO) + all(1e-3);
        1.0 / greatest(self.toward.dot(Lanes::splat(more)) / left).max(1.0)
    }
}
