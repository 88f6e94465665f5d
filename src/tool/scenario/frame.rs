//! One step of a scenario, as plain data for traces and pages.

use super::Scenario;
use crate::geometry::DVec3;
use crate::world::{AgentId, MoveStatus, Noise, Notice, NoticeKind, Outcome, World};

/// Agents are referred to by their index among the scenario's.
pub(crate) struct Frame<'a> {
    /// Seconds, at the end of the step.
    pub time: f64,
    /// In order of index, without those that have been removed.
    pub agents: Vec<AgentFrame<'a>>,
    pub noises: Vec<Noise>,
    /// To whom, and in words what: "saw thief".
    pub notices: Vec<(usize, String)>,
}

pub(crate) struct AgentFrame<'a> {
    pub index: usize,
    pub name: &'a str,
    pub team: Option<&'a str>,
    pub radius: f32,
    pub height: f32,
    pub position: DVec3,
    pub facing: DVec3,
    pub status: MoveStatus,
    /// From the brain down to the leaf.
    pub running: Vec<&'a str>,
    pub sees: Option<usize>,
    /// The range in metres, and the angle from edge to edge in degrees.
    pub sight: Option<(f64, f64)>,
    pub corners: Vec<DVec3>,
}

impl<'a> AgentFrame<'a> {
    /// None once the agent has been removed.
    pub(super) fn of(id: AgentId, world: &'a World, scenario: &'a Scenario) -> Option<Self> {
        let (state, index) = (world.agent(id).ok()?, index_of(id));
        let actor = &scenario.actors[index];
        let sight = state.brain.and_then(|brain| world.library().brains[brain.index()].senses.sight);
        Some(Self {
            index,
            name: &actor.name,
            team: actor.team.as_deref(),
            radius: actor.settings.radius,
            height: actor.settings.height,
            position: state.position,
            facing: state.facing,
            status: state.status,
            running: world.running_nodes(id).ok()?.collect(),
            sees: world.visible_enemy(id).ok()?.map(index_of),
            sight: sight.map(|sight| (sight.range, sight.angle)),
            corners: world.corners(id).ok()?.collect(),
        })
    }
}

/// The actors are added in order to an empty world, so each has the slot of its index.
pub(super) fn index_of(id: AgentId) -> usize {
    id.slot()
}

pub(super) fn status_words(status: MoveStatus) -> &'static str {
    match status {
        MoveStatus::Idle => "standing",
        MoveStatus::Moving => "moving",
        MoveStatus::Arrived => "at its goal",
        MoveStatus::OffMesh => "off the mesh",
        MoveStatus::GoalOffMesh => "with its goal off the mesh",
        MoveStatus::Unreachable => "with no path to its goal",
        MoveStatus::Blocked => "blocked",
        MoveStatus::Cornered => "cornered",
        MoveStatus::LockedOut => "locked out",
        MoveStatus::WaitingForTiles => "waiting for tiles",
        MoveStatus::WaitingAtDoor => "waiting at a door",
        MoveStatus::WaitingForPlatform => "waiting for a lift",
        MoveStatus::Crossing => "crossing a link",
        MoveStatus::Riding => "riding a lift",
    }
}

pub(super) fn notice_words(notice: &Notice, world: &World, scenario: &Scenario) -> String {
    let name = |other: AgentId| &scenario.actors[index_of(other)].name;
    let action_name = |action| world.action_name(action).unwrap_or_default();
    match notice.kind {
        NoticeKind::Arrived => "arrived".into(),
        NoticeKind::Stuck { reason } => format!("gave up, {}", status_words(reason)),
        NoticeKind::Saw { other } => format!("saw {}", name(other)),
        NoticeKind::Lost { other } => format!("lost {}", name(other)),
        NoticeKind::Heard { .. } => "heard a noise".into(),
        NoticeKind::ActionStarted { action, .. } => format!("started {}", action_name(action)),
        NoticeKind::ActionEnded { action, outcome, .. } => match outcome {
            Outcome::Done => format!("finished {}", action_name(action)),
            Outcome::Failed => format!("failed to {}", action_name(action)),
            Outcome::Aborted => format!("aborted {}", action_name(action)),
        },
        NoticeKind::BadAnswer { .. } => "got a bad answer".into(),
        NoticeKind::CommandRefused { .. } => "had a command refused".into(),
        _ => String::new(),
    }
}
