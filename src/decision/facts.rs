//! The names by which expressions read what an agent knows, and the events of its senses.

use crate::geometry::DVec3;
use crate::perception::{AgentId, Attitude, Facts, Senses, Stimulus};
use crate::text::expression::{Datum, Inputs, ValueType};

/// Facts that drift from step to step. They wake no chooser; that is what `rethink` is for.
pub(super) const DRIFTING: Inputs = 1;
/// Facts that change only along with a stimulus. Any event sets this bit, and it makes every chooser rethink.
pub(super) const SENSED: Inputs = 2;
/// The game's order.
pub(super) const ORDER: Inputs = 4;
/// What other agents may write, and so is not cached from one thought to the next.
pub(super) const SHARED: Inputs = 8;
/// Variables, events and cooldowns take the bits from this one on, in turn.
pub(super) const FIRST_FREE_BIT: u32 = 4;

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
    pub id: AgentId,
    pub now: f64,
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
pub(super) const FACTS: &[Fact] = &[
    fact("time", ValueType::Number, DRIFTING, Needs::Nothing, |known| known.now.into()),
    fact("self", ValueType::Entity, 0, Needs::Nothing, |known| Datum::from_id(known.id.to_bits())),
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

pub(super) const EVENTS: &[(&str, Stimulus, Needs)] = &[
    ("saw", Stimulus::Saw, Needs::Sight),
    ("lost", Stimulus::Lost, Needs::Sight),
    ("forgot", Stimulus::Forgot, Needs::Sight),
    ("noise", Stimulus::Noise, Needs::Hearing),
];

/// What an option may be weighed `for`: a name, what it needs, and a way to list those agents.
pub(super) type Targets = (&'static str, Needs, fn(&Facts, &mut dyn FnMut(AgentId)));

pub(super) const TARGETS: &[Targets] = &[
    ("enemies", Needs::Sight, |facts, each| facts.enemies().for_each(|it| each(it.id))),
    ("allies", Needs::Sight, |facts, each| facts.known(Attitude::Friendly).for_each(|it| each(it.id))),
    ("contacts", Needs::Sight, |facts, each| facts.contacts().for_each(|it| each(it.id))),
];
