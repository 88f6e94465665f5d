//! Action: carries out an agent's [`Intent`], and reports how it ended.
//!
//! A step of a [`Mover`] has two halves. It [`steer`]s, planning a [`route`] if need be, and proposes a move along it
//! on foot ([`walk`]) or on wheels ([`drive`]); then, once the engine has had its say, it [`settle`]s where the body
//! really went. On the way it stops at [`doors`] or is kept out by [`locks`], makes a [`crossing`] of each link, and
//! may [`ride`] a platform. When the mesh changes it finds its [`footing`] again. [`flee`] picks where to run.

mod crossing;
mod doors;
mod drive;
mod events;
mod flee;
mod footing;
mod heading;
mod intent;
mod locks;
mod mover;
mod planner;
mod ride;
mod route;
mod settle;
mod sketch;
mod steer;
mod walk;

pub use crossing::LinkCrossing;
pub(crate) use events::{Event, Wait};
pub(crate) use heading::level_direction;
pub(crate) use intent::Intent;
pub use intent::{MoveStatus, Outcome};
pub(crate) use mover::{Body, Mover, Report};
pub(crate) use planner::Planner;
pub use ride::PlatformId;
pub(crate) use ride::{Ride, RideStage, Trip};
pub(crate) use steer::Surroundings;
