//! Giving each searcher a place to go.

use super::hunt::{Hunt, Scratch};
use super::{Quest, Searcher};
use crate::perception::Around;
use crate::perception::scene::Scene;

/// Metres. A searcher leaves the ground this near to another, or to another's goal, to that one.
const ELBOW_ROOM: f32 = 16.0;
/// Metres that any goal is taken to cost besides the walk, so that the nearest crumb does not always win.
const OVERHEAD: f32 = 8.0;
/// Seconds after which a searcher thinks again, and how much better another goal must then be.
const RETHINK: f64 = 2.0;
const COMMITMENT: f32 = 1.5;

impl Hunt {
    /// Sends a searcher where there is most chance for the walk, away from the others.
    pub(super) fn direct(&mut self, index: usize, scene: &Scene, around: Around, scratch: &mut Scratch) {
        let Self { ref map, ref belief, ref mut searchers, hope, .. } = *self;
        let mesh = around.lines.mesh;
        let cell_of = |searcher: &Searcher| map.nearest(mesh, scene.find(searcher.id)?.pose.position);
        let Searcher { goal, chosen_at, gives_up, .. } = searchers[index];
        let goal = goal.filter(|&(cell, chance)| belief.chances[cell].total() > chance / 4.0);
        if goal.is_some() && around.now < chosen_at + RETHINK && hope >= gives_up {
            return;
        }
        let Some(start) = cell_of(&searchers[index]).filter(|_| hope >= gives_up) else {
            return searchers[index].quest = Quest::Over;
        };
        // What a goal is worth is the chance in and around it, as that comes into view on the way.
        let Scratch { walks, values: [values, spare], .. } = scratch;
        values.clear();
        values.extend(belief.chances.iter().map(|chance| chance.total()));
        for _ in 0..3 {
            let around = |cell| map.steps_from(cell).iter().map(|&(to, _)| values[to as usize]).sum::<f32>();
            spare.clear();
            spare.extend((0..values.len()).map(|cell| (values[cell] + around(cell)) / 9.0));
            std::mem::swap(values, spare);
        }
        let others = searchers.iter().enumerate().filter(|&(other, _)| other != index);
        let claims = others.flat_map(|(_, other)| [other.goal.map(|(cell, _)| cell), other.goal.and(cell_of(other))]);
        map.walk(claims.flatten(), ELBOW_ROOM, walks);
        for ((value, chance), metres) in values.iter_mut().zip(&belief.chances).zip(&walks.metres) {
            let room = ((metres + 1.0) / ELBOW_ROOM).min(1.0);
            *value = (*value * chance.total()).sqrt() * room * room;
        }
        map.walk([start].into_iter(), f32::INFINITY, walks);
        let score = |cell: usize| {
            let loyalty = if goal.is_some_and(|(goal, _)| goal == cell) { COMMITMENT } else { 1.0 };
            values[cell] * loyalty / (walks.metres[cell] + OVERHEAD)
        };
        let best =
            walks.order.iter().map(|&cell| cell as usize).max_by_key(|&cell| score(cell).to_bits()).unwrap_or(start);
        let searcher = &mut searchers[index];
        (searcher.goal, searcher.chosen_at) = (Some((best, belief.chances[best].total())), around.now);
        searcher.quest = Quest::Goal(map.cells[best].centre);
    }
}
