//! Lays a taut line on the ground: adds a point wherever a leg would otherwise float or sink.

use glam::{DVec2, DVec3};

use super::taut::Corner;
use crate::navigation::mesh::{EdgeId, Mesh, PolygonRef};
use crate::navigation::walker::Walker;
use crate::navigation::{Path, Place};
use crate::pathdata::HEIGHT_STEPS_PER_METRE;

/// A path stays this near the mesh's ground, as a share of the agent's height.
const TOLERANCE_PER_HEIGHT: f64 = 0.025;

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
    let mut sample = |share: f64, height: f64| {
        let bend = profile.add(share, height).filter(|bend| bend.0 < 1.0);
        points.extend(bend.map(|(share, height)| mesh.grid.position(from + direction * share, height)));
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
}

/// Thins out heights along a line in one pass, by narrowing the range of slopes that suit all since the last bend.
struct Profile {
    tolerance: f64,
    bend: (f64, f64),
    latest: (f64, f64),
    slopes: [f64; 2],
}

impl Profile {
    fn new(height: f64, tolerance: f64) -> Self {
        Self { tolerance, bend: (0.0, height), latest: (0.0, height), slopes: [f64::MIN, f64::MAX] }
    }

    /// Gives the sample before this one if the line has to bend there.
    fn add(&mut self, share: f64, height: f64) -> Option<(f64, f64)> {
        if share <= self.latest.0 {
            return None;
        }
        let (run, rise) = (share - self.bend.0, height - self.bend.1);
        let bends = rise < self.slopes[0] * run || rise > self.slopes[1] * run;
        if bends {
            (self.bend, self.slopes) = (self.latest, [f64::MIN, f64::MAX]);
        }
        let (per_run, rise) = (1.0 / (share - self.bend.0), height - self.bend.1);
        self.slopes = [
            self.slopes[0].max((rise - self.tolerance) * per_run),
            self.slopes[1].min((rise + self.tolerance) * per_run),
        ];
        self.latest = (share, height);
        bends.then_some(self.bend)
    }
}
