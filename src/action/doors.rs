//! Stopping at doors. A door's state is read as it was last set, so an agent need not wait for the mesh to catch up.

use super::heading::level_distance;
use super::route::{Corner, Leg, STANDOFF};
use super::steer::TOUCHING;
use super::{Mover, Wait};
use crate::geometry::DVec3;
use crate::navigation::{DoorState, Effect, NavMesh, UnitType, ZoneId};

/// None if it is not a door, or is open.
pub(super) fn may_open(effect: Effect, unit: &UnitType) -> Option<bool> {
    match effect {
        Effect::Door { state: DoorState::Closed, .. } => Some(unit.opens_doors),
        Effect::Door { state: DoorState::Locked, keys } => Some(unit.opens_doors && keys & unit.keys != 0),
        _ => None,
    }
}

impl Mover {
    /// How many metres the agent may go toward the corner before a shut door stops it. At none, it waits.
    pub(super) fn way_before_door(&mut self, from: DVec3, corner: Corner, mesh: &NavMesh) -> f64 {
        let gap = level_distance(from, corner.position);
        if let Leg::Door(door) = corner.leg {
            self.wait = self.wait_at(door, mesh);
            if self.wait.is_some() {
                return 0.0;
            }
            self.doorway = Some(door);
        } else if gap > STANDOFF / 2.0 {
            self.doorway = None;
        }
        let Some(Leg::Door(door)) = self.route.corners().nth(1).map(|next| next.leg) else { return f64::INFINITY };
        let Some(wait) = self.wait_at(door, mesh) else { return f64::INFINITY };
        if gap > STANDOFF + TOUCHING {
            return gap - STANDOFF;
        }
        self.wait = Some(wait);
        0.0
    }

    /// What a shut door at the next corner would have the agent wait for, or one before it unless it `is_past`.
    pub(super) fn door_ahead(&self, is_past: bool, mesh: &NavMesh) -> Option<Wait> {
        self.route
            .legs_at_corner()
            .skip(is_past.into())
            .find_map(|leg| if let Leg::Door(door) = leg { self.wait_at(door, mesh) } else { None })
    }

    /// A door that shuts on an agent does not hold it.
    pub(super) fn wait_at(&self, door: ZoneId, mesh: &NavMesh) -> Option<Wait> {
        let zone = mesh.zone(door).ok().filter(|_| self.doorway != Some(door))?;
        Some(Wait::Door { door, may_open: may_open(zone.effect, mesh.unit_type(self.body.unit).ok()?)? })
    }
}
