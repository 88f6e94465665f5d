//! `WitsLevel`: geometry to be baked. [`meshes`] and [`shapes`] convert the host's geometry into it, and [`bake`]
//! turns it into PathData.

mod bake;
mod meshes;
mod shapes;

use glam::DVec3;

use super::boundary::{Out, Plain, Result, Table, call, init_def, read, read_optional_def};
use super::space::{Space, WitsDVec3, WitsSpace};
use super::status::WitsStatus;
use crate::bake::{AREA_BLOCKED, AREA_HOLE, Level};
use crate::geometry::Transform;
use crate::pathdata::MAX_AREA_TYPE;

/// Area: the highest type that a game may give to walkable ground. Type 0 is ordinary ground.
pub const WITS_AREA_MAX: u8 = 63;
/// Area: left out, such as a hole in a heightfield.
pub const WITS_AREA_HOLE: u8 = 254;
/// Area: blocks the way, but nobody stands on it.
pub const WITS_AREA_BLOCKED: u8 = 255;

const _: () =
    assert!(WITS_AREA_MAX == MAX_AREA_TYPE && WITS_AREA_HOLE == AREA_HOLE && WITS_AREA_BLOCKED == AREA_BLOCKED);

/// Geometry to be baked: up to 100 million vertices and as many triangles. The `wits_level_` functions are absent
/// from a library built without the feature `bake`.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct WitsLevel {
    pub id: u64,
}

/// How to make a level.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct WitsLevelDef {
    /// Set by `wits_level_def_init`.
    pub size: u32,
    /// Zero.
    pub reserved: u32,
    /// Of its geometry and its bake settings. Default glTF's.
    pub space: WitsSpace,
}

/// Any rotation, scale, shear or mirror, then a translation. A mirror keeps fronts in front. It never grows.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct WitsTransform {
    /// Where the X axis goes.
    pub x: WitsDVec3,
    /// Where the Y axis goes.
    pub y: WitsDVec3,
    /// Where the Z axis goes.
    pub z: WitsDVec3,
    /// Where the origin goes.
    pub translation: WitsDVec3,
}

impl Plain for WitsLevel {}
impl Plain for WitsLevelDef {}
impl Plain for WitsTransform {}

struct HostLevel {
    level: Level,
    space: Space,
}

static LEVELS: Table<HostLevel> = Table::new("level");

impl HostLevel {
    /// The host's transform, or none, followed by the conversion to metres with Y up.
    unsafe fn placement(&self, transform: *const WitsTransform) -> Result<Transform> {
        let [x, y, z, translation] = match transform.is_null() {
            true => [DVec3::X, DVec3::Y, DVec3::Z, DVec3::ZERO],
            false => read("def.transform", transform).map(|it| [it.x, it.y, it.z, it.translation].map(DVec3::from))?,
        };
        let [x, y, z] = [x, y, z].map(|axis| self.space.vector_in(axis));
        Ok(Transform { x, y, z, translation: self.space.point_in(translation) })
    }
}

/// The linear map that does to every vector what `turn` does to the axes.
fn linear(turn: impl Fn(DVec3) -> DVec3) -> Transform {
    Transform { x: turn(DVec3::X), y: turn(DVec3::Y), z: turn(DVec3::Z), translation: DVec3::ZERO }
}

/// Fills a level's definition with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_level_def_init(def: *mut WitsLevelDef, size: u32) -> WitsStatus {
    call("wits_level_def_init", || init_def(def, size))
}

/// Makes an empty level. `def` may be null, for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_level_create(def: *const WitsLevelDef, level: *mut WitsLevel) -> WitsStatus {
    call("wits_level_create", || {
        let (space, out) = (Space::new(&read_optional_def("def", def)?.space)?, Out::new("level", level)?);
        out.give(WitsLevel { id: LEVELS.insert(HostLevel { level: Level::new(), space })? });
        Ok(())
    })
}

/// Frees a level, after waiting for any bake of it. PathData baked from it lives on.
#[unsafe(no_mangle)]
pub extern "C" fn wits_level_destroy(level: WitsLevel) -> WitsStatus {
    call("wits_level_destroy", || LEVELS.remove(level.id))
}
