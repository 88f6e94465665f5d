//! A number for each cell, which fades with time and outlasts changes to the ground.

use std::sync::Arc;

use super::{CellId, Ground, TileCells};
use crate::navigation::bytes_of;

/// Numbers nearer to zero than this are zero, which also keeps them from becoming slow denormals.
const FAINT: f32 = 1e-12;

/// The numbers of one tile, as they stood at one time. Fading is worked out when they are read.
struct Sheet {
    /// What the numbers are for, which is the tile's cells as they were when it was last loaded.
    cells: Arc<TileCells>,
    values: Vec<f32>,
    time: f64,
}

/// It takes room only for the tiles that have been written to. Time never runs backward in it.
pub(crate) struct CellMap {
    /// In seconds; infinite for numbers that last.
    half_life: f64,
    /// By tile.
    sheets: Vec<Option<Sheet>>,
}

fn faded(value: f32, share: f32) -> f32 {
    if (value * share).abs() < FAINT { 0.0 } else { value * share }
}

impl Sheet {
    #[inline]
    fn fade(&mut self, half_life: f64, now: f64) {
        if self.time != now {
            let share = CellMap::share_left(half_life, now - std::mem::replace(&mut self.time, now));
            self.values.iter_mut().for_each(|value| *value = faded(*value, share));
        }
    }

    /// Gives each new cell the number of the nearest old cell in its square and on its storey. A tile that is not loaded
    /// keeps its numbers for when it is again.
    #[inline]
    fn follow(&mut self, ground: Ground, tile: u32) {
        let (old, new, storey) = (&self.cells, ground.tile(tile), ground.0.mesh.agent.height);
        if Arc::ptr_eq(old, new) || new.cells.is_empty() {
            return;
        }
        let carried = new.cells.iter().map(|cell| {
            let indices = old.pieces_in(cell.square).iter().map(|&(_, index)| index as usize);
            let offsets = indices.map(|index| (old.cells[index].centre - cell.centre, self.values[index]));
            let on_storey = offsets.filter(|(offset, _)| offset.y.abs() < storey);
            on_storey.min_by_key(|(offset, _)| offset.length_squared().to_bits()).map_or(0.0, |(_, value)| value)
        });
        (self.values, self.cells) = (carried.collect(), Arc::clone(new));
    }
}

impl CellMap {
    pub(crate) fn new(half_life: f64) -> Self {
        Self { half_life, sheets: Vec::new() }
    }

    fn share_left(half_life: f64, seconds: f64) -> f32 {
        libm::exp2f((-seconds / half_life) as f32)
    }

    /// The map must have followed every change to the ground.
    pub(crate) fn get(&self, cell: CellId, now: f64) -> f32 {
        let Some(Some(sheet)) = self.sheets.get(cell.tile as usize) else { return 0.0 };
        let value = sheet.values.get(cell.index as usize).copied().unwrap_or(0.0);
        if value == 0.0 { 0.0 } else { faded(value, Self::share_left(self.half_life, now - sheet.time)) }
    }

    pub(crate) fn get_mut(&mut self, ground: Ground, cell: CellId, now: f64) -> &mut f32 {
        if self.sheets.len() <= cell.tile as usize {
            self.sheets.resize_with(ground.0.mesh.tiles.len(), || None);
        }
        let sheet = self.sheets[cell.tile as usize].get_or_insert_with(|| {
            let cells = Arc::clone(ground.tile(cell.tile));
            Sheet { values: vec![0.0; cells.cells.len()], cells, time: now }
        });
        sheet.follow(ground, cell.tile);
        sheet.fade(self.half_life, now);
        &mut sheet.values[cell.index as usize]
    }

    /// Every loaded cell whose number is not zero, in a fixed order.
    pub(crate) fn iter(&self, ground: Ground, now: f64) -> impl Iterator<Item = (CellId, f32)> {
        let sheets = self.sheets.iter().zip(0..).filter_map(|(sheet, tile)| Some((sheet.as_ref()?, tile)));
        let loaded = sheets.filter(move |&(sheet, tile)| Arc::ptr_eq(&sheet.cells, ground.tile(tile)));
        let cells = loaded.flat_map(move |(sheet, tile)| {
            let share = Self::share_left(self.half_life, now - sheet.time);
            sheet.values.iter().zip(0..).map(move |(&value, index)| (CellId { tile, index }, faded(value, share)))
        });
        cells.filter(|&(_, value)| value != 0.0)
    }

    pub(crate) fn clear(&mut self) {
        self.sheets.iter_mut().flatten().for_each(|sheet| sheet.values.fill(0.0));
    }

    pub(crate) fn set_half_life(&mut self, half_life: f64, now: f64) {
        self.sheets.iter_mut().flatten().for_each(|sheet| sheet.fade(self.half_life, now));
        self.half_life = half_life;
    }

    /// Carries the numbers of each rebuilt tile over to its new cells.
    pub(crate) fn follow(&mut self, ground: Ground) {
        for (sheet, tile) in self.sheets.iter_mut().zip(0..) {
            sheet.iter_mut().for_each(|sheet| sheet.follow(ground, tile));
        }
    }

    pub(crate) fn memory(&self) -> usize {
        bytes_of(&self.sheets) + self.sheets.iter().flatten().map(|sheet| bytes_of(&sheet.values)).sum::<usize>()
    }
}
