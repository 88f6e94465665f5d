//! The baker and the mesh's queries, through the Rust API, against brute force and published answers.
#![cfg(feature = "bake")]

#[path = "../common/mod.rs"]
mod common;

mod baking;
mod cases;
mod finished;
mod grids;
mod made;
mod queries;
mod refusals;
mod solids;
mod stored;
