//! Four triangles at a time, in single precision: "Fast, Minimum Storage Ray/Triangle Intersection" (Möller and
//! Trumbore, 1997). It says only what rounding leaves in no doubt.

use wide::f32x4;

use super::probe::{Probe, narrow};
use super::{DVec3, Triangle};

pub(super) const LANES: usize = 4;

type Vectors = [f32x4; 3];

pub(super) struct Packet {
    /// Each triangle's first corner, measured from the tree's origin.
    corner: Vectors,
    /// From there to the other two.
    edges: [Vectors; 2],
    /// The sum of both edges' lengths along the axes.
    size: f32x4,
    /// The number of the first lane's triangle. The others follow it.
    pub first: u32,
    /// A bit for each lane that holds a triangle.
    pub lanes: u32,
}

/// A bit for each lane.
pub(super) struct Crossings {
    pub possible: u32,
    pub certain: u32,
}

#[inline(always)]
fn cross([ax, ay, az]: Vectors, [bx, by, bz]: Vectors) -> Vectors {
    [ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx]
}

#[inline(always)]
fn dot([ax, ay, az]: Vectors, [bx, by, bz]: Vectors) -> f32x4 {
    ax * bx + ay * by + az * bz
}

impl Packet {
    pub(super) fn new(triangles: &[Triangle], first: usize, origin: DVec3) -> Self {
        let gather = |vector: &dyn Fn(&Triangle) -> DVec3| {
            let lanes =
                std::array::from_fn(|lane| triangles.get(lane).map_or(f32x4::ZERO, |each| narrow(vector(each))));
            let [x, y, z, _] = f32x4::transpose(lanes);
            [x, y, z]
        };
        let edges = [gather(&|[a, b, _]| *b - *a), gather(&|[a, _, c]| *c - *a)];
        Self {
            corner: gather(&|[a, _, _]| *a - origin),
            edges,
            size: edges.as_flattened().iter().fold(f32x4::ZERO, |sum, length| sum + length.abs()),
            first: first as u32,
            lanes: (1 << triangles.len()) - 1,
        }
    }

    #[inline(always)]
    pub(super) fn crossings(&self, probe: &Probe) -> Crossings {
        let offset = [self.corner[0] - probe.from[0], self.corner[1] - probe.from[1], self.corner[2] - probe.from[2]];
        let (normal, moment) = (cross(self.edges[0], self.edges[1]), cross(probe.along, offset));
        let approach = dot(normal, probe.along);
        // The line is inside the edges if these have one sign.
        let (u, v) = (dot(moment, self.edges[1]), -dot(moment, self.edges[0]));
        let w = -approach - u - v;
        let sides = (-u.fast_min(v).fast_min(w)).fast_min(u.fast_max(v).fast_max(w));
        // The ends are on opposite sides of the plane if these have different signs.
        let start = dot(normal, offset);
        let end = start - approach;
        let ends = (-start.fast_min(end)).fast_min(start.fast_max(end));

        let doubt = probe.slack * self.size;
        let (side_doubt, end_doubt) = (doubt * probe.length, doubt * self.size);
        Crossings {
            possible: (sides.simd_le(side_doubt) & ends.simd_ge(-end_doubt)).to_bitmask() & self.lanes,
            certain: (sides.simd_lt(-side_doubt) & ends.simd_gt(end_doubt)).to_bitmask() & self.lanes,
        }
    }
}
