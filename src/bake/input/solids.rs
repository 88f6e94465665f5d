//! Finds the closed shells among a level's triangles.
//!
//! A surface is closed when it obeys the divergence theorem: its area vectors sum to nothing, and their first moments
//! to its volume on each axis alone. Unlike a test of shared edges, that also holds across T-junctions.

use glam::DVec3;

use super::Level;
use crate::search::DisjointSets;

/// A shell may have cracks about this wide, in metres.
const CRACK: f64 = 0.002;
const NO_SHELL: u32 = u32::MAX;

#[derive(Default)]
pub(in crate::bake) struct Solids {
    /// By triangle; empty if the level has no shell.
    shells: Vec<u32>,
    /// By shell. Negative for one that faces inward, which is a room.
    pub volumes: Vec<f64>,
}

impl Solids {
    pub(in crate::bake) fn shell_of(&self, triangle: usize) -> Option<u32> {
        self.shells.get(triangle).copied().filter(|&shell| shell != NO_SHELL)
    }
}

/// Tries three ways of grouping triangles, each on those that the ones before left open. The first keeps apart
/// objects that merely touch; the second takes a box off the floor that it is welded to; the last takes the rest.
pub(in crate::bake) fn find_solids(level: &Level) -> Solids {
    let mut solids = Solids { shells: vec![NO_SHELL; level.triangles.len()], volumes: Vec::new() };
    let mut open: Vec<u32> = (0..level.triangles.len() as u32).collect();
    let as_authored = by_shared_vertices(&level.triangles, level.vertices.len());
    take_closed(level, as_authored, &mut open, &mut solids);

    let welded = weld(&level.vertices);
    for group in [by_unbranched_edges, by_shared_vertices] {
        let corners = |&triangle: &u32| level.triangles[triangle as usize].map(|vertex| welded[vertex as usize]);
        let groups = group(&open.iter().map(corners).collect::<Vec<_>>(), welded.len());
        take_closed(level, groups, &mut open, &mut solids);
    }
    if solids.volumes.is_empty() { Solids::default() } else { solids }
}

/// For each vertex, one that stands for all at its position.
fn weld(vertices: &[DVec3]) -> Vec<u32> {
    let rounded = |vertex: &DVec3| (*vertex * 4096.0 + 0.5).as_ivec3().to_array();
    let mut sorted: Vec<([i32; 3], u32)> = vertices.iter().map(rounded).zip(0..).collect();
    sorted.sort_unstable();
    let mut welded = vec![0; vertices.len()];
    for same in sorted.chunk_by(|a, b| a.0 == b.0) {
        same.iter().for_each(|&(_, vertex)| welded[vertex as usize] = same[0].1);
    }
    welded
}

fn by_shared_vertices(triangles: &[[u32; 3]], vertices: usize) -> DisjointSets {
    let mut groups = DisjointSets::new(triangles.len());
    let mut first_user = vec![None; vertices];
    for (corners, triangle) in triangles.iter().zip(0..) {
        for &vertex in corners {
            groups.join(*first_user[vertex as usize].get_or_insert(triangle), triangle);
        }
    }
    groups
}

/// Joins triangles across the edges that exactly two of them share.
fn by_unbranched_edges(triangles: &[[u32; 3]], vertices: usize) -> DisjointSets {
    let edges =
        |&[a, b, c]: &[u32; 3]| [(a, b), (b, c), (c, a)].map(|(from, to)| (from.min(to) as usize, from.max(to)));
    // A counting sort by the lower end leaves only each vertex's few edges to be compared.
    let mut starts = vec![0; vertices + 1];
    triangles.iter().flat_map(edges).for_each(|(low, _)| starts[low] += 1);
    (1..=vertices).for_each(|vertex| starts[vertex] += starts[vertex - 1]);
    let mut sorted = vec![(0, 0); 3 * triangles.len()];
    for (corners, triangle) in triangles.iter().zip(0..) {
        for (low, high) in edges(corners) {
            starts[low] -= 1;
            sorted[starts[low]] = (high, triangle);
        }
    }
    let mut groups = DisjointSets::new(triangles.len());
    for range in starts.windows(2) {
        let from_one_vertex = &mut sorted[range[0]..range[1]];
        from_one_vertex.sort_unstable_by_key(|edge| edge.0);
        for users in from_one_vertex.chunk_by(|a, b| a.0 == b.0) {
            if let [(_, a), (_, b)] = *users {
                groups.join(a, b);
            }
        }
    }
    groups
}

/// Moves the triangles of each closed group from `open` into a shell. `groups` is over the indices of `open`.
fn take_closed(level: &Level, groups: DisjointSets, open: &mut Vec<u32>, solids: &mut Solids) {
    let (labels, count) = groups.into_labels();
    let mut moments: Vec<Moments> = Vec::with_capacity(count);
    for (&triangle, &label) in open.iter().zip(&labels) {
        let corners = level.corners(triangle as usize);
        if label as usize == moments.len() {
            moments.push(Moments { origin: corners[0], ..Moments::default() });
        }
        moments[label as usize].add(corners);
    }
    let mut new_shell = |volume| {
        solids.volumes.push(volume);
        solids.volumes.len() as u32 - 1
    };
    let shells: Vec<u32> = moments.iter().map(|group| group.closed_volume().map_or(NO_SHELL, &mut new_shell)).collect();
    for (&triangle, &label) in open.iter().zip(&labels) {
        solids.shells[triangle as usize] = shells[label as usize];
    }
    open.retain(|&triangle| solids.shells[triangle as usize] == NO_SHELL);
}

#[derive(Default)]
struct Moments {
    origin: DVec3,
    reach_squared: f64,
    area_vector: DVec3,
    /// The area vectors, weighted by the x, the y and the z of their triangles' centres.
    first: [DVec3; 3],
}

impl Moments {
    fn add(&mut self, [a, b, c]: [DVec3; 3]) {
        let area_vector = (b - a).cross(c - a) * 0.5;
        let centre = (a + b + c) * (1.0 / 3.0) - self.origin;
        self.reach_squared = self.reach_squared.max(centre.length_squared());
        self.area_vector += area_vector;
        (0..3).for_each(|axis| self.first[axis] += area_vector * centre[axis]);
    }

    fn closed_volume(&self) -> Option<f64> {
        let volume = (self.first[0].x + self.first[1].y + self.first[2].z) / 3.0;
        let reach = self.reach_squared.sqrt();
        let (area_slack, volume_slack) = (CRACK * reach, CRACK * reach * reach);
        let balanced = |axis: usize| (self.first[axis] - DVec3::AXES[axis] * volume).length() <= volume_slack;
        let closed = self.area_vector.length() <= area_slack && (0..3).all(balanced);
        (closed && volume.abs() > volume_slack).then_some(volume)
    }
}
