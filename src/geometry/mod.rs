//! Shapes and numbers that every layer shares: boxes, transforms, exact predicates, random streams and the ray index.

mod random;
mod rays;

pub use glam::DVec3;
pub(crate) use random::Random;
pub(crate) use rays::*;
