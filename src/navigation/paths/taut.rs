//! Pulls a line taut through a corridor, so that it bends only at walls.
//!
//! A corridor may pass on the wrong side of a vertex that stands in the open, such as the corner of a tile. The line
//! then catches on that vertex; the corridor is moved to its other side, and pulled again. Each round shortens it.

use crate::geometry::lattice::Point;
use crate::navigation::funnel::{Funnel, Tree};
use crate::navigation::mesh::{EdgeId, Mesh};
use crate::navigation::walker::Walker;
use crate::navigation::{Place, bytes_of};

/// A bend in the line, at one end of an edge of the corridor.
#[derive(Clone, Copy)]
pub(super) struct Corner {
    /// The first edge of the corridor that has this end.
    pub crossing: u32,
    pub on_left: bool,
}

impl Corner {
    /// The edge that starts at the corner, in the polygon before the crossing.
    pub(super) fn spoke(&self, mesh: &Mesh, corridor: &[EdgeId]) -> EdgeId {
        let crossed = corridor[self.crossing as usize];
        if self.on_left { mesh.next(crossed) } else { crossed }
    }
}

#[derive(Default)]
pub(super) struct Scratch {
    tree: Tree,
    /// In step with the tree's nodes after the root.
    candidates: Vec<Corner>,
    corners: Vec<Corner>,
    moved: Vec<EdgeId>,
}

impl Scratch {
    pub(super) fn reserve(&mut self, edges: usize) {
        self.tree.reserve(2 * edges);
        [&mut self.candidates, &mut self.corners]
            .into_iter()
            .for_each(|list| list.reserve((2 * edges).saturating_sub(list.len())));
        self.moved.reserve(edges.saturating_sub(self.moved.len()));
    }

    pub(super) fn memory(&self) -> usize {
        self.tree.memory() + bytes_of(&self.candidates) + bytes_of(&self.corners) + bytes_of(&self.moved)
    }
}

/// The corridor's ground is all of one rate, and the line is moved only over more of the same.
pub(super) fn pull<'a>(
    walker: Walker,
    ends: [Place; 2],
    corridor: &mut Vec<EdgeId>,
    scratch: &'a mut Scratch,
) -> &'a [Corner] {
    let mesh = walker.mesh;
    // Far more rounds than a real mesh needs, but a bound that holds for any bytes.
    for _ in 0..corridor.len() + 16 {
        find_corners(mesh, ends, corridor, scratch);
        if !free_corners(walker, ends[1], corridor, &scratch.corners, &mut scratch.moved) {
            return &scratch.corners;
        }
        std::mem::swap(corridor, &mut scratch.moved);
    }
    corners(mesh, ends, corridor, scratch)
}

/// The corners of the shortest line through the corridor as it stands.
pub(super) fn corners<'a>(
    mesh: &Mesh,
    ends: [Place; 2],
    corridor: &[EdgeId],
    scratch: &'a mut Scratch,
) -> &'a [Corner] {
    find_corners(mesh, ends, corridor, scratch);
    &scratch.corners
}

fn find_corners(mesh: &Mesh, [start, goal]: [Place; 2], corridor: &[EdgeId], scratch: &mut Scratch) {
    let Scratch { tree, candidates, corners, .. } = scratch;
    tree.plant(start.point);
    candidates.clear();
    let (mut funnel, mut mouth) = (Funnel::open(1.0), [None::<Point>; 2]);
    for (&edge, crossing) in corridor.iter().zip(0..) {
        let (before, [right, left]) = (funnel, mesh.ends(edge));
        if mouth[0].replace(right) != Some(right) {
            funnel.right = tree.grow(before, right);
            candidates.push(Corner { crossing, on_left: false });
        }
        if mouth[1].replace(left) != Some(left) {
            funnel.left = tree.grow(before, left);
            candidates.push(Corner { crossing, on_left: true });
        }
    }
    let back = std::iter::successors(Some(tree.last_corner(funnel, goal.point)), |&node| Some(tree.node(node).parent));
    corners.clear();
    corners.extend(back.take_while(|&node| node != 0).map(|node| candidates[node as usize - 1]));
    corners.reverse();
}

/// Writes to `moved` the corridor that goes the other way round corners that touch no wall, if there are any.
fn free_corners(walker: Walker, goal: Place, corridor: &[EdgeId], corners: &[Corner], moved: &mut Vec<EdgeId>) -> bool {
    moved.clear();
    let (mesh, mut copied) = (walker.mesh, 0);
    for corner in corners {
        let (spoke, first) = (corner.spoke(mesh, corridor), corner.crossing as usize);
        if first < copied || mesh.tile(spoke.tile).edge(spoke.index).starts_on_wall {
            continue;
        }
        let touches = |edge: &&EdgeId| mesh.ends(**edge)[usize::from(corner.on_left)] == mesh.start(spoke);
        let past = first + corridor[first..].iter().take_while(touches).count();
        let target = corridor.get(past).map_or(goal.polygon, |&edge| mesh.polygon_of(edge));
        let is_alike = |&(_, next): &(EdgeId, EdgeId)| walker.rate(mesh.polygon_of(next)) == walker.rate(goal.polygon);
        let other_way = walker.turns(spoke, !corner.on_left).take_while(is_alike);
        let steps = other_way.clone().position(|(_, next)| mesh.polygon_of(next) == target).map(|last| last + 1);
        if let Some(steps) = if mesh.polygon_of(spoke) == target { Some(0) } else { steps } {
            let detour = other_way.take(steps).map(|(crossed, _)| crossed);
            corridor[copied..first].iter().copied().chain(detour).for_each(|edge| extend(mesh, moved, edge));
            copied = past;
        }
    }
    if copied > 0 {
        corridor[copied..].iter().for_each(|&edge| extend(mesh, moved, edge));
    }
    copied > 0
}

/// Crossing an edge and coming straight back is no move at all.
fn extend(mesh: &Mesh, corridor: &mut Vec<EdgeId>, edge: EdgeId) {
    if corridor.pop_if(|last| Some(*last) == mesh.twin(edge)).is_none() {
        corridor.push(edge);
    }
}

/// Drops the steps that a corridor retraces.
pub(super) fn drop_backtracks(mesh: &Mesh, corridor: &mut Vec<EdgeId>) {
    let mut kept = 0;
    for index in 0..corridor.len() {
        if kept > 0 && Some(corridor[kept - 1]) == mesh.twin(corridor[index]) {
            kept -= 1;
        } else {
            corridor[kept] = corridor[index];
            kept += 1;
        }
    }
    corridor.truncate(kept);
}
