//! The way to the baked analysis of the terrain.

use super::{ActionContext, World};
use crate::terrain::Terrain;

impl World {
    /// What the bake found out about the loaded ground: spots, exposure and regions.
    pub fn terrain(&self) -> &Terrain {
        &self.scene.terrain
    }
}

impl<'a> ActionContext<'a> {
    /// As [`World::terrain`].
    pub fn terrain(&self) -> &'a Terrain {
        &self.scene.terrain
    }
}
