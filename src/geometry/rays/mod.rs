//! The ray index: says whether any triangle of the level lies between two points.
//!
//! Triangles are split at the median into a binary tree of boxes, stored depth first. A query walks it without a
//! stack, and tests the triangles of the leaves that it reaches with [`segment`].

mod segment;

use super::DVec3;
use crate::error::{Result, reserve};
use segment::Segment;

const LEAF_SIZE: usize = 4;
/// Boxes are grown by this many metres, far more than rounding can lose, so that no box hides a hit.
const PADDING: f64 = 1e-4;

type Triangle = [DVec3; 3];

struct Node {
    min: DVec3,
    max: DVec3,
    /// The node after this one's subtree.
    skip: u32,
    /// The triangles of a leaf. An inner node has none.
    first: u32,
    count: u32,
}

pub(crate) struct RayIndex {
    nodes: Vec<Node>,
    triangles: Vec<Triangle>,
}

impl RayIndex {
    pub(crate) fn build(source: impl Iterator<Item = Triangle>) -> Result<Self> {
        let (mut nodes, mut triangles) = (Vec::new(), Vec::new());
        for triangle in source {
            reserve(&mut triangles, 1, "sight triangles")?;
            triangles.push(triangle);
        }
        if !triangles.is_empty() {
            // A leaf that comes of a split holds at least two triangles.
            reserve(&mut nodes, triangles.len(), "nodes of the ray index")?;
            split(&mut nodes, &mut triangles, 0);
        }
        nodes.shrink_to_fit();
        triangles.shrink_to_fit();
        Ok(Self { nodes, triangles })
    }

    /// Whether a triangle, seen from either side, lies strictly between the two points.
    pub(crate) fn blocks(&self, from: DVec3, to: DVec3) -> bool {
        let Some(segment) = Segment::new(from, to) else { return false };
        let mut next = 0;
        while let Some(node) = self.nodes.get(next) {
            if !segment.meets_box(node.min, node.max) {
                next = node.skip as usize;
                continue;
            }
            let leaf = &self.triangles[node.first as usize..][..node.count as usize];
            if leaf.iter().any(|triangle| segment.crosses(triangle)) {
                return true;
            }
            next += 1;
        }
        false
    }

    pub(crate) fn memory(&self) -> usize {
        size_of_val(&self.nodes[..]) + size_of_val(&self.triangles[..])
    }
}

fn extent(points: impl Iterator<Item = DVec3>) -> (DVec3, DVec3) {
    points.fold((DVec3::INFINITY, DVec3::NEG_INFINITY), |(min, max), point| (min.min(point), max.max(point)))
}

/// The shape of the tree affects only speed, so ties may fall either way.
fn split(nodes: &mut Vec<Node>, triangles: &mut [Triangle], first: usize) {
    let (min, max) = extent(triangles.iter().flatten().copied());
    let index = nodes.len();
    nodes.push(Node { min: min - PADDING, max: max + PADDING, skip: 0, first: first as u32, count: 0 });
    if triangles.len() <= LEAF_SIZE {
        nodes[index].count = triangles.len() as u32;
    } else {
        let centre = |[a, b, c]: &Triangle| *a + *b + *c;
        let (low, high) = extent(triangles.iter().map(centre));
        let (axis, half) = ((high - low).max_position(), triangles.len() / 2);
        triangles.select_nth_unstable_by(half, |a, b| centre(a)[axis].total_cmp(&centre(b)[axis]));
        let (near, far) = triangles.split_at_mut(half);
        split(nodes, near, first);
        split(nodes, far, first + half);
    }
    nodes[index].skip = nodes.len() as u32;
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Random;

    fn point(random: &mut Random, size: f64) -> DVec3 {
        (DVec3::new(random.fraction(), random.fraction(), random.fraction()) - 0.5) * size
    }

    /// By signed volumes, which share nothing with the test in use.
    fn crosses(p: DVec3, q: DVec3, [a, b, c]: Triangle) -> bool {
        let above = |a: DVec3, b: DVec3, c: DVec3, d: DVec3| (b - a).cross(c - a).dot(d - a) > 0.0;
        let side = above(p, q, a, b);
        above(a, b, c, p) != above(a, b, c, q) && above(p, q, b, c) == side && above(p, q, c, a) == side
    }

    #[test]
    fn the_index_agrees_with_testing_every_triangle() {
        let random = &mut Random::new(7);
        let centres: Vec<DVec3> = (0..500).map(|_| point(random, 40.0)).collect();
        let triangles: Vec<Triangle> = centres.iter().map(|&at| [(); 3].map(|()| at + point(random, 8.0))).collect();
        let index = RayIndex::build(triangles.iter().copied()).unwrap();
        let mut blocked = 0;
        for ray in 0..3000 {
            let (from, mut to) = (point(random, 40.0), point(random, 40.0));
            if ray % 2 == 0 {
                to[ray % 3] = from[ray % 3];
            }
            assert_eq!(index.blocks(from, to), triangles.iter().any(|&triangle| crosses(from, to, triangle)));
            blocked += usize::from(index.blocks(from, to));
        }
        assert!((500..2500).contains(&blocked), "{blocked}");
    }

    #[test]
    fn no_ray_leaks_through_the_edges_or_corners_of_a_closed_shape() {
        let random = &mut Random::new(8);
        for _ in 0..100 {
            let centre = point(random, 20_000.0);
            let tips = DVec3::AXES.map(|axis| [-3.0, 3.0].map(|reach| centre + axis * reach + point(random, 1.0)));
            let faces: Vec<Triangle> = (0..8).map(|i| [0, 1, 2].map(|axis| tips[axis][i >> axis & 1])).collect();
            let index = RayIndex::build(faces.iter().copied()).unwrap();
            for &[a, b, c] in &faces {
                for aim in [a, b, c, a.lerp(b, random.fraction()), b.midpoint(c)] {
                    assert!(index.blocks(centre, centre + (aim - centre) * 2.0));
                    assert!(!index.blocks(centre, centre + (aim - centre) * 0.999));
                }
            }
        }
    }
}
