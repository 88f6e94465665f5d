//! Finds the ground near a point in a tile that has only just been baked, and so is in no live mesh yet.

use glam::{DVec2, DVec3};

use crate::geometry::lattice::{Point, cross, nearest_on_segment};
use crate::pathdata::Grid;
use crate::pathdata::tile::{Corner, Tile, Vertex};
use crate::surface::{Plane, Snapped};

/// The polygon whose ground is nearest to `point`, if any is within `range` metres.
pub(super) fn nearest(tile: &Tile, grid: &Grid, point: DVec3, range: f64) -> Option<u16> {
    nearest_by(tile, grid, point, range, |ground| ground.distance(point)).map(|(polygon, _)| polygon)
}

/// The same, with the nearest point, by another measure. It looks no further than `range` in plan.
pub(super) fn nearest_by(
    tile: &Tile,
    grid: &Grid,
    point: DVec3,
    range: f64,
    apart: impl Fn(DVec3) -> f64,
) -> Option<(u16, DVec3)> {
    let origin = grid.origin(tile.key).plan();
    let (local, steps) = (grid.plan(point) - origin, range * grid.steps_per_metre + 1.0);
    let vertex = |index: u16| tile.vertices[usize::from(index)];
    // A point exactly on the ground is a rounding away from it.
    let mut best = (range + 1e-3 + 1.0 / grid.steps_per_metre, None);
    for ((corners, facets), polygon) in tile.shapes().zip(0..) {
        let points = corners.iter().map(|corner| vertex(corner.vertex).point().plan());
        let (min, max) = points.fold((DVec2::MAX, DVec2::MIN), |(min, max), at| (min.min(at), max.max(at)));
        if local.distance(local.clamp(min, max)) > steps {
            continue;
        }
        let fan = corners[1..].windows(2).map(|edge| [corners[0].vertex, edge[0].vertex, edge[1].vertex]);
        for triangle in facets.iter().map(|facet| facet.vertices).chain(fan.filter(|_| facets.is_empty())) {
            let Some((at, height)) = nearest_in(triangle.map(vertex), local) else { continue };
            let ground = grid.position(origin + at, height);
            let distance = apart(ground);
            if distance < best.0 {
                best = (distance, Some((polygon, ground)));
            }
        }
    }
    best.1
}

/// Gives the height in one of a tile's polygons, all of which are flat.
pub(super) fn heights_in(tile: &Tile) -> impl Fn(u16, DVec2) -> f64 {
    let polygons: Vec<_> = tile.shapes().map(|(corners, _)| corners).collect();
    move |polygon, point| {
        let corners = polygons[usize::from(polygon)];
        let vertex = |corner: &Corner| tile.vertices[usize::from(corner.vertex)];
        let fan = corners[1..].windows(2).map(|edge| [&corners[0], &edge[0], &edge[1]].map(vertex));
        let nearest = fan
            .filter_map(|triangle| nearest_in(triangle, point))
            .min_by(|a, b| a.0.distance(point).total_cmp(&b.0.distance(point)));
        nearest.map_or(vertex(&corners[0]).y.into(), |(_, height)| height)
    }
}

/// The point of a triangle that is nearest in plan, and its height. Nothing if it has no area.
fn nearest_in(corners: [Vertex; 3], point: DVec2) -> Option<(DVec2, f64)> {
    let [a, b, c] = corners.map(|corner| corner.point());
    if cross(a, b, c) <= 0 {
        return None;
    }
    let edges = [[a, b], [b, c], [c, a]].map(|edge| edge.map(Point::plan));
    let at = match edges.iter().all(|[start, end]| (end - start).perp_dot(point - start) >= 0.0) {
        true => point,
        false => (edges.iter().map(|&[start, end]| nearest_on_segment(start, end, point)))
            .min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)))?,
    };
    let plane = Plane::through(corners.map(|corner| Snapped { point: corner.point(), y: corner.y }));
    Some((at, plane.height(Point::nearest(at))))
}
