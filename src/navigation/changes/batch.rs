//! Builds changed tiles a few at a time, and swaps them in together.

use std::sync::Arc;

use super::Changes;
use super::recipe::{Built, Recipe};
use crate::error::Result;
use crate::jobs::Jobs;
use crate::navigation::NavMesh;
use crate::navigation::mesh::LiveTile;

/// The landmarks may visit this many gates for each tile of an update's budget, which takes about as long.
const GATES_PER_TILE: usize = 1000;

/// What an update did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Update {
    /// Whether changes took effect, and the revision rose.
    pub committed: bool,
    /// How many tiles have changes that are not yet in effect.
    pub pending: usize,
    /// Whether there is nothing left to do, not even for the tables that only make searches faster.
    pub idle: bool,
}

#[derive(Default)]
pub(super) struct Batch {
    recipes: Vec<Recipe>,
    /// For the first of the recipes.
    built: Vec<Result<Built>>,
}

impl Changes {
    /// Forgets the tiles that have been built, as they lack the tables of a new unit type.
    pub(in crate::navigation) fn restart_batch(&mut self) {
        self.batch.built.clear();
    }
}

impl NavMesh {
    /// Rebuilds at most `budget` changed tiles. The edits that were waiting when a batch began take effect together,
    /// in the call that finishes it. With nothing to do it costs next to nothing and allocates nothing.
    ///
    /// A tile that the edits take past a size limit has no ground until it changes again, and the error says why.
    pub fn update(&mut self, budget: usize, jobs: &Jobs) -> Result<Update> {
        let before = self.revision;
        self.rebuild(budget, jobs)?;
        let mut gates = budget.saturating_mul(GATES_PER_TILE);
        let untended = self
            .hierarchies
            .iter_mut()
            .map(|hierarchy| hierarchy.tend_landmarks(&mut gates))
            .filter(|done| !done)
            .count();
        let pending = self.changes.batch.recipes.len() + self.changes.dirty.len();
        Ok(Update { committed: self.revision != before, pending, idle: pending + untended == 0 })
    }

    /// Makes every edit so far take effect.
    pub(in crate::navigation) fn flush(&mut self, jobs: &Jobs) -> Result<()> {
        // The first call may only finish a batch that was under way.
        self.rebuild(usize::MAX, jobs).and(self.rebuild(usize::MAX, jobs))
    }

    fn rebuild(&mut self, budget: usize, jobs: &Jobs) -> Result<()> {
        let Self { changes, meshes, hierarchies, .. } = self;
        if changes.batch.recipes.is_empty() {
            let dirty = std::mem::take(&mut changes.dirty);
            changes.batch.recipes =
                dirty.into_iter().map(|spot| Recipe::gather(changes, spot, &meshes[spot.0])).collect();
        }
        let Batch { recipes, built } = &mut changes.batch;
        let waiting = &recipes[built.len()..];
        if waiting.is_empty() {
            return Ok(());
        }
        built.extend(jobs.map(&waiting[..waiting.len().min(budget)], &mut jobs.scratch(), |recipe, flood| {
            recipe.build(&meshes[recipe.spot.0].grid, hierarchies, flood)
        }));
        if built.len() == recipes.len() { self.commit() } else { Ok(()) }
    }

    fn commit(&mut self) -> Result<()> {
        let Batch { recipes, built } = std::mem::take(&mut self.changes.batch);
        self.revision += 1;
        let (mut outcome, mut changed) = (Ok(()), vec![Vec::new(); self.hierarchies.len()]);
        for (Recipe { spot: (size, key), .. }, built) in recipes.into_iter().zip(built) {
            let mesh = &mut self.meshes[size];
            let (tile, tables) = built.unwrap_or_else(|error| {
                outcome = Err(error);
                (LiveTile::empty(key, &mesh.grid), Vec::new())
            });
            let slot = mesh.install(tile, self.revision);
            let units = self.hierarchies.iter().zip(&mut changed).filter(|(hierarchy, _)| hierarchy.unit.size == size);
            for ((_, changed), tables) in units.zip(tables.into_iter().chain(std::iter::repeat_with(Arc::default))) {
                changed.push((slot, tables));
            }
        }
        for (hierarchy, changed) in self.hierarchies.iter_mut().zip(changed).filter(|(_, changed)| !changed.is_empty())
        {
            hierarchy.install(&self.meshes[hierarchy.unit.size], changed);
        }
        outcome
    }
}
