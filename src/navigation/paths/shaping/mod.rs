//! Reshapes a taut path for a body that needs room: [`clearance`] keeps it off the walls, and [`driving`] finds a line
//! beside it that a vehicle can follow. Each works on one walk between links, and every leg of the result is walked
//! over the mesh before it is believed.

mod clearance;
mod driving;

use glam::DVec2;

use super::{MarkKind, Path, PathStatus, Query};
use crate::geometry::lattice::Point;
use crate::navigation::mesh::{EdgeId, PolygonRef};
use crate::navigation::walker::{RayEnd, Walker};
use crate::navigation::{Place, bytes_of};

/// A curve is drawn as legs that each turn by at most this many radians.
const TURN_PER_LEG: f64 = std::f64::consts::PI / 12.0;

#[derive(Default)]
pub(super) struct Scratch {
    taut: Path,
    corners: Vec<Place>,
    line: Vec<DVec2>,
    clearance: clearance::Scratch,
    driving: driving::Scratch,
}

impl Scratch {
    pub(super) fn memory(&self) -> usize {
        let lists = self.taut.memory() + bytes_of(&self.corners) + bytes_of(&self.line);
        lists + self.clearance.memory() + self.driving.memory()
    }
}

impl Query<'_> {
    /// The path holds only its corners so far.
    pub(super) fn shape(&mut self) {
        let mut scratch = std::mem::take(&mut self.search.shaping);
        scratch.taut.clone_from(self.path);
        self.path.points.truncate(1);
        self.path.marks.clear();
        let (points, mut first) = (scratch.taut.points.len(), 0);
        let mut heading = DVec2::new(self.options.heading.x, self.options.heading.z).try_normalize();
        for index in 0..=scratch.taut.marks.len() {
            let mark = scratch.taut.marks.get(index).copied();
            if mark.is_some_and(|mark| matches!(mark.kind, MarkKind::Door(_))) {
                continue;
            }
            self.shape_walk(first, mark.map_or(points - 1, |mark| mark.first as usize), heading.take(), &mut scratch);
            if let Some(mark) = mark {
                let before = scratch.taut.marks[..index].last().filter(|before| before.last == mark.first);
                if let Some(MarkKind::Door(door)) = before.map(|before| before.kind) {
                    self.path.stop_at_door(door);
                }
                let start = self.path.points.len() - 1;
                self.path.points.extend(&scratch.taut.points[mark.first as usize + 1..=mark.last as usize]);
                self.path.mark(mark.kind, start);
                first = mark.last as usize;
            }
        }
        self.path.finish(scratch.taut.points[points - 1]);
        self.search.shaping = scratch;
    }

    /// Replaces the taut path's points from `first` to `last`, or keeps them if that cannot be done.
    fn shape_walk(&mut self, first: usize, last: usize, heading: Option<DVec2>, scratch: &mut Scratch) {
        let Scratch { taut, corners, line, clearance, driving } = scratch;
        let (walker, grid, points) = (self.walker, &self.walker.mesh.grid, &taut.points[first..=last]);
        corners.clear();
        corners.extend(walker.nearest(points[0], walker.step() + 0.01));
        for &point in &points[1..] {
            let Some(reached) = corners.last().and_then(|&from| reach(walker, from, grid.plan(point))) else { break };
            corners.extend(Some(reached).filter(|reached| reached.point != corners[corners.len() - 1].point));
        }
        if corners.last().is_none_or(|end| end.point.plan().distance(grid.plan(points[points.len() - 1])) > 4.0) {
            return self.path.points.extend(&points[1..]);
        }
        let in_steps = |metres: f64| if metres > 0.0 { metres.min(1000.0) * grid.steps_per_metre } else { 0.0 };
        self.path.work +=
            clearance::widen(walker, corners, in_steps(self.options.clearance), clearance, &mut self.search.seen, line);
        if self.options.turning_radius > 0.0 {
            let drove = driving::drive(
                walker,
                corners[0],
                heading,
                in_steps(self.options.turning_radius),
                driving,
                &mut self.search.seen,
                line,
            );
            self.path.work += driving.work();
            self.path.status = if drove { self.path.status } else { PathStatus::TooTight };
        }
        let (mut from, taut_cost) = (corners[0], self.path.cost);
        for &point in &line[1..] {
            self.search.corridor.clear();
            let Some(to) = follow(walker, from, point, |edge| self.search.corridor.push(edge)) else { continue };
            self.lay([std::mem::replace(&mut from, to), to], true, self.options.follow_ground);
        }
        self.path.cost = taut_cost;
    }
}

/// The end of the straight line to `plan`, if it is clear.
fn follow(walker: Walker, from: Place, plan: DVec2, crossed: impl FnMut(EdgeId)) -> Option<Place> {
    match walker.walk(from.polygon, from.point, Point::nearest(plan), crossed) {
        RayEnd::Arrived(polygon) => Some(walker.place_in(polygon, plan)),
        RayEnd::Blocked(_) => None,
    }
}

/// As [`follow`], for a leg of the taut path, whose end may have been rounded to just outside the mesh.
fn reach(walker: Walker, from: Place, plan: DVec2) -> Option<Place> {
    let near = [0, -1, 1].into_iter().flat_map(|x| [0, -1, 1].map(|z| DVec2::new(x.into(), z.into())));
    near.into_iter().find_map(|offset| follow(walker, from, plan + offset, |_| ()))
}

/// Walks a straight line without working out heights, and gives its last polygon and the highest rate on the way.
fn probe(walker: Walker, (polygon, from): (PolygonRef, DVec2), to: DVec2) -> Option<(PolygonRef, f32)> {
    let mut rate = 1.0f32;
    let crossed = |edge| rate = rate.max(walker.rate(walker.mesh.polygon_of(edge)));
    match walker.walk(polygon, Point::nearest(from), Point::nearest(to), crossed) {
        RayEnd::Arrived(polygon) => Some((polygon, rate.max(walker.rate(polygon)))),
        RayEnd::Blocked(_) => None,
    }
}

fn turned(direction: DVec2, radians: f64) -> DVec2 {
    let (sine, cosine) = libm::sincos(radians);
    direction * cosine + direction.perp() * sine
}

/// The angle from one direction to another, turning to the left if `side` is 1 and to the right if it is -1.
fn turn_between(from: DVec2, to: DVec2, side: f64) -> f64 {
    let angle = libm::atan2(side * from.perp_dot(to), from.dot(to));
    if angle < -1e-6 { angle + std::f64::consts::TAU } else { angle.max(0.0) }
}
