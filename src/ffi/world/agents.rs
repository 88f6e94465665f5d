//! Adding, removing and reading agents.

use std::ffi::c_char;

use super::brains::WitsBrain;
use super::view::{Source, View};
use super::{WORLDS, WitsWorld};
use crate::ffi::boundary::{Input, Out, Output, Plain, Result, call, fail, give_string, init_def, read_def};
use crate::ffi::space::{Space, WITS_DEFAULT, WitsVec3};
use crate::ffi::status::WitsStatus;
use crate::world::{AgentId, AgentSettings, MoveStatus, NO_TEAM};

/// The team of an agent that has no enemies and is nobody's enemy. Any two other teams are enemies.
pub const WITS_NO_TEAM: u32 = 0;

const _: () = assert!(WITS_NO_TEAM == NO_TEAM);

/// Movement: it has nowhere to go.
pub const WITS_MOVE_IDLE: u32 = 0;
/// Movement: it is following a path.
pub const WITS_MOVE_MOVING: u32 = 1;
/// Movement: it has reached its goal.
pub const WITS_MOVE_ARRIVED: u32 = 2;
/// Movement: it is too far from the mesh to find a path.
pub const WITS_MOVE_OFF_MESH: u32 = 3;
/// Movement: its goal is too far from the mesh.
pub const WITS_MOVE_GOAL_OFF_MESH: u32 = 4;
/// Movement: no path leads to its goal.
pub const WITS_MOVE_UNREACHABLE: u32 = 5;
/// Movement: it has a path, but its body made no headway, so it gave up.
pub const WITS_MOVE_BLOCKED: u32 = 6;
/// Movement: it is fleeing, and has found nowhere further from the threat.
pub const WITS_MOVE_CORNERED: u32 = 7;

/// An agent of one world, which holds up to 1,048,576. The same calls give the same ids, and none is used twice.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct WitsAgent {
    pub id: u64,
}

/// How to make an agent.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct WitsAgentDef {
    /// Set by `wits_agent_def_init`.
    pub size: u32,
    /// Default `WITS_NO_TEAM`.
    pub team: u32,
    /// Default zero: it only follows orders.
    pub brain: WitsBrain,
    /// Comes back in notices, requests and callbacks. Default 0.
    pub user_data: u64,
    /// Of its feet. It need not be on the mesh until it is asked to move.
    pub position: WitsVec3,
    /// Any direction but straight up or down. Default zero: glTF's +Z.
    pub facing: WitsVec3,
    /// 0 to 1,000 m. Default `WITS_DEFAULT`: 0.4 m.
    pub radius: f32,
    /// 0 to 1,000 m. It sees and is seen at nine tenths of this. Default `WITS_DEFAULT`: 1.8 m.
    pub height: f32,
    /// Units a second, 0 to 1,000 m/s. Default `WITS_DEFAULT`: 3.5 m/s.
    pub speed: f32,
    /// Degrees a second, 1 to 1,000,000. Default 540.
    pub turn_rate: f32,
    /// Passed to the engine with each of its rays. Default all bits set.
    pub sight_mask: u32,
    /// Zero.
    pub reserved: u32,
}

/// An agent, as of the last step or command.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct WitsAgentState {
    /// As it was given.
    pub user_data: u64,
    /// Zero for none.
    pub brain: WitsBrain,
    /// The enemy that it is watching; zero for none, and when read through an action's context.
    pub visible_enemy: WitsAgent,
    /// Of its feet.
    pub position: WitsVec3,
    /// A level unit vector.
    pub facing: WitsVec3,
    /// Units a second.
    pub velocity: WitsVec3,
    /// A `WITS_MOVE_` constant. A reason for not moving stays until it is next asked to move.
    pub movement: u32,
    pub team: u32,
    /// Zero.
    pub reserved: u32,
}

impl Default for WitsAgentDef {
    fn default() -> Self {
        let AgentSettings { team, turn_rate, sight_mask, user_data, .. } = AgentSettings::default();
        let (brain, position, facing) = Default::default();
        let [radius, height, speed] = [WITS_DEFAULT; 3];
        Self {
            size: 0,
            team,
            brain,
            user_data,
            position,
            facing,
            radius,
            height,
            speed,
            turn_rate,
            sight_mask,
            reserved: 0,
        }
    }
}

impl Plain for WitsAgent {}
impl Plain for WitsAgentDef {}
impl Plain for WitsAgentState {}

impl From<AgentId> for WitsAgent {
    fn from(id: AgentId) -> Self {
        Self { id: id.to_bits() }
    }
}

impl WitsAgent {
    /// The world checks the rest when it is used.
    pub(super) fn get(self) -> Result<AgentId> {
        AgentId::from_bits(self.id).ok_or_else(|| fail!(WITS_STALE_HANDLE, "agent is zero, which stands for none"))
    }
}

