//! Paths, one at a time or in batches.

use super::WitsWorld;
use super::view::{Source, View};
use crate::ffi::boundary::{Input, Out, Output, Plain, Result, call, init_def, read_optional_def};
use crate::ffi::space::{WITS_DEFAULT, WitsVec3};
use crate::ffi::status::WitsStatus;
use crate::jobs::{Jobs, MAX_THREADS};
use crate::navigation::{Path, PathStatus};

const USUAL_SNAP_METRES: f64 = 1.0;
const PATHS_IN_A_TASK: usize = 16;
/// A batch is answered in rounds, which bounds the memory that the world keeps for it.
const TASKS_PER_THREAD_IN_A_ROUND: usize = 32;

/// Path: it leads all the way.
pub const WITS_PATH_COMPLETE: u32 = 1;
/// Path: both ends are on the mesh, but nothing joins them.
pub const WITS_PATH_UNREACHABLE: u32 = 2;
/// Path: an end is too far from the mesh.
pub const WITS_PATH_OFF_MESH: u32 = 3;

/// Who is asking a query. Every function that takes one also takes null, for the defaults.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct WitsQueryDef {
    /// Set by `wits_query_def_init`.
    pub size: u32,
    /// How far from the mesh a given position may be; not negative. Default `WITS_DEFAULT`: 1 m.
    pub snap_range: f32,
}

/// The two ends of a path to be found.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct WitsPathRequest {
    pub from: WitsVec3,
    pub to: WitsVec3,
}

/// The answer to a path query. Its points are both ends, every corner, and the places where the ground bends.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct WitsPath {
    /// A `WITS_PATH_` constant.
    pub status: u32,
    /// The index of its first point in the buffer of points.
    pub first_point: u32,
    /// How many points it has; none unless it is complete.
    pub point_count: u32,
    /// The distance walked, in three dimensions.
    pub length: f32,
}

impl Default for WitsQueryDef {
    fn default() -> Self {
        Self { size: 0, snap_range: WITS_DEFAULT }
    }
}

impl Plain for WitsQueryDef {}
impl Plain for WitsPathRequest {}
impl Plain for WitsPath {}

impl View<'_> {
    /// In metres.
    #[inline]
    pub(super) unsafe fn snap_range(&self, query: *const WitsQueryDef) -> Result<f64> {
        match read_optional_def("query", query)?.snap_range {
            WITS_DEFAULT => Ok(USUAL_SNAP_METRES),
            range => self.space.length_in("query.snap_range", range),
        }
    }

    fn path_out(&self, path: &Path, points: &mut Output<WitsVec3>) -> WitsPath {
        let first_point = points.count();
        points.extend(path.points().iter().map(|&point| self.space.position_out(point)));
        let status = match path.status() {
            PathStatus::Complete | PathStatus::Coarse | PathStatus::TooTight => WITS_PATH_COMPLETE,
            PathStatus::Unreachable => WITS_PATH_UNREACHABLE,
            PathStatus::OffMesh | PathStatus::Unloaded => WITS_PATH_OFF_MESH,
        };
        let length = self.space.length_out(path.length());
        WitsPath { status, first_point, point_count: path.points().len() as u32, length }
    }

    /// Answers checked requests across threads, and passes the paths to `give` in order.
    fn find_paths(&self, requests: Input<WitsPathRequest>, snap_range: f64, mut give: impl FnMut(&Path)) {
        let caller_alone = Jobs::default();
        let jobs = if let Source::World(world) = self.source { world.jobs() } else { &caller_alone };
        let Self { mesh, space, searches, .. } = *self;
        let round = PATHS_IN_A_TASK * TASKS_PER_THREAD_IN_A_ROUND * jobs.threads();
        self.paths.lend(|paths| {
            for first in (0..requests.len()).step_by(round) {
                let paths = first_of(paths, round.min(requests.len() - first));
                let tasks = paths.chunks_mut(PATHS_IN_A_TASK).enumerate();
                jobs.for_each(tasks, &mut [(); MAX_THREADS], |(task, paths), ()| {
                    searches.lend(|search| {
                        for (path, index) in paths.iter_mut().zip(first + task * PATHS_IN_A_TASK..) {
                            let WitsPathRequest { from, to } = requests.get(index);
                            let [from, to] = [from, to].map(|end| space.point_in(end.widen()));
                            mesh.find_path(from, to, snap_range, search, path);
                        }
                    });
                });
                paths.iter().for_each(&mut give);
            }
        });
    }
}

/// Grows the list if need be, and never shrinks it, as each path holds memory worth keeping.
fn first_of(paths: &mut Vec<Path>, count: usize) -> &mut [Path] {
    paths.resize_with(paths.len().max(count), Path::default);
    &mut paths[..count]
}

/// Fills a query's definition with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_query_def_init(def: *mut WitsQueryDef, size: u32) -> WitsStatus {
    call("wits_query_def_init", || init_def(def, size))
}

/// Query. Finds a path between the places on the mesh nearest to two positions. That there is none is not a failure:
/// see `path->status`. `path` is filled even if the points do not fit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_find_path(
    world: WitsWorld,
    query: *const WitsQueryDef,
    from: *const WitsVec3,
    to: *const WitsVec3,
    path: *mut WitsPath,
    path_size: u32,
    points: *mut WitsVec3,
    point_capacity: u32,
    point_stride: u32,
) -> WitsStatus {
    call("wits_world_find_path", || {
        let out = Out::sized("path", path, path_size)?;
        let mut points = Output::new("points", points, point_capacity, point_stride)?;
        world.view(|view| {
            let (from, to) = (view.space.read_position("from", from)?, view.space.read_position("to", to)?);
            let snap_range = view.snap_range(query)?;
            view.paths.lend(|paths| {
                let path = &mut first_of(paths, 1)[0];
                view.searches.lend(|search| view.mesh.find_path(from, to, snap_range, search, path));
                out.give(view.path_out(path, &mut points));
            });
            points.check_fit()
        })
    })
}

/// Query. Answers `count` requests into as many `paths`, on the world's threads. Their points follow one another in
/// `points`, and `point_count` gets the total. Every path is filled even if the points do not fit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_find_paths(
    world: WitsWorld,
    query: *const WitsQueryDef,
    requests: *const WitsPathRequest,
    count: u32,
    request_stride: u32,
    paths: *mut WitsPath,
    path_stride: u32,
    points: *mut WitsVec3,
    point_capacity: u32,
    point_stride: u32,
    point_count: *mut u32,
) -> WitsStatus {
    call("wits_world_find_paths", || {
        let requests = Input::new("requests", requests, count, request_stride)?;
        let mut paths = Output::new("paths", paths, count, path_stride)?;
        let mut points = Output::new("points", points, point_capacity, point_stride)?;
        let point_count = Out::new("point_count", point_count)?;
        world.view(|view| {
            requests.try_each(|_, request| {
                view.space.position_in("from", request.from)?;
                view.space.position_in("to", request.to).map(drop)
            })?;
            view.find_paths(requests, view.snap_range(query)?, |path| paths.extend([view.path_out(path, &mut points)]));
            point_count.give(points.count());
            points.check_fit()
        })
    })
}
