//! Everyone who can be perceived, everyone who perceives, and the order of their work in a step.

use std::collections::VecDeque;

use super::attitudes::Attitudes;
use super::facts::Incidents;
use super::flood::Flood;
use super::grid::{Entry, Grid};
use super::hearing::Earshot;
use super::hunts::Hunts;
use super::incidents::Input;
use super::looks::Schedule;
use super::perceiver::{Learner, Perceiver};
use super::presence::Presence;
use super::table::Table;
use super::witnessing::Deeds;
use super::{AgentId, Attitude, Facts, News, Pose, Senses, Sightlines, Signature, held};
use crate::error::{Result, reserve};
use crate::jobs::Jobs;

/// How many notices a perceiver has room for in one step before the buffer must grow.
const NEWS_EACH: usize = 1;
const SPARE_NEWS: usize = 1024;

static NOTHING: Facts = Facts::NONE;

/// The level and the clock.
#[derive(Clone, Copy)]
pub(crate) struct Around<'a> {
    pub lines: Sightlines<'a>,
    pub now: f64,
    pub dt: f64,
}

/// What is there to be perceived, and by what rules. Nothing in it changes while agents look.
#[derive(Default)]
pub(super) struct Scene {
    /// By slot.
    pub presences: Vec<Presence>,
    pub grid: Grid,
    /// By brain.
    pub profiles: Vec<Senses>,
    /// The longest range of any of their fields.
    pub longest_range: f32,
    pub attitudes: Attitudes,
    /// By agent and the name of a custom sense, how strongly it shows.
    pub emissions: Table<f32>,
    /// By agent and target, until when the one knows where the other is.
    pub grants: Table<f64>,
}

/// The perceivers, and the lists that their changes go on.
#[derive(Default)]
pub(super) struct Minds {
    pub perceivers: Vec<Perceiver>,
    /// In step with them: a bit for the slot of each agent that it may have in mind, modulo 64.
    mentions: Vec<u64>,
    /// Those who have a threat in reach, in the order in which they get an extra look.
    pub engaged: VecDeque<AgentId>,
    stirred: Vec<AgentId>,
    news: Vec<(AgentId, News)>,
}

#[derive(Default)]
pub(crate) struct Perception {
    pub(super) scene: Scene,
    pub(super) minds: Minds,
    pub(super) schedule: Schedule,
    pub(super) deeds: Deeds,
    pub(super) earshot: Earshot,
    pub(super) hunts: Hunts,
    /// What has happened since the last step.
    pub(super) inbox: Vec<Input>,
    /// One for each thread.
    pub(super) floods: Vec<Flood>,
    /// The bits, as in `mentions`, of the agents that have been removed and not yet forgotten.
    removed: u64,
}

fn bit_of(id: AgentId) -> u64 {
    1 << (id.slot() % 64)
}

impl Scene {
    pub(super) fn find(&self, id: AgentId) -> Option<&Presence> {
        self.presences.get(id.slot()).filter(|presence| presence.id == id && presence.is_present)
    }

    pub(super) fn exists(&self, id: AgentId) -> bool {
        self.presences.get(id.slot()).is_some_and(|presence| presence.id == id)
    }

    pub(super) fn senses_of(&self, perceiver: &Perceiver) -> &Senses {
        &self.profiles[perceiver.profile as usize]
    }

    pub(super) fn attitude(&self, agent: &Presence, senses: &Senses, other: &Presence) -> Attitude {
        self.attitudes.of(agent, senses.temper.is_peaceful, other.id, other.pose.team)
    }
}

impl Minds {
    pub(super) fn of(&self, presence: &Presence) -> Option<&Perceiver> {
        presence.perceiver.map(|index| &self.perceivers[index as usize])
    }

