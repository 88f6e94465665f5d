//! The live navigation mesh, and the questions that it answers.
//!
//! [`mesh`] stitches PathData's tiles together, and knows where points are and how high the ground is. [`hierarchy`]
//! lays a small graph over it. A query in [`paths`] tries the cheapest test first: islands, the straight line, then a
//! search, whose corridor of polygons is pulled taut and laid on the ground.

mod funnel;
mod hierarchy;
mod mesh;
mod paths;
mod polygons;
mod random;
mod slide;

use glam::DVec3;
use hierarchy::Hierarchy;
use mesh::Mesh;
pub use mesh::{Place, PolygonId, RayHit};
pub use paths::{Path, PathStatus, Search};
pub use polygons::{MeshSummary, Polygon};

use crate::error::Result;
use crate::jobs::Jobs;
use crate::pathdata::PathData;

/// A level's walkable ground, ready for queries. Any number of threads may query it at once.
///
/// A [`Place`] or [`PolygonId`] belongs to the mesh that gave it out; another mesh may panic on it.
pub struct NavMesh {
    mesh: Mesh,
    hierarchy: Hierarchy,
}

impl NavMesh {
    /// Stitches the tiles together and builds the search tables.
    pub fn new(data: &PathData, jobs: &Jobs) -> Result<Self> {
        let mesh = Mesh::new(data, jobs);
        Ok(Self { hierarchy: Hierarchy::new(&mesh, jobs)?, mesh })
    }

    /// The place on the mesh that is nearest to `point`, if one is within `range` metres. Ground within a step
    /// straight above or below the point counts as nearest.
    pub fn nearest(&self, point: DVec3, range: f64) -> Option<Place> {
        self.mesh.nearest(point, range)
    }

    /// Walks a straight line, as seen from above, until it ends or meets the edge of the mesh. The height of `toward`
    /// is ignored.
    pub fn raycast(&self, from: Place, toward: DVec3) -> RayHit {
        self.mesh.raycast(from, toward)
    }

    /// Polygons have the same island exactly when there is a path between them. Islands are numbered from 0.
    pub fn island(&self, polygon: PolygonId) -> u32 {
        self.hierarchy.island(polygon)
    }

    /// The bytes that the mesh and its search tables hold, apart from the PathData.
    pub fn memory(&self) -> usize {
        self.mesh.memory() + self.hierarchy.memory()
    }
}

fn bytes_of<T>(items: &Vec<T>) -> usize {
    items.capacity() * size_of::<T>()
}
