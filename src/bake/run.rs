//! Takes a level's tiles in the order of the file, a batch at a time, and hands each on when its batch is done.

use std::cmp::Reverse;

use super::input::{Scene, union};
use super::tile::{Scratch, TileBaker};
use super::{BakeExtras, BakeReport, Level, Regions, Source};
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::Bounds;
use crate::jobs::Jobs;
use crate::pathdata::{BLOCK_TILES, BakedTile, Recipe, TileKey, TileRange, host_failure, is_a_box};

/// Progress is reported between batches, on the calling thread, so this bounds how long a cancellation takes.
const TILES_PER_THREAD_IN_A_BATCH: usize = 32;

struct Run<'a, 'b> {
    recipe: &'a Recipe,
    jobs: &'a Jobs,
    extras: BakeExtras<'b>,
    deliver: &'a mut dyn FnMut(BakedTile) -> Result<()>,
    scratch: Vec<Scratch>,
    report: BakeReport,
}

/// Fills in only the report's counts of tiles.
pub(super) fn run(
    mut source: Source,
    recipe: &Recipe,
    jobs: &Jobs,
    extras: BakeExtras,
    deliver: &mut dyn FnMut(BakedTile) -> Result<()>,
) -> Result<BakeReport> {
    let geometry = match &source {
        Source::Level(level) => level.extent,
        Source::Regions(regions) if is_a_box(&regions.extent) => Some(regions.extent),
        Source::Regions(_) => return Err(Error::invalid("extent must be finite, with min at or below max")),
    };
    let extent = union(geometry, Bounds::around(recipe.waypoints.iter().copied()));
    let extent = extent.ok_or_else(|| Error::invalid("the level has no triangles and no waypoints"))?;
    let with_tiles = |size| TileBaker::new(recipe, size).and_then(|baker| Ok((baker.rules.tiles_for(extent)?, baker)));
    let sizes = (0..recipe.sizes.len()).map(with_tiles).collect::<Result<Vec<_>>>()?;

    let mut run = Run { recipe, jobs, extras, deliver, scratch: jobs.scratch(), report: BakeReport::default() };
    run.progress(0, 0.0)?;
    for (tiles, baker) in &sizes {
        match &mut source {
            Source::Level(level) => run.whole_level(baker, level, *tiles)?,
            Source::Regions(regions) => run.by_regions(baker, regions, *tiles)?,
        }
    }
    run.progress(sizes.len(), 0.0)?;
    Ok(run.report)
}

impl Run<'_, '_> {
    fn progress(&mut self, size: usize, share_of_size: f32) -> Result<()> {
        let share = (size as f32 + share_of_size) / self.recipe.sizes.len() as f32;
        if self.extras.progress.as_mut().is_none_or(|progress| progress(share)) {
            return Ok(());
        }
        Err(Error::new(ErrorKind::Cancelled, "the bake was cancelled"))
    }

    /// Deals the items out to the shards in turn, and keeps this shard's.
    fn own_share<T>(&self, items: impl Iterator<Item = T>) -> Vec<T> {
        let (number, count) = self.extras.shard.map_or((1, 1), |shard| (shard.number, shard.count));
        items.skip(number as usize - 1).step_by(count as usize).collect()
    }

    fn whole_level(&mut self, baker: &TileBaker, level: &Level, tiles: TileRange) -> Result<()> {
        let scene = Scene::new(level, &baker.rules, tiles, self.jobs)?;
        self.progress(baker.size, 0.05)?;
        let keys = blocks(tiles).flat_map(TileRange::keys);
        let keys = self.own_share(keys.filter(|&key| baker.weight(level, &scene, key) > 0));
        let mut done = 0;
        for batch in keys.chunks(TILES_PER_THREAD_IN_A_BATCH * self.jobs.threads()) {
            self.batch(baker, level, &scene, batch)?;
            done += batch.len();
            self.progress(baker.size, 0.05 + 0.9 * done as f32 / keys.len() as f32)?;
        }
        Ok(())
    }

    fn by_regions(&mut self, baker: &TileBaker, regions: &mut Regions, tiles: TileRange) -> Result<()> {
        let blocks = self.own_share(blocks(tiles));
        for (index, &block) in blocks.iter().enumerate() {
            let (mut level, region) = (Level::new(), baker.rules.looked_at(block));
            let what = format!("the region from x {:.0}, z {:.0} could not be given", region.min.x, region.min.z);
            host_failure(&what, (regions.geometry)(region, &mut level))?;
            let scene = Scene::new(&level, &baker.rules, block, self.jobs)?;
            let keys: Vec<TileKey> = block.keys().filter(|&key| baker.weight(&level, &scene, key) > 0).collect();
            self.batch(baker, &level, &scene, &keys)?;
            self.progress(baker.size, (index + 1) as f32 / blocks.len() as f32)?;
        }
        Ok(())
    }

    fn batch(&mut self, baker: &TileBaker, level: &Level, scene: &Scene, keys: &[TileKey]) -> Result<()> {
        let (mut tiles, mut hashes) = (vec![None; keys.len()], Vec::new());
        if let Some(cache) = &mut self.extras.cache {
            let hashed = self.jobs.map(keys, &mut self.scratch, |&key, scratch| baker.hash(level, scene, key, scratch));
            hashes = hashed.into_iter().collect::<Result<_>>()?;
            for ((tile, hash), &key) in tiles.iter_mut().zip(&hashes).zip(keys) {
                let read = |entry: Vec<u8>| BakedTile::from_cache_entry(&entry, hash, baker.id(key), self.recipe);
                *tile = cache.get(hash).and_then(read);
            }
        }
        let mut missing: Vec<usize> = (0..keys.len()).filter(|&index| tiles[index].is_none()).collect();
        // The heaviest go first, so that no thread is left with one of them at the end.
        missing.sort_by_cached_key(|&index| Reverse(baker.weight(level, scene, keys[index])));
        let baked =
            self.jobs.map(&missing, &mut self.scratch, |&i, scratch| baker.bake(level, scene, keys[i], scratch));
        for (&index, tile) in missing.iter().zip(baked) {
            let tile = tiles[index].insert(tile?);
            if let Some(cache) = &mut self.extras.cache {
                cache.put(&hashes[index], &tile.to_cache_entry(&hashes[index], self.recipe)?);
            }
        }
        self.report.tiles_baked += missing.len();
        self.report.tiles_cached += keys.len() - missing.len();
        tiles.into_iter().flatten().try_for_each(&mut *self.deliver)
    }
}

/// The range cut into the file's blocks, in their order.
fn blocks(tiles: TileRange) -> impl Iterator<Item = TileRange> {
    let block_of = |key: TileKey| TileKey { x: key.x.div_euclid(BLOCK_TILES), z: key.z.div_euclid(BLOCK_TILES) };
    let corner = |block: TileKey, by: i32| TileKey { x: block.x * BLOCK_TILES + by, z: block.z * BLOCK_TILES + by };
    let blocks = TileRange { min: block_of(tiles.min), max: block_of(tiles.max) }.keys();
    let parts = blocks.map(move |block| TileRange { min: corner(block, 0), max: corner(block, BLOCK_TILES - 1) });
    parts.map(move |part| part.within(tiles)).filter(|part| part.count() > 0)
}
