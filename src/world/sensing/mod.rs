//! Perception's part of the step, what the game tells the senses, and what it reads of them.

mod commands;
mod knowledge;
mod notices;
mod requests;

pub use commands::{Noise, SenseCommand};
pub use knowledge::{Knowledge, Known};
pub use notices::SenseNotice;

pub use crate::perception::{Alertness, Attitude, MAX_CONTACTS, Sense, SensingLoad, Signature};

use super::roster::Agent;
use super::{MoveStatus, NoticeKind, RayRequest, RequestKind, Scene, World};
use crate::perception::{Around, Pose, Sightlines};

impl Agent {
    fn pose(&self) -> Pose {
        let Self { team, sight_mask, user_data, ref mover, .. } = *self;
        let (position, facing, radius, height) =
            (mover.position, mover.facing.as_vec3(), mover.body.radius, mover.body.height);
        let is_on_link = mover.status() == MoveStatus::Crossing;
        Pose { position, user_data, facing, team, sight_mask, radius, height, is_on_link }
    }
}

impl Scene {
    pub(super) fn sightlines(&self) -> Sightlines<'_> {
        Sightlines { mesh: &self.mesh, occlusion: &self.occlusion, media: &self.media }
    }
}

impl World {
    /// For whenever brains have been loaded or changed.
    pub(super) fn refit_senses(&mut self) {
        let Scene { perception, roster, .. } = &mut self.scene;
        perception.set_profiles(self.library.brains.iter().map(|brain| brain.senses.clone()));
        roster.iter().for_each(|agent| perception.equip(agent.id, agent.membership.map(|(brain, _)| brain.index())));
    }

    pub(super) fn request_rays(&mut self) {
        self.scene.media.follow(&self.scene.mesh);
        let Scene { ref mesh, ref occlusion, ref media, ref roster, ref mut perception, now, dt, .. } = self.scene;
        let around = Around { lines: Sightlines { mesh, occlusion, media }, now, dt };
        perception.survey(around, roster.iter().map(|agent| (agent.id, agent.pose())));
        perception.plan_looks(around, &self.jobs, |ray| {
            let ((agent, own), (target, theirs)) = (ray.viewer, ray.target);
            self.requests.rays.push(RayRequest {
                agent,
                user_data: own.user_data,
                target,
                target_user_data: theirs.user_data,
                from: ray.from,
                to: ray.to,
                mask: own.sight_mask,
                fraction: None,
            });
        });
    }

    /// Turns the answers to the rays, and all that has happened, into facts and notices.
    pub(super) fn perceive(&mut self) {
        self.vet_rays();
        let Scene { ref mesh, ref occlusion, ref media, ref roster, ref mut perception, now, dt, .. } = self.scene;
        let (around, rays) = (Around { lines: Sightlines { mesh, occlusion, media }, now, dt }, &self.requests.rays);
        perception.perceive(around, &self.jobs, |ray| rays[ray].fraction.map(|fraction| fraction == 1.0));
        for (id, news) in perception.take_news() {
            roster.find(id).inspect(|agent| self.notices.push(agent.notice(news.into()), &[]));
        }
    }

    /// An agent hears once of a run of bad answers.
    fn vet_rays(&mut self) {
        let mut told = None;
        for ray in &mut self.requests.rays {
            if ray.fraction.take_if(|fraction| !(0.0..=1.0).contains(fraction)).is_some()
                && told.replace(ray.agent) != Some(ray.agent)
                && let Some(agent) = self.scene.roster.find(ray.agent)
            {
                self.notices.push(agent.notice(NoticeKind::BadAnswer { request: RequestKind::Ray }), &[]);
            }
        }
    }
}
