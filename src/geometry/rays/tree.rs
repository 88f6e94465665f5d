//! A tree of boxes with eight children to a node, which a segment tests all at once in single precision.

use wide::f32x8;

use super::DVec3;
use super::probe::Probe;
use super::segment::Segment;
use crate::geometry::Bounds;

pub(super) const WIDTH: usize = 8;
/// The builder keeps within this, so that a walk needs no heap.
pub(super) const MAX_DEPTH: usize = 32;

/// Its children that are nodes come first, and then those that are leaves. Each kind is numbered in a row.
#[derive(Clone, Default)]
pub(super) struct Node {
    /// For each axis, the children's low sides and their high sides. An unused child has them the wrong way round.
    pub sides: [[f32x8; 2]; 3],
    pub first_node: u32,
    /// The number of the first leaf, less the count of nodes before it, wrapping.
    pub leaf_base: u32,
    /// A bit for each child that is a node.
    pub nodes: u32,
    /// A bit for each child that is a leaf.
    pub leaves: u32,
}

pub(super) struct Tree {
    /// The root is first.
    pub nodes: Vec<Node>,
    /// Boxes are measured from here, so that precision depends on the tree's size and not on where it is.
    pub origin: DVec3,
    pub bounds: Bounds,
    /// No point of the tree has coordinates whose sizes add up to more.
    pub radius: f32,
}

/// The places of the bits that are set, lowest first.
#[inline]
pub(super) fn bits(mut mask: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let place = (mask != 0).then(|| mask.trailing_zeros())?;
        mask &= mask - 1;
        Some(place)
    })
}

impl Tree {
    /// Whether `test` holds for any leaf that the segment meets.
    #[inline(always)]
    pub(super) fn any(&self, probe: &Probe, mut test: impl FnMut(usize) -> bool) -> bool {
        // For each level, the first of a row of nodes and a bit for each that is still to be visited.
        let (mut rows, mut depth, mut next) = ([(0, 0); MAX_DEPTH], 0, 0);
        loop {
            let node = &self.nodes[next as usize];
            let (met, _) = probe.meet(node, 1.0);
            if bits(met & node.leaves).any(|child| test(node.leaf_base.wrapping_add(child) as usize)) {
                return true;
            }
            let (mut first, mut waiting) = (node.first_node, met & node.nodes);
            if waiting == 0 {
                if depth == 0 {
                    return false;
                }
                depth -= 1;
                (first, waiting) = rows[depth % MAX_DEPTH];
            }
            next = first + waiting.trailing_zeros();
            waiting &= waiting - 1;
            rows[depth % MAX_DEPTH] = (first, waiting);
            depth += usize::from(waiting != 0);
        }
    }

    /// Visits the leaves that the segment meets before the fraction `limit`, roughly nearest first. Each visit gives
    /// the new limit.
    #[inline]
    pub(super) fn sweep(&self, probe: &Probe, limit: f64, mut visit: impl FnMut(usize) -> f64) {
        self.sweep_from(0, probe, &mut (limit as f32), &mut visit);
    }

    fn sweep_from(&self, node: u32, probe: &Probe, limit: &mut f32, visit: &mut impl FnMut(usize) -> f64) {
        let node = &self.nodes[node as usize];
        let (met, entries) = probe.meet(node, *limit);
        let (mut waiting, entries) = (met & (node.nodes | node.leaves), entries.to_array());
        // Fractions are not negative, so their bits order as they do. The child's place takes the last three.
        let key = |child: u32| entries[child as usize % WIDTH].to_bits() & 0x7fff_fff8 | child;
        while let Some(nearest) = bits(waiting).map(key).min() {
            if f32::from_bits(nearest & !7) > *limit {
                return;
            }
            let child = nearest & 7;
            waiting ^= 1 << child;
            if node.nodes >> child & 1 != 0 {
                self.sweep_from(node.first_node + child, probe, limit, visit);
            } else {
                *limit = visit(node.leaf_base.wrapping_add(child) as usize) as f32;
            }
        }
    }

    /// Visits the leaves whose boxes hold a point.
    pub(super) fn around(&self, point: DVec3, mut visit: impl FnMut(usize)) {
        let still = Segment { from: point, along: DVec3::ZERO };
        self.any(&Probe::new(&still, self), |leaf| {
            visit(leaf);
            false
        });
    }

    pub(super) fn memory(&self) -> usize {
        size_of_val(&self.nodes[..])
    }
}
