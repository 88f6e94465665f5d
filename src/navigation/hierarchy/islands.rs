//! Numbers the groups of clusters that join, taking every link to go both ways.

use super::{Graph, NO_NODE, Node};
use crate::navigation::mesh::Mesh;
use crate::pathdata::TileRange;
use crate::search::DisjointSets;

/// Gives the tiles that each island reaches into.
pub(super) fn label(graph: &mut Graph, mesh: &Mesh) -> Vec<TileRange> {
    let mut firsts = vec![0];
    graph.tiles.iter().for_each(|tile| firsts.push(firsts[firsts.len() - 1] + tile.tables.clusters.len()));
    let number = |node: &Node| (firsts[node.tile as usize] + usize::from(node.cluster)) as u32;
    let mut joined = DisjointSets::new(firsts[graph.tiles.len()]);
    for node in graph.nodes.iter().filter(|node| node.beyond != NO_NODE) {
        joined.join(number(node), number(&graph.nodes[node.beyond as usize]));
    }
    let (labels, count) = joined.into_labels();
    let mut ranges: Vec<TileRange> = Vec::with_capacity(count);
    for ((tile, live), range) in graph.tiles.iter_mut().zip(&mesh.tiles).zip(firsts.windows(2)) {
        tile.islands.clear();
        tile.islands.reserve_exact(range[1] - range[0]);
        tile.islands.extend(&labels[range[0]..range[1]]);
        for &island in &tile.islands {
            match ranges.get_mut(island as usize) {
                Some(range) => *range = TileRange::around([range.min, range.max, live.key].into_iter()),
                None => ranges.push(TileRange { min: live.key, max: live.key }),
            }
        }
    }
    ranges
}
