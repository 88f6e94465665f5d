//! How high the ground is within a polygon. Heights are in millimetres.

use glam::{DVec2, DVec3};

use super::{Mesh, PolygonId};
use crate::geometry::lattice::cross;
use crate::pathdata::tile::{Facet, Vertex};

impl Mesh {
    pub(in crate::navigation) fn height(&self, polygon: PolygonId, plan: DVec2) -> f64 {
        let tile = self.tile(polygon.tile);
        let range = tile.edge_range(polygon.index);
        let corner = |edge: u16| (tile.start(edge).plan(), f64::from(tile.edge(edge).y));
        if tile.polygon(polygon.index).is_level {
            return corner(range.start).1;
        }
        if let Some(relief) = self.relief(polygon) {
            return relief.height_in(relief.facet_at(plan, 0), plan);
        }
        let (hub, mut chosen) = (corner(range.start), [corner(range.start); 3]);
        for edge in range.start + 1..range.end - 1 {
            let (from, to) = (corner(edge), corner(edge + 1));
            if (from.0 - hub.0).perp_dot(to.0 - hub.0) > 0.0 {
                chosen = [hub, from, to];
                if (to.0 - hub.0).perp_dot(plan - hub.0) <= 0.0 {
                    break;
                }
            }
        }
        interpolate(chosen, plan)
    }

    /// Nothing if the ground is the plane of the polygon's corners.
    pub(in crate::navigation) fn relief(&self, polygon: PolygonId) -> Option<Relief<'_>> {
        let (tile, baked) = (self.tile(polygon.tile), &self.data.0.layers[0].tiles[polygon.tile as usize]);
        let count = usize::from(baked.polygons[usize::from(polygon.index)].facets);
        let facets = &baked.facets[tile.polygon(polygon.index).first_facet as usize..][..count];
        (count > 0).then(|| Relief { facets, vertices: &baked.vertices, origin: tile.origin().plan() })
    }

    /// The ground of a polygon as triangles in metres, counter-clockwise from above.
    pub(in crate::navigation) fn surface(&self, polygon: PolygonId) -> impl Iterator<Item = [DVec3; 3]> {
        let relief = self.relief(polygon);
        let facets = relief.into_iter().flat_map(move |relief| {
            (0..relief.facets.len())
                .map(move |facet| relief.corners(facet).map(|(plan, y)| self.grid.position(plan, y)))
        });
        let hub = self.edges(polygon).take(usize::from(relief.is_none()));
        let fan = hub.flat_map(move |hub| self.edges(polygon).map(move |edge| [hub, edge, self.next(edge)]));
        let has_area = |edges: &[_; 3]| {
            let [a, b, c] = edges.map(|edge| self.start(edge));
            cross(a, b, c) > 0
        };
        facets.chain(fan.filter(has_area).map(|edges| edges.map(|edge| self.corner(edge)))).map(|[a, b, c]| [a, c, b])
    }
}

/// A polygon's facets. A file's word that they join up is not trusted, so every walk over them is bounded.
#[derive(Clone, Copy)]
pub(in crate::navigation) struct Relief<'a> {
    facets: &'a [Facet],
    vertices: &'a [Vertex],
    origin: DVec2,
}

impl Relief<'_> {
    fn corners(&self, facet: usize) -> [(DVec2, f64); 3] {
        let vertices = self.facets[facet].vertices.map(|vertex| self.vertices[usize::from(vertex)]);
        vertices.map(|vertex| (self.origin + vertex.point().plan(), f64::from(vertex.y)))
    }

    fn neighbour(&self, facet: usize, side: usize) -> Option<usize> {
        Some(usize::from(self.facets[facet].neighbours[side])).filter(|&other| other < self.facets.len())
    }

    /// Walks toward the point, which always gets there in a Delaunay triangulation.
    fn facet_at(&self, plan: DVec2, mut facet: usize) -> usize {
        for _ in 0..self.facets.len() {
            let [a, b, c] = self.corners(facet).map(|corner| corner.0 - plan);
            let beyond = [a.perp_dot(b), b.perp_dot(c), c.perp_dot(a)];
            match (0..3).filter(|&side| beyond[side] < 0.0).find_map(|side| self.neighbour(facet, side)) {
                Some(next) => facet = next,
                None => break,
            }
        }
        facet
    }

    fn height_in(&self, facet: usize, plan: DVec2) -> f64 {
        interpolate(self.corners(facet), plan)
    }

    /// Reports the height along the line `start + share * direction`: at both `shares`, and wherever it bends between.
    pub(in crate::navigation) fn trace(
        &self,
        start: DVec2,
        direction: DVec2,
        [first, last]: [f64; 2],
        mut report: impl FnMut(f64, f64),
    ) {
        let (entry, exit) = (start + direction * first, start + direction * last);
        let (mut facet, mut reached) = (self.facet_at(entry, 0), first);
        report(first, self.height_in(facet, entry));
        for _ in 0..self.facets.len() {
            let corners = self.corners(facet);
            let sides = corners.map(|corner| direction.perp_dot(corner.0 - start));
            let Some(side) = (0..3).find(|&i| sides[i] <= 0.0 && sides[(i + 1) % 3] > 0.0) else { break };
            let (right, left) = (corners[side], corners[(side + 1) % 3]);
            let across = sides[side] / (sides[side] - sides[(side + 1) % 3]);
            let share = (right.0.lerp(left.0, across) - start).dot(direction) / direction.length_squared();
            let Some(next) = self.neighbour(facet, side).filter(|_| share < last) else { break };
            if share > reached {
                report(share, right.1 + (left.1 - right.1) * across);
                reached = share;
            }
            facet = next;
        }
        report(last, self.height_in(self.facet_at(exit, facet), exit));
    }
}

/// Kept within the corners' heights, as the point may lie just outside a sliver.
fn interpolate([a, b, c]: [(DVec2, f64); 3], plan: DVec2) -> f64 {
    let (u, v, offset) = (b.0 - a.0, c.0 - a.0, plan - a.0);
    let area = u.perp_dot(v);
    if area == 0.0 {
        return a.1;
    }
    let height = a.1 + (offset.perp_dot(v) * (b.1 - a.1) + u.perp_dot(offset) * (c.1 - a.1)) / area;
    height.max(a.1.min(b.1).min(c.1)).min(a.1.max(b.1).max(c.1))
}
