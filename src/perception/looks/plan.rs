//! Who looks at whom in this step.
//!
//! The urgent looks get up to half of the budget. The rest goes to everyone in turn, so nobody is starved.

use super::viewer::Viewer;
use super::{AT_ONCE, BATCH, Batch, Look, MOST_PAIRS, Pair, Purpose, Schedule, SensingLoad};
use crate::geometry::DVec3;
use crate::jobs::Jobs;
use crate::perception::minds::Minds;
use crate::perception::perceiver::remoteness;
use crate::perception::presence::Presence;
use crate::perception::scene::Scene;
use crate::perception::{AgentId, Alertness, Around, Attitude, Contact, Perception, Pose, Sense};

/// Metres. Touch allows for another body of this radius when it asks who is near.
const WIDEST_BODY: f32 = 3.0;

pub(crate) struct Ray<'a> {
    pub viewer: (AgentId, &'a Pose),
    pub target: (AgentId, &'a Pose),
    pub from: DVec3,
    pub to: DVec3,
}

/// Keeps the `most` pairs whose turn comes first from the slot `resume`, and returns the slot of the next.
fn take_turns(pairs: &mut Vec<Pair>, first: usize, most: usize, resume: u32) -> Option<u32> {
    let turn = |pair: &Pair| (!pair.is_contact, (pair.target.slot() as u32).wrapping_sub(resume));
    let own = pairs.get_mut(first..).filter(|own| own.len() > most)?;
    own.sort_unstable_by_key(turn);
    let next = own[most].target.slot() as u32;
    pairs.truncate(first + most);
    Some(next)
}

impl Viewer<'_> {
    #[inline]
    pub(super) fn pair_with(
        &mut self,
        target: &Presence,
        attitude: Attitude,
        contact: Option<&Contact>,
        is_lean: bool,
    ) -> Pair {
        let mut pair = self.assess(target, attitude, attitude);
        pair.is_contact = contact.is_some();
        pair.is_sure = contact.is_some_and(|it| it.alertness == Alertness::Alert && it.awareness == 1.0);
        if is_lean && !target.signature.is_important {
            self.economise(&mut pair, contact);
        }
        pair
    }

    fn sweep(&mut self, is_lean: bool, batch: &mut Batch) {
        let (scene, body, senses, facts) = (self.scene, self.body, self.senses, &self.perceiver.facts);
        let (pairs, resume, from) = (&mut batch.pairs, self.perceiver.resume, body.pose.position);
        let first = pairs.len();
        for contact in facts.contacts() {
            let Some(target) = scene.find(contact.id) else { continue };
            pairs.push(self.pair_with(target, scene.attitude(body, senses, target), Some(contact), is_lean));
        }
        // With its mind full, it need not look for those who would not get in.
        let bar = facts.weakest(from).map_or(f32::INFINITY, |(_, bar)| bar);
        let (range, heeds) = senses.fields.iter().fold((-1.0f32, Attitude::Hostile), |(range, heeds), field| {
            let bodies = if field.sense == Sense::Touch { body.pose.radius + WIDEST_BODY } else { 0.0 };
            (range.max(field.range + bodies), heeds.max(field.heeds))
        });
        let skipped = scene.attitudes.harmless_team(body).filter(|_| heeds == Attitude::Hostile);
        let is_new = |id: AgentId| id != body.id && facts.contact(id).is_none();
        let mut consider = |viewer: &mut Self, target: &Presence| {
            let attitude = scene.attitude(body, senses, target);
            let mut pair = viewer.assess(target, attitude, attitude);
            let has_room = || {
                remoteness(target.pose.position.distance(from) as f32, attitude, true, pair.is_pressing(target)) < bar
            };
            if pair.is_worthwhile() && is_new(target.id) && has_room() {
                if is_lean && !target.signature.is_important {
                    viewer.economise(&mut pair, None);
                }
                pairs.push(pair);
                if pairs.len() - first == 2 * MOST_PAIRS {
                    take_turns(pairs, first, MOST_PAIRS + 1, resume);
                }
            }
        };
        if range >= 0.0 {
            scene.grid.near(from, range.into(), skipped, |entry| {
                if self.may_face(entry) {
                    consider(self, &scene.presences[entry.slot as usize]);
                }
            });
        }
        for (target, _) in scene.grants.of(body.id.to_bits()) {
            let Some(target) = AgentId::from_bits(target).and_then(|id| scene.find(id)) else { continue };
            if pairs[first..].iter().all(|pair| pair.target != target.id) {
                pairs.push(self.pair_with(target, scene.attitude(body, senses, target), None, is_lean));
            }
        }
        let purpose = Purpose::Sweep { resume: take_turns(pairs, first, MOST_PAIRS, resume).unwrap_or(resume) };
        batch.looks.push(Look { viewer: body.id, purpose, pairs: first..pairs.len() });
    }
}

