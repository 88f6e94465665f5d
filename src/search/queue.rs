//! The open list of a best-first search.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Gives back the cheapest item first; of equally cheap ones, the lowest.
#[derive(Default)]
pub(crate) struct Queue {
    /// Floats that are not negative order as their bits do, so cost and item compare as one integer.
    heap: BinaryHeap<Reverse<u64>>,
}

impl Queue {
    pub(crate) fn clear(&mut self) {
        self.heap.clear();
    }

    pub(crate) fn push(&mut self, cost: f32, item: u32) {
        debug_assert!(cost >= 0.0);
        self.heap.push(Reverse(u64::from(cost.abs().to_bits()) << 32 | u64::from(item)));
    }

    pub(crate) fn pop(&mut self) -> Option<(f32, u32)> {
        self.heap.pop().map(|Reverse(entry)| (f32::from_bits((entry >> 32) as u32), entry as u32))
    }
}
