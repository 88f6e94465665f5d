//! Decision: brains, which turn facts into intents.
//!
//! [`compile`] turns text into a [`Brain`]: flat arrays that never change, shared by every agent that has it. An agent
//! holds only a [`Mind`] and a few words of state. Each step a [`Thinker`] walks the running branch, reading
//! perception's facts, leaving an intent for the body, and starting the game's own actions through [`Game`].

mod brain;
mod compile;
mod facts;
mod library;
mod mind;
mod run;
mod value;

pub(crate) use brain::{Brain, NodeIndex, Variable};
pub(crate) use library::Library;
pub use library::{ActionId, BrainId, MAX_PARAMETERS, NameId, VariableId};
pub(crate) use mind::Mind;
pub(crate) use run::{Game, Moment, Thinker};
pub use value::Value;
