//! A line for a vehicle that only drives forward: A* over poses (Dolgov and others, 2008), guided by the ordinary
//! path. Besides short arcs, a pose may turn until it faces the next corner in sight and drive most of the way there,
//! so open ground takes a few steps and comes out straight.

use glam::DVec2;

use super::{TURN_PER_LEG, probe, turn_between, turned};
use crate::geometry::lattice::floor;
use crate::navigation::mesh::PolygonRef;
use crate::navigation::walker::Walker;
use crate::navigation::{Place, bytes_of};
use crate::search::{Queue, Visited};

/// The search gives up after this many poses, and so many more for each corner of the guide.
const MOST_POSES: usize = 20_000;
const POSES_PER_CORNER: usize = 200;
/// Finding a line soon matters more than finding the shortest.
const EAGERNESS: f64 = 1.3;
const SHORT_TURN: f64 = 2.0 * TURN_PER_LEG;
const FIRST: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Pose {
    plan: DVec2,
    heading: DVec2,
    polygon: PolygonRef,
    /// The corner of the guide to make for.
    corner: usize,
    cost: f64,
    previous: u32,
    /// How it came from the previous pose: radians to the left, then steps straight on.
    moves: [f64; 2],
}

#[derive(Default)]
pub(super) struct Scratch {
    poses: Vec<Pose>,
    queue: Queue,
    /// The guide's corners, each with its polygon and the distance from it to the end.
    guide: Vec<(DVec2, PolygonRef, f64)>,
    chain: Vec<u32>,
}

impl Scratch {
    pub(super) fn memory(&self) -> usize {
        bytes_of(&self.poses) + self.queue.memory() + bytes_of(&self.guide) + bytes_of(&self.chain)
    }

    pub(super) fn work(&self) -> u32 {
        2 * self.poses.len() as u32
    }
}

/// Replaces `line`, the guide, and returns true; or leaves it, if no way is found with turns this wide.
pub(super) fn drive(
    walker: Walker,
    start: Place,
    heading: Option<DVec2>,
    radius: f64,
    scratch: &mut Scratch,
    seen: &mut Visited,
    line: &mut Vec<DVec2>,
) -> bool {
    let (mut at, mut remaining) =
        ((start.polygon, line[0]), line.windows(2).map(|leg| leg[0].distance(leg[1])).sum::<f64>());
    scratch.guide.clear();
    scratch.poses.clear();
    for &corner in &line[1..] {
        remaining -= at.1.distance(corner);
        at = (probe(walker, at, corner).map_or(at.0, |end| end.0), corner);
        scratch.guide.push((corner, at.0, remaining.max(0.0)));
    }
    if scratch.guide.is_empty() {
        return true;
    }
    let mut vehicle = Vehicle { walker, radius: radius.max(16.0), scratch };
    vehicle.scratch.queue.clear();
    seen.clear();
    // With no heading given, it may set out in any of twelve.
    let any = (0..12).map(|turn| turned((line[1] - line[0]).normalize_or(DVec2::X), f64::from(turn) * SHORT_TURN));
    for heading in heading.into_iter().chain(any.filter(|_| heading.is_none())) {
        vehicle.offer(Pose {
            plan: line[0],
            heading,
            polygon: start.polygon,
            corner: 0,
            cost: 0.0,
            previous: FIRST,
            moves: [0.0; 2],
        });
    }
    let Some(last) = vehicle.search(seen) else { return false };
    let Scratch { poses, chain, .. } = &mut *vehicle.scratch;
    chain.clear();
    chain.extend(std::iter::successors(Some(last), |&pose| {
        Some(poses[pose as usize].previous).filter(|&pose| pose != FIRST)
    }));
    line.truncate(1);
    for pair in vehicle.scratch.chain.windows(2).rev() {
        let [to, from] = [pair[0], pair[1]].map(|pose| vehicle.scratch.poses[pose as usize]);
        line.extend(vehicle.points(&from, to.moves).map(|(plan, _)| plan));
    }
    true
}

struct Vehicle<'a> {
    walker: Walker<'a>,
    radius: f64,
    scratch: &'a mut Scratch,
}

