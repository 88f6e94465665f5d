//! Action's part of the step.

use super::roster::{Agent, Roster};
use super::settings::is_position;
use super::{Animation, CHUNK, MoveRequest, MoveStatus, NoticeKind, RequestKind, Scene, World, WorldSettings};
use crate::action::{RideStage, Surroundings};
use crate::geometry::DVec3;
use crate::jobs::MAX_THREADS;

impl Scene {
    pub(super) fn split(&mut self, settings: &WorldSettings) -> (Surroundings<'_>, &mut Roster) {
        let (mesh, trips, snap_range) = (&self.mesh, &self.platforms.trips, settings.snap_range.into());
        (
            Surroundings { mesh, trips, snap_range, lookahead: self.lookahead, now: self.now, dt: self.dt },
            &mut self.roster,
        )
    }
}

impl Agent {
    fn gait(&self, dt: f64) -> Option<Animation> {
        let mover = &self.mover;
        let per_second = if dt > 0.0 { 1.0 / dt } else { return None };
        let is_carried = mover.ride().is_some_and(|ride| ride.stage == RideStage::Aboard);
        (mover.is_stirring() || mover.was_stirring || mover.status() == MoveStatus::Moving).then(|| Animation::Gait {
            velocity: if is_carried { DVec3::ZERO } else { (mover.proposal - mover.position) * per_second },
            facing: mover.facing,
            turn_rate: mover.turned.to_degrees() * per_second,
        })
    }
}

impl World {
    pub(super) fn steer(&mut self) {
        let (around, roster) = self.scene.split(&self.settings);
        // Each planner keeps to one stripe of agents, so whether it must grow never depends on which thread is first.
        let stripe = roster.slots.len().div_ceil(self.planners.len()).max(CHUNK);
        let stripes = roster.slots.chunks_mut(stripe).zip(&mut self.planners);
        self.jobs.for_each(stripes, &mut [(); MAX_THREADS], |(slots, planner), ()| {
            slots.iter_mut().flatten().for_each(|agent| agent.mover.steer(around, planner));
        });
    }

    pub(super) fn request_animations(&mut self) {
        let gaits = self.scene.roster.iter().filter_map(|agent| Some(agent.animation(agent.gait(self.scene.dt)?)));
        self.requests.animations.append(&mut self.mail.clips);
        self.requests.animations.extend(gaits);
    }

    pub(super) fn take_root_motion(&mut self) {
        let (around, roster) = self.scene.split(&self.settings);
        for request in self.requests.animations.drain(..) {
            let (Some(motion), Animation::Gait { .. }) = (request.root_motion, request.animation) else { continue };
            let Some(agent) = roster.find_mut(request.agent) else { continue };
            if is_position(agent.mover.position + motion) {
                agent.mover.apply_root_motion(motion, around);
            } else {
                self.notices.push(agent.notice(NoticeKind::BadAnswer { request: RequestKind::Animation }), &[]);
            }
        }
    }

    pub(super) fn request_moves(&mut self) {
        let stirring = self.scene.roster.iter().filter(|agent| agent.mover.is_stirring() && !agent.mover.is_off_ground);
        self.requests.moves.extend(stirring.map(|Agent { id, user_data, mover, .. }| MoveRequest {
            agent: *id,
            user_data: *user_data,
            from: mover.position,
            to: mover.proposal,
            facing: mover.facing,
            radius: mover.body.radius,
            height: mover.body.height,
            reached: None,
        }));
    }

    pub(super) fn take_moves(&mut self) {
        for request in self.requests.moves.drain(..) {
            let Some(agent) = self.scene.roster.find_mut(request.agent) else { continue };
            if request.reached.is_some_and(|reached| !is_position(reached)) {
                self.notices.push(agent.notice(NoticeKind::BadAnswer { request: RequestKind::Move }), &[]);
            } else if request.from == agent.mover.position {
                // Otherwise the game has placed the agent since, and that counts for more.
                agent.mover.reached = request.reached;
            }
        }
    }

    pub(super) fn settle(&mut self) {
        let (around, roster) = self.scene.split(&self.settings);
        self.jobs.for_each(roster.slots.chunks_mut(CHUNK), &mut [(); MAX_THREADS], |slots, ()| {
            slots.iter_mut().flatten().for_each(|agent| agent.mover.settle(around));
        });
        self.deliver_reports();
    }
}
