//! Shortest lines from one point through corridors of polygons: the funnel of Lee and Preparata (1984).
//!
//! The lines are kept as a tree, so a funnel is just the two nodes at its mouth, and any number of corridors can branch
//! from one another. That lets a search carry true distances, and not those between the middles of edges.

use super::mesh::{Exit, LiveTile};
use crate::geometry::lattice::{Point, cross};

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub point: Point,
    pub parent: u32,
    depth: u32,
    /// From the root, in lattice steps.
    pub distance: f32,
}

/// The nodes at the ends of an edge, as seen by one who goes through it away from the root.
#[derive(Clone, Copy, Default)]
pub(super) struct Funnel {
    pub left: u32,
    pub right: u32,
}

/// Node 0 is the root, so the default funnel sees everything straight from there.
#[derive(Default)]
pub(super) struct Tree {
    nodes: Vec<Node>,
}

impl Tree {
    pub(super) fn plant(&mut self, root: Point) {
        self.nodes.clear();
        self.nodes.push(Node { point: root, parent: 0, depth: 0, distance: 0.0 });
    }

    pub(super) fn node(&self, index: u32) -> &Node {
        &self.nodes[index as usize]
    }

    /// The last corner on the shortest line to a point that lies beyond the funnel's mouth.
    #[inline]
    pub(super) fn last_corner(&self, Funnel { mut left, mut right }: Funnel, point: Point) -> u32 {
        while left != right {
            let (on_left, on_right) = (self.node(left), self.node(right));
            if on_left.depth >= on_right.depth {
                if cross(self.node(on_left.parent).point, on_left.point, point) > 0 {
                    return left;
                }
                left = on_left.parent;
            } else {
                if cross(self.node(on_right.parent).point, on_right.point, point) < 0 {
                    return right;
                }
                right = on_right.parent;
            }
        }
        left
    }

    pub(super) fn distance(&self, funnel: Funnel, point: Point) -> f32 {
        let corner = self.node(self.last_corner(funnel, point));
        corner.distance + length(corner.point, point)
    }

    /// Adds a node for a point beyond the funnel's mouth.
    #[inline]
    pub(super) fn grow(&mut self, funnel: Funnel, point: Point) -> u32 {
        let parent = self.last_corner(funnel, point);
        let corner = *self.node(parent);
        let distance = corner.distance + length(corner.point, point);
        self.nodes.push(Node { point, parent, depth: corner.depth + 1, distance });
        self.nodes.len() as u32 - 1
    }

    /// Reports the funnel through each edge of the root's own polygon whose exit is `wanted`.
    pub(super) fn leave_root(
        &mut self,
        tile: &LiveTile,
        polygon: u16,
        wanted: impl Fn(Exit) -> bool,
        mut report: impl FnMut(&Self, u16, Funnel),
    ) {
        for edge in tile.edge_range(polygon).filter(|&edge| wanted(tile.edge(edge).exit)) {
            let [right, left] = tile.ends(edge).map(|point| self.grow(Funnel::default(), point));
            report(self, edge, Funnel { left, right });
        }
    }

    /// Carries a funnel that came in through `entered` on through each other edge whose exit is `wanted`.
    #[inline]
    pub(super) fn cross_polygon(
        &mut self,
        tile: &LiveTile,
        entered: u16,
        funnel: Funnel,
        wanted: impl Fn(Exit) -> bool,
        mut report: impl FnMut(&Self, u16, Funnel),
    ) {
        let (mut edge, mut at_start) = (tile.edge(entered).next, Some(funnel.right));
        while edge != entered {
            let next = tile.edge(edge).next;
            at_start = wanted(tile.edge(edge).exit).then(|| {
                let right = at_start.unwrap_or_else(|| self.grow(funnel, tile.start(edge)));
                let left = if next == entered { funnel.left } else { self.grow(funnel, tile.start(next)) };
                report(self, edge, Funnel { left, right });
                left
            });
            edge = next;
        }
    }
}

/// The distance between two points, in lattice steps.
pub(super) fn length(a: Point, b: Point) -> f32 {
    let (x, z) = ((b.x - a.x) as f32, (b.z - a.z) as f32);
    (x * x + z * z).sqrt()
}
