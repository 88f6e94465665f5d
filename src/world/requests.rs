//! What a step asks of the engine. Each request has one field for the answer; left as `None`, the baked data answers.

use super::memory::held;
use super::{AgentId, NameId};
use crate::geometry::DVec3;

/// Whether anything hides one agent from another. The ray must ignore the bodies of both.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayRequest {
    /// Who looks.
    pub agent: AgentId,
    /// Its user data.
    pub user_data: u64,
    /// Who is looked at.
    pub target: AgentId,
    /// Its user data.
    pub target_user_data: u64,
    /// The eye.
    pub from: DVec3,
    /// The point looked at.
    pub to: DVec3,
    /// The looking agent's `sight_mask`.
    pub mask: u32,
    /// The answer: how far the ray gets, from 0 to 1. Only 1 is a clear view.
    pub fraction: Option<f64>,
}

/// What an agent's body should show.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant explains its fields")]
pub enum Animation {
    /// Comes in every step in which an agent moves or turns, and once more when it has stopped. `velocity` is in
    /// metres a second, and `turn_rate` in degrees a second, counter-clockwise as seen from above.
    Gait { velocity: DVec3, facing: DVec3, turn_rate: f64 },
    /// A `play` node began. The game can end it by passing the ticket to [`super::World::finish_action`].
    Play { clip: NameId, ticket: u32 },
    /// That `play` node is over, for whatever reason.
    Stop { clip: NameId, ticket: u32 },
}

/// An [`Animation`] for one agent.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AnimationRequest {
    /// Whose body.
    pub agent: AgentId,
    /// Its user data.
    pub user_data: u64,
    /// What it should show.
    pub animation: Animation,
    /// The answer to a gait: how far the animation carries the body in this step, along the world's axes.
    pub root_motion: Option<DVec3>,
}

/// A move for the engine's character controller to make.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MoveRequest {
    /// Whose body.
    pub agent: AgentId,
    /// Its user data.
    pub user_data: u64,
    /// Where its feet are.
    pub from: DVec3,
    /// Where they should go.
    pub to: DVec3,
    /// Which way it should then face.
    pub facing: DVec3,
    /// Of the body, in metres.
    pub radius: f32,
    /// Of the body, in metres.
    pub height: f32,
    /// The answer: where the feet really went.
    pub reached: Option<DVec3>,
}

/// The kinds of request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RequestKind {
    /// A [`RayRequest`].
    Ray,
    /// An [`AnimationRequest`].
    Animation,
    /// A [`MoveRequest`].
    Move,
}

/// Answers a step's requests. Each method is called at most once a step, in this order, on the calling thread, and
/// never with an empty batch. It should write only the answers.
pub trait Engine {
    /// Whether it wants animations, or moves. A step does not list those that it does not, which saves their time.
    fn wants(&self, _kind: RequestKind) -> bool {
        true
    }
    /// Physics: lines of sight.
    fn cast_rays(&mut self, _rays: &mut [RayRequest]) {}
    /// Animation: gaits and clips.
    fn animate(&mut self, _animations: &mut [AnimationRequest]) {}
    /// Physics: moving the bodies.
    fn move_bodies(&mut self, _moves: &mut [MoveRequest]) {}
}

/// The engine that leaves every answer to the baked data.
#[derive(Clone, Copy, Debug, Default)]
pub struct BakedData;

impl Engine for BakedData {
    fn wants(&self, _: RequestKind) -> bool {
        false
    }
}

/// Each list is empty outside its phase.
#[derive(Default)]
pub(super) struct Requests {
    pub rays: Vec<RayRequest>,
    pub animations: Vec<AnimationRequest>,
    pub moves: Vec<MoveRequest>,
    /// Set for a step whose engine has no use for them.
    pub skips_animations: bool,
    pub skips_moves: bool,
}

impl Requests {
    pub(super) fn memory(&self) -> usize {
        held(&self.rays) + held(&self.animations) + held(&self.moves)
    }
}
