//! A grid over a tile that lists the polygons whose boxes touch each square.

use crate::geometry::lattice::{Point, extent};
use crate::navigation::bytes_of;

#[derive(Default)]
pub(super) struct Buckets {
    origin: Point,
    /// A square is `1 << shift` steps wide.
    shift: u32,
    across: i32,
    starts: Vec<u32>,
    polygons: Vec<u16>,
}

impl Buckets {
    pub(super) fn new<C: Iterator<Item = Point>>(
        origin: Point,
        side: i32,
        count: u16,
        corners: impl Fn(u16) -> C,
    ) -> Self {
        if count == 0 {
            return Self::default();
        }
        let shift = (side - 1).ilog2() + 1 - (u32::from(count) * 4 / 3 + 1).isqrt().ilog2().min(4);
        let mut buckets = Self { origin, shift, across: ((side - 1) >> shift) + 1, ..Self::default() };
        let squares_of = |polygon: u16| {
            let [min, max] = extent(corners(polygon));
            buckets.squares(min, max).map(move |square| (square, polygon))
        };
        let entries: Vec<(usize, u16)> = (0..count).flat_map(squares_of).collect();
        let mut starts = vec![0; (buckets.across * buckets.across + 1) as usize];
        entries.iter().for_each(|&(square, _)| starts[square] += 1);
        (1..starts.len()).for_each(|square| starts[square] += starts[square - 1]);
        buckets.polygons = vec![0; entries.len()];
        for &(square, polygon) in entries.iter().rev() {
            starts[square] -= 1;
            buckets.polygons[starts[square] as usize] = polygon;
        }
        Self { starts, ..buckets }
    }

    fn squares(&self, min: Point, max: Point) -> impl Iterator<Item = usize> + use<> {
        let across = self.across;
        let square = |steps: i32| (steps >> self.shift).min(across - 1).max(0);
        let [left, right] = [min.x, max.x].map(|x| square(x - self.origin.x));
        let [near, far] = [min.z, max.z].map(|z| square(z - self.origin.z));
        (near..(far + 1).min(across)).flat_map(move |z| (left..right + 1).map(move |x| (z * across + x) as usize))
    }

    /// Every polygon that touches the box, some more than once, and a few others.
    pub(super) fn near(&self, min: Point, max: Point) -> impl Iterator<Item = u16> {
        let range = |square: usize| self.starts[square] as usize..self.starts[square + 1] as usize;
        self.squares(min, max).flat_map(move |square| &self.polygons[range(square)]).copied()
    }

    pub(super) fn memory(&self) -> usize {
        bytes_of(&self.starts) + bytes_of(&self.polygons)
    }
}
