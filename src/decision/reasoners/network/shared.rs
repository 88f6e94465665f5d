//! The networks that a world's brains declare. Every agent shares each one, and what it has learned.

use std::sync::Arc;

use super::{Learner, LearningSettings, Network};
use crate::decision::NameId;
use crate::error::{Error, Result};

/// The most steps of learning that a network takes to catch up with one long step of the world.
const MOST_STEPS: f64 = 1024.0;

/// All that a declaration says.
#[derive(PartialEq)]
pub(super) struct Recipe {
    pub network: Network,
    pub settings: LearningSettings,
    /// Steps of learning a second.
    pub pace: f64,
}

#[derive(Clone)]
struct Shared {
    name: NameId,
    file: NameId,
    recipe: Arc<Recipe>,
    /// A copy of the library, made while brains load, shares it until one of them is dropped.
    learner: Arc<Learner>,
}

#[derive(Clone, Default)]
pub(crate) struct Networks {
    all: Vec<Shared>,
    /// The part of a sample that has come so far. Requests carry it a few numbers at a time.
    lesson: Vec<f32>,
}

impl Networks {
    /// Gives its index. One that is declared again just as before, as in a reload, keeps what it has learned.
    pub(super) fn declare(&mut self, name: NameId, file: NameId, recipe: Recipe) -> Result<usize> {
        let index = self.names().position(|known| known == name).unwrap_or(self.all.len());
        match self.all.get_mut(index) {
            Some(known) if *known.recipe == recipe => known.file = file,
            Some(known) if known.file != file => {
                return Err(Error::bad_data("another file declares a different network of this name"));
            }
            _ => {
                let learner = Learner::new(recipe.network.clone(), &recipe.settings)?.into();
                let shared = Shared { name, file, recipe: recipe.into(), learner };
                self.all.splice(index..self.all.len().min(index + 1), [shared]);
            }
        }
        Ok(index)
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = NameId> + Clone {
        self.all.iter().map(|shared| shared.name)
    }

    pub(crate) fn learner(&self, index: usize) -> &Learner {
        &self.all[index].learner
    }

    #[inline]
    pub(crate) fn network(&self, index: usize) -> &Network {
        self.learner(index).network()
    }

    /// Gives a network other layers and weights. It keeps its samples.
    pub(crate) fn replace(&mut self, index: usize, network: &Network) -> Result<()> {
        Arc::make_mut(&mut self.all[index].learner).replace(network)
    }

    pub(crate) fn teach(&mut self, index: usize, numbers: impl Iterator<Item = f32>, is_last: bool) -> Result<()> {
        self.lesson.extend(numbers);
        if !is_last {
            return Ok(());
        }
        let learner = Arc::make_mut(&mut self.all[index].learner);
        let (inputs, targets) = self.lesson.split_at(learner.network().inputs.len().min(self.lesson.len()));
        let recorded = learner.record(inputs, targets);
        self.lesson.clear();
        recorded
    }

    /// Takes the steps of learning that fall between two times.
    pub(crate) fn learn(&mut self, from: f64, to: f64) {
        for Shared { recipe, learner, .. } in &mut self.all {
            let steps = ((to * recipe.pace + 1e-6).floor() - (from * recipe.pace + 1e-6).floor()).min(MOST_STEPS);
            if steps > 0.0 && learner.sample_count() > 0 {
                // It fails only for want of samples.
                let _ = Arc::make_mut(learner).learn(steps as u32);
            }
        }
    }

    pub(crate) fn memory(&self) -> usize {
        self.all.iter().map(|shared| shared.recipe.network.memory() + shared.learner.memory()).sum()
    }
}
