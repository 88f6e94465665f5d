//! The state of one agent's body.

use super::route::Route;
use super::{Intent, MoveStatus};
use crate::geometry::{DVec3, Random};
use crate::navigation::Place;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Body {
    pub radius: f32,
    pub height: f32,
    /// Metres a second.
    pub speed: f32,
    /// Degrees a second.
    pub turn_rate: f32,
}

/// How an intent ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Report {
    Arrived,
    Faced,
    Stuck(MoveStatus),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Mover {
    pub body: Body,
    pub position: DVec3,
    pub facing: DVec3,
    pub velocity: DVec3,
    pub status: MoveStatus,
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
    pub(super) intent: Intent,
    /// The spot on the mesh under `proposal`. It is found only when the agent first needs a path.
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
        self.route.clear();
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
        let is_under_way = self.intent != Intent::Stand && intent != Intent::Stand;
        if is_under_way { self.intent = intent } else { self.begin(intent) }
    }

    /// Puts the body somewhere else. The intent stands, and is planned again from there.
    pub(crate) fn teleport(&mut self, position: DVec3) {
        if position != self.position {
            (self.position, self.proposal, self.place, self.stride) = (position, position, None, 0.0);
            self.reconsider_at = 0.0;
            self.route.clear();
        }
    }

    pub(crate) fn corners(&self) -> impl Iterator<Item = DVec3> {
        self.route.corners()
    }

    /// Whether this step moves or turns the body.
    pub(crate) fn is_stirring(&self) -> bool {
        self.proposal != self.position || self.turned != 0.0
    }

    pub(super) fn finish(&mut self, report: Report) {
        self.status = match report {
            Report::Arrived => MoveStatus::Arrived,
            Report::Faced => self.status,
            Report::Stuck(reason) => reason,
        };
        (self.report, self.intent) = (Some(report), Intent::Stand);
        self.route.clear();
    }
}
