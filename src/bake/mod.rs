//! The PathData generator: triangles in, tiles of convex polygons out.
//!
//! [`input`] gathers the triangles and sorts them into tiles. Each tile is then baked on its own: [`voxels`] finds the
//! cells where the agent can stand, and [`polygons`] covers them. A finished mesh skips the cells.
//!
//! Tiling cannot change connectivity, for two reasons. Whether a cell is walkable, and what it joins, depends only on
//! the geometry within a margin that every tile looks past its own border. And no later stage adds or cuts a join.

mod diagnose;
mod input;
mod polygons;
mod settings;
mod sight;
mod voxels;

use std::sync::Arc;

pub use diagnose::{Hint, diagnose, diagnose_units};
pub use input::{AREA_BLOCKED, AREA_HOLE, Heightfield, Level};
use input::{Bins, Soup};
pub use settings::BakeSettings;
use settings::Rules;

use crate::error::{Error, ErrorKind, Result};
use crate::jobs::Jobs;
use crate::pathdata::tile::Tile;
use crate::pathdata::{Contents, Layer, PathData, TileKey};
use crate::surface::cut;

/// Progress is reported between batches, on the calling thread, so this bounds how long a cancellation takes.
const TILES_PER_THREAD_IN_A_BATCH: usize = 32;

/// Bakes a level. A level with no room to stand gives PathData with no tiles; [`diagnose`] says why.
///
/// `progress` is called on this thread with the share done, from 0 to 1. If it returns false, the bake stops with
/// [`ErrorKind::Cancelled`].
pub fn bake(
    level: &Level,
    settings: &BakeSettings,
    jobs: &Jobs,
    progress: &mut dyn FnMut(f32) -> bool,
) -> Result<PathData> {
    let mut report = |share| match progress(share) {
        true => Ok(()),
        false => Err(Error::new(ErrorKind::Cancelled, "the bake was cancelled")),
    };
    let rules = Rules::new(settings)?;
    report(0.0)?;
    let mut soup = Soup::new(level, &rules)?;
    if settings.finished_mesh {
        soup.repair(&rules);
    }
    let (bins, solids) = jobs.both(|| Bins::new(&soup, &rules), || input::find_solids(level, &rules));
    let bins = bins?;
    report(0.05)?;

    let mut keys: Vec<TileKey> = bins.occupied().collect();
    // The heaviest go first, so that no thread is left with one of them at the end.
    keys.sort_by_key(|&key| std::cmp::Reverse(bins.triangles(key).len()));
    let mut scratch = jobs.scratch::<voxels::Scratch>();
    let (mut tiles, mut done) = (Vec::new(), 0);
    for batch in keys.chunks(TILES_PER_THREAD_IN_A_BATCH * jobs.threads()) {
        let baked = jobs.map(batch, &mut scratch, |&key, scratch| -> Result<Tile> {
            let triangles = bins.triangles(key);
            if settings.finished_mesh {
                let faces = triangles.iter().map(|&triangle| (soup.corners(triangle), soup.areas[triangle as usize]));
                return cut::tile(key, faces, &rules.grid);
            }
            polygons::cover(key, voxels::find_floors(key, triangles, &soup, &solids, &rules, scratch)?, &rules)
        });
        for tile in baked {
            tiles.extend(Some(tile?).filter(|tile| !tile.polygons.is_empty()));
        }
        done += batch.len();
        report(0.05 + 0.9 * done as f32 / keys.len() as f32)?;
    }
    tiles.sort_by_key(|tile| tile.key);
    debug_assert_eq!(tiles.iter().try_for_each(|tile| tile.validate(&rules.grid)), Ok(()));

    let with_sight = settings.tactics && !settings.finished_mesh;
    let sight = if with_sight { sight::gather(&soup, &rules) } else { Vec::new() };
    let tiles = tiles.into_iter().map(Arc::new).collect();
    let layer = Layer { agent: rules.agent, grid: rules.grid, tiles, coarse: Vec::new(), links: Vec::new() };
    report(1.0)?;
    Ok(PathData(Arc::new(Contents { layers: vec![layer], sight })))
}
