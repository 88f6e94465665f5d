//! Vehicles among other bodies.

use glam::Vec2;

use super::heading::{flat, raised, turn_toward};
use super::mingle::Urge;
use super::{MoveStatus, Mover, Planner, Surroundings};
use crate::navigation::Place;

/// The cosine of the widest angle between a vehicle's facing and its way at which it swerves for others.
const ON_COURSE: f32 = 0.5;

impl Mover {
    /// A vehicle cannot step aside, so it swerves or backs up for others, and brakes.
    pub(super) fn steer_vehicle(
        &mut self,
        place: Place,
        urge: &Urge,
        speed: f32,
        around: Surroundings,
        planner: &mut Planner,
    ) -> Result<(), MoveStatus> {
        let (dt, forward) = (around.dt as f32, flat(self.facing));
        let (way, most_change) =
            (if self.manoeuvre.is_backing() { -forward } else { forward }, self.body.acceleration * dt);
        let is_on_course = way.dot(urge.direction) > ON_COURSE;
        let preferred = if is_on_course { urge.direction } else { way } * speed;
        let company = self.company(around);
        let wish = self.wish_among(company.as_ref(), &Urge { preferred, ..*urge }, around);
        let swerves =
            wish.distance(preferred) > 0.05 * urge.top_speed && !self.manoeuvre.is_backing() || !self.has_route();
        let (now, wanted) =
            (self.momentum.dot(way), if swerves { wish.length().copysign(wish.dot(way)) } else { speed });
        let mut speed = now + (wanted - now).clamp(-most_change, most_change);
        if let Some((company, (_, rank))) = company.as_ref().and_then(|it| Some((it, it.keep_clear(way * speed)?))) {
            speed *= company.share_of(Vec2::ZERO, way * speed);
            self.stance.blocker = Some(rank);
        }
        self.momentum = way * speed;
        if swerves && speed != 0.0 {
            let heading = raised(wish.normalize_or(way) * speed.signum());
            let angle = turn_toward(self.facing, heading, f64::INFINITY).1;
            if self.roll(place, f64::from(speed * dt), angle, around.mesh) {
                (self.stance.has_met_wall, self.momentum) = (true, flat(self.facing) * speed);
                return Ok(());
            }
        }
        if self.has_route() {
            self.walk(f64::from(speed.max(0.0) * dt), around, planner)?;
        }
        let way = flat(self.facing) * if self.manoeuvre.is_backing() { -1.0 } else { 1.0 };
        let has_stopped = self.route.is_spent() && !self.route.is_open() || self.stride == 0.0;
        self.momentum = if has_stopped { Vec2::ZERO } else { way * self.momentum.length() };
        Ok(())
    }

    fn has_route(&self) -> bool {
        !self.route.is_spent()
    }

    /// A vehicle brakes in a straight line.
    pub(super) fn coast(&mut self, around: Surroundings) {
        let (forward, dt) = (flat(self.facing), around.dt as f32);
        let now = self.momentum.dot(forward);
        let mut speed = (now.abs() - self.body.acceleration * dt).max(0.0).copysign(now);
        speed *= self.company(around).map_or(1.0, |company| company.share_of(Vec2::ZERO, forward * speed));
        let length = raised(forward * speed).dot(self.facing) * around.dt;
        let has_rolled = speed != 0.0 && self.place.is_some_and(|place| self.roll(place, length, 0.0, around.mesh));
        self.momentum = if has_rolled { forward * speed } else { Vec2::ZERO };
    }
}
