//! The closed list of a search that touches a small part of a large graph.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

/// A set of ids. It cannot be iterated, so hash order never reaches a result.
#[derive(Default)]
pub(crate) struct Visited(HashMap<u64, [f32; 2], BuildHasherDefault<Multiplier>>);

impl Visited {
    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    pub(crate) fn reserve(&mut self, ids: usize) {
        self.0.reserve(ids.saturating_sub(self.0.len()));
    }

    pub(crate) fn memory(&self) -> usize {
        self.0.capacity() * (size_of::<(u64, [f32; 2])>() + 1)
    }

    /// Adds the id, and says whether it is new.
    pub(crate) fn insert(&mut self, id: u64) -> bool {
        self.0.insert(id, [0.0; 2]).is_none()
    }

    /// Keeps the least of two costs for the id, and says whether it is new or either fell by more than `margin`.
    pub(crate) fn improves(&mut self, id: u64, costs: [f32; 2], margin: f32) -> bool {
        let least = self.0.entry(id).or_insert([f32::INFINITY; 2]);
        let improves = costs[0] + margin < least[0] || costs[1] + margin < least[1];
        *least = [least[0].min(costs[0]), least[1].min(costs[1])];
        improves
    }
}

#[derive(Default)]
struct Multiplier(u64);

impl Hasher for Multiplier {
    fn finish(&self) -> u64 {
        self.0 ^ (self.0 >> 32)
    }

    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(u64::from(byte)));
    }

    fn write_u64(&mut self, id: u64) {
        self.0 = (self.0 ^ id).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    }
}
