//! Builds a [`Tree`] from the top down, by the surface area heuristic over bins: "On fast Construction of SAH-based
//! Bounding Volume Hierarchies" (Wald, 2007). The shape of the tree affects speed alone, never an answer.

use std::ops::Range;

use wide::{f32x4, f32x8};

use super::DVec3;
use super::probe::narrow;
use super::tree::{MAX_DEPTH, Node, Tree, WIDTH};
use crate::error::{Error, Result, reserve};
use crate::geometry::Bounds;

const BINS: usize = 16;
/// From this depth on, groups are halved by count. That ends within `MAX_DEPTH` for any number of items.
const HALVING_DEPTH: usize = MAX_DEPTH - 12;

#[derive(Clone, Copy)]
struct Extent {
    min: f32x4,
    max: f32x4,
}

impl Extent {
    const EMPTY: Self = Self { min: f32x4::splat(f32::MAX), max: f32x4::splat(f32::MIN) };

    fn with(self, other: Self) -> Self {
        Self { min: self.min.fast_min(other.min), max: self.max.fast_max(other.max) }
    }

    /// How likely a ray is to meet it. Most run nearly level, so the top counts for less than the sides.
    fn area(self) -> f32 {
        let [x, y, z, _] = (self.max - self.min).fast_max(f32x4::ZERO).to_array();
        x * y + y * z + 0.3 * z * x
    }

    fn twice_centre(self) -> f32x4 {
        self.min + self.max
    }
}

/// Some of the items, which are in a row in the builder's order.
#[derive(Clone)]
struct Group {
    items: Range<usize>,
    extent: Extent,
}

struct Builder {
    extents: Vec<Extent>,
    leaf_size: usize,
    nodes: Vec<Node>,
    layout: Layout,
}

/// Where the items went.
pub(super) struct Layout {
    /// The items' numbers, leaf by leaf.
    pub order: Vec<u32>,
    /// Each leaf's part of `order`.
    pub leaves: Vec<Range<usize>>,
}

impl Tree {
    /// A tree over finite boxes, with at most `leaf_size`, a power of two, to a leaf.
    pub(super) fn build(
        boxes: impl ExactSizeIterator<Item = Bounds> + Clone,
        leaf_size: usize,
    ) -> Result<(Self, Layout)> {
        let count = u32::try_from(boxes.len()).map_err(|_| Error::limit("too many triangles for the ray index"))?;
        let whole = boxes.clone().reduce(|a, b| Bounds { min: a.min.min(b.min), max: a.max.max(b.max) });
        let bounds = whole.unwrap_or(Bounds { min: DVec3::ZERO, max: DVec3::ZERO });
        let origin = bounds.min.midpoint(bounds.max);
        let local = |point: DVec3| narrow(point - origin);
        let (mut extents, mut order) = (Vec::new(), Vec::new());
        reserve(&mut extents, boxes.len(), "boxes of the ray index")?;
        reserve(&mut order, boxes.len(), "boxes of the ray index")?;
        extents.extend(boxes.map(|item| Extent { min: local(item.min), max: local(item.max) }));
        order.extend(0..count);

        let layout = Layout { order, leaves: Vec::new() };
        let mut builder = Builder { extents, leaf_size, nodes: vec![Node::default()], layout };
        builder.fill(0, builder.group(0..count as usize), 0)?;
        builder.nodes.shrink_to_fit();
        let radius = (bounds.max - origin).element_sum().max(1.0) as f32;
        Ok((Self { nodes: builder.nodes, origin, bounds, radius }, builder.layout))
    }
}

impl Builder {
    fn group(&self, items: Range<usize>) -> Group {
        Group { extent: self.extents[items.clone()].iter().copied().fold(Extent::EMPTY, Extent::with), items }
    }

