//! A* over the edges of polygons, each reached by a funnel, so that costs are true lengths. For short paths.

use crate::geometry::lattice::{Point, cross};
use crate::navigation::funnel::{Funnel, Tree};
use crate::navigation::mesh::{EdgeId, Exit, Mesh, Place};
use crate::search::{Queue, Visited};

const FIRST: u32 = u32::MAX;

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

/// Fills `corridor` and returns true, unless every way is longer than `limit` lattice steps.
pub(super) fn search(
    mesh: &Mesh,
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
    let is_open = |exit| exit != Exit::Wall;
    let offer = |tree: &Tree, steps: &mut Vec<Step>, queue: &mut Queue, step: Step| {
        let bound = tree.distance(step.funnel, beyond(mesh.ends(step.crossed), goal.point));
        if bound <= limit {
            queue.push(bound, steps.len() as u32);
            steps.push(step);
        }
    };
    let tile = start.polygon.tile;
    tree.leave_root(mesh.tile(tile), start.polygon.index, is_open, |tree, index, funnel| {
        offer(tree, steps, queue, Step { crossed: EdgeId { tile, index }, funnel, previous: FIRST });
    });
    while let Some((_, previous)) = queue.pop() {
        let Step { crossed, funnel, .. } = steps[previous as usize];
        let is_new = |entered: &EdgeId| seen.insert(u64::from(entered.tile) << 16 | u64::from(entered.index));
        let Some(entered @ EdgeId { tile, .. }) = mesh.twin(crossed).filter(is_new) else { continue };
        if mesh.polygon_of(entered) == goal.polygon {
            let back = std::iter::successors(steps.get(previous as usize), |step| steps.get(step.previous as usize));
            corridor.clear();
            corridor.extend(back.map(|step| step.crossed));
            corridor.reverse();
            return true;
        }
        tree.cross_polygon(mesh.tile(tile), entered.index, funnel, is_open, |tree, index, funnel| {
            offer(tree, steps, queue, Step { crossed: EdgeId { tile, index }, funnel, previous });
        });
    }
    false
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
