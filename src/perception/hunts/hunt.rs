//! One hunt: taking in leads, ruling out what the searchers see, and giving each a place to go.

use super::belief::{Belief, Lead};
use super::map::{Map, Walks};
use super::{Quarry, Quest, Searcher};
use crate::error::held;
use crate::geometry::DVec3;
use crate::navigation::{CellFlood, NavMesh};
use crate::perception::minds::Minds;
use crate::perception::presence::Presence;
use crate::perception::scene::Scene;
use crate::perception::{AgentId, Around, Contact, Sense, Senses};

/// Seconds from one step of the chain to the next, and the most steps that it takes to catch up.
pub(super) const TICK: f64 = 0.25;
const MOST_TICKS: u32 = 120;
/// The share of the belief that a noise draws, and the metres over which it spreads that.
const NOISE_WEIGHT: f32 = 0.8;
const NOISE_SPREAD: f32 = 2.5;
/// One look never quite rules a cell out, as it tries only the middle.
const SUREST: f32 = 0.9;
/// A cell with less than this share of an even chance is not worth a ray.
const NEGLIGIBLE: f32 = 1e-3;
/// Metres above the ground at which a cell is looked at: the head of one who crouches.
const LOOK_HEIGHT: f64 = 1.0;
/// Metres. A searcher leaves the ground this near to another, or to another's goal, to that one.
const ELBOW_ROOM: f32 = 16.0;
/// Metres that any goal is taken to cost besides the walk, so that the nearest crumb does not always win.
const OVERHEAD: f32 = 8.0;
/// Seconds after which a searcher thinks again, and how much better another goal must then be.
const RETHINK: f64 = 2.0;
const COMMITMENT: f32 = 1.5;

#[derive(Default)]
pub(super) struct Scratch {
    flood: CellFlood,
    walks: Walks,
    values: [Vec<f32>; 2],
    carried: Vec<(DVec3, f32)>,
}

pub(super) struct Hunt {
    pub team: u32,
    pub target: AgentId,
    pub quarry: Quarry,
    pub searchers: Vec<Searcher>,
    pub map: Map,
    pub belief: Belief,
    /// The chance that searching as it has would not yet have found the target.
    pub hope: f32,
    /// The time of the latest lead, that which the chain has come to, and that at which the map was laid.
    lead_at: f64,
    pub ticked_at: f64,
    laid_at: f64,
}

impl Hunt {
    pub(super) fn new(team: u32, target: AgentId, quarry: Quarry, origin: DVec3, now: f64, old: Option<Self>) -> Self {
        let (searchers, mut map, mut belief) = old.map(|it| (it.searchers, it.map, it.belief)).unwrap_or_default();
        (map.origin, map.revision) = (origin, 0);
        map.cells.clear();
        belief.clear(0);
        let (lead_at, ticked_at, laid_at) = (f64::NEG_INFINITY, now, f64::NEG_INFINITY);
        Self { team, target, quarry, searchers, map, belief, hope: 1.0, lead_at, ticked_at, laid_at }
    }

    pub(super) fn is_due(&self, now: f64) -> bool {
        let is_waiting = self.searchers.iter().any(|searcher| searcher.quest == Quest::Pending);
        !self.searchers.is_empty() && (is_waiting || now >= self.ticked_at + TICK)
    }

