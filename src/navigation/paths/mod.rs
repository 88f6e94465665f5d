//! Path queries. A corridor comes from the straight line, from a [`direct`] search of the polygons when the goal is
//! near, or from the hierarchy. [`taut`] finds the shortest line through it, and [`drape`] lays that on the ground.

mod direct;
mod drape;
mod taut;

use glam::DVec3;

use super::hierarchy::RouteScratch;
use super::mesh::{EdgeId, RayEnd};
use super::{NavMesh, Place, PolygonId};
use crate::jobs::Jobs;
use crate::search::Visited;

/// Below this length, in tiles, the spacing of the gates would show in a route, so the polygons are searched instead.
const NEAR: f32 = 0.75;
const PATHS_IN_A_TASK: usize = 32;

/// How a path query ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PathStatus {
    /// The path leads all the way.
    Complete,
    /// Both ends are on the mesh, but nothing joins them.
    Unreachable,
    /// An end is too far from the mesh.
    #[default]
    OffMesh,
}

/// The answer to a path query. Reusing one saves allocating its points again.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Path {
    status: PathStatus,
    points: Vec<DVec3>,
}

impl Path {
    /// How the query ended.
    pub fn status(&self) -> PathStatus {
        self.status
    }

    /// Both ends, every corner, and the points between at which the ground bends. None unless the path is complete.
    pub fn points(&self) -> &[DVec3] {
        &self.points
    }

    /// The distance walked, in three dimensions.
    pub fn length(&self) -> f64 {
        self.points.windows(2).fold(0.0, |length, leg| length + leg[0].distance(leg[1]))
    }

    fn reset(&mut self, status: PathStatus) {
        self.status = status;
        self.points.clear();
    }
}

/// Working memory for queries, one for each thread that makes them. It allocates only while it grows, suits any mesh,
/// and has no effect on results.
#[derive(Default)]
pub struct Search {
    corridor: Vec<EdgeId>,
    route: RouteScratch,
    direct: direct::Scratch,
    taut: taut::Scratch,
    pub(super) seen: Visited,
    pub(super) polygons: Vec<(PolygonId, f64)>,
}

impl NavMesh {
    /// Finds a path between the places nearest to two points, each of which must be within `snap_range` metres.
    pub fn find_path(&self, from: DVec3, to: DVec3, snap_range: f64, search: &mut Search, path: &mut Path) {
        match self.nearest(from, snap_range).zip(self.nearest(to, snap_range)) {
            Some((start, goal)) => self.find_path_between(start, goal, search, path),
            None => path.reset(PathStatus::OffMesh),
        }
    }

    /// Finds a path between two places. It is the straight line if that is clear, and is never cut short.
    pub fn find_path_between(&self, start: Place, goal: Place, search: &mut Search, path: &mut Path) {
        path.reset(PathStatus::Complete);
        let ends = [start, goal];
        if self.island(start.polygon) != self.island(goal.polygon) {
            path.reset(PathStatus::Unreachable);
        } else if self.is_straight(ends, &mut search.corridor) {
            drape::lay(&self.mesh, ends, &search.corridor, &[], &mut path.points);
        } else if self.find_corridor(ends, search) {
            let corners = taut::pull(&self.mesh, ends, &mut search.corridor, &mut search.taut);
            drape::lay(&self.mesh, ends, &search.corridor, corners, &mut path.points);
        } else {
            path.reset(PathStatus::Unreachable);
        }
    }

    /// Answers each pair of points into the path with the same index, across threads.
    pub fn find_paths(&self, pairs: &[[DVec3; 2]], snap_range: f64, jobs: &Jobs, paths: &mut [Path]) {
        let tasks = pairs.chunks(PATHS_IN_A_TASK).zip(paths.chunks_mut(PATHS_IN_A_TASK));
        jobs.for_each(tasks, &mut jobs.scratch(), |(pairs, paths), search| {
            for (&[from, to], path) in pairs.iter().zip(paths) {
                self.find_path(from, to, snap_range, search, path);
            }
        });
    }

    fn is_straight(&self, [start, goal]: [Place; 2], corridor: &mut Vec<EdgeId>) -> bool {
        corridor.clear();
        match self.mesh.walk(start.polygon, start.point, goal.point, |edge| corridor.push(edge)) {
            RayEnd::Arrived(polygon) => self.mesh.is_same_place(polygon, goal),
            RayEnd::Blocked(_) => false,
        }
    }

    fn find_corridor(&self, ends: [Place; 2], search: &mut Search) -> bool {
        let Self { mesh, hierarchy } = self;
        let Search { corridor, route, direct, seen, .. } = search;
        if hierarchy.cluster_of(ends[0].polygon) == hierarchy.cluster_of(ends[1].polygon) {
            return direct::search(mesh, ends, f32::INFINITY, direct, seen, corridor);
        }
        let Some((last_gate, length)) = hierarchy.search(mesh, ends, route) else { return false };
        if length < NEAR * mesh.grid.tile_steps() as f32 && direct::search(mesh, ends, length, direct, seen, corridor) {
            return true;
        }
        corridor.clear();
        hierarchy.retrace(mesh, ends, last_gate, route, corridor);
        taut::reverse(mesh, corridor);
        true
    }
}
