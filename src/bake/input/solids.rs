//! Finds the closed shells among a level's triangles.
//!
//! A surface is closed when it obeys the divergence theorem: its area vectors sum to nothing, and their first moments
//! to its volume on each axis alone. Unlike a test of shared edges, that also holds across T-junctions.

use glam::DVec3;

use super::Level;
use crate::geometry::lattice::round;
use crate::search::DisjointSets;

/// A shell may have cracks about this wide, in metres.
const CRACK: f64 = 0.002;
/// In place of an index.
const NONE: u32 = u32::MAX;

#[derive(Default)]
pub(in crate::bake) struct Solids {
    /// By triangle; empty if the level has no shell.
    shells: Vec<u32>,
    /// By shell. Negative for one that faces inward, which is a room.
    pub volumes: Vec<f64>,
}

impl Solids {
    pub(in crate::bake) fn shell_of(&self, triangle: usize) -> Option<u32> {
        self.shells.get(triangle).copied().filter(|&shell| shell != NONE)
    }
}

/// Tries three ways of grouping triangles, each on those that the ones before left open. The first keeps apart
/// objects that merely touch; the second takes a box off the floor that it is welded to; the last takes the rest.
pub(in crate::bake) fn find_solids(level: &Level) -> Solids {
    let mut solids = Solids { shells: vec![NONE; level.triangles.len()], volumes: Vec::new() };
    let mut open: Vec<u32> = (0..level.triangles.len() as u32).collect();
    let as_authored = by_shared_vertices(&level.triangles, level.vertices.len());
    take_closed(level, as_authored, &mut open, &mut solids);
    if open.is_empty() {
        return solids;
    }

    let welded = weld(&level.vertices);
    for group in [by_unbranched_edges, by_shared_vertices] {
        let corners = |&triangle: &u32| level.triangles[triangle as usize].map(|vertex| welded[vertex as usize]);
        let groups = group(&open.iter().map(corners).collect::<Vec<_>>(), welded.len());
        take_closed(level, groups, &mut open, &mut solids);
    }
    if solids.volumes.is_empty() { Solids::default() } else { solids }
}

/// For each vertex, the first at its position.
fn weld(vertices: &[DVec3]) -> Vec<u32> {
    let rounded: Vec<[i32; 3]> = vertices.iter().map(|vertex| (*vertex * 4096.0).to_array().map(round)).collect();
    let bits = (2 * vertices.len()).next_power_of_two().ilog2().max(1);
    let mut table = vec![NONE; 1 << bits];
    let first_at = |(position, vertex): (&[i32; 3], u32)| {
        let mix = |hash: u64, &value: &i32| (hash.rotate_left(29) ^ value as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let mut slot = (position.iter().fold(0, mix) >> (64 - bits)) as usize;
        while rounded.get(table[slot] as usize).is_some_and(|other| other != position) {
            slot = (slot + 1) & (table.len() - 1);
        }
        table[slot] = table[slot].min(vertex);
        table[slot]
    };
    rounded.iter().zip(0..).map(first_at).collect()
}

/// Each triangle's group, and a number above that of any group.
type Groups = (Vec<u32>, usize);

fn by_shared_vertices(triangles: &[[u32; 3]], vertices: usize) -> Groups {
    let mut groups = DisjointSets::new(vertices);
    for &[a, b, c] in triangles {
        groups.join(a, b);
        groups.join(a, c);
    }
    let (labels, count) = groups.into_labels();
    (triangles.iter().map(|triangle| labels[triangle[0] as usize]).collect(), count)
}

/// Joins triangles across the edges that exactly two of them share.
fn by_unbranched_edges(triangles: &[[u32; 3]], vertices: usize) -> Groups {
    let edges =
        |&[a, b, c]: &[u32; 3]| [(a, b), (b, c), (c, a)].map(|(from, to)| (from.min(to) as usize, from.max(to)));
    // A counting sort by the lower end leaves only each vertex's few edges to be matched.
    let mut starts = vec![0u32; vertices + 1];
    triangles.iter().flat_map(edges).for_each(|(low, _)| starts[low] += 1);
    (1..=vertices).for_each(|vertex| starts[vertex] += starts[vertex - 1]);
    let mut sorted = vec![(0, 0); 3 * triangles.len()];
    for (corners, triangle) in triangles.iter().zip(0..) {
        for (low, high) in edges(corners) {
            starts[low] -= 1;
            sorted[starts[low] as usize] = (high, triangle);
        }
    }
    // For each higher end, how many triangles use the edge to it, and the last of them.
    let (mut groups, mut users) = (DisjointSets::new(triangles.len()), vec![(0u32, 0); vertices]);
    for &[start, end] in starts.array_windows() {
        let from_one_vertex = &sorted[start as usize..end as usize];
        for &(high, triangle) in from_one_vertex {
            users[high as usize] = (users[high as usize].0 + 1, triangle);
        }
        for &(high, triangle) in from_one_vertex {
            if let (2, last) = std::mem::take(&mut users[high as usize]) {
                groups.join(triangle, last);
            }
        }
    }
    groups.into_labels()
}

/// Moves the triangles of each closed group from `open` into a shell. `groups` is over the indices of `open`.
fn take_closed(level: &Level, (labels, count): Groups, open: &mut Vec<u32>, solids: &mut Solids) {
    // Fewer than four triangles close nothing, and in a mesh whose vertices are not shared no group has more.
    let mut sizes = vec![0u8; count];
    labels.iter().for_each(|&label| sizes[label as usize] = sizes[label as usize].saturating_add(1));
    let (mut slots, mut moments) = (vec![NONE; count], Vec::new());
    for (&triangle, &label) in open.iter().zip(&labels).filter(|(_, label)| sizes[**label as usize] >= 4) {
        let (corners, slot) = (level.corners(triangle as usize), &mut slots[label as usize]);
        if *slot == NONE {
            *slot = moments.len() as u32;
            moments.push(Moments { origin: corners[0], ..Moments::default() });
        }
        moments[*slot as usize].add(corners);
    }
    let mut new_shell = |volume| {
        solids.volumes.push(volume);
        solids.volumes.len() as u32 - 1
    };
    let shells: Vec<u32> = moments.iter().map(|group| group.closed_volume().map_or(NONE, &mut new_shell)).collect();
    for (&triangle, &label) in open.iter().zip(&labels) {
        solids.shells[triangle as usize] = shells.get(slots[label as usize] as usize).copied().unwrap_or(NONE);
    }
    open.retain(|&triangle| solids.shells[triangle as usize] == NONE);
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