    pub(super) fn tend(&mut self, scene: &Scene, minds: &Minds, around: Around, scratch: &mut Scratch) {
        let (mesh, now) = (around.lines.mesh, around.now);
        self.catch_up(now);
        if self.map.revision != mesh.revision() && now >= self.laid_at + RETHINK && self.belief.running() < 0.05 {
            self.lay(mesh, self.map.origin, now, scratch);
        }
        let facts = self.searchers.iter().filter_map(|it| minds.of(scene.find(it.id)?)).map(|it| &it.facts);
        let is_lead = |contact: &&Contact| {
            let may_be_it = contact.id == self.target || [contact.id, self.target].contains(&AgentId::NOBODY);
            may_be_it && contact.sensed_at > self.lead_at
        };
        let leads = facts.flat_map(|facts| facts.threats()).filter(is_lead);
        // What was known of the target comes before a noise that was heard since.
        let first = leads.clone().filter(|it| it.id == self.target).max_by(|a, b| a.sensed_at.total_cmp(&b.sensed_at));
        let first = first.copied();
        let second = leads.max_by(|a, b| a.sensed_at.total_cmp(&b.sensed_at)).copied();
        for contact in first.iter().chain(&second) {
            if contact.sensed_at > self.lead_at {
                self.follow(contact, mesh, now, scratch);
            }
        }
        if self.lead_at == f64::NEG_INFINITY {
            let mut hunch = Contact::of(self.target);
            (hunch.position, hunch.sensed_at) = (self.map.origin, now);
            self.follow(&hunch, mesh, now, scratch);
        }
        self.catch_up(now);
        for index in 0..self.searchers.len() {
            let Some(body) = scene.find(self.searchers[index].id) else { continue };
            let Searcher { goal, has_arrived, looked_at, .. } = &mut self.searchers[index];
            let (reached, seconds) =
                (goal.take_if(|_| std::mem::take(has_arrived)), now - std::mem::replace(looked_at, now));
            if let Some((cell, _)) = reached {
                self.belief.rule_out(cell, 0.99);
                self.map.steps_from(cell).iter().for_each(|&(next, _)| self.belief.rule_out(next as usize, 0.5));
            }
            minds.of(body).inspect(|it| self.look(body, scene.senses_of(it), around, seconds.min(2.0 * TICK) as f32));
        }
        self.hope *= self.belief.normalise().min(1.0);
        (0..self.searchers.len()).for_each(|index| self.direct(index, scene, around, scratch));
    }

    fn catch_up(&mut self, now: f64) {
        let ticks = ((now - self.ticked_at) / TICK).floor().max(0.0);
        for _ in 0..(ticks as u32).min(MOST_TICKS) {
            self.belief.advance(&self.map, TICK as f32, self.quarry.speed * TICK as f32);
        }
        self.ticked_at += ticks * TICK;
    }

    /// Lays the map anew, and carries over the belief in the ground that it still covers.
    fn lay(&mut self, mesh: &NavMesh, origin: DVec3, now: f64, scratch: &mut Scratch) {
        self.belief.settle();
        scratch.carried.clear();
        scratch
            .carried
            .extend(self.map.cells.iter().zip(&self.belief.chances).map(|(cell, it)| (cell.centre, it.hiding)));
        self.map.lay(mesh, origin, self.quarry.range, &mut scratch.flood);
        self.belief.clear(self.map.cells.len());
        for &(centre, chance) in &scratch.carried {
            self.map.cell_at(mesh, centre).inspect(|&cell| self.belief.chances[cell].hiding += chance);
        }
        self.belief.normalise();
        self.searchers.iter_mut().for_each(|searcher| searcher.goal = None);
        self.laid_at = now;
    }

    fn follow(&mut self, contact: &Contact, mesh: &NavMesh, now: f64, scratch: &mut Scratch) {
        let is_central = contact.position.distance(self.map.origin) <= f64::from(self.quarry.range) / 4.0;
        if !is_central || self.map.cell_at(mesh, contact.position).is_none() {
            self.lay(mesh, contact.position, now, scratch);
        }
        (self.lead_at, self.ticked_at, self.hope) = (contact.sensed_at, contact.sensed_at, 1.0);
        let Some(cell) = self.map.nearest(mesh, contact.position) else { return };
        let (spread, weight) = match contact.sense {
            Sense::Hearing => (NOISE_SPREAD, NOISE_WEIGHT),
            _ => (self.quarry.range / 2.0, 1.0),
        };
        let heading = (contact.velocity / 0.5).clamp_length_max(1.0);
        self.belief.follow(&Lead { cell, heading, spread, weight }, &self.map, &mut scratch.walks);
        self.searchers.iter_mut().for_each(|searcher| searcher.goal = None);
    }

