//! Loading brains, and looking up the ids of what they declare.

use std::sync::Arc;

use super::population::Population;
use super::{ActionId, AgentId, BrainId, NameId, Value, ValueType, VariableId, World};
use crate::decision::Variable;
use crate::error::{Error, ErrorKind, Result};
use crate::text::{self, Source};

fn stale(what: &str, bits: u32) -> Error {
    Error::new(ErrorKind::StaleHandle, format!("{what} {bits} is not of this world"))
}

impl World {
    /// Compiles the bytes of a brain file, in UTF-8 or UTF-16. `name` is what errors call the file.
    pub fn load_brains(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        self.library.load(Source { name, text: &text::decode(bytes) })?;
        let added = &self.library.brains[self.populations.len()..];
        self.populations.extend(added.iter().map(|brain| Population::new(Arc::clone(brain))));
        self.callbacks.resize(self.library.actions.len(), None);
        self.assign_threads();
        self.refit_senses();
        Ok(())
    }

    /// The index of `name` among `known`.
    fn look_up(&self, what: &str, name: &str, known: impl Iterator<Item = NameId> + Clone) -> Result<usize> {
        let known = known.map(|id| self.library.names.text(id));
        known.clone().position(|known| known == name).ok_or_else(|| {
            Error::new(ErrorKind::NotFound, format!("unknown {what} `{name}`: {}", text::suggest(name, known)))
        })
    }

    /// The brain of that name.
    pub fn brain(&self, name: &str) -> Result<BrainId> {
        self.look_up("brain", name, self.library.brains.iter().map(|brain| brain.name())).map(BrainId::at)
    }

    /// The name of a brain.
    pub fn brain_name(&self, id: BrainId) -> Result<&str> {
        let brain = self.library.brains.get(id.index()).ok_or_else(|| stale("brain", id.to_bits()))?;
        Ok(self.library.names.text(brain.name()))
    }

    /// The action of that name, which a loaded file declares.
    pub fn action(&self, name: &str) -> Result<ActionId> {
        self.look_up("action", name, self.library.actions.iter().map(|action| action.name)).map(ActionId::at)
    }

    /// The name of an action.
    pub fn action_name(&self, id: ActionId) -> Result<&str> {
        let action = self.library.actions.get(id.index()).ok_or_else(|| stale("action", id.to_bits()))?;
        Ok(self.library.names.text(action.name))
    }

    /// The names and types of an action's parameters, in the order in which its arguments come.
    pub fn action_parameters(&self, id: ActionId) -> Result<impl Iterator<Item = (&str, ValueType)>> {
        self.action_name(id)?;
        let parameters = self.library.actions[id.index()].parameters.iter();
        Ok(parameters.map(|&(name, value_type)| (self.library.names.text(name), value_type)))
    }

    /// The id of a word, such as a clip's name. It is the same whether brains that use it are loaded before or after.
    pub fn name(&mut self, text: &str) -> NameId {
        self.library.names.intern(text)
    }

    /// The word that an id stands for.
    pub fn name_text(&self, id: NameId) -> Result<&str> {
        self.library.names.get(id).ok_or_else(|| stale("name", id.to_bits()))
    }

    /// The variable of that name, which some loaded brain declares.
    pub fn variable(&self, name: &str) -> Result<VariableId> {
        let mut declared = self.library.brains.iter().flat_map(|brain| &brain.public_variables).map(|&(name, _)| name);
        let index = self.look_up("variable", name, declared.clone())?;
        Ok(VariableId::from_bits(declared.nth(index).map_or(0, NameId::to_bits)))
    }

    /// The value of an agent's variable.
    pub fn get(&self, agent: AgentId, variable: VariableId) -> Result<Value> {
        let (brain, index, variable) = self.find_variable(agent, variable)?;
        Ok(variable.value(self.populations[brain.index()].words_of(index)))
    }

    pub(super) fn find_variable(&self, agent: AgentId, id: VariableId) -> Result<(BrainId, usize, Variable)> {
        let (membership, name) = (self.scene.roster.get(agent)?.membership, NameId::from_bits(id.to_bits()));
        let text = self.library.names.get(name).ok_or_else(|| stale("variable", id.to_bits()))?;
        let missing = |owner: &str| Error::new(ErrorKind::NotFound, format!("{owner} has no variable `{text}`"));
        let (brain, index) = membership.ok_or_else(|| missing("an agent without a brain"))?;
        let compiled = &self.library.brains[brain.index()];
        let owner = || missing(&format!("brain `{}`", self.library.names.text(compiled.name())));
        Ok((brain, index, compiled.variable(name).ok_or_else(owner)?))
    }
}
