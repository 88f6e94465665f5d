//! The agents that share one brain, with their states side by side.

use std::sync::Arc;

use super::callbacks::ActionState;
use super::memory::held;
use super::outbox::Outbox;
use super::{AgentId, CHUNK};
use crate::decision::{Brain, Mind};
use crate::error::{Result, reserve};

#[derive(Clone, Copy)]
pub(super) struct Member {
    pub id: AgentId,
    pub mind: Mind,
    pub action_state: ActionState,
}

pub(super) struct Population {
    pub brain: Arc<Brain>,
    pub members: Vec<Member>,
    /// Each member's words in turn.
    pub words: Vec<u64>,
    /// One for each chunk of members, so that what they hold does not depend on the threads.
    pub outboxes: Vec<Outbox>,
    /// Whether the brain uses an action whose callbacks must run on the calling thread.
    pub stays_on_caller: bool,
    pub takes_orders: bool,
}

impl Population {
    pub(super) fn new(brain: Arc<Brain>) -> Self {
        let takes_orders = brain.takes_orders();
        Self {
            brain,
            members: Vec::new(),
            words: Vec::new(),
            outboxes: Vec::new(),
            stays_on_caller: false,
            takes_orders,
        }
    }

    /// Never zero, since the root has a word.
    pub(super) fn stride(&self) -> usize {
        self.brain.initial_words.len()
    }

    /// Returns the new member's index.
    pub(super) fn add(&mut self, id: AgentId, mind: Mind) -> Result<usize> {
        let index = self.members.len();
        reserve(&mut self.members, 1, "minds")?;
        reserve(&mut self.words, self.brain.initial_words.len(), "words of brain state")?;
        if self.outboxes.len() <= index / CHUNK {
            self.outboxes.push(Outbox::default());
        }
        self.outboxes[index / CHUNK].make_room(index % CHUNK + 1)?;
        self.members.push(Member { id, mind, action_state: ActionState::default() });
        self.words.extend_from_slice(&self.brain.initial_words);
        Ok(index)
    }

    /// Returns the agent that now has that index.
    pub(super) fn remove(&mut self, index: usize) -> Option<AgentId> {
        self.members.swap_remove(index);
        let (last, stride) = (self.members.len(), self.stride());
        self.words.copy_within(last * stride.., index * stride);
        self.words.truncate(last * stride);
        self.members.get(index).map(|member| member.id)
    }

    pub(super) fn words_of(&self, index: usize) -> &[u64] {
        &self.words[index * self.stride()..][..self.stride()]
    }

    pub(super) fn state_mut(&mut self, index: usize) -> (&Brain, &mut Member, &mut [u64]) {
        let stride = self.stride();
        (&self.brain, &mut self.members[index], &mut self.words[index * stride..][..stride])
    }

    pub(super) fn memory(&self) -> usize {
        held(&self.members) + held(&self.words)
    }
}
