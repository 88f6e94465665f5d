//! Perception: what an agent could have noticed, as plain [`Facts`].
//!
//! Each step the world lists everyone as a [`Presence`] in a [`Grid`]. [`Sight`] picks a few enemies in its cone
//! to [`Looks`] at, the engine or the [`Occlusion`] says which are hidden, and [`Facts::see`] keeps the result.
//! A [`Noise`] reaches the listeners that the grid finds around it.

mod facts;
mod grid;
mod hearing;
mod occlusion;
mod presence;
mod sight;

pub(crate) use facts::{Facts, Stimulus};
pub(crate) use grid::Grid;
pub(crate) use hearing::Hearing;
pub use hearing::Noise;
pub(crate) use occlusion::Occlusion;
pub(crate) use presence::Presence;
pub use presence::{AgentId, NO_TEAM};
pub(crate) use sight::{Looks, Sight};

/// The senses that a brain gives its agents.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Senses {
    pub sight: Option<Sight>,
    pub hearing: Option<Hearing>,
}
