//! Triangles joined edge to edge. Each has an area above zero in plan, though the whole may pass over itself.
//!
//! Triangle `t` owns the edges `3t` to `3t + 2`, and an edge keeps its triangle on the left.

use crate::geometry::lattice::{Point, cross, dot};
use crate::search::DisjointSets;

const REMOVED: u32 = u32::MAX;

/// What is on the other side of an edge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Across {
    /// The same edge, reversed.
    Edge(u32),
    Wall,
    /// The next tile. Edges may become one only if their `portal` is the same.
    Border {
        portal: u32,
        level: i32,
    },
}

/// Convex faces to start a triangulation from. An edge has the number of the corner at which it starts.
#[derive(Default)]
pub(crate) struct Faces {
    corners: Vec<(Point, Across)>,
    /// Each face's corners and area: any label that triangles must share to be merged.
    faces: Vec<(std::ops::Range<u32>, u32)>,
}

impl Faces {
    pub(crate) fn add_corner(&mut self, point: Point, across: Across) {
        self.corners.push((point, across));
    }

    pub(crate) fn end_face(&mut self, area: u32) {
        self.faces.push((self.faces.last().map_or(0, |face| face.0.end)..self.corners.len() as u32, area));
    }

    pub(crate) fn join(&mut self, a: u32, b: u32) {
        (self.corners[a as usize].1, self.corners[b as usize].1) = (Across::Edge(b), Across::Edge(a));
    }

    /// Corners are one vertex where their faces join round it, and not merely because they are in one place.
    fn weld(&self) -> Vec<u32> {
        let mut same = DisjointSets::new(self.corners.len());
        for (corners, _) in &self.faces {
            for corner in corners.clone() {
                if let Across::Edge(twin) = self.corners[corner as usize].1 {
                    same.join(twin, if corner + 1 == corners.end { corners.start } else { corner + 1 });
                }
            }
        }
        same.into_labels().0
    }
}

/// A hole being filled with triangles: each vertex round it, with what is across the edge to the next.
pub(crate) type Ring = Vec<(u32, Across)>;

#[derive(Default)]
pub(crate) struct Triangulation {
    points: Vec<Point>,
    /// For each vertex, an edge that starts at it.
    spokes: Vec<u32>,
    origins: Vec<u32>,
    across: Vec<Across>,
    areas: Vec<u32>,
}

pub(crate) fn next(edge: u32) -> u32 {
    if edge % 3 == 2 { edge - 2 } else { edge + 1 }
}

pub(crate) fn previous(edge: u32) -> u32 {
    if edge.is_multiple_of(3) { edge + 2 } else { edge - 1 }
}

impl Triangulation {
    /// Also gives, for each vertex, the first corner of `faces` that it stands for.
    pub(crate) fn new(faces: &Faces) -> (Self, Vec<u32>) {
        let (mut mesh, mut first_corners) = (Self::default(), Vec::new());
        let vertices = faces.weld();
        for (corner, &vertex) in (0..).zip(&vertices) {
            if vertex as usize == mesh.points.len() {
                mesh.add_vertex(faces.corners[corner as usize].0);
                first_corners.push(corner);
            }
        }
        // Until every face is cut up, a face's own edge stands as a border that bears its number.
        let mut ring = Ring::new();
        for (corners, area) in &faces.faces {
            ring.clear();
            ring.extend(corners.clone().map(|c| (vertices[c as usize], Across::Border { portal: c, level: 0 })));
            mesh.fill_convex(&mut ring, *area);
        }
        let mut placed = vec![Across::Wall; faces.corners.len()];
        for (across, edge) in mesh.across.iter().zip(0..) {
            if let Across::Border { portal: corner, .. } = *across {
                placed[corner as usize] = Across::Edge(edge);
            }
        }
        for across in &mut mesh.across {
            if let Across::Border { portal: corner, .. } = *across {
                *across = match faces.corners[corner as usize].1 {
                    Across::Edge(twin) => placed[twin as usize],
                    outer => outer,
                };
            }
        }
        (mesh, first_corners)
    }

    /// Corners may lie in a line, or nearly. What is left without an area is dropped.
    fn fill_convex(&mut self, ring: &mut Ring, area: u32) {
        let (mut tip, mut misses) = (0, 0);
        while ring.len() >= 3 && misses < ring.len() {
            tip %= ring.len();
            let at = |offset: usize| self.point(ring[(tip + ring.len() + offset - 2) % ring.len()].0);
            let leaves_an_area = || [0, 4].iter().all(|&other| cross(at(1), at(3), at(other)) > 0);
            misses += 1;
            if cross(at(1), at(2), at(3)) > 0 && (ring.len() == 3 || leaves_an_area()) {
                let triangle = self.add_triangle();
                self.cut_ear(ring, tip, triangle, area);
                misses = 0;
            }
            tip += 1;
        }
    }

    /// Makes `triangle` of the ring's vertex `tip` and its two neighbours, and takes `tip` out of the ring.
    pub(crate) fn cut_ear(&mut self, ring: &mut Ring, tip: usize, triangle: u32, area: u32) {
        let (before, after) = ((tip + ring.len() - 1) % ring.len(), (tip + 1) % ring.len());
        let closing = if ring.len() == 3 { ring[after].1 } else { Across::Wall };
        self.set_triangle(triangle, [ring[before], ring[tip], (ring[after].0, closing)], area);
        ring[before].1 = Across::Edge(3 * triangle + 2);
        ring.remove(tip);
    }

    pub(crate) fn add_vertex(&mut self, point: Point) -> u32 {
        self.points.push(point);
        self.spokes.push(REMOVED);
        self.points.len() as u32 - 1
    }

