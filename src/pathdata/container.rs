//! The file's frame: a header, a table, and the chunks that it points to. `docs/pathdata.md` gives the layout.

use std::fmt;

use super::bytes::{Reader, Writer};
use super::{PATHDATA_FORMAT, TileKey};
use crate::error::{Error, Result};

/// The line ends show up a transfer in text mode, as in PNG's signature.
const MAGIC: [u8; 8] = *b"WITSPD\r\n";
const HEADER_BYTES: usize = 20;
const ENTRY_BYTES: usize = 32;
/// A reader that does not know the chunk's kind may skip it.
const OPTIONAL: u16 = 1;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Kind([u8; 4]);

impl Kind {
    pub(super) const LEVEL: Self = Self(*b"LEVL");
    pub(super) const MESH: Self = Self(*b"MESH");
    pub(super) const SIGHT: Self = Self(*b"SGHT");
}

pub(super) struct Chunk<'a> {
    pub kind: Kind,
    pub tile: TileKey,
    pub bytes: &'a [u8],
}

impl fmt::Display for Chunk<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "chunk {} of tile {}, {}", self.kind.0.escape_ascii(), self.tile.x, self.tile.z)
    }
}

/// The chunks that this version knows, each with its checksum verified.
pub(super) fn read(file: &[u8]) -> Result<Vec<Chunk<'_>>> {
    let table = read_table(file)?;
    let mut chunks = Vec::new();
    let mut end = (HEADER_BYTES + table.len()) as u64;
    for entry in table.chunks_exact(ENTRY_BYTES) {
        let mut entry = Reader::new(entry);
        let (kind, flags, agent_size) = (Kind(entry.array()?), entry.u16()?, entry.u16()?);
        let tile = TileKey { x: entry.i32()?, z: entry.i32()? };
        let (offset, length, checksum) = (entry.u64()?, entry.u32()?, entry.u32()?);
        // Chunks that overlapped would let a small file decode into any amount of memory.
        if offset < end {
            return Err(Error::bad_data("the PathData's chunks overlap; bake it again"));
        }
        end = offset.saturating_add(u64::from(length));
        if end > file.len() as u64 {
            return Err(truncated(file, end));
        }
        let chunk = Chunk { kind, tile, bytes: &file[offset as usize..end as usize] };
        if crc32fast::hash(chunk.bytes) != checksum {
            return Err(Error::bad_data(format!("the PathData is corrupted: the checksum of {chunk} is wrong")));
        }
        if [Kind::LEVEL, Kind::MESH, Kind::SIGHT].contains(&kind) && agent_size == 0 {
            chunks.push(chunk);
        } else if flags & OPTIONAL == 0 {
            return Err(Error::bad_data(format!("the PathData needs a later version of Wits, to read {chunk}")));
        }
    }
    Ok(chunks)
}

fn read_table(file: &[u8]) -> Result<&[u8]> {
    if file.is_empty() {
        return Err(Error::bad_data("the PathData is empty: it has no bytes"));
    }
    if !file.starts_with(&MAGIC[..file.len().min(MAGIC.len())]) {
        return Err(Error::bad_data(if file.starts_with(&MAGIC[..6]) {
            "the PathData's line ends were converted; store and transfer it as a binary file"
        } else {
            "these bytes are not PathData, which starts with \"WITSPD\"; bake the level first"
        }));
    }
    let header = file.get(MAGIC.len()..HEADER_BYTES).ok_or_else(|| truncated(file, HEADER_BYTES as u64))?;
    let mut header = Reader::new(header);
    let (format, entries, checksum) = (header.u32()?, header.u32()?, header.u32()?);
    if format != PATHDATA_FORMAT {
        return Err(Error::bad_data(format!(
            "the PathData has format {format}, and this version of Wits reads format {PATHDATA_FORMAT}"
        )));
    }
    let end = HEADER_BYTES as u64 + u64::from(entries) * ENTRY_BYTES as u64;
    if end > file.len() as u64 {
        return Err(truncated(file, end));
    }
    let table = &file[HEADER_BYTES..end as usize];
    if crc32fast::hash(table) != checksum {
        return Err(Error::bad_data("the PathData is corrupted: the checksum of its table is wrong"));
    }
    Ok(table)
}

fn truncated(file: &[u8], needed: u64) -> Error {
    Error::bad_data(format!("the PathData is truncated: it has {} bytes and needs at least {needed}", file.len()))
}

pub(super) struct Builder {
    table: Writer,
    /// Starts with room for the header and the table.
    file: Writer,
}

impl Builder {
    pub(super) fn new(chunks: usize) -> Self {
        Self { table: Writer::default(), file: Writer(vec![0; HEADER_BYTES + chunks * ENTRY_BYTES]) }
    }

    pub(super) fn add(&mut self, kind: Kind, tile: TileKey, write: impl FnOnce(&mut Writer)) {
        let offset = self.file.0.len();
        write(&mut self.file);
        let bytes = &self.file.0[offset..];
        self.table.0.extend(kind.0);
        self.table.u16(if kind == Kind::SIGHT { OPTIONAL } else { 0 });
        self.table.u16(0);
        self.table.i32(tile.x);
        self.table.i32(tile.z);
        self.table.u64(offset as u64);
        self.table.u32(bytes.len() as u32);
        self.table.u32(crc32fast::hash(bytes));
    }

    pub(super) fn finish(mut self) -> Vec<u8> {
        let mut head = Writer(MAGIC.to_vec());
        head.u32(PATHDATA_FORMAT);
        head.u32((self.table.0.len() / ENTRY_BYTES) as u32);
        head.u32(crc32fast::hash(&self.table.0));
        head.0.extend(self.table.0);
        self.file.0[..head.0.len()].copy_from_slice(&head.0);
        self.file.0
    }
}
