//! The part of an agent's brain state that has the same shape in every brain.

use super::facts::ORDER;
use super::{Brain, NodeIndex, Value, Variable};
use crate::action::{Intent, Outcome};
use crate::geometry::DVec3;
use crate::text::expression::{Datum, Inputs};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Mind {
    /// What the running leaf asks of the body.
    pub intent: Intent,
    /// Changes whenever a leaf starts or ends its work, which voids any answer still on its way.
    pub ticket: u32,
    pub(super) answer: Option<Outcome>,
    pub(super) is_running: bool,
    /// A new mind starts its timers from when the agent was added.
    pub(super) is_new: bool,
    /// What has been written since the last thought.
    pub(super) changed: Inputs,
    /// A bit for each `let` whose cached value holds.
    pub(super) fresh_lets: u64,
    pub(super) order: Option<Intent>,
    pub(super) home: DVec3,
    pub(super) thought_at: f64,
    /// From 0 to 1: where in each `rethink` period this agent takes its turn.
    pub(super) stagger: f64,
}

impl Mind {
    pub(crate) fn new(home: DVec3, now: f64, stagger: f64) -> Self {
        Self {
            intent: Intent::Stand,
            ticket: 0,
            answer: None,
            is_running: false,
            is_new: true,
            changed: 0,
            fresh_lets: 0,
            order: None,
            home,
            thought_at: now,
            stagger,
        }
    }

    /// Tells the running leaf how its work ended. False if the answer comes late, and so is dropped.
    pub(crate) fn answer(&mut self, ticket: u32, outcome: Outcome) -> bool {
        let is_awaited = self.is_running && ticket == self.ticket && self.answer.is_none();
        if is_awaited {
            self.answer = Some(outcome);
        }
        is_awaited
    }

    /// Gives, replaces or withdraws the order that `imposed` carries out.
    pub(crate) fn impose(&mut self, goal: Option<Intent>) {
        self.order = goal;
        self.changed |= ORDER;
    }

    /// The value must have the variable's type.
    pub(crate) fn set(&mut self, brain: &Brain, words: &mut [u64], variable: Variable, value: Value) {
        self.write(brain, words, variable, value.to_datum());
    }

    pub(super) fn write(&mut self, brain: &Brain, words: &mut [u64], variable: Variable, datum: Datum) {
        if variable.load(words) != datum {
            variable.store(words, datum);
            self.changed |= variable.inputs;
            self.expire_lets(brain, variable.inputs);
        }
    }

    pub(super) fn expire_lets(&mut self, brain: &Brain, changed: Inputs) {
        for (slot, cached) in brain.lets.iter().enumerate() {
            self.fresh_lets &= !(u64::from(cached.inputs & changed != 0) << slot);
        }
    }

    /// The running nodes, from the root to the leaf.
    pub(crate) fn branch<'a>(&self, brain: &'a Brain, words: &'a [u64]) -> impl Iterator<Item = NodeIndex> + use<'a> {
        std::iter::successors(self.is_running.then_some(Brain::ROOT), |&node| brain.running_child(node, words))
    }
}
