//! Points with heights, and the planes through them.

use glam::DVec3;

use crate::geometry::lattice::{Point, round};
use crate::pathdata::{Grid, HEIGHT_STEPS_PER_METRE};

/// A vertex on the lattice, with its height in millimetres.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Snapped {
    pub point: Point,
    pub y: i32,
}

impl Snapped {
    pub(crate) fn new(position: DVec3, grid: &Grid) -> Self {
        Self { point: Point::nearest(grid.plan(position)), y: round(position.y * HEIGHT_STEPS_PER_METRE) }
    }
}

pub(crate) struct Plane {
    through: Snapped,
    pub per_x: f64,
    per_z: f64,
}

impl Plane {
    /// The corners must enclose an area in plan.
    pub(crate) fn through([a, b, c]: [Snapped; 3]) -> Self {
        let (u, v) = (b.point.plan() - a.point.plan(), c.point.plan() - a.point.plan());
        let (rise_u, rise_v, area) = (f64::from(b.y - a.y), f64::from(c.y - a.y), u.perp_dot(v));
        Self { through: a, per_x: (rise_u * v.y - rise_v * u.y) / area, per_z: (rise_v * u.x - rise_u * v.x) / area }
    }

    pub(crate) fn height(&self, point: Point) -> f64 {
        let offset = point.plan() - self.through.point.plan();
        f64::from(self.through.y) + offset.x * self.per_x + offset.y * self.per_z
    }
}
