//! The first half of a step: see what the intent calls for, plan if need be, and propose a move.

use std::collections::BTreeMap;

use super::flee::find_refuge;
use super::heading::turn_toward;
use super::{Event, Intent, MoveStatus, Mover, Planner, Report, Trip, Wait, level_direction};
use crate::geometry::DVec3;
use crate::navigation::{LinkId, NavMesh};

/// Points closer than this many metres are the same point.
pub(super) const TOUCHING: f64 = 1e-3;
/// Seconds between a fleeing agent's looks for a better refuge.
const RECONSIDER: f64 = 1.0;
/// The cosine of the widest angle at which a vehicle counts as facing a point.
const NEARLY_FACING: f64 = 0.99;

/// What every mover shares in a step.
#[derive(Clone, Copy)]
pub(crate) struct Surroundings<'a> {
    pub mesh: &'a NavMesh,
    /// The links that platforms serve, each as crossed forward.
    pub trips: &'a BTreeMap<LinkId, Trip>,
    pub snap_range: f64,
    /// For how many metres of each route streaming wants the land.
    pub lookahead: f64,
    pub now: f64,
    pub dt: f64,
}

impl Mover {
    pub(crate) fn steer(&mut self, around: Surroundings, planner: &mut Planner) {
        if self.crossing.is_some_and(|crossing| !crossing.is_on_foot()) {
            return self.cross(around);
        }
        let waited = self.wait.take();
        let steered = match self.intent {
            Intent::Stand => Ok(()),
            Intent::Face { point } => {
                self.face(point, around.dt);
                Ok(())
            }
            Intent::MoveTo { goal, within, pace } => self.approach(goal, within, pace, around, planner),
            Intent::Flee { threat, distance, pace } => self.flee(threat, distance, pace, around, planner),
        };
        if let Err(reason) = steered {
            self.halt(reason);
        }
        if let Some(wait) = self.wait.filter(|&wait| Some(wait) != waited) {
            self.waiting_since = around.now;
            self.events.push(Event::BeganWaiting(wait));
        }
    }

    fn halt(&mut self, reason: MoveStatus) {
        let may_come_right = reason != MoveStatus::Blocked && matches!(self.intent, Intent::MoveTo { .. });
        if reason == MoveStatus::WaitingForTiles {
            self.wait = Some(Wait::Tiles);
        } else if !(may_come_right && self.body.keeps_goal) {
            self.finish(Report::Stuck(reason));
        } else if std::mem::replace(&mut self.status, reason) != reason {
            self.events.push(Event::Stranded(reason));
        }
    }

    fn face(&mut self, point: DVec3, dt: f64) {
        if self.is_vehicle() {
            let is_facing = level_direction(point - self.position).is_none_or(|to| to.dot(self.facing) > NEARLY_FACING);
            self.finish(if is_facing { Report::Faced } else { Report::CannotFace });
        } else if self.turn(point, dt) >= 1.0 {
            self.finish(Report::Faced);
        }
    }

    /// Turns on the spot for one step, and returns the cosine of the angle that is left. A vehicle cannot.
    pub(super) fn turn(&mut self, toward: DVec3, dt: f64) -> f64 {
        let Some(wanted) = level_direction(toward - self.position).filter(|_| !self.is_vehicle()) else { return 1.0 };
        (self.facing, self.turned) = turn_toward(self.facing, wanted, f64::from(self.body.turn_rate).to_radians() * dt);
        if self.facing == wanted { 1.0 } else { self.facing.dot(wanted).min(1.0 - f64::EPSILON) }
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
        let has_drifted = self.route.goal.distance(goal) > 0.1 * distance;
        if self.route.needs_planning() || has_drifted || self.route.sketch.is_spent(around.lookahead) {
            self.plan(goal, around, planner);
            self.turn_back_if_shorter(around, planner);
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
        let has_stopped =
            self.status == MoveStatus::Moving && self.route.passed_end().is_some() && self.crossing.is_none();
        if around.now >= self.reconsider_at || has_stopped || self.status == MoveStatus::Idle {
            self.route.clear();
            if self.position.distance(threat) >= distance {
                self.status = MoveStatus::Idle;
                return Ok(());
            }
            let from = self.locate(around, planner)?;
            self.reconsider_at = around.now + RECONSIDER;
            let refuge = find_refuge(around.mesh, from, threat, distance, &mut self.random, planner);
            self.status = refuge.map_or(MoveStatus::Cornered, |_| MoveStatus::Moving);
            if let Some(refuge) = refuge {
                self.plan(refuge, around, planner);
            }
        }
        if self.status == MoveStatus::Moving { self.walk(pace, f64::INFINITY, around, planner) } else { Ok(()) }
    }
}
