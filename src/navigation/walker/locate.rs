//! From a position to a place on the mesh.

use glam::{DVec2, DVec3};

use super::Walker;
use crate::geometry::lattice::Point;
use crate::navigation::Place;
use crate::navigation::mesh::{LiveTile, PolygonRef};
use crate::pathdata::{Grid, HEIGHT_STEPS_PER_METRE, TileRange};

impl Walker<'_> {
    pub(in crate::navigation) fn nearest(&self, position: DVec3, range: f64) -> Option<Place> {
        if !position.is_finite() || range.is_nan() || range < 0.0 {
            return None;
        }
        let is_allowed = |polygon| self.rate(polygon).is_finite();
        let straight = self.straight_above_or_below(position, self.step().min(range));
        straight.or_else(|| self.nearest_among(position, range, self.mesh.range, |_| true, is_allowed))
    }

    pub(in crate::navigation) fn straight_above_or_below(&self, position: DVec3, mut range: f64) -> Option<Place> {
        let plan = self.mesh.grid.plan(position);
        let point = Point::nearest(plan);
        let slot = self.mesh.slot(self.mesh.grid.tile_at(point))?;
        let (tile, mut best) = (self.mesh.tile(slot), None);
        for index in tile.polygons_near(point, point).filter(|&index| tile.contains(index, point)) {
            let (polygon, y) = (PolygonRef { tile: slot, index }, tile.height(index, plan) / HEIGHT_STEPS_PER_METRE);
            if (y - position.y).abs() <= range && self.rate(polygon).is_finite() {
                (range, best) = ((y - position.y).abs(), Some((polygon, position.with_y(y))));
            }
        }
        let (generation, unit, size) = (tile.generation, self.unit, self.hierarchy.unit.size as u8);
        best.map(|(polygon, position)| Place { position, point, polygon, generation, unit, size })
    }

    /// The nearest place on the polygons, within `tiles`, that both tests allow.
    pub(in crate::navigation) fn nearest_among(
        &self,
        position: DVec3,
        range: f64,
        tiles: TileRange,
        tile_may_have: impl Fn(u32) -> bool,
        is_allowed: impl Fn(PolygonRef) -> bool,
    ) -> Option<Place> {
        let (mesh, grid, plan) = (self.mesh, &self.mesh.grid, self.mesh.grid.plan(position));
        let to_tiles = |tiles: TileRange| {
            let nearest =
                plan.clamp(grid.origin(tiles.min).plan(), grid.origin(tiles.max).plan() + f64::from(grid.tile_steps()));
            nearest.distance(plan) / grid.steps_per_metre
        };
        // Widening rings keep a generous range cheap when the mesh is near.
        let (gap, mut ring) = (to_tiles(tiles), grid.tile_size() / 8.0);
        loop {
            let (mut reach, mut best) = ((gap + ring).min(range), None);
            let (is_last, steps) = (reach >= range, reach * grid.steps_per_metre + 1.0);
            let [min, max] = [plan - steps, plan + steps].map(|corner| grid.tile_at(Point::nearest(corner)));
            for key in (TileRange { min, max }).within(tiles).keys() {
                let slot = mesh
                    .slot(key)
                    .filter(|&slot| to_tiles(TileRange { min: key, max: key }) <= reach && tile_may_have(slot));
                let Some(tile) = slot else { continue };
                let allowed = |index| is_allowed(PolygonRef { tile, index });
                if let Some((distance, index, on)) = nearest_in_tile(mesh.tile(tile), grid, position, reach, allowed) {
                    (reach, best) = (distance, Some((PolygonRef { tile, index }, on)));
                }
            }
            if best.is_some() || is_last {
                return best.map(|(polygon, on)| self.place_in(polygon, on));
            }
            ring *= 3.0;
        }
    }
}

/// The distance in metres, the polygon and the point in plan, of the nearest ground in a tile that is within `range`.
pub(in crate::navigation) fn nearest_in_tile(
    tile: &LiveTile,
    grid: &Grid,
    position: DVec3,
    range: f64,
    is_allowed: impl Fn(u16) -> bool,
) -> Option<(f64, u16, DVec2)> {
    let (plan, steps) = (grid.plan(position), range * grid.steps_per_metre + 1.0);
    let (mut least, mut best) = (range * range, None);
    let mut consider = |index: u16| {
        let on = tile.nearest_in(index, plan);
        let aside = on.distance_squared(plan) / (grid.steps_per_metre * grid.steps_per_metre);
        if aside <= least {
            let above = tile.height(index, on) / HEIGHT_STEPS_PER_METRE - position.y;
            if aside + above * above <= least {
                (least, best) = (aside + above * above, Some((index, on)));
            }
        }
    };
    if steps > f64::from(grid.tile_steps() / 4) {
        (0..tile.polygons.len() as u16).filter(|&index| is_allowed(index)).for_each(&mut consider);
    } else {
        let near = tile.polygons_near(Point::nearest(plan - steps), Point::nearest(plan + steps));
        near.filter(|&index| is_allowed(index)).for_each(consider);
    }
    best.map(|(index, on)| (least.sqrt(), index, on))
}
