//! The events and triggers that a brain names, and the values that events bring.

use super::Compiler;
use super::definitions::Declared;
use super::tables::Mention;
use super::variables::Fresh;
use crate::decision::brain::{Listener, Signal};
use crate::decision::facts::EVENTS;
use crate::decision::{Access, Brain};
use crate::text::expression::{Expression, Inputs, ValueType};
use crate::text::kdl::Entry;
use crate::text::{Parsed, suggest};

impl<'a> Compiler<'a> {
    /// What `entry` names, and the input that changes when it comes. `also` are the caller's own words for it.
    pub(in crate::decision) fn signal(&mut self, entry: &Entry, also: &[&str]) -> Parsed<(Signal, Inputs)> {
        let (name, variables) = (entry.text()?, &self.brain.variables);
        let triggers = self.visible().filter_map(|binding| Some((binding.name, binding.variable?)));
        let triggers: Vec<_> = triggers.filter(|&(_, index)| variables[index].access == Access::Trigger).collect();
        if let Some(&(_, index)) = triggers.iter().find(|(known, _)| *known == name) {
            return Ok((Signal::Trigger(index as u32), variables[index].inputs));
        }
        let sensed = EVENTS.iter().find(|(known, ..)| *known == name);
        if sensed.is_none() && !self.site.definitions.events.contains_key(name) {
            let known = triggers.iter().map(|(name, _)| *name).chain(self.site.definitions.events.keys().copied());
            let remedy = suggest(name, known.chain(also.iter().copied()).chain(EVENTS.iter().map(|event| event.0)));
            self.has_doubt = true;
            let remedy = format!("{remedy} (`event {name}` at the top of the file declares one)");
            return Err(entry.span.problem(format!("unknown event `{name}`")).remedy(remedy));
        }
        if let Some(&(_, _, needs)) = sensed.filter(|_| !self.site.definitions.events.contains_key(name)) {
            self.require(needs, name, entry.span)?;
        }
        let listener = self.listener(name);
        let Listener { event, inputs, .. } = self.brain.listeners[listener];
        Ok((Signal::Event(event), inputs))
    }

    pub(in crate::decision) fn declared_event(&self, entry: &Entry) -> Parsed<&'a Declared<'a>> {
        entry.one_of("event", self.site.definitions.events.iter().map(|(name, event)| (*name, event)))
    }

    fn listener(&mut self, name: &str) -> usize {
        let event = self.library.names.intern(name);
        self.brain.listeners.iter().position(|listener| listener.event == event).unwrap_or_else(|| {
            let inputs = self.take_input();
            self.brain.listeners.push(Listener { event, inputs, variables: Default::default() });
            self.brain.listeners.len() - 1
        })
    }

    /// `EVENT.sender` or `EVENT.PARAMETER`, as the latest such event had it. None if there is no such event.
    pub(super) fn event_value(&mut self, mention: Mention) -> Option<Parsed<Expression>> {
        let event = self.site.definitions.events.get(mention.name).filter(|_| !mention.member.is_empty())?;
        let parameters = event.parameters.iter().map(|parameter| (parameter.name, parameter.value_type));
        let members = [("sender", ValueType::Entity)].into_iter().chain(parameters);
        let Some((place, (_, value_type))) = members.clone().enumerate().find(|(_, it)| it.0 == mention.member) else {
            let what = format!("value of `{}`:", mention.name);
            return Some(Err(mention.span.unknown(&what, mention.member, members.map(|(name, _)| name))));
        };
        self.use_action(event);
        let (name, listener) = (format!("{}.{}", mention.name, mention.member), self.listener(mention.name));
        let node = std::mem::replace(&mut self.site.node, Brain::ROOT);
        let added = self.add_variable(Fresh::private(&name, value_type, mention.span));
        self.site.node = node;
        Some(added.map(|(index, _)| {
            let (listener, variable) = (&mut self.brain.listeners[listener], &mut self.brain.variables[index]);
            (listener.variables[place], variable.inputs) = (Some(index), listener.inputs);
            self.brain.expressions.word(value_type, variable.word, variable.inputs)
        }))
    }
}
