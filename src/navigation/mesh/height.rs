//! How high the ground is within a polygon. Heights are in millimetres.

use std::sync::Arc;

use glam::DVec2;

use super::tile::{LiveTile, NONE};
use crate::geometry::lattice::{Point, extent, floor};
use crate::navigation::bytes_of;
use crate::pathdata::tile::{Facet, Tile, Vertex};

/// A point in plan, and the height there.
pub(in crate::navigation) type Spot = (DVec2, f64);

/// The facets of a tile's baked polygons, which the pieces of a carved polygon share.
#[derive(Default)]
pub(super) struct Reliefs {
    baked: Option<Arc<Tile>>,
    patches: Vec<Patch>,
    /// For each patch, a grid over its box of facets from which a walk is short.
    hints: Vec<u16>,
}

struct Patch {
    first_facet: u32,
    facets: u16,
    shift: u8,
    first_hint: u32,
    corner: Point,
    columns: i32,
    rows: i32,
}

impl Reliefs {
    /// Also gives each polygon's patch.
    pub(super) fn new(baked: &Arc<Tile>) -> (Self, Vec<u16>) {
        let (mut reliefs, mut first_facet) = (Self::default(), 0);
        let mut by_polygon = vec![NONE; baked.polygons.len()];
        for (polygon, patch) in baked.polygons.iter().zip(&mut by_polygon).filter(|(polygon, _)| polygon.facets > 0) {
            *patch = reliefs.patches.len() as u16;
            reliefs.add_patch(baked, first_facet, polygon.facets);
            first_facet += u32::from(polygon.facets);
        }
        (Self { baked: (first_facet > 0).then(|| Arc::clone(baked)), ..reliefs }, by_polygon)
    }

    fn add_patch(&mut self, baked: &Tile, first_facet: u32, count: u16) {
        let facets = &baked.facets[first_facet as usize..][..usize::from(count)];
        let [corner, far] =
            extent(facets.iter().flat_map(|facet| facet.vertices).map(|v| baked.vertices[usize::from(v)].point()));
        let squares = |shift: u8| (((far.x - corner.x) >> shift) + 1, ((far.z - corner.z) >> shift) + 1);
        let shift = (0..16).find(|&shift| squares(shift).0 * squares(shift).1 <= 4 * i32::from(count)).unwrap_or(16);
        let ((columns, rows), first_hint) = (squares(shift), self.hints.len() as u32);
        let patch = Patch { first_facet, facets: count, shift, first_hint, corner, columns, rows };
        let relief = Relief { facets, vertices: &baked.vertices, origin: DVec2::ZERO, patch: &patch, hints: &[] };
        let mut facet = 0;
        for (column, row) in (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row))) {
            let centre = corner.plan() + (DVec2::new(column.into(), row.into()) + 0.5) * f64::from(1 << shift);
            facet = relief.walk(centre, facet, 64);
            self.hints.push(facet as u16);
        }
        self.patches.push(patch);
    }

    pub(super) fn memory(&self) -> usize {
        bytes_of(&self.patches) + bytes_of(&self.hints)
    }
}

impl LiveTile {
    pub(in crate::navigation) fn height(&self, polygon: u16, plan: DVec2) -> f64 {
        let range = self.edge_range(polygon);
        if self.polygon(polygon).is_level {
            return self.spot(range.start).1;
        }
        if let Some(relief) = self.relief(polygon) {
            return interpolate(relief.corners(relief.facet_at(plan - relief.origin)), plan - relief.origin);
        }
        let mut chosen = [self.spot(range.start); 3];
        for [hub, from, to] in self.fan(polygon) {
            chosen = [hub, from, to];
            if (to.0 - hub.0).perp_dot(plan - hub.0) <= 0.0 {
                break;
            }
        }
        interpolate(chosen, plan)
    }

    fn spot(&self, edge: u16) -> Spot {
        (self.start(edge).plan(), f64::from(self.edge(edge).y))
    }

    /// The polygon as triangles between its corners.
    pub(in crate::navigation) fn fan(&self, polygon: u16) -> impl Iterator<Item = [Spot; 3]> {
        let range = self.edge_range(polygon);
        let triangles =
            (range.start + 1..range.end - 1).map(move |edge| [range.start, edge, edge + 1].map(|e| self.spot(e)));
        triangles.filter(|[a, b, c]| (b.0 - a.0).perp_dot(c.0 - a.0) > 0.0)
    }

    /// Nothing if the ground is the plane of the polygon's corners.
    pub(in crate::navigation) fn relief(&self, polygon: u16) -> Option<Relief<'_>> {
        let Reliefs { baked, patches, hints } = &self.reliefs;
        let (patch, baked) = (patches.get(usize::from(self.polygon(polygon).relief))?, baked.as_ref()?);
        let facets = &baked.facets[patch.first_facet as usize..][..usize::from(patch.facets)];
        Some(Relief { facets, vertices: &baked.vertices, origin: self.origin.plan(), patch, hints })
    }
}

/// A baked polygon's facets. A file's word that they join up is not trusted, so every walk over them is bounded.
#[derive(Clone, Copy)]
pub(in crate::navigation) struct Relief<'a> {
    facets: &'a [Facet],
    vertices: &'a [Vertex],
    origin: DVec2,
    patch: &'a Patch,
    hints: &'a [u16],
}

