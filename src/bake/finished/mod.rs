//! Takes triangles as the navigation mesh itself. [`repair`] makes neighbours share their edges exactly; then each
//! [`tile`] cuts out its part, and merges the pieces that lie in one plane.

mod cut;
mod repair;

pub(super) use cut::tile;
pub(super) use repair::repair;

/// Vertices above one another are the same vertex if they are this near, in millimetres.
const WELD_HEIGHT: i32 = 100;
