//! `machine`, with its `state`s and their `on` transitions.

use std::collections::BTreeMap;

use super::{Compiler, Site};
use crate::decision::NodeIndex;
use crate::decision::brain::{Kind, Leaf, Transition};
use crate::decision::facts::EVENTS;
use crate::text::{Fields, Parsed, kdl};

type States<'a> = BTreeMap<&'a str, NodeIndex>;

impl<'a> Compiler<'a, '_> {
    pub(super) fn machine(&mut self, node: &'a kdl::Node, site: Site) -> Parsed<NodeIndex> {
        if node.children.is_empty() {
            return Err(node.span.problem("`machine` needs at least one `state`"));
        }
        let machine = self.add(Kind::Machine, "machine", site);
        let mut states = States::new();
        let add = |state| self.state(state, self.inside(machine, site), &mut states);
        let indices = node.children.iter().map(add).collect::<Parsed<Vec<_>>>()?;
        self.brain.nodes[machine].end = self.brain.nodes.len();
        for (state, index) in node.children.iter().zip(indices) {
            let first = self.brain.transitions.len();
            for on in state.children.iter().filter(|child| child.name == "on") {
                self.transition(on, &states, site)?;
            }
            self.brain.nodes[index].transitions = first..self.brain.transitions.len();
        }
        Ok(machine)
    }

    fn state(&mut self, node: &'a kdl::Node, site: Site, states: &mut States<'a>) -> Parsed<NodeIndex> {
        self.spend(node)?;
        if node.name != "state" {
            return Err(node.span.unknown("part of a machine", &node.name, ["state"]));
        }
        let mut fields = Fields::of(node);
        let entry = fields.argument("a name")?;
        fields.finish()?;
        let (name, body) = (entry.text()?, node.children.iter().filter(|child| child.name != "on"));
        let state = self.add_parent(Kind::Sequence, name, body.clone(), site)?;
        if body.count() == 0 {
            self.brain.nodes[state].end = self.add(Kind::Leaf(Leaf::Idle), "idle", self.inside(state, site)) + 1;
        }
        match states.insert(name, state) {
            Some(_) => Err(entry.span.problem(format!("this machine already has a state called `{name}`"))),
            None => Ok(state),
        }
    }

    fn transition(&mut self, node: &kdl::Node, states: &States, site: Site) -> Parsed<()> {
        self.spend(node)?;
        let mut fields = Fields::of(node);
        let (trigger, goto, when) = (fields.argument("an event")?, fields.property("goto"), fields.property("when"));
        fields.finish_leaf()?;
        let (event, needs) = trigger.one_of("event", EVENTS.map(|(name, event, needs)| (name, (event, needs))))?;
        self.require(needs, trigger.text()?, trigger.span)?;
        let goto = goto.ok_or_else(|| node.span.problem("`on` needs a state to go to").remedy("add goto=name"))?;
        let name = goto.text()?;
        let target = *states.get(name).ok_or_else(|| goto.span.unknown("state", name, states.keys().copied()))?;
        let when = self.condition(when, site.scope)?;
        self.brain.transitions.push(Transition { event, when, target });
        Ok(())
    }
}
