//! The few corners of its path that an agent keeps.

use glam::Vec3;

use super::route::{Corner, Leg};
use crate::geometry::DVec3;
use crate::navigation::{LinkId, ZoneId};

pub(super) const WINDOW: usize = 10;

/// Corners, packed: a route is most of what an agent weighs.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Window {
    origin: DVec3,
    offsets: [Vec3; WINDOW],
    kinds: [LegKind; WINDOW],
    ids: [u64; WINDOW],
}

#[derive(Clone, Copy, Debug, Default)]
enum LegKind {
    #[default]
    Ground,
    Door,
    Forward,
    Backward,
}

impl Window {
    pub(super) fn get(&self, index: u8) -> Corner {
        let (index, id) = (usize::from(index), self.ids[usize::from(index)]);
        let leg = match self.kinds[index] {
            LegKind::Ground => Leg::Ground,
            LegKind::Door => Leg::Door(ZoneId::from_bits(id)),
            LegKind::Forward => Leg::Link { link: LinkId::from_bits(id), backward: false },
            LegKind::Backward => Leg::Link { link: LinkId::from_bits(id), backward: true },
        };
        Corner { position: self.origin + self.offsets[index].as_dvec3(), leg }
    }

    pub(super) fn move_last(&mut self, position: DVec3) {
        (self.origin, self.kinds[0]) = (position, LegKind::Ground);
    }

    /// The last corner, which is at index 0, is the origin. So a goal is kept exactly.
    pub(super) fn of(corners: &[Corner]) -> Self {
        let mut window = Self { origin: corners.last().map_or(DVec3::ZERO, |last| last.position), ..Self::default() };
        for (index, corner) in corners.iter().rev().enumerate() {
            window.offsets[index] = (corner.position - window.origin).as_vec3();
            (window.kinds[index], window.ids[index]) = match corner.leg {
                Leg::Door(door) => (LegKind::Door, door.to_bits()),
                Leg::Link { link, backward: false } => (LegKind::Forward, link.to_bits()),
                Leg::Link { link, backward: true } => (LegKind::Backward, link.to_bits()),
                Leg::Ground | Leg::Unloaded => (LegKind::Ground, 0),
            };
        }
        window
    }
}
