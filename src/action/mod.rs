//! Action: carries out an agent's [`Intent`], and reports how it ended.
//!
//! A step of a [`Mover`] has two halves. It steers along its [`route`] and proposes a move; then, once the engine
//! has had its say, it settles where the body really went. [`flee`] picks where to run, and [`heading`] turns.

mod flee;
mod heading;
mod intent;
mod mover;
mod route;
mod settle;
mod steer;

pub(crate) use heading::level_direction;
pub(crate) use intent::Intent;
pub use intent::{MoveStatus, Outcome};
pub(crate) use mover::{Body, Mover, Report};
pub(crate) use route::Planner;
pub(crate) use steer::Surroundings;
