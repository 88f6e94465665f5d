//! Adding a vertex to a triangulation.

use super::triangulation::{Across, Triangulation, next, previous};
use crate::geometry::lattice::{Point, cross};

impl Triangulation {
    /// Gives the three triangles round the new vertex, each of which starts with an edge of the old one.
    pub(crate) fn split_triangle(&mut self, triangle: u32, point: Point) -> [u32; 3] {
        let ([a, b, c], area) = ([0, 1, 2].map(|side| self.side(3 * triangle + side)), self.area(3 * triangle));
        let (vertex, second, third) = (self.add_vertex(point), self.add_triangle(), self.add_triangle());
        let edge = |triangle: u32, side: u32| Across::Edge(3 * triangle + side);
        self.set_triangle(triangle, [a, (b.0, Across::Wall), (vertex, Across::Wall)], area);
        self.set_triangle(second, [b, (c.0, Across::Wall), (vertex, edge(triangle, 1))], area);
        self.set_triangle(third, [c, (a.0, edge(triangle, 2)), (vertex, edge(second, 1))], area);
        [triangle, second, third]
    }

    /// Gives the new vertex. The point is only on the edge to within rounding, so if that would turn a sliver of a
    /// triangle over, nothing is done.
    pub(crate) fn split_edge(&mut self, edge: u32, point: Point) -> Option<u32> {
        let (twin, outer) = (self.twin(edge), self.across(edge));
        let survives = |edge: u32| {
            let [a, b, c] = self.vertices(edge).map(|vertex| self.point(vertex));
            cross(a, point, c) > 0 && cross(point, b, c) > 0
        };
        if !survives(edge) || !twin.is_none_or(survives) {
            return None;
        }
        let vertex = self.add_vertex(point);
        let Some(twin) = twin else {
            self.halve(edge, vertex, [outer; 2]);
            return Some(vertex);
        };
        let [first, second] = self.halve(edge, vertex, [Across::Wall; 2]);
        self.halve(twin, vertex, [Across::Edge(second), Across::Edge(first)]);
        Some(vertex)
    }

    /// Splits the triangle on one side of an edge, and gives the edge's two halves.
    fn halve(&mut self, edge: u32, vertex: u32, across: [Across; 2]) -> [u32; 2] {
        let ([ab, bc, ca], area) = ([edge, next(edge), previous(edge)].map(|edge| self.side(edge)), self.area(edge));
        let (first, second) = (edge / 3, self.add_triangle());
        self.set_triangle(first, [(ab.0, across[0]), (vertex, Across::Wall), ca], area);
        self.set_triangle(second, [(vertex, across[1]), bc, (ca.0, Across::Edge(3 * first + 1))], area);
        [3 * first, 3 * second]
    }
}
