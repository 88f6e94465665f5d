//! A path as the host gets it: a status, points and marks.

use super::changes::links::WitsLink;
use super::changes::zones::WitsZone;
use crate::ffi::boundary::{Output, Plain, Result};
use crate::ffi::space::{Space, WitsVec3};
use crate::navigation::{Mark, MarkKind, NavMesh, Path, PathStatus};

/// Path: it leads all the way.
pub const WITS_PATH_COMPLETE: u32 = 1;
/// Path: both ends are on the mesh, but nothing that the unit type may use joins them.
pub const WITS_PATH_UNREACHABLE: u32 = 2;
/// Path: an end is too far from the unit type's ground.
pub const WITS_PATH_OFF_MESH: u32 = 3;
/// Path: it leads all the way, but over tiles that are not loaded, where it is a sketch and may prove blocked.
pub const WITS_PATH_COARSE: u32 = 4;
/// Path: the start's tile is not loaded.
pub const WITS_PATH_UNLOADED: u32 = 5;
/// Path: it leads all the way, but no line was found along it that keeps to the turning radius.
pub const WITS_PATH_TOO_TIGHT: u32 = 6;
/// Path: its route is waiting to be found. Meanwhile it keeps the points that it had, which at first are none.
pub const WITS_PATH_PENDING: u32 = 7;

/// Mark: one leg, over `link`.
pub const WITS_MARK_LINK: u32 = 1;
/// Mark: one leg, over `link` from its `to` to its `from`.
pub const WITS_MARK_LINK_BACKWARD: u32 = 2;
/// Mark: through `door`, open or not.
pub const WITS_MARK_DOOR: u32 = 3;
/// Mark: over tiles that are not loaded.
pub const WITS_MARK_UNLOADED: u32 = 4;

/// The answer to a path query. Its points are both ends, every corner, and the places where the ground bends.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct WitsPath {
    /// A `WITS_PATH_` constant.
    pub status: u32,
    /// The index of its first point in the buffer of points.
    pub first_point: u32,
    /// How many points it has; none if the goal cannot be reached, unless `WITS_QUERY_PARTIAL` is set.
    pub point_count: u32,
    /// The index of its first mark in the buffer of marks.
    pub first_mark: u32,
    /// How many marks it has.
    pub mark_count: u32,
    /// The distance from point to point, in three dimensions.
    pub length: f32,
    /// As a length of ordinary ground: each stretch, seen from above, times its ground's cost, plus the links' costs.
    pub cost: f32,
    /// 1 if the start is on the mesh and the goal cannot be reached, otherwise 0.
    pub has_closest: u32,
    /// Then, the loaded place nearest to the goal that can be reached.
    pub closest: WitsVec3,
}

/// A part of a path that is not plain walking. Fields that its kind does not name are zero.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct WitsMark {
    pub link: WitsLink,
    pub door: WitsZone,
    /// The link's or the door's, unless that has been destroyed.
    pub user_data: u64,
    /// A `WITS_MARK_` constant.
    pub kind: u32,
    /// The link's kind, unless it has been destroyed.
    pub link_kind: u32,
    /// Where it starts, counted from its own path's first point.
    pub first_point: u32,
    /// Where it ends, likewise.
    pub last_point: u32,
}

impl Plain for WitsPath {}
impl Plain for WitsMark {}

#[inline]
pub(super) fn path_status_out(status: PathStatus) -> u32 {
    match status {
        PathStatus::Complete => WITS_PATH_COMPLETE,
        PathStatus::Unreachable => WITS_PATH_UNREACHABLE,
        PathStatus::OffMesh => WITS_PATH_OFF_MESH,
        PathStatus::Coarse => WITS_PATH_COARSE,
        PathStatus::Unloaded => WITS_PATH_UNLOADED,
        PathStatus::TooTight => WITS_PATH_TOO_TIGHT,
    }
}

pub(super) fn mark_out(mark: &Mark, mesh: &NavMesh) -> WitsMark {
    let of = |kind| WitsMark { kind, first_point: mark.first, last_point: mark.last, ..WitsMark::default() };
    match mark.kind {
        MarkKind::Link { link, backward } => {
            let (link_kind, user_data) = mesh.link(link).map_or((0, 0), |link| (link.kind.bit(), link.user_data));
            let kind = if backward { WITS_MARK_LINK_BACKWARD } else { WITS_MARK_LINK };
            WitsMark { link: link.into(), link_kind, user_data, ..of(kind) }
        }
        MarkKind::Door(door) => {
            let user_data = mesh.zone(door).map_or(0, |zone| zone.user_data);
            WitsMark { door: door.into(), user_data, ..of(WITS_MARK_DOOR) }
        }
        MarkKind::Unloaded => of(WITS_MARK_UNLOADED),
    }
}

/// The host's room for the points and marks of one path or several.
pub(super) struct PathBuffers {
    pub points: Output<WitsVec3>,
    pub marks: Output<WitsMark>,
}

impl PathBuffers {
    #[inline]
    pub(super) fn add(&mut self, path: &Path, mesh: &NavMesh, space: &Space) -> WitsPath {
        let (first_point, first_mark) = (self.points.count(), self.marks.count());
        self.points.extend(path.points().iter().map(|&point| space.position_out(point)));
        self.marks.extend(path.marks().iter().map(|mark| mark_out(mark, mesh)));
        WitsPath {
            status: path_status_out(path.status()),
            first_point,
            point_count: path.points().len() as u32,
            first_mark,
            mark_count: path.marks().len() as u32,
            length: space.length_out(path.length()),
            cost: space.length_out(path.cost()),
            has_closest: path.closest().is_some().into(),
            closest: path.closest().map(|place| space.position_out(place.position())).unwrap_or_default(),
        }
    }

    #[inline]
    pub(super) fn check_fit(&self) -> Result {
        self.points.check_fit()?;
        self.marks.check_fit()
    }
}
