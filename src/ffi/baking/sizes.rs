//! The bodies for which a level is baked.

use crate::bake::SizeSettings;
use crate::ffi::boundary::{Plain, Result, call, init_def};
use crate::ffi::space::{Space, WITS_DEFAULT};
use crate::ffi::status::WitsStatus;

/// An agent size, which gets a mesh of its own. Lengths are in the level's units, and start as `WITS_DEFAULT`: a person
/// who does not jump. The bake finds the jumps, drops and vaults that it can make.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct WitsAgentSizeDef {
    /// Set by `wits_agent_size_def_init`.
    pub size: u32,
    /// Kept from walls and ledges, 0 to 100 m. Default 0.4 m.
    pub radius: f32,
    /// Headroom, 0.01 to 100 m. Default 1.8 m.
    pub height: f32,
    /// The highest step; less than `height`. Default 0.4 m.
    pub climb: f32,
    /// The steepest ground, 0 to 89 degrees. Default 45.
    pub slope: f32,
    /// The highest ledge or obstacle that it jumps onto or over, 0 to 100 m. Default 0.
    pub jump_height: f32,
    /// The widest gap that it jumps, from edge to edge, 0 to 100 m and at most 128 cells. Default 0.
    pub jump_distance: f32,
    /// The furthest that it drops, 0 to 1,000 m. It can always drop as far as it jumps up. Default 0.
    pub drop: f32,
    /// The side of the cells in which the level is sampled, 0.001 to 16 m. Default about a third of `radius`.
    /// Halving it makes a bake four times as long.
    pub cell_size: f32,
}

impl Default for WitsAgentSizeDef {
    fn default() -> Self {
        let [radius, height, climb, jump_height, jump_distance, drop, cell_size] = [WITS_DEFAULT; _];
        let slope = SizeSettings::default().slope;
        Self { size: 0, radius, height, climb, slope, jump_height, jump_distance, drop, cell_size }
    }
}

impl Plain for WitsAgentSizeDef {}

pub(super) fn size_in(def: &WitsAgentSizeDef, space: &Space) -> Result<SizeSettings> {
    let usual = SizeSettings::default();
    Ok(SizeSettings {
        radius: space.setting_in("radius", def.radius, usual.radius)?,
        height: space.setting_in("height", def.height, usual.height)?,
        climb: space.setting_in("climb", def.climb, usual.climb)?,
        slope: def.slope,
        jump_height: space.setting_in("jump_height", def.jump_height, usual.jump_height)?,
        jump_distance: space.setting_in("jump_distance", def.jump_distance, usual.jump_distance)?,
        drop: space.setting_in("drop", def.drop, usual.drop)?,
        cell: space.setting_in("cell_size", def.cell_size, usual.cell)?,
    })
}

/// Fills an agent size's definition with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_agent_size_def_init(def: *mut WitsAgentSizeDef, size: u32) -> WitsStatus {
    call("wits_agent_size_def_init", || init_def(def, size))
}
