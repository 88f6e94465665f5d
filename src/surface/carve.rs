//! Cuts a tile's polygons along convex outlines, and tells which outlines cover each piece.
//!
//! The tile's border is cut first, wherever an outline crosses it in plan, and never after. The next tile does the
//! same sums, so their edges still meet exactly.

use std::collections::BTreeMap;

use glam::DVec2;

use super::{Across, Faces, TileWriter, Triangulation, merge, outline};
use crate::error::Result;
use crate::geometry::lattice::{Point, cross, nearest_on_segment, round};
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
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Piece {
    pub parent: u16,
    /// Indices of the cutters that cover it.
    pub cutters: Vec<u32>,
}

/// The new tile has no facets, as its ground is still that of the parents; `height` gives it within one of those.
pub(crate) fn carve(tile: &Tile, cutters: &[Cutter], height: impl Fn(u16, DVec2) -> f64) -> Result<(Tile, Vec<Piece>)> {
    let (mut mesh, _) = Triangulation::new(&faces(tile, cutters));
    mesh.make_delaunay(Triangulation::is_within_area);
    let mut near = Vec::new();
    for cutter in cutters {
        cut_along(&mut mesh, &cutter.outline, &mut near);
    }

    let (mut pieces, mut labels, mut piece) = (Vec::new(), BTreeMap::new(), Piece::default());
    for first in (0..mesh.edge_count()).step_by(3) {
        let centre = mesh.vertices(first).iter().map(|&vertex| mesh.point(vertex).plan()).sum::<DVec2>() / 3.0;
        piece.parent = mesh.area(first) as u16;
        let covers = |cutter: &Cutter| {
            edges(&cutter.outline).all(|[a, b]| (b.plan() - a.plan()).perp_dot(centre - a.plan()) > 0.0)
                && (cutter.heights[0]..=cutter.heights[1]).contains(&height(piece.parent, centre))
        };
        piece.cutters.clear();
        piece.cutters.extend((0..).zip(cutters).filter(|(_, cutter)| covers(cutter)).map(|(index, _)| index));
        let label = labels.get(&piece).copied().unwrap_or_else(|| {
            labels.insert(piece.clone(), pieces.len() as u32);
            pieces.push(piece.clone());
            pieces.len() as u32 - 1
        });
        mesh.set_area(first / 3, label);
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

/// Adds vertices until no edge crosses the outline, on any storey.
fn cut_along(mesh: &mut Triangulation, outline: &[Point], near: &mut Vec<u32>) {
    let corners = |mesh: &Triangulation, triangle: u32| mesh.vertices(3 * triangle).map(|vertex| mesh.point(vertex));
    let is_clear = |corners: [Point; 3]| {
        edges(outline).any(|[a, b]| corners.iter().all(|&corner| cross(a, b, corner) < 0))
            || edges(&corners).any(|[a, b]| outline.iter().all(|&corner| cross(a, b, corner) < 0))
    };
    near.clear();
    near.extend((0..mesh.edge_count() / 3).filter(|&triangle| !is_clear(corners(mesh, triangle))));
    let mut for_each_near = |mesh: &mut Triangulation, step: &dyn Fn(&mut Triangulation, u32)| {
        let mut index = 0;
        while let Some(&triangle) = near.get(index) {
            let before = mesh.edge_count() / 3;
            step(mesh, triangle);
            near.extend(before..mesh.edge_count() / 3);
            // A triangle that was split is looked at again.
            index += usize::from(before == mesh.edge_count() / 3);
        }
    };
    for &point in outline {
        for_each_near(mesh, &|mesh, triangle| insert_corner(mesh, triangle, corners(mesh, triangle), point));
    }
    for line in edges(outline) {
        for_each_near(mesh, &|mesh, triangle| split_at_crossing(mesh, triangle, corners(mesh, triangle), line));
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
