//! A level's triangles on the integer lattice. Rounding once, here, is why every tile sees the same geometry.

use glam::DVec3;

use super::{AREA_BLOCKED, Level};
use crate::bake::settings::Rules;
use crate::error::{Error, Result, reserve};
use crate::geometry::Bounds;
use crate::geometry::lattice::MAX_COORDINATE;
use crate::pathdata::TileRange;
use crate::surface::{Snapped, repair};

pub(in crate::bake) struct Soup<'a> {
    pub level: &'a Level,
    pub vertices: Vec<Snapped>,
    /// The level's own until a finished mesh is repaired.
    pub triangles: std::borrow::Cow<'a, [[u32; 3]]>,
    pub areas: std::borrow::Cow<'a, [u8]>,
    /// The tiles to be baked.
    pub tiles: TileRange,
}

impl<'a> Soup<'a> {
    pub(in crate::bake) fn new(level: &'a Level, rules: &Rules) -> Result<Self> {
        let grid = &rules.grid;
        let used = level.triangles.as_flattened().iter().map(|&vertex| level.vertices[vertex as usize]);
        let extent = Bounds::around(used).ok_or_else(|| Error::invalid("the level has no triangles"))?;
        let reach = f64::from(MAX_COORDINATE - 2 * grid.tile_steps()) / grid.steps_per_metre;
        let farthest = grid.plan(extent.min.abs().max(extent.max.abs())).max_element() / grid.steps_per_metre;
        if farthest > reach {
            return Err(Error::limit(format!(
                "the level reaches {farthest:.0} m from the origin, and with cells of {} m the limit is {reach:.0} m",
                grid.cell()
            )));
        }
        let snap = |position| Snapped::new(position, grid);
        let tiles_in =
            |Bounds { min, max }| TileRange { min: grid.tile_at(snap(min).point), max: grid.tile_at(snap(max).point) };
        let tiles = tiles_in(extent).within(tiles_in(rules.bounds.unwrap_or(extent)));
        tiles.check(grid).map_err(|cause| {
            let Bounds { min, max } = extent;
            Error::limit(format!("{cause}: it runs from {min:.0} to {max:.0}; look for a stray vertex or wrong units"))
        })?;
        let mut vertices = Vec::new();
        reserve(&mut vertices, level.vertices.len(), "vertices")?;
        vertices.extend(level.vertices.iter().map(|&vertex| snap(vertex)));
        Ok(Self { level, vertices, triangles: (&level.triangles).into(), areas: (&level.areas).into(), tiles })
    }

    /// Readies the triangles to be taken as the navigation mesh itself.
    pub(in crate::bake) fn repair(&mut self, rules: &Rules) {
        let level = self.level;
        let is_wanted = |&index: &usize| {
            let centre = level.corners(index).iter().sum::<DVec3>() / 3.0;
            level.areas[index] != AREA_BLOCKED && rules.bounds.is_none_or(|bounds| bounds.contains(centre))
        };
        let wanted = (0..level.triangles.len()).filter(is_wanted).map(|i| (level.triangles[i], level.areas[i]));
        let (triangles, areas): (Vec<_>, Vec<_>) = repair::repair(&self.vertices, wanted).into_iter().unzip();
        (self.triangles, self.areas) = (triangles.into(), areas.into());
    }

    pub(in crate::bake) fn corners(&self, triangle: u32) -> [Snapped; 3] {
        self.triangles[triangle as usize].map(|vertex| self.vertices[vertex as usize])
    }
}
