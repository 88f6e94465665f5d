//! The nodes that do the work. One that needs the body or the game takes a ticket, and waits for its answer.

use super::{Game, Thinker};
use crate::action::{Intent, Outcome};
use crate::decision::brain::Leaf;
use crate::decision::facts::ORDER;
use crate::decision::{MAX_PARAMETERS, NameId, NodeIndex, Value};
use crate::geometry::DVec3;
use crate::text::expression::Datum;

/// Seconds by which a deadline may be early, so that rounding in the sum of many `dt`s never costs a whole step.
const ROUNDING: f64 = 1e-6;
const MOST_PACE: f64 = 10.0;
/// In place of a patrol's deadline, while it is not pausing.
const WALKING: u64 = u64::MAX;
const PATROL_POINTS: usize = 2;

impl<G: Game> Thinker<'_, G> {
    pub(super) fn enter_leaf(&mut self, node: NodeIndex, leaf: Leaf) -> Option<Outcome> {
        self.next_ticket();
        match leaf {
            Leaf::Wait => self.state(node)[0] = self.deadline(node, 0),
            Leaf::Play => {
                let (deadline, clip) = (self.deadline(node, 1), self.argument(node, 0).id());
                self.state(node)[..2].copy_from_slice(&[deadline, clip]);
                self.game.start_clip(NameId::from_bits(clip as u32), self.mind.ticket);
            }
            Leaf::Patrol => {
                let (here, points) = (self.moment.position, 0..self.point_count(node));
                let nearest = points.min_by_key(|&point| self.point(node, point).distance(here).to_bits());
                self.state(node)[..2].copy_from_slice(&[nearest.unwrap_or(0) as u64, WALKING]);
            }
            Leaf::Action(action) => {
                return self.with_values(node, |game, ticket, values| game.start_action(action, ticket, values));
            }
            _ => {}
        }
        self.update_leaf(node, leaf)
    }

    pub(super) fn update_leaf(&mut self, node: NodeIndex, leaf: Leaf) -> Option<Outcome> {
        match leaf {
            Leaf::Idle => return None,
            Leaf::Wait => return self.has_passed(node, 0).then_some(Outcome::Done),
            Leaf::Play => return self.mind.answer.or_else(|| self.has_passed(node, 0).then_some(Outcome::Done)),
            Leaf::Patrol => return self.patrol(node),
            Leaf::MoveTo => {
                let (goal, within) = (self.argument(node, 0).position(), self.argument(node, 1).number().max(0.0));
                if self.moment.position.distance(goal) <= within {
                    return Some(Outcome::Done);
                }
                self.mind.intent = Intent::MoveTo { goal, within, pace: self.pace(node, 2) };
            }
            Leaf::Flee => {
                let (threat, distance) = (self.argument(node, 0).position(), self.argument(node, 1).number());
                self.mind.intent = Intent::Flee { threat, distance, pace: self.pace(node, 2) };
            }
            Leaf::Face => self.mind.intent = Intent::Face { point: self.argument(node, 0).position() },
            Leaf::Imposed => {
                let intent = self.mind.order.unwrap_or_default();
                // A game may repeat its order every frame, which must not keep starting it afresh.
                if self.changed & ORDER != 0 && self.mind.answer.is_some() {
                    self.next_ticket();
                }
                self.mind.intent = intent;
            }
            Leaf::Set { variable } => {
                let value = self.argument(node, 0);
                self.mind.write(self.brain, self.words, self.brain.variables[variable], value);
                return Some(Outcome::Done);
            }
            Leaf::Action(action) if self.mind.answer.is_none() => {
                return self.with_values(node, |game, ticket, values| game.update_action(action, ticket, values));
            }
            Leaf::Action(_) => {}
        }
        self.mind.answer
    }

    pub(super) fn exit_leaf(&mut self, node: NodeIndex, leaf: Leaf, outcome: Outcome) {
        match leaf {
            Leaf::Play => {
                let clip = NameId::from_bits(self.state(node)[1] as u32);
                self.game.end_clip(clip, self.mind.ticket);
            }
            Leaf::Action(action) => {
                self.with_values(node, |game, ticket, values| game.end_action(action, ticket, values, outcome));
            }
            // An order that is interrupted stands, and is taken up again.
            Leaf::Imposed if self.mind.answer.is_some() && self.changed & ORDER == 0 => self.mind.order = None,
            _ => {}
        }
        self.next_ticket();
    }

    /// Its words are the point that it is at or bound for, and the end of its pause there.
    fn patrol(&mut self, node: NodeIndex) -> Option<Outcome> {
        match self.mind.answer {
            Some(Outcome::Done) => {
                self.next_ticket();
                self.state(node)[1] = self.deadline(node, 0);
            }
            Some(_) => return Some(Outcome::Failed),
            None => {}
        }
        let mut point = self.state(node)[0] as usize;
        if self.state(node)[1] != WALKING {
            if !self.has_passed(node, 1) {
                return None;
            }
            point = (point + 1) % self.point_count(node);
            self.state(node)[..2].copy_from_slice(&[point as u64, WALKING]);
            self.next_ticket();
        }
        self.mind.intent = Intent::MoveTo { goal: self.point(node, point), within: 0.0, pace: self.pace(node, 1) };
        None
    }

    fn point_count(&self, node: NodeIndex) -> usize {
        self.brain.nodes[node].arguments.len() - PATROL_POINTS
    }

    fn point(&mut self, node: NodeIndex, point: usize) -> DVec3 {
        self.argument(node, PATROL_POINTS + point).position()
    }

    /// Zero is never a ticket.
    fn next_ticket(&mut self) {
        self.mind.ticket = self.mind.ticket.wrapping_add(1).max(1);
        (self.mind.answer, self.mind.intent) = (None, Intent::Stand);
    }

    /// The time at which the seconds of an argument will have passed, as a word.
    fn deadline(&mut self, node: NodeIndex, argument: usize) -> u64 {
        (self.clock + self.argument(node, argument).number().max(0.0)).to_bits()
    }

    fn has_passed(&mut self, node: NodeIndex, word: usize) -> bool {
        let deadline = f64::from_bits(self.state(node)[word]);
        let has_passed = deadline <= self.moment.now + ROUNDING;
        if has_passed {
            self.clock = deadline;
        }
        has_passed
    }

    fn pace(&mut self, node: NodeIndex, argument: usize) -> f64 {
        self.argument(node, argument).number().clamp(0.0, MOST_PACE)
    }

    fn argument(&mut self, node: NodeIndex, index: usize) -> Datum {
        let brain = self.brain;
        self.evaluate(&brain.arguments[brain.nodes[node].arguments.start + index])
    }

    fn with_values<R>(&mut self, node: NodeIndex, call: impl FnOnce(&mut G, u32, &[Value]) -> R) -> R {
        let brain = self.brain;
        let arguments = &brain.arguments[brain.nodes[node].arguments.clone()];
        let mut values = [Value::Bool(false); MAX_PARAMETERS];
        for (value, argument) in values.iter_mut().zip(arguments) {
            *value = Value::from_datum(argument.value_type, self.evaluate(argument));
        }
        call(&mut self.game, self.mind.ticket, &values[..arguments.len()])
    }
}
