//! Where each streamed tile lies, in the file and in the world. A tile's number is its place in the file.

use std::ops::Range;

use glam::{DVec2, Vec3Swizzles};

use super::{ByteRange, Interest};
use crate::error::Result;
use crate::pathdata::container::{Entry, Excerpt, Kind};
use crate::pathdata::index::Index;
use crate::pathdata::{BakedTile, Recipe, TileId};

/// How much nearer a tile counts once it is chosen, in tiles.
const HYSTERESIS: f64 = 0.5;

pub(super) struct Listing {
    pub id: TileId,
    pub range: ByteRange,
    entries: Range<usize>,
}

pub(super) struct Catalogue {
    recipe: Recipe,
    /// Those of the chunks that are not resident.
    entries: Vec<Entry>,
    pub tiles: Vec<Listing>,
    /// For each size, the tiles' numbers in the order of their keys.
    by_row: Vec<Vec<usize>>,
}

impl Catalogue {
    pub(super) fn new(Index { recipe, mut entries }: Index) -> Self {
        entries.retain(|entry| !entry.label.is_resident());
        entries.shrink_to_fit();
        let (mut tiles, mut by_row, mut next) = (Vec::new(), vec![Vec::new(); recipe.sizes.len()], 0);
        for chunks in entries.chunk_by(|a, b| a.label.tile == b.label.tile) {
            let (offset, own) = (chunks[0].offset, next..next + chunks.len());
            next = own.end;
            let Some(id) = chunks[0].label.tile else { continue };
            by_row[id.size].push(tiles.len());
            let range = ByteRange { offset, length: chunks[chunks.len() - 1].end() - offset };
            tiles.push(Listing { id, range, entries: own });
        }
        by_row.iter_mut().for_each(|numbers| numbers.sort_by_key(|&number| tiles[number].id.key));
        Self { recipe, entries, tiles, by_row }
    }

    /// The tiles within reach of the points, nearest first.
    pub(super) fn rank(&self, interests: &[Interest], is_chosen: impl Fn(usize) -> bool) -> Vec<usize> {
        let mut near = Vec::new();
        for ((_, grid), numbers) in self.recipe.sizes.iter().zip(&self.by_row) {
            let side = grid.tile_size();
            let corner = |number: usize| {
                let key = self.tiles[number].id.key;
                DVec2::new(f64::from(key.x), f64::from(key.z)) * side
            };
            for &Interest { position, radius } in interests {
                let (centre, reach) = (position.xz(), radius + HYSTERESIS * side);
                let first = numbers.partition_point(|&number| corner(number).y + side < centre.y - reach);
                for &number in numbers[first..].iter().take_while(|&&number| corner(number).y <= centre.y + reach) {
                    let favour = if is_chosen(number) { HYSTERESIS * side } else { 0.0 };
                    let distance = centre.distance(centre.clamp(corner(number), corner(number) + side));
                    // Favour never puts a tile ahead of one that a point is in.
                    let rank = if distance == 0.0 { f64::MIN } else { distance - favour };
                    near.extend((distance - favour <= radius).then_some((number, rank)));
                }
            }
        }
        near.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        near.dedup_by_key(|(number, _)| *number);
        near.sort_by(|a, b| a.1.total_cmp(&b.1));
        near.into_iter().map(|(number, _)| number).collect()
    }

    /// The tiles that lie wholly within the bytes, or start where they do.
    pub(super) fn offered(&self, held: Excerpt) -> Range<usize> {
        let first = self.tiles.partition_point(|tile| tile.range.offset < held.offset);
        let is_offered =
            |Listing { range, .. }: &&Listing| range.offset == held.offset || range.offset + range.length <= held.end();
        first..first + self.tiles[first..].iter().take_while(is_offered).count()
    }

    pub(super) fn read(&self, number: usize, held: Excerpt) -> Result<BakedTile> {
        BakedTile::read(self.tiles[number].id, self.chunks(number).iter(), held, &self.recipe)
    }

    pub(super) fn has(&self, number: usize, kind: Kind) -> bool {
        self.chunks(number).iter().any(|entry| entry.label.kind == kind)
    }

    fn chunks(&self, number: usize) -> &[Entry] {
        &self.entries[self.tiles[number].entries.clone()]
    }
}
