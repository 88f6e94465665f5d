//! The node contract. Nodes are entered, updated and exited only through this file.

use super::Thinker;
use crate::action::{Intent, Outcome};
use crate::decision::behaviour::Readiness;
use crate::decision::brain::{Node, Signal};
use crate::decision::mind::Lane;
use crate::decision::{Cause, NodeIndex, Refusal, Status, Trace};

impl Thinker<'_> {
    /// Whether entering would get as far as doing something. It changes nothing.
    #[inline]
    pub(crate) fn could_start(&mut self, index: NodeIndex) -> bool {
        let node = &self.brain.nodes[index];
        self.admits(index, node) && (node.readiness == Readiness::Always || self.are_children_ready(index))
    }

    fn are_children_ready(&mut self, index: NodeIndex) -> bool {
        let brain = self.brain;
        let (readiness, mut children) = (brain.nodes[index].readiness, brain.children(index));
        if readiness == Readiness::AnyChild {
            return children.any(|child| self.could_start(child));
        }
        for child in children {
            if !self.could_start(child) {
                return false;
            }
            if readiness == Readiness::FirstChild && !brain.nodes[child].is_test {
                break;
            }
        }
        true
    }

    #[inline(always)]
    fn admits(&mut self, index: NodeIndex, node: &Node) -> bool {
        let refusal = if node.on.is_some_and(|signal| !self.is_signalled(signal)) {
            Refusal::Signal
        } else if !self.holds(node.when) {
            Refusal::When
        } else if node.has_gate && !node.behaviour.is_open(self, index) {
            Refusal::Gate
        } else {
            return true;
        };
        self.trace(|| Trace::Refused(index, refusal));
        false
    }

    /// A node that is refused is not entered, and counts as failed.
    pub(crate) fn enter(&mut self, index: NodeIndex) -> Status {
        let node = &self.brain.nodes[index];
        if !self.admits(index, node) {
            return Some(Outcome::Failed);
        }
        node.on.inspect(|&signal| self.consume(signal));
        self.words[node.parent_header as usize] |= node.mark;
        if node.header != 0 {
            self.words[node.header as usize] = 0;
        } else if !self.is_in_handler {
            self.mind.cause = self.cause;
        }
        for word in 0..usize::from(node.words) {
            self.words[node.state as usize + word] = 0;
        }
        if node.ticket != 0 {
            let ticket = self.mind.next_ticket();
            self.words[node.ticket as usize] = Lane { ticket, node: index as u16, answer: None }.pack();
        }
        let cause = self.cause;
        self.trace(|| Trace::Entered(index, cause));
        let status = node.behaviour.enter(self, index);
        match status {
            Some(outcome) => self.exit(index, outcome),
            None => self.follow(node.when.inputs),
        }
        status
    }

    /// Gives a running node this pass: an update, or else the event.
    #[inline]
    pub(crate) fn update(&mut self, index: NodeIndex) -> Status {
        let node = &self.brain.nodes[index];
        if !self.watch(node.when) {
            self.cause = Cause::Guard(index as u16);
            self.abort(index);
            return Some(Outcome::Aborted);
        }
        let outcome = match self.event {
            None => node.behaviour.update(self, index)?,
            Some(_) => node.behaviour.hear(self, index)?,
        };
        if node.header == 0 {
            self.cause = Cause::Ended(index as u16, outcome);
        }
        self.exit(index, outcome);
        Some(outcome)
    }

    /// Exits a running node, leaf first.
    pub(crate) fn abort(&mut self, index: NodeIndex) {
        self.exit(index, Outcome::Aborted);
    }

    fn exit(&mut self, index: NodeIndex, outcome: Outcome) {
        let node = &self.brain.nodes[index];
        while let Some(child) = self.running_child(index) {
            self.abort(child);
        }
        node.behaviour.exit(self, index, outcome);
        if node.ticket != 0 {
            self.release_body(index);
            self.words[node.ticket as usize] = 0;
        }
        if node.timer != 0 {
            self.words[node.timer as usize] = 0;
        }
        self.words[node.parent_header as usize] &= !node.mark;
        let cause = self.cause;
        self.trace(|| Trace::Exited(index, outcome, cause));
    }

    /// Makes the body stand, if this node has it. Another that wants it gets it in the next step.
    pub(super) fn release_body(&mut self, node: NodeIndex) {
        if self.mind.driver == self.ticket(node) {
            (self.mind.driver, self.intent) = (0, Some((0, Intent::Stand)));
            self.wants_next_step |= self.brain.lanes() > 1;
        }
    }

    /// Runs a handler from start to end. Actions in it are started, and are then done.
    pub(crate) fn run_handler(&mut self, handler: NodeIndex) {
        let outer = std::mem::replace(&mut self.is_in_handler, true);
        if self.enter(handler).is_none() {
            self.abort(handler);
        }
        self.is_in_handler = outer;
    }

    pub(crate) fn is_in_handler(&self) -> bool {
        self.is_in_handler
    }

    #[inline]
    pub(crate) fn running_child(&self, node: NodeIndex) -> Option<NodeIndex> {
        self.brain.running_child(node, self.words)
    }

    /// For the child of a concurrent node.
    pub(crate) fn is_running(&self, child: NodeIndex) -> bool {
        let node = &self.brain.nodes[child];
        self.words[node.parent_header as usize] & node.mark != 0
    }

    pub(crate) fn is_signalled(&self, signal: Signal) -> bool {
        match signal {
            Signal::Event(event) => self.offer == Some(event),
            Signal::Trigger(variable) => self.brain.variables[variable as usize].load(self.words).flag(),
        }
    }

    /// Takes an event or a trigger, so that it sets off nothing else.
    pub(crate) fn consume(&mut self, signal: Signal) {
        match signal {
            Signal::Event(_) => self.offer = None,
            Signal::Trigger(variable) => self.write(variable as usize, false.into()),
        }
    }

    /// Gives the reason for the exits and entries that follow.
    pub(crate) fn because(&mut self, cause: Cause) {
        self.cause = cause;
    }

    #[inline]
    pub(crate) fn trace(&mut self, trace: impl FnOnce() -> Trace) {
        if self.occasion.is_traced {
            self.game.trace(trace());
        }
    }
}