    /// Makes node number `place`, and all below it.
    fn fill(&mut self, place: usize, group: Group, depth: usize) -> Result<()> {
        let (leaf_size, is_halving) = (self.leaf_size, depth >= HALVING_DEPTH);
        let is_leaf = |group: &Group| group.items.len() <= leaf_size;
        let size = |group: &Group| if is_halving { group.items.len() as f32 } else { group.extent.area() };
        let (mut slots, mut count) = ([(); WIDTH].map(|()| group.clone()), usize::from(!group.items.is_empty()));
        while count < WIDTH {
            let splittable = (0..count).filter(|&child| !is_leaf(&slots[child]));
            let Some(largest) = splittable.max_by(|&a, &b| size(&slots[a]).total_cmp(&size(&slots[b]))) else { break };
            [slots[largest], slots[count]] = self.split(slots[largest].items.clone(), is_halving);
            count += 1;
        }
        // A walk takes children in this order, and the largest is the likeliest to end it.
        let children = &mut slots[..count];
        children.sort_by(|a, b| is_leaf(a).cmp(&is_leaf(b)).then(b.extent.area().total_cmp(&a.extent.area())));
        let (inner, leaves) = children.split_at(children.partition_point(|child| !is_leaf(child)));

        let extent = |child: usize| children.get(child).map_or(Extent::EMPTY, |child| child.extent);
        let lows = |axis: usize| f32x8::from_array(std::array::from_fn(|child| extent(child).min.as_array()[axis]));
        let highs = |axis: usize| f32x8::from_array(std::array::from_fn(|child| extent(child).max.as_array()[axis]));
        let first_node = self.nodes.len();
        self.nodes[place] = Node {
            sides: [0, 1, 2].map(|axis| [lows(axis), highs(axis)]),
            first_node: first_node as u32,
            leaf_base: (self.layout.leaves.len() as u32).wrapping_sub(inner.len() as u32),
            nodes: (1 << inner.len()) - 1,
            leaves: (1 << count) - (1 << inner.len()),
        };
        reserve(&mut self.nodes, inner.len(), "nodes of the ray index")?;
        reserve(&mut self.layout.leaves, leaves.len(), "leaves of the ray index")?;
        self.nodes.resize(first_node + inner.len(), Node::default());
        self.layout.leaves.extend(leaves.iter().map(|leaf| leaf.items.clone()));
        inner.iter().zip(first_node..).try_for_each(|(child, place)| self.fill(place, child.clone(), depth + 1))
    }

    /// Two groups, neither of them empty.
    fn split(&mut self, items: Range<usize>, is_halving: bool) -> [Group; 2] {
        let extents = &self.extents[items.clone()];
        let bins = Bins::over(extents);
        let Some(cut) = (!is_halving).then(|| bins.best_cut(extents, self.leaf_size)).flatten() else {
            let middle = items.start + items.len() / 2;
            return [self.group(items.start..middle), self.group(middle..items.end)];
        };
        let mut middle = items.start;
        for item in items.clone() {
            let is_low = bins.of(self.extents[item])[cut.axis] < cut.bin;
            self.extents.swap(item, middle);
            self.layout.order.swap(item, middle);
            middle += usize::from(is_low);
        }
        [Group { items: items.start..middle, extent: cut.low }, Group { items: middle..items.end, extent: cut.high }]
    }
}

/// Equal steps across the centres of some boxes, along each axis.
struct Bins {
    start: f32x4,
    scale: f32x4,
    count: usize,
}

struct Cut {
    axis: usize,
    /// The first bin on the high side.
    bin: usize,
    low: Extent,
    high: Extent,
}

impl Bins {
    fn over(extents: &[Extent]) -> Self {
        let centres = extents.iter().map(|extent| Extent { min: extent.twice_centre(), max: extent.twice_centre() });
        let (centres, count) = (centres.fold(Extent::EMPTY, Extent::with), (4 + extents.len() / 8).min(BINS));
        let span = (centres.max - centres.min).fast_max(f32x4::splat(1e-9));
        Self { start: centres.min, scale: f32x4::splat(count as f32 - 0.01) / span, count }
    }

    fn of(&self, extent: Extent) -> [usize; 3] {
        let [x, y, z, _] = ((extent.twice_centre() - self.start) * self.scale).fast_trunc_int().to_array();
        [x as usize % BINS, y as usize % BINS, z as usize % BINS]
    }

    /// None if the centres all fall in one bin.
    fn best_cut(&self, extents: &[Extent], leaf_size: usize) -> Option<Cut> {
        let (mut boxes, mut counts) = ([[Extent::EMPTY; BINS]; 3], [[0; BINS]; 3]);
        for &extent in extents {
            for (axis, bin) in self.of(extent).into_iter().enumerate() {
                boxes[axis][bin] = boxes[axis][bin].with(extent);
                counts[axis][bin] += 1;
            }
        }
        // A leaf costs the same to test, however full it is.
        let leaves = |count: usize| ((count + leaf_size - 1) >> leaf_size.ilog2()) as u32 as f32;
        let (mut best, mut least, mut highs) = (None, f32::INFINITY, [Extent::EMPTY; BINS]);
        for axis in 0..3 {
            let mut high = Extent::EMPTY;
            for bin in (1..self.count).rev() {
                high = high.with(boxes[axis][bin]);
                highs[bin] = high;
            }
            let (mut low, mut below) = (Extent::EMPTY, 0);
            for bin in 1..self.count {
                (low, below) = (low.with(boxes[axis][bin - 1]), below + counts[axis][bin - 1]);
                let cost = low.area() * leaves(below) + highs[bin].area() * leaves(extents.len() - below);
                if cost < least && below > 0 && below < extents.len() {
                    (best, least) = (Some(Cut { axis, bin, low, high: highs[bin] }), cost);
                }
            }
        }
        best
    }
}
