//! The level as the senses meet it.

use super::{Media, Occlusion};
use crate::geometry::DVec3;
use crate::navigation::NavMesh;

#[derive(Clone, Copy)]
pub(crate) struct Sightlines<'a> {
    pub mesh: &'a NavMesh,
    pub occlusion: &'a Occlusion,
    pub media: &'a Media,
}

impl Sightlines<'_> {
    /// As [`Self::is_clear`], for what flies: where there is no baked geometry, the mesh's edges are no walls.
    pub(crate) fn is_open_air(&self, from: DVec3, to: DVec3) -> bool {
        self.occlusion.blocks(from, to) != Some(true) && !self.media.blocks(from, to)
    }

    /// Whether no baked geometry, obstacle or shut door stands between two points.
    #[inline]
    pub(crate) fn is_clear(&self, from: DVec3, to: DVec3) -> bool {
        self.occlusion.is_clear(self.mesh, from, to) && !self.media.blocks(from, to)
    }
}
