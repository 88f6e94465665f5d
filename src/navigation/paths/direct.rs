//! A* over the edges of polygons, each reached by a funnel, so that costs are true lengths. For short paths.

use crate::geometry::lattice::{Point, cross};
use crate::navigation::funnel::{Funnel, Tree, length};
use crate::navigation::mesh::EdgeId;
use crate::navigation::walker::Walker;
use crate::navigation::{Place, bytes_of};
use crate::search::{Queue, Visited};

const FIRST: u32 = u32::MAX;
/// An edge is crossed again if that saves this many lattice steps to one of its ends.
const WORTHWHILE: f32 = 32.0;

#[derive(Clone, Copy)]
struct Step {
    crossed: EdgeId,
    funnel: Funnel,
    previous: u32,
}

#[derive(Default)]
pub(super) struct Scratch {
    tree: Tree,
    steps: Vec<Step>,
    queue: Queue,
}

impl Scratch {
    pub(super) fn reserve(&mut self, steps: usize) {
        self.tree.reserve(2 * steps);
        self.steps.reserve(steps.saturating_sub(self.steps.len()));
        self.queue.reserve(steps);
    }

    /// How many edges the last search looked through.
    pub(super) fn work(&self) -> u32 {
        self.steps.len() as u32
    }

    pub(super) fn memory(&self) -> usize {
        self.tree.memory() + bytes_of(&self.steps) + self.queue.memory()
    }
}

/// Fills `corridor` and returns true, unless every way costs more than `limit`.
pub(super) fn search(
    walker: Walker,
    [start, goal]: [Place; 2],
    limit: f32,
    Scratch { tree, steps, queue }: &mut Scratch,
    seen: &mut Visited,
    corridor: &mut Vec<EdgeId>,
) -> bool {
    tree.plant(start.point);
    steps.clear();
    queue.clear();
    seen.clear();
    let mesh = walker.mesh;
    // Within one polygon of dear ground, it may still pay to step outside.
    let staying = (start.polygon == goal.polygon).then(|| walker.rate(start.polygon) * length(start.point, goal.point));
    let staying = staying.filter(|&cost| cost <= limit);
    let limit = staying.unwrap_or(limit);
    let rates_beyond = |tile: u32| {
        move |index: u16| {
            walker.through(EdgeId { tile, index }).map_or(f32::INFINITY, |twin| walker.rate(mesh.polygon_of(twin)))
        }
    };
    let offer = |tree: &Tree, steps: &mut Vec<Step>, queue: &mut Queue, step: Step| {
        let [right, left] = mesh.ends(step.crossed);
        let is_last = || mesh.twin(step.crossed).is_some_and(|twin| mesh.polygon_of(twin) == goal.polygon);
        let target = beyond([right, left], goal.point);
        let bound = if step.funnel.rate == 1.0 || is_last() {
            tree.distance(step.funnel, target)
        } else {
            // Dear ground may end at once, so beyond the mouth only the lowest rate is certain.
            let middle = Point::nearest(right.plan().midpoint(left.plan()));
            [right, middle, left]
                .map(|at| tree.distance(step.funnel, at) + length(at, target))
                .into_iter()
                .fold(f32::MAX, f32::min)
        };
        if bound <= limit {
            queue.push(bound, steps.len() as u32);
            steps.push(step);
        }
    };
    let tile = start.polygon.tile;
    tree.leave_root(
        mesh.tile(tile),
        start.polygon.index,
        walker.rate(start.polygon),
        rates_beyond(tile),
        |tree, index, funnel| {
            offer(tree, steps, queue, Step { crossed: EdgeId { tile, index }, funnel, previous: FIRST });
        },
    );
    while let Some((_, previous)) = queue.pop() {
        let Step { crossed, funnel, .. } = steps[previous as usize];
        let Some(entered @ EdgeId { tile, .. }) = mesh.twin(crossed) else { continue };
        // The way that promised most may be the longer one to the part of the edge that turns out to matter.
        let ends = [funnel.left, funnel.right].map(|end| tree.node(end).distance);
        if !seen.improves(u64::from(tile) << 16 | u64::from(entered.index), ends, WORTHWHILE) {
            continue;
        }
        if mesh.polygon_of(entered) == goal.polygon {
            let back = std::iter::successors(steps.get(previous as usize), |step| steps.get(step.previous as usize));
            corridor.clear();
            corridor.extend(back.map(|step| step.crossed));
            corridor.reverse();
            return true;
        }
        tree.cross_polygon(mesh.tile(tile), entered.index, funnel, rates_beyond(tile), |tree, index, funnel| {
            offer(tree, steps, queue, Step { crossed: EdgeId { tile, index }, funnel, previous });
        });
    }
    corridor.clear();
    staying.is_some()
}

/// A goal on the near side of an edge is mirrored in it, since a way through the edge has to come back.
fn beyond([start, end]: [Point; 2], goal: Point) -> Point {
    let side = cross(start, end, goal);
    if side <= 0 {
        return goal;
    }
    let along = end.plan() - start.plan();
    Point::nearest(goal.plan() - along.perp() * (2.0 * side as f64 / along.length_squared()))
}
