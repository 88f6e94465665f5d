//! `WitsAnimation`: what a body should show, and the animation's answer.

use super::actions::outcome_in;
use super::agents::WitsAgent;
use super::brains::WitsName;
use super::requests::{Request, UNANSWERED, check_vector, given};
use crate::ffi::boundary::{Plain, Result};
use crate::ffi::space::{Space, WitsVec3};
use crate::world::{Animation, AnimationRequest, Gait, Outcome, TargetKind, World};

/// Animation: how the body moves. It comes in every step in which an agent moves or turns, or plays a clip that moves
/// it, and once more when it has stopped. `detail` is a `WITS_GAIT_` constant.
pub const WITS_ANIMATION_GAIT: u32 = 1;
/// Animation: `clip` has its `layer`. Pass its ticket to `wits_agent_finish` when the clip is over.
pub const WITS_ANIMATION_PLAY: u32 = 2;
/// Animation: that clip has ended, or a later one has taken its layer for now.
pub const WITS_ANIMATION_STOP: u32 = 3;
/// Animation: the limb named by `layer` has the target `to`. It comes again whenever that changes. `detail` is a
/// `WITS_TARGET_` constant. Passing its ticket to `wits_agent_finish` ends it.
pub const WITS_ANIMATION_TARGET: u32 = 4;
/// Animation: that target has ended.
pub const WITS_ANIMATION_RELEASE: u32 = 5;
/// Animation: comes in every step of a jump, a climb or another crossing, with its ends. `detail` is the link's
/// `WITS_LINK_` kind.
pub const WITS_ANIMATION_CROSS: u32 = 6;

/// Gait: it is still.
pub const WITS_GAIT_STAND: u32 = 1;
/// Gait: it turns on the spot.
pub const WITS_GAIT_TURN: u32 = 2;
/// Gait: below 2.1 m/s for a body 1.8 m tall, which grows with the square root of its height.
pub const WITS_GAIT_WALK: u32 = 3;
/// Gait: faster than a walk.
pub const WITS_GAIT_RUN: u32 = 4;
/// Gait: a run at over 1.15 times the agent's speed.
pub const WITS_GAIT_SPRINT: u32 = 5;
/// Gait: it is on a link, and a `WITS_ANIMATION_CROSS` follows.
pub const WITS_GAIT_CROSS: u32 = 6;
/// Gait: a platform carries it.
pub const WITS_GAIT_RIDE: u32 = 7;
/// Gait: the engine has taken it off the mesh, and it is dropping.
pub const WITS_GAIT_FALL: u32 = 8;
/// Gait: it is in a flock that flies, or is coming down from one.
pub const WITS_GAIT_FLY: u32 = 9;

/// Target: turn the head and eyes to it.
pub const WITS_TARGET_LOOK: u32 = 1;
/// Target: point a weapon at it.
pub const WITS_TARGET_AIM: u32 = 2;
/// Target: put a hand on it.
pub const WITS_TARGET_REACH: u32 = 3;

/// Animation: what an agent's body should show. Fields that its kind does not use are zero.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct WitsAnimation {
    pub agent: WitsAgent,
    pub user_data: u64,
    /// To play or stop.
    pub clip: WitsName,
    /// Names one playing of a clip, one target or one crossing.
    pub ticket: u32,
    /// A `WITS_ANIMATION_` constant.
    pub kind: u32,
    /// Of a gait, in units a second.
    pub velocity: WitsVec3,
    /// Of a gait: a level unit vector.
    pub facing: WitsVec3,
    /// Of a gait, in degrees a second, counter-clockwise as seen from above: positive is a turn to the agent's left.
    pub turn_rate: f32,
    /// The answer to a gait, or to a crossing that `moves_body`: how far the animation carries the body in this step,
    /// along the world's axes. Left as `WITS_DEFAULT` in all three, the body moves at `velocity`.
    pub root_motion: WitsVec3,
    /// A clip's layer or a target's limb; zero unless the brain named one.
    pub layer: WitsName,
    /// Of a crossing: the link's.
    pub link_user_data: u64,
    /// Which gait, which kind of target or which kind of link.
    pub detail: u32,
    /// Of a gait: the length of `velocity`.
    pub speed: f32,
    /// Where a crossing starts.
    pub from: WitsVec3,
    /// Where a crossing ends, or a target.
    pub to: WitsVec3,
    /// Of a target, 0 to 1.
    pub weight: f32,
    /// 1 for a clip whose root motion is wanted, and for a crossing that is handed to the engine; otherwise 0.
    pub moves_body: u32,
    /// The answer to a crossing that `moves_body`: `WITS_OUTCOME_DONE` or `WITS_OUTCOME_FAILED` once it is over, and
    /// until then 0.
    pub outcome: u32,
    /// Zero.
    pub reserved: u32,
}

