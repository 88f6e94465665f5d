//! Convex polygons that are cut down by lines, without allocating.

use std::ops::{Add, Mul};

use crate::pathdata::tile::MAX_CORNERS;

/// Enough for a polygon of the mesh cut by a square, or a triangle cut by such a polygon.
const ROOM: usize = MAX_CORNERS + 4;

#[derive(Clone, Copy)]
pub(super) struct Piece<V> {
    corners: [V; ROOM],
    count: usize,
}

impl<V: Copy + Default + Add<Output = V> + Mul<f64, Output = V>> Piece<V> {
    pub(super) fn new(corners: impl IntoIterator<Item = V>) -> Self {
        let mut piece = Self { corners: [V::default(); ROOM], count: 0 };
        for (free, corner) in piece.corners.iter_mut().zip(corners) {
            (*free, piece.count) = (corner, piece.count + 1);
        }
        piece
    }

    /// Keeps the part where `depth` is not negative.
    pub(super) fn cut(&self, depth: impl Fn(V) -> f64) -> Self {
        let corners = &self.corners[..self.count];
        let kept_of = |(&start, &end): (&V, &V)| {
            let (before, after) = (depth(start), depth(end));
            let crossing = || start * (after / (after - before)) + end * (before / (before - after));
            [(before >= 0.0).then_some(start), (before.min(after) < 0.0 && before.max(after) > 0.0).then(crossing)]
        };
        Self::new(corners.iter().zip(corners.iter().cycle().skip(1)).flat_map(kept_of).flatten())
    }

    pub(super) fn triangles(self) -> impl Iterator<Item = [V; 3]> {
        (2..self.count).map(move |last| [self.corners[0], self.corners[last - 1], self.corners[last]])
    }
}
