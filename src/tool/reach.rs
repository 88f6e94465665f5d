//! The part of a level that `--reachable-from` keeps.

use glam::DVec3;

use super::failure::{Failure, Result};
use super::flags::Threads;
use crate::navigation::NavMesh;
use crate::pathdata::PathData;
use crate::terrain::Terrain;

pub(crate) struct Reach {
    pub(crate) mesh: NavMesh,
    /// None keeps everything.
    pub(crate) island: Option<u32>,
    /// How far from the mesh a spot may be, in metres.
    slack: f64,
}

impl Reach {
    pub(crate) fn new(data: &PathData, from: Option<DVec3>) -> Result<Self> {
        let mesh = NavMesh::new(data, &Threads::default().jobs()?)?;
        let start = |point| mesh.nearest(point, 1.0).ok_or("there is no floor within 1 m of --reachable-from");
        let island = from.map(start).transpose().map_err(Failure::new)?.map(|place| mesh.island(place.polygon()));
        Ok(Self { mesh, island, slack: f64::from(data.agent().height) / 2.0 })
    }

    pub(crate) fn island_at(&self, point: DVec3) -> Option<u32> {
        self.mesh.nearest(point, self.slack).map(|place| self.mesh.island(place.polygon()))
    }

    pub(crate) fn holds(&self, point: DVec3) -> bool {
        self.island.is_none() || self.island_at(point) == self.island
    }
}

/// Fails, and says why, if the bake left it out.
pub(crate) fn analysis_of(data: &PathData) -> Result<Terrain> {
    if data.sight_range() > 0.0 || !data.0.recipe.markup.spots.is_empty() {
        return Ok(Terrain::new(data));
    }
    let remedy = "bake it without --no-analysis, --no-tactics and --navmesh";
    Err(Failure::new("this PathData has no analysis of its terrain").remedy(remedy))
}
