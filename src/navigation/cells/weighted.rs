//! Paths over ground whose cost differs from query to query, such as by who can see it. A* over the cells gives a chain,
//! which [`pricing`](super::pricing) refines into the waypoints that matter, and plain paths join those.

use glam::DVec3;

use super::pricing::{Pricing, Stop};
use super::{CellFlood, Grain};
use crate::navigation::{NavMesh, Path, PathOptions, PathStatus, Search, bytes_of};

const USUAL_STOPS: usize = 512;

/// Where a weighted path ends.
pub(crate) enum Destination<'a> {
    Point(DVec3),
    /// The cheapest cell to reach of those whose centres pass a test. None that does is further than `radius` from `near`.
    Any {
        near: DVec3,
        radius: f64,
        accepts: &'a dyn Fn(DVec3) -> bool,
    },
}

/// Working memory for weighted paths, which also holds the waypoints of the last.
#[derive(Default)]
pub(crate) struct WeightedSearch {
    flood: CellFlood,
    chain: Vec<Stop>,
    waypoints: Vec<DVec3>,
    leg: Path,
    joined: Path,
}

impl WeightedSearch {
    /// What to walk to in turn, by plain paths, to follow the last path. The goal is the last. Empty if there is none.
    pub(crate) fn waypoints(&self) -> &[DVec3] {
        &self.waypoints
    }

    pub(crate) fn reserve(&mut self, navigation: &NavMesh) {
        self.flood.reserve(navigation);
        self.chain.reserve(USUAL_STOPS.saturating_sub(self.chain.len()));
        self.waypoints.reserve(USUAL_STOPS.saturating_sub(self.waypoints.len()));
        [&mut self.leg, &mut self.joined].into_iter().for_each(Path::reserve_usual);
    }

    pub(crate) fn memory(&self) -> usize {
        let paths = self.leg.memory() + self.joined.memory();
        self.flood.memory() + bytes_of(&self.chain) + bytes_of(&self.waypoints) + paths
    }

    /// Finds the cheapest way, and puts it in `path` with the extra in its cost. A search that would settle more than
    /// `most_cells`, or has to cross land that is not loaded, gives the plain path to a point, and no path to a cell.
    #[expect(clippy::too_many_arguments)]
    pub(crate) fn find(
        &mut self,
        mesh: &NavMesh,
        (from, to): (DVec3, Destination),
        options: &PathOptions,
        most_cells: u32,
        extra: impl FnMut(DVec3) -> f32,
        search: &mut Search,
        path: &mut Path,
    ) {
        let Self { flood, chain, waypoints, leg, joined } = self;
        waypoints.clear();
        let first_goal = if let Destination::Point(goal) = to { goal } else { from };
        mesh.find_path_with(from, first_goal, options, search, path);
        let start = path.points.first().and_then(|&first| mesh.nearest_for(options.unit, first, options.snap_range));
        let (Some(start), Some(ground), Some(&end)) =
            (start, mesh.ground_of(options.unit, Grain::Fine), path.points.last())
        else {
            return;
        };
        flood.begin(ground, start);
        let mut pricing = Pricing { ground, flood, extra };
        let (goal, last) = match to {
            Destination::Point(_) => {
                waypoints.push(end);
                let surcharge = pricing.surcharge(path);
                path.cost += f64::from(surcharge);
                let goal = ground.0.nearest(end, options.snap_range);
                let Some(cell) = goal.and_then(|goal| ground.cell_at(goal)).filter(|_| surcharge > 0.0) else { return };
                (goal, pricing.search(ground.centre(cell), 0.0, |at| at == cell, most_cells))
            }
            Destination::Any { near, radius, accepts } => {
                path.reset(PathStatus::Unreachable);
                let last = pricing.search(near, radius, |cell| accepts(ground.centre(cell)), most_cells);
                (last.map(|last| ground.place(last.cell)), last)
            }
        };
        let Some((goal, last)) = goal.zip(last) else { return };
        pricing.trace(last, [start, goal], chain);
        pricing.thin(chain);

        joined.reset(PathStatus::Complete);
        let mut options = *options;
        for pair in chain.windows(2) {
            mesh.find_path_from(pair[0].place, pair[1].place.position, &options, search, leg);
            joined.append(leg);
            options.heading = leg.points.last_chunk().map_or(options.heading, |&[a, b]| (b - a).normalize_or_zero());
        }
        joined.cost += f64::from(pricing.surcharge(joined));
        if path.points.is_empty() || joined.status == PathStatus::Complete && joined.cost < path.cost {
            // A partial path stays one.
            let partial = path.closest.map(|closest| (path.status, Some(closest)));
            path.clone_from(joined);
            (path.status, path.closest) = partial.unwrap_or((path.status, None));
            waypoints.clear();
            waypoints.extend(chain[1..].iter().map(|stop| stop.place.position));
        }
    }
}
