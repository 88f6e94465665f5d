//! From a position to a place on the mesh.

use glam::{DVec2, DVec3};

use super::{Mesh, Place, PolygonId};
use crate::geometry::lattice::{Point, nearest_on_segment};
use crate::pathdata::{HEIGHT_STEPS_PER_METRE, TileRange};

impl Mesh {
    pub(in crate::navigation) fn nearest(&self, position: DVec3, range: f64) -> Option<Place> {
        if !position.is_finite() || range.is_nan() || range < 0.0 {
            return None;
        }
        let above = self.straight_above_or_below(position);
        let step = f64::from(self.data.0.layers[0].agent.climb);
        if let Some(place) = above.filter(|place| (place.position.y - position.y).abs() <= step.min(range)) {
            return Some(place);
        }
        // Widening rings keep a generous range cheap when the mesh is near.
        let mut reach = range.min(self.grid.tile_size() / 8.0);
        loop {
            let found = self.nearest_within(position, reach);
            if found.is_some() || reach >= range {
                return found;
            }
            reach = (reach * 4.0).min(range);
        }
    }

    fn straight_above_or_below(&self, position: DVec3) -> Option<Place> {
        let plan = self.grid.plan(position);
        let point = Point::nearest(plan);
        let slot = self.slot(self.grid.tile_at(point))?;
        let (tile, mut best) = (self.tile(slot), None::<(f64, Place)>);
        for index in tile.polygons_near(point, point).filter(|&index| tile.contains(index, point)) {
            let polygon = PolygonId { tile: slot, index };
            let y = self.height(polygon, plan) / HEIGHT_STEPS_PER_METRE;
            if best.is_none_or(|(least, _)| (y - position.y).abs() < least) {
                best = Some(((y - position.y).abs(), Place { position: position.with_y(y), point, polygon }));
            }
        }
        best.map(|(_, place)| place)
    }

    fn nearest_within(&self, position: DVec3, range: f64) -> Option<Place> {
        let (plan, steps) = (self.grid.plan(position), range * self.grid.steps_per_metre + 1.0);
        let (point, min, max) = (Point::nearest(plan), Point::nearest(plan - steps), Point::nearest(plan + steps));
        let around = TileRange { min: self.grid.tile_at(min), max: self.grid.tile_at(max) }.within(self.range);
        let (mut least, mut best) = (range * range, None);
        for slot in around.keys().filter_map(|key| self.slot(key)) {
            let tile = self.tile(slot);
            for index in tile.polygons_near(min, max) {
                let polygon = PolygonId { tile: slot, index };
                let on = if tile.contains(index, point) { plan } else { self.nearest_on_outline(polygon, plan) };
                let aside = on.distance_squared(plan) / (self.grid.steps_per_metre * self.grid.steps_per_metre);
                if aside > least {
                    continue;
                }
                let above = self.height(polygon, on) / HEIGHT_STEPS_PER_METRE - position.y;
                if aside + above * above < least || best.is_none() && aside + above * above == least {
                    (least, best) = (aside + above * above, Some((polygon, on)));
                }
            }
        }
        best.map(|(polygon, on)| self.place_in(polygon, on))
    }

    fn nearest_on_outline(&self, polygon: PolygonId, plan: DVec2) -> DVec2 {
        let on_edges =
            self.edges(polygon).map(|edge| self.ends(edge)).map(|[a, b]| nearest_on_segment(a.plan(), b.plan(), plan));
        on_edges.min_by(|a, b| a.distance_squared(plan).total_cmp(&b.distance_squared(plan))).unwrap_or(plan)
    }

    /// The place at `plan`, which is in the polygon or on its outline but for rounding.
    pub(in crate::navigation) fn place_in(&self, polygon: PolygonId, plan: DVec2) -> Place {
        let point = self.lattice_point_in(polygon, plan);
        let plan = if point.plan().distance_squared(plan) <= 2.0 { plan } else { point.plan() };
        Place { position: self.grid.position(plan, self.height(polygon, plan)), point, polygon }
    }

    fn lattice_point_in(&self, polygon: PolygonId, plan: DVec2) -> Point {
        let is_inside = |point: &Point| self.tile(polygon.tile).contains(polygon.index, *point);
        let nearest = Point::nearest(plan);
        if is_inside(&nearest) {
            return nearest;
        }
        let nearer = |a: &Point, b: &Point| a.plan().distance_squared(plan).total_cmp(&b.plan().distance_squared(plan));
        let block = |centre: Point| (0..9).map(move |i| Point { x: centre.x + i % 3 - 1, z: centre.z + i / 3 - 1 });
        let corners = self.edges(polygon).map(|edge| self.start(edge));
        // The tip of a sliver may hold no lattice point, so the search moves in toward the middle.
        let middle = corners.clone().map(Point::plan).sum::<DVec2>() / corners.clone().count() as f64;
        let inward = (0..16).map(|power| plan.move_towards(middle, f64::from((1 << power) - 1)));
        let found = inward.map(Point::nearest).find_map(|centre| block(centre).filter(is_inside).min_by(nearer));
        found.into_iter().chain(corners).min_by(nearer).unwrap_or(nearest)
    }
}
