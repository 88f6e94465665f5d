//! Whether a point is inside a closed solid, told from where shells cross the vertical line through a cell's centre.

use super::columns::MAX_SPANS;
use super::floors::NONE;
use crate::bake::input::Solids;
use crate::error::{Error, Result, reserve};

#[derive(Clone, Copy)]
struct Crossing {
    shell: u32,
    y: i32,
    /// 1 where the shell faces up, -1 where it faces down.
    facing: i32,
    next: u32,
}

#[derive(Default)]
pub(super) struct Crossings {
    /// By column: the last crossing added, and the height of the highest.
    latest: Vec<u32>,
    highest: Vec<i32>,
    all: Vec<Crossing>,
    in_column: Vec<Crossing>,
}

impl Crossings {
    pub(super) fn reset(&mut self, columns: usize) {
        self.latest.clear();
        self.latest.resize(columns, NONE);
        self.highest.clear();
        self.highest.resize(columns, i32::MIN);
        self.all.clear();
    }

    pub(super) fn make_room(&mut self, crossings: usize) -> Result<()> {
        if self.all.len() + crossings > MAX_SPANS {
            return Err(Error::limit(format!("solids cover a tile's cells over {MAX_SPANS} times; use smaller tiles")));
        }
        reserve(&mut self.all, crossings, "more cells")
    }

    pub(super) fn add(&mut self, column: usize, shell: u32, y: i32, facing: i32) {
        let next = std::mem::replace(&mut self.latest[column], self.all.len() as u32);
        self.highest[column] = self.highest[column].max(y);
        self.all.push(Crossing { shell, y, facing, next });
    }

    /// The smallest shell around the point decides: a crate in a room is solid, and a cave in a hill is not.
    #[inline(always)]
    pub(super) fn is_in_solid(&mut self, column: usize, y: i32, solids: &Solids) -> bool {
        self.highest[column] > y && self.is_under_solid_shell(column, y, solids)
    }

    fn is_under_solid_shell(&mut self, column: usize, y: i32, solids: &Solids) -> bool {
        let first = self.all.get(self.latest[column] as usize);
        let crossings = std::iter::successors(first, |crossing| self.all.get(crossing.next as usize));
        self.in_column.clear();
        crossings.for_each(|&crossing| self.in_column.push(crossing));
        self.in_column.sort_unstable_by_key(|crossing| crossing.shell);
        let (mut smallest, mut solid) = (f64::MAX, false);
        for of_shell in self.in_column.chunk_by(|a, b| a.shell == b.shell) {
            let winding: i32 = of_shell.iter().filter(|crossing| crossing.y > y).map(|crossing| crossing.facing).sum();
            let through_a_crack = of_shell.iter().map(|crossing| crossing.facing).sum::<i32>() != 0;
            let volume = solids.volumes[of_shell[0].shell as usize].abs();
            if winding != 0 && !through_a_crack && (volume, winding < 0) < (smallest, !solid) {
                (smallest, solid) = (volume, winding > 0);
            }
        }
        solid
    }
}
