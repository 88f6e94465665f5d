//! A baked tile as an entry in a cache: a small file of its chunks, under the hash of what it was baked from.

use super::baked::check_labels;
use super::container::{Excerpt, Header, Kind, Label};
use super::{BakedTile, FileWriter, Recipe, TileId};
use crate::error::Result;

impl BakedTile {
    pub(crate) fn to_cache_entry(&self, hash: &[u8], recipe: &Recipe) -> Result<Vec<u8>> {
        FileWriter::in_memory(|file| {
            file.add_bytes(Label::of_level(Kind::CACHED), hash)?;
            self.add_to(file, recipe)
        })
    }

    /// Nothing if the entry is damaged in any way, or was stored for another hash.
    pub(crate) fn from_cache_entry(bytes: &[u8], hash: &[u8], id: TileId, recipe: &Recipe) -> Option<Self> {
        let file = Excerpt { offset: 0, bytes };
        let entries = Header::read(bytes).ok()?.read_table(file).ok()?;
        let (stamp, chunks) = entries.split_first()?;
        if stamp.bytes(file).ok()? != hash || chunks.iter().any(|entry| entry.label.tile != Some(id)) {
            return None;
        }
        check_labels(id, chunks, recipe).and_then(|()| Self::read(id, chunks.iter(), file, recipe)).ok()
    }
}
