//! A segment, and the test that has the last word on it: "Watertight Ray/Triangle Intersection" (Woop, Benthin and
//! Wald, 2013), in double precision and in the world's own coordinates.

use super::{DVec3, REACH, Triangle};

#[derive(Clone, Copy)]
pub(super) struct Segment {
    pub from: DVec3,
    pub along: DVec3,
}

impl Segment {
    /// None if the segment has no length or is out of reach.
    #[inline(always)]
    pub(super) fn new(from: DVec3, to: DVec3) -> Option<Self> {
        let along = to - from;
        let length = along.abs().element_sum();
        (length >= 1e-9 && from.abs().element_sum() + length < REACH).then_some(Self { from, along })
    }

    /// How far along the triangle is, if it is strictly between the ends. Two triangles compute the same products for
    /// the edge that they share, so no segment slips between them.
    pub(super) fn crossing(&self, triangle: &Triangle) -> Option<f64> {
        // Arithmetic, since a branch on a ray's direction cannot be predicted.
        let size = self.along.abs();
        let main = usize::from(size.y > size.x).max(2 * usize::from((size.z > size.x) & (size.z > size.y)));
        let turned = |DVec3 { x, y, z }: DVec3| {
            let ring = [y, z, x, y, z];
            (ring[main], ring[main + 1], ring[main + 2])
        };
        let (along_x, along_y, along_z) = turned(self.along);
        let sheared = |corner: DVec3| {
            let (x, y, z) = turned(corner - self.from);
            DVec3::new(x * along_z - along_x * z, y * along_z - along_y * z, z)
        };
        let [a, b, c] = [sheared(triangle[0]), sheared(triangle[1]), sheared(triangle[2])];
        let [u, v, w] = [c.x * b.y - c.y * b.x, a.x * c.y - a.y * c.x, b.x * a.y - b.y * a.x];
        let is_outside = ((u < 0.0) | (v < 0.0) | (w < 0.0)) & ((u > 0.0) | (v > 0.0) | (w > 0.0));
        let fraction = (u * a.z + v * b.z + w * c.z) / ((u + v + w) * along_z);
        (!is_outside & (fraction > 0.0) & (fraction < 1.0)).then_some(fraction)
    }
}
