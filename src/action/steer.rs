//! The first half of a step: plan if need be, turn, and propose a move along the route.

use super::flee::find_refuge;
use super::heading::{level_distance, turn_toward};
use super::route::Route;
use super::{Intent, MoveStatus, Mover, Planner, Report, level_direction};
use crate::geometry::DVec3;
use crate::navigation::{NavMesh, Place};

/// Points closer than this many metres are the same point.
pub(super) const TOUCHING: f64 = 1e-3;
/// How often a window of corners is refilled within one step. Only a very long step gets near it.
const MOST_PLANS: usize = 64;
/// Seconds between a fleeing agent's looks for a better refuge.
const RECONSIDER: f64 = 1.0;

/// What every mover shares in a step.
#[derive(Clone, Copy)]
pub(crate) struct Surroundings<'a> {
    pub mesh: &'a NavMesh,
    pub snap_range: f64,
    pub now: f64,
    pub dt: f64,
}

impl Mover {
    pub(crate) fn steer(&mut self, around: Surroundings, planner: &mut Planner) {
        let steered = match self.intent {
            Intent::Stand => Ok(()),
            Intent::Face { point } => {
                if self.turn(point, around.dt) >= 1.0 {
                    self.finish(Report::Faced);
                }
                Ok(())
            }
            Intent::MoveTo { goal, within, pace } => self.approach(goal, within, pace, around, planner),
            Intent::Flee { threat, distance, pace } => self.flee(threat, distance, pace, around, planner),
        };
        if let Err(reason) = steered {
            self.finish(Report::Stuck(reason));
        }
    }

    /// Turns for one step, and returns the cosine of the angle that is left.
    fn turn(&mut self, toward: DVec3, dt: f64) -> f64 {
        let Some(wanted) = level_direction(toward - self.position) else { return 1.0 };
        (self.facing, self.turned) = turn_toward(self.facing, wanted, f64::from(self.body.turn_rate).to_radians() * dt);
        if self.facing == wanted { 1.0 } else { self.facing.dot(wanted).min(1.0 - f64::EPSILON) }
    }

    fn locate(&mut self, around: Surroundings) -> Result<Place, MoveStatus> {
        self.place = self.place.or_else(|| around.mesh.nearest(self.position, around.snap_range));
        self.place.ok_or(MoveStatus::OffMesh)
    }

    fn plan(&mut self, goal: DVec3, around: Surroundings, planner: &mut Planner) -> Result<(), MoveStatus> {
        self.route = Route::plan(around.mesh, self.locate(around)?, goal, around.snap_range, planner)?;
        Ok(())
    }

    fn approach(
        &mut self,
        goal: DVec3,
        within: f64,
        pace: f64,
        around: Surroundings,
        planner: &mut Planner,
    ) -> Result<(), MoveStatus> {
        let distance = self.position.distance(goal);
        // A far goal may drift further before the path to it is worth finding again.
        if self.route.needs_planning() || self.route.goal.distance(goal) > 0.1 * distance {
            self.plan(goal, around, planner)?;
        }
        let most = if within > 0.0 { (distance - within).max(0.0) + TOUCHING } else { f64::INFINITY };
        self.walk(pace, most, around, planner)
    }

    fn flee(
        &mut self,
        threat: DVec3,
        distance: f64,
        pace: f64,
        around: Surroundings,
        planner: &mut Planner,
    ) -> Result<(), MoveStatus> {
        let has_stopped = self.status == MoveStatus::Moving && self.route.passed_end().is_some();
        if around.now >= self.reconsider_at || has_stopped || self.status == MoveStatus::Idle {
            if self.position.distance(threat) >= distance {
                self.status = MoveStatus::Idle;
                self.route.clear();
                return Ok(());
            }
            self.reconsider_at = around.now + RECONSIDER;
            self.route.clear();
            let from = self.locate(around)?;
            let refuge = find_refuge(around.mesh, from, threat, distance, &mut self.random, planner);
            self.status = refuge.map_or(MoveStatus::Cornered, |_| MoveStatus::Moving);
            refuge.map_or(Ok(()), |refuge| self.plan(refuge, around, planner))?;
        }
        if self.status == MoveStatus::Moving { self.walk(pace, f64::INFINITY, around, planner) } else { Ok(()) }
    }

    /// Follows the route for one step, and for at most `most` metres.
    fn walk(&mut self, pace: f64, most: f64, around: Surroundings, planner: &mut Planner) -> Result<(), MoveStatus> {
        if self.route.needs_planning() {
            self.plan(self.route.goal, around, planner)?;
        }
        let mut place = self.locate(around)?;
        let ahead = self.route.corners().find(|&corner| level_distance(corner, place.position()) > TOUCHING);
        // An agent slows down for as long as it faces away from its path.
        let alignment = ahead.map_or(1.0, |corner| self.turn(corner, around.dt).max(0.0));
        let mut left = (f64::from(self.body.speed) * pace * alignment * around.dt).min(most);
        let mut plans = 0;
        while let Some(corner) = self.route.next().filter(|_| left > 0.0) {
            let gap = place.position().distance(corner);
            let length = gap.min(left);
            let aim = if gap <= left { corner } else { place.position().lerp(corner, left / gap) };
            place = around.mesh.slide(place, aim);
            (self.place, self.proposal) = (Some(place), place.position());
            (self.stride, left) = (self.stride + length, left - length);
            if level_distance(place.position(), aim) > TOUCHING {
                // The mesh turned the body aside, so the route no longer starts from it.
                self.route.clear();
            } else if level_distance(place.position(), corner) <= TOUCHING {
                self.route.pass_corner();
                if self.route.needs_planning() && plans < MOST_PLANS {
                    plans += 1;
                    self.plan(self.route.goal, around, planner)?;
                }
            }
        }
        Ok(())
    }
}
