//! Lines of sight, when the engine leaves them to the baked data.

use std::sync::OnceLock;

use crate::error::Result;
use crate::geometry::{DVec3, RayIndex};
use crate::navigation::NavMesh;
use crate::pathdata::PathData;

/// How far an eye may be from the mesh, in metres, for the mesh to stand in for the walls.
const EYE_TO_MESH: f64 = 3.0;

pub(crate) struct Occlusion {
    data: PathData,
    /// Built at the first question, so a game that answers its own rays, or asks for none, never pays for it.
    index: OnceLock<Result<RayIndex>>,
}

impl Occlusion {
    pub(crate) fn new(data: &PathData) -> Self {
        Self { data: data.clone(), index: OnceLock::new() }
    }

    /// Without sight geometry, or without the memory to index it, every edge of the mesh counts as a wall.
    pub(crate) fn is_clear(&self, mesh: &NavMesh, from: DVec3, to: DVec3) -> bool {
        match self.index.get_or_init(|| RayIndex::build(self.data.sight_triangles())) {
            Ok(index) if !index.is_empty() => !index.blocks(from, to),
            _ => is_clear_along_mesh(mesh, self.data.agent().height.into(), from, to),
        }
    }

    pub(crate) fn memory(&self) -> usize {
        self.index.get().and_then(|index| index.as_ref().ok()).map_or(0, RayIndex::memory)
    }
}

fn is_clear_along_mesh(mesh: &NavMesh, height: f64, from: DVec3, to: DVec3) -> bool {
    // An eye can be nearer to the storey above than to its own floor.
    let floor = |eye: DVec3| mesh.nearest(eye - DVec3::Y * (0.75 * height), EYE_TO_MESH);
    let (Some(start), Some(end)) = (floor(from), floor(to)) else { return false };
    let reached = mesh.raycast(start, end.position()).end.position() - end.position();
    reached.with_y(0.0).length() < 0.01 && reached.y.abs() < 0.5 * height
}
