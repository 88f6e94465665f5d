//! Baking a level, and asking why a bake was poor.

use std::ffi::{c_char, c_void};
use std::ptr::{null, null_mut};

use super::sizes::{WitsAgentSizeDef, size_in};
use super::{LEVELS, WitsLevel};
use crate::bake::{BakeSettings, Hint, SizeSettings, bake, check_markup, diagnose, diagnose_units};
use crate::ffi::boundary::{Input, check_flags, fail, read, read_def, read_optional_def};
use crate::ffi::boundary::{Out, Output, Plain, Result, as_host, call, give_text, init_def};
use crate::ffi::jobs::{WitsRunTasksFn, jobs};
use crate::ffi::log::{WITS_LOG_WARNING, log};
use crate::ffi::pathdata::WitsPathData;
use crate::ffi::space::{Space, WITS_DEFAULT, WitsBounds};
use crate::ffi::status::WitsStatus;
use crate::pathdata::MAX_SIZES;

/// Bake flag: bake navigation alone, without the geometry that blocks sight or the analysis of the terrain.
pub const WITS_BAKE_NO_TACTICS: u32 = 1;
/// Bake flag: take the triangles as the navigation mesh itself, whatever their slope, winding or headroom.
pub const WITS_BAKE_FINISHED_MESH: u32 = 2;
/// Bake flag: keep the ground inside closed solids.
pub const WITS_BAKE_HOLLOW: u32 = 4;
/// Bake flag: keep the geometry that blocks sight, but leave out the analysis of the terrain, which takes longest.
pub const WITS_BAKE_NO_ANALYSIS: u32 = 8;

/// Hint: the floors face along another axis than up. Check `WitsSpace.axes`.
pub const WITS_HINT_WRONG_UP: u32 = 1;
/// Hint: the level seems far too large or too small. Try the hint's `units_per_metre`.
pub const WITS_HINT_WRONG_UNITS: u32 = 2;
/// Hint: the floors face down. Try the other `WitsSpace.winding`.
pub const WITS_HINT_FLIPPED: u32 = 3;
/// Hint: most of the floor is inside a closed solid. Try `WITS_BAKE_HOLLOW`.
pub const WITS_HINT_INSIDE_SOLIDS: u32 = 4;
/// Hint: no floor is within `WitsBakeDef.bounds`.
pub const WITS_HINT_OUTSIDE_BOUNDS: u32 = 5;
/// Hint: no face is within `WitsAgentSizeDef.slope`.
pub const WITS_HINT_TOO_STEEP: u32 = 6;
/// Hint: too little floor has room for the agent's radius and height.
pub const WITS_HINT_NO_ROOM: u32 = 7;

/// Told the share of a bake that is done, from 0 to 1, on the thread that called for the bake. It returns 1 to go on,
/// or 0 to cancel.
pub type WitsProgressFn = Option<unsafe extern "C" fn(user: *mut c_void, done: f32) -> u32>;

/// How to bake.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct WitsBakeDef {
    /// Set by `wits_bake_def_init`.
    pub size: u32,
    /// `WITS_BAKE_` flags. Default none.
    pub flags: u32,
    /// Each filled by its own init function. They are numbered from 0, in this order. Default null.
    pub agent_sizes: *const WitsAgentSizeDef,
    /// Up to 8. Default 0, which stands for one default size.
    pub agent_size_count: u32,
    /// Bytes from one to the next. It has no default.
    pub agent_size_stride: u32,
    /// Keeps only the ground inside this box. Default null: all of it.
    pub bounds: *const WitsBounds,
    /// Passed to `progress` and `run_tasks`.
    pub user: *mut c_void,
    /// Optional.
    pub progress: WitsProgressFn,
    /// The host's job system. Default null: Wits starts `threads - 1` workers, and joins them before it returns.
    pub run_tasks: WitsRunTasksFn,
    /// How many tasks may run at once, 1 to 256. The result never depends on it. Default 1.
    pub threads: u32,
    /// The side of a tile, rounded to between 8 and 256 cells. Default `WITS_DEFAULT`: 32 m.
    pub tile_size: f32,
    /// How far the analysis of the terrain looks, up to 8 tiles. Default `WITS_DEFAULT`: about 128 m for a person.
    pub sight_range: f32,
    /// Unused.
    pub reserved: u32,
}

/// A likely reason why a bake has little or no floor.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct WitsHint {
    /// For `WITS_HINT_WRONG_UNITS`, the value to try in `WitsSpace`. Otherwise the one in use.
    pub units_per_metre: f64,
    /// A `WITS_HINT_` constant.
    pub kind: u32,
    /// The cause in English, ended by a zero.
    pub message: [c_char; 180],
}

impl Default for WitsBakeDef {
    fn default() -> Self {
        Self {
            size: 0,
            flags: 0,
            agent_sizes: null(),
            agent_size_count: 0,
            agent_size_stride: 0,
            tile_size: WITS_DEFAULT,
            sight_range: WITS_DEFAULT,
            reserved: 0,
            bounds: null(),
            user: null_mut(),
            progress: None,
            run_tasks: None,
            threads: 1,
        }
    }
}

impl Default for WitsHint {
    fn default() -> Self {
        Self { units_per_metre: 0.0, kind: 0, message: [0; _] }
    }
}

impl Plain for WitsBakeDef {}
impl Plain for WitsHint {}

impl WitsBakeDef {
    pub(super) unsafe fn goes_on(&self, done: f32) -> bool {
        self.progress.is_none_or(|progress| as_host(|| progress(self.user, done)) != 0)
    }