impl Vehicle<'_> {
    fn search(&mut self, seen: &mut Visited) -> Option<u32> {
        let (goal, goal_polygon, _) = self.scratch.guide[self.scratch.guide.len() - 1];
        let most = MOST_POSES + POSES_PER_CORNER * self.scratch.guide.len();
        while let Some((_, index)) = self.scratch.queue.pop().filter(|_| self.scratch.poses.len() < most) {
            let pose = self.scratch.poses[index as usize];
            if pose.plan.distance(goal) < 1e-3 && self.is_on_storey_of(pose.polygon, (goal, goal_polygon)) {
                return Some(index);
            }
            if !seen.insert(self.cell(&pose)) {
                continue;
            }
            let target = self.scratch.guide[pose.corner].0;
            let aimed = [1.0, -1.0].map(|side| self.aim(&pose, target, side)).into_iter().flatten();
            // Stopping short of a corner leaves room to swing out before it.
            let stopping_short = [0.0, 2.5].map(|radii| radii * self.radius);
            let aimed = aimed.flat_map(|[turn, far]| {
                stopping_short.into_iter().filter(move |&by| by < far).map(move |by| [turn, far - by])
            });
            let short = [[SHORT_TURN, 0.0], [0.0, SHORT_TURN * self.radius], [-SHORT_TURN, 0.0]];
            aimed.chain(short).for_each(|moves| self.try_move(index, moves));
        }
        None
    }

    /// The turn to one side after which the pose faces `target`, and how far off that then is.
    fn aim(&self, pose: &Pose, target: DVec2, side: f64) -> Option<[f64; 2]> {
        let offset = target - (pose.plan + pose.heading.perp() * side * self.radius);
        let far = (offset.length_squared() - self.radius * self.radius).max(0.0).sqrt();
        let heading = (offset * far + offset.perp() * side * self.radius) / offset.length_squared();
        (far > 0.0).then(|| [side * turn_between(pose.heading, heading, side), far])
    }

    /// The points of a move after its start, each with the heading there.
    fn points(&self, from: &Pose, [turn, straight]: [f64; 2]) -> impl Iterator<Item = (DVec2, DVec2)> + use<> {
        let (legs, arm, Pose { plan, heading, .. }) =
            ((turn.abs() / TURN_PER_LEG - 1e-6).ceil().max(0.0), self.radius * turn.signum(), *from);
        let after = move |share: f64| {
            let facing = turned(heading, turn * share);
            (plan + (heading.perp() - facing.perp()) * arm, facing)
        };
        let (bend, facing) = after(1.0);
        (1..=legs as u32)
            .map(move |leg| after(f64::from(leg) / legs))
            .chain((straight > 0.0).then_some((bend + facing * straight, facing)))
    }

    fn try_move(&mut self, previous: u32, moves: [f64; 2]) {
        let from = self.scratch.poses[previous as usize];
        // A little is charged for steering, so that of equal lines the calmer wins.
        let mut pose = Pose { previous, moves, cost: from.cost + 0.1 * self.radius * moves[0].abs(), ..from };
        for (plan, heading) in self.points(&from, moves) {
            let Some((polygon, rate)) = probe(self.walker, (pose.polygon, pose.plan), plan) else { return };
            pose =
                Pose { plan, heading, polygon, cost: pose.cost + f64::from(rate) * pose.plan.distance(plan), ..pose };
        }
        self.offer(pose);
    }

    /// Queues a pose, making for the farthest corner of the guide that it sees over ground no dearer than the guide's.
    fn offer(&mut self, mut pose: Pose) {
        let guide = &self.scratch.guide;
        let sees = |corner: usize| {
            let (plan, polygon, _) = guide[corner];
            let dearest = self.walker.rate(polygon).max(self.walker.rate(pose.polygon));
            probe(self.walker, (pose.polygon, pose.plan), plan)
                .is_some_and(|(end, rate)| rate <= dearest && self.is_on_storey_of(end, (plan, polygon)))
        };
        let mut corner = pose.corner;
        while corner + 1 < guide.len() && (sees(corner + 1) || guide[corner].0.distance(pose.plan) < 2.0) {
            corner += 1;
        }
        pose.corner = (0..=corner).rev().take(8).find(|&corner| sees(corner)).unwrap_or(corner);
        let (target, _, remaining) = guide[pose.corner];
        let by_turning = [1.0, -1.0]
            .map(|side| self.aim(&pose, target, side).map_or(f64::MAX, |[turn, far]| turn.abs() * self.radius + far));
        let direct = pose.plan.distance(target);
        let to_corner = if remaining > 0.0 || direct < 1e-3 { direct } else { by_turning[0].min(by_turning[1]) };
        let facing_away = if remaining > 0.0 {
            self.radius * (1.0 - pose.heading.dot((target - pose.plan).normalize_or_zero()))
        } else {
            0.0
        };
        self.scratch.queue.push(
            (pose.cost + EAGERNESS * (to_corner + facing_away + remaining)) as f32,
            self.scratch.poses.len() as u32,
        );
        self.scratch.poses.push(pose);
    }

    fn is_on_storey_of(&self, polygon: PolygonRef, (plan, other): (DVec2, PolygonRef)) -> bool {
        polygon == other || (self.height(polygon, plan) - self.height(other, plan)).abs() < 0.5
    }

    /// In the agent's own heights.
    fn height(&self, polygon: PolygonRef, plan: DVec2) -> f64 {
        self.walker.mesh.tile(polygon.tile).height(polygon.index, plan)
            / 1000.0
            / f64::from(self.walker.mesh.agent.height)
    }

    /// Poses in one cell are too alike to be worth trying both.
    fn cell(&self, pose: &Pose) -> u64 {
        let (square, compass) =
            (pose.plan / (self.radius / 4.0), libm::atan2(pose.heading.y, pose.heading.x) / TURN_PER_LEG);
        let parts = [square.x, square.y, compass, self.height(pose.polygon, pose.plan)].map(|part| floor(part) as u16);
        parts.into_iter().fold(0, |cell, part| cell << 16 | u64::from(part))
    }
}