    /// A triangle that stays removed until it is set.
    pub(crate) fn add_triangle(&mut self) -> u32 {
        self.origins.extend([REMOVED; 3]);
        self.across.extend([Across::Wall; 3]);
        self.areas.push(0);
        self.areas.len() as u32 - 1
    }

    /// Also points the neighbours back at it.
    pub(crate) fn set_triangle(&mut self, triangle: u32, corners: [(u32, Across); 3], area: u32) {
        self.areas[triangle as usize] = area;
        for ((vertex, across), edge) in corners.into_iter().zip(3 * triangle..) {
            (self.origins[edge as usize], self.across[edge as usize]) = (vertex, across);
            self.spokes[vertex as usize] = edge;
            if let Across::Edge(twin) = across {
                self.across[twin as usize] = Across::Edge(edge);
            }
        }
    }

    /// Gives an edge a new neighbour, after the triangle that lay across it was removed.
    pub(crate) fn set_across(&mut self, edge: u32, across: Across) {
        let corners = [edge / 3 * 3, edge / 3 * 3 + 1, edge / 3 * 3 + 2];
        let corners = corners.map(|other| if other == edge { (self.origin(edge), across) } else { self.side(other) });
        self.set_triangle(edge / 3, corners, self.area(edge));
    }

    pub(crate) fn remove_triangle(&mut self, triangle: u32) {
        self.origins[3 * triangle as usize..][..3].fill(REMOVED);
    }

    pub(crate) fn vertex_count(&self) -> u32 {
        self.points.len() as u32
    }

    /// Counts those of removed triangles too.
    pub(crate) fn edge_count(&self) -> u32 {
        self.origins.len() as u32
    }

    pub(crate) fn edges(&self) -> impl Iterator<Item = u32> {
        (0..self.edge_count()).filter(|&edge| self.origin(edge) != REMOVED)
    }

    pub(crate) fn point(&self, vertex: u32) -> Point {
        self.points[vertex as usize]
    }

    pub(crate) fn origin(&self, edge: u32) -> u32 {
        self.origins[edge as usize]
    }

    /// The vertices of the edge's triangle, from the edge's start.
    pub(crate) fn vertices(&self, edge: u32) -> [u32; 3] {
        [edge, next(edge), previous(edge)].map(|edge| self.origin(edge))
    }

    pub(crate) fn across(&self, edge: u32) -> Across {
        self.across[edge as usize]
    }

    /// The edge as an entry of a [`Ring`].
    pub(crate) fn side(&self, edge: u32) -> (u32, Across) {
        (self.origin(edge), self.across(edge))
    }

    pub(crate) fn twin(&self, edge: u32) -> Option<u32> {
        if let Across::Edge(twin) = self.across(edge) { Some(twin) } else { None }
    }

    pub(crate) fn area(&self, edge: u32) -> u32 {
        self.areas[edge as usize / 3]
    }

    pub(crate) fn set_area(&mut self, triangle: u32, area: u32) {
        self.areas[triangle as usize] = area;
    }

    pub(crate) fn is_within_area(&self, edge: u32) -> bool {
        self.twin(edge).is_some_and(|twin| self.area(twin) == self.area(edge))
    }

    /// The edges that start at a vertex, turning left. On the outline, the first is the outline's own.
    pub(crate) fn fan(&self, vertex: u32, edges: &mut Vec<u32>) {
        let start = self.spokes[vertex as usize];
        let mut first = start;
        while let Some(twin) = self.twin(first).filter(|&twin| next(twin) != start) {
            first = next(twin);
        }
        edges.clear();
        edges.extend(std::iter::successors(Some(first), |&edge| self.twin(previous(edge)).filter(|&e| e != first)));
    }

    /// Lawson's flips, of the edges that `may_flip` allows.
    pub(crate) fn make_delaunay(&mut self, may_flip: impl Fn(&Self, u32) -> bool) {
        let mut suspects = self.edges().filter(|&edge| self.twin(edge) > Some(edge)).collect();
        self.flip_suspects(&mut suspects, may_flip, |_| ());
    }

    /// Empties `suspects`, and calls `changed` with each triangle that it rewrites.
    pub(crate) fn flip_suspects(
        &mut self,
        suspects: &mut Vec<u32>,
        may_flip: impl Fn(&Self, u32) -> bool,
        mut changed: impl FnMut(u32),
    ) {
        while let Some(edge) = suspects.pop() {
            let Some(twin) = self.twin(edge) else { continue };
            let [bc, ca, ad, db] = [next(edge), previous(edge), next(twin), previous(twin)].map(|edge| self.side(edge));
            let [a, b, c, d] = [ad, bc, ca, db].map(|side| self.point(side.0));
            if cross(c, a, d) <= 0 || cross(d, b, c) <= 0 || !is_in_circle([a, b, c], d) || !may_flip(self, edge) {
                continue;
            }
            let (first, second, area) = (edge / 3, twin / 3, self.area(edge));
            self.set_triangle(first, [ca, ad, (db.0, Across::Wall)], area);
            self.set_triangle(second, [db, bc, (ca.0, Across::Edge(3 * first + 2))], area);
            for triangle in [first, second] {
                suspects.extend([3 * triangle, 3 * triangle + 1]);
                changed(triangle);
            }
        }
    }
}

fn is_in_circle([a, b, c]: [Point; 3], point: Point) -> bool {
    let lifted = |corner: Point| i128::from(dot(point, corner, corner));
    let term = |corner, from, to| lifted(corner) * i128::from(cross(point, from, to));
    term(a, b, c) + term(b, c, a) + term(c, a, b) > 0
}
