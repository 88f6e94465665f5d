//! Splits a corridor where its rate changes or a door begins or ends, and finds where best to cross each such edge.
//!
//! The best crossing bends the line as light bends (Snell's law). Each depends on the bends before and after it, so
//! the crossings are improved in turn, and the stretches between them pulled taut again.

use glam::DVec2;

use super::drape::{self, Line};
use super::{MarkKind, Path, taut};
use crate::geometry::lattice::Point;
use crate::navigation::mesh::{EdgeId, PolygonRef};
use crate::navigation::walker::Walker;
use crate::navigation::{Place, ZoneId, bytes_of};

const MOST_ROUNDS: usize = 4;
const SWEEPS_IN_A_ROUND: usize = 6;
/// Crossings that move less than this many lattice steps have settled.
const SETTLED: f64 = 32.0;

#[derive(Clone, Copy)]
struct Crossing {
    /// Its edge's index in the corridor.
    index: usize,
    plan: DVec2,
    /// The nearest corners before it and after it, where the line has any short of the next crossing.
    bends: [Option<DVec2>; 2],
}

#[derive(Default)]
pub(super) struct Scratch {
    crossings: Vec<Crossing>,
    part: Vec<EdgeId>,
    taut: taut::Scratch,
}

impl Scratch {
    pub(super) fn reserve(&mut self, edges: usize) {
        self.crossings.reserve((edges / 16).saturating_sub(self.crossings.len()));
        self.part.reserve(edges.saturating_sub(self.part.len()));
        self.taut.reserve(edges);
    }

    pub(super) fn memory(&self) -> usize {
        bytes_of(&self.crossings) + bytes_of(&self.part) + self.taut.memory()
    }
}

fn door_of(walker: Walker, polygon: PolygonRef) -> Option<ZoneId> {
    let tile = walker.mesh.tile(polygon.tile);
    tile.is_carved.then(|| tile.paint(tile.polygon(polygon.index))?.door)?
}

/// Adds the cheapest line through the corridor to a path that already ends at its start.
pub(super) fn lay(
    walker: Walker,
    ends: [Place; 2],
    corridor: &mut Vec<EdgeId>,
    is_straight: bool,
    on_ground: bool,
    scratch: &mut Scratch,
    path: &mut Path,
) {
    let mut lay_one = |line: Line| {
        let (first, door) = (path.points.len() - 1, door_of(walker, line.ends[0].polygon));
        drape::lay(walker, line, on_ground, path);
        door.inspect(|&door| path.mark(MarkKind::Door(door), first));
    };
    find_crossings(walker, ends, corridor, &mut scratch.crossings);
    if scratch.crossings.is_empty() {
        let corners = if is_straight { &[] } else { taut::pull(walker, ends, corridor, &mut scratch.taut) };
        return lay_one(Line { ends, corridor, corners });
    }
    let split = Split { walker, ends, corridor };
    split.start_from_the_shortest_line(scratch);
    for _ in 0..if is_straight { 0 } else { MOST_ROUNDS } {
        split.find_bends(scratch);
        if split.improve(&mut scratch.crossings) < SETTLED {
            break;
        }
    }
    for stretch in 0..=scratch.crossings.len() {
        let ends = split.load(stretch, scratch);
        let corners = taut::pull(walker, ends, &mut scratch.part, &mut scratch.taut);
        lay_one(Line { ends, corridor: &scratch.part, corners });
    }
}

fn find_crossings(walker: Walker, ends: [Place; 2], corridor: &[EdgeId], crossings: &mut Vec<Crossing>) {
    crossings.clear();
    if walker.hierarchy.is_uniform() && walker.mesh.tiles_with_doors == 0 {
        return;
    }
    let kind = |polygon: PolygonRef| (walker.rate(polygon), door_of(walker, polygon));
    let mut before = kind(ends[0].polygon);
    for (index, twin) in corridor.iter().enumerate().filter_map(|(index, &edge)| Some((index, walker.mesh.twin(edge)?)))
    {
        let after = kind(walker.mesh.polygon_of(twin));
        if std::mem::replace(&mut before, after) != after {
            crossings.push(Crossing { index, plan: DVec2::ZERO, bends: [None; 2] });
        }
    }
}

struct Split<'a> {
    walker: Walker<'a>,
    ends: [Place; 2],
    corridor: &'a [EdgeId],
}