    /// The one way in which facts change. Does nothing for an agent without senses.
    pub(super) fn teach(&mut self, scene: &Scene, agent: &Presence, now: f64, lesson: impl FnOnce(&mut Learner)) {
        let Some(index) = agent.perceiver.map(|index| index as usize) else { return };
        let perceiver = &mut self.perceivers[index];
        let (id, memory, position) = (agent.id, &scene.senses_of(perceiver).memory, agent.pose.position);
        let mut learner = Learner { id, facts: &mut perceiver.facts, memory, position, now, news: &mut self.news };
        lesson(&mut learner);
        learner.conclude();

        let facts = &perceiver.facts;
        // A bit outlasts its cause until the next removal of that bit, which costs only a needless check.
        self.mentions[index] |= facts.contacts().fold(0, |bits, contact| bits | bit_of(contact.id));
        if facts.is_stirred() {
            self.mentions[index] |= facts.named().fold(0, |bits, id| bits | bit_of(id));
            self.stirred.extend((!std::mem::replace(&mut perceiver.is_listed, true)).then_some(id));
        }
        if !perceiver.is_engaged && facts.focus().is_some() {
            perceiver.is_engaged = true;
            self.engaged.push_back(id);
        }
    }
}

impl Facts {
    /// Those that its incidents name.
    fn named(&self) -> impl Iterator<Item = AgentId> {
        let of = |it: &Incidents| [it.damage.source, it.signal.source, it.deed.source, it.victim, it.toucher];
        self.incidents.as_deref().map(of).into_iter().flatten().flatten()
    }
}

impl Perception {
    /// `ray_budget` is 0 for as many as it takes.
    pub(crate) fn new(ray_budget: u32, jobs: &Jobs) -> Self {
        Self { schedule: Schedule::new(ray_budget), floods: jobs.scratch(), ..Self::default() }
    }

    /// Takes the senses of every brain. [`Self::equip`] must then follow for each agent whose brain has changed.
    pub(crate) fn set_profiles(&mut self, profiles: impl Iterator<Item = Senses>) {
        self.scene.profiles = profiles.collect();
        let fields = self.scene.profiles.iter().flat_map(|senses| &senses.fields);
        self.scene.longest_range = fields.map(|field| field.range).fold(0.0, f32::max);
    }

    /// Sizes the buffers for one more agent with that brain, and returns how many rays a step should have room for.
    pub(crate) fn make_room(&mut self, profile: Option<usize>) -> Result<usize> {
        let is_perceiver = profile.is_some_and(|profile| !self.scene.profiles[profile].is_empty());
        let (agents, minds) = (self.scene.presences.len() + 1, &mut self.minds);
        let perceivers = minds.perceivers.len() + usize::from(is_perceiver);
        reserve(&mut self.scene.presences, 1, "agents' presences")?;
        if perceivers == 0 {
            return Ok(0);
        }
        reserve(&mut minds.perceivers, is_perceiver.into(), "agents' senses")?;
        super::make_room(&mut minds.mentions, perceivers)?;
        super::make_room(&mut minds.stirred, perceivers)?;
        super::make_room(&mut minds.news, (perceivers * NEWS_EACH).max(SPARE_NEWS.min(perceivers * 16)))?;
        super::make_room(&mut self.inbox, perceivers.min(256))?;
        minds.engaged.reserve(perceivers.saturating_sub(minds.engaged.len()));
        self.floods.iter_mut().for_each(Flood::make_room);
        self.scene.grid.make_room(agents).and(self.earshot.make_room(perceivers))?;
        self.schedule.make_room(perceivers, agents)
    }

    pub(crate) fn add(&mut self, id: AgentId, profile: Option<usize>) {
        let vacant = Presence::new(AgentId::NOBODY);
        self.scene.presences.resize(self.scene.presences.len().max(id.slot() + 1), vacant);
        self.scene.presences[id.slot()] = Presence::new(id);
        self.equip(id, profile);
    }

