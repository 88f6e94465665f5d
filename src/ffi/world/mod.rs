//! `WitsWorld`: a level's mesh and the agents on it.
//!
//! Calls that change a world lock it alone. Calls that only read go through a [`view`], which is either the world
//! under a shared lock or the context of a running action.

// The header lists things in this order.
mod units;

mod query;

mod answers;

mod paths;

mod queries;

mod polygons;

mod changes;

mod brains;

mod agents;

mod values;

mod commands;

mod engine;

mod phases;

mod requests;

mod notices;

mod actions;

mod view;

use std::ffi::c_void;
use std::ptr::null_mut;
use std::sync::Arc;

use engine::HostEngine;
use view::Shared;

use super::boundary::{Out, Plain, Table, call, init_def, read, read_optional_def};
use super::jobs::{WitsRunTasksFn, jobs};
use super::pathdata::WitsPathData;
use super::space::{Space, WITS_DEFAULT, WitsDVec3, WitsSpace};
use super::status::WitsStatus;
use crate::world::{World, WorldSettings};

/// A level's mesh and the agents on it. Worlds share nothing but their PathData.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct WitsWorld {
    pub id: u64,
}

/// How to make a world.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct WitsWorldDef {
    /// Set by `wits_world_def_init`.
    pub size: u32,
    /// How many tasks may run at once, 1 to 256. Results never depend on it. Default 1.
    pub threads: u32,
    /// The host's job system, kept until the world is destroyed. Default null: the world has `threads - 1` workers.
    pub run_tasks: WitsRunTasksFn,
    /// Passed to `run_tasks`.
    pub user: *mut c_void,
    /// Of every position and length that goes in or comes out. Default glTF's.
    pub space: WitsSpace,
    /// Starts every random stream. Default 0.
    pub seed: u64,
    /// How far an agent or its goal may be from the mesh, 0 to 1,000 m. Default `WITS_DEFAULT`: 2 m.
    pub snap_range: f32,
    /// Zero.
    pub reserved: u32,
}

/// The bytes that a world holds, by category. Its PathData and the working memory of queries are not counted.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct WitsMemory {
    /// The sum of every category.
    pub total: u64,
    /// The mesh and its search hierarchy.
    pub navigation: u64,
    /// The ray index, once a ray has needed it, and the grid of agents.
    pub perception: u64,
    /// Compiled brains.
    pub brains: u64,
    /// Each agent's brain state and knowledge.
    pub minds: u64,
    /// Each agent's body and path.
    pub agents: u64,
    /// Requests, notices and queued commands.
    pub buffers: u64,
}

impl Default for WitsWorldDef {
    fn default() -> Self {
        let space = WitsSpace::default();
        Self {
            size: 0,
            threads: 1,
            run_tasks: None,
            user: null_mut(),
            space,
            seed: 0,
            snap_range: WITS_DEFAULT,
            reserved: 0,
        }
    }
}

impl Plain for WitsWorld {}
impl Plain for WitsWorldDef {}
impl Plain for WitsMemory {}

struct HostWorld {
    world: World,
    shared: Arc<Shared>,
    engine: HostEngine,
}

static WORLDS: Table<HostWorld> = Table::new("world");

/// Fills a world's definition with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_def_init(def: *mut WitsWorldDef, size: u32) -> WitsStatus {
    call("wits_world_def_init", || init_def(def, size))
}

/// Makes a world with no agents, and builds its search tables. `def` may be null, for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_create(
    pathdata: WitsPathData,
    def: *const WitsWorldDef,
    world: *mut WitsWorld,
) -> WitsStatus {
    call("wits_world_create", || {
        let (data, def, out) = (pathdata.get()?, read_optional_def("def", def)?, Out::new("world", world)?);
        let space = Space::new(&def.space)?;
        let snap_range = space.setting_in("def.snap_range", def.snap_range, WorldSettings::default().snap_range)?;
        let settings = WorldSettings { seed: def.seed, snap_range, ..WorldSettings::default() };
        let world = World::new(&data, &settings, &jobs(def.threads, def.run_tasks, def.user)?)?;
        let shared = Arc::new(Shared::new(space));
        let host = HostWorld { world, shared, engine: HostEngine::default() };
        out.give(WitsWorld { id: WORLDS.insert(host)? });
        Ok(())
    })
}

/// Waits for the calls that are using a world, frees it and joins its workers. Running actions get no `exit`.
#[unsafe(no_mangle)]
pub extern "C" fn wits_world_destroy(world: WitsWorld) -> WitsStatus {
    call("wits_world_destroy", || WORLDS.remove(world.id))
}

/// Replaces `WitsSpace.origin`, for a host that shifts its own. Nothing moves in the level, and the simulation is
/// unaffected; positions are spoken of from the new origin from now on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_set_origin(world: WitsWorld, origin: *const WitsDVec3) -> WitsStatus {
    call("wits_world_set_origin", || {
        WORLDS.write(world.id, |host| {
            host.shared.set_space(host.shared.space().with_origin(read("origin", origin)?.into())?);
            Ok(())
        })
    })
}

/// Reads how much memory a world holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_get_memory(
    world: WitsWorld,
    memory: *mut WitsMemory,
    memory_size: u32,
) -> WitsStatus {
    call("wits_world_get_memory", || {
        let (mut held, batches) = WORLDS.read(world.id, |host| Ok((host.world.memory(), host.engine.memory())))?;
        held.buffers += batches;
        Out::sized("memory", memory, memory_size)?.give(WitsMemory {
            total: held.total() as u64,
            navigation: held.navigation as u64,
            perception: held.perception as u64,
            brains: held.brains as u64,
            minds: held.minds as u64,
            agents: held.agents as u64,
            buffers: held.buffers as u64,
        });
        Ok(())
    })
}
