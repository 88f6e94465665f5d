//! What an agent is running, and why.

use std::sync::Arc;

use crate::decision::{Brain, Trace};
use crate::error::Result;
use crate::world::{AgentId, World};

/// With the brain whose nodes it counts.
pub(crate) type Traced = (AgentId, Arc<Brain>, Trace);

impl World {
    /// The names of an agent's running nodes, depth first: from its brain's down to the leaf's, and then those of any
    /// further branches that run beside it.
    pub fn running_nodes(&self, id: AgentId) -> Result<impl Iterator<Item = &str>> {
        let running = self.scene.roster.get(id)?.membership.into_iter().flat_map(|(brain, index)| {
            let population = &self.populations[brain.index()];
            population.brain.running(population.words_of(index)).map(|node| population.brain.origins[node].name)
        });
        Ok(running.map(|name| self.library.names.text(name)))
    }
}

/// For the scenario player.
#[cfg(feature = "tool")]
impl World {
    /// From now on, keeps all that brains tell as they think.
    pub(crate) fn start_tracing(&mut self) {
        self.thinking.traces = Some(Vec::new());
    }

    pub(crate) fn take_entered_nodes(&mut self) -> Vec<(AgentId, crate::world::NameId)> {
        let traces = self.thinking.traces.iter_mut().flat_map(|traces| traces.drain(..));
        let entered = |(agent, brain, trace): Traced| match trace {
            Trace::Entered(node, _) => Some((agent, brain.origins[node].name)),
            _ => None,
        };
        traces.filter_map(entered).collect()
    }

    pub(crate) fn library(&self) -> &crate::decision::Library {
        &self.library
    }
}
