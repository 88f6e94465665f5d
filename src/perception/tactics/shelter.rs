//! Cover behind the obstacles that the game has added, worked out when it is asked for, so it moves and goes with them.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};

use super::{CROUCHED_EYE_LEVEL, EYE_LEVEL};
use crate::navigation::{Effect, NavMesh, UnitId, ZoneId};
use crate::pathdata::{Spot, SpotKind};

/// Metres between spots along a side, at most.
const SPACING: f64 = 1.5;
const MOST_ALONG_A_SIDE: f64 = 64.0;
/// The ground is cut further from a rounded outline than its radius, by up to this share.
const ROUNDING_SLACK: f64 = 1.1;

/// Gives the spots round one zone, if it is an obstacle that stands on the ground and hides a crouching body.
pub(super) fn behind(mesh: &NavMesh, unit: UnitId, zone: ZoneId, mut offer: impl FnMut(Spot)) {
    let Some(zone) = mesh.zone(zone).ok().filter(|zone| zone.effect == Effect::Obstacle && !zone.is_see_through) else {
        return;
    };
    let Some(body) = mesh.size_of(unit) else { return };
    let (corners, rounding, [bottom, top]) = (zone.volume.corners(), zone.volume.rounding(), zone.volume.heights());
    let [radius, height, climb] = [body.radius, body.height, body.climb].map(f64::from);
    let gap = (rounding + radius) * ROUNDING_SLACK + 0.05;
    // `to_ends` are the metres to the shield's left and right ends.
    let mut stand = |on_outline: DVec2, outward: DVec2, to_ends: [f64; 2]| {
        let plan = on_outline + outward * gap;
        let Some(place) = mesh.nearest_in_column(unit, DVec3::new(plan.x, bottom, plan.y), height) else { return };
        let (position, shield) = (place.position(), top - place.position().y);
        if bottom - position.y > climb || shield < CROUCHED_EYE_LEVEL * height || to_ends[0] + to_ends[1] < radius {
            return;
        }
        let lean = |end: f64, side: u16| if end <= SPACING / 2.0 { side } else { 0 };
        let high = Spot::HIGH | lean(to_ends[0], Spot::LEAN_LEFT) | lean(to_ends[1], Spot::LEAN_RIGHT);
        offer(Spot {
            kind: SpotKind::Cover,
            position,
            facing: DVec3::new(-outward.x, 0.0, -outward.y),
            score: 0.5,
            traits: if shield >= EYE_LEVEL * height { high } else { Spot::FIRE_OVER },
            ..Spot::default()
        });
    };
    if let &[centre] = corners {
        let count = (TAU * gap / SPACING).clamp(8.0, MOST_ALONG_A_SIDE) as u32;
        for step in 0..count {
            let (z, x) = libm::sincos(TAU * f64::from(step) / f64::from(count));
            stand(centre, DVec2::new(x, z), [rounding; 2]);
        }
        return;
    }
    for (&start, &end) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let (length, along) = (start.distance(end), (end - start).normalize());
        let count = (length / SPACING).ceil().min(MOST_ALONG_A_SIDE);
        for step in 0..count as u32 {
            let metres = length * (f64::from(step) + 0.5) / count;
            stand(start + along * metres, -along.perp(), [length - metres, metres]);
        }
    }
}
