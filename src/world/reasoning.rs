//! The networks and the fuzzy systems of a world's brains, as the game reaches them.

use super::{AgentId, Value, World};
use crate::decision::{Learner, Network};
use crate::error::{Error, ErrorKind, Result};

impl World {
    fn network_index(&self, name: &str) -> Result<usize> {
        self.look_up("network", name, self.library.networks.names())
    }

    /// The network of that name that a loaded brain uses, with all that it has been taught.
    pub fn network(&self, name: &str) -> Result<&Learner> {
        Ok(self.library.networks.learner(self.network_index(name)?))
    }

    /// Gives the network of that name the layers and the weights of another, which must have the same inputs, outputs
    /// and kind. It keeps its samples. Agents act on the new weights in the next step.
    pub fn set_network(&mut self, name: &str, network: &Network) -> Result<()> {
        let index = self.network_index(name)?;
        self.library.networks.replace(index, network)?;
        for population in self.populations.iter_mut().filter(|it| it.brain.inputs_of_network(index) != 0) {
            for member in 0..population.members.len() {
                let (brain, mind, _) = population.state_mut(member);
                mind.touch(brain, brain.inputs_of_network(index));
                population.wake(member);
            }
        }
        Ok(())
    }

    /// Says what an agent last made of the reasoner of that name, and why. Its drives go by `drives`.
    pub fn explain_reasoner(&self, agent: AgentId, name: &str) -> Result<String> {
        let brainless = || Error::new(ErrorKind::NotFound, "this agent has no brain");
        let (brain, member) = self.scene.roster.get(agent)?.membership.ok_or_else(brainless)?;
        let population = &self.populations[brain.index()];
        let reasoners = &population.brain.reasoners;
        let (faculties, words) = (&population.brain.faculties, population.words_of(member));
        let mut names = reasoners.iter().map(|reasoner| reasoner.name).chain(faculties.names());
        let index = self.look_up("reasoner", name, names.clone())?;
        let Some(name) = names.nth(index).filter(|_| index >= reasoners.len()) else {
            return reasoners[index].explain(&self.library.networks, words);
        };
        let directors = faculties.directors.iter().filter(|director| director.name == name);
        let directed: String = directors.map(|director| director.explain(self.director_state(director))).collect();
        Ok(population.brain.explain_faculties(name, words, &self.library.names) + &directed)
    }

    pub(super) fn take_lesson(&mut self, network: usize, values: &[Value], is_last: bool) -> Result<()> {
        let numbers = values.iter().map(|value| if let Value::Number(number) = value { *number as f32 } else { 0.0 });
        self.library.networks.teach(network, numbers, is_last)
    }
}
