//! Straightens the stepped outline of the cells, and the borders between area types, by removing vertices: always the
//! one whose loss shows least. A vertex stays if its triangles cannot be rebuilt without it, so nothing ever crosses.

use super::triangulation::{Across, Ring, Triangulation, next, previous};
use crate::geometry::lattice::{Point, cross, dot, nearest_on_segment};
use crate::search::Queue;

/// How far the outline may move, in cells. Giving up ground is safe; gaining it brings the agent nearer a wall.
const MOST_LOST: f64 = 1.3;
const MOST_GAINED: f64 = 0.6;
const MOST_BETWEEN_AREAS: f64 = 0.9;

/// A vertex in the middle of a line of the exact outline.
#[derive(Clone, Copy)]
struct Joint {
    /// Before it and after it. On a wall, the ground is on the left.
    neighbours: [u32; 2],
    between_areas: bool,
    removed: bool,
    cost: f32,
}

/// `slack` is the length, in lattice steps, of the cell in which the allowances are given.
pub(crate) fn simplify(mesh: &mut Triangulation, slack: f64) {
    let mut remover = Remover::default();
    let mut joints: Vec<Option<Joint>> = (0..mesh.vertex_count()).map(|vertex| remover.joint(mesh, vertex)).collect();
    let mut queue = Queue::default();
    let offer = |vertex: u32, mesh: &Triangulation, joints: &mut [Option<Joint>], queue: &mut Queue| {
        let Some(joint) = joints[vertex as usize] else { return };
        let cost = removal_cost(mesh, joints, vertex, &joint, slack);
        joints[vertex as usize] = Some(Joint { cost, ..joint });
        if cost <= 1.0 {
            queue.push(cost, vertex);
        }
    };
    (0..mesh.vertex_count()).for_each(|vertex| offer(vertex, mesh, &mut joints, &mut queue));
    while let Some((cost, vertex)) = queue.pop() {
        let Some(joint) = joints[vertex as usize].filter(|joint| !joint.removed && joint.cost == cost) else {
            continue;
        };
        if let Some(ends) = remover.remove(mesh, vertex) {
            joints[vertex as usize] = Some(Joint { removed: true, ..joint });
            ends.into_iter().for_each(|end| offer(end, mesh, &mut joints, &mut queue));
        }
    }
}

/// The exact outline's vertices from `first` on, going away from `from`, up to and including one that remains.
fn onward(joints: &[Option<Joint>], from: u32, first: u32) -> impl Iterator<Item = u32> {
    let steps = std::iter::successors(Some((from, first)), |&(from, at)| {
        let [a, b] = joints[at as usize].filter(|joint| joint.removed)?.neighbours;
        Some((at, if a == from { b } else { a }))
    });
    steps.map(|(_, at)| at)
}

/// How far the line would stray from the exact outline without the vertex, as a share of what is allowed.
fn removal_cost(mesh: &Triangulation, joints: &[Option<Joint>], vertex: u32, joint: &Joint, slack: f64) -> f32 {
    let sides = || joint.neighbours.map(|first| onward(joints, vertex, first).map(|vertex| mesh.point(vertex)));
    let [Some(start), Some(end)] = sides().map(Iterator::last) else { return f32::INFINITY };
    let mut worst = 0.0;
    for point in [mesh.point(vertex)].into_iter().chain(sides().into_iter().flatten()) {
        let (side, is_beside) = (cross(start, end, point), dot(start, end, point) >= 0 && dot(end, start, point) >= 0);
        if start != end && side == 0 && is_beside {
            continue;
        }
        let most = match joint.between_areas {
            true => MOST_BETWEEN_AREAS,
            false if side < 0 => MOST_LOST,
            false => MOST_GAINED,
        } * slack;
        let squared = nearest_on_segment(start.plan(), end.plan(), point.plan()).distance_squared(point.plan());
        if squared >= most * most {
            return f32::INFINITY;
        }
        worst = f64::max(worst, squared / (most * most));
    }
    worst as f32
}

#[derive(Default)]
struct Remover {
    fan: Vec<u32>,
    /// For each side of the line, the tips of the ears to cut, in turn.
    ears: [Vec<usize>; 2],
    points: Vec<Point>,
    ring: Ring,
}