    /// Gives an agent the senses of that brain. It keeps what it knows, unless it is left with none.
    pub(crate) fn equip(&mut self, id: AgentId, profile: Option<usize>) {
        let (scene, minds) = (&mut self.scene, &mut self.minds);
        let profile = profile.filter(|&profile| !scene.profiles[profile].is_empty()).map(|profile| profile as u32);
        let place = &mut scene.presences[id.slot()].perceiver;
        match (*place, profile) {
            (Some(index), Some(profile)) => minds.perceivers[index as usize].profile = profile,
            (None, Some(profile)) => {
                *place = Some(minds.perceivers.len() as u32);
                let facts = Facts::NONE;
                let (resume, looks, is_engaged, is_listed) = (0, id.slot() as u8, false, false);
                minds.perceivers.push(Perceiver { id, profile, resume, looks, is_engaged, is_listed, facts });
                minds.mentions.push(0);
            }
            (Some(index), None) => {
                *place = None;
                minds.perceivers.swap_remove(index as usize);
                minds.mentions.swap_remove(index as usize);
                if let Some(moved) = minds.perceivers.get(index as usize) {
                    scene.presences[moved.id.slot()].perceiver = Some(index);
                }
            }
            (None, None) => {}
        }
        if let Some(index) = scene.presences[id.slot()].perceiver
            && scene.senses_of(&minds.perceivers[index as usize]).has_incidents()
        {
            minds.perceivers[index as usize].facts.incidents_mut();
        }
    }

    /// Others forget it before any brain next thinks.
    pub(crate) fn remove(&mut self, id: AgentId) {
        self.equip(id, None);
        self.scene.presences[id.slot()] = Presence::new(AgentId::NOBODY);
        self.removed |= bit_of(id);
    }

    fn forget_the_removed(&mut self, now: f64) {
        let (removed, scene, minds) = (std::mem::take(&mut self.removed), &mut self.scene, &mut self.minds);
        if removed == 0 {
            return;
        }
        let presences = &scene.presences;
        let exists = |bits| AgentId::from_bits(bits).is_some_and(|id| presences[id.slot()].id == id);
        scene.attitudes.personal.retain(|(agent, other), _| exists(agent) && exists(other));
        scene.grants.retain(|(agent, other), _| exists(agent) && exists(other));
        scene.emissions.retain(|(agent, _), _| exists(agent));
        for index in 0..minds.mentions.len() {
            if minds.mentions[index] & removed == 0 {
                continue;
            }
            let agent = &scene.presences[minds.perceivers[index].id.slot()];
            minds.teach(scene, agent, now, |learner| {
                learner.forget(|contact| contact.id != AgentId::NOBODY && !scene.exists(contact.id));
                let Some(incidents) = &mut learner.facts.incidents else { return };
                let Incidents { damage, signal, deed, victim, toucher, .. } = &mut **incidents;
                for named in [&mut damage.source, &mut signal.source, &mut deed.source, victim, toucher] {
                    named.take_if(|id| !scene.exists(*id));
                }
            });
            let facts = &minds.perceivers[index].facts;
            let ids = facts.contacts().map(|contact| contact.id).chain(facts.named());
            minds.mentions[index] = ids.fold(0, |bits, id| bits | bit_of(id));
        }
    }

    /// The first half of a step: notes where everyone is. [`Self::plan_looks`] comes next.
    pub(crate) fn survey(&mut self, around: Around, poses: impl Iterator<Item = (AgentId, Pose)>) {
        let scene = &mut self.scene;
        self.schedule.important.clear();
        if self.minds.perceivers.is_empty() {
            return;
        }
        scene.attitudes.personal.retain(|_, (_, until)| until >= around.now);
        scene.grants.retain(|_, until| until >= around.now);
        for (id, pose) in poses {
            let presence = &mut scene.presences[id.slot()];
            presence.update(pose, around.dt);
            self.schedule.important.extend(presence.signature.is_important.then_some(id));
            if presence.signature.footsteps > 0.0 {
                self.inbox.extend(presence.footstep(around).map(Input::Noise));
            }
        }
        let entries =
            scene.presences.iter().filter(|presence| presence.is_present).map(|Presence { id, pose, .. }| Entry {
                x: pose.position.x,
                z: pose.position.z,
                slot: id.slot() as u32,
                team: pose.team,
            });
        scene.grid.fill(scene.presences.len(), entries);
    }

