//! A few points along the start of a route, loaded or not, which tell streaming what land the agent will need.

use super::heading::level_distance;
use super::route::Corner;
use crate::geometry::DVec3;

const POINTS: usize = 9;
/// The points reach twice as far as is looked ahead, so they last while the agent walks that far.
const POINTS_IN_LOOKAHEAD: f64 = 4.0;

#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(super) struct Sketch {
    lookahead: f64,
    walked: f64,
    count: u8,
    /// Of the whole route. Infinite if it does not reach its goal.
    length: f32,
    /// X, Z, and metres along the route. Links count as no distance.
    points: [[f32; 3]; POINTS],
}

impl Sketch {
    pub(super) fn of(start: DVec3, corners: impl Iterator<Item = Corner>, length: f64, lookahead: f64) -> Self {
        let mut sketch = Self { lookahead, length: length as f32, ..Self::default() };
        let spacing = lookahead / POINTS_IN_LOOKAHEAD;
        let (mut from, mut along, mut due) = (start, 0.0, spacing);
        for Corner { position, leg } in corners.take_while(|_| lookahead > 0.0) {
            let length = if leg.is_link() { 0.0 } else { level_distance(from, position) };
            while due < along + length && sketch.push(from.lerp(position, (due - along) / length), due) {
                due += spacing;
            }
            (from, along) = (position, along + length);
            if leg.is_link() && !sketch.push(position, along) || sketch.is_full() {
                return sketch;
            }
        }
        if lookahead > 0.0 {
            sketch.push(from, along);
        }
        sketch
    }

    fn is_full(&self) -> bool {
        usize::from(self.count) == POINTS
    }

    /// False if there was no room.
    fn push(&mut self, point: DVec3, along: f64) -> bool {
        let Some(free) = self.points.get_mut(usize::from(self.count)) else { return false };
        (*free, self.count) = ([point.x as f32, point.z as f32, along as f32], self.count + 1);
        true
    }

    pub(super) fn advance(&mut self, metres: f64) {
        self.walked += metres;
    }

    pub(super) fn left(&self) -> f64 {
        f64::from(self.length) - self.walked
    }

    pub(super) fn is_spent(&self, lookahead: f64) -> bool {
        self.lookahead != lookahead || self.is_full() && self.walked > lookahead
    }

    pub(super) fn ahead(&self, distance: f64) -> impl Iterator<Item = DVec3> {
        let span = self.walked - distance / POINTS_IN_LOOKAHEAD..=self.walked + distance;
        let within = self.points[..self.count.into()].iter().filter(move |point| span.contains(&point[2].into()));
        within.map(|&[x, z, _]| DVec3::new(x.into(), 0.0, z.into()))
    }
}
