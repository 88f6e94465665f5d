//! Cuts one tile out of a repaired mesh.

use super::{Across, Faces, Plane, Snapped, TileWriter, Triangulation, WELD_HEIGHT, merge};
use crate::error::Result;
use crate::geometry::lattice::{Point, cross, round};
use crate::pathdata::tile::{Tile, border_side};
use crate::pathdata::{Grid, TileKey};

/// Triangles are in one plane if neither's far corner is further than this from the other's, in millimetres.
const FLAT: f64 = 3.0;

pub(crate) fn tile(key: TileKey, triangles: impl Iterator<Item = ([Snapped; 3], u8)>, grid: &Grid) -> Result<Tile> {
    let (origin, side) = (grid.origin(key), grid.tile_steps());
    let (mut faces, mut edges) = (Faces::default(), Vec::new());
    for (corners, area) in triangles {
        let strip = cut(&corners, |point| point.x, [origin.x, origin.x + side]);
        let mut piece = cut(&strip, |point| point.z, [origin.z, origin.z + side]);
        piece.iter_mut().for_each(|v| v.point = Point { x: v.point.x - origin.x, z: v.point.z - origin.z });
        if piece.windows(2).map(|edge| cross(piece[0].point, edge[0].point, edge[1].point)).sum::<i64>() <= 0 {
            continue;
        }
        for (&start, &end) in piece.iter().zip(piece.iter().cycle().skip(1)) {
            let border = Across::Border { portal: edges.len() as u32, level: start.min(end).y };
            faces.add_corner(start.point, border_side(start.point, end.point, side).map_or(Across::Wall, |_| border));
            edges.push([start, end]);
        }
        faces.end_face(area.into());
    }
    join_twins(&edges, &mut faces);

    let (mut mesh, first_corners) = Triangulation::new(&faces);
    let vertex = |vertex: u32| edges[first_corners[vertex as usize] as usize][0];
    let is_flat = |mesh: &Triangulation, edge: u32| {
        let Some(twin) = mesh.twin(edge).filter(|_| mesh.is_within_area(edge)) else { return false };
        let [near, far] = [edge, twin].map(|edge| mesh.vertices(edge).map(vertex));
        let lies_on = |plane, corner: Snapped| (Plane::through(plane).height(corner.point) - f64::from(corner.y)).abs();
        lies_on(near, far[2]).min(lies_on(far, near[2])) <= FLAT
    };
    mesh.make_delaunay(is_flat);
    let polygons = merge(&mesh, is_flat);
    let mut writer = TileWriter::new(key, &mesh, &polygons)?;
    polygons
        .iter()
        .for_each(|polygon| writer.add_polygon(polygon, mesh.area(polygon[0]) as u8, |index| vertex(index).y));
    writer.finish()
}

/// The part of a convex polygon between two lines. A cut depends only on the whole edge's ends, and not on their
/// order, so the triangles and the tiles on both sides of it round it alike.
fn cut(polygon: &[Snapped], coordinate: fn(Point) -> i32, [near, far]: [i32; 2]) -> Vec<Snapped> {
    let mut part = Vec::new();
    for (&start, &end) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let (from, to) = (coordinate(start.point), coordinate(end.point));
        part.extend((near..=far).contains(&from).then_some(start));
        let (low, high, lines) = if from < to { (start, end, [near, far]) } else { (end, start, [far, near]) };
        for line in lines.into_iter().filter(|&line| from.min(to) < line && line < from.max(to)) {
            let share = f64::from(line - from.min(to)) / f64::from((to - from).abs());
            let point = Point::nearest(low.point.plan().lerp(high.point.plan(), share));
            part.push(Snapped { point, y: low.y + round(f64::from(high.y - low.y) * share) });
        }
    }
    part.dedup_by_key(|vertex| vertex.point);
    part.truncate(part.len() - usize::from(part.len() > 1 && part[0].point == part[part.len() - 1].point));
    part
}

fn join_twins(edges: &[[Snapped; 2]], faces: &mut Faces) {
    let named = |(&[start, end], corner): (&[Snapped; 2], u32)| {
        ([start.point.min(end.point), start.point.max(end.point)], start.y + end.y, corner)
    };
    let mut sorted: Vec<_> = edges.iter().zip(0..).map(named).collect();
    sorted.sort_unstable();
    let mut sorted = sorted.into_iter().peekable();
    while let Some((ends, _, corner)) = sorted.next() {
        let [start, end] = edges[corner as usize];
        let meets = |a: Snapped, b: Snapped| a.point == b.point && (a.y - b.y).abs() <= WELD_HEIGHT;
        let is_twin = |[from, to]: [Snapped; 2]| meets(from, end) && meets(to, start);
        if let Some((_, _, twin)) = sorted.next_if(|other| other.0 == ends && is_twin(edges[other.2 as usize])) {
            faces.join(corner, twin);
        }
    }
}
