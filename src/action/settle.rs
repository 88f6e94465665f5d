//! The second half of a step: take the engine's word for where the body went, then see whether it has arrived.

use super::heading::level_distance;
use super::steer::TOUCHING;
use super::walk::is_in_line;
use super::{Intent, MoveStatus, Mover, Report, Surroundings};
use crate::geometry::DVec3;

/// How close to a corner, in metres, a body that the engine moves must come.
const NEAR_ENOUGH: f64 = 0.1;
/// A body that covers less than this share of its stride makes no headway.
const HEADWAY: f64 = 0.1;
/// After this many seconds without headway an agent gives up.
const PATIENCE: f64 = 2.0;

impl Mover {
    /// Replaces the proposed move with the animation's, kept on the mesh.
    pub(crate) fn apply_root_motion(&mut self, motion: DVec3, around: Surroundings) {
        if self.is_off_ground {
            return;
        }
        if self.crossing.is_some() {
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

    pub(crate) fn settle(&mut self, around: Surroundings) {
        let (from, to) = (self.position, self.reached.take().unwrap_or(self.proposal));
        let has_strayed = std::mem::take(&mut self.was_redirected) || to.distance(self.proposal) > TOUCHING;
        if around.dt > 0.0 {
            (self.velocity, self.was_stirring) = ((to - from) / around.dt, self.is_stirring());
        }
        (self.position, self.proposal, self.turned) = (to, to, 0.0);
        self.is_off_ground = false;
        if has_strayed && self.crossing.is_none() {
            self.rejoin_route(level_distance(from, to), around);
        }
        let stride = std::mem::take(&mut self.stride);
        if stride > 0.0 {
            let moved = if self.crossing.is_some() { from.distance(to) } else { level_distance(from, to) };
            self.stalled = if moved < HEADWAY * stride { self.stalled + around.dt } else { 0.0 };
            self.route.sketch.advance(moved);
        }
        if self.has_ended_at_an_old_goal() {
            self.route.clear();
        }
        if self.has_arrived() {
            self.finish(Report::Arrived);
        } else if self.stalled >= PATIENCE && self.status == MoveStatus::Moving {
            self.finish(Report::Stuck(MoveStatus::Blocked));
        }
    }

    fn has_ended_at_an_old_goal(&self) -> bool {
        let Intent::MoveTo { goal, .. } = self.intent else { return false };
        self.route.passed_end().is_some() && self.route.goal.distance(goal) > NEAR_ENOUGH
    }

    fn has_arrived(&self) -> bool {
        let Intent::MoveTo { goal, within, .. } = self.intent else { return false };
        let is_within = self.position.distance(goal) <= within;
        match self.crossing {
            Some(crossing) => crossing.is_on_foot() && is_within,
            None => self.route.passed_end().is_some() || is_within,
        }
    }

    /// The body is not where steering put it. The route is kept only if it still leads on from there.
    fn rejoin_route(&mut self, moved: f64, around: Surroundings) {
        let (position, body) = (self.position, self.body);
        let is_under = |spot: DVec3| {
            level_distance(spot, position) <= f64::from(body.radius) + NEAR_ENOUGH
                && (spot.y - position.y).abs() <= 0.5 * f64::from(body.height)
        };
        self.place =
            self.place.map(|place| around.mesh.slide(place, position)).filter(|place| is_under(place.position()));
        let Some(place) = self.place else { return self.route.clear() };
        let is_near =
            |corner: DVec3| level_distance(corner, position) <= NEAR_ENOUGH.max(moved.min(body.radius.into()));
        if self.route.next().is_some_and(|corner| !corner.leg.is_link() && is_near(corner.position)) {
            self.route.pass_corner();
        }
        let leads_on = match self.route.next() {
            Some(corner) if !corner.leg.is_link() => is_in_line(around.mesh, place, corner.position),
            _ => is_near(self.route.passed),
        };
        if !leads_on {
            self.route.clear();
        }
    }
}
