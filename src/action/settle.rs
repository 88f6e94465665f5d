//! The second half of a step: take the engine's word for where the body went, then see whether it has arrived.

use super::errand::{Errand, Manner, Task};
use super::heading::{level_distance, raised};
use super::steer::TOUCHING;
use super::{MoveStatus, Mover, Surroundings};
use crate::geometry::DVec3;

/// How close to a corner, in metres, a body that the engine moves must come.
const NEAR_ENOUGH: f64 = 0.1;

impl Mover {
    /// Replaces the proposed move with the animation's, kept on the mesh.
    pub(crate) fn apply_root_motion(&mut self, motion: DVec3, around: Surroundings) {
        if self.is_off_ground {
            return;
        }
        if self.crossing.is_some() || self.recovery.is_under_way() {
            self.proposal = self.position + motion;
            return;
        }
        let start = self.place.map(|place| around.mesh.slide(place, self.position));
        let start = start.filter(|place| level_distance(place.position(), self.position) <= NEAR_ENOUGH);
        let start = start.or_else(|| around.mesh.nearest_for(self.body.unit, self.position, around.snap_range));
        self.place = start.map(|start| around.mesh.slide(start, self.position + motion));
        self.proposal = self.place.map_or(self.position + motion, |place| place.position());
        self.was_redirected = true;
    }

    /// Takes the engine's word for where this step's move ended.
    pub(crate) fn redirect(&mut self, reached: DVec3) {
        self.was_redirected |= reached.distance(self.proposal) > TOUCHING;
        self.proposal = reached;
    }

    #[inline]
    pub(crate) fn settle(&mut self, around: Surroundings) {
        let (from, to, dt) = (self.position, self.proposal, around.dt as f32);
        let stride = std::mem::take(&mut self.stride);
        if dt > 0.0 {
            (self.velocity, self.was_stirring) = ((to - from) * (1.0 / around.dt), self.is_stirring() || stride > 0.0);
            self.velocity += self.stance.take_placing(dt).map_or(DVec3::ZERO, raised);
        }
        (self.position, self.turned, self.is_off_ground) = (to, 0.0, false);
        self.has_strayed = std::mem::take(&mut self.was_redirected);
        if self.has_strayed || self.place.is_none() && self.is_falling() && dt > 0.0 {
            self.rejoin_route(from, around);
        }
        if stride > 0.0 {
            let moved = if !self.has_strayed {
                stride
            } else if self.place.is_none() {
                from.distance(to)
            } else {
                level_distance(from, to)
            };
            self.route.sketch.advance(moved);
            if self.headway.is_held_fast(moved, stride, dt) && self.status == MoveStatus::Moving {
                self.halt(MoveStatus::Blocked, around);
            }
        }
        if std::mem::take(&mut self.may_arrive)
            && let Task::Go(errand) = self.task(around)
        {
            self.end_errand(&errand, around);
        }
    }

    fn end_errand(&mut self, errand: &Errand, around: Surroundings) {
        let is_within = self.position.distance(errand.goal) <= errand.within;
        let is_at_end = self.route.passed_end().is_some() && self.crossing.is_none() && !errand.has_moving_goal();
        if errand.manner == Manner::Shadow {
            // It never arrives.
        } else if is_within && self.crossing.is_none_or(|crossing| crossing.is_on_foot()) {
            self.arrive(around);
        } else if is_at_end && self.route.goal.distance(errand.goal) > NEAR_ENOUGH {
            self.route.clear();
        } else if is_at_end {
            self.arrive(around);
        }
    }

    /// The body is not where steering put it. It is found on the mesh again, or else is falling or must walk back.
    fn rejoin_route(&mut self, from: DVec3, around: Surroundings) {
        if self.crossing.is_some() {
            return;
        }
        let (position, body) = (self.position, self.body);
        let is_under = |spot: DVec3| {
            level_distance(spot, position) <= f64::from(body.radius) + NEAR_ENOUGH
                && (spot.y - position.y).abs() <= 0.5 * f64::from(body.height)
        };
        self.place =
            self.place.map(|place| around.mesh.slide(place, position)).filter(|place| is_under(place.position()));
        if self.place.is_none() {
            return self.follow_fall(from.y - position.y, around.dt as f32);
        }
        (self.stance.has_met_wall, self.may_arrive) = (true, true);
        let near = NEAR_ENOUGH.max(level_distance(from, position).min(body.radius.into()));
        let is_near = |corner: DVec3| level_distance(corner, position) <= near;
        let course = &self.route.course;
        match self.route.next() {
            Some(next) if next.leg.is_link() && !is_near(self.route.passed) => self.route.clear(),
            None if !is_near(self.route.passed) && self.route.passed_end().is_some() => self.route.clear(),
            Some(next)
                if !next.leg.is_link()
                    && is_near(next.position)
                    && (course.is_last && !course.has_link || self.is_vehicle()) =>
            {
                self.route.pass_corner();
                if self.route.passed_end().is_some() {
                    self.momentum = Default::default();
                }
            }
            _ => {}
        }
    }
}
