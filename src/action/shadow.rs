//! Staying with a goal that moves: a leader, or a slot.

use glam::Vec2;

use super::errand::Errand;
use super::heading::raised;
use super::mingle::Urge;
use super::{Intent, MoveStatus, Mover, Surroundings};

/// Seconds over which a body closes the last of the gap to a goal that moves.
const CATCHING_UP: f32 = 0.3;
/// A body that keeps to a goal which stands is there within this many metres, and leaves again beyond the second.
const IN_PLACE: [f32; 2] = [0.03, 0.15];

impl Mover {
    pub(super) fn is_in_place(&self, errand: &Errand, metres_left: f32) -> bool {
        let left = if errand.within > 0.0 { self.beyond_reach(errand) } else { metres_left };
        let is_left_behind = errand.drift.length_squared() > 0.01 && (errand.within == 0.0 || left > -IN_PLACE[1]);
        !is_left_behind && left < IN_PLACE[usize::from(self.status == MoveStatus::Arrived)]
    }

    pub(super) fn hold_place(&mut self, around: Surroundings) {
        (self.status, self.headway) = (MoveStatus::Arrived, Default::default());
        self.stand(around);
        if let Intent::Keep { facing, .. } = self.intent {
            self.turn_along(raised(facing.into()), around.dt);
        }
    }

    /// The velocity that closes on a moving goal, and then matches it.
    pub(super) fn shadow(&mut self, errand: &Errand, urge: &Urge, closing: f32) -> Vec2 {
        self.status = MoveStatus::Moving;
        let left = if errand.within > 0.0 { self.beyond_reach(errand) } else { urge.metres_left };
        let closing = closing.min(left / CATCHING_UP);
        let velocity = match self.route.is_direct() {
            true if errand.within == 0.0 => errand.drift + urge.direction * closing,
            true => urge.direction * (errand.drift.dot(urge.direction) + closing).max(0.0),
            false => urge.direction * (closing + if left < 1.0 { errand.drift.length() } else { 0.0 }).max(0.0),
        };
        velocity.clamp_length_max(urge.top_speed)
    }
}
