//! What is solid above each cell, as spans from the bottom up.

use super::floors::NONE;
use crate::error::{Error, Result, reserve};

/// The most spans, and the most crossings of closed solids, in one tile.
pub(super) const MAX_SPANS: usize = 1 << 26;
/// In place of a height.
pub(super) const ABSENT: i32 = i32::MIN / 2;

/// Solid from `low` to `high`, or too cramped to matter. Heights are in millimetres.
#[derive(Clone, Copy)]
pub(in crate::bake) struct Span {
    pub low: i32,
    pub high: i32,
    /// The top of the highest surface in it that is level enough to walk on.
    pub tread: i32,
    /// The height of the highest such surface at the very centre of the cell.
    pub centre: i32,
    pub next: u32,
    /// How much the tread's surface rises across a cell.
    pub rise: u16,
    pub tread_area: u8,
    pub centre_area: u8,
}

impl Span {
    /// Of surfaces at the same height the higher area wins, so a game can paint areas onto a floor. No tie is left to
    /// the order of the triangles.
    fn absorb(&mut self, other: &Self) {
        (self.low, self.high) = (self.low.min(other.low), self.high.max(other.high));
        if other.tread == ABSENT {
            return;
        }
        let rank = |span: &Self| i64::from(span.tread) << 24 | i64::from(span.tread_area) << 16 | i64::from(span.rise);
        if rank(other) > rank(self) {
            (self.tread, self.tread_area, self.rise) = (other.tread, other.tread_area, other.rise);
        }
        if (other.centre, other.centre_area) > (self.centre, self.centre_area) {
            (self.centre, self.centre_area) = (other.centre, other.centre_area);
        }
    }
}

#[derive(Default)]
pub(in crate::bake) struct Columns {
    pub lowest: Vec<u32>,
    pub spans: Vec<Span>,
    /// Spans closer than this are one, so every gap that remains has room for the agent.
    headroom: i32,
}

impl Columns {
    pub(super) fn reset(&mut self, columns: usize, headroom: i32) {
        self.lowest.clear();
        self.lowest.resize(columns, NONE);
        self.spans.clear();
        self.headroom = headroom;
    }

    /// From the lowest up.
    #[inline(always)]
    pub(in crate::bake) fn spans_in(&self, column: usize) -> impl Iterator<Item = &Span> {
        let mut next = self.lowest[column];
        std::iter::from_fn(move || self.spans.get(next as usize).inspect(|span| next = span.next))
    }

    pub(super) fn make_room(&mut self, spans: usize) -> Result<()> {
        if self.spans.len() + spans > MAX_SPANS {
            return Err(Error::limit(format!("a tile has more than {MAX_SPANS} layers of cells; use smaller tiles")));
        }
        reserve(&mut self.spans, spans, "more cells")
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, column: usize, span: Span) {
        let (mut below, mut at) = (NONE, self.lowest[column]);
        while let Some(existing) = self.spans.get_mut(at as usize) {
            if span.low - existing.high >= self.headroom {
                (below, at) = (at, existing.next);
            } else if existing.low - span.high >= self.headroom {
                break;
            } else {
                let grows = span.high > existing.high && existing.next != NONE;
                existing.absorb(&span);
                if grows {
                    self.absorb_those_above(at as usize);
                }
                return;
            }
        }
        let new = self.spans.len() as u32;
        self.spans.push(Span { next: at, ..span });
        match self.spans.get_mut(below as usize) {
            Some(below) => below.next = new,
            None => self.lowest[column] = new,
        }
    }

    fn absorb_those_above(&mut self, at: usize) {
        while let Some(&above) = self.spans.get(self.spans[at].next as usize) {
            if above.low - self.spans[at].high >= self.headroom {
                return;
            }
            self.spans[at].absorb(&above);
            self.spans[at].next = above.next;
        }
    }
}
