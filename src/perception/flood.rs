//! How far it is over the ground from one place to everywhere near: a Dijkstra search over the edges of polygons.
//!
//! Each wave keeps the last corner that it turned and the wedge that opens from there, so distances are those of
//! taut strings and not sums between the middles of edges.

use super::held;
use crate::geometry::DVec3;
use crate::navigation::{NavMesh, Place, PolygonId};
use crate::pathdata::LinkKind;
use crate::search::{Queue, Visited};

/// Bounds the work of one flood, however far it is asked to go.
const MOST_WAVES: usize = 4096;
/// Room is made for a flood of this many ahead of the step.
const USUAL_WAVES: usize = 256;

/// The way from the source as far as its last corner.
#[derive(Clone, Copy, Debug)]
pub(super) struct Way {
    pub corner: DVec3,
    pub length: f64,
    pub doors: u8,
}

#[derive(Clone, Copy)]
struct Wave {
    polygon: PolygonId,
    from: PolygonId,
    way: Way,
    /// What bounds the view from the corner, and the edge that it came in by: each as right, then left.
    wedges: Option<[[DVec3; 2]; 2]>,
}

#[derive(Default)]
pub(super) struct Flood {
    waves: Vec<Wave>,
    queue: Queue,
    visited: Visited,
}

/// Positive if `point` is left of the line.
fn side(from: DVec3, through: DVec3, point: DVec3) -> f64 {
    (through.x - from.x) * (point.z - from.z) - (through.z - from.z) * (point.x - from.x)
}

impl Way {
    fn via(self, corner: DVec3) -> Self {
        Self { corner, length: self.length_to(corner), ..self }
    }

    pub(super) fn length_to(&self, point: DVec3) -> f64 {
        self.length + self.corner.distance(point)
    }

    /// The share of its range that is left to something which has come through these doors.
    pub(super) fn share(&self, through_door: f32) -> f64 {
        (0..self.doors).fold(1.0, |share, _| share * f64::from(through_door))
    }
}

impl Wave {
    /// The way to a segment in the wave's polygon, and the wedge in which that is seen from the last corner.
    fn toward(&self, [right, left]: [DVec3; 2]) -> (Way, [DVec3; 2]) {
        let mut way = self.way;
        for [most_right, most_left] in self.wedges.into_iter().flatten() {
            if side(way.corner, most_left, right) > 0.0 && side(way.corner, most_left, left) > 0.0 {
                way = way.via(most_left);
            } else if side(way.corner, most_right, left) < 0.0 && side(way.corner, most_right, right) < 0.0 {
                way = way.via(most_right);
            } else {
                let right = if side(way.corner, most_right, right) >= 0.0 { right } else { most_right };
                return (way, [right, if side(way.corner, most_left, left) <= 0.0 { left } else { most_left }]);
            }
        }
        (way, [right, left])
    }
}

impl Flood {
    pub(super) fn make_room(&mut self) {
        self.waves.reserve(USUAL_WAVES.saturating_sub(self.waves.len()));
        self.queue.reserve(USUAL_WAVES);
        self.visited.reserve(USUAL_WAVES);
    }

    /// Spreads for `range` metres, of which each shut door leaves the share `through_door`.
    pub(super) fn spread(
        &mut self,
        mesh: &NavMesh,
        source: Place,
        (range, through_door): (f64, f32),
        crosses: impl Fn(LinkKind) -> bool,
    ) {
        let Self { waves, queue, visited } = self;
        let (polygon, corner) = (source.polygon(), source.position());
        waves.clear();
        queue.clear();
        visited.clear();
        let way = Way { corner, length: 0.0, doors: mesh.is_shut(polygon).into() };
        waves.push(Wave { polygon, from: polygon, way, wedges: None });
        queue.push(0.0, 0);
        while let Some((_, index)) = queue.pop().filter(|_| waves.len() < MOST_WAVES) {
            let wave = waves[index as usize];
            mesh.passages(wave.polygon, |passage| {
                let [first, second] = passage.ends;
                let (mut way, mut wedges) = match passage.link {
                    _ if passage.beyond == wave.from => return,
                    Some(kind) if !crosses(kind) => return,
                    Some(_) => (wave.toward([first; 2]).0.via(first).via(second), None),
                    None => {
                        let (way, wedge) = wave.toward(passage.ends);
                        (way, Some([wedge, passage.ends]))
                    }
                };
                let [first, second] = if wedges.is_some() { passage.ends } else { [second; 2] };
                let (middle, along) = (first.midpoint(second), second - first);
                if passage.is_shut {
                    way = Way { doors: way.doors.saturating_add(1), ..way.via(middle) };
                    wedges = None;
                }
                let share = (along.dot(way.corner - first) / along.length_squared().max(1e-12)).clamp(0.0, 1.0);
                let lost = range * (1.0 - way.share(through_door));
                let cost = (lost + way.length_to(middle)) as f32;
                if lost + way.length_to(first + along * share) <= range && visited.improves(passage.key, [cost; 2], 0.1)
                {
                    queue.push(cost, waves.len() as u32);
                    waves.push(Wave { polygon: passage.beyond, from: wave.polygon, way, wedges });
                }
            });
        }
    }

    /// Each way that the last flood found to a place.
    pub(super) fn ways_to(&self, place: Place) -> impl Iterator<Item = Way> {
        let there = self.waves.iter().filter(move |wave| wave.polygon == place.polygon());
        there.map(move |wave| wave.toward([place.position(); 2]).0)
    }

    pub(super) fn memory(&self) -> usize {
        held(&self.waves) + self.queue.memory() + self.visited.memory()
    }
}
