//! The shapes that physics engines hold, as triangles.

use std::f64::consts::{FRAC_PI_2, TAU};

use glam::DVec3;

use super::level::{Level, area_of, check_areas};
use crate::error::{Error, Result, reserve};
use crate::geometry::Transform;

/// With this many, a round shape's faces lie within 1% of its radius.
const SEGMENTS_AROUND: u32 = 32;
const RINGS_PER_CAP: u32 = 8;

/// A grid of heights. Sample `column` of `row` stands at `(column, height, row)` before the transform.
#[derive(Clone, Copy, Debug)]
pub struct Heightfield<'a> {
    /// Samples in a row, at least 2.
    pub columns: usize,
    /// The samples of at least two rows, row after row.
    pub heights: &'a [f32],
    /// As for [`Level::add_mesh`], but by the square between four samples.
    pub areas: &'a [u8],
}

impl Level {
    /// Adds terrain. The transform gives the spacing of its samples.
    pub fn add_heightfield(&mut self, field: &Heightfield, transform: &Transform) -> Result<()> {
        let Heightfield { columns, heights, areas } = *field;
        if columns < 2 || heights.len() / columns < 2 || !heights.len().is_multiple_of(columns) {
            return Err(Error::invalid(format!(
                "a heightfield needs at least 2 whole rows of at least 2 samples; this has {} in rows of {columns}",
                heights.len()
            )));
        }
        let squares = (columns - 1) * (heights.len() / columns - 1);
        check_areas(areas, squares, "square")?;
        self.make_room(heights.len(), 2 * squares)?;
        let (mut vertices, mut triangles, mut triangle_areas) = (Vec::new(), Vec::new(), Vec::new());
        reserve(&mut vertices, heights.len(), "samples")?;
        reserve(&mut triangles, 2 * squares, "triangles")?;
        reserve(&mut triangle_areas, 2 * squares, "triangles")?;
        for (index, &height) in heights.iter().enumerate() {
            vertices.push(DVec3::new((index % columns) as f64, f64::from(height), (index / columns) as f64));
        }
        for square in 0..squares {
            let near = (square + square / (columns - 1)) as u32;
            let far = near + columns as u32;
            triangles.extend(split([near, far, far + 1, near + 1]));
            triangle_areas.extend([area_of(areas, square); 2]);
        }
        self.add_mesh(&vertices, &triangles, &triangle_areas, transform)
    }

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
