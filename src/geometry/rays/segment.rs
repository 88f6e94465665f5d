//! A segment against boxes and triangles: "Watertight Ray/Triangle Intersection" (Woop, Benthin and Wald, 2013).

use super::{DVec3, Triangle};

pub(super) struct Segment {
    from: DVec3,
    inverse: DVec3,
    /// The axes, with the one along which the segment runs furthest last.
    axes: [usize; 3],
    shear: DVec3,
}

impl Segment {
    /// None if the segment has no length or is not finite.
    pub(super) fn new(from: DVec3, to: DVec3) -> Option<Self> {
        let along = to - from;
        let main = along.abs().max_position();
        if !along.is_finite() || along[main].abs() < 1e-9 {
            return None;
        }
        let axes = [(main + 1) % 3, (main + 2) % 3, main];
        // A huge stand-in for infinity keeps NaN out of the box test.
        let inverse = along.map(|length| if length.abs() < 1e-30 { 1e30 } else { 1.0 / length });
        Some(Self { from, inverse, axes, shear: DVec3::new(along[axes[0]], along[axes[1]], 1.0) / along[main] })
    }

    pub(super) fn meets_box(&self, min: DVec3, max: DVec3) -> bool {
        let (low, high) = ((min - self.from) * self.inverse, (max - self.from) * self.inverse);
        low.min(high).max_element().max(0.0) <= low.max(high).min_element().min(1.0)
    }

    /// Two triangles compute the same products for the edge that they share, so no segment slips between them.
    pub(super) fn crosses(&self, triangle: &Triangle) -> bool {
        let [a, b, c] = triangle.map(|corner| {
            let [x, y, z] = self.axes.map(|axis| corner[axis] - self.from[axis]);
            DVec3::new(x - self.shear.x * z, y - self.shear.y * z, self.shear.z * z)
        });
        let weights = DVec3::new(c.x * b.y - c.y * b.x, a.x * c.y - a.y * c.x, b.x * a.y - b.y * a.x);
        if weights.min_element() < 0.0 && weights.max_element() > 0.0 {
            return false;
        }
        let fraction = weights.dot(DVec3::new(a.z, b.z, c.z)) / weights.element_sum();
        fraction > 0.0 && fraction < 1.0
    }
}
