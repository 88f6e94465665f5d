//! Tells whether doors are all that keep an agent from its goal: each door that bars it joins the islands round it.

use glam::{DVec2, DVec3};

use super::doors::may_open;
use crate::navigation::{NavMesh, Place, UnitId, Volume};

/// How far past the ground that a door covers its sides are looked for, in metres.
const BEYOND: f64 = 0.25;

/// `reached` is scratch.
pub(super) fn is_locked_out(mesh: &NavMesh, from: Place, to: Place, reached: &mut Vec<u32>) -> bool {
    let (Ok(unit), Some(start), Some(goal)) = (mesh.unit_type(from.unit()), mesh.island_of(from), mesh.island_of(to))
    else {
        return false;
    };
    let radius = mesh.sizes().nth(unit.size).map_or(0.0, |size| size.radius.into());
    reached.clear();
    reached.push(start);
    loop {
        let known = reached.len();
        for (_, door) in mesh.zones().filter(|(_, zone)| may_open(zone.effect, unit) == Some(false)) {
            let sides = || islands_round(&door.volume, radius, from.unit(), mesh);
            if sides().any(|island| reached.contains(&island)) {
                for island in sides() {
                    if !reached.contains(&island) {
                        reached.push(island);
                    }
                }
            }
        }
        if reached.len() == known || reached.contains(&goal) {
            return start != goal && reached.contains(&goal);
        }
    }
}

/// Those off the middle of each of its faces.
fn islands_round(door: &Volume, radius: f64, unit: UnitId, mesh: &NavMesh) -> impl Iterator<Item = u32> {
    let (corners, [low, high]) = (door.corners(), door.heights());
    let faces = if corners.len() == 1 { 4 } else { corners.len() };
    (0..faces).filter_map(move |face| {
        let (start, end) = (corners[face % corners.len()], corners[(face + 1) % corners.len()]);
        let outward = (start - end).perp().normalize_or([DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y][face % 4]);
        let plan = start.midpoint(end) + outward * (door.rounding() + radius + BEYOND);
        let ground_at = |share: u8| {
            let height = low + (high - low) * f64::from(share) / 8.0;
            mesh.nearest_for(unit, DVec3::new(plan.x, height, plan.y), 2.0 * BEYOND)
        };
        mesh.island_of((0..=4).find_map(ground_at)?)
    })
}
