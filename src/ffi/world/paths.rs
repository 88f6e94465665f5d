//! Paths, one at a time or in batches.

use super::WitsWorld;
use super::answers::{PathBuffers, WitsMark, WitsPath};
use super::query::WitsQueryDef;
use super::view::{Source, View};
use crate::ffi::boundary::{Input, Out, Output, Plain, call};
use crate::ffi::space::WitsVec3;
use crate::ffi::status::WitsStatus;
use crate::jobs::{Jobs, MAX_THREADS};
use crate::navigation::{Path, PathOptions};

const PATHS_IN_A_TASK: usize = 16;
/// A batch is answered in rounds, which bounds the memory that the world keeps for it.
const TASKS_PER_THREAD_IN_A_ROUND: usize = 32;

/// The two ends of a path to be found.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct WitsPathRequest {
    pub from: WitsVec3,
    pub to: WitsVec3,
}

impl Plain for WitsPathRequest {}

impl View<'_> {
    /// Answers checked requests across threads, and passes the paths to `give` in order.
    fn find_paths(&self, requests: Input<WitsPathRequest>, options: &PathOptions, mut give: impl FnMut(&Path)) {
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
                            mesh.find_path_with(from, to, options, search, path);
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

/// Query. Finds a path between the places on the mesh nearest to two positions. That there is none is not a failure:
/// see `path->status`. `path` is filled even if the points or marks do not fit. Either buffer may be null.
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
    marks: *mut WitsMark,
    mark_capacity: u32,
    mark_stride: u32,
) -> WitsStatus {
    call("wits_world_find_path", || {
        let out = Out::sized("path", path, path_size)?;
        let points = Output::new("points", points, point_capacity, point_stride)?;
        let mut buffers = PathBuffers { points, marks: Output::new("marks", marks, mark_capacity, mark_stride)? };
        world.view(|view| {
            let (from, to) = (view.space.read_position("from", from)?, view.space.read_position("to", to)?);
            let options = view.options(query)?;
            view.paths.lend(|paths| {
                let path = &mut first_of(paths, 1)[0];
                view.searches.lend(|search| view.mesh.find_path_with(from, to, &options, search, path));
                out.give(buffers.add(path, view.mesh, &view.space));
            });
            buffers.check_fit()
        })
    })
}

/// Query. Answers `count` requests into as many `paths`, on the world's threads. Their points and marks follow one
/// another in the buffers, and the counts get the totals. Every path is filled even if those do not fit.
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
    marks: *mut WitsMark,
    mark_capacity: u32,
    mark_stride: u32,
    mark_count: *mut u32,
) -> WitsStatus {
    call("wits_world_find_paths", || {
        let requests = Input::new("requests", requests, count, request_stride)?;
        let mut paths = Output::new("paths", paths, count, path_stride)?;
        let points = Output::new("points", points, point_capacity, point_stride)?;
        let mut buffers = PathBuffers { points, marks: Output::new("marks", marks, mark_capacity, mark_stride)? };
        let (point_count, mark_count) = (Out::new("point_count", point_count)?, Out::new("mark_count", mark_count)?);
        world.view(|view| {
            requests.try_each(|_, request| {
                view.space.position_in("from", request.from)?;
                view.space.position_in("to", request.to).map(drop)
            })?;
            view.find_paths(requests, &view.options(query)?, |path| {
                paths.extend([buffers.add(path, view.mesh, &view.space)])
            });
            point_count.give(buffers.points.count());
            mark_count.give(buffers.marks.count());
            buffers.check_fit()
        })
    })
}
