//! The state of one agent's body.

use super::crossing::Crossing;
use super::drive::Manoeuvre;
use super::events::Events;
use super::route::Route;
use super::steer::TOUCHING;
use super::{Intent, MoveStatus, Wait};
use crate::geometry::{DVec3, Random};
use crate::navigation::{NavMesh, Place, UnitId, ZoneId};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Body {
    pub radius: f32,
    pub height: f32,
    /// Metres a second.
    pub speed: f32,
    /// Degrees a second.
    pub turn_rate: f32,
    pub unit: UnitId,
    pub clearance: f32,
    /// Zero for a body that turns on the spot.
    pub turning_radius: f32,
    /// The bits of the kinds of link that the engine takes it across.
    pub engine_links: u32,
    pub goes_closest: bool,
    /// Whether a goal that it has no path to is kept, to be tried again.
    pub keeps_goal: bool,
}

/// How an intent ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Report {
    Arrived,
    Faced,
    /// A vehicle cannot turn where it stands.
    CannotFace,
    Stuck(MoveStatus),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Mover {
    pub body: Body,
    pub position: DVec3,
    pub facing: DVec3,
    pub velocity: DVec3,
    /// Of the intent. A wait or a crossing hides it.
    pub(super) status: MoveStatus,
    /// Where this step's move would end, and how far it turned, in radians.
    pub proposal: DVec3,
    pub turned: f64,
    /// Whether the last step moved or turned the body.
    pub was_stirring: bool,
    /// Where the engine says that the move ended.
    pub reached: Option<DVec3>,
    pub report: Option<Report>,
    /// Tells one intent from the next.
    pub ticket: u32,
    pub events: Events,
    /// What held it up in the last step, and the game time since which it has.
    pub wait: Option<Wait>,
    pub waiting_since: f64,
    /// The door that it found open and has not yet come out of.
    pub doorway: Option<ZoneId>,
    /// Whether the mesh has changed under its route, which it follows until its turn comes to plan again.
    pub is_stale: bool,
    /// How many plans were made because of that.
    pub replans: u32,
    /// Whether this step's move is a link's or a platform's, which the engine has no say in.
    pub is_off_ground: bool,
    pub(super) crossing: Option<Crossing>,
    /// How many crossings it has begun.
    pub(super) crossings: u32,
    pub(super) manoeuvre: Manoeuvre,
    pub(super) intent: Intent,
    /// The spot on the mesh under `proposal`. After a teleport it is found only when the agent needs a path.
    pub(super) place: Option<Place>,
    pub(super) route: Route,
    /// Metres that steering meant to cover in this step.
    pub(super) stride: f64,
    /// Whether root motion replaced the move that steering proposed.
    pub(super) was_redirected: bool,
    /// For how many seconds the body has made no headway.
    pub(super) stalled: f64,
    /// The game time at which a fleeing agent next looks for a refuge.
    pub(super) reconsider_at: f64,
    pub(super) random: Random,
}

impl Mover {
    pub(crate) fn new(body: Body, position: DVec3, facing: DVec3, random: Random) -> Self {
        Self {
            body,
            position,
            facing,
            velocity: DVec3::ZERO,
            status: MoveStatus::Idle,
            proposal: position,
            turned: 0.0,
            was_stirring: false,
            reached: None,
            report: None,
            ticket: 0,
            events: Events::default(),
            wait: None,
            waiting_since: 0.0,
            doorway: None,
            is_stale: false,
            replans: 0,
            is_off_ground: false,
            crossing: None,
            crossings: 0,
            manoeuvre: Manoeuvre::default(),
            intent: Intent::Stand,
            place: None,
            route: Route::default(),
            stride: 0.0,
            was_redirected: false,
            stalled: 0.0,
            reconsider_at: 0.0,
            random,
        }
    }

    /// Takes up a new intent, dropping the last.
    fn begin(&mut self, intent: Intent) {
        (self.intent, self.stalled, self.reconsider_at) = (intent, 0.0, 0.0);
        (self.wait, self.is_stale, self.manoeuvre) = (None, false, Manoeuvre::default());
        self.route = Route::default();
        if matches!(intent, Intent::MoveTo { .. } | Intent::Flee { .. }) {
            self.status = MoveStatus::Moving;
        } else if matches!(self.status, MoveStatus::Moving | MoveStatus::Cornered) {
            self.status = MoveStatus::Idle;
        }
    }

    /// Under the same ticket, this is the same intent with its goal brought up to date.
    pub(crate) fn pursue(&mut self, ticket: u32, intent: Intent) {
        if ticket != self.ticket {
            self.ticket = ticket;
            self.begin(intent);
        } else if self.intent != Intent::Stand {
            self.intent = intent;
        }
    }

    /// A game may repeat an order every frame, which must not keep starting it afresh.
    pub(crate) fn obey(&mut self, intent: Intent) {
        let is_under_way = self.status == MoveStatus::Moving && intent != Intent::Stand;
        if is_under_way { self.intent = intent } else { self.begin(intent) }
    }

    /// Puts the body somewhere else. The intent stands, and is planned again from there.
    pub(crate) fn teleport(&mut self, position: DVec3) {
        if self.is_with_engine() {
            (self.position, self.proposal) = (position, position);
        } else if position != self.position {
            self.abandon_crossing();
            (self.wait, self.doorway) = (None, None);
            (self.position, self.proposal, self.place, self.stride) = (position, position, None, 0.0);
            self.reconsider_at = 0.0;
            self.route.clear();
        }
    }

    /// Gives it another body. If that is news, it plans again.
    pub(crate) fn refit(&mut self, body: Body, mesh: &NavMesh) {
        if std::mem::replace(&mut self.body, body) != body {
            self.place = self.place.and_then(|place| mesh.nearest_for(body.unit, place.position(), TOUCHING));
            self.route.clear();
        }
    }

    pub(crate) fn has_intent(&self) -> bool {
        self.intent != Intent::Stand
    }

    pub(crate) fn status(&self) -> MoveStatus {
        let of_crossing = self.crossing.and_then(|crossing| crossing.status());
        of_crossing.or(self.wait.map(Wait::status)).unwrap_or(self.status)
    }

    pub(crate) fn corners(&self) -> impl Iterator<Item = DVec3> {
        let landing = self.crossing.map(|crossing| crossing.target());
        landing.into_iter().chain(self.route.corners().map(|corner| corner.position))
    }

    /// The goal that it is making for, and about how many metres of its path remain.
    pub(crate) fn way_left(&self) -> Option<(DVec3, f64)> {
        let Intent::MoveTo { goal, .. } = self.intent else { return None };
        Some((goal, self.route.sketch.left()))
    }

    /// Points on its route for the next `distance` metres, loaded or not.
    pub(crate) fn land_ahead(&self, distance: f64) -> impl Iterator<Item = DVec3> {
        let landing = self.crossing.map(|crossing| crossing.target());
        landing.into_iter().chain(self.route.sketch.ahead(distance))
    }

    /// Whether this step moves or turns the body.
    pub(crate) fn is_stirring(&self) -> bool {
        self.proposal != self.position || self.turned != 0.0
    }

    pub(super) fn finish(&mut self, report: Report) {
        self.status = match report {
            Report::Arrived => MoveStatus::Arrived,
            Report::Faced | Report::CannotFace => self.status,
            Report::Stuck(reason) => reason,
        };
        (self.report, self.intent) = (Some(report), Intent::Stand);
        (self.wait, self.is_stale, self.route) = (None, false, Route::default());
    }
}