impl Relief<'_> {
    pub(in crate::navigation) fn triangles(self) -> impl Iterator<Item = [Spot; 3]> {
        (0..self.facets.len()).map(move |facet| self.corners(facet).map(|(plan, y)| (self.origin + plan, y)))
    }

    /// From the tile's origin, as is every point below.
    #[inline(always)]
    fn corners(&self, facet: usize) -> [Spot; 3] {
        let spot = |vertex: u16| {
            let vertex = self.vertices[usize::from(vertex)];
            (vertex.point().plan(), f64::from(vertex.y))
        };
        let [a, b, c] = self.facets[facet].vertices;
        [spot(a), spot(b), spot(c)]
    }

    fn facet_at(&self, plan: DVec2) -> usize {
        let Patch { shift, corner, columns, rows, first_hint, .. } = *self.patch;
        let square =
            |steps: f64, first: i32, count: i32| (floor(steps).wrapping_sub(first) >> shift).clamp(0, count - 1);
        let index = square(plan.y, corner.z, rows) * columns + square(plan.x, corner.x, columns);
        self.walk(plan, usize::from(self.hints[first_hint as usize + index as usize]), self.facets.len())
    }

    /// Walks toward the point, which always gets there in a Delaunay triangulation.
    fn walk(&self, plan: DVec2, mut facet: usize, most_steps: usize) -> usize {
        for _ in 0..most_steps {
            let [(a, _), (b, _), (c, _)] = self.corners(facet);
            let ([ab, bc, ca], (a, b, c)) = (self.facets[facet].neighbours, (a - plan, b - plan, c - plan));
            let beyond = |side: f64, neighbour: u16| if side < 0.0 { neighbour } else { NONE };
            match beyond(a.perp_dot(b), ab).min(beyond(b.perp_dot(c), bc)).min(beyond(c.perp_dot(a), ca)) {
                NONE => break,
                next => facet = usize::from(next),
            }
        }
        facet
    }

    /// Reports the height along the line `start + share * direction`, wherever it bends after `first`, and at `last`.
    #[inline]
    pub(in crate::navigation) fn trace(
        &self,
        start: DVec2,
        direction: DVec2,
        [first, last]: [f64; 2],
        mut report: impl FnMut(f64, f64),
    ) {
        let (start, per_length) = (start - self.origin, direction / direction.length_squared());
        let facet = self.facet_at(start + direction * first);
        // How far left of the line a vertex is, how far along it, and how high.
        let seen = |vertex: u16| {
            let vertex = self.vertices[usize::from(vertex)];
            let offset = vertex.point().plan() - start;
            [direction.perp_dot(offset), per_length.dot(offset), f64::from(vertex.y)]
        };
        // The line leaves a facet by the edge from a corner on its right to one on its left.
        let Facet { vertices, neighbours } = self.facets[facet];
        let corners = [seen(vertices[0]), seen(vertices[1]), seen(vertices[2]), seen(vertices[0])];
        if let Some(edge) = (0..3).find(|&edge| corners[edge][0] <= 0.0 && corners[edge + 1][0] > 0.0) {
            let (mut ends, mut names) =
                ([corners[edge], corners[edge + 1]], [vertices[edge], vertices[(edge + 1) % 3]]);
            let (mut facet, mut next) = (facet, neighbours[edge]);
            for _ in 0..self.facets.len() {
                let [right, left] = ends;
                let across = right[0] / (right[0] - left[0]);
                let share = right[1] + (left[1] - right[1]) * across;
                if share >= last {
                    return report(last, interpolate(self.corners(facet), start + direction * last));
                }
                report(share, right[2] + (left[2] - right[2]) * across);
                let Some(&Facet { vertices, neighbours }) = self.facets.get(usize::from(next)) else {
                    if (last - share) * (last - share) * direction.length_squared() < 16.0 {
                        return;
                    }
                    break;
                };
                // Only the far corner is new. Indexing, and not branching, on its side keeps this loop fast.
                let far = usize::from(vertices[2] == names[1]) + 2 * usize::from(vertices[0] == names[1]);
                let corner = seen(vertices[far]);
                let is_left = usize::from(corner[0] > 0.0);
                (ends[is_left], names[is_left]) = (corner, vertices[far]);
                (facet, next) = (usize::from(next), neighbours[[[0, 2], [1, 0], [2, 1]][far][is_left]]);
            }
        }
        let exit = start + direction * last;
        report(last, interpolate(self.corners(self.facet_at(exit)), exit));
    }
}

/// Kept within the corners' heights, as the point may lie just outside a sliver.
fn interpolate([a, b, c]: [Spot; 3], plan: DVec2) -> f64 {
    let (u, v, offset) = (b.0 - a.0, c.0 - a.0, plan - a.0);
    let area = u.perp_dot(v);
    if area == 0.0 {
        return a.1;
    }
    let height = a.1 + (offset.perp_dot(v) * (b.1 - a.1) + u.perp_dot(offset) * (c.1 - a.1)) / area;
    height.max(a.1.min(b.1).min(c.1)).min(a.1.max(b.1).max(c.1))
}
