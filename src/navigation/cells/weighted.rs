//! Paths over ground whose cost differs from query to query, such as by who can see it. A* over the cells gives a chain,
//! which is thinned to the waypoints that matter, and plain paths join those.

use glam::DVec3;

use super::flood::Reached;
use super::{CellFlood, CellId, Ground};
use crate::geometry::lattice::Point;
use crate::navigation::{Mark, MarkKind, NavMesh, Path, PathOptions, PathStatus, Place, Search, bytes_of};

/// A straight line stands for a part of the chain if it costs no more than this many times as much.
const TOLERANCE: f32 = 1.02;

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
    chain: Vec<(Place, f32, bool)>,
    waypoints: Vec<DVec3>,
    leg: Path,
    joined: Path,
    settled: u32,
}

/// One search under way. `extra` is what a metre of a cell costs beyond its ground, and is never negative.
struct Pricing<'a, F> {
    ground: Ground<'a>,
    flood: &'a mut CellFlood,
    extra: F,
}

impl WeightedSearch {
    /// What to walk to in turn, by plain paths, to follow the last path. The goal is the last. Empty if there is none.
    pub(crate) fn waypoints(&self) -> &[DVec3] {
        &self.waypoints
    }

    /// How many cells the last search settled.
    pub(crate) fn work(&self) -> u32 {
        self.settled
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
        extra: impl FnMut(CellId, DVec3) -> f32,
        search: &mut Search,
        path: &mut Path,
    ) {
        let Self { flood, chain, waypoints, leg, joined, settled } = self;
        waypoints.clear();
        *settled = 0;
        let first_goal = if let Destination::Point(goal) = to { goal } else { from };
        mesh.find_path_with(from, first_goal, options, search, path);
        let start = path.points.first().and_then(|&first| mesh.nearest_for(options.unit, first, options.snap_range));
        let (Some(start), Some(ground), Some(&end)) = (start, mesh.ground(options.unit), path.points.last()) else {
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
                (goal, pricing.search(ground.centre(cell), 0.0, |at| at == cell, most_cells, settled))
            }
            Destination::Any { near, radius, accepts } => {
                path.reset(PathStatus::Unreachable);
                let last = pricing.search(near, radius, |cell| accepts(ground.centre(cell)), most_cells, settled);
                (last.map(|last| ground.place(last.cell)), last)
            }
        };
        let Some((goal, last)) = goal.zip(last) else { return };
        chain.clear();
        chain.extend(pricing.flood.way_back(last).map(|at| (ground.place(at.cell), at.cost, at.is_over_link)));
        chain[0].0 = goal;
        chain.truncate((chain.len() - 1).max(1));
        chain.push((start, 0.0, false));
        chain.reverse();
        pricing.thin(chain);

        joined.reset(PathStatus::Complete);
        let mut options = *options;
        for pair in chain.windows(2) {
            mesh.find_path_from(pair[0].0, pair[1].0.position, &options, search, leg);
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
            waypoints.extend(chain[1..].iter().map(|link| link.0.position));
        }
    }
}

impl<F: FnMut(CellId, DVec3) -> f32> Pricing<'_, F> {
    fn rate(ground: Ground, extra: &mut F) -> impl FnMut(CellId) -> f32 {
        move |cell| ground.cell(cell).rate + extra(cell, ground.centre(cell))
    }

    fn search(
        &mut self,
        near: DVec3,
        radius: f64,
        is_goal: impl Fn(CellId) -> bool,
        most_cells: u32,
        settled: &mut u32,
    ) -> Option<Reached> {
        let (ground, grid) = (self.ground, &self.ground.0.mesh.grid);
        let by_shortcut = f64::from(ground.0.hierarchy.least_by_shortcut(Point::nearest(grid.plan(near))));
        let rest = |cell| {
            let straight = (ground.centre(cell) - near).with_y(0.0).length();
            (straight.min(by_shortcut / grid.steps_per_metre) - radius).max(0.0) as f32
        };
        while let Some(reached) = self.flood.settle().filter(|_| *settled < most_cells) {
            *settled += 1;
            if is_goal(reached.cell) {
                return Some(reached);
            }
            self.flood.expand(ground, reached, f32::MAX, Self::rate(ground, &mut self.extra), rest);
        }
        None
    }

    /// Walks a straight line in short steps. Gives how far it got, what the ground cost, and what the extra did.
    fn walk(&mut self, mut at: Place, to: DVec3) -> (Place, f32, f32) {
        let (ground, from, mut costs) = (self.ground, at.position, [0.0; 2]);
        let metres = from.distance(to);
        let steps = (3.0 * metres / ground.spacing()).ceil().max(1.0);
        for step in 0..steps as u32 {
            at = ground.0.raycast(at, from.lerp(to, (f64::from(step) + 0.5) / steps)).end;
            if let Some(cell) = ground.cell_in(at.polygon, at.point) {
                let rate = self.flood.rate(ground, cell, &mut Self::rate(ground, &mut self.extra));
                costs = [costs[0] + ground.cell(cell).rate, costs[1] + (rate - ground.cell(cell).rate)];
            }
        }
        let [of_ground, of_extra] = costs.map(|sum| sum * (metres / steps) as f32);
        (ground.0.raycast(at, to).end, of_ground, of_extra)
    }

    /// What the extra adds to the walked, loaded parts of a path.
    fn surcharge(&mut self, path: &Path) -> f32 {
        let is_walked = |leg: u32| {
            let covers =
                |mark: &Mark| (mark.first..mark.last).contains(&leg) && !matches!(mark.kind, MarkKind::Door(_));
            !path.marks.iter().any(covers)
        };
        let (mut sum, mut at) = (0.0, None::<Place>);
        for (ends, _) in path.points.windows(2).zip(0..).filter(|&(_, leg)| is_walked(leg)) {
            let start = at.filter(|at| at.position.distance_squared(ends[0]) < 0.01);
            if let Some(start) = start.or_else(|| self.ground.0.nearest(ends[0], self.ground.spacing())) {
                let (end, _, extra) = self.walk(start, ends[1]);
                (sum, at) = (sum + extra, Some(end));
            }
        }
        sum
    }

    /// Drops the links of a chain that a straight line can pass by at no greater cost.
    fn thin(&mut self, chain: &mut Vec<(Place, f32, bool)>) {
        let (mut kept, mut from) = (1, 0);
        while from + 1 < chain.len() {
            let mut is_shortcut = |to: usize| {
                let ((start, before, _), (end, after, _)) = (chain[from], chain[to]);
                chain[from + 1..=to].iter().all(|link| !link.2) && self.ground.0.sees(start, end.position) && {
                    let (_, of_ground, of_extra) = self.walk(start, end.position);
                    of_ground + of_extra <= TOLERANCE * (after - before)
                }
            };
            // Strides that double and then halve keep a long straight from costing the square of its length.
            let (mut to, mut stride, mut is_growing) = (from + 1, 1, true);
            while stride > 0 {
                let fits = to + stride < chain.len() && is_shortcut(to + stride);
                (to, is_growing) = (if fits { to + stride } else { to }, is_growing && fits);
                stride = if is_growing { stride * 2 } else { stride / 2 };
            }
            (chain[kept], kept, from) = (chain[to], kept + 1, to);
        }
        chain.truncate(kept);
    }
}
