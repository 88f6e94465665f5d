//! The shape of the ground within a polygon that is not flat, by greedy insertion (Garland and Heckbert, 1995).
//! Keeping it apart from the polygons keeps those few on rough ground, and the search fast.

use super::ground::Ground;
use crate::geometry::lattice::{Point, ceil, cross};
use crate::pathdata::STEPS_PER_CELL;
use crate::search::Queue;
use crate::surface::triangulation::{Across, Faces, Triangulation, next, previous};
use crate::surface::{Plane, Snapped};

/// Rougher ground than this many points can describe is left less exact.
const MAX_POINTS: u32 = 4000;

/// The first vertices are the polygon's corners.
pub(super) struct Relief {
    pub mesh: Triangulation,
    pub heights: Vec<i32>,
}

/// Nothing if the plane of the corners is near enough.
pub(super) fn fit(corners: &[Snapped], ground: &Ground) -> Option<Relief> {
    if is_flat(corners, ground) {
        return None;
    }
    let mut faces = Faces::default();
    corners.iter().for_each(|corner| faces.add_corner(corner.point, Across::Wall));
    faces.end_face(0);
    let heights = corners.iter().map(|corner| corner.y).collect();
    let mut relief = Relief { mesh: Triangulation::new(&faces).0, heights };
    relief.follow_edges(ground);
    relief.mesh.make_delaunay(|_, _| true);
    relief.follow_inside(ground);
    Some(relief)
}

fn is_flat(corners: &[Snapped], ground: &Ground) -> bool {
    let fan = corners[1..].windows(2).map(|edge| [corners[0], edge[0], edge[1]]);
    let Some(largest) = fan.max_by_key(|[a, b, c]| cross(a.point, b.point, c.point)) else { return true };
    let plane = Plane::through(largest);
    let points: Vec<Point> = corners.iter().map(|corner| corner.point).collect();
    corners.iter().all(|corner| (plane.height(corner.point) - f64::from(corner.y)).abs() <= ground.tolerance / 4.0)
        && ground.worst(&points, &plane, |_| true).is_none()
}

impl Relief {
    fn vertex(&self, vertex: u32) -> Snapped {
        Snapped { point: self.mesh.point(vertex), y: self.heights[vertex as usize] }
    }

    fn add_vertex(&mut self, vertex: Snapped) -> u32 {
        self.heights.push(vertex.y);
        self.mesh.add_vertex(vertex.point)
    }

    fn follow_edges(&mut self, ground: &Ground) {
        let (corners, mut fan) = (self.mesh.vertex_count(), Vec::new());
        for corner in 0..corners {
            let mut from = corner;
            for bend in bends_between(self.vertex(corner), self.vertex((corner + 1) % corners), ground) {
                self.mesh.fan(from, &mut fan);
                from = self.split_outer_edge(fan[0], bend).unwrap_or(from);
            }
        }
    }

    /// The point is only on the edge to within rounding, which a sliver of a triangle may not survive.
    fn split_outer_edge(&mut self, edge: u32, at: Snapped) -> Option<u32> {
        let [ab, bc, ca] = [edge, next(edge), previous(edge)].map(|edge| self.mesh.side(edge));
        let [a, b, c] = [ab, bc, ca].map(|side| self.mesh.point(side.0));
        if cross(a, at.point, c) <= 0 || cross(at.point, b, c) <= 0 {
            return None;
        }
        let (vertex, second) = (self.add_vertex(at), self.mesh.add_triangle());
        self.mesh.set_triangle(edge / 3, [ab, (vertex, Across::Wall), ca], 0);
        self.mesh.set_triangle(second, [(vertex, Across::Wall), bc, (ca.0, Across::Edge(edge / 3 * 3 + 1))], 0);
        Some(vertex)
    }

