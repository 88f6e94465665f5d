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
    /// Whether no baked geometry, obstacle or shut door stands between two points.
    #[inline]
    pub(crate) fn is_clear(&self, from: DVec3, to: DVec3) -> bool {
        self.occlusion.is_clear(self.mesh, from, to) && !self.media.blocks(from, to)
    }
}
