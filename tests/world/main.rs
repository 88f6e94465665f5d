//! Agents in a world, through the public API: brains, senses, movement and the engine's part in a step.
#![cfg(feature = "bake")]

mod actions;
mod bad_input;
mod brain_errors;
mod contract;
mod determinism;
mod engine;
mod language;
mod moving;
mod senses;
mod stage;
