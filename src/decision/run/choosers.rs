//! The nodes that pick a child: `sequence`, `select` and `machine`.

use super::{Game, Thinker};
use crate::action::Outcome;
use crate::decision::brain::Kind;
use crate::decision::facts::Event;
use crate::decision::{Brain, NodeIndex};

impl<G: Game> Thinker<'_, G> {
    fn enter_child(&mut self, node: NodeIndex, child: NodeIndex) -> Option<Outcome> {
        self.state(node)[0] = child as u64;
        self.enter(child)
    }

    fn child(&mut self, node: NodeIndex) -> NodeIndex {
        self.state(node)[0] as NodeIndex
    }

    pub(super) fn run_sequence(&mut self, node: NodeIndex, first: NodeIndex) -> Option<Outcome> {
        for child in self.brain.children_from(node, first) {
            if self.enter_child(node, child)? != Outcome::Done {
                return Some(Outcome::Failed);
            }
        }
        Some(Outcome::Done)
    }

    pub(super) fn update_sequence(&mut self, node: NodeIndex, event: Option<Event>) -> Option<Outcome> {
        let child = self.child(node);
        match self.update(child, event)? {
            Outcome::Done => self.run_sequence(node, self.brain.nodes[child].end),
            Outcome::Failed | Outcome::Aborted => Some(Outcome::Failed),
        }
    }

    /// Whether entering would get as far as a leaf. A `select` asks first, so that it does not abort its running
    /// child for a branch that is sure to fail.
    fn could_start(&mut self, node: NodeIndex) -> bool {
        let mut children = self.brain.children(node);
        self.may_run(node)
            && match self.brain.nodes[node].kind {
                Kind::Sequence => children.next().is_none_or(|first| self.could_start(first)),
                Kind::Select { .. } => children.any(|child| self.could_start(child)),
                Kind::Machine | Kind::Leaf(_) => true,
            }
    }

    pub(super) fn choose(&mut self, node: NodeIndex, first: NodeIndex) -> Option<Outcome> {
        for child in self.brain.children_from(node, first) {
            if self.could_start(child) && self.enter_child(node, child)? == Outcome::Done {
                return Some(Outcome::Done);
            }
        }
        Some(Outcome::Failed)
    }

    pub(super) fn update_select(&mut self, node: NodeIndex, event: Option<Event>, rethinks: bool) -> Option<Outcome> {
        let running = self.child(node);
        let mut betters = self.brain.children(node).take_while(|&child| rethinks && child != running);
        if let Some(better) = betters.find(|&child| self.could_start(child)) {
            self.abort(running);
            return self.choose(node, better);
        }
        match self.update(running, event)? {
            Outcome::Done => Some(Outcome::Done),
            Outcome::Failed => self.choose(node, self.brain.nodes[running].end),
            Outcome::Aborted => self.choose(node, node + 1),
        }
    }

    fn target(&mut self, state: NodeIndex, event: Event) -> Option<NodeIndex> {
        let brain = self.brain;
        let mut transitions = brain.transitions[brain.nodes[state].transitions.clone()].iter();
        transitions.find(|way| way.event == event && self.passes(&way.when)).map(|way| way.target)
    }

    fn target_after(&mut self, state: NodeIndex, outcome: Outcome) -> Option<NodeIndex> {
        self.target(state, if outcome == Outcome::Done { Event::Done } else { Event::Failed })
    }

    /// Enters a state, and goes on through those that end at once. A ring of such states would never let the step
    /// end, so after one lap the next state waits in the machine's second word.
    pub(super) fn enter_state(&mut self, machine: NodeIndex, mut state: NodeIndex) -> Option<Outcome> {
        let mut instant_states = 0;
        loop {
            let entered_at = self.clock;
            let outcome = self.enter_child(machine, state)?;
            let Some(next) = self.target_after(state, outcome) else { return Some(outcome) };
            instant_states = if self.clock == entered_at { instant_states + 1 } else { 0 };
            if self.brain.children(machine).nth(instant_states).is_none() || !self.take_lap() {
                self.state(machine)[..2].copy_from_slice(&[Brain::ROOT as u64, next as u64]);
                return None;
            }
            state = next;
        }
    }

    /// The outermost state with a transition for an event takes it.
    pub(super) fn update_machine(&mut self, machine: NodeIndex, event: Option<Event>) -> Option<Outcome> {
        let Some(state) = self.brain.running_child(machine, self.words) else {
            let waiting = self.state(machine)[1] as NodeIndex;
            return self.enter_state(machine, waiting).or_else(|| self.pass_on(machine, event));
        };
        if let Some(next) = event.and_then(|event| self.target(state, event)) {
            self.abort(state);
            return self.enter_state(machine, next);
        }
        let outcome = self.update(state, event)?;
        self.target_after(state, outcome).map_or(Some(outcome), |next| self.enter_state(machine, next))
    }

    /// Hands an event to a state that has only just been entered.
    fn pass_on(&mut self, machine: NodeIndex, event: Option<Event>) -> Option<Outcome> {
        self.brain.running_child(machine, self.words).and(event).and_then(|_| self.update_machine(machine, event))
    }
}
