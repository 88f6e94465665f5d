//! The closed list of a search that touches a small part of a large graph.

use std::collections::HashSet;
use std::hash::{BuildHasherDefault, Hasher};

/// A set of ids. It cannot be iterated, so hash order never reaches a result.
#[derive(Default)]
pub(crate) struct Visited(HashSet<u64, BuildHasherDefault<Multiplier>>);

impl Visited {
    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    pub(crate) fn reserve(&mut self, ids: usize) {
        self.0.reserve(ids.saturating_sub(self.0.len()));
    }

    pub(crate) fn memory(&self) -> usize {
        self.0.capacity() * (size_of::<u64>() + 1)
    }

    /// Adds the id, and says whether it is new.
    pub(crate) fn insert(&mut self, id: u64) -> bool {
        self.0.insert(id)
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
