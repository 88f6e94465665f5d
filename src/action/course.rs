//! From a route to a preferred velocity: which corner to make for, and how fast.

use glam::Vec2;

use super::errand::{Errand, Manner};
use super::heading::{flat, level_distance, raised, turn_toward};
use super::mingle::Urge;
use super::steer::TOUCHING;
use super::{Intent, MoveStatus, Mover, Planner, Surroundings, Turn, Wait};
use crate::geometry::DVec3;
use crate::navigation::Place;

/// A body plans to brake at this share of its acceleration, which leaves some for steering.
const BRAKING: f32 = 0.6;
/// A corner within this many metres needs no look round it, and one within the next is reached.
const AT_HAND: f32 = 0.3;
const REACHED: f32 = 0.01;
/// Seconds over which a body closes the last of the gap to a goal that moves.
const CATCHING_UP: f32 = 0.3;
/// A body that keeps to a goal which stands is there within this many metres, and leaves again beyond the second.
const IN_PLACE: [f32; 2] = [0.03, 0.15];
/// A vehicle's least speed while it has somewhere to get to, in metres a second.
const CRAWL: f32 = 0.3;
/// The cosine of the widest angle between a vehicle's facing and its way at which it swerves for others.
const ON_COURSE: f32 = 0.5;

impl Mover {
    /// The speed from which it comes to rest in so many metres, in steps of `dt`.
    #[inline]
    pub(super) fn stopping_speed(&self, metres: f32, dt: f32) -> f32 {
        let (metres, braking) = (if metres > 0.0 { metres } else { 0.0 }, BRAKING * self.body.acceleration);
        let lag = 0.5 * braking * dt;
        // As (sqrt(lag² + 2 b m) - lag), without the cancellation.
        2.0 * braking * metres / ((lag * lag + 2.0 * braking * metres).sqrt() + lag)
    }

    #[inline]
    pub(super) fn run_errand(
        &mut self,
        errand: &Errand,
        (waited, turn): (Option<Wait>, Option<Turn>),
        around: Surroundings,
        planner: &mut Planner,
    ) -> Result<(), MoveStatus> {
        let (top_speed, dt) = (self.top_speed(errand.pace) as f32, around.dt as f32);
        self.stance.is_displaced = false;
        self.may_arrive = errand.within > 0.0;
        if errand.has_moving_goal() && self.route.is_direct() && self.place.is_some() {
            self.route.drag(errand.aim(self.position, top_speed.into()));
        }
        let Some(place) = self.place.filter(|_| !around.is_long_step()) else {
            return self.keep_to_route(errand, top_speed, around, planner);
        };
        self.round_corners(place, around);
        if self.route.is_spent() {
            self.may_arrive = true;
            self.delay =
                self.route.needs_planning().then_some(MoveStatus::WaitingForPath).filter(|_| self.queued.is_some());
            self.stand(around);
            return self.route.shortfall().map_or(Ok(()), Err);
        }
        let course = &self.route.course;
        if course.has_link && self.route.next().is_some_and(|next| next.leg.is_link()) {
            self.turn = turn;
            return self.keep_to_route(errand, top_speed, around, planner);
        }
        let offset = flat(course.corner - place.position());
        let gap = offset.length();
        let direction = if gap > 1e-6 { offset / gap } else { flat(self.facing) };
        let mut urge = Urge::new(direction, top_speed, gap + course.rest, self.goal_key(errand.goal));
        let is_end = course.is_last && !course.has_link;
        let mut room = gap + course.run_out;
        match errand.manner {
            Manner::Stop if self.chases_for > 0.0 => {
                self.chases_for -= dt;
                room = if is_end { f32::INFINITY } else { room };
            }
            Manner::Stop | Manner::Shadow if errand.within > 0.0 => {
                room = room.min(self.beyond_reach(errand) + REACHED)
            }
            Manner::Pass | Manner::Chase if is_end => room = f32::INFINITY,
            _ => {}
        }
        let mut is_held = false;
        if self.route.course.gate != 0 {
            (room, is_held) = self.approach_gate(room, gap, &mut urge, (waited, turn), around);
        }
        let mut speed = if room > 1e6 { top_speed } else { self.stopping_speed(room, dt).min(top_speed) };
        urge.preferred = direction * speed;
        if errand.manner == Manner::Shadow && !is_held {
            if self.is_in_place(errand, urge.metres_left) {
                return Ok(self.hold_place(around));
            }
            urge.preferred = self.shadow(errand, &urge, speed);
            (speed, urge.metres_left) = (urge.preferred.length(), urge.metres_left + 1e3);
        } else if errand.manner == Manner::Stop && self.route.course.gate == 0 && self.gather(&mut urge, around) {
            self.stand(around);
            self.arrive(around);
            return Ok(());
        }
        if self.is_vehicle() {
            self.steer_vehicle(
                place,
                &urge,
                if is_held { speed } else { speed.max(CRAWL.min(top_speed)) },
                around,
                planner,
            )?;
        } else {
            let is_exact =
                self.route.course.has_link || is_end && !(errand.has_moving_goal() && self.route.is_direct());
            urge.landing = (is_exact && !is_held).then_some(offset);
            self.stride_out(&urge, around);
            self.reach_stop(&urge);
        }
        self.watch_headway(&urge, speed, around)
    }

