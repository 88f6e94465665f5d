//! Noises, and who hears them. Sound travels in straight lines, through walls.

use super::{AgentId, NO_TEAM, Presence};
use crate::geometry::DVec3;

/// A sound that the game makes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Noise {
    /// Where it comes from.
    pub position: DVec3,
    /// How far it carries, in metres.
    pub range: f32,
    /// Who made it. The maker and its team pay it no heed.
    pub source: Option<AgentId>,
}

impl Noise {
    /// A noise that nobody in particular made.
    pub fn new(position: DVec3, range: f32) -> Self {
        Self { position, range, source: None }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Hearing {
    /// Nothing further away is heard, however loud.
    pub range: f64,
}

impl Hearing {
    /// By how many metres the noise would still carry past the listener, if the listener heeds it.
    pub(crate) fn loudness(&self, listener: &Presence, noise: &Noise, source_team: u32) -> Option<f64> {
        let is_friendly = noise.source == Some(listener.id) || (source_team != NO_TEAM && source_team == listener.team);
        let (distance, carry) = (listener.position.distance(noise.position), f64::from(noise.range));
        (!is_friendly && distance <= self.range.min(carry)).then_some(carry - distance)
    }
}
