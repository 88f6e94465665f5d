//! What a mover has to tell the world, other than how its intent ended.

use super::{LinkCrossing, MoveStatus, Outcome, Trip};
use crate::geometry::DVec3;
use crate::navigation::{LinkId, ZoneId};

const ROOM: usize = 4;

/// What holds an agent up that has a way to its goal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Wait {
    Tiles,
    /// It may not open a door that was locked after its route was planned.
    Door {
        door: ZoneId,
        may_open: bool,
    },
    Platform(Trip),
}

impl Wait {
    pub(crate) fn status(self) -> MoveStatus {
        match self {
            Self::Tiles => MoveStatus::WaitingForTiles,
            Self::Door { .. } => MoveStatus::WaitingAtDoor,
            Self::Platform(_) => MoveStatus::WaitingForPlatform,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Event {
    BeganWaiting(Wait),
    /// It has no path, but keeps its goal.
    Stranded(MoveStatus),
    Displaced(DVec3),
    /// [`Events::entered`] says what.
    Entered,
    Left {
        link: LinkId,
        user_data: u64,
        ticket: u32,
        outcome: Outcome,
    },
    Boarded(Trip),
}

/// The world takes them after each step and each command.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(crate) struct Events {
    count: u8,
    items: [Option<Event>; ROOM],
    /// There is room for only one link between takings.
    pub entered: Option<LinkCrossing>,
}

impl Events {
    pub(super) fn push(&mut self, event: Event) {
        debug_assert!(usize::from(self.count) < ROOM);
        if let Some(free) = self.items.get_mut(usize::from(self.count)) {
            (*free, self.count) = (Some(event), self.count + 1);
        }
    }

    /// Whether a link can be entered and left, with room still for what stops the agent after it.
    pub(super) fn has_room_for_a_link(&self) -> bool {
        usize::from(self.count) + 3 <= ROOM
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub(crate) fn take(&mut self) -> impl Iterator<Item = Event> + use<> {
        std::mem::take(self).items.into_iter().flatten()
    }
}
