//! From what a game holds to triangles sorted by tile.
//!
//! A [`Level`] collects meshes and shapes as triangles in metres. A [`Soup`] is the same triangles on the integer
//! lattice, [`Bins`] lists those that each tile needs, and [`Solids`] tells which of them close a volume.

mod bins;
mod level;
mod shapes;
mod solids;
mod soup;

pub(super) use bins::Bins;
pub use level::{AREA_BLOCKED, AREA_HOLE, Level};
pub use shapes::Heightfield;
pub(super) use solids::{Solids, find_solids};
pub(super) use soup::Soup;
