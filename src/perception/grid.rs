//! Finds the agents near a point. Cells are hashed into buckets, so memory follows the crowd and not the level.

use super::Presence;
use crate::geometry::DVec3;

/// Metres. About half of a usual sight range.
const CELL: f64 = 16.0;

type Cell = [i32; 2];

#[derive(Default)]
pub(crate) struct Grid {
    /// Where each bucket starts in `entries`, and then where the last ends.
    starts: Vec<u32>,
    entries: Vec<(Cell, Presence)>,
}

fn cell_of(point: DVec3) -> Cell {
    [point.x, point.z].map(|coordinate| (coordinate / CELL).floor() as i32)
}

impl Grid {
    fn bucket(&self, [x, z]: Cell) -> usize {
        (x as u32).wrapping_add((z as u32).wrapping_mul(0x9E37_79B1)) as usize & (self.starts.len() - 2)
    }

    pub(crate) fn clear(&mut self) {
        self.entries.clear();
    }

    /// A counting sort, which allocates only when there are more agents than ever before.
    pub(crate) fn fill(&mut self, agents: impl Iterator<Item = Presence> + Clone) {
        self.entries.clear();
        self.entries.extend(agents.clone().map(|agent| (cell_of(agent.position), agent)));
        self.starts.clear();
        self.starts.resize(self.entries.len().next_power_of_two() + 1, 0);
        for index in 0..self.entries.len() {
            let bucket = self.bucket(self.entries[index].0);
            self.starts[bucket] += 1;
        }
        for bucket in 1..self.starts.len() {
            self.starts[bucket] += self.starts[bucket - 1];
        }
        for agent in agents {
            let cell = cell_of(agent.position);
            let bucket = self.bucket(cell);
            self.starts[bucket] -= 1;
            self.entries[self.starts[bucket] as usize] = (cell, agent);
        }
    }

    /// Visits each agent within `range` once.
    pub(crate) fn near(&self, centre: DVec3, range: f64, mut visit: impl FnMut(&Presence)) {
        let in_range = |agent: &Presence| agent.position.distance_squared(centre) <= range * range;
        let (low, high) = (cell_of(centre - range), cell_of(centre + range));
        let span = |axis: usize| f64::from(high[axis]) - f64::from(low[axis]) + 1.0;
        if span(0) * span(1) > self.entries.len() as f64 {
            return self.entries.iter().map(|(_, agent)| agent).filter(|agent| in_range(agent)).for_each(visit);
        }
        for cell in (low[1]..=high[1]).flat_map(|z| (low[0]..=high[0]).map(move |x| [x, z])) {
            let bucket = self.bucket(cell);
            for (home, agent) in &self.entries[self.starts[bucket] as usize..self.starts[bucket + 1] as usize] {
                if *home == cell && in_range(agent) {
                    visit(agent);
                }
            }
        }
    }

    pub(crate) fn memory(&self) -> usize {
        self.starts.capacity() * size_of::<u32>() + self.entries.capacity() * size_of::<(Cell, Presence)>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Random;
    use crate::perception::AgentId;

    #[test]
    fn the_grid_finds_exactly_those_that_measuring_every_distance_does() {
        let (mut random, mut grid) = (Random::new(3), Grid::default());
        let mut point = || (DVec3::new(random.fraction(), 0.5, random.fraction()) - 0.5) * 400.0;
        for count in [0, 1, 7, 900] {
            let agent = |slot| Presence { id: AgentId::first_in_slot(slot), team: 1, position: point() };
            let agents: Vec<Presence> = (0..count).map(agent).collect();
            grid.fill(agents.iter().copied());
            for range in [0.0, 5.0, 30.0, 100.0, 1e12].repeat(20) {
                let (centre, mut found) = (point(), Vec::new());
                grid.near(centre, range, |agent| found.push(agent.id));
                found.sort();
                let expected = agents.iter().filter(|agent| agent.position.distance(centre) <= range);
                assert_eq!(found, expected.map(|agent| agent.id).collect::<Vec<_>>());
            }
        }
    }
}
