//! Turning a walkable surface into a tile of convex polygons, for the baker and for changes at run time.
//!
//! Convex [`Faces`] become a [`Triangulation`]. Every later change is a local one that keeps it a valid triangulation
//! of the same surface, so storeys need no separating and no passage is opened or closed by accident. [`outline`]
//! removes the vertices that the outline can spare, [`convex`] merges triangles, and [`writer`] stores the result.
//! Triangles from elsewhere come in through [`repair`], and are [`cut`] into tiles. A finished tile can be cut up
//! again by [`carve`].
#![cfg_attr(not(feature = "bake"), allow(dead_code))]

pub(crate) mod carve;
mod convex;
pub(crate) mod cut;
pub(crate) mod outline;
mod plane;
pub(crate) mod repair;
mod splitting;
pub(crate) mod triangulation;
mod writer;

pub(crate) use convex::merge;
pub(crate) use plane::{Plane, Snapped};
pub(crate) use triangulation::{Across, Faces, Triangulation};
pub(crate) use writer::TileWriter;

/// Vertices above one another are the same vertex if they are this near, in millimetres.
const WELD_HEIGHT: i32 = 100;
