//! Arithmetic on one value for each neighbour. Sums go in a fixed order, whatever the width of the machine's vectors.

use glam::Vec2;
use wide::bytemuck::cast;
use wide::{f32x4, f32x8, i32x8};

use super::grid::LANES;
use super::{Figure, Packed};

/// A level vector in each lane.
#[derive(Clone, Copy)]
pub(super) struct Lanes {
    pub x: f32x8,
    pub z: f32x8,
}

impl Lanes {
    #[inline(always)]
    pub(super) fn splat(vector: Vec2) -> Self {
        Self { x: all(vector.x), z: all(vector.y) }
    }

    /// From the bits of a [`Packed`] in each lane.
    #[inline(always)]
    pub(super) fn unpack(bits: f32x8) -> Self {
        let (bits, unit) = (cast::<_, i32x8>(bits), all(1.0 / Packed::PER_UNIT));
        let [x, z]: [i32x8; 2] = [(bits << 16) >> 16, bits >> 16];
        Self { x: x.round_float() * unit, z: z.round_float() * unit }
    }

    #[inline(always)]
    pub(super) fn dot(self, other: Self) -> f32x8 {
        self.x * other.x + self.z * other.z
    }

    #[inline(always)]
    pub(super) fn along(self, vector: Vec2) -> f32x8 {
        self.dot(Self::splat(vector))
    }

    #[inline(always)]
    pub(super) fn times(self, factor: f32x8) -> Self {
        Self { x: self.x * factor, z: self.z * factor }
    }

    #[inline(always)]
    pub(super) fn right(self) -> Self {
        Self { x: -self.z, z: self.x }
    }

    pub(super) fn lane(&self, lane: usize) -> Vec2 {
        Vec2::new(self.x.as_array()[lane], self.z.as_array()[lane])
    }

    #[inline(always)]
    pub(super) fn sum(self) -> Vec2 {
        let total = |lanes: f32x8| {
            let [low, high]: [f32x4; 2] = cast(lanes);
            let [a, b, c, d] = (low + high).to_array();
            (a + c) + (b + d)
        };
        Vec2::new(total(self.x), total(self.z))
    }
}

#[inline(always)]
pub(super) fn all(value: f32) -> f32x8 {
    f32x8::splat(value)
}

#[inline(always)]
pub(super) fn greatest(values: f32x8) -> f32 {
    let [low, high]: [f32x4; 2] = cast(values);
    let ([a, b, c, d], larger) = (low.fast_max(high).to_array(), |a: f32, b: f32| if a > b { a } else { b });
    larger(larger(a, c), larger(b, d)) + 0.0
}

/// The first lane with the greatest value.
#[inline(always)]
pub(super) fn top_lane(values: f32x8) -> usize {
    values.simd_eq(all(greatest(values))).to_bitmask().trailing_zeros() as usize % LANES
}

/// One row of each figure, as a column for each field.
#[inline(always)]
pub(super) fn columns(figures: [&Figure; LANES], row: impl Fn(&Figure) -> [f32; 4]) -> [f32x8; 4] {
    let row = |lane: usize| f32x4::from_array(row(figures[lane]));
    let low = f32x4::transpose([row(0), row(1), row(2), row(3)]);
    let high = f32x4::transpose([row(4), row(5), row(6), row(7)]);
    [cast([low[0], high[0]]), cast([low[1], high[1]]), cast([low[2], high[2]]), cast([low[3], high[3]])]
}
