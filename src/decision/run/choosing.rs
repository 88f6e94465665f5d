//! What parents share: running children in order, loops, and knowing when to rethink.

use super::{ROUNDING, Thinker};
use crate::action::Outcome;
use crate::decision::facts::{DRIFTING, SENSED};
use crate::decision::{Cause, NodeIndex, Status};
use crate::text::expression::Inputs;

/// When a chooser looks at its children again.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rethink {
    /// Seconds.
    pub period: f64,
    /// Everything that its choice depends on.
    pub inputs: Inputs,
}

impl Thinker<'_> {
    /// Runs `first` and the siblings after it as a sequence.
    pub(crate) fn run_from(&mut self, first: Option<NodeIndex>) -> Status {
        for child in self.brain.siblings_from(first) {
            if self.enter(child)? != Outcome::Done {
                return Some(Outcome::Failed);
            }
        }
        Some(Outcome::Done)
    }

    /// Starts, or goes on with, the children of `node` as a sequence.
    #[inline]
    pub(crate) fn run_children(&mut self, node: NodeIndex) -> Status {
        let Some(child) = self.running_child(node) else { return self.run_from(self.brain.first_child(node)) };
        match self.update(child)? {
            Outcome::Done => self.run_from(self.brain.next_sibling(child)),
            Outcome::Failed | Outcome::Aborted => Some(Outcome::Failed),
        }
    }

    /// Whether a loop may go round again in this step.
    pub(crate) fn take_lap(&mut self) -> bool {
        self.laps_left = self.laps_left.saturating_sub(1);
        self.laps_left > 0
    }

    /// Whether a chooser must look again in this pass. A regular rethink is skipped when it could change nothing:
    /// when no input drifts, unless the chooser `is_unsettled` for a reason of its own.
    #[inline]
    pub(crate) fn must_rethink(&self, rethink: &Rethink, is_unsettled: bool) -> bool {
        let is_due = || {
            let period = rethink.period;
            period < ROUNDING || self.turn(self.occasion.now, period) > self.turn(self.mind.rethought_at, period)
        };
        self.changed & (rethink.inputs | SENSED) != 0
            || (self.is_rethink_time
                && (is_unsettled || rethink.inputs & (DRIFTING | self.mind.changed) != 0)
                && is_due())
    }

    /// A chooser that is still running calls this at the end of its turn, to be woken for its next rethink.
    #[inline]
    pub(crate) fn plan_rethink(&mut self, rethink: &Rethink, is_unsettled: bool) {
        if is_unsettled || rethink.inputs & DRIFTING != 0 {
            let since = if self.occasion.may_rethink { self.occasion.now } else { self.mind.rethought_at };
            self.rethink_at = self.rethink_at.min(self.next_turn(since, rethink.period));
        }
    }

    /// Aborts a chooser's running child for the sake of another.
    pub(crate) fn give_up(&mut self, chooser: NodeIndex, rethink: &Rethink) {
        // Only a reload changes everything, and it has given the cause.
        if self.event.is_none() && self.changed != Inputs::MAX {
            self.cause = Cause::Rethink(chooser as u16, self.changed & (rethink.inputs | SENSED));
        }
        self.running_child(chooser).inspect(|&child| self.abort(child));
    }
}
