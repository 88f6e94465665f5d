//! The ways out of a polygon for what spreads over the ground without walking, such as sound. Bans and locks on the
//! ground mean nothing to it.

use glam::DVec3;

use super::mesh::PolygonRef;
use super::{NavMesh, PolygonId};
use crate::pathdata::LinkKind;

#[derive(Clone, Copy)]
pub(crate) struct Passage {
    pub beyond: PolygonId,
    /// Tells it from every other passage of the mesh.
    pub key: u64,
    /// Of an edge, its ends on the right and on the left of one who leaves. Of a link, its near and its far end.
    pub ends: [DVec3; 2],
    pub link: Option<LinkKind>,
    /// Whether it leads into a door that is shut, from outside.
    pub is_shut: bool,
}

impl NavMesh {
    /// Whether a solid door that is shut covers the polygon, which must exist.
    pub(crate) fn is_shut(&self, polygon: PolygonId) -> bool {
        let tile = self.meshes[polygon.size()].tile(polygon.at.tile);
        let door =
            tile.paint(tile.polygon(polygon.at.index)).filter(|paint| paint.is_shut).and_then(|paint| paint.door);
        door.is_some_and(|door| self.zone(door).is_ok_and(|zone| !zone.is_see_through))
    }

    /// The polygon must exist.
    pub(crate) fn passages(&self, polygon: PolygonId, mut visit: impl FnMut(Passage)) {
        let (mesh, hierarchy) = (&self.meshes[polygon.size()], &self.hierarchies[polygon.size()]);
        let id = |at: PolygonRef| PolygonId { at, generation: mesh.tile(at.tile).generation, ..polygon };
        let may_enter_door = mesh.tiles_with_doors > 0 && !self.is_shut(polygon);
        for edge in mesh.edges(polygon.at) {
            let Some(twin) = mesh.twin(edge) else { continue };
            let (beyond, key) = (id(mesh.polygon_of(twin)), u64::from(edge.tile) << 16 | u64::from(edge.index));
            let ends = [edge, mesh.next(edge)].map(|edge| mesh.corner(edge));
            visit(Passage { beyond, key, ends, link: None, is_shut: may_enter_door && self.is_shut(beyond) });
        }
        let tables = hierarchy.tables(polygon.at.tile);
        for (gate, index) in tables.gates.iter().zip(0..).take_while(|_| !tables.links.is_empty()) {
            let Some(end) = tables.link_of(gate).filter(|_| gate.polygon == polygon.at.index) else { continue };
            let Some((tile, landing)) = hierarchy.other_end(polygon.at.tile, index) else { continue };
            visit(Passage {
                beyond: id(PolygonRef { tile, index: landing.polygon }),
                key: 1 << 63 | u64::from(polygon.at.tile) << 32 | u64::from(index),
                ends: if end.end == 0 { [end.link.from, end.link.to] } else { [end.link.to, end.link.from] },
                link: Some(end.link.kind),
                is_shut: end.barrier.is_shut,
            });
        }
    }
}
