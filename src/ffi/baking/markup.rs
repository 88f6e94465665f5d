//! Links and waypoints that are placed by hand.

use super::{LEVELS, WitsLevel};
use crate::ffi::boundary::{call, read_def};
use crate::ffi::link::WitsLinkDef;
use crate::ffi::space::WitsVec3;
use crate::ffi::status::WitsStatus;

/// Places a link, to be baked for every agent size that fits it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_level_add_link(level: WitsLevel, def: *const WitsLinkDef) -> WitsStatus {
    call("wits_level_add_link", || {
        let def = read_def("def", def)?;
        LEVELS.write(level.id, |host| Ok(host.level.add_link(host.space.link_in(&def)?)?))
    })
}

/// Places a point that links can join. If no ground is within 1 m of it, it gets a pad 0.5 m square, so waypoints and
/// links alone make a level.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_level_add_waypoint(level: WitsLevel, position: *const WitsVec3) -> WitsStatus {
    call("wits_level_add_waypoint", || {
        LEVELS.write(level.id, |host| Ok(host.level.add_waypoint(host.space.read_position("position", position)?)?))
    })
}
