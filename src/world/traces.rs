//! Where rays first meet the baked geometry.

use super::settings::check_position;
use super::{ActionContext, Scene, World};
use crate::error::Result;
use crate::geometry::{DVec3, SurfaceHit};

impl Scene {
    fn trace(&self, from: DVec3, to: DVec3) -> Result<Option<SurfaceHit>> {
        check_position("from", from)?;
        check_position("to", to)?;
        Ok(self.occlusion.first_hit(from, to))
    }
}

impl World {
    /// The first of the baked triangles that lies strictly between two points, from either side. PathData that was baked
    /// without tactics has none. [`World::line_of_sight`] is quicker, where it does not matter which is first.
    pub fn trace(&self, from: DVec3, to: DVec3) -> Result<Option<SurfaceHit>> {
        self.scene.trace(from, to)
    }
}

impl ActionContext<'_> {
    /// As [`World::trace`].
    pub fn trace(&self, from: DVec3, to: DVec3) -> Result<Option<SurfaceHit>> {
        self.scene.trace(from, to)
    }
}
