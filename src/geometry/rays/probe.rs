//! A segment in single precision, as one tree sees it, with a bound on what the rounding has cost.

use wide::{f32x4, f32x8};

use super::DVec3;
use super::segment::Segment;
use super::tree::{Node, Tree};

/// Times the size of the numbers involved, more than single precision can lose in any test here.
const ROUNDING: f32 = 12.0 * f32::EPSILON;

pub(super) struct Probe {
    /// The start, measured from the tree's origin.
    pub from: [f32x4; 3],
    pub along: [f32x4; 3],
    /// The sum of the lengths along the axes.
    pub length: f32x4,
    /// A distance that covers the rounding of the segment and of the tree's contents.
    pub slack: f32x4,
    is_falling: [bool; 3],
    /// The start, moved by the slack so that it meets each box's near side early and its far side late.
    early: [f32x8; 3],
    late: [f32x8; 3],
    inverse: [f32x8; 3],
}

#[inline(always)]
pub(super) fn narrow(vector: DVec3) -> f32x4 {
    f32x4::from_array([vector.x as f32, vector.y as f32, vector.z as f32, 0.0])
}

#[inline(always)]
fn spread<T>(vector: f32x4, splat: impl Fn(f32) -> T) -> [T; 3] {
    let [x, y, z, _] = vector.to_array();
    [splat(x), splat(y), splat(z)]
}

impl Probe {
    #[inline(always)]
    pub(super) fn new(segment: &Segment, tree: &Tree) -> Self {
        let (from, along) = (narrow(segment.from - tree.origin), narrow(segment.along));
        let sum = |vector: f32x4| {
            let [x, y, z] = spread(vector.abs(), f32x4::splat);
            x + y + z
        };
        let (length, signs) = (sum(along), along.to_bitmask());
        let slack = (sum(from) + (length + tree.radius)) * ROUNDING;
        // A huge stand-in for infinity keeps NaN out of the test of boxes.
        let inverse = (f32x4::ONE / along.abs().fast_max(f32x4::splat(1e-20))).flipsign(along);
        Self {
            from: spread(from, f32x4::splat),
            along: spread(along, f32x4::splat),
            length,
            slack,
            is_falling: [signs & 1 != 0, signs & 2 != 0, signs & 4 != 0],
            early: spread(from + slack.flipsign(along), f32x8::splat),
            late: spread(from - slack.flipsign(along), f32x8::splat),
            inverse: spread(inverse, f32x8::splat),
        }
    }

    /// A bit for each child that may be met before the fraction `limit`, and the fractions at which they are entered.
    #[inline(always)]
    pub(super) fn meet(&self, node: &Node, limit: f32) -> (u32, f32x8) {
        let side = |axis: usize, is_far: bool| node.sides[axis][usize::from(self.is_falling[axis] != is_far)];
        let enter = |axis: usize| (side(axis, false) - self.early[axis]) * self.inverse[axis];
        let leave = |axis: usize| (side(axis, true) - self.late[axis]) * self.inverse[axis];
        let entry = enter(0).fast_max(enter(1)).fast_max(enter(2).fast_max(f32x8::ZERO));
        let exit = leave(0).fast_min(leave(1)).fast_min(leave(2).fast_min(f32x8::splat(limit)));
        (entry.simd_le(exit).to_bitmask(), entry)
    }
}
