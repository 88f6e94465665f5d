//! An agent as others can perceive it.

use std::num::NonZeroU64;

use crate::geometry::DVec3;

/// The team of an agent that has no enemies and is nobody's enemy. Any two other teams are enemies.
pub const NO_TEAM: u32 = 0;

/// Names one agent of one world. The same calls give the same ids, and a removed agent's id is never used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AgentId(NonZeroU64);

impl AgentId {
    /// Names no agent. It stands in the notices that are about the world itself.
    pub const NOBODY: Self = Self(NonZeroU64::MAX);

    /// The id as a number, which is never zero.
    pub fn to_bits(self) -> u64 {
        self.0.get()
    }

    /// None for zero. Whether the id names an agent is checked when it is used.
    pub fn from_bits(bits: u64) -> Option<Self> {
        NonZeroU64::new(bits).map(Self)
    }

    pub(crate) fn first_in_slot(slot: usize) -> Self {
        Self(NonZeroU64::MIN.saturating_add(u64::from(u32::MAX) + slot as u64))
    }

    /// The id of the next agent in the same slot, until the generations run out.
    pub(crate) fn successor(self) -> Option<Self> {
        self.0.checked_add(1 << 32).map(Self)
    }

    pub(crate) fn slot(self) -> usize {
        self.0.get() as u32 as usize
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Presence {
    pub id: AgentId,
    pub team: u32,
    /// Of the feet.
    pub position: DVec3,
}

impl Presence {
    pub(crate) fn is_enemy_of(&self, other: &Self) -> bool {
        self.team != other.team && self.team != NO_TEAM && other.team != NO_TEAM
    }
}
