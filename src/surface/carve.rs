//! Cuts a tile's polygons along convex outlines, and tells which outlines cover each piece.
//!
//! The tile's border is cut first, wherever an outline crosses it in plan, and never after. The next tile does the
//! same sums, so their edges still meet exactly.

use std::collections::BTreeMap;

use glam::DVec2;

use super::{Across, Faces, TileWriter, Triangulation, merge, outline};
use crate::error::Result;
use crate::geometry::lattice::{Point, cross, extent, nearest_on_segment, round};
use crate::pathdata::tile::{BORDER, Tile, WALL};

/// A vertex this many lattice steps from a line counts as on it.
const NEAR: f64 = 1.5;

pub(crate) struct Cutter {
    /// Convex, with its inside on the left, in steps from the tile's origin.
    pub outline: Vec<Point>,
    /// It covers the ground between these heights, in millimetres.
    pub heights: [f64; 2],
    pub removes: bool,
}

/// What a polygon of a carved tile is part of.
#[derive(Clone)]
pub(crate) struct Piece {
    pub parent: u16,
    /// Indices of the cutters that cover it.
    pub cutters: Vec<u32>,
}

/// The new tile has no facets, as its ground is still that of the parents; `height` gives it within one of those.
pub(crate) fn carve(tile: &Tile, cutters: &[Cutter], height: impl Fn(u16, DVec2) -> f64) -> Result<(Tile, Vec<Piece>)> {
    let (mut mesh, _) = Triangulation::new(&faces(tile, cutters));
    mesh.make_delaunay(Triangulation::is_within_area);
    let mut pieces: Vec<Piece> =
        (0..tile.polygons.len() as u16).map(|parent| Piece { parent, cutters: Vec::new() }).collect();
    let mut near = Vec::new();
    for (cutter, index) in cutters.iter().zip(0..) {
        cut_along(&mut mesh, &cutter.outline, &mut near);
        let inside: Vec<u32> =
            near.iter().copied().filter(|&triangle| is_within(corners(&mesh, triangle), &cutter.outline)).collect();
        // What a polygon has within the outline is covered as a whole, or a slope would be left with ragged edges.
        let mut heights = BTreeMap::new();
        for &triangle in &inside {
            let (parent, corners) =
                (pieces[mesh.area(3 * triangle) as usize].parent, corners(&mesh, triangle).map(Point::plan));
            let [low, high] = heights.entry(parent).or_insert([f64::MAX, f64::MIN]);
            for y in corners.into_iter().chain([corners.iter().sum::<DVec2>() / 3.0]).map(|plan| height(parent, plan)) {
                (*low, *high) = (low.min(y), high.max(y));
            }
        }
        // For each piece that the cutter reaches into, the new piece that is its covered part.
        let mut covered = BTreeMap::new();
        for triangle in inside {
            let label = mesh.area(3 * triangle) as usize;
            let (parent, [low, high]) = (pieces[label].parent, heights[&pieces[label].parent]);
            if low <= cutter.heights[1] && high >= cutter.heights[0] {
                let part = covered.entry(label).or_insert_with(|| {
                    pieces.push(Piece { parent, cutters: [&pieces[label].cutters[..], &[index]].concat() });
                    pieces.len() as u32 - 1
                });
                mesh.set_area(triangle, *part);
            }
        }
        fatten(&mut mesh, &mut near);
    }

    outline::simplify(&mut mesh, 3.0 * NEAR);
    mesh.make_delaunay(Triangulation::is_within_area);
    let piece_of = |edges: &[u32]| &pieces[mesh.area(edges[0]) as usize];
    let remains = |edges: &[u32]| !piece_of(edges).cutters.iter().any(|&index| cutters[index as usize].removes);
    let polygons = merge(&mesh, Triangulation::is_within_area).filter(remains);
    let mut writer = TileWriter::new(tile.key, &mesh, &polygons)?;
    for edges in polygons.iter() {
        let parent = piece_of(edges).parent;
        let area_type = tile.polygons[usize::from(parent)].area_type;
        writer.add_polygon(edges, area_type, |vertex| round(height(parent, mesh.point(vertex).plan())));
    }
    Ok((writer.finish()?, polygons.iter().map(|edges| piece_of(edges).clone()).collect()))
}

