//! Shortest lines from one point through corridors of polygons: the funnel of Lee and Preparata (1984).
//!
//! The lines are kept as a tree, so a funnel is just the two nodes at its mouth, and any number of corridors can branch
//! from one another. That lets a search carry true distances, and not those between the middles of edges.

use glam::DVec2;

use super::mesh::LiveTile;
use crate::geometry::lattice::{Point, cross, nearest_on_segment};

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub point: Point,
    pub parent: u32,
    depth: u32,
    /// The cost from the root: lattice steps, each times the rate of its ground.
    pub distance: f32,
}

/// The nodes at the ends of an edge, as seen by one who goes through it away from the root.
#[derive(Clone, Copy)]
pub(super) struct Funnel {
    pub left: u32,
    pub right: u32,
    /// What a step costs beyond the mouth.
    pub rate: f32,
}

impl Funnel {
    /// Sees everything straight from the root.
    pub(super) fn open(rate: f32) -> Self {
        Self { left: 0, right: 0, rate }
    }
}

/// Node 0 is the root.
#[derive(Default)]
pub(super) struct Tree {
    nodes: Vec<Node>,
}

impl Tree {
    pub(super) fn plant(&mut self, root: Point) {
        self.nodes.clear();
        self.nodes.push(Node { point: root, parent: 0, depth: 0, distance: 0.0 });
    }

    pub(super) fn reserve(&mut self, nodes: usize) {
        self.nodes.reserve(nodes.saturating_sub(self.nodes.len()));
    }

    pub(super) fn memory(&self) -> usize {
        super::bytes_of(&self.nodes)
    }

    pub(super) fn node(&self, index: u32) -> &Node {
        &self.nodes[index as usize]
    }

    /// The last corner on the shortest line to a point that lies beyond the funnel's mouth.
    #[inline]
    pub(super) fn last_corner(&self, Funnel { mut left, mut right, .. }: Funnel, point: Point) -> u32 {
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
        corner.distance + funnel.rate * length(corner.point, point)
    }

    /// Adds a node for a point beyond the funnel's mouth.
    #[inline]
    pub(super) fn grow(&mut self, funnel: Funnel, point: Point) -> u32 {
        let parent = self.last_corner(funnel, point);
        let corner = *self.node(parent);
        let distance = corner.distance + funnel.rate * length(corner.point, point);
        self.nodes.push(Node { point, parent, depth: corner.depth + 1, distance });
        self.nodes.len() as u32 - 1
    }

    #[inline]
    fn refract(&mut self, funnel: Funnel, rate: f32) -> Funnel {
        if rate == funnel.rate { funnel } else { self.change_rate(funnel, rate) }
    }

    /// Lines bend where the rate changes, so the funnel goes on from a new root: the point from which straight lines
    /// at the new rate give the true costs at both ends of the mouth and in its middle. Where there is no such point,
    /// as on leaving dear ground at a slant, the cheapest way out is taken for all.
    fn change_rate(&mut self, funnel: Funnel, rate: f32) -> Funnel {
        let (left, right) = (*self.node(funnel.left), *self.node(funnel.right));
        let (along, middle) =
            (right.point.plan() - left.point.plan(), Point::nearest(left.point.plan().midpoint(right.point.plan())));
        let (width, in_steps) = (along.length(), |cost: f32| f64::from(cost / rate));
        let lead = in_steps(left.distance - right.distance);
        let sag = in_steps((left.distance + right.distance) / 2.0 - self.distance(funnel, middle)).max(width / 400.0);
        let radius = sag / 2.0 + (width * width - lead * lead) / (8.0 * sag);
        let (point, distance) = if lead.abs() < width && radius >= sag.max(width / 2.0) {
            let (to_left, aside) = (radius + lead / 2.0, radius * lead / width + width / 2.0);
            let offset = DVec2::new(aside, -(to_left * to_left - aside * aside).max(4.0).sqrt());
            let point = Point::nearest(left.point.plan() + offset.rotate(along / width));
            (point, left.distance - rate * length(point, left.point))
        } else {
            let corner = self.node(self.last_corner(funnel, middle)).point;
            let foot = Point::nearest(nearest_on_segment(left.point.plan(), right.point.plan(), corner.plan()));
            (foot, self.distance(funnel, foot))
        };
        let root = self.nodes.len() as u32;
        let end = |end: Node| {
            let distance = end.distance.min(distance + rate * length(point, end.point)).max(0.0);
            Node { parent: root, depth: 1, distance, ..end }
        };
        self.nodes.extend([Node { point, parent: root, depth: 0, distance }, end(left), end(right)]);
        Funnel { left: root + 1, right: root + 2, rate }
    }

    /// Reports the funnel through each edge of the root's own polygon beyond which the rate is finite.
    pub(super) fn leave_root(
        &mut self,
        tile: &LiveTile,
        polygon: u16,
        rate: f32,
        rate_beyond: impl Fn(u16) -> f32,
        mut report: impl FnMut(&Self, u16, Funnel),
    ) {
        for edge in tile.edge_range(polygon).filter(|&edge| rate_beyond(edge).is_finite()) {
            let [right, left] = tile.ends(edge).map(|point| self.grow(Funnel::open(rate), point));
            let onward = self.refract(Funnel { left, right, rate }, rate_beyond(edge));
            report(self, edge, onward);
        }
    }

    /// Carries a funnel that came in through `entered` on through each other such edge.
    #[inline]
    pub(super) fn cross_polygon(
        &mut self,
        tile: &LiveTile,
        entered: u16,
        funnel: Funnel,
        rate_beyond: impl Fn(u16) -> f32,
        mut report: impl FnMut(&Self, u16, Funnel),
    ) {
        let (mut edge, mut at_start) = (tile.edge(entered).next, Some(funnel.right));
        while edge != entered {
            let next = tile.edge(edge).next;
            let rate = rate_beyond(edge);
            at_start = rate.is_finite().then(|| {
                let right = at_start.unwrap_or_else(|| self.grow(funnel, tile.start(edge)));
                let left = if next == entered { funnel.left } else { self.grow(funnel, tile.start(next)) };
                let onward = self.refract(Funnel { left, right, ..funnel }, rate);
                report(self, edge, onward);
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
