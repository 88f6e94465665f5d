//! Lower bounds on distance that know about walls (Goldberg and Harrelson, 2005): two gates are at least as far apart
//! as their distances from any third differ. Each island has landmarks of its own, in the same columns.

use super::Hierarchy;
use crate::error::{Result, reserve};
use crate::jobs::Jobs;
use crate::navigation::bytes_of;
use crate::search::Queue;

const MOST: usize = 16;
/// A small graph is searched quickly with few landmarks, and is not worth the time that more would take to measure.
const GATES_PER_LANDMARK: usize = 400;
/// This many are chosen at a time and measured in parallel. It is fixed, so the choice never depends on the threads.
const IN_A_ROUND: usize = 2;

/// A point's distance from each landmark of its island.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Bearings([f32; MOST]);

impl Bearings {
    pub(super) fn least_distance(&self, other: &Self) -> f32 {
        let larger = |a: f32, b: f32| if a > b { a } else { b };
        let gap = |landmark: usize| (self.0[landmark] - other.0[landmark]).abs();
        // Four lanes that stay apart until the end, which the compiler turns into vector instructions.
        let lanes: [f32; 4] =
            std::array::from_fn(|i| larger(larger(gap(i), gap(i + 4)), larger(gap(i + 8), gap(i + 12))));
        larger(larger(lanes[0], lanes[2]), larger(lanes[1], lanes[3]))
    }
}

#[derive(Default)]
pub(super) struct Landmarks {
    by_gate: Vec<Bearings>,
    count: usize,
}

impl Landmarks {
    /// Each new landmark is as far as can be from those before it.
    pub(super) fn new(hierarchy: &Hierarchy, jobs: &Jobs) -> Result<Self> {
        let gates = hierarchy.gates.len();
        let count = (gates / GATES_PER_LANDMARK).clamp(2 * IN_A_ROUND, MOST).next_multiple_of(IN_A_ROUND);
        let mut by_gate = Vec::new();
        reserve(&mut by_gate, gates, "gates")?;
        by_gate.resize(gates, Bearings([0.0; MOST]));
        let mut from_nearest = vec![f32::MAX; gates];
        for first in (0..count).step_by(IN_A_ROUND) {
            let sources = choose(hierarchy, &from_nearest);
            let measured =
                jobs.map(&sources, &mut jobs.scratch(), |sources, queue| distances(hierarchy, sources, queue));
            for (landmark, column) in (first..).zip(&measured) {
                for ((bearings, nearest), &distance) in by_gate.iter_mut().zip(&mut from_nearest).zip(column) {
                    (bearings.0[landmark], *nearest) = (distance, nearest.min(distance));
                }
            }
        }
        Ok(Self { by_gate, count })
    }

    pub(super) fn of_gate(&self, gate: u32) -> &Bearings {
        &self.by_gate[gate as usize]
    }

    /// The bearings of a point, from its distance to each gate of its cluster.
    pub(super) fn of_point(&self, ways: impl Iterator<Item = (u32, f32)>) -> Bearings {
        let mut bearings = [f32::MAX; MOST];
        for (gate, distance) in ways {
            for (least, from_landmark) in bearings.iter_mut().zip(self.of_gate(gate).0) {
                *least = if from_landmark + distance < *least { from_landmark + distance } else { *least };
            }
        }
        bearings[self.count..].fill(0.0);
        Bearings(bearings)
    }

    pub(super) fn memory(&self) -> usize {
        bytes_of(&self.by_gate)
    }
}

/// For each landmark of the next round, one gate on every island that has any. Within the round, the straight line
/// stands in for the distances that are not yet measured.
fn choose(hierarchy: &Hierarchy, from_nearest: &[f32]) -> [Vec<u32>; IN_A_ROUND] {
    let island = |gate: usize| hierarchy.islands[hierarchy.gates[gate].sides[0].cluster as usize] as usize;
    let mut scores = from_nearest.to_vec();
    std::array::from_fn(|_| {
        let mut best = vec![None::<usize>; hierarchy.island_count];
        for (gate, &score) in scores.iter().enumerate() {
            let best = &mut best[island(gate)];
            *best = best.filter(|&best| scores[best] >= score).or(Some(gate));
        }
        for (gate, score) in scores.iter_mut().enumerate() {
            let chosen = best[island(gate)].unwrap_or(gate);
            *score = score.min(hierarchy.gates[gate].point.distance(hierarchy.gates[chosen].point) as f32);
        }
        best.into_iter().flatten().map(|gate| gate as u32).collect()
    })
}

/// Dijkstra's algorithm. A gate is expanded only into the cluster that it was not reached through.
fn distances(hierarchy: &Hierarchy, sources: &[u32], queue: &mut Queue) -> Vec<f32> {
    let mut distances = vec![f32::MAX; hierarchy.gates.len()];
    let mut through = vec![u32::MAX; hierarchy.gates.len()];
    for &source in sources {
        distances[source as usize] = 0.0;
        queue.push(0.0, source);
    }
    while let Some((distance, gate)) = queue.pop() {
        if distance > distances[gate as usize] {
            continue;
        }
        let came_through = through[gate as usize];
        for side in hierarchy.gates[gate as usize].sides.into_iter().filter(|side| side.cluster != came_through) {
            for (next, step) in hierarchy.onward(side) {
                if distance + step < distances[next as usize] {
                    (distances[next as usize], through[next as usize]) = (distance + step, side.cluster);
                    queue.push(distance + step, next);
                }
            }
        }
    }
    distances
}