pub(super) fn movement_out(status: MoveStatus) -> u32 {
    match status {
        MoveStatus::Idle => WITS_MOVE_IDLE,
        MoveStatus::Moving
        | MoveStatus::WaitingForTiles
        | MoveStatus::WaitingAtDoor
        | MoveStatus::WaitingForPlatform
        | MoveStatus::Crossing
        | MoveStatus::Riding => WITS_MOVE_MOVING,
        MoveStatus::Arrived => WITS_MOVE_ARRIVED,
        MoveStatus::OffMesh => WITS_MOVE_OFF_MESH,
        MoveStatus::GoalOffMesh => WITS_MOVE_GOAL_OFF_MESH,
        MoveStatus::Unreachable | MoveStatus::LockedOut => WITS_MOVE_UNREACHABLE,
        MoveStatus::Blocked => WITS_MOVE_BLOCKED,
        MoveStatus::Cornered => WITS_MOVE_CORNERED,
    }
}

fn settings(def: &WitsAgentDef, space: &Space) -> Result<AgentSettings> {
    let usual = AgentSettings::default();
    Ok(AgentSettings {
        position: space.position_in("def.position", def.position)?,
        facing: space.direction_in("def.facing", def.facing)?.unwrap_or(usual.facing),
        radius: space.setting_in("def.radius", def.radius, usual.radius)?,
        height: space.setting_in("def.height", def.height, usual.height)?,
        speed: space.setting_in("def.speed", def.speed, usual.speed)?,
        turn_rate: def.turn_rate,
        team: def.team,
        brain: (def.brain.id != 0).then(|| def.brain.get()).transpose()?,
        sight_mask: def.sight_mask,
        user_data: def.user_data,
        ..usual
    })
}

fn state_out(view: &View, id: AgentId) -> Result<WitsAgentState> {
    let state = view.agent(id)?;
    let enemy = if let Source::World(world) = view.source { world.visible_enemy(id)? } else { None };
    Ok(WitsAgentState {
        user_data: state.user_data,
        brain: state.brain.map(WitsBrain::from).unwrap_or_default(),
        visible_enemy: enemy.map(WitsAgent::from).unwrap_or_default(),
        position: view.space.position_out(state.position),
        facing: view.space.direction_out(state.facing),
        velocity: view.space.vector_out(state.velocity),
        movement: movement_out(state.status),
        team: state.team,
        reserved: 0,
    })
}

/// Fills an agent's definition with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_agent_def_init(def: *mut WitsAgentDef, size: u32) -> WitsStatus {
    call("wits_agent_def_init", || init_def(def, size))
}

/// Adds an agent. Its brain starts in the next step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_agent_create(
    world: WitsWorld,
    def: *const WitsAgentDef,
    agent: *mut WitsAgent,
) -> WitsStatus {
    call("wits_agent_create", || {
        let (def, out) = (read_def("def", def)?, Out::new("agent", agent)?);
        out.give(
            WORLDS.write(world.id, |host| Ok(host.world.add_agent(&settings(&def, &host.shared.space())?)?))?.into(),
        );
        Ok(())
    })
}

/// Removes an agent. Its running action is aborted within this call, and those who saw it lose it in the next step.
#[unsafe(no_mangle)]
pub extern "C" fn wits_agent_destroy(world: WitsWorld, agent: WitsAgent) -> WitsStatus {
    call("wits_agent_destroy", || WORLDS.write(world.id, |host| Ok(host.world.remove_agent(agent.get()?)?)))
}

/// Lists every agent, in a deterministic order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_get_agents(
    world: WitsWorld,
    agents: *mut WitsAgent,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> WitsStatus {
    call("wits_world_get_agents", || {
        let (out, count) = (Output::new("agents", agents, capacity, stride)?, Out::new("count", count)?);
        WORLDS.read(world.id, |host| out.give(host.world.agents().map(WitsAgent::from), count))
    })
}

/// Query. Reads `count` agents into as many `states`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_get_states(
    world: WitsWorld,
    agents: *const WitsAgent,
    count: u32,
    agent_stride: u32,
    states: *mut WitsAgentState,
    state_stride: u32,
) -> WitsStatus {
    call("wits_world_get_states", || {
        let agents = Input::new("agents", agents, count, agent_stride)?;
        let mut states = Output::new("states", states, count, state_stride)?;
        world.view(|view| {
            agents.try_each(|_, agent| view.agent(agent.get()?).map(drop))?;
            agents.try_each(|_, agent| state_out(view, agent.get()?).map(|state| states.extend([state])))
        })
    })
}

/// Lists the next few corners of an agent's path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_agent_get_corners(
    world: WitsWorld,
    agent: WitsAgent,
    corners: *mut WitsVec3,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> WitsStatus {
    call("wits_agent_get_corners", || {
        let (out, count) = (Output::new("corners", corners, capacity, stride)?, Out::new("count", count)?);
        WORLDS.read(world.id, |host| {
            let space = host.shared.space();
            out.give(host.world.corners(agent.get()?)?.map(|corner| space.position_out(corner)), count)
        })
    })
}

/// Copies out the names of an agent's running nodes, from its brain's down to the leaf's, with a slash between each
/// two. It is meant for debugging, and allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_agent_get_branch(
    world: WitsWorld,
    agent: WitsAgent,
    buffer: *mut c_char,
    capacity: u32,
    size: *mut u32,
) -> WitsStatus {
    call("wits_agent_get_branch", || {
        let branch =
            WORLDS.read(world.id, |host| Ok(Vec::from_iter(host.world.running_nodes(agent.get()?)?).join("/")))?;
        give_string(&branch, buffer, capacity, size)
    })
}
