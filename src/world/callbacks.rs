//! The game's actions, run as callbacks from inside the brain.

use std::sync::Arc;

use super::roster::Agent;
use super::{ActionId, AgentId, AgentState, Command, Outcome, Scene, Value, World};
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::DVec3;
use crate::navigation::NavMesh;

/// The most bytes of state that a running action may keep.
pub const MAX_ACTION_STATE: usize = 64;

/// Aligned so that C can keep any struct in it.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub(super) struct ActionState(pub [u8; MAX_ACTION_STATE]);

impl Default for ActionState {
    fn default() -> Self {
        Self([0; MAX_ACTION_STATE])
    }
}

/// How an action is getting on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// It wants another update.
    Running,
    /// It succeeded.
    Done,
    /// It could not be done.
    Failed,
}

impl Progress {
    pub(super) fn outcome(self) -> Option<Outcome> {
        match self {
            Self::Running => None,
            Self::Done => Some(Outcome::Done),
            Self::Failed => Some(Outcome::Failed),
        }
    }
}

/// The code of an action that a brain file declares. One value serves every agent, so what belongs to one run of
/// the action goes in [`ActionContext::state`].
pub trait GameAction: Send + Sync {
    /// Called when the brain enters the action.
    fn enter(&self, _context: &mut ActionContext) -> Progress {
        Progress::Running
    }

    /// Called in each later step, for as long as it runs.
    fn update(&self, _context: &mut ActionContext) -> Progress {
        Progress::Running
    }

    /// Called exactly once for each `enter`, unless the whole world is dropped first.
    fn exit(&self, _context: &mut ActionContext, _outcome: Outcome) {}
}

/// How an action's callbacks are run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ActionSettings {
    /// Bytes of state for each run, up to [`MAX_ACTION_STATE`]. Default 0.
    pub state_size: usize,
    /// Whether they may be called on any thread, for several agents at once. If not, every brain that uses the
    /// action thinks on the calling thread. Default false.
    pub on_workers: bool,
}

#[derive(Clone)]
pub(super) struct Callbacks {
    pub code: Arc<dyn GameAction>,
    pub settings: ActionSettings,
}

/// All that a callback may do with the world.
pub struct ActionContext<'a> {
    pub(super) scene: &'a Scene,
    pub(super) agent: &'a Agent,
    pub(super) ticket: u32,
    pub(super) arguments: &'a [Value],
    pub(super) state: &'a mut [u8],
    pub(super) commands: &'a mut Vec<(AgentId, Command)>,
}

impl<'a> ActionContext<'a> {
    /// The agent whose action this is.
    pub fn agent(&self) -> AgentId {
        self.agent.id
    }

    /// That agent's user data.
    pub fn user_data(&self) -> u64 {
        self.agent.user_data
    }

    /// Names this run of the action, as in its notices.
    pub fn ticket(&self) -> u32 {
        self.ticket
    }

    /// The values of the action's parameters, as they are now.
    pub fn arguments(&self) -> &'a [Value] {
        self.arguments
    }

    /// This run's own bytes, aligned to 16. They start as zeros.
    pub fn state(&mut self) -> &mut [u8] {
        self.state
    }

    /// The game time, in seconds.
    pub fn time(&self) -> f64 {
        self.scene.now
    }

    /// The length of this step, in seconds.
    pub fn dt(&self) -> f64 {
        self.scene.dt
    }

    /// As [`World::navigation`].
    pub fn navigation(&self) -> &'a NavMesh {
        &self.scene.mesh
    }

    /// As [`World::agent`].
    pub fn agent_state(&self, id: AgentId) -> Result<AgentState> {
        self.scene.roster.get(id).map(Agent::state)
    }

    /// As [`World::line_of_sight`].
    pub fn line_of_sight(&self, from: DVec3, to: DVec3) -> Result<bool> {
        self.scene.is_in_view(from, to)
    }

    /// Has a command applied once every brain has thought. If it fails, a notice says so.
    pub fn queue(&mut self, command: Command) {
        self.commands.push((self.agent.id, command));
    }
}

impl World {
    /// Gives an action callbacks, or replaces them. Its notices come all the same. Fails while an agent runs it.
    pub fn implement_action(
        &mut self,
        action: ActionId,
        settings: &ActionSettings,
        code: Arc<dyn GameAction>,
    ) -> Result<()> {
        let name = self.action_name(action)?;
        if settings.state_size > MAX_ACTION_STATE {
            return Err(Error::limit(format!(
                "state_size is {}; the limit is {MAX_ACTION_STATE}",
                settings.state_size
            )));
        }
        let is_running = self.populations.iter().any(|population| {
            let mut members = population.members.iter().zip(population.words.chunks(population.stride()));
            members.any(|(member, words)| {
                member
                    .mind
                    .branch(&population.brain, words)
                    .any(|node| population.brain.action_at(node) == Some(action))
            })
        });
        if is_running {
            return Err(Error::new(ErrorKind::WrongState, format!("an agent is in the middle of `{name}`")));
        }
        self.callbacks[action.index()] = Some(Callbacks { code, settings: *settings });
        self.assign_threads();
        Ok(())
    }

    pub(super) fn assign_threads(&mut self) {
        let is_bound =
            |action: ActionId| self.callbacks[action.index()].as_ref().is_some_and(|it| !it.settings.on_workers);
        for population in &mut self.populations {
            population.stays_on_caller = population.brain.actions().any(is_bound);
        }
    }
}
