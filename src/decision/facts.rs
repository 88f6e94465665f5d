//! The names by which expressions read what an agent knows, and the events that reach a state.

use crate::geometry::DVec3;
use crate::perception::{Facts, Senses, Stimulus};
use crate::text::expression::{Datum, Inputs, ValueType};

/// Facts that drift from step to step. They wake no chooser; that is what `rethink` is for.
pub(super) const DRIFTING: Inputs = 1;
/// Facts that change only along with a stimulus.
pub(super) const SENSED: Inputs = 2;
/// The game's order.
pub(super) const ORDER: Inputs = 4;
/// Each variable has a bit of its own, from this one on.
pub(super) const FIRST_VARIABLE: Inputs = 8;

#[derive(Clone, Copy)]
pub(super) enum Needs {
    Nothing,
    Sight,
    Hearing,
}

impl Needs {
    /// The declaration that is missing, if any.
    pub(super) fn missing_from(self, senses: &Senses) -> Option<&'static str> {
        match self {
            Self::Sight if senses.is_empty() => Some("sense sight"),
            Self::Hearing if senses.hearing.is_none() => Some("sense hearing"),
            _ => None,
        }
    }
}

pub(super) struct Knowledge<'a> {
    pub facts: &'a Facts,
    pub position: DVec3,
    pub home: DVec3,
}

pub(super) struct Fact {
    pub name: &'static str,
    pub value_type: ValueType,
    pub inputs: Inputs,
    pub needs: Needs,
    pub read: fn(&Knowledge) -> Datum,
}

const fn fact(
    name: &'static str,
    value_type: ValueType,
    inputs: Inputs,
    needs: Needs,
    read: fn(&Knowledge) -> Datum,
) -> Fact {
    Fact { name, value_type, inputs, needs, read }
}

/// A position that is not known reads as the agent's own, so that nobody sets off for the origin.
pub(super) const FACTS: [Fact; 8] = [
    fact("self.position", ValueType::Position, DRIFTING, Needs::Nothing, |known| known.position.into()),
    fact("self.home", ValueType::Position, 0, Needs::Nothing, |known| known.home.into()),
    fact("enemy", ValueType::Entity, SENSED, Needs::Sight, |known| {
        Datum::from_id(known.facts.enemy().map_or(0, |enemy| enemy.id.to_bits()))
    }),
    fact("enemy.known", ValueType::Bool, SENSED, Needs::Sight, |known| known.facts.enemy().is_some().into()),
    fact("enemy.visible", ValueType::Bool, SENSED, Needs::Sight, |known| known.facts.visible_enemy().is_some().into()),
    fact("enemy.position", ValueType::Position, DRIFTING, Needs::Sight, |known| {
        known.facts.enemy().map_or(known.position, |enemy| enemy.position).into()
    }),
    fact("enemy.distance", ValueType::Number, DRIFTING, Needs::Sight, |known| {
        known.facts.enemy().map_or(Datum::LARGEST, |enemy| enemy.position.distance(known.position)).into()
    }),
    fact("noise.position", ValueType::Position, DRIFTING, Needs::Hearing, |known| {
        known.facts.noise.position.unwrap_or(known.position).into()
    }),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Event {
    /// The state's own nodes ended.
    Done,
    Failed,
    Sensed(Stimulus),
}

pub(super) const EVENTS: [(&str, Event, Needs); 6] = [
    ("done", Event::Done, Needs::Nothing),
    ("failed", Event::Failed, Needs::Nothing),
    ("saw", Event::Sensed(Stimulus::Saw), Needs::Sight),
    ("lost", Event::Sensed(Stimulus::Lost), Needs::Sight),
    ("forgot", Event::Sensed(Stimulus::Forgot), Needs::Sight),
    ("noise", Event::Sensed(Stimulus::Noise), Needs::Hearing),
];
