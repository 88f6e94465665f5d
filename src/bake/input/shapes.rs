//! The shapes that physics engines hold, as triangles.

use std::f64::consts::{FRAC_PI_2, TAU};

use glam::DVec3;

use super::Level;
use crate::error::{Error, Result};
use crate::geometry::Transform;

/// With this many, a round shape's faces lie within 1% of its radius.
const SEGMENTS_AROUND: u32 = 32;
const RINGS_PER_CAP: u32 = 8;

impl Level {
    /// Adds a solid box, centred on the origin before the transform.
    pub fn add_box(&mut self, half_extents: DVec3, area: u8, transform: &Transform) -> Result<()> {
        half_extents.to_array().into_iter().try_for_each(|extent| check_length("a half extent", extent))?;
        let sign = |corner: u32, axis: u32| f64::from(corner >> axis & 1) * 2.0 - 1.0;
        let vertices: Vec<DVec3> =
            (0..8).map(|corner| half_extents * DVec3::new(sign(corner, 0), sign(corner, 1), sign(corner, 2))).collect();
        let faces = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
        self.add_mesh(&vertices, faces.map(split).as_flattened(), &[area], transform)
    }

    /// Adds a solid sphere, centred on the origin before the transform.
    pub fn add_sphere(&mut self, radius: f64, area: u8, transform: &Transform) -> Result<()> {
        self.add_capsule(radius, 0.0, area, transform)
    }

    /// Adds a solid capsule. Before the transform, the centres of its ends are `half_height` above and below the origin.
    pub fn add_capsule(&mut self, radius: f64, half_height: f64, area: u8, transform: &Transform) -> Result<()> {
        check_length("radius", radius)?;
        check_length("half_height", half_height)?;
        let lower_cap = (0..=RINGS_PER_CAP).rev().map(|ring| (-1.0, ring));
        let mut vertices = Vec::new();
        for (side, ring) in lower_cap.chain((0..=RINGS_PER_CAP).map(|ring| (1.0, ring))) {
            let (up, out) = libm::sincos(FRAC_PI_2 * f64::from(ring) / f64::from(RINGS_PER_CAP));
            for segment in 0..SEGMENTS_AROUND {
                let (z, x) = libm::sincos(TAU * f64::from(segment) / f64::from(SEGMENTS_AROUND));
                vertices.push(DVec3::new(x * out, side * up, z * out) * radius + DVec3::Y * side * half_height);
            }
        }
        let band = |low: u32| {
            let next = low - low % SEGMENTS_AROUND + (low + 1) % SEGMENTS_AROUND;
            split([low, low + SEGMENTS_AROUND, next + SEGMENTS_AROUND, next])
        };
        let triangles: Vec<[u32; 3]> = (0..vertices.len() as u32 - SEGMENTS_AROUND).flat_map(band).collect();
        self.add_mesh(&vertices, &triangles, &[area], transform)
    }
}

fn split([a, b, c, d]: [u32; 4]) -> [[u32; 3]; 2] {
    [[a, b, c], [a, c, d]]
}

fn check_length(name: &str, length: f64) -> Result<()> {
    if length.is_finite() && length >= 0.0 {
        return Ok(());
    }
    Err(Error::invalid(format!("{name} is {length}; it must be finite and not negative")))
}
