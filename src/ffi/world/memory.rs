//! How much memory a world holds.

use super::{WORLDS, WitsWorld};
use crate::ffi::boundary::{Out, Plain, call};
use crate::ffi::status::WitsStatus;

/// The bytes that a world holds, by category.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct WitsMemory {
    /// The sum of every category.
    pub total: u64,
    /// Its PathData, which other worlds may share. Streamed tiles count as they are stored; rebaked tiles and the
    /// PathData of sublevels do not count.
    pub pathdata: u64,
    /// The mesh, its search tables, zones, links, platforms and routes, and the working memory of steps' searches.
    pub navigation: u64,
    /// The working memory of queries, but for those that are under way.
    pub queries: u64,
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

impl Plain for WitsMemory {}

/// Reads how much memory a world holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_get_memory(
    world: WitsWorld,
    memory: *mut WitsMemory,
    memory_size: u32,
) -> WitsStatus {
    call("wits_world_get_memory", || {
        let out = Out::sized("memory", memory, memory_size)?;
        WORLDS.read(world.id, |host| {
            let (held, queries, batches) = (host.world.memory(), host.shared.memory(), host.engine.memory());
            let pathdata = host.pathdata_bytes as u64 + host.world.stream_status().loaded_bytes;
            out.give(WitsMemory {
                total: (held.total() + queries + batches) as u64 + pathdata,
                pathdata,
                navigation: held.navigation as u64,
                queries: queries as u64,
                perception: held.perception as u64,
                brains: held.brains as u64,
                minds: held.minds as u64,
                agents: held.agents as u64,
                buffers: (held.buffers + batches) as u64,
            });
            Ok(())
        })
    })
}