    fn follow_inside(&mut self, ground: &Ground) {
        let mut changed: Vec<u32> = (0..self.mesh.edge_count() / 3).collect();
        let (mut queue, mut worst, mut suspects) = (Queue::default(), Vec::new(), Vec::new());
        while self.mesh.vertex_count() < MAX_POINTS {
            worst.resize(self.mesh.edge_count() as usize / 3, None);
            changed.sort_unstable();
            changed.dedup();
            for triangle in changed.drain(..) {
                worst[triangle as usize] = self.worst_in(triangle, ground).map(|(error, at)| (1.0 / error as f32, at));
                worst[triangle as usize].inspect(|&(rank, _)| queue.push(rank, triangle));
            }
            let current = |(rank, triangle): (f32, u32)| {
                worst[triangle as usize].filter(|worst| worst.0 == rank).map(|(_, at)| (triangle, at))
            };
            let Some((triangle, at)) = std::iter::from_fn(|| queue.pop()).find_map(current) else { return };
            changed.extend(self.split_triangle(triangle, at));
            suspects.extend(changed.iter().map(|triangle| 3 * triangle));
            self.mesh.flip_suspects(&mut suspects, |_, _| true, |triangle| changed.push(triangle));
        }
    }

    fn worst_in(&self, triangle: u32, ground: &Ground) -> Option<(f64, Snapped)> {
        let corners = self.mesh.vertices(3 * triangle).map(|vertex| self.vertex(vertex));
        let points = corners.map(|corner| corner.point);
        // A point hard by the polygon's edge would make a cliff there.
        let is_well_inside = |point| {
            (0..3).all(|side| {
                let (start, end) = (points[side], points[(side + 1) % 3]);
                let gap = if self.mesh.twin(3 * triangle + side as u32).is_some() { 0 } else { STEPS_PER_CELL / 4 };
                point != start && cross(start, end, point) as f64 >= f64::from(gap) * start.distance(end)
            })
        };
        ground.worst(&points, &Plane::through(corners), is_well_inside)
    }

    /// Each of the three starts with an edge of the old one. If the point is on that edge, flipping it mends that.
    fn split_triangle(&mut self, triangle: u32, at: Snapped) -> [u32; 3] {
        let [a, b, c] = [0, 1, 2].map(|side| self.mesh.side(3 * triangle + side));
        let (vertex, second, third) = (self.add_vertex(at), self.mesh.add_triangle(), self.mesh.add_triangle());
        let edge = |triangle: u32, side: u32| Across::Edge(3 * triangle + side);
        self.mesh.set_triangle(triangle, [a, (b.0, Across::Wall), (vertex, Across::Wall)], 0);
        self.mesh.set_triangle(second, [b, (c.0, Across::Wall), (vertex, edge(triangle, 1))], 0);
        self.mesh.set_triangle(third, [c, (a.0, edge(triangle, 2)), (vertex, edge(second, 1))], 0);
        [triangle, second, third]
    }
}

/// Where the ground under an edge leaves the straight line (Douglas and Peucker), in order from `start`.
fn bends_between(start: Snapped, end: Snapped, ground: &Ground) -> Vec<Snapped> {
    // The polygons on both sides must choose the same points.
    if end.point < start.point {
        return bends_between(end, start, ground).into_iter().rev().collect();
    }
    let count = ceil(start.point.distance(end.point) / f64::from(STEPS_PER_CELL));
    let sample = |index: i32| {
        let point = Point::nearest(start.point.plan().lerp(end.point.plan(), f64::from(index) / f64::from(count)));
        Some((index, Snapped { point, y: ground.height_within(point)? }))
    };
    let samples: Vec<_> = [(0, start)].into_iter().chain((1..count).filter_map(sample)).chain([(count, end)]).collect();
    let (mut bends, mut from, mut pending) = (Vec::new(), 0, vec![samples.len() - 1]);
    while let Some(&to) = pending.last() {
        let ((first, low), (last, high)) = (samples[from], samples[to]);
        let slope = f64::from(high.y - low.y) / f64::from(last - first);
        let error = |at: usize| (f64::from(samples[at].1.y - low.y) - slope * f64::from(samples[at].0 - first)).abs();
        match (from + 1..to).max_by(|&a, &b| error(a).total_cmp(&error(b))) {
            Some(worst) if error(worst) > ground.tolerance => pending.push(worst),
            _ => {
                pending.pop();
                bends.extend(pending.first().map(|_| high));
                from = to;
            }
        }
    }
    bends
}
