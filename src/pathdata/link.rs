//! Ways between two points that are not over the mesh.

use glam::DVec3;

use super::MAX_DISTANCE;
use crate::error::{Error, Result};

/// How a link is crossed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum LinkKind {
    /// On foot, in a straight line: between waypoints, or over the seam between two sublevels.
    #[default]
    Walk,
    /// Over a gap, or up onto a ledge.
    Jump,
    /// Down off a ledge.
    Drop,
    /// Over a low obstacle.
    Vault,
    /// Up or down a ladder.
    Ladder,
    /// At once.
    Teleport,
    /// On a lift or a moving platform.
    Ride,
    /// In a way of the game's own.
    Custom,
}

impl LinkKind {
    /// Every kind, at the index of its number.
    pub(crate) const ALL: [Self; 8] =
        [Self::Walk, Self::Jump, Self::Drop, Self::Vault, Self::Ladder, Self::Teleport, Self::Ride, Self::Custom];

    /// Its bit in a mask of kinds.
    pub const fn bit(self) -> u32 {
        1 << self as u32
    }
}

/// A way between two points, of any length. Each end joins the nearest ground within `reach`; while either has none,
/// the link is not used.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Link {
    /// Where it starts.
    pub from: DVec3,
    /// Where it ends.
    pub to: DVec3,
    /// How it is crossed.
    pub kind: LinkKind,
    /// Whether it may be crossed backward too.
    pub two_way: bool,
    /// Whether it may be crossed at present.
    pub enabled: bool,
    /// What crossing it costs, in metres of ordinary ground.
    pub cost: f32,
    /// How far from the mesh an end may be, in metres, up to 8.
    pub reach: f32,
    /// Only agent sizes of at most this radius fit. May be infinite.
    pub max_radius: f32,
    /// If not zero, only unit types that hold one of these keys may cross.
    pub keys: u64,
    /// The game's own; comes back in notices.
    pub user_data: u64,
}

impl Link {
    pub(crate) const MAX_REACH: f32 = 8.0;

    /// A one-way link for everyone, which costs its length, or one metre if it is a teleport.
    pub fn new(from: DVec3, to: DVec3, kind: LinkKind) -> Self {
        let cost = if kind == LinkKind::Teleport { 1.0 } else { from.distance(to) as f32 };
        let max_radius = f32::INFINITY;
        Self { from, to, kind, two_way: false, enabled: true, cost, reach: 1.0, max_radius, keys: 0, user_data: 0 }
    }

    pub(crate) fn check(&self) -> Result<()> {
        let is_near = |end: DVec3| end.is_finite() && end.abs().max_element() <= MAX_DISTANCE;
        let fault = if !is_near(self.from) || !is_near(self.to) {
            format!("ends must be finite and within {MAX_DISTANCE} m of the origin")
        } else if !(0.0..=1e7).contains(&self.cost) {
            format!("cost is {}; it must be from 0 to 10000000", self.cost)
        } else if !(0.0..=Self::MAX_REACH).contains(&self.reach) {
            format!("reach is {}; it must be from 0 to {}", self.reach, Self::MAX_REACH)
        } else if !(0.0..).contains(&self.max_radius) {
            format!("max_radius is {}; it must not be negative", self.max_radius)
        } else {
            return Ok(());
        };
        Err(Error::invalid(format!("the link's {fault}")))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct BakedLink {
    pub link: Link,
    /// For each end, if known, its cluster in the [`CoarseTile`](super::coarse::CoarseTile) that holds it.
    pub clusters: [Option<u16>; 2],
}
