//! Merges triangles into convex polygons (Hertel and Mehlhorn, 1983).

use super::triangulation::{Triangulation, next, previous};
use crate::geometry::lattice::{cross, dot};
use crate::pathdata::tile::MAX_CORNERS;

/// Each polygon as the triangulation's edges round it.
pub(crate) struct Polygons {
    pub(super) edges: Vec<u32>,
    starts: Vec<usize>,
}

impl Polygons {
    pub(crate) fn filter(&self, keeps: impl Fn(&[u32]) -> bool) -> Self {
        let mut kept = Self { edges: Vec::new(), starts: vec![0] };
        for edges in self.iter().filter(|edges| keeps(edges)) {
            kept.edges.extend(edges);
            kept.starts.push(kept.edges.len());
        }
        kept
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &[u32]> {
        self.starts.windows(2).map(|range| &self.edges[range[0]..range[1]])
    }
}

/// Dissolves the edges that `may_merge` allows, longest first, wherever the result is convex.
pub(crate) fn merge(mesh: &Triangulation, may_merge: impl Fn(&Triangulation, u32) -> bool) -> Polygons {
    let start = |edge: u32| mesh.point(mesh.origin(edge));
    let mut after: Vec<u32> = (0..mesh.edge_count()).map(next).collect();
    let mut before: Vec<u32> = (0..mesh.edge_count()).map(previous).collect();
    let mut done = vec![false; after.len()];
    let mut inner: Vec<(i64, u32, u32)> = (mesh.edges())
        .filter_map(|edge| Some((edge, mesh.twin(edge).filter(|&twin| twin > edge && may_merge(mesh, edge))?)))
        .map(|(edge, twin)| (-dot(start(edge), start(twin), start(twin)), edge, twin))
        .collect();
    inner.sort_unstable();
    for (_, edge, twin) in inner {
        let joins = [(edge, twin), (twin, edge)].map(|(a, b)| (before[a as usize], after[b as usize]));
        let is_convex = |&(into, out_of): &(u32, u32)| {
            let (a, b, c) = (start(into), start(out_of), start(next(out_of)));
            cross(a, b, c) > 0 || cross(a, b, c) == 0 && dot(b, a, c) < 0
        };
        if joins.iter().all(is_convex) && round(&after, edge).count() + round(&after, twin).count() - 2 <= MAX_CORNERS {
            for (into, out_of) in joins {
                (after[into as usize], before[out_of as usize]) = (out_of, into);
            }
            (done[edge as usize], done[twin as usize]) = (true, true);
        }
    }
    let mut polygons = Polygons { edges: Vec::new(), starts: vec![0] };
    for first in mesh.edges() {
        if !done[first as usize] {
            polygons.edges.extend(round(&after, first).inspect(|&edge| done[edge as usize] = true));
            polygons.starts.push(polygons.edges.len());
        }
    }
    polygons
}

fn round(after: &[u32], first: u32) -> impl Iterator<Item = u32> {
    std::iter::successors(Some(first), move |&edge| Some(after[edge as usize]).filter(|&edge| edge != first))
}
