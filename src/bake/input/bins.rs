//! The triangles that touch each tile or its margin.

use super::Soup;
use crate::bake::settings::Rules;
use crate::error::{Error, Result, reserve};
use crate::geometry::lattice::{Point, ceil, floor, x_range_between};
use crate::pathdata::{STEPS_PER_CELL, TileKey, TileRange};

/// The most pairs of a tile and a triangle that touches it.
const MAX_OVERLAPS: usize = 1 << 28;

pub(in crate::bake) struct Bins {
    tiles: TileRange,
    /// Each in the level's own order, so that neighbouring tiles settle ties alike.
    triangles: Vec<Vec<u32>>,
}

impl Bins {
    pub(in crate::bake) fn new(soup: &Soup, rules: &Rules) -> Result<Self> {
        let mut bins = Self { tiles: soup.tiles, triangles: vec![Vec::new(); soup.tiles.count() as usize] };
        let (side, margin) = (rules.grid.tile_steps(), rules.margin * STEPS_PER_CELL);
        let mut overlaps = 0;
        for triangle in 0..soup.triangles.len() as u32 {
            let [a, b, c] = soup.corners(triangle).map(|corner| corner.point);
            let min = Point { x: a.x.min(b.x).min(c.x) - margin, z: a.z.min(b.z).min(c.z) - margin };
            let max = Point { x: a.x.max(b.x).max(c.x) + margin, z: a.z.max(b.z).max(c.z) + margin };
            let around = TileRange { min: rules.grid.tile_at(min), max: rules.grid.tile_at(max) }.within(soup.tiles);
            for z in around.min.z..=around.max.z {
                let mut row = TileRange { min: TileKey { z, ..around.min }, max: TileKey { z, ..around.max } };
                if around.count() > 4 {
                    let (near, far) = (f64::from(z * side - margin), f64::from((z + 1) * side + margin));
                    let (least, greatest) = x_range_between(&[a, b, c], near, far);
                    row.min.x = row.min.x.max(floor(least).saturating_sub(margin).div_euclid(side));
                    row.max.x = row.max.x.min(ceil(greatest).saturating_add(margin).div_euclid(side));
                }
                overlaps += row.count() as usize;
                if overlaps > MAX_OVERLAPS {
                    return Err(Error::limit(format!(
                        "the level's triangles cover more than {MAX_OVERLAPS} tiles between them; are its units metres?"
                    )));
                }
                for index in row.keys().filter_map(|key| soup.tiles.index(key)) {
                    reserve(&mut bins.triangles[index], 1, "more triangles in a tile")?;
                    bins.triangles[index].push(triangle);
                }
            }
        }
        Ok(bins)
    }

    pub(in crate::bake) fn occupied(&self) -> impl Iterator<Item = TileKey> {
        self.tiles.keys().filter(|&key| !self.triangles(key).is_empty())
    }

    pub(in crate::bake) fn triangles(&self, key: TileKey) -> &[u32] {
        self.tiles.index(key).map_or(&[], |index| &self.triangles[index])
    }
}