impl Remover {
    /// Loads the vertex's fan, starting at a line if there is one, and says where the next area type starts.
    fn load(&mut self, mesh: &Triangulation, vertex: u32) -> usize {
        mesh.fan(vertex, &mut self.fan);
        let line = self.fan.iter().position(|&edge| !mesh.is_within_area(edge)).unwrap_or(0);
        self.fan.rotate_left(line);
        self.fan.iter().take_while(|&&edge| mesh.area(edge) == mesh.area(self.fan[0])).count()
    }

    /// Nothing for a vertex where lines meet or change their kind, which must stay.
    fn joint(&mut self, mesh: &Triangulation, vertex: u32) -> Option<Joint> {
        let split = self.load(mesh, vertex);
        let (outgoing, incoming) = (self.fan[0], previous(self.fan[split - 1]));
        let between_areas = mesh.twin(outgoing).is_some();
        let lines = self.fan.iter().filter(|&&edge| !mesh.is_within_area(edge)).count();
        let is_plain = if between_areas { lines == 2 } else { mesh.across(outgoing) == mesh.across(incoming) };
        let neighbours = [mesh.origin(incoming), mesh.origin(next(outgoing))];
        is_plain.then_some(Joint { neighbours, between_areas, removed: false, cost: 0.0 })
    }

    /// Gives the vertices that are now joined in its stead, or nothing if it cannot go.
    fn remove(&mut self, mesh: &mut Triangulation, vertex: u32) -> Option<[u32; 2]> {
        let split = self.load(mesh, vertex);
        let Self { fan, ears, points, ring } = self;
        let sides = [&fan[..split], &fan[split..]];
        let ends = [mesh.origin(next(fan[0])), mesh.origin(previous(fan[split - 1]))];
        for (side, ears) in sides.iter().zip(&mut *ears).filter(|(side, _)| !side.is_empty()) {
            // A lone triangle goes altogether, so something of its own kind must lie behind it.
            if side.len() == 1 && !mesh.is_within_area(next(side[0])) {
                return None;
            }
            points.clear();
            points.extend(rim(side).map(|edge| mesh.point(mesh.origin(edge))));
            plan_ears(mesh.point(vertex), points, ears)?;
        }
        let mut chord = if sides[1].is_empty() { mesh.across(fan[0]) } else { Across::Wall };
        for (side, ears) in sides.iter().zip(&*ears).filter(|(side, _)| !side.is_empty()) {
            let area = mesh.area(side[0]);
            ring.clear();
            ring.extend(rim(side).map(|edge| mesh.side(edge)));
            ring[side.len()].1 = chord;
            side.iter().for_each(|edge| mesh.remove_triangle(edge / 3));
            let mut chord_edge = 0;
            for (&tip, edge) in ears.iter().zip(*side) {
                mesh.cut_ear(ring, tip, edge / 3, area);
                chord_edge = edge / 3 * 3 + 2;
            }
            if let ([], Across::Edge(behind)) = (&ears[..], ring[0].1) {
                mesh.set_across(behind, chord);
                chord_edge = behind;
            }
            chord = Across::Edge(chord_edge);
        }
        Some(ends)
    }
}

/// Edges that start at each vertex round a part of a fan, in order.
fn rim(spokes: &[u32]) -> impl Iterator<Item = u32> {
    spokes.iter().map(|&edge| next(edge)).chain([previous(spokes[spokes.len() - 1])])
}

/// Finds how to triangulate the polygon that `rim` and its chord enclose, if they do. `hub` sees all of the rim.
fn plan_ears(hub: Point, rim: &mut Vec<Point>, ears: &mut Vec<usize>) -> Option<()> {
    ears.clear();
    let mut tip = 1;
    while tip + 1 < rim.len() {
        if cross(rim[tip - 1], rim[tip], rim[tip + 1]) > 0 && cross(hub, rim[tip - 1], rim[tip + 1]) > 0 {
            ears.push(tip);
            rim.remove(tip);
            tip = (tip - 1).max(1);
        } else {
            tip += 1;
        }
    }
    // What is left wraps round the hub, and must be seen whole from one end or the other.
    let last = rim.len() - 1;
    if rim[1..].windows(2).all(|edge| cross(rim[0], edge[0], edge[1]) > 0) {
        ears.extend(std::iter::repeat_n(1, last - 1));
    } else if rim[..last].windows(2).all(|edge| cross(rim[last], edge[0], edge[1]) > 0) {
        ears.extend((1..last).rev());
    } else {
        return None;
    }
    Some(())
}
