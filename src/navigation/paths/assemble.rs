//! Turns the hierarchy's gates into a path: walks, with links and unloaded tiles between them.

use glam::DVec3;

use super::{MarkKind, PathStatus, Query, taut};
use crate::navigation::Place;
use crate::navigation::hierarchy::{End, Gate, GateKind};
use crate::navigation::mesh::{EdgeId, PolygonRef};

impl Query<'_> {
    /// Follows the route that was last found. Always true.
    pub(super) fn assemble(&mut self, start: Place, ends: &[End; 2]) -> bool {
        let (mesh, hierarchy) = (self.walker.mesh, self.walker.hierarchy);
        // Where the present walk began; nothing while the route is over unloaded tiles.
        let (mut walk_start, mut entry) = (Some(start), None);
        self.search.corridor.clear();
        for index in 0..self.search.route.exits.len() {
            let exit = self.search.route.exits[index];
            let (node, gate) = (hierarchy.node(exit), hierarchy.gate(exit));
            let link = hierarchy.tables(node.tile).link_of(gate);
            if walk_start.is_some() {
                hierarchy.cross_cluster(mesh, [entry, Some(exit)], ends, &self.search.route, &mut self.search.corridor);
            }
            entry = Some(node.beyond);
            let edge = EdgeId { tile: node.tile, index: gate.edge };
            if walk_start.is_some() && link.is_none() && mesh.twin(edge).is_some() {
                self.search.corridor.push(edge);
                continue;
            }
            self.go_to(walk_start, self.at_gate(exit));
            let (position, place) = self.at_gate(node.beyond);
            if let Some(end) = link {
                end.barrier.door.inspect(|&door| self.path.stop_at_door(door));
                self.path.points.push(position);
                self.path.cost += f64::from(end.link.cost);
                self.path.mark(MarkKind::Link { link: end.id, backward: end.end == 1 }, self.path.points.len() - 2);
            } else if place.is_some() {
                self.go_to(None, (position, place));
            }
            walk_start = place;
        }
        if walk_start.is_some() {
            hierarchy.cross_cluster(mesh, [entry, None], ends, &self.search.route, &mut self.search.corridor);
        }
        self.go_to(walk_start, (ends[1].position, ends[1].place));
        self.path.finish(ends[1].position)
    }

    /// Walks the corridor so far if there is ground under both ends, and otherwise draws a straight line.
    fn go_to(&mut self, from: Option<Place>, (position, place): (DVec3, Option<Place>)) {
        if let Some((from, to)) = from.zip(place) {
            taut::drop_backtracks(self.walker.mesh, &mut self.search.corridor);
            self.walk([from, to], false);
            return self.search.corridor.clear();
        }
        let last = self.path.points.len() - 1;
        let length = (position - self.path.points[last]).with_y(0.0).length();
        if length == 0.0 && last > 0 {
            self.path.points[last] = position;
        } else {
            self.path.points.push(position);
        }
        self.path.cost += length;
        self.path.status = PathStatus::Coarse;
        self.path.mark(MarkKind::Unloaded, last);
    }

    /// A gate's position, and its place if its tile is loaded.
    fn at_gate(&self, node: u32) -> (DVec3, Option<Place>) {
        let (mesh, hierarchy) = (self.walker.mesh, self.walker.hierarchy);
        let (tile, gate @ Gate { point, polygon, kind, .. }) = (hierarchy.node(node).tile, hierarchy.gate(node));
        if mesh.tile(tile).stand_in.is_none() {
            let place = self.walker.place_in(PolygonRef { tile, index: *polygon }, point.plan());
            return (place.position, Some(place));
        }
        let level = if let GateKind::Border(border) = kind { border.level } else { 0 };
        let on_border = mesh.grid.position(point.plan(), level.into());
        (hierarchy.tables(tile).link_of(gate).map_or(on_border, |end| end.position()), None)
    }
}
