//! A body with nowhere to go comes to a halt, steps aside for those who have, and goes back to where it stood.

use glam::Vec2;

use super::crowd::{Rank, Spot};
use super::heading::flat;
use super::mingle::{STILL, Urge};
use super::{Mover, Surroundings};

/// Seconds of being left alone before it goes back, and after which it stays where it has got to.
const CALM: f32 = 0.7;
const RESIGNED: f32 = 3.0;
/// It goes back at this share of its speed, to within so many metres.
const STROLL: f32 = 0.6;
const BACK_HOME: f32 = 0.02;

impl Mover {
    pub(super) fn stand(&mut self, around: Surroundings) {
        let idle = if self.is_vehicle() { Rank::FIRM } else { Rank::idle(self.body.priority) };
        let is_at_rest = self.momentum == Vec2::ZERO && !self.stance.is_displaced;
        if is_at_rest && self.stance.neighbours.is_empty() || self.crossing.is_some() || around.is_long_step() {
            self.momentum = Vec2::ZERO;
            return self.stance.show(Vec2::ZERO, idle);
        }
        if self.is_vehicle() {
            self.coast(around);
            return self.stance.show(self.momentum, idle);
        }
        let (top_speed, company) = (self.top_speed(1.0) as f32, self.company(around));
        let mut urge =
            Urge { is_meek: true, ..Urge::new(Vec2::ZERO, top_speed, f32::INFINITY, self.stance.bound_for.0) };
        if self.stance.is_displaced {
            self.head_home(&mut urge, around.dt as f32);
        }
        let mut wish = self.wish_among(company.as_ref(), &urge, around);
        let makes_way = self.stance.is_making_way;
        if wish.length_squared() < STILL * STILL {
            wish = Vec2::ZERO;
        }
        if wish == Vec2::ZERO && self.momentum == Vec2::ZERO && !makes_way {
            return;
        }
        if self.place.is_none() && self.stance.is_looking {
            self.find_footing(around.mesh);
        }
        if self.place.is_none() {
            self.momentum = Vec2::ZERO;
            return self.stance.show(Vec2::ZERO, Rank::FIRM);
        }
        if makes_way {
            if !self.stance.is_displaced {
                (self.home, self.stance.is_displaced) = (Spot::of(self.position), true);
            }
            self.headway = Default::default();
        }
        // In a heap, those inside can get out only by pressing into those around them, who then move out too.
        let company = company.filter(|company| makes_way || company.parting().is_none());
        self.take_stride(wish, urge.landing, company.as_ref(), around);
    }

    fn head_home(&mut self, urge: &mut Urge, dt: f32) {
        let offset = Spot::of(self.position).offset_to(self.home);
        let (gap, direction) = (offset.length(), offset.normalize_or_zero());
        let idle_for =
            self.headway.wait_to_go_home(flat(self.velocity).dot(direction) > 0.1 * urge.top_speed, CALM, dt);
        if idle_for >= CALM {
            self.stance.is_displaced = gap > BACK_HOME && idle_for < CALM + RESIGNED;
            (urge.landing, urge.metres_left) = (Some(offset), gap);
            urge.preferred = direction * self.stopping_speed(gap, dt).min(STROLL * urge.top_speed);
        }
    }
}