    /// The second half: turns all into facts. `answer` says whether the engine found a ray clear, if it answered.
    pub(crate) fn perceive(&mut self, around: Around, jobs: &Jobs, answer: impl Fn(usize) -> Option<bool> + Sync) {
        self.forget_the_removed(around.now);
        self.take_inbox(around);
        self.finish_looks(around, jobs, answer);
        self.deliver_deeds(around.now);
        self.tend_hunts(around, jobs);
    }

    /// Those whose facts hold stimuli.
    pub(crate) fn stirred(&self) -> &[AgentId] {
        &self.minds.stirred
    }

    /// For once the brains have thought.
    pub(crate) fn clear_stimuli(&mut self) {
        for id in self.minds.stirred.drain(..) {
            if let Some(index) = self.scene.presences[id.slot()].perceiver {
                let perceiver = &mut self.minds.perceivers[index as usize];
                perceiver.facts.clear_stimuli();
                perceiver.is_listed = false;
            }
        }
    }

    pub(crate) fn take_news(&mut self) -> impl Iterator<Item = (AgentId, News)> {
        self.minds.news.drain(..)
    }

    /// The agent must exist. One without senses knows nothing.
    #[inline]
    pub(crate) fn facts(&self, id: AgentId) -> &Facts {
        self.minds.of(&self.scene.presences[id.slot()]).map_or(&NOTHING, |perceiver| &perceiver.facts)
    }

    pub(crate) fn senses(&self, id: AgentId) -> Option<&Senses> {
        self.minds.of(&self.scene.presences[id.slot()]).map(|perceiver| self.scene.senses_of(perceiver))
    }

    pub(crate) fn signature(&self, id: AgentId) -> Signature {
        self.scene.presences[id.slot()].signature
    }

    pub(crate) fn set_signature(&mut self, id: AgentId, signature: Signature) {
        self.scene.presences[id.slot()].signature = signature;
    }

    pub(crate) fn set_emission(&mut self, id: AgentId, sense: u32, strength: f32) {
        self.scene.emissions.set((id.to_bits(), sense.into()), (strength > 0.0).then_some(strength));
        self.scene.presences[id.slot()].emits = self.scene.emissions.of(id.to_bits()).next().is_some();
    }

    pub(crate) fn set_team_attitude(&mut self, team: u32, toward: u32, attitude: Option<Attitude>) {
        self.scene.attitudes.set_for_team(team, toward, attitude);
    }

    /// The teams are passed in, as those of the last step may be out of date.
    pub(crate) fn attitude(&self, (agent, team): (AgentId, u32), (other, other_team): (AgentId, u32)) -> Attitude {
        let mut presence = self.scene.presences[agent.slot()];
        presence.pose.team = team;
        let is_peaceful = self.senses(agent).is_some_and(|senses| senses.temper.is_peaceful);
        self.scene.attitudes.of(&presence, is_peaceful, other, other_team)
    }

    pub(crate) fn memory(&self) -> usize {
        let Self { scene, minds, .. } = self;
        let tables = scene.attitudes.memory() + scene.emissions.memory() + scene.grants.memory();
        let lists = held(&minds.mentions) + held(&minds.stirred) + held(&minds.news) + held(&self.inbox);
        let agents = held(&scene.presences) + held(&minds.perceivers) + minds.engaged.capacity() * size_of::<AgentId>();
        let floods: usize = self.floods.iter().map(Flood::memory).sum();
        let rare = minds.perceivers.iter().filter(|it| it.facts.incidents.is_some()).count() * size_of::<Incidents>();
        let work = rare + self.schedule.memory() + self.deeds.memory() + self.earshot.memory() + self.hunts.memory();
        agents + tables + lists + floods + work + scene.grid.memory()
    }
}