    unsafe fn sizes(&self, space: &Space) -> Result<Vec<SizeSettings>> {
        let (count, mut sizes) = (self.agent_size_count, Vec::new());
        if count as usize > MAX_SIZES {
            return Err(fail!(WITS_LIMIT_EXCEEDED, "def.agent_size_count is {count}; the limit is {MAX_SIZES}"));
        }
        Input::new("def.agent_sizes", self.agent_sizes, count, self.agent_size_stride)?.try_each(|index, _| {
            let def = read_def("it", self.agent_sizes.byte_add(index * self.agent_size_stride as usize))?;
            size_in(&def, space).map(|size| sizes.push(size))
        })?;
        Ok(sizes)
    }
}

pub(super) unsafe fn settings(def: &WitsBakeDef, space: &Space) -> Result<BakeSettings> {
    check_flags(
        "def.flags",
        def.flags,
        WITS_BAKE_NO_TACTICS | WITS_BAKE_FINISHED_MESH | WITS_BAKE_HOLLOW | WITS_BAKE_NO_ANALYSIS,
        "WITS_BAKE",
    )?;
    let (usual, mut sizes) = (BakeSettings::default(), def.sizes(space)?.into_iter());
    let SizeSettings { radius, height, climb, slope, jump_height, jump_distance, drop, cell } =
        sizes.next().unwrap_or_default();
    Ok(BakeSettings {
        radius,
        height,
        climb,
        slope,
        jump_height,
        jump_distance,
        drop,
        cell,
        more_sizes: sizes.collect(),
        tile: space.setting_in("def.tile_size", def.tile_size, usual.tile)?,
        bounds: (!def.bounds.is_null())
            .then(|| space.bounds_in("def.bounds", read("def.bounds", def.bounds)?))
            .transpose()?,
        finished_mesh: def.flags & WITS_BAKE_FINISHED_MESH != 0,
        tactics: def.flags & WITS_BAKE_NO_TACTICS == 0,
        analysis: def.flags & WITS_BAKE_NO_ANALYSIS == 0,
        sight_range: space.setting_in("def.sight_range", def.sight_range, usual.sight_range)?,
        fill_solids: def.flags & WITS_BAKE_HOLLOW == 0,
    })
}

fn hint_out(hint: Hint, space: &Space) -> WitsHint {
    let (kind, scale) = match hint {
        Hint::ZUp => (WITS_HINT_WRONG_UP, 1.0),
        Hint::TooLarge { scale } | Hint::TooSmall { scale } => (WITS_HINT_WRONG_UNITS, scale),
        Hint::Flipped => (WITS_HINT_FLIPPED, 1.0),
        Hint::InsideSolids => (WITS_HINT_INSIDE_SOLIDS, 1.0),
        Hint::OutsideBounds => (WITS_HINT_OUTSIDE_BOUNDS, 1.0),
        Hint::TooSteep => (WITS_HINT_TOO_STEEP, 1.0),
        Hint::NoRoom => (WITS_HINT_NO_ROOM, 1.0),
    };
    let text = match hint {
        Hint::ZUp if space.is_z_up => "the floors seem to face along Y, so the level probably has Y up".into(),
        _ => hint.to_string(),
    };
    let mut out = WitsHint { units_per_metre: space.units_per_metre / scale, kind, ..WitsHint::default() };
    // SAFETY: the capacity is the array's own.
    unsafe { give_text(&text, out.message.as_mut_ptr(), out.message.len() as u32) };
    out
}

/// Fills a bake's definition with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_bake_def_init(def: *mut WitsBakeDef, size: u32) -> WitsStatus {
    call("wits_bake_def_init", || init_def(def, size))
}

/// Bakes a level. `def` may be null, for the defaults. Several threads may bake one level at once; adding to it waits
/// for them. A level with no room to stand gives PathData with no tiles, and a warning in the log.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_level_bake(
    level: WitsLevel,
    def: *const WitsBakeDef,
    pathdata: *mut WitsPathData,
) -> WitsStatus {
    call("wits_level_bake", || {
        let (def, out) = (read_optional_def("def", def)?, Out::new("pathdata", pathdata)?);
        let (data, warnings) = LEVELS.read(level.id, |host| {
            let (settings, jobs) = (settings(&def, &host.space)?, jobs(def.threads, def.run_tasks, def.user)?);
            let data = bake(&host.level, &settings, &jobs, &mut |done| def.goes_on(done))?;
            Ok((data.clone(), check_markup(&host.level, &data)))
        })?;
        super::markup::log_warnings("wits_level_bake", &warnings);
        if data.tile_count() == 0 {
            log(WITS_LOG_WARNING, "wits_level_bake: the level has no floor; wits_level_diagnose says why");
        }
        out.give(WitsPathData::new(data)?);
        Ok(())
    })
}

/// Lists why `pathdata`, baked from this level with this `def`, may have less floor than it should, the likeliest
/// reason first. There is none for a bake that looks sound. With a zero `pathdata` it checks only the units, which is
/// worth doing first: a level in centimetres taken as metres bakes very slowly.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_level_diagnose(
    level: WitsLevel,
    def: *const WitsBakeDef,
    pathdata: WitsPathData,
    hints: *mut WitsHint,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> WitsStatus {
    call("wits_level_diagnose", || {
        let (def, count) = (read_optional_def("def", def)?, Out::new("count", count)?);
        let out = Output::new("hints", hints, capacity, stride)?;
        LEVELS.read(level.id, |host| {
            let settings = settings(&def, &host.space)?;
            let hints = match pathdata.id {
                0 => Vec::from_iter(diagnose_units(&host.level)),
                _ => diagnose(&host.level, &settings, &pathdata.get()?),
            };
            out.give(hints.into_iter().map(|hint| hint_out(hint, &host.space)), count)
        })
    })
}
