//! Follows one side of a convex polygon down its rows, with one division for each edge rather than for each row.

use crate::geometry::lattice::Point;

pub(super) struct Side<'a> {
    corners: &'a [Point],
    /// What to add to a corner's index, round the polygon, to get the next.
    turn: usize,
    /// The edge that is being followed: its start, the index of its end, and its slope.
    start: Point,
    end: usize,
    x_per_z: f64,
    edges_left: usize,
}

impl<'a> Side<'a> {
    /// The sides of lesser and of greater x, of a polygon whose inside is on the left.
    pub(super) fn both(corners: &'a [Point]) -> [Self; 2] {
        let end = (0..corners.len()).min_by_key(|&index| corners[index].z).unwrap_or(0);
        let (start, edges_left) = (corners[end], corners.len());
        [corners.len() - 1, 1].map(|turn| Self { corners, turn, start, end, x_per_z: 0.0, edges_left })
    }

    /// `z` is within the polygon, and no less than in the call before.
    #[inline(always)]
    pub(super) fn x_at(&mut self, z: i32) -> f64 {
        while (self.corners[self.end].z < z || self.corners[self.end].z == self.start.z) && self.edges_left > 0 {
            self.start = self.corners[self.end];
            self.end += self.turn;
            self.end -= if self.end >= self.corners.len() { self.corners.len() } else { 0 };
            self.edges_left -= 1;
            let end = self.corners[self.end];
            self.x_per_z = f64::from(end.x - self.start.x) / f64::from((end.z - self.start.z).max(1));
        }
        f64::from(self.start.x) + f64::from(z - self.start.z) * self.x_per_z
    }
}
