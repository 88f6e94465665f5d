//! Welds a finished mesh, turns its triangles one way, and closes its T-junctions.

use super::{Snapped, WELD_HEIGHT};
use crate::geometry::lattice::{cross, nearest_share};

/// A vertex is on an edge if it is this near in plan, in lattice steps.
const ON_EDGE: f64 = 2.0;

/// Takes triangles with their area types, and gives ones that share their edges exactly and keep their inside on the left.
pub(crate) fn repair(vertices: &[Snapped], triangles: impl Iterator<Item = ([u32; 3], u8)>) -> Vec<([u32; 3], u8)> {
    let welded = weld(vertices);
    let mut faces = Vec::new();
    for (triangle, area) in triangles {
        let [a, b, c] = triangle.map(|vertex| welded[vertex as usize]);
        let mut corners = match turn(vertices, [a, b, c]) {
            0 => continue,
            1.. => [a, b, c],
            _ => [a, c, b],
        };
        while corners[0] > corners[1].min(corners[2]) {
            corners.rotate_left(1);
        }
        faces.push((corners, area));
    }
    // A double-sided mesh has every face twice.
    faces.sort_unstable();
    faces.dedup_by_key(|face| face.0);
    close_junctions(vertices, &mut faces);
    faces
}

fn turn(vertices: &[Snapped], triangle: [u32; 3]) -> i64 {
    let [a, b, c] = triangle.map(|vertex| vertices[vertex as usize].point);
    cross(a, b, c)
}

/// For each vertex, one that stands for all at its position.
fn weld(vertices: &[Snapped]) -> Vec<u32> {
    let mut sorted: Vec<(Snapped, u32)> = vertices.iter().copied().zip(0..).collect();
    sorted.sort_unstable();
    let mut welded = vec![0; vertices.len()];
    for same in sorted.chunk_by(|(a, _), (b, _)| a.point == b.point && b.y - a.y <= WELD_HEIGHT) {
        same.iter().for_each(|&(_, vertex)| welded[vertex as usize] = same[0].1);
    }
    welded
}

/// Splits each edge that has no twin at the ends of other such edges that lie on it.
fn close_junctions(vertices: &[Snapped], faces: &mut Vec<([u32; 3], u8)>) {
    let mut edges: Vec<[u32; 2]> = faces.iter().flat_map(|&([a, b, c], _)| [[a, b], [b, c], [c, a]]).collect();
    edges.sort_unstable();
    let open: Vec<[u32; 2]> = edges.iter().copied().filter(|&[a, b]| edges.binary_search(&[b, a]).is_err()).collect();
    let mut ends: Vec<(Snapped, u32)> = open.as_flattened().iter().map(|&end| (vertices[end as usize], end)).collect();
    ends.sort_unstable();
    ends.dedup();
    for face in 0..faces.len() {
        let ([a, b, c], area) = faces[face];
        let mut parts = vec![[a, b, c]];
        for edge in [[a, b], [b, c], [c, a]].into_iter().filter(|edge| open.binary_search(edge).is_ok()) {
            let mut from = edge[0];
            for junction in junctions(edge.map(|end| vertices[end as usize]), &ends) {
                if split(vertices, &mut parts, [from, edge[1]], junction).is_some() {
                    from = junction;
                }
            }
        }
        faces[face].0 = parts[0];
        faces.extend(parts[1..].iter().map(|&part| (part, area)));
    }
}

/// Those of `sorted` that lie on the edge, in order along it.
fn junctions([start, end]: [Snapped; 2], sorted: &[(Snapped, u32)]) -> impl Iterator<Item = u32> {
    let slack = ON_EDGE as i32;
    let first = sorted.partition_point(|(vertex, _)| vertex.point.x < start.point.x.min(end.point.x) - slack);
    let last = sorted.partition_point(|(vertex, _)| vertex.point.x <= start.point.x.max(end.point.x) + slack);
    let depths = start.point.z.min(end.point.z) - slack..=start.point.z.max(end.point.z) + slack;
    let mut found = Vec::new();
    for &(vertex, index) in sorted[first..last].iter().filter(|(vertex, _)| depths.contains(&vertex.point.z)) {
        let share = nearest_share(start.point.plan(), end.point.plan(), vertex.point.plan());
        let aside = start.point.plan().lerp(end.point.plan(), share).distance(vertex.point.plan());
        let above = f64::from(vertex.y - start.y) - f64::from(end.y - start.y) * share;
        if 0.0 < share && share < 1.0 && aside <= ON_EDGE && above.abs() <= f64::from(3 * WELD_HEIGHT) {
            found.push((share, index));
        }
    }
    found.sort_by(|a, b| a.0.total_cmp(&b.0));
    found.into_iter().map(|(_, index)| index)
}

/// Splits the part that has the edge, unless that would turn a piece over.
fn split(vertices: &[Snapped], parts: &mut Vec<[u32; 3]>, [start, end]: [u32; 2], junction: u32) -> Option<()> {
    let apex_of = |part: [u32; 3]| (0..3).find(|&i| [part[(i + 1) % 3], part[(i + 2) % 3]] == [start, end]);
    let (index, apex) =
        parts.iter().enumerate().rev().find_map(|(index, &part)| Some((index, part[apex_of(part)?])))?;
    let pieces = [[start, junction, apex], [junction, end, apex]];
    pieces.iter().all(|&piece| turn(vertices, piece) > 0).then(|| {
        parts[index] = pieces[0];
        parts.push(pieces[1]);
    })
}
