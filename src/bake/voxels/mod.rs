//! Finds the cells of one tile where the agent can stand.
//!
//! [`raster`] drops each [`triangle`] into [`columns`] of solid spans. The tops of those that can be walked on, and that
//! are not [`inside`] a closed solid, become [`floors`], each joined to its neighbours. [`erosion`] then keeps the
//! floors that are a body's radius from every wall and ledge. Only plan is cut into cells; heights keep their
//! millimetres.

mod columns;
mod erosion;
mod floors;
mod inside;
mod raster;
mod triangle;

pub(super) use columns::{Columns, Span};
pub(super) use floors::{EAST, Floors, NONE, NORTH, SOUTH, WEST};
use inside::Crossings;

use super::input::{Face, Solids};
use super::rules::Rules;
use crate::error::Result;
use crate::pathdata::TileKey;

/// The square of cells that a tile looks at: its own, and a margin all round.
#[derive(Clone, Copy, Default)]
pub(super) struct Window {
    /// The grid's number for the window's first cell.
    pub x: i32,
    pub z: i32,
    pub side: i32,
    pub margin: i32,
}

impl Window {
    fn columns(&self) -> usize {
        (self.side * self.side) as usize
    }
}

/// Memory that one thread reuses from tile to tile.
#[derive(Default)]
pub(super) struct Scratch {
    columns: Columns,
    crossings: Crossings,
    floors: Floors,
}

pub(super) fn find_floors<'a>(
    key: TileKey,
    faces: &[Face],
    solids: &Solids,
    rules: &Rules,
    Scratch { columns, crossings, floors }: &'a mut Scratch,
) -> Result<(&'a mut Floors, &'a Columns)> {
    let (cells, margin) = (rules.grid.tile_cells as i32, rules.margin);
    let window = Window { x: key.x * cells - margin, z: key.z * cells - margin, side: cells + 2 * margin, margin };
    columns.reset(window.columns(), rules.height);
    crossings.reset(window.columns());
    raster::rasterize(faces, window, rules, columns, crossings)?;
    floors.gather(window, columns, rules, |column, y| crossings.is_in_solid(column, y, solids))?;
    floors.join(rules);
    floors.drop_false_ground(rules);
    erosion::erode(floors, rules.radius_cells);
    if let Some(bounds) = rules.bounds {
        floors.crop(bounds, &rules.grid);
    }
    Ok((floors, columns))
}
