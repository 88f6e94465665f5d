//! What importers produce, and the conversion and limits that every vertex passes through.

use glam::DVec3;

use crate::pathdata::MAX_DISTANCE;
use crate::tool::failure::{Failure, Result};

pub(super) const MAX_TRIANGLES: usize = 50_000_000;

/// One object of a level, in metres with Y up, indexed and wound as it was authored.
#[derive(Default)]
pub(crate) struct Mesh {
    pub(crate) vertices: Vec<DVec3>,
    pub(crate) triangles: Vec<[u32; 3]>,
    /// The area type of all its triangles.
    pub(crate) area: u8,
}

impl Mesh {
    pub(super) fn turn_over(&mut self) {
        self.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
    }
}

/// The axis that points up in a source file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Up {
    Y,
    Z,
}

/// How a source file's coordinates become metres with Y up.
#[derive(Clone, Copy)]
pub(crate) struct Conversion {
    pub(crate) scale: f64,
    pub(crate) up: Up,
    /// Turns every face over.
    pub(crate) flip: bool,
}

impl Conversion {
    pub(super) fn point(&self, source: DVec3) -> Result<DVec3> {
        let upright = match self.up {
            Up::Y => source,
            Up::Z => DVec3::new(source.x, source.z, -source.y),
        };
        // Adding zero turns -0 into 0, so that the way a file spells zero cannot reach the baked bytes.
        let point = upright * self.scale + 0.0;
        if !point.is_finite() {
            return Err(Failure::new("a vertex is not a finite number")
                .remedy("remove or repair the vertex, or its object's transform, in the program that wrote it"));
        }
        let distance = point.abs().max_element();
        if distance > MAX_DISTANCE {
            return Err(Failure::new(format!(
                "a vertex lies {distance:.3e} m from the origin; the limit is {MAX_DISTANCE} m"
            ))
            .remedy("delete the stray vertex, move the level nearer the origin, or give its units with --scale"));
        }
        Ok(point)
    }
}

/// Refuses a level that is too big before memory is spent on it.
pub(super) fn check_count(count: usize, limit: usize, what: &str) -> Result<()> {
    if count <= limit {
        return Ok(());
    }
    Err(Failure::new(format!("the level has at least {count} {what}; the limit is {limit}"))
        .remedy("export only the collision geometry, or split the level"))
}