impl Pair {
    pub(super) fn fit_within(&mut self, rays: usize) {
        while self.rays() > rays.max(1) {
            self.points ^= 1 << self.points.ilog2();
        }
    }
}

impl Perception {
    pub(crate) fn load(&self) -> SensingLoad {
        self.schedule.load
    }

    /// Chooses this step's looks, and passes each of their rays to `ask`.
    pub(crate) fn plan_looks(&mut self, around: Around, jobs: &Jobs, mut ask: impl FnMut(Ray)) {
        let count = self.minds.perceivers.len();
        let schedule = &mut self.schedule;
        let batches = schedule.batches.len().max(1 + Schedule::sweeps_for(count).div_ceil(BATCH));
        schedule.batches.resize_with(if count == 0 { 0 } else { batches }, Batch::default);
        for batch in &mut schedule.batches {
            batch.looks.clear();
            batch.pairs.clear();
        }
        if count == 0 {
            schedule.load = SensingLoad::default();
            return self.deeds.waiting.clear();
        }
        let is_lean = count > AT_ONCE || schedule.was_short;
        let spent = self.plan_urgent(around, is_lean);
        self.plan_sweeps(around, jobs, is_lean);
        self.schedule.cut_to_budget(spent, &self.minds, &self.scene);

        let mut rays = 0;
        for batch in &mut self.schedule.batches {
            batch.first_ray = rays;
            for look in &batch.looks {
                let viewer = &self.scene.presences[look.viewer.slot()];
                let from = viewer.eye();
                for pair in &batch.pairs[look.pairs.clone()] {
                    let target = &self.scene.presences[pair.target.slot()];
                    for to in pair.point_indices().map(|index| target.point(index, from)) {
                        ask(Ray { viewer: (viewer.id, &viewer.pose), target: (target.id, &target.pose), from, to });
                    }
                    rays += pair.rays();
                }
            }
        }
        self.schedule.load.rays = rays as u32;
    }

    fn plan_sweeps(&mut self, around: Around, jobs: &Jobs, is_lean: bool) {
        let Self { scene, minds: Minds { perceivers, .. }, schedule, floods, .. } = self;
        let mut wanted = Schedule::sweeps_for(perceivers.len());
        if schedule.was_short {
            // Looks that the budget has no room for would be planned in vain.
            wanted = wanted.min(2 * schedule.load.looks as usize + 1);
        }
        schedule.cursor %= perceivers.len();
        let (cursor, perceivers, scene) = (schedule.cursor, &*perceivers, &*scene);
        let batches = schedule.batches[1..].iter_mut().zip((0..wanted).step_by(BATCH));
        jobs.for_each(batches, floods, |(batch, first), flood| {
            for turn in first..wanted.min(first + BATCH) {
                let perceiver = &perceivers[(cursor + turn) % perceivers.len()];
                Viewer::new(scene, perceiver, around, flood).sweep(is_lean, batch);
            }
        });
    }
}

impl Schedule {
    /// Drops the looks that there are no rays for, which go first in the next step.
    fn cut_to_budget(&mut self, spent: usize, minds: &Minds, scene: &Scene) {
        let (mut left, mut served, mut is_short) = (self.budget - spent, 0, false);
        for Batch { looks, pairs, .. } in &mut self.batches[1..] {
            looks.retain_mut(|look| {
                let own = &mut pairs[look.pairs.clone()];
                let rays: usize = own.iter().map(Pair::rays).sum();
                if !is_short && rays <= left {
                    left -= rays;
                } else if !std::mem::replace(&mut is_short, true) && served == 0 && left > 0 {
                    // It would never fit, so its targets take turns.
                    let resume = minds.of(&scene.presences[look.viewer.slot()]).map_or(0, |it| it.resume);
                    own.sort_unstable_by_key(|pair| (pair.target.slot() as u32).wrapping_sub(resume));
                    own[0].fit_within(left);
                    let fitting =
                        own.iter().take_while(|pair| left.checked_sub(pair.rays()).map(|rest| left = rest).is_some());
                    let count = fitting.count();
                    look.purpose = Purpose::Sweep { resume: own[count - 1].target.slot() as u32 + 1 };
                    look.pairs.end = look.pairs.start + count;
                } else {
                    return false;
                }
                served += 1;
                true
            });
        }
        self.was_short = is_short || served < Self::sweeps_for(minds.perceivers.len());
        (self.cursor, self.round_age, self.load.looks) = (self.cursor + served, self.round_age + 1, served as u32);
        if self.cursor >= minds.perceivers.len() {
            self.load.round = std::mem::take(&mut self.round_age);
        }
    }
}