impl Split<'_> {
    fn edge(&self, crossing: &Crossing) -> [DVec2; 2] {
        self.walker.mesh.ends(self.corridor[crossing.index]).map(Point::plan)
    }

    /// The polygons before and after a crossing.
    fn sides(&self, crossing: &Crossing) -> [PolygonRef; 2] {
        let (mesh, edge) = (self.walker.mesh, self.corridor[crossing.index]);
        [edge, mesh.twin(edge).unwrap_or(edge)].map(|edge| mesh.polygon_of(edge))
    }

    fn start_from_the_shortest_line(&self, Scratch { crossings, taut, .. }: &mut Scratch) {
        let (mesh, corners) = (self.walker.mesh, taut::corners(self.walker.mesh, self.ends, self.corridor, taut));
        let at = |corner: Option<&taut::Corner>, end: usize| {
            corner.map_or(self.ends[end].point, |c| mesh.start(c.spoke(mesh, self.corridor))).plan()
        };
        for crossing in crossings {
            let passed = corners.partition_point(|corner| corner.crossing as usize <= crossing.index);
            crossing.plan =
                cheapest(self.edge(crossing), [at(corners[..passed].last(), 0), at(corners.get(passed), 1)], [1.0; 2]);
        }
    }

    /// Copies one stretch's edges into `part`, and gives its ends.
    fn load(&self, stretch: usize, Scratch { crossings, part, .. }: &mut Scratch) -> [Place; 2] {
        let (before, after) = (crossings[..stretch].last(), crossings.get(stretch));
        part.clear();
        part.extend(&self.corridor[before.map_or(0, |c| c.index + 1)..after.map_or(self.corridor.len(), |c| c.index)]);
        let place = |crossing: &Crossing, side: usize| self.walker.place_in(self.sides(crossing)[side], crossing.plan);
        [
            before.map_or(self.ends[0], |crossing| place(crossing, 1)),
            after.map_or(self.ends[1], |crossing| place(crossing, 0)),
        ]
    }

    fn find_bends(&self, scratch: &mut Scratch) {
        for stretch in 0..=scratch.crossings.len() {
            let (ends, mesh) = (self.load(stretch, scratch), self.walker.mesh);
            let corners = taut::pull(self.walker, ends, &mut scratch.part, &mut scratch.taut);
            let points = corners.iter().map(|corner| mesh.start(corner.spoke(mesh, &scratch.part)));
            let mut points = points.filter(|&point| ends.iter().all(|end| end.point != point)).map(Point::plan);
            let first = points.next();
            if let Some(before) = scratch.crossings[..stretch].last_mut() {
                before.bends[1] = first;
            }
            if let Some(after) = scratch.crossings.get_mut(stretch) {
                after.bends[0] = points.next_back().or(first);
            }
        }
    }

    /// Says how far the crossings moved in all.
    fn improve(&self, crossings: &mut [Crossing]) -> f64 {
        let mut moved = 0.0;
        for _ in 0..SWEEPS_IN_A_ROUND {
            let before_sweep = moved;
            for index in 0..crossings.len() {
                let crossing = crossings[index];
                let beside = [crossings[..index].last(), crossings.get(index + 1)];
                let anchors = [0, 1].map(|side| {
                    crossing.bends[side]
                        .or(beside[side].map(|other| other.plan))
                        .unwrap_or(self.ends[side].point.plan())
                });
                let rates = self.sides(&crossing).map(|polygon| f64::from(self.walker.rate(polygon)));
                crossings[index].plan = cheapest(self.edge(&crossing), anchors, rates);
                moved += crossings[index].plan.distance(crossing.plan);
            }
            if moved - before_sweep < SETTLED / 4.0 {
                break;
            }
        }
        moved
    }
}

/// The point of an edge through which the way between two anchors is cheapest.
fn cheapest([start, end]: [DVec2; 2], anchors: [DVec2; 2], rates: [f64; 2]) -> DVec2 {
    let (width, along) = (start.distance(end), (end - start).normalize());
    let [a, b] =
        anchors.map(|anchor| DVec2::new(along.dot(anchor - start), along.perp_dot(anchor - start).abs() + 1e-3));
    let slope = |at: f64| {
        let pull = |anchor: DVec2| (at - anchor.x) / DVec2::new(at - anchor.x, anchor.y).length();
        rates[0] * pull(a) + rates[1] * pull(b)
    };
    let (mut low, mut high) = (a.x.min(b.x).clamp(0.0, width), a.x.max(b.x).clamp(0.0, width));
    if rates[0] == rates[1] {
        low = (a.x + (b.x - a.x) * a.y / (a.y + b.y)).clamp(0.0, width);
    } else if slope(high) <= 0.0 {
        low = high;
    } else if slope(low) < 0.0 {
        while high - low > 4.0 {
            let middle = (low + high) / 2.0;
            (low, high) = if slope(middle) < 0.0 { (middle, high) } else { (low, middle) };
        }
    }
    // Close to a corner, the polygons on either side may have no lattice point to offer but the corner itself.
    match low {
        ..4.0 => start,
        _ if low > width - 4.0 => end,
        _ => start + along * low,
    }
}
