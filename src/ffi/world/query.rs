//! Who is asking a query, and what sort of path they want.

use super::units::WitsUnitType;
use super::view::View;
use crate::ffi::boundary::{Plain, Result, call, check_flags, init_def, read_def};
use crate::ffi::space::{Space, WITS_DEFAULT, WitsVec3};
use crate::ffi::status::WitsStatus;
use crate::navigation::{NavMesh, PathOptions, UnitId};

/// Query flag: leave out the points at which only the ground bends. The path is found sooner.
pub const WITS_QUERY_CORNERS_ONLY: u32 = 1;
/// Query flag: if the goal cannot be reached, give the points of the path to `WitsPath.closest`.
pub const WITS_QUERY_PARTIAL: u32 = 2;

/// Who is asking a query. Every function that takes one also takes null, for the defaults. The fields after
/// `unit_type` matter only to paths and routes.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct WitsQueryDef {
    /// Set by `wits_query_def_init`.
    pub size: u32,
    /// How far from the mesh a given position may be; not negative. Default `WITS_DEFAULT`: 1 m.
    pub snap_range: f32,
    /// Default zero.
    pub unit_type: WitsUnitType,
    /// `WITS_QUERY_` flags. Default none.
    pub flags: u32,
    /// How much further than its radius to keep from walls; not negative. The path rounds its corners in arcs, and goes
    /// down the middle of a passage that is too narrow. Default 0.
    pub clearance: f32,
    /// For a vehicle that only drives forward, the radius of its tightest turn; not negative. Default 0: any turn.
    pub turning_radius: f32,
    /// Which way such a vehicle faces at the start. Default zero: any way.
    pub heading: WitsVec3,
}

impl Default for WitsQueryDef {
    fn default() -> Self {
        let (size, unit_type, flags, clearance, turning_radius, heading) = Default::default();
        Self { size, snap_range: WITS_DEFAULT, unit_type, flags, clearance, turning_radius, heading }
    }
}

impl Plain for WitsQueryDef {}

#[inline]
pub(super) unsafe fn options_in(query: *const WitsQueryDef, space: &Space, mesh: &NavMesh) -> Result<PathOptions> {
    let usual = PathOptions::default();
    if query.is_null() {
        return Ok(usual);
    }
    let query = read_def("query", query)?;
    check_flags("query.flags", query.flags, WITS_QUERY_CORNERS_ONLY | WITS_QUERY_PARTIAL, "WITS_QUERY")?;
    let unit = query.unit_type.get()?;
    mesh.unit_type(unit)?;
    Ok(PathOptions {
        unit,
        snap_range: match query.snap_range {
            WITS_DEFAULT => usual.snap_range,
            range => space.length_in("query.snap_range", range)?,
        },
        follow_ground: query.flags & WITS_QUERY_CORNERS_ONLY == 0,
        partial: query.flags & WITS_QUERY_PARTIAL != 0,
        clearance: space.length_in("query.clearance", query.clearance)?,
        turning_radius: space.length_in("query.turning_radius", query.turning_radius)?,
        heading: space.direction_in("query.heading", query.heading)?.unwrap_or(usual.heading),
    })
}

impl View<'_> {
    #[inline]
    pub(super) unsafe fn options(&self, query: *const WitsQueryDef) -> Result<PathOptions> {
        options_in(query, &self.space, self.mesh)
    }

    /// The query's unit type, and that one's agent size.
    pub(super) unsafe fn unit_and_size(&self, query: *const WitsQueryDef) -> Result<(UnitId, usize)> {
        let unit = self.options(query)?.unit;
        Ok((unit, self.mesh.unit_type(unit)?.size))
    }
}

/// Fills a query's definition with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_query_def_init(def: *mut WitsQueryDef, size: u32) -> WitsStatus {
    call("wits_query_def_init", || init_def(def, size))
}
