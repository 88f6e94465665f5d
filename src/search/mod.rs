//! The parts of graph search that the bake and the runtime share. They know nothing of meshes.

mod disjoint_sets;
mod queue;
mod visited;

pub(crate) use disjoint_sets::DisjointSets;
pub(crate) use queue::Queue;
pub(crate) use visited::Visited;