fn edges(outline: &[Point]) -> impl Iterator<Item = [Point; 2]> {
    outline.iter().zip(outline.iter().cycle().skip(1)).map(|(&start, &end)| [start, end])
}

/// The tile's polygons, each labelled with its index, and with its border already cut.
fn faces(tile: &Tile, cutters: &[Cutter]) -> Faces {
    let (mut faces, mut numbers, mut count) = (Faces::default(), Vec::new(), 0);
    let (mut rest, mut levels) = (&tile.corners[..], tile.border_levels.iter());
    for (polygon, label) in tile.polygons.iter().zip(0..) {
        let corners;
        (corners, rest) = rest.split_at(usize::from(polygon.corners));
        let points: Vec<Point> =
            corners.iter().map(|corner| tile.vertices[usize::from(corner.vertex)].point()).collect();
        for (corner, edge) in corners.iter().zip(edges(&points)) {
            numbers.push(count);
            let level = if corner.across == BORDER { levels.next() } else { None };
            for point in [edge[0]].into_iter().chain(level.map(|_| border_cuts(edge, cutters)).unwrap_or_default()) {
                faces.add_corner(point, level.map_or(Across::Wall, |&level| Across::Border { portal: count, level }));
                count += 1;
            }
        }
        faces.end_face(label);
    }
    for (corner, &number) in
        tile.corners.iter().zip(&numbers).filter(|(corner, _)| ![WALL, BORDER].contains(&corner.across))
    {
        faces.join(number, numbers[usize::from(corner.across)]);
    }
    faces
}

/// The points strictly within an edge that runs along an axis at which outlines meet it, in order.
fn border_cuts([start, end]: [Point; 2], cutters: &[Cutter]) -> Vec<Point> {
    let swapped = |point: Point| if start.x == end.x { point } else { Point { x: point.z, z: point.x } };
    let line = swapped(start).x;
    let meeting = |[a, b]: [Point; 2]| {
        let (run, rise) = (i64::from(b.x) - i64::from(a.x), i64::from(b.z) - i64::from(a.z));
        let meets = run != 0 && (a.x.min(b.x)..=a.x.max(b.x)).contains(&line);
        meets.then(|| swapped(Point { x: line, z: a.z + (rise * i64::from(line - a.x) / run) as i32 }))
    };
    let all_edges = cutters.iter().flat_map(|cutter| edges(&cutter.outline)).map(|edge| edge.map(swapped));
    let mut cuts: Vec<Point> =
        all_edges.filter_map(meeting).filter(|&cut| start.min(end) < cut && cut < start.max(end)).collect();
    cuts.sort_unstable_by(|a, b| if start < end { a.cmp(b) } else { b.cmp(a) });
    cuts.dedup();
    cuts
}

fn corners(mesh: &Triangulation, triangle: u32) -> [Point; 3] {
    mesh.vertices(3 * triangle).map(|vertex| mesh.point(vertex))
}

/// A sliver that could not be split counts as outside: a hair of ground left over does less harm than a crack.
fn is_within(corners: [Point; 3], outline: &[Point]) -> bool {
    edges(outline).all(|[a, b]| {
        let depths = corners.map(|corner| cross(a, b, corner));
        depths.iter().sum::<i64>() > 0 && depths.iter().all(|&depth| depth as f64 >= -2.0 * NEAR * a.distance(b))
    })
}

/// Cutting leaves slivers, which later cuts could not split, as they hold no lattice point.
fn fatten(mesh: &mut Triangulation, near: &mut Vec<u32>) {
    let mut suspects = near.iter().flat_map(|triangle| 3 * triangle..3 * triangle + 3).collect();
    mesh.flip_suspects(&mut suspects, Triangulation::is_within_area, |triangle| near.push(triangle));
    near.sort_unstable();
    near.dedup();
}

