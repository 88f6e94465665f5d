//! What a step asks of the engine, as the host sees it, and its answers on the way back.

use glam::DVec3;

use super::agents::WitsAgent;
use crate::ffi::boundary::{Plain, Result, invalid};
use crate::ffi::space::{Space, WITS_DEFAULT, WitsVec3};
use crate::world::{MoveRequest, RayRequest, RequestKind, World};

/// Request: a `WitsRay`.
pub const WITS_REQUEST_RAY: u32 = 1;
/// Request: a `WitsAnimation`.
pub const WITS_REQUEST_ANIMATION: u32 = 2;
/// Request: a `WitsMove`.
pub const WITS_REQUEST_MOVE: u32 = 3;

/// Physics: does anything hide one agent from another? The ray must ignore the bodies of both.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct WitsRay {
    /// Who looks.
    pub agent: WitsAgent,
    pub user_data: u64,
    /// Who is looked at.
    pub target: WitsAgent,
    pub target_user_data: u64,
    pub from: WitsVec3,
    pub to: WitsVec3,
    /// The looking agent's `sight_mask`.
    pub mask: u32,
    /// The answer: how far the ray gets, 0 to 1. Only 1 is a clear view. Left as `WITS_DEFAULT`, the baked data
    /// answers.
    pub fraction: f32,
}

/// Physics: a move for the engine's character controller to make.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct WitsMove {
    pub agent: WitsAgent,
    pub user_data: u64,
    /// Where its feet are.
    pub from: WitsVec3,
    /// Where they should go.
    pub to: WitsVec3,
    /// Which way it should then face.
    pub facing: WitsVec3,
    pub radius: f32,
    pub height: f32,
    /// The answer: where the feet really went. Left as `WITS_DEFAULT` in all three, they go to `to`.
    pub reached: WitsVec3,
}

impl Plain for WitsRay {}
impl Plain for WitsMove {}

pub(super) const UNANSWERED: WitsVec3 = WitsVec3 { x: WITS_DEFAULT, y: WITS_DEFAULT, z: WITS_DEFAULT };

/// A request in the host's form.
pub(super) trait Request: Plain {
    type Inner;

    fn pending(world: &mut World) -> &mut [Self::Inner];
    fn new(inner: &Self::Inner, space: &Space) -> Self;
    /// Whom it is about, to tell whether an answer is in its place.
    fn subject(&self) -> [u64; 2];
    fn check_answer(&self) -> Result;
    /// Unchecked: the world replaces a bad answer, and gives a notice.
    fn answer(&self, inner: &mut Self::Inner, space: &Space);
}

pub(super) fn given(answer: WitsVec3) -> Option<DVec3> {
    (answer != UNANSWERED).then(|| answer.widen())
}

pub(super) fn check_vector(name: &str, answer: WitsVec3) -> Result {
    match given(answer) {
        Some(vector) if !vector.is_finite() || vector.to_array().contains(&WITS_DEFAULT.into()) => {
            Err(invalid!("{name} is {vector}; it must be finite, or WITS_DEFAULT in all three"))
        }
        _ => Ok(()),
    }
}

impl Request for WitsRay {
    type Inner = RayRequest;

    fn pending(world: &mut World) -> &mut [RayRequest] {
        world.rays()
    }

    fn new(ray: &RayRequest, space: &Space) -> Self {
        Self {
            agent: ray.agent.into(),
            user_data: ray.user_data,
            target: ray.target.into(),
            target_user_data: ray.target_user_data,
            from: space.position_out(ray.from),
            to: space.position_out(ray.to),
            mask: ray.mask,
            fraction: WITS_DEFAULT,
        }
    }

    fn subject(&self) -> [u64; 2] {
        [self.agent.id, self.target.id]
    }

    fn check_answer(&self) -> Result {
        match self.fraction {
            WITS_DEFAULT | 0.0..=1.0 => Ok(()),
            other => Err(invalid!("fraction is {other}; it must be from 0 to 1, or WITS_DEFAULT")),
        }
    }

    fn answer(&self, ray: &mut RayRequest, _: &Space) {
        ray.fraction = (self.fraction != WITS_DEFAULT).then_some(self.fraction.into());
    }
}

impl Request for WitsMove {
    type Inner = MoveRequest;

    fn pending(world: &mut World) -> &mut [MoveRequest] {
        world.moves()
    }

    fn new(request: &MoveRequest, space: &Space) -> Self {
        Self {
            agent: request.agent.into(),
            user_data: request.user_data,
            from: space.position_out(request.from),
            to: space.position_out(request.to),
            facing: space.direction_out(request.facing),
            radius: space.length_out(request.radius),
            height: space.length_out(request.height),
            reached: UNANSWERED,
        }
    }

    fn subject(&self) -> [u64; 2] {
        [self.agent.id, 0]
    }

    fn check_answer(&self) -> Result {
        check_vector("reached", self.reached)
    }

    fn answer(&self, request: &mut MoveRequest, space: &Space) {
        // A move that was made in full must not lose the precision that the floats lack.
        let is_in_full = self.reached == space.position_out(request.to);
        request.reached =
            given(self.reached).map(|reached| if is_in_full { request.to } else { space.point_in(reached) });
    }
}

pub(super) fn request_out(kind: RequestKind) -> u32 {
    match kind {
        RequestKind::Ray => WITS_REQUEST_RAY,
        RequestKind::Animation => WITS_REQUEST_ANIMATION,
        RequestKind::Move => WITS_REQUEST_MOVE,
    }
}