    /// Metres by which the goal is further than the errand asks.
    fn beyond_reach(&self, errand: &Errand) -> f32 {
        (self.position.distance(errand.goal) - errand.within) as f32
    }

    /// Passes the corners that no longer bend the body's way, and notices if it has been pushed out of sight of the next.
    #[inline]
    fn round_corners(&mut self, place: Place, around: Surroundings) {
        let (mut may_look, near) = (self.stance.is_looking, AT_HAND.max(self.momentum.length() * around.dt as f32));
        while !self.route.is_spent() {
            let course = &self.route.course;
            let offset = flat(course.corner - place.position());
            let is_round = offset.perp_dot(course.onward) * course.inward.perp_dot(course.onward) < 0.0;
            let is_past = is_round || offset.dot(course.inward) <= 0.0 || offset.length_squared() < REACHED * REACHED;
            if !is_past
                || course.is_last
                || course.has_link
                || course.has_door && self.door_ahead(true, around.mesh).is_some()
            {
                break;
            }
            let sees_beyond =
                || self.route.corners().nth(1).is_some_and(|next| around.mesh.leads_straight(place, next.position));
            if self.is_vehicle() || !(offset.length_squared() < near * near || may_look && sees_beyond()) {
                break;
            }
            self.route.pass_corner();
            may_look = false;
        }
        if self.stance.is_looking && std::mem::take(&mut self.stance.has_met_wall) && !self.route.is_spent() {
            self.regain_sight(place, around);
        }
    }

    fn regain_sight(&mut self, place: Place, around: Surroundings) {
        if self.route.next().is_some_and(|next| next.leg.is_link())
            || around.mesh.leads_straight(place, self.route.course.corner)
        {
            return;
        }
        let is_short_of = |corner: &DVec3| flat(*corner - place.position()).dot(self.route.course.inward) > 0.0;
        match self.route.behind().filter(is_short_of).filter(|&corner| around.mesh.leads_straight(place, corner)) {
            Some(_) => self.route.go_back(place.position()),
            None => self.is_astray = true,
        }
    }

    /// The end of the route and the start of a link are corners that the body must come right up to.
    #[inline]
    fn reach_stop(&mut self, urge: &Urge) {
        if urge.landing.is_none() {
            return;
        }
        // Many may be making for the same link, which they cannot all stand on the start of.
        let is_contested = self.route.course.has_link && self.turn.is_none() && !self.stance.neighbours.is_empty();
        let near = if is_contested {
            self.body.radius.max(REACHED)
        } else if self.has_strayed {
            0.05
        } else {
            REACHED
        };
        if level_distance(self.proposal, self.route.course.corner) <= near.into() {
            self.route.pass_corner();
            while self.route.next().is_some_and(|next| !next.leg.is_link())
                && self.route.course.corner.distance(self.route.passed) < 0.05
            {
                self.route.pass_corner();
            }
            self.may_arrive = true;
            if self.route.is_spent() && !self.route.is_open() {
                self.momentum = Vec2::ZERO;
            }
        }
    }

