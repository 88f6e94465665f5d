//! What is placed by hand: links, waypoints, and files of markup.

use std::ffi::{c_char, c_void};

use super::{LEVELS, WitsLevel};
use crate::bake::{MarkupWarning, check_markup};
use crate::ffi::boundary::{Out, Output, Plain, bytes, call, give_text, read_def, text};
use crate::ffi::link::WitsLinkDef;
use crate::ffi::log::{WITS_LOG_WARNING, log};
use crate::ffi::pathdata::WitsPathData;
use crate::ffi::space::WitsVec3;
use crate::ffi::status::WitsStatus;

/// A piece of markup that did not have its effect, as when the level has changed under it.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct WitsMarkupWarning {
    /// Where it is.
    pub position: WitsVec3,
    /// The file, the line and the cause in English, ended by a zero.
    pub message: [c_char; 500],
}

impl Default for WitsMarkupWarning {
    fn default() -> Self {
        Self { position: WitsVec3::default(), message: [0; 500] }
    }
}

impl Plain for WitsMarkupWarning {}

pub(super) fn log_warnings(function: &str, warnings: &[MarkupWarning]) {
    warnings.iter().for_each(|warning| log(WITS_LOG_WARNING, format_args!("{function}: {warning}")));
}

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

/// Adds the statements of a markup file, which may edit those of any added before it. It is UTF-8 or UTF-16, and its
/// positions are in PathData's axes and metres, whatever the level's space. Errors and warnings call it by `file_name`,
/// and give the line. A bake sends the warnings of `wits_level_check_markup` to the log.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_level_add_markup(
    level: WitsLevel,
    file_name: *const c_char,
    data: *const c_void,
    size: u64,
) -> WitsStatus {
    call("wits_level_add_markup", || {
        let (file_name, data) = (text("file_name", file_name)?, bytes("data", data.cast(), size)?);
        LEVELS.write(level.id, |host| Ok(host.level.add_markup(file_name, data)?))
    })
}

/// Lists the level's markup that came to nothing in `pathdata`, which was baked from it: what is off the mesh, and
/// edits that found nothing to edit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_level_check_markup(
    level: WitsLevel,
    pathdata: WitsPathData,
    warnings: *mut WitsMarkupWarning,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> WitsStatus {
    call("wits_level_check_markup", || {
        let (out, count) = (Output::new("warnings", warnings, capacity, stride)?, Out::new("count", count)?);
        LEVELS.read(level.id, |host| {
            let warning_out = |warning: MarkupWarning| {
                let mut out =
                    WitsMarkupWarning { position: host.space.position_out(warning.position), message: [0; 500] };
                give_text(&warning.to_string(), out.message.as_mut_ptr(), out.message.len() as u32);
                out
            };
            out.give(check_markup(&host.level, &pathdata.get()?).into_iter().map(warning_out), count)
        })
    })
}
