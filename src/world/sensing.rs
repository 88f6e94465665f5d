//! Perception's part of the step.

use super::population::Member;
use super::roster::Agent;
use super::{CHUNK, NoticeKind, RayRequest, RequestKind, Scene, World};
use crate::jobs::MAX_THREADS;
use crate::perception::{Senses, Sight, Stimulus};

impl World {
    /// Fills the grid, if anyone is going to use it.
    pub(super) fn index_agents(&mut self) {
        let is_needed =
            |senses: Senses| senses.sight.is_some() || (senses.hearing.is_some() && !self.noises.is_empty());
        if self
            .populations
            .iter()
            .any(|population| !population.members.is_empty() && is_needed(population.brain.senses))
        {
            self.grid.fill(self.scene.roster.iter().map(Agent::presence));
        } else {
            self.grid.clear();
        }
    }

    pub(super) fn spread_noises(&mut self) {
        for (noise, team) in self.noises.drain(..) {
            self.grid.near(noise.position, noise.range.into(), |listener| {
                let Some((brain, index)) = self.scene.roster.find(listener.id).and_then(|agent| agent.membership)
                else {
                    return;
                };
                let population = &mut self.populations[brain.index()];
                if let Some(loudness) =
                    population.brain.senses.hearing.and_then(|ears| ears.loudness(listener, &noise, team))
                {
                    population.members[index].facts.hear(noise.position, loudness);
                }
            });
        }
    }

    pub(super) fn request_rays(&mut self) {
        let (roster, grid) = (&self.scene.roster, &self.grid);
        for population in &mut self.populations {
            let Some(sight) = population.brain.senses.sight else { continue };
            self.jobs.for_each(population.members.chunks_mut(CHUNK), &mut [(); MAX_THREADS], |members, ()| {
                for member in members {
                    let Some(agent) = roster.find(member.id) else { continue };
                    sight.look(
                        &agent.presence(),
                        agent.mover.facing,
                        member.facts.visible_enemy(),
                        grid,
                        &mut member.looks,
                    );
                }
            });
            for member in &mut population.members {
                let Some(agent) = roster.find(member.id) else { continue };
                member.first_ray = self.requests.rays.len();
                self.requests.rays.extend(member.looks.targets().filter_map(|id| roster.find(id)).map(|target| {
                    RayRequest {
                        agent: agent.id,
                        user_data: agent.user_data,
                        target: target.id,
                        target_user_data: target.user_data,
                        from: agent.eye(),
                        to: target.eye(),
                        mask: agent.sight_mask,
                        fraction: None,
                    }
                }));
            }
        }
    }

    pub(super) fn vet_rays(&mut self) {
        for ray in &mut self.requests.rays {
            if ray.fraction.take_if(|fraction| !(0.0..=1.0).contains(fraction)).is_some()
                && let Some(agent) = self.scene.roster.find(ray.agent)
            {
                self.notices.push(agent.notice(NoticeKind::BadAnswer { request: RequestKind::Ray }), &[]);
            }
        }
    }
}

impl Member {
    /// Turns the answers to its rays into facts, and tells of what changed.
    pub(super) fn perceive(
        &mut self,
        agent: &Agent,
        sight: Option<&Sight>,
        scene: &Scene,
        rays: &[RayRequest],
        tell: impl FnMut(NoticeKind),
    ) {
        let watched = self.facts.visible_enemy();
        if let Some(sight) = sight {
            let answers = rays.iter().skip(self.first_ray).map(|ray| ray.fraction);
            let in_view = self.looks.targets().zip(answers).filter_map(|(id, fraction)| {
                let target = scene.roster.find(id)?;
                let by_baked_data = || scene.occlusion.is_clear(&scene.mesh, agent.eye(), target.eye());
                fraction.map_or_else(by_baked_data, |fraction| fraction == 1.0).then(|| target.presence())
            });
            self.facts.see(sight, agent.mover.position, scene.now, in_view, |id| scene.roster.find(id).is_some());
        }
        let changes = self.facts.stimuli().filter_map(|stimulus| match stimulus {
            Stimulus::Lost => watched.map(|other| NoticeKind::Lost { other }),
            Stimulus::Saw => self.facts.visible_enemy().map(|other| NoticeKind::Saw { other }),
            Stimulus::Noise => self.facts.noise.map(|position| NoticeKind::Heard { position }),
            Stimulus::Forgot => None,
        });
        changes.for_each(tell);
    }
}