    fn is_in_place(&self, errand: &Errand, metres_left: f32) -> bool {
        let left = if errand.within > 0.0 { self.beyond_reach(errand) } else { metres_left };
        let is_left_behind = errand.drift.length_squared() > 0.01 && (errand.within == 0.0 || left > -IN_PLACE[1]);
        !is_left_behind && left < IN_PLACE[usize::from(self.status == MoveStatus::Arrived)]
    }

    fn hold_place(&mut self, around: Surroundings) {
        (self.status, self.headway) = (MoveStatus::Arrived, Default::default());
        self.stand(around);
        if let Intent::Keep { facing, .. } = self.intent {
            self.turn_along(raised(facing.into()), around.dt);
        }
    }

    /// The velocity that closes on a moving goal, and then matches it.
    fn shadow(&mut self, errand: &Errand, urge: &Urge, closing: f32) -> Vec2 {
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

    /// Follows the route exactly, with no regard for the crowd.
    fn keep_to_route(
        &mut self,
        errand: &Errand,
        top_speed: f32,
        around: Surroundings,
        planner: &mut Planner,
    ) -> Result<(), MoveStatus> {
        if self.route.needs_planning() && self.crossing.is_none() {
            (self.delay, self.momentum) = (Some(MoveStatus::WaitingForPath), Vec2::ZERO);
            return Ok(());
        }
        let (dt, mut speed) = (around.dt as f32, top_speed * self.turn_to_route(around.dt) as f32);
        if !around.is_long_step() {
            let left = self.corners().fold((self.proposal, 0.0), |(from, sum), to| (to, sum + from.distance(to))).1;
            let braking =
                if self.route.is_open() { top_speed } else { self.stopping_speed(left as f32, dt).max(CRAWL) };
            speed = speed.min(braking).min(self.momentum.length() + self.body.acceleration * dt);
        }
        let most =
            if errand.within > 0.0 { f64::from(self.beyond_reach(errand).max(0.0)) + TOUCHING } else { f64::INFINITY };
        self.momentum = flat(self.facing) * speed;
        let walked = self.walk((f64::from(speed) * around.dt).min(most), around, planner);
        if self.wait.is_some() || self.route.is_spent() && self.crossing.is_none() && !self.route.is_open() {
            self.momentum = Vec2::ZERO;
        }
        self.stance.show(self.momentum, super::crowd::Rank::FIRM);
        walked
    }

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

    /// Goes at a velocity that is given from outside.
    pub(super) fn drift(
        &mut self,
        velocity: Vec2,
        around: Surroundings,
        planner: &mut Planner,
    ) -> Result<(), MoveStatus> {
        if self.crossing.is_some() {
            self.route.clear();
            let mut left = self.top_speed(1.0) * around.dt;
            self.walk_link(&mut left, around);
            return Ok(());
        }
        let (Some(place), Some(direction)) = (self.place, velocity.try_normalize()) else {
            self.status = MoveStatus::Idle;
            return Ok(self.stand(around));
        };
        let mut urge = Urge::new(direction, self.top_speed(1.0) as f32, 2e3, 0);
        urge.preferred = velocity.clamp_length_max(urge.top_speed);
        (self.status, self.stance.is_displaced) = (MoveStatus::Moving, false);
        if self.is_vehicle() {
            let heading = Vec2::lerp(flat(self.facing), direction, 0.4).normalize_or(direction);
            return self.steer_vehicle(
                place,
                &Urge { direction: heading, ..urge },
                urge.preferred.length(),
                around,
                planner,
            );
        }
        self.stride_out(&urge, around);
        Ok(())
    }
}
