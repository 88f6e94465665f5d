//! Where to run from a threat.

use std::f64::consts::TAU;

use super::heading::turned;
use super::{Planner, level_direction};
use crate::geometry::{DVec3, Random};
use crate::navigation::{NavMesh, Place};

const STRAIGHT_RUNS: u32 = 8;
/// These find the ways out that lie round a corner.
const RANDOM_PLACES: u32 = 4;
/// A refuge must be at least this many metres better than staying.
const LEAST_GAIN: f64 = 0.25;

/// The best of a few places that can be reached. Each metre to run costs some of what it gains, which keeps an agent
/// from running past the threat to a place that is only a little further from it.
pub(super) fn find_refuge(
    mesh: &NavMesh,
    from: Place,
    threat: DVec3,
    distance: f64,
    random: &mut Random,
    planner: &mut Planner,
) -> Option<DVec3> {
    let here = from.position();
    let away = level_direction(here - threat).unwrap_or(DVec3::X);
    let reach = (distance - here.distance(threat) + 1.0).clamp(2.0, 20.0);
    let (mut best, mut best_score) = (None, here.distance(threat) + LEAST_GAIN);
    let mut consider = |place: Place| {
        let score = place.position().distance(threat) - 0.4 * place.position().distance(here);
        if score > best_score {
            (best, best_score) = (Some(place.position()), score);
        }
    };
    for run in 0..STRAIGHT_RUNS {
        let direction = turned(away, TAU * f64::from(run) / f64::from(STRAIGHT_RUNS));
        consider(mesh.raycast(from, here + direction * reach).end);
    }
    for _ in 0..RANDOM_PLACES {
        consider(mesh.random_reachable(from, reach, random.next_u64(), &mut planner.search));
    }
    best
}
