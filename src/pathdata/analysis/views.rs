//! A tile's share of the table of which areas may see which.

use super::Squares;
use crate::error::Result;
use crate::pathdata::TileKey;
use crate::pathdata::bytes::{Reader, Writer};
use crate::pathdata::tile::require;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Views {
    pub squares: Squares,
    /// In the order of their squares.
    pub areas: Vec<Area>,
    /// The tiles that the table speaks of, in the order of their keys. Any other may be seen.
    pub listings: Vec<Listing>,
    /// A bit for each pair, from the lowest of each byte: set if the one cannot see the other.
    pub hidden: Vec<u8>,
}

/// The ground of one square, between two heights in millimetres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Area {
    pub square: u16,
    pub low: i32,
    pub high: i32,
}

/// A block of the table, with a row for each of this tile's areas and a column for each of another's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Listing {
    pub key: TileKey,
    pub columns: u16,
    /// Each block starts where the one before it ends.
    pub first_bit: u64,
}

impl Views {
    /// A table that rules nothing out.
    pub(crate) const NONE: Self =
        Self { squares: Squares(1), areas: Vec::new(), listings: Vec::new(), hidden: Vec::new() };

    /// The area of a square whose heights are within `slack` of `y`.
    pub(crate) fn area_at(&self, square: u16, y: i32, slack: i32) -> Option<usize> {
        let first = self.areas.partition_point(|area| area.square < square);
        let mut own = self.areas[first..].iter().take_while(|area| area.square == square);
        let index = own.position(|area| area.low <= y.saturating_add(slack) && area.high >= y.saturating_sub(slack))?;
        Some(first + index)
    }

    /// Whether this tile's area `own` cannot see the area `other` of the tile at `key`.
    pub(crate) fn hides(&self, own: usize, key: TileKey, other: usize) -> bool {
        let Ok(index) = self.listings.binary_search_by_key(&key, |listing| listing.key) else { return false };
        let Listing { columns, first_bit, .. } = self.listings[index];
        let bit = first_bit + own as u64 * u64::from(columns) + other as u64;
        other < columns.into() && self.hidden[(bit / 8) as usize] >> (bit % 8) & 1 != 0
    }

    pub(super) fn memory(&self) -> usize {
        size_of_val(&self.areas[..]) + size_of_val(&self.listings[..]) + self.hidden.len()
    }

    pub(super) fn write(&self, writer: &mut Writer) {
        writer.u8(self.squares.0);
        writer.list(&self.areas, |writer, area| {
            writer.u16(area.square);
            writer.i32(area.low);
            writer.i32(area.high);
        });
        writer.list(&self.listings, |writer, listing| {
            writer.i32(listing.key.x);
            writer.i32(listing.key.z);
            writer.u16(listing.columns);
        });
        writer.list(&self.hidden, |writer, &byte| writer.u8(byte));
    }

    pub(super) fn read(reader: &mut Reader) -> Result<Self> {
        let squares = Squares::read(reader)?;
        let areas = reader.list(10, |r| Ok(Area { square: r.u16()?, low: r.i32()?, high: r.i32()? }))?;
        let mut listings = reader
            .list(10, |r| Ok(Listing { key: TileKey { x: r.i32()?, z: r.i32()? }, columns: r.u16()?, first_bit: 0 }))?;
        let (hidden, mut bits) = (reader.list(1, Reader::u8)?, 0u64);
        for listing in &mut listings {
            listing.first_bit = bits;
            bits = bits.saturating_add(areas.len() as u64 * u64::from(listing.columns));
        }
        let is_sound = |area: &Area| squares.holds(area.square) && area.low <= area.high;
        require(areas.is_sorted_by_key(|a| a.square) && areas.iter().all(is_sound), "its areas are out of place")?;
        require(listings.is_sorted_by(|a, b| a.key < b.key), "the tiles that it sees are repeated or out of order")?;
        require(bits.div_ceil(8) == hidden.len() as u64, "the lengths of its lists disagree")?;
        Ok(Self { squares, areas, listings, hidden })
    }
}
