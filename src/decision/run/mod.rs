//! Runs a brain for one agent.
//!
//! This file keeps the contract of every node: each is entered, updated and exited only through `enter`, `update`
//! and `abort`. [`choosers`] differ only in which child they pick, and [`leaves`] do the work. Throughout, `None`
//! means that a node is still running.

mod choosers;
mod leaves;

use super::brain::{Kind, Leaf};
use super::facts::{DRIFTING, Event, FACTS, Knowledge, SENSED};
use super::{ActionId, Brain, Mind, NameId, NodeIndex, Value};
use crate::action::Outcome;
use crate::geometry::DVec3;
use crate::perception::Facts;
use crate::text::expression::{Datum, Environment, Expression, Inputs};

/// How often loops may go round in one step while they catch up with a long `dt`.
const MOST_LAPS: u32 = 256;

/// What a brain asks of the game. Every start is followed by exactly one end, under the same ticket.
pub(crate) trait Game {
    fn entered(&mut self, node: NameId);
    fn start_action(&mut self, action: ActionId, ticket: u32, arguments: &[Value]) -> Option<Outcome>;
    fn update_action(&mut self, action: ActionId, ticket: u32, arguments: &[Value]) -> Option<Outcome>;
    fn end_action(&mut self, action: ActionId, ticket: u32, arguments: &[Value], outcome: Outcome);
    fn start_clip(&mut self, clip: NameId, ticket: u32);
    fn end_clip(&mut self, clip: NameId, ticket: u32);
}

/// What an agent knows as it thinks.
#[derive(Clone, Copy)]
pub(crate) struct Moment<'a> {
    pub facts: &'a Facts,
    pub position: DVec3,
    pub now: f64,
}

pub(crate) struct Thinker<'a, G> {
    brain: &'a Brain,
    mind: &'a mut Mind,
    words: &'a mut [u64],
    moment: Moment<'a>,
    game: G,
    /// When the thing being done should have happened. It falls back to a deadline that passed between two steps, so
    /// that what follows a timer does not depend on the tick rate.
    clock: f64,
    changed: Inputs,
    laps_left: u32,
}

impl<'a, G: Game> Thinker<'a, G> {
    pub(crate) fn new(brain: &'a Brain, mind: &'a mut Mind, words: &'a mut [u64], moment: Moment<'a>, game: G) -> Self {
        let sensed = if moment.facts.stimuli().next().is_some() { SENSED } else { 0 };
        let changed = std::mem::take(&mut mind.changed) | sensed;
        mind.expire_lets(brain, DRIFTING | sensed);
        Self { brain, mind, words, moment, game, clock: moment.now, changed, laps_left: MOST_LAPS }
    }

    pub(crate) fn think(mut self) {
        if std::mem::take(&mut self.mind.is_new) {
            self.clock = self.mind.thought_at;
        }
        if !self.mind.is_running || self.update(Brain::ROOT, None).is_some() {
            self.start_over();
        }
        for stimulus in self.moment.facts.stimuli() {
            self.clock = self.moment.now;
            if self.mind.is_running && self.update(Brain::ROOT, Some(Event::Sensed(stimulus))).is_some() {
                self.start_over();
            }
        }
        self.mind.thought_at = self.moment.now;
    }

    /// Aborts whatever runs, for an agent that is being removed.
    pub(crate) fn stop(mut self) {
        if std::mem::take(&mut self.mind.is_running) {
            self.abort(Brain::ROOT);
        }
    }

    /// A brain that ends starts again. If it then ends without any time passing, it rests until the next step.
    fn start_over(&mut self) {
        loop {
            let started_at = self.clock;
            self.mind.is_running = self.enter(Brain::ROOT).is_none();
            if self.mind.is_running || self.clock == started_at || !self.take_lap() {
                return;
            }
        }
    }

    fn take_lap(&mut self) -> bool {
        self.laps_left = self.laps_left.saturating_sub(1);
        self.laps_left > 0
    }

    fn passes(&mut self, when: &Option<Expression>) -> bool {
        when.as_ref().is_none_or(|when| self.evaluate(when).flag())
    }

    fn may_run(&mut self, node: NodeIndex) -> bool {
        let node = &self.brain.nodes[node];
        let lacks_order = matches!(node.kind, Kind::Leaf(Leaf::Imposed)) && self.mind.order.is_none();
        !lacks_order && self.passes(&node.when)
    }

    /// A node whose `when` is false is not entered, and counts as failed.
    fn enter(&mut self, node: NodeIndex) -> Option<Outcome> {
        if !self.may_run(node) {
            return Some(Outcome::Failed);
        }
        self.game.entered(self.brain.node_name(node));
        match self.brain.nodes[node].kind {
            Kind::Sequence => self.run_sequence(node, node + 1),
            Kind::Select { .. } => self.choose(node, node + 1),
            Kind::Machine => self.enter_state(node, node + 1),
            Kind::Leaf(leaf) => self.enter_leaf(node, leaf).inspect(|&outcome| self.exit_leaf(node, leaf, outcome)),
        }
    }

    /// Gives a running node its step, or else an event.
    fn update(&mut self, node: NodeIndex, event: Option<Event>) -> Option<Outcome> {
        if !self.may_run(node) {
            self.abort(node);
            return Some(Outcome::Aborted);
        }
        match self.brain.nodes[node].kind {
            Kind::Sequence => self.update_sequence(node, event),
            Kind::Select { rethink, wakes_on } => {
                let rethinks = event.is_none() && (self.changed & (wakes_on | SENSED) != 0 || self.is_due(rethink));
                self.update_select(node, event, rethinks)
            }
            Kind::Machine => self.update_machine(node, event),
            Kind::Leaf(_) if event.is_some() => None,
            Kind::Leaf(leaf) => self.update_leaf(node, leaf).inspect(|&outcome| self.exit_leaf(node, leaf, outcome)),
        }
    }

    /// Exits a running node, leaf first.
    fn abort(&mut self, node: NodeIndex) {
        if let Some(child) = self.brain.running_child(node, self.words) {
            self.abort(child);
        } else if let Kind::Leaf(leaf) = self.brain.nodes[node].kind {
            self.exit_leaf(node, leaf, Outcome::Aborted);
        }
    }

    fn is_due(&self, period: f64) -> bool {
        let turn = |time: f64| (time / period + self.mind.stagger).floor();
        period == 0.0 || turn(self.moment.now) > turn(self.mind.thought_at)
    }

    fn state(&mut self, node: NodeIndex) -> &mut [u64] {
        &mut self.words[self.brain.branch_start + self.brain.nodes[node].word..]
    }

    fn evaluate(&mut self, expression: &Expression) -> Datum {
        self.brain.expressions.evaluate(expression, self)
    }
}

impl<G> Environment for Thinker<'_, G> {
    /// Sources are the facts, then the variables.
    fn read(&self, source: u16) -> Datum {
        let known = Knowledge { facts: self.moment.facts, position: self.moment.position, home: self.mind.home };
        match FACTS.get(usize::from(source)) {
            Some(fact) => (fact.read)(&known),
            None => self.brain.variables[usize::from(source) - FACTS.len()].load(self.words),
        }
    }

    fn cached(&self, slot: u16) -> Option<Datum> {
        (self.mind.fresh_lets >> slot & 1 == 1).then(|| self.brain.lets[usize::from(slot)].load(self.words))
    }

    fn cache(&mut self, slot: u16, value: Datum) {
        self.brain.lets[usize::from(slot)].store(self.words, value);
        self.mind.fresh_lets |= 1 << slot;
    }
}
