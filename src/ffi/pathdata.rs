//! `WitsPathData`: a baked level.

use std::ffi::c_void;

use super::boundary::{Failure, Out, Plain, Result, Table, bytes, call, give_bytes};
use super::status::WitsStatus;
use crate::pathdata::PathData;

/// A baked level. It never changes, and any number of threads and worlds may use it at once.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct WitsPathData {
    pub id: u64,
}

/// What one agent size of a level was baked with. PathData has no axes or units of its own, so lengths are metres.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct WitsPathDataInfo {
    /// The bytes that the whole PathData holds.
    pub memory: u64,
    /// How many agent sizes it has.
    pub agent_size_count: u32,
    /// The version of the file format.
    pub format: u32,
    /// Tiles that hold walkable ground. 0 means that the bake found no floor.
    pub tile_count: u32,
    /// The side of a tile.
    pub tile_size: f32,
    /// The side of a cell.
    pub cell_size: f32,
    /// The agent's radius.
    pub radius: f32,
    /// The agent's height.
    pub height: f32,
    /// The highest step.
    pub climb: f32,
    /// The steepest ground, in degrees.
    pub slope: f32,
    /// The highest jump.
    pub jump_height: f32,
    /// The widest gap that it jumps.
    pub jump_distance: f32,
    /// The furthest drop.
    pub drop: f32,
}

impl Plain for WitsPathData {}
impl Plain for WitsPathDataInfo {}

static PATHDATA: Table<PathData> = Table::new("pathdata");

impl WitsPathData {
    pub(super) fn new(data: PathData) -> Result<Self> {
        Ok(Self { id: PATHDATA.insert(data)? })
    }

    pub(super) fn get(self) -> Result<PathData> {
        PATHDATA.read(self.id, |data| Ok(data.clone()))
    }
}

/// Validates and copies the bytes of a PathData file. Damaged ones fail with `WITS_BAD_DATA`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_pathdata_load(data: *const c_void, size: u64, pathdata: *mut WitsPathData) -> WitsStatus {
    call("wits_pathdata_load", || {
        let out = Out::new("pathdata", pathdata)?;
        out.give(WitsPathData::new(PathData::from_bytes(bytes("data", data.cast(), size)?)?)?);
        Ok(())
    })
}

/// Writes the bytes of a PathData file, and their number to `size`. If they do not fit, it writes none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_pathdata_save(
    pathdata: WitsPathData,
    buffer: *mut c_void,
    capacity: u64,
    size: *mut u64,
) -> WitsStatus {
    call("wits_pathdata_save", || {
        let size = Out::new("size", size)?;
        give_bytes(&pathdata.get()?.to_bytes(), buffer.cast(), capacity, size)
    })
}

/// Reads what an agent size, counted from 0, was baked with.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_pathdata_get_info(
    pathdata: WitsPathData,
    agent_size: u32,
    info: *mut WitsPathDataInfo,
    info_size: u32,
) -> WitsStatus {
    call("wits_pathdata_get_info", || {
        let whole = pathdata.get()?;
        let data = whole.only_size(agent_size as usize).map_err(|error| Failure::from(error).within("agent_size"))?;
        let agent = data.agent();
        Out::sized("info", info, info_size)?.give(WitsPathDataInfo {
            memory: whole.memory() as u64,
            agent_size_count: whole.size_count() as u32,
            format: data.format(),
            tile_count: data.tile_count() as u32,
            tile_size: data.tile_size(),
            cell_size: data.cell(),
            radius: agent.radius,
            height: agent.height,
            climb: agent.climb,
            slope: agent.slope,
            jump_height: agent.jump_height,
            jump_distance: agent.jump_distance,
            drop: agent.drop,
        });
        Ok(())
    })
}

/// Gives up the handle. Worlds made from it live on, and the memory is freed with the last of them.
#[unsafe(no_mangle)]
pub extern "C" fn wits_pathdata_destroy(pathdata: WitsPathData) -> WitsStatus {
    call("wits_pathdata_destroy", || PATHDATA.remove(pathdata.id))
}
