//! Variables: where each is kept, and who may write it.

use super::{NameId, NodeIndex};
use crate::text::expression::{Datum, Inputs, ValueType};

/// Whose blackboard a variable is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    Agent,
    Team,
    World,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Access {
    /// A template's, or one that a node keeps for itself.
    Private,
    Public,
    /// A bool that is cleared by whatever it sets off.
    Trigger,
    /// The brain only reads it, and the game may override it for one agent.
    Parameter,
    /// A parameter that was used when the brain was compiled.
    Settled,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Variable {
    pub name: NameId,
    pub value_type: ValueType,
    pub place: Place,
    pub access: Access,
    /// The bit that tells its readers of a change. In a large brain, several share one.
    pub inputs: Inputs,
    /// Among the agent's words, or those of a shared blackboard.
    pub(super) word: usize,
    pub(super) owner: NodeIndex,
}

impl Variable {
    pub(crate) fn load(&self, words: &[u64]) -> Datum {
        Datum::load(self.value_type, &words[self.word..])
    }

    /// Returns whether that changed it.
    pub(super) fn store(&self, words: &mut [u64], datum: Datum) -> bool {
        let is_new = self.load(words) != datum;
        datum.store(self.value_type, &mut words[self.word..]);
        is_new
    }
}
