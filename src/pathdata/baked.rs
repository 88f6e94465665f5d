//! All that the baker makes of one tile. It is the unit of a file, a shard, a cache and a rebake.

use std::sync::Arc;

use super::bytes::{Reader, Writer};
use super::coarse::CoarseTile;
use super::container::{Entry, Excerpt, Kind, Label, OPTIONAL, RESIDENT, damaged};
use super::link::LinkEnd;
use super::markup::Marks;
use super::tile::Tile;
use super::{AnalysisTile, FileWriter, Grid, Link, Recipe, SightTile, TileId};
use crate::error::{Error, Result};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct BakedTile {
    pub id: TileId,
    /// Both are None where there is no ground.
    pub mesh: Option<Arc<Tile>>,
    pub coarse: Option<Arc<CoarseTile>>,
    /// The jumps, drops and vaults that start here.
    pub links: Vec<Link>,
    /// The ends of all links, found or placed, that lie on this tile's ground. In order, with none twice.
    pub ends: Vec<LinkEnd>,
    pub marks: Option<Arc<Marks>>,
    /// Only the first size has any.
    pub sight: Option<Arc<SightTile>>,
    /// Only the first size has any, and only where there is ground.
    pub analysis: Option<Arc<AnalysisTile>>,
}

impl BakedTile {
    pub(crate) fn empty(id: TileId) -> Self {
        Self {
            id,
            mesh: None,
            coarse: None,
            links: Vec::new(),
            ends: Vec::new(),
            marks: None,
            sight: None,
            analysis: None,
        }
    }

    pub(crate) fn add_to(&self, file: &mut FileWriter, recipe: &Recipe) -> Result<()> {
        let label = |kind, flags| Label { kind, flags, tile: Some(self.id) };
        if let Some(coarse) = &self.coarse {
            file.add(label(Kind::COARSE, RESIDENT), |writer| coarse.write(writer))?;
        }
        if !self.links.is_empty() || !self.ends.is_empty() {
            file.add(label(Kind::LINKS, RESIDENT), |writer| self.write_links(writer))?;
        }
        if let Some(marks) = &self.marks {
            file.add(label(Kind::MARKS, RESIDENT), |writer| marks.write(writer))?;
        }
        if let Some(mesh) = &self.mesh {
            file.add(label(Kind::MESH, 0), |writer| mesh.write(writer))?;
        }
        if let Some(sight) = &self.sight {
            let residence = if sight.reaches_far(&recipe.sizes[0].1) { RESIDENT } else { 0 };
            file.add(label(Kind::SIGHT, OPTIONAL | residence), |writer| sight.write(writer))?;
        }
        let Some(analysis) = &self.analysis else { return Ok(()) };
        file.add(label(Kind::ANALYSIS, OPTIONAL), |writer| analysis.write(writer))
    }

    /// Reads some or all of a tile's chunks, which [`check_labels`] has passed.
    pub(super) fn read<'a>(
        id: TileId,
        entries: impl Iterator<Item = &'a Entry>,
        held: Excerpt,
        recipe: &Recipe,
    ) -> Result<Self> {
        let (mut tile, key, grid) = (Self::empty(id), id.key, &recipe.sizes[id.size].1);
        for entry in entries {
            match entry.label.kind {
                Kind::COARSE => tile.coarse = Some(entry.decode(held, |r| CoarseTile::read(r, key, grid))?.into()),
                Kind::LINKS => entry.decode(held, |reader| tile.read_links(reader, grid))?,
                Kind::MARKS => tile.marks = Some(entry.decode(held, |r| Marks::read(r, key))?.into()),
                Kind::MESH => tile.mesh = Some(entry.decode(held, |r| Tile::read(r, key, grid))?.into()),
                Kind::SIGHT => tile.sight = Some(entry.decode(held, |r| SightTile::read(r, key, grid))?.into()),
                Kind::ANALYSIS => {
                    tile.analysis = Some(entry.decode(held, |r| AnalysisTile::read(r, key, grid))?.into())
                }
                _ => drop(entry.bytes(held)?),
            }
        }
        Ok(tile)
    }

    fn write_links(&self, writer: &mut Writer) {
        writer.list(&self.links, |writer, link| link.write(writer));
        writer.list(&self.ends, |writer, end| end.write(writer));
    }

    fn read_links(&mut self, reader: &mut Reader, grid: &Grid) -> Result<()> {
        self.links = reader.list(Link::BYTES, Link::read)?;
        self.ends = reader.list(LinkEnd::BYTES, LinkEnd::read)?;
        let mut points = self.links.iter().map(|link| link.from).chain(self.ends.iter().map(|end| end.position));
        let clusters = self.coarse.as_ref().map_or(0, |coarse| coarse.clusters.len());
        let fault = if !points.all(|point| grid.tile_under(point) == self.id.key) {
            "a link lies outside the tile"
        } else if !self.ends.is_sorted_by(|a, b| a.name() < b.name()) {
            "the ends of links are repeated or out of order"
        } else if self.ends.iter().any(|end| usize::from(end.cluster) >= clusters) {
            "a link ends in a cluster that is not there"
        } else {
            return Ok(());
        };
        Err(Error::bad_data(fault))
    }
}

/// Checks that one tile's entries are of a size that exists, and that those which this version knows come once each,
/// in order, and in the right part of the file.
pub(super) fn check_labels(id: TileId, entries: &[Entry], recipe: &Recipe) -> Result<()> {
    const KNOWN: [Kind; 6] = [Kind::COARSE, Kind::LINKS, Kind::MARKS, Kind::MESH, Kind::SIGHT, Kind::ANALYSIS];
    let mut previous = None;
    for Entry { label, .. } in entries {
        let rank = KNOWN.iter().position(|&kind| kind == label.kind);
        let is_placed_well = match label.kind {
            Kind::COARSE | Kind::LINKS | Kind::MARKS => label.is_resident(),
            Kind::MESH => !label.is_resident(),
            Kind::SIGHT => id.size == 0,
            Kind::ANALYSIS => id.size == 0 && !label.is_resident(),
            _ => skip_unknown(label).map(|()| true)?,
        };
        if !recipe.sizes.get(id.size).is_some_and(|(_, grid)| grid.holds(id.key)) {
            return Err(damaged(label, "there is no such agent size, or it lies too far from the origin"));
        }
        if !is_placed_well || rank.is_some() && rank <= previous {
            return Err(damaged(label, "it is repeated or out of place"));
        }
        previous = rank.or(previous);
    }
    let find = |kind| entries.iter().find(|entry| entry.label.kind == kind);
    if let Some(alone) = find(Kind::MESH).xor(find(Kind::COARSE)) {
        return Err(damaged(alone.label, "a mesh and its coarse graph must come together"));
    }
    Ok(())
}

pub(super) fn skip_unknown(label: &Label) -> Result<()> {
    if label.flags & OPTIONAL == 0 {
        return Err(Error::bad_data(format!("the PathData needs a later version of Wits, to read {label}")));
    }
    Ok(())
}
