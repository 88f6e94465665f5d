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
    /// The words that have been written.
    changes: Vec<(Owner, usize)>,
}

/// The word of a variable that has been written.
pub(crate) struct Change(usize);

impl Change {
    pub(crate) fn is_of(&self, variable: &Variable) -> bool {
        variable.place != Place::Agent && variable.word == self.0
    }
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

    /// What has been written since the last call, each once.
    pub(crate) fn take_changes(&mut self) -> impl Iterator<Item = (Owner, Change)> {
        self.changes.sort_unstable();
        self.changes.dedup();
        self.changes.drain(..).map(|(owner, word)| (owner, Change(word)))
    }

    pub(crate) fn memory(&self) -> usize {
        (self.boards.len() + 1) * size_of_val(&self.initial[..]) + self.changes.capacity() * size_of::<(Owner, usize)>()
    }
}
