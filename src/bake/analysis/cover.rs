//! Which places beside a barrier shield a body, and how one could shoot from there.

use glam::DVec3;

use super::Measures;
use super::rim::Barrier;
use super::site::{Site, thin};
use crate::pathdata::{Spot, SpotKind};

const SHOOTS: u16 = Spot::LEAN_LEFT | Spot::LEAN_RIGHT | Spot::FIRE_OVER;
/// These are in paces: how far a body leans, how far past the shield a shot must be clear, and the room between spots.
const LEAN: f64 = 0.75;
const CLEAR_SHOT: f64 = 3.0;
const SPACING: f64 = 1.4;
/// Along a blank wall, one place is as good as the next.
const BLANK_SPACING: f64 = 2.9;
/// The cosine of the most that a shield may slant away. Past that, the spot only looks at a corner.
const SQUARE_ON: f64 = 0.8;

pub(super) fn behind(site: &Site, position: DVec3, facing: DVec3, barrier: Barrier) -> Option<Spot> {
    let Measures { height, crouch, eye, pace, reach, .. } = *site.measures;
    let (right, square_on) = (facing.cross(DVec3::Y), barrier.normal.with_y(0.0).normalize_or_zero().dot(facing).abs());
    let point = |aside: f64, y: f64| position + right * (aside * pace) + DVec3::Y * y;
    let is_blocked = |from: DVec3, metres: f64| site.rays.blocks(from, from + facing * metres);
    let shields = |y: f64| [0.0, -0.2, 0.2].into_iter().all(|aside| is_blocked(point(aside, y), reach));
    if square_on < SQUARE_ON || ![0.2 * height, 0.36 * height, 0.95 * crouch].into_iter().all(shields) {
        return None;
    }
    let is_high = shields(0.7 * height) && shields(eye);
    let has_shot = |from: DVec3| !is_blocked(from, barrier.distance + CLEAR_SHOT * pace);
    let leans = |aside: f64| {
        let [head, out] = [0.0, aside].map(|aside| point(aside, if is_high { eye } else { 0.9 * crouch }));
        !site.rays.blocks(head, out) && has_shot(out)
    };
    let found = [
        (Spot::HIGH, is_high),
        (Spot::LEAN_LEFT, leans(-LEAN)),
        (Spot::LEAN_RIGHT, leans(LEAN)),
        (Spot::FIRE_OVER, !is_high && has_shot(point(0.0, 0.92 * eye))),
    ];
    let traits: u16 = found.into_iter().map(|(bit, holds)| bit * u16::from(holds)).sum();
    let shots = [0.0, 0.35, 0.42, 0.45][(traits & SHOOTS).count_ones() as usize];
    let score = 0.25 + shots + 0.2 * (barrier.height / height).min(1.0) + 0.1 * (1.0 - barrier.distance / reach);
    let [score, height, range] = [score, barrier.height, barrier.distance].map(|value| value as f32);
    Some(Spot { kind: SpotKind::Cover, position, facing, score, height, range, traits, ..Spot::default() })
}

/// The best, with room between any two that face the same way.
pub(super) fn spaced(spots: Vec<Spot>, pace: f64) -> Vec<Spot> {
    let crowds = |spot: &Spot, better: &Spot| {
        let spacing = pace * if spot.traits & SHOOTS == 0 { BLANK_SPACING } else { SPACING };
        spot.position.distance_squared(better.position) < spacing * spacing && spot.facing.dot(better.facing) > 0.5
    };
    thin(spots, |spot| spot.score.into(), crowds)
}
