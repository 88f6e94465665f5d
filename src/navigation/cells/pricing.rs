//! The stages of a weighted path. The search prices a cell at its centre, which misses shadows narrower than a cell, so
//! every later stage prices a line all along its length.

use glam::DVec3;

use super::flood::Reached;
use super::{CellFlood, CellId, Ground};
use crate::geometry::lattice::Point;
use crate::navigation::{Mark, MarkKind, Path, Place};

/// A straight line stands for a part of the chain if it costs no more than this many times as much.
const TOLERANCE: f32 = 1.02;
/// How many times a line is priced across a cell.
const SAMPLES: f64 = 2.0;

/// A point of the chain.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub place: Place,
    /// Of the step to it, and how much of that is extra.
    cost: f32,
    extra: f32,
    is_over_link: bool,
}

/// One search under way. `extra` is what a metre at a point costs beyond its ground, and is never negative.
pub(super) struct Pricing<'a, F> {
    pub ground: Ground<'a>,
    pub flood: &'a mut CellFlood,
    pub extra: F,
}

impl<F: FnMut(DVec3) -> f32> Pricing<'_, F> {
    /// A* to the first cell that is a goal. None is further than `radius` from `near`.
    pub(super) fn search(
        &mut self,
        near: DVec3,
        radius: f64,
        is_goal: impl Fn(CellId) -> bool,
        most_cells: u32,
    ) -> Option<Reached> {
        let (ground, grid) = (self.ground, &self.ground.0.mesh.grid);
        let by_shortcut = f64::from(ground.0.hierarchy.least_by_shortcut(Point::nearest(grid.plan(near))));
        let rest = |cell| {
            let straight = (ground.centre(cell) - near).with_y(0.0).length();
            (straight.min(by_shortcut / grid.steps_per_metre) - radius).max(0.0) as f32
        };
        for _ in 0..most_cells {
            let reached = self.flood.settle()?;
            if is_goal(reached.cell) {
                return Some(reached);
            }
            let rate = |cell| ground.cell(cell).rate + (self.extra)(ground.centre(cell));
            self.flood.expand(ground, reached, f32::MAX, rate, rest);
        }
        None
    }

    /// The centres of the cells that led to the last, with the true ends in place of the first and the last.
    pub(super) fn trace(&mut self, last: Reached, [start, goal]: [Place; 2], chain: &mut Vec<Stop>) {
        let stop = |place, cost, is_over_link| Stop { place, cost, extra: 0.0, is_over_link };
        chain.clear();
        chain.extend(self.flood.way_back(last).map(|at| stop(self.ground.place(at.cell), at.cost, at.is_over_link)));
        chain[0].place = goal;
        chain.truncate((chain.len() - 1).max(1));
        chain.push(stop(start, 0.0, false));
        chain.reverse();
        for index in (1..chain.len()).rev() {
            let (before, own) = (chain[index - 1], chain[index]);
            let straight = self.step(before.place, own.place).filter(|_| !own.is_over_link);
            chain[index] = straight.unwrap_or(Stop { cost: own.cost - before.cost, ..own });
        }
    }

    /// Drops the stops that a straight line can pass by at no greater cost.
    pub(super) fn thin(&mut self, chain: &mut Vec<Stop>) {
        let (mut kept, mut from) = (1, 0);
        while from + 1 < chain.len() {
            let mut is_shortcut = |to: usize| {
                let (start, passed) = (chain[from].place, &chain[from + 1..=to]);
                let most = TOLERANCE * passed.iter().map(|stop| stop.cost).sum::<f32>();
                passed.iter().all(|stop| !stop.is_over_link)
                    && self.step(start, chain[to].place).is_some_and(|line| line.cost <= most)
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

    /// What the extra adds to the walked, loaded parts of a path.
    pub(super) fn surcharge(&mut self, path: &Path) -> f32 {
        let is_walked = |leg: u32| {
            let covers =
                |mark: &Mark| (mark.first..mark.last).contains(&leg) && !matches!(mark.kind, MarkKind::Door(_));
            !path.marks.iter().any(covers)
        };
        let (mut sum, mut at) = (0.0, None::<Place>);
        for (ends, _) in path.points.windows(2).zip(0..).filter(|&(_, leg)| is_walked(leg)) {
            let start = at.filter(|at| at.position.distance_squared(ends[0]) < 0.01);
            if let Some(start) = start.or_else(|| self.ground.0.nearest(ends[0], self.ground.spacing())) {
                let end = self.walk(start, ends[1]);
                (sum, at) = (sum + end.extra, Some(end.place));
            }
        }
        sum
    }

    /// None unless a straight walk leads there.
    fn step(&mut self, from: Place, to: Place) -> Option<Stop> {
        self.ground.0.sees(from, to.position).then(|| Stop { place: to, ..self.walk(from, to.position) })
    }

    /// Walks a straight line in short steps, as far as it can.
    fn walk(&mut self, mut at: Place, to: DVec3) -> Stop {
        let (ground, from, mut of_ground, mut extra) = (self.ground, at.position, 0.0, 0.0);
        let metres = from.distance(to);
        let steps = (SAMPLES * metres / ground.spacing()).ceil().max(1.0);
        for step in 0..steps as u32 {
            at = ground.0.raycast(at, from.lerp(to, (f64::from(step) + 0.5) / steps)).end;
            of_ground += ground.0.rate(at.polygon);
            extra += (self.extra)(at.position);
        }
        let [cost, extra] = [of_ground + extra, extra].map(|sum| sum * (metres / steps) as f32);
        Stop { place: ground.0.raycast(at, to).end, cost, extra, is_over_link: false }
    }
}
