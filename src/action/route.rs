//! The next few corners of an agent's path. When they run out the agent plans again, so a path of any length is
//! followed in full from a fixed amount of memory.

use super::MoveStatus;
use crate::geometry::DVec3;
use crate::navigation::{NavMesh, Path, PathStatus, Place, Search};

const WINDOW: usize = 12;

/// Scratch for planning, one for each thread.
#[derive(Default)]
pub(crate) struct Planner {
    pub(super) search: Search,
    path: Path,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Route {
    /// The next corner is the last.
    corners: [DVec3; WINDOW],
    count: u8,
    /// Whether the window reaches the end of the path.
    is_whole: bool,
    /// The goal as it was asked for.
    pub goal: DVec3,
}

impl Route {
    pub(super) fn plan(
        mesh: &NavMesh,
        from: Place,
        goal: DVec3,
        snap_range: f64,
        planner: &mut Planner,
    ) -> Result<Self, MoveStatus> {
        let end = mesh.nearest(goal, snap_range).ok_or(MoveStatus::GoalOffMesh)?;
        mesh.find_path_between(from, end, &mut planner.search, &mut planner.path);
        if planner.path.status() != PathStatus::Complete {
            return Err(MoveStatus::Unreachable);
        }
        let ahead = planner.path.points().get(1..).unwrap_or_default();
        let count = ahead.len().min(WINDOW);
        let mut route = Self { count: count as u8, is_whole: count == ahead.len(), goal, ..Self::default() };
        route.corners[..count].copy_from_slice(&ahead[..count]);
        route.corners[..count].reverse();
        Ok(route)
    }

    pub(super) fn corners(&self) -> impl Iterator<Item = DVec3> {
        self.corners[..self.count.into()].iter().rev().copied()
    }

    pub(super) fn next(&self) -> Option<DVec3> {
        self.corners().next()
    }

    pub(super) fn pass_corner(&mut self) {
        self.count = self.count.saturating_sub(1);
    }

    /// The end of the path, once it has been passed.
    pub(super) fn passed_end(&self) -> Option<DVec3> {
        (self.is_whole && self.count == 0).then_some(self.corners[0])
    }

    pub(super) fn needs_planning(&self) -> bool {
        !self.is_whole && self.count == 0
    }

    pub(super) fn clear(&mut self) {
        (self.count, self.is_whole) = (0, false);
    }
}
