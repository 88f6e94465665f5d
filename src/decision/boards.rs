//! The blackboards that agents share: the world's, and one for each team.

use std::collections::BTreeMap;

use super::{Library, Place, Variable};
use crate::text::expression::Datum;

/// A team, or None for the world.
type Owner = Option<u32>;

/// All have one layout. A board is made when it is first written.
#[derive(Default)]
pub(crate) struct Boards {
    initial: Vec<u64>,
    boards: BTreeMap<Owner, Vec<u64>>,
    /// The words written since the last [`Self::forget_changes`].
    changes: Vec<(Owner, usize)>,
}

fn owner(variable: &Variable, team: u32) -> Owner {
    (variable.place == Place::Team).then_some(team)
}

impl Boards {
    /// Takes in the variables of newly loaded brains. One whose first value was edited follows it, unless it has
    /// been written.
    pub(crate) fn extend(&mut self, library: &Library) {
        let initial = &library.shared_words;
        for words in self.boards.values_mut() {
            words.extend(&initial[words.len()..]);
        }
        for variable in library.shared.iter().filter(|variable| variable.word < self.initial.len()) {
            for (&owner, words) in &mut self.boards {
                if variable.load(words) == variable.load(&self.initial) && variable.store(words, variable.load(initial))
                {
                    self.changes.push((owner, variable.word));
                }
            }
        }
        self.initial.clone_from(initial);
    }

    pub(crate) fn read(&self, variable: &Variable, team: u32) -> Datum {
        variable.load(self.boards.get(&owner(variable, team)).unwrap_or(&self.initial))
    }

    pub(crate) fn write(&mut self, variable: &Variable, team: u32, datum: Datum) {
        let owner = owner(variable, team);
        if variable.store(self.boards.entry(owner).or_insert_with(|| self.initial.clone()), datum) {
            self.changes.push((owner, variable.word));
        }
    }

    /// Empties that entity variable wherever it names an agent that `is_gone`.
    pub(crate) fn purge(&mut self, variable: &Variable, is_gone: impl Fn(u64) -> bool) {
        for (&owner, words) in self.boards.iter_mut().filter(|(_, words)| is_gone(words[variable.word])) {
            words[variable.word] = 0;
            self.changes.push((owner, variable.word));
        }
    }

    /// Whether anything was written. It readies [`Self::has_changed`].
    pub(crate) fn gather_changes(&mut self) -> bool {
        self.changes.sort_unstable();
        self.changes.dedup();
        !self.changes.is_empty()
    }

    pub(crate) fn has_changed(&self, variable: &Variable, team: u32) -> bool {
        self.changes.binary_search(&(owner(variable, team), variable.word)).is_ok()
    }

    pub(crate) fn has_changed_anywhere(&self, variable: &Variable) -> bool {
        self.changes.iter().any(|&(_, word)| word == variable.word)
    }

    pub(crate) fn forget_changes(&mut self) {
        self.changes.clear();
    }

    pub(crate) fn memory(&self) -> usize {
        (self.boards.len() + 1) * size_of_val(&self.initial[..]) + self.changes.capacity() * size_of::<(Owner, usize)>()
    }
}
