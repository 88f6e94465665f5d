//! Bakes tiles together with their analysis, which needs the ground and the geometry as far as their horizon.
//!
//! The tiles in that fringe are baked too, and thrown away. That is cheap beside the analysis, and lets a shard or a
//! region work alone.

use std::collections::BTreeMap;
use std::ops::Range;

use super::{Run, Work};
use crate::bake::analysis::{Measures, Survey};
use crate::bake::digest::{self, Hash};
use crate::error::Result;
use crate::pathdata::{BakedTile, TileId, TileKey, TileRange};

/// Progress is reported after so many tiles for each thread.
const ANALYSES_PER_THREAD_IN_A_BATCH: usize = 8;

/// Each tile with its hash, if there is a cache.
type Baked = BTreeMap<TileKey, (BakedTile, Hash)>;

impl Run<'_, '_> {
    /// `own` are the tiles to deliver, in the order of the file, and `shares` is their part of the size's progress.
    pub(super) fn district(
        &mut self,
        work: Work,
        measures: &Measures,
        own: &[TileKey],
        shares: Range<f32>,
    ) -> Result<()> {
        if own.is_empty() {
            return Ok(());
        }
        let around = measures.horizon(TileRange::around(own.iter().copied())).within(work.tiles);
        let is_own = |key| own.binary_search_by_key(&TileId::new(0, key), |&own| TileId::new(0, own)).is_ok();
        let mut baked = Baked::new();
        for batch in work.keys_in(around).chunks(super::TILES_PER_THREAD_IN_A_BATCH * self.jobs.threads()) {
            baked.extend(batch.iter().copied().zip(self.batch(work, batch, is_own)?));
            self.progress(work.baker.size, shares.start)?;
        }
        let (mut survey, mut done) = (None, 0);
        for batch in own.chunks(ANALYSES_PER_THREAD_IN_A_BATCH * self.jobs.threads()) {
            let mut tiles: Vec<BakedTile> = batch.iter().map(|key| baked[key].0.clone()).collect();
            let hash = |tile: &BakedTile| {
                let horizon = measures.horizon(TileRange::of(tile.id.key)).keys();
                digest::of_analysis(tile.id.key, horizon.filter_map(|key| Some(&baked.get(&key)?.1)))
            };
            if let Some(cache) = &mut self.extras.cache {
                for tile in tiles.iter_mut().filter(|tile| tile.mesh.is_some()) {
                    let read = |entry: Vec<u8>| BakedTile::from_cache_entry(&entry, &hash(tile), tile.id, self.recipe);
                    tile.analysis = cache.get(&hash(tile)).and_then(read).and_then(|cached| cached.analysis);
                }
            }
            let mut missing: Vec<_> =
                tiles.iter_mut().filter(|at| at.mesh.is_some() && at.analysis.is_none()).collect();
            if survey.is_none() && !missing.is_empty() {
                survey = Some(self.survey(work, measures, &baked)?);
            }
            self.jobs.for_each(missing.iter_mut(), &mut self.scratch, |tile, _| {
                tile.analysis = survey.as_ref().and_then(|survey| survey.analyse(tile));
            });
            self.report.tiles_analysed += missing.len();
            if let Some(cache) = &mut self.extras.cache {
                for tile in missing {
                    let alone = BakedTile { analysis: tile.analysis.clone(), ..BakedTile::empty(tile.id) };
                    cache.put(&hash(tile), &alone.to_cache_entry(&hash(tile), self.recipe)?);
                }
            }
            tiles.into_iter().try_for_each(&mut *self.deliver)?;
            done += batch.len();
            self.progress(
                work.baker.size,
                shares.start + (shares.end - shares.start) * done as f32 / own.len() as f32,
            )?;
        }
        Ok(())
    }

    fn survey(&mut self, work: Work, measures: &Measures, baked: &Baked) -> Result<Survey> {
        let (Work { baker, level, scene, .. }, mut triangles) = (work, Vec::new());
        for &key in baked.keys() {
            triangles.extend(baker.sight_near(level, scene, key, &mut self.scratch[0])?);
        }
        let tiles: Vec<&BakedTile> = baked.values().map(|(tile, _)| tile).collect();
        Survey::new(measures, &tiles, triangles, self.jobs)
    }
}
