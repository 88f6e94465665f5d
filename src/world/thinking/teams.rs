//! The agents with brains, sorted by team, so that telling a team something costs only as much as it has members.

use crate::world::Scene;
use crate::world::memory::held;
use crate::world::population::Population;

/// A team, a brain, and an index in that brain's population.
pub(super) type Seat = [u32; 3];

/// It is sorted again only when it is needed after agents have come, gone or changed teams.
#[derive(Default)]
pub(super) struct Teams {
    seats: Vec<Seat>,
}

impl Teams {
    pub(super) fn outdate(&mut self) {
        self.seats.clear();
    }

    pub(super) fn refresh(&mut self, scene: &Scene, populations: &[Population]) {
        if self.seats.len() != populations.iter().map(|population| population.members.len()).sum::<usize>() {
            let seats = scene.roster.iter().filter_map(|agent| {
                agent.membership.map(|(brain, index)| [agent.team, brain.index() as u32, index as u32])
            });
            self.seats.clear();
            self.seats.extend(seats);
            self.seats.sort_unstable();
        }
    }

    /// With None, everyone.
    pub(super) fn of(&self, team: Option<u32>) -> &[Seat] {
        let Some(team) = team else { return &self.seats };
        let from_first = &self.seats[self.seats.partition_point(|seat| seat[0] < team)..];
        &from_first[..from_first.partition_point(|seat| seat[0] == team)]
    }

    pub(super) fn memory(&self) -> usize {
        held(&self.seats)
    }
}
