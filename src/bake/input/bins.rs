//! The triangles that touch each tile or its margin.

use crate::bake::rules::Rules;
use crate::error::{Error, Result, reserve};
use crate::geometry::lattice::{Point, ceil, floor, x_range_between};
use crate::pathdata::{STEPS_PER_CELL, TileKey, TileRange};
use crate::surface::Snapped;

/// The most pairs of a tile and a triangle that touches it.
const MAX_OVERLAPS: usize = 1 << 28;

pub(super) struct Bins {
    tiles: TileRange,
    triangles: Vec<Vec<u32>>,
}

impl Bins {
    pub(super) fn new(vertices: &[Snapped], triangles: &[[u32; 3]], tiles: TileRange, rules: &Rules) -> Result<Self> {
        let mut bins = Self { tiles, triangles: vec![Vec::new(); tiles.count() as usize] };
        let (side, margin) = (rules.grid.tile_steps(), rules.margin * STEPS_PER_CELL);
        let mut overlaps = 0;
        for (corners, triangle) in triangles.iter().zip(0..) {
            let [a, b, c] = corners.map(|vertex| vertices[vertex as usize].point);
            let min = Point { x: a.x.min(b.x).min(c.x) - margin, z: a.z.min(b.z).min(c.z) - margin };
            let max = Point { x: a.x.max(b.x).max(c.x) + margin, z: a.z.max(b.z).max(c.z) + margin };
            let around = TileRange { min: rules.grid.tile_at(min), max: rules.grid.tile_at(max) }.within(tiles);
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
                for index in row.keys().filter_map(|key| tiles.index(key)) {
                    reserve(&mut bins.triangles[index], 1, "more triangles in a tile")?;
                    bins.triangles[index].push(triangle);
                }
            }
        }
        Ok(bins)
    }

    pub(super) fn triangles(&self, key: TileKey) -> &[u32] {
        self.tiles.index(key).map_or(&[], |index| &self.triangles[index])
    }
}
