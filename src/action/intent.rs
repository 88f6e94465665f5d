//! The plain types that pass between decision and action.

use crate::geometry::DVec3;

/// What a body is asked to do. `pace` scales the agent's speed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Intent {
    #[default]
    Stand,
    /// Ends at the goal, or as soon as it is no further than `within` in a straight line.
    MoveTo {
        goal: DVec3,
        within: f64,
        pace: f64,
    },
    /// Keeps at least `distance` away. It never ends by itself.
    Flee {
        threat: DVec3,
        distance: f64,
        pace: f64,
    },
    Face {
        point: DVec3,
    },
}

impl Intent {
    pub(crate) fn go(goal: DVec3) -> Self {
        Self::MoveTo { goal, within: 0.0, pace: 1.0 }
    }
}

/// How a node or an action ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// It did what it set out to.
    Done,
    /// It could not.
    Failed,
    /// Something else took over, its `when` became false, or its agent was removed.
    Aborted,
}

/// Whether an agent is moving, and if not, why. A reason stays until the agent is next asked to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum MoveStatus {
    /// It has nowhere to go.
    #[default]
    Idle,
    /// It is following a path.
    Moving,
    /// It has reached its goal.
    Arrived,
    /// It is too far from the mesh to find a path.
    OffMesh,
    /// Its goal is too far from the mesh.
    GoalOffMesh,
    /// No path leads to its goal.
    Unreachable,
    /// It has a path, but its body made no headway, so it gave up.
    Blocked,
    /// It is fleeing, and has found nowhere further from the threat.
    Cornered,
    /// Only doors that it may not open keep it from its goal.
    LockedOut,
    /// It is waiting for the tile under it, or the next on its route, to be loaded.
    WaitingForTiles,
    /// It is waiting for a door to open.
    WaitingAtDoor,
    /// It is waiting for a platform to come, or to have room.
    WaitingForPlatform,
    /// It is on a link, other than by walking.
    Crossing,
    /// It is boarding, riding or leaving a platform.
    Riding,
}
