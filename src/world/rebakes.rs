//! Bakes tiles anew from new triangles, a few in each step, and puts them all in place together.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::{NoticeKind, Outcome, World};
use crate::bake::{Level, Rebake};
use crate::error::Result;
use crate::geometry::Bounds;
use crate::navigation::{LinkId, NavMesh, TileChange};
use crate::pathdata::{BakedLink, BakedTile, PathData, TileKey};

pub(super) struct Rebakes {
    data: PathData,
    /// Each with its ticket, oldest first.
    waiting: VecDeque<(u32, Rebake)>,
    /// Those that the mesh has been given, each with the revision by which it is sure to have caught up.
    given: VecDeque<(u32, u64)>,
    issued: u32,
    /// The links that a bake found, by the agent size and the tile in which they start.
    found_links: BTreeMap<(usize, TileKey), Vec<LinkId>>,
    replaced: BTreeSet<(usize, TileKey)>,
}

impl Rebakes {
    /// The mesh must be fresh from the data.
    pub(super) fn new(data: &PathData, mesh: &NavMesh) -> Self {
        let mut found_links = BTreeMap::<_, Vec<_>>::new();
        for (size, layer) in data.0.layers.iter().enumerate() {
            let placed = layer.links.len() - data.0.found_links(size).len();
            for (id, link, _) in mesh.links().filter(|&(.., only)| only == Some(size)).skip(placed) {
                found_links.entry((size, layer.grid.tile_under(link.from))).or_default().push(id);
            }
        }
        let (waiting, given, replaced) = Default::default();
        Self { data: data.clone(), waiting, given, issued: 0, found_links, replaced }
    }

    pub(super) fn has_replaced(&self, size: usize, key: TileKey) -> bool {
        self.replaced.contains(&(size, key))
    }
}

impl World {
    /// The box whose geometry [`Self::rebake`] needs for a change within `changed`.
    pub fn rebake_needs(&self, changed: Bounds) -> Result<Bounds> {
        Rebake::needs(&self.rebakes.data, changed)
    }

    /// Starts to bake the tiles round a change anew; the arguments are those of [`Rebake::new`]. Their ground, the
    /// links that the bake finds and what blocks sight are replaced. Returns the ticket of the [`NoticeKind::Rebaked`]
    /// that follows. Rebakes take effect in the order in which they were started.
    pub fn rebake(&mut self, level: Level, changed: Bounds) -> Result<u32> {
        let (rebake, rebakes) = (Rebake::new(&self.rebakes.data, level, changed)?, &mut self.rebakes);
        rebakes.issued = rebakes.issued.wrapping_add(1).max(1);
        rebakes.waiting.push_back((rebakes.issued, rebake));
        Ok(rebakes.issued)
    }

    pub(super) fn advance_rebakes(&mut self, mut tiles: usize) {
        while let Some((ticket, mut rebake)) = self.rebakes.waiting.pop_front() {
            let before = rebake.remaining();
            let outcome = rebake.advance(tiles, &self.jobs);
            if outcome.is_ok() && rebake.remaining() > 0 {
                return self.rebakes.waiting.push_front((ticket, rebake));
            }
            tiles = tiles.saturating_sub(before);
            match outcome.and_then(|()| rebake.tiles().iter().try_for_each(|tile| self.replace_tile(tile))) {
                // A batch of earlier edits may be under way, and this one's comes next.
                Ok(()) => self.rebakes.given.push_back((ticket, self.scene.mesh.revision() + 2)),
                Err(error) => {
                    self.report_failure(Err(error));
                    self.notices.announce(NoticeKind::Rebaked { ticket, outcome: Outcome::Failed });
                }
            }
        }
    }

    fn replace_tile(&mut self, tile: &BakedTile) -> Result<()> {
        let (mesh, size, key) = (&mut self.scene.mesh, tile.id.size, tile.id.key);
        mesh.set_tile(size, key, TileChange::Replace(tile.mesh.clone(), tile.coarse.clone()))?;
        self.rebakes.replaced.insert((size, key));
        if size == 0 {
            self.scene.occlusion.set_tile(key, tile.sight.clone());
        }
        let found = self.rebakes.found_links.entry((size, key)).or_default();
        // A link that is found again keeps its id, and whoever is crossing it goes on.
        found.retain(|&id| {
            let is_kept = mesh.link(id).is_ok_and(|link| tile.links.contains(link));
            if !is_kept {
                mesh.remove_link(id).ok();
            }
            is_kept
        });
        for &link in &tile.links {
            if !found.iter().any(|&id| mesh.link(id) == Ok(&link)) {
                found.push(mesh.add_baked_link(size, &BakedLink { link, clusters: [None; 2] })?);
            }
        }
        Ok(())
    }

    pub(super) fn announce_rebakes(&mut self, is_mesh_current: bool) {
        let revision = self.scene.mesh.revision();
        while let Some(&(ticket, _)) = self.rebakes.given.front().filter(|(_, due)| is_mesh_current || *due <= revision)
        {
            self.rebakes.given.pop_front();
            self.notices.announce(NoticeKind::Rebaked { ticket, outcome: Outcome::Done });
        }
    }
}