impl Plain for WitsAnimation {}

fn gait_out(gait: Gait) -> u32 {
    match gait {
        Gait::Stand => WITS_GAIT_STAND,
        Gait::Turn => WITS_GAIT_TURN,
        Gait::Walk => WITS_GAIT_WALK,
        Gait::Run => WITS_GAIT_RUN,
        Gait::Sprint => WITS_GAIT_SPRINT,
        Gait::Cross => WITS_GAIT_CROSS,
        Gait::Ride => WITS_GAIT_RIDE,
        Gait::Fall => WITS_GAIT_FALL,
        Gait::Fly => WITS_GAIT_FLY,
    }
}

fn target_out(kind: TargetKind) -> u32 {
    match kind {
        TargetKind::Look => WITS_TARGET_LOOK,
        TargetKind::Aim => WITS_TARGET_AIM,
        TargetKind::Reach => WITS_TARGET_REACH,
    }
}

impl Request for WitsAnimation {
    type Inner = AnimationRequest;

    fn pending(world: &mut World) -> &mut [AnimationRequest] {
        world.animations()
    }

    fn new(request: &AnimationRequest, space: &Space) -> Self {
        let (agent, user_data) = (request.agent.into(), request.user_data);
        let of = |kind, ticket| Self { agent, user_data, kind, ticket, root_motion: UNANSWERED, ..Self::default() };
        match request.animation {
            Animation::Gait { gait, velocity, facing, turn_rate } => Self {
                detail: gait_out(gait),
                velocity: space.vector_out(velocity),
                speed: space.length_out(velocity.length()),
                facing: space.direction_out(facing),
                turn_rate: turn_rate as f32,
                ..of(WITS_ANIMATION_GAIT, 0)
            },
            Animation::Play { clip, layer, ticket, moves_body } => Self {
                clip: clip.into(),
                layer: layer.into(),
                moves_body: moves_body.into(),
                ..of(WITS_ANIMATION_PLAY, ticket)
            },
            Animation::Stop { clip, layer, ticket } => {
                Self { clip: clip.into(), layer: layer.into(), ..of(WITS_ANIMATION_STOP, ticket) }
            }
            Animation::Target { kind, limb, ticket, point, weight } => {
                let (detail, to) = (target_out(kind), space.position_out(point));
                Self { detail, layer: limb.into(), to, weight, ..of(WITS_ANIMATION_TARGET, ticket) }
            }
            Animation::Release { kind, limb, ticket } => {
                Self { detail: target_out(kind), layer: limb.into(), ..of(WITS_ANIMATION_RELEASE, ticket) }
            }
            Animation::Cross(crossing) => Self {
                detail: crossing.kind.bit(),
                link_user_data: crossing.user_data,
                from: space.position_out(crossing.from),
                to: space.position_out(crossing.to),
                moves_body: crossing.by_engine.into(),
                ..of(WITS_ANIMATION_CROSS, crossing.ticket)
            },
        }
    }

    fn subject(&self) -> [u64; 2] {
        [self.agent.id, self.kind.into()]
    }

    fn check_answer(&self) -> Result {
        (self.outcome != 0).then(|| outcome_in(self.outcome)).transpose()?;
        check_vector("root_motion", self.root_motion)
    }

    fn answer(&self, request: &mut AnimationRequest, space: &Space) {
        request.root_motion = given(self.root_motion).map(|motion| space.vector_in(motion));
        // The world takes an abort for a bad answer.
        request.outcome = (self.outcome != 0).then(|| outcome_in(self.outcome).unwrap_or(Outcome::Aborted));
    }
}
