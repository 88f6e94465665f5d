//! `influence` declares a map, whose name then reads it in expressions. `spread` and `exert` write to it.

use super::{Amount, Point, given};
use crate::decision::Request;
use crate::decision::compile::{Definition, Mention};
use crate::decision::facts::DRIFTING;
use crate::decision::nodes::prelude::*;
use crate::perception::{Influence, InfluenceId, InfluenceSettings, MAX_AMOUNT, MAX_REACH, Side, Wish};
use crate::text::Fields;
use crate::text::kdl::{Entry, Node};

const SIDES: [(&str, Side); 4] =
    [("all", Side::All), ("own", Side::Own), ("enemy", Side::Enemy), ("balance", Side::Balance)];
const AMOUNTS: [f64; 2] = [-MAX_AMOUNT as f64, MAX_AMOUNT as f64];

/// A map, by the bits of its name. The world makes it when the brain is loaded.
#[derive(Clone, Copy)]
pub(super) struct Map {
    name: u32,
    lasts: bool,
}

impl Map {
    fn declare(compiler: &mut Compiler, declaration: &Node) -> Parsed<Self> {
        let (name, settings) = read(declaration)?;
        let name = compiler.library.names.intern(name);
        if compiler.brain.tactics.maps.iter().all(|map| map.0 != name) {
            compiler.brain.tactics.maps.push((name, settings));
        }
        Ok(Self { name: name.to_bits(), lasts: settings.half_life.is_infinite() })
    }

    pub(super) fn named(compiler: &mut Compiler, entry: &Entry) -> Parsed<Self> {
        let name = entry.text()?;
        match compiler.definition(name) {
            Some(Definition::Other(kind, node)) if kind.keyword == "influence" => Self::declare(compiler, node),
            _ => Err(entry
                .span
                .problem(format!("`{name}` is not an influence map"))
                .remedy(format!("write `influence {name}` at the top of the file"))),
        }
    }

    pub(super) fn id(self, thinker: &Thinker) -> InfluenceId {
        thinker.game.battlefield().tactics.influences.find(self.name).unwrap_or(InfluenceId(u32::MAX))
    }
}

pub(super) fn side(fields: &mut Fields) -> Parsed<Side> {
    fields.property("side").map_or(Ok(Side::All), |side| side.one_of("side", SIDES))
}

fn read(declaration: &Node) -> Parsed<(&str, InfluenceSettings)> {
    let (mut fields, mut settings) = (Fields::of(declaration), InfluenceSettings::default());
    let name = fields.argument("a name")?.text()?;
    settings.half_life = match fields.property("half_life") {
        Some(entry) if entry.text().is_ok_and(|word| word == "never") => f32::INFINITY,
        Some(entry) => entry.number_in(0.01..=1e9)? as f32,
        None => settings.half_life,
    };
    settings.reach = fields.number("reach", 0.0..=MAX_REACH.into())?.map_or(settings.reach, |reach| reach as f32);
    settings.presence = fields.number("presence", AMOUNTS[0]..=AMOUNTS[1])?.unwrap_or(0.0) as f32;
    fields.finish_leaf()?;
    settings.check().map(|()| (name, settings)).map_err(|error| declaration.span.problem(error.to_string()))
}

pub(in crate::decision) fn check(declaration: &Node) -> Parsed<()> {
    read(declaration).map(drop)
}

/// `NAME(position)`, or `NAME.own(position)` and the like.
pub(in crate::decision) fn value(compiler: &mut Compiler, declaration: &Node, mention: Mention) -> Parsed<Expression> {
    let side = SIDES.iter().find(|side| side.0 == mention.member).map(|side| side.1);
    let [at] = Mention { member: if side.is_some() { "" } else { mention.member }, ..mention }
        .taking([ValueType::Position])?;
    let (map, side) = (Map::declare(compiler, declaration)?, side.unwrap_or_default());
    compiler.function((ValueType::Number, DRIFTING), &[at], mention.span, move |thinker| {
        let (at, map) = (Point(Some(at)).sample(thinker), map.id(thinker));
        f64::from(thinker.game.battlefield().influence(map, at, (side, thinker.game.team()))).into()
    })
}

struct Write {
    map: Map,
    amount: Amount,
    reach: Amount,
    /// None to keep it up round the agent.
    at: Option<Point>,
}

impl Write {
    fn read<'a>(compiler: &mut Compiler<'a>, fields: &mut Fields<'a>) -> Parsed<Self> {
        let map = Map::named(compiler, fields.argument("an influence map")?)?;
        let amount = Amount::read(compiler, given(fields, "amount"), 1.0, AMOUNTS)?;
        let reach = Amount::read(compiler, fields.property("reach"), 0.0, [0.0, MAX_REACH.into()])?;
        Ok(Self { map, amount, reach, at: None })
    }
}

pub(in crate::decision::nodes) fn spread<'a>(compiler: &mut Compiler<'a>, draft: &mut Draft<'a>) -> Built {
    let write = Write::read(compiler, &mut draft.fields)?;
    let at = Some(Point::read(compiler, draft.fields.property("at"))?);
    draft.fields.finish_leaf().and_then(|()| built(Write { at, ..write }))
}

pub(in crate::decision::nodes) fn exert<'a>(compiler: &mut Compiler<'a>, draft: &mut Draft<'a>) -> Built {
    let write = Write::read(compiler, &mut draft.fields)?;
    if write.map.lasts {
        let problem = draft.node.span.problem("this map never fades, so what an agent exerts would grow for ever");
        return Err(problem.remedy("give it a half_life, or use `spread`"));
    }
    draft.fields.finish_leaf().and_then(|()| built(write))
}

impl Behaviour for Write {
    fn layout(&self) -> Layout {
        Layout { is_instant: true, ..Layout::default() }
    }

    fn update(&self, thinker: &mut Thinker, _: NodeIndex) -> Status {
        let reach = self.reach.value.map(|_| self.reach.sample(thinker) as f32);
        let (map, what) = (self.map.id(thinker), Influence { amount: self.amount.sample(thinker) as f32, reach });
        let wish = match self.at {
            Some(at) => Wish::Spread { map, position: at.sample(thinker), team: thinker.game.team(), what },
            None => Wish::Exert { map, what },
        };
        thinker.game.ask(0, Request::Tactics(wish), &[]);
        Some(Outcome::Done)
    }
}
