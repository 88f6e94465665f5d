//! The next few corners of an agent's path. When they run out the agent plans again, so a path of any length is
//! followed in full from a fixed amount of memory.

use super::MoveStatus;
use super::sketch::Sketch;
use crate::geometry::DVec3;
use crate::navigation::{Footprint, LinkId, MarkKind, Path, ZoneId};

const WINDOW: usize = 12;
/// An agent waits this many metres short of a door or of unloaded land, so that it is plainly on its own side.
pub(super) const STANDOFF: f64 = 0.1;

/// How a corner is reached from the one before.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Leg {
    #[default]
    Ground,
    Door(ZoneId),
    Link {
        link: LinkId,
        backward: bool,
    },
    Unloaded,
}

impl Leg {
    pub(super) fn is_link(self) -> bool {
        matches!(self, Self::Link { .. })
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Corner {
    pub position: DVec3,
    pub leg: Leg,
}

/// What comes after the last corner.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Ending {
    /// More, which is yet to be planned.
    #[default]
    Open,
    Goal,
    /// The agent can go no further, for that reason.
    Short(MoveStatus),
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Route {
    /// The next corner is the last.
    corners: [Corner; WINDOW],
    count: u8,
    ending: Ending,
    /// The corner last passed, or else the start.
    pub passed: DVec3,
    /// The goal as it was asked for.
    pub goal: DVec3,
    /// Of the whole path, and what finding it took.
    pub footprint: Footprint,
    pub work: u32,
    pub sketch: Sketch,
}

/// Every point of a path but the first.
pub(super) fn corners_of(path: &Path) -> impl Iterator<Item = Corner> {
    let mut marks = path.marks().iter().peekable();
    path.points().iter().zip(0..).skip(1).map(move |(&position, index)| {
        while marks.next_if(|mark| mark.last < index).is_some() {}
        let leg = match marks.peek().filter(|mark| mark.first < index).map(|mark| mark.kind) {
            None => Leg::Ground,
            Some(MarkKind::Door(door)) => Leg::Door(door),
            Some(MarkKind::Link { link, backward }) => Leg::Link { link, backward },
            Some(MarkKind::Unloaded) => Leg::Unloaded,
        };
        Corner { position, leg }
    })
}

impl Route {
    /// Takes as many corners as fit and are on loaded ground.
    pub(super) fn along(start: DVec3, corners: impl Iterator<Item = Corner>, ending: Ending) -> Self {
        let (mut route, mut corners) = (Self { passed: start, ending, ..Self::default() }, corners.peekable());
        while let Some(corner) = corners.next() {
            let leads_off_loaded_land = corners.peek().is_some_and(|next| next.leg == Leg::Unloaded);
            if corner.leg == Leg::Unloaded || corner.leg.is_link() && leads_off_loaded_land {
                route.stop_short();
                break;
            }
            let Some(free) = route.corners.get_mut(usize::from(route.count)) else {
                route.ending = Ending::Open;
                break;
            };
            (*free, route.count) = (corner, route.count + 1);
        }
        route.corners[..route.count.into()].reverse();
        route
    }

    fn stop_short(&mut self) {
        self.ending = Ending::Short(MoveStatus::WaitingForTiles);
        if let [earlier @ .., last] = &mut self.corners[..self.count.into()]
            && !last.leg.is_link()
        {
            let before = earlier.last().map_or(self.passed, |corner| corner.position);
            last.position = last.position.move_towards(before, STANDOFF);
        }
    }

    pub(super) fn corners(&self) -> impl Iterator<Item = Corner> {
        self.corners[..self.count.into()].iter().rev().copied()
    }

    pub(super) fn next(&self) -> Option<Corner> {
        self.corners().next()
    }

    pub(super) fn pass_corner(&mut self) {
        if let Some(corner) = self.next() {
            (self.passed, self.count) = (corner.position, self.count - 1);
        }
    }

    /// The end of the path, once it has been passed.
    pub(super) fn passed_end(&self) -> Option<DVec3> {
        (self.ending == Ending::Goal && self.count == 0).then_some(self.passed)
    }

    /// Why the route stops short of the goal, if it does.
    pub(super) fn shortfall(&self) -> Option<MoveStatus> {
        if let Ending::Short(reason) = self.ending { Some(reason) } else { None }
    }

    pub(super) fn is_open(&self) -> bool {
        self.ending == Ending::Open
    }

    pub(super) fn needs_planning(&self) -> bool {
        self.is_open() && self.count == 0
    }

    pub(super) fn clear(&mut self) {
        (self.count, self.ending) = (0, Ending::Open);
    }
}