    /// A cell is ruled out as fast as one who kept still there would rouse suspicion.
    fn look(&mut self, body: &Presence, senses: &Senses, around: Around, seconds: f32) {
        let (eye, gaze, media) = (body.eye(), body.gaze(), around.lines.media);
        let least = NEGLIGIBLE / self.map.cells.len() as f32;
        for field in senses.fields_of(Sense::Sight).filter(|field| field.still > 0.0 && seconds > 0.0) {
            let axis = field.cone.axis(gaze);
            for (index, cell) in self.map.cells.iter().enumerate() {
                let (point, distance) =
                    (cell.centre + DVec3::Y * LOOK_HEIGHT, cell.centre.distance(body.pose.position) as f32);
                if distance > field.range || self.belief.chances[index].total() < least {
                    continue;
                }
                let Some(offness) = field.cone.offness(axis, gaze, (point - eye).as_vec3(), 0.0) else { continue };
                let reach = field.reach_in(media.light_at(point)) * media.clarity(eye, point);
                if let Some(share) = field.share(distance, reach, offness, 0.0).filter(|&share| share > 0.0)
                    && around.lines.is_clear(eye, point)
                {
                    self.belief.rule_out(index, (field.rate * share * seconds / senses.memory.suspicious).min(SUREST));
                }
            }
        }
    }

    /// Sends a searcher where there is most chance for the walk, away from the others.
    fn direct(&mut self, index: usize, scene: &Scene, around: Around, scratch: &mut Scratch) {
        let Self { ref map, ref belief, ref mut searchers, hope, .. } = *self;
        let mesh = around.lines.mesh;
        let cell_of = |searcher: &Searcher| map.nearest(mesh, scene.find(searcher.id)?.pose.position);
        let Searcher { goal, chosen_at, gives_up, .. } = searchers[index];
        let goal = goal.filter(|&(cell, chance)| belief.chances[cell].total() > chance / 4.0);
        if goal.is_some() && around.now < chosen_at + RETHINK && hope >= gives_up {
            return;
        }
        let Some(start) = cell_of(&searchers[index]).filter(|_| hope >= gives_up) else {
            return searchers[index].quest = Quest::Over;
        };
        // What a goal is worth is the chance in and around it, as that comes into view on the way.
        let Scratch { walks, values: [values, spare], .. } = scratch;
        values.clear();
        values.extend(belief.chances.iter().map(|chance| chance.total()));
        for _ in 0..3 {
            let around = |cell| map.steps_from(cell).iter().map(|&(to, _)| values[to as usize]).sum::<f32>();
            spare.clear();
            spare.extend((0..values.len()).map(|cell| (values[cell] + around(cell)) / 9.0));
            std::mem::swap(values, spare);
        }
        let others = searchers.iter().enumerate().filter(|&(other, _)| other != index);
        let claims = others.flat_map(|(_, other)| [other.goal.map(|(cell, _)| cell), other.goal.and(cell_of(other))]);
        map.walk(claims.flatten(), ELBOW_ROOM, walks);
        for ((value, chance), metres) in values.iter_mut().zip(&belief.chances).zip(&walks.metres) {
            let room = ((metres + 1.0) / ELBOW_ROOM).min(1.0);
            *value = (*value * chance.total()).sqrt() * room * room;
        }
        map.walk([start].into_iter(), f32::INFINITY, walks);
        let score = |cell: usize| {
            let loyalty = if goal.is_some_and(|(goal, _)| goal == cell) { COMMITMENT } else { 1.0 };
            values[cell] * loyalty / (walks.metres[cell] + OVERHEAD)
        };
        let best =
            walks.order.iter().map(|&cell| cell as usize).max_by_key(|&cell| score(cell).to_bits()).unwrap_or(start);
        let searcher = &mut searchers[index];
        (searcher.goal, searcher.chosen_at) = (Some((best, belief.chances[best].total())), around.now);
        searcher.quest = Quest::Goal(map.cells[best].centre);
    }

    pub(super) fn memory(&self) -> usize {
        held(&self.searchers) + self.map.memory() + self.belief.memory()
    }
}

impl Scratch {
    pub(super) fn memory(&self) -> usize {
        self.flood.memory() + self.walks.memory() + 2 * held(&self.values[0]) + held(&self.carried)
    }
}
