//! Lays a taut line on the ground: adds a point wherever a leg would otherwise float or sink.

use glam::{DVec2, DVec3};

use super::taut::Corner;
use crate::navigation::mesh::{EdgeId, Mesh, PolygonRef};
use crate::navigation::walker::Walker;
use crate::navigation::{Path, Place};
use crate::pathdata::HEIGHT_STEPS_PER_METRE;

/// A path stays this near the mesh's ground, as a share of the agent's height.
const TOLERANCE_PER_HEIGHT: f64 = 0.025;

const BENDS_HELD: usize = 16;

/// A taut line through a corridor.
pub(super) struct Line<'a> {
    pub ends: [Place; 2],
    pub corridor: &'a [EdgeId],
    pub corners: &'a [Corner],
}

/// Adds the line to a path that already ends at its start.
pub(super) fn lay(
    walker: Walker,
    Line { ends: [start, goal], corridor, corners }: Line,
    on_ground: bool,
    path: &mut Path,
) {
    let (mesh, rate) = (walker.mesh, f64::from(walker.rate(start.polygon)));
    let (mut from, mut first) = (start.point, 0);
    for corner in corners.iter().map(Some).chain([None]) {
        let (to, position, past, last) = match corner {
            None => (goal.point, goal.position, corridor.len(), goal.polygon),
            Some(corner) => {
                let spoke = corner.spoke(mesh, corridor);
                (mesh.start(spoke), mesh.corner(spoke), corner.crossing as usize, mesh.polygon_of(spoke))
            }
        };
        if from != to {
            if on_ground {
                follow_ground(
                    mesh,
                    [from.plan(), to.plan()],
                    position.y,
                    &corridor[first..past],
                    last,
                    &mut path.points,
                );
            }
            // An end may stand on the very corner that the line turns round.
            path.points.push(if to == goal.point { goal.position } else { position });
            path.cost += rate * from.distance(to) / mesh.grid.steps_per_metre;
        }
        (from, first) = (to, past);
    }
}

/// Adds the points strictly between the ends of one leg, which goes through `crossings` and ends in `last`.
fn follow_ground(
    mesh: &Mesh,
    [from, to]: [DVec2; 2],
    end_height: f64,
    crossings: &[EdgeId],
    last: PolygonRef,
    points: &mut Vec<DVec3>,
) {
    let polygon = |index: usize| crossings.get(index).map_or(last, |&edge| mesh.polygon_of(edge));
    let is_level = |polygon: PolygonRef| mesh.tile(polygon.tile).polygon(polygon.index).is_level;
    let Some(first) = (0..=crossings.len()).position(|index| !is_level(polygon(index))) else { return };

    let direction = to - from;
    let start_height = points[points.len() - 1].y * HEIGHT_STEPS_PER_METRE;
    let tolerance = f64::from(mesh.agent.height) * TOLERANCE_PER_HEIGHT * HEIGHT_STEPS_PER_METRE;
    let mut profile = Profile::new(start_height, tolerance);
    let place = |(share, height): (f64, f64)| mesh.grid.position(from + direction * share, height);
    let mut sample = |share: f64, height: f64| {
        profile.add(share, height);
        if profile.count == BENDS_HELD {
            points.extend(profile.take_bends().map(place));
        }
    };
    // Where the leg leaves a polygon, and the height of that edge there.
    let leaving = |index: usize, not_before: f64| {
        let Some(&edge) = crossings.get(index) else { return (1.0, end_height * HEIGHT_STEPS_PER_METRE) };
        let (tile, [right, left]) = (mesh.tile(edge.tile), mesh.ends(edge).map(|end| end.plan() - from));
        let (low, high) = (tile.edge(edge.index).y, tile.edge(tile.edge(edge.index).next).y);
        let (before, after) = (direction.perp_dot(right), direction.perp_dot(left));
        let across = match before == after {
            true => f64::from(left.length_squared() < right.length_squared()),
            false => (before / (before - after)).clamp(0.0, 1.0),
        };
        let share = right.lerp(left, across).dot(direction) / direction.length_squared();
        (share.min(1.0).max(not_before), f64::from(low) + f64::from(high - low) * across)
    };
    let mut entered = 0.0;
    for index in first.saturating_sub(1)..=crossings.len() {
        let (share, height) = leaving(index, entered);
        let within = polygon(index);
        match mesh.tile(within.tile).relief(within.index) {
            _ if share == entered => {}
            Some(relief) => relief.trace(from, direction, [entered, share], &mut sample),
            None => sample(share, height),
        }
        entered = share;
    }
    points.extend(profile.take_bends().map(place));
}

/// Thins out heights along a line in one pass, by narrowing the range of slopes that suit all since the last bend.
struct Profile {
    tolerance: f64,
    bend: (f64, f64),
    latest: (f64, f64),
    slopes: [f64; 2],
    bends: [(f64, f64); BENDS_HELD],
    count: usize,
}

impl Profile {
    fn new(height: f64, tolerance: f64) -> Self {
        let start = (0.0, height);
        Self { tolerance, bend: start, latest: start, slopes: [f64::MIN, f64::MAX], bends: [start; _], count: 0 }
    }

    /// Keeps the sample before this one if the line has to bend there. On rough ground that is as good as random, so
    /// both outcomes are worked out and one is picked without a branch.
    #[inline(always)]
    fn add(&mut self, share: f64, height: f64) {
        if share <= self.latest.0 {
            return;
        }
        let (run, rise) = (share - self.bend.0, height - self.bend.1);
        let bends = usize::from((rise < self.slopes[0] * run) | (rise > self.slopes[1] * run));
        let range = |run: f64, rise: f64| [(rise - self.tolerance) / run, (rise + self.tolerance) / run];
        let ([low, high], [least, most]) = (range(run, rise), self.slopes);
        let narrowed = [if low > least { low } else { least }, if high < most { high } else { most }];
        self.slopes = [narrowed, range(share - self.latest.0, height - self.latest.1)][bends];
        (self.bend, self.bends[self.count % BENDS_HELD]) = ([self.bend, self.latest][bends], self.latest);
        (self.latest, self.count) = ((share, height), self.count + bends);
    }

    fn take_bends(&mut self) -> impl Iterator<Item = (f64, f64)> {
        self.bends[..std::mem::take(&mut self.count)].iter().copied().filter(|bend| bend.0 < 1.0)
    }
}