/// Adds vertices until no edge crosses the outline, on any storey. Leaves in `near` the triangles in and around it.
fn cut_along(mesh: &mut Triangulation, outline: &[Point], near: &mut Vec<u32>) {
    let [min, max] = extent(outline.iter().copied());
    let is_clear = |corners: [Point; 3]| {
        let [least, greatest] = extent(corners.into_iter());
        least.x > max.x
            || least.z > max.z
            || greatest.x < min.x
            || greatest.z < min.z
            || edges(outline).any(|[a, b]| corners.iter().all(|&corner| cross(a, b, corner) < 0))
            || edges(&corners).any(|[a, b]| outline.iter().all(|&corner| cross(a, b, corner) < 0))
    };
    near.clear();
    near.extend((0..mesh.edge_count() / 3).filter(|&triangle| !is_clear(corners(mesh, triangle))));
    for &point in outline {
        split_each(mesh, near, |mesh, triangle| insert_corner(mesh, triangle, corners(mesh, triangle), point));
    }
    fatten(mesh, near);
    for line in edges(outline) {
        split_each(mesh, near, |mesh, triangle| split_at_crossing(mesh, triangle, corners(mesh, triangle), line));
    }
}

/// Offers each triangle to `split` until it leaves it whole, and does the same with the new ones.
fn split_each(mesh: &mut Triangulation, triangles: &mut Vec<u32>, split: impl Fn(&mut Triangulation, u32)) {
    let mut index = 0;
    while let Some(&triangle) = triangles.get(index) {
        let before = mesh.edge_count() / 3;
        split(mesh, triangle);
        triangles.extend(before..mesh.edge_count() / 3);
        index += usize::from(before == mesh.edge_count() / 3);
    }
}

fn insert_corner(mesh: &mut Triangulation, triangle: u32, corners: [Point; 3], point: Point) {
    let is_inside = edges(&corners).all(|[a, b]| cross(a, b, point) >= 0);
    if !is_inside || corners.iter().any(|corner| corner.distance(point) <= NEAR) {
        return;
    }
    let is_near =
        |[a, b]: [Point; 2]| nearest_on_segment(a.plan(), b.plan(), point.plan()).distance(point.plan()) < 1.0;
    let Some(side) = edges(&corners).position(is_near) else {
        mesh.split_triangle(triangle, point);
        return;
    };
    split_unless_border(mesh, 3 * triangle + side as u32, point);
}

fn split_at_crossing(mesh: &mut Triangulation, triangle: u32, corners: [Point; 3], [start, end]: [Point; 2]) {
    let length = start.distance(end);
    let sides = corners.map(|corner| cross(start, end, corner) as f64);
    for side in 0..3 {
        let (before, after) = (sides[side], sides[(side + 1) % 3]);
        if before.min(after) >= -NEAR * length || before.max(after) <= NEAR * length {
            continue;
        }
        let crossing = corners[side].plan().lerp(corners[(side + 1) % 3].plan(), before / (before - after));
        if nearest_on_segment(start.plan(), end.plan(), crossing).distance(crossing) > NEAR {
            continue;
        }
        // If the nearest lattice point would turn a sliver over, one on the other side of the edge will not.
        let round_it =
            [DVec2::ZERO, DVec2::splat(0.5), DVec2::splat(-0.5), DVec2::new(0.5, -0.5), DVec2::new(-0.5, 0.5)];
        if round_it
            .iter()
            .any(|&by| split_unless_border(mesh, 3 * triangle + side as u32, Point::nearest(crossing + by)))
        {
            return;
        }
    }
}

fn split_unless_border(mesh: &mut Triangulation, edge: u32, point: Point) -> bool {
    !matches!(mesh.across(edge), Across::Border { .. }) && mesh.split_edge(edge, point).is_some()
}
