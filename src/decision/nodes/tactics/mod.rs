//! Tactical nodes. [`find`] and [`using`] run a [`query`], made of [`lines`], and claim what it chooses. [`sneak`] walks
//! a path that minds who can see it. [`influence`] maps are declared, read and written.

pub(super) mod find;
pub(in crate::decision) mod influence;
mod lines;
mod measures;
mod query;
pub(super) mod sneak;
pub(super) mod using;

use super::prelude::*;
use crate::decision::NameId;
use crate::geometry::DVec3;
use crate::pathdata::MAX_DISTANCE;
use crate::perception::InfluenceSettings;
use crate::text::Fields;
use crate::text::kdl::{Entry, Node};

/// No shape of a brain's is wider than this many metres.
const MOST_RADIUS: f64 = 1000.0;

/// What the world must have ready for a brain's tactical nodes.
#[derive(Default)]
pub(crate) struct TacticalNeeds {
    /// The influence maps that it uses, as they were declared.
    pub maps: Vec<(NameId, InfluenceSettings)>,
    /// Whether it has a query, a tactical path, or `flee`.
    pub asks: bool,
    pub sneaks: bool,
    pub flees: bool,
}

/// A position that a line may leave out, for the agent's own.
#[derive(Clone, Copy)]
struct Point(Option<Expression>);

impl Point {
    fn read(compiler: &mut Compiler, entry: Option<&Entry>) -> Parsed<Self> {
        entry.map(|entry| compiler.value(entry, Some(ValueType::Position))).transpose().map(Self)
    }

    fn sample(&self, thinker: &mut Thinker) -> DVec3 {
        let position = self.0.map(|it| thinker.sample(&it).position()).unwrap_or_else(|| thinker.game.position());
        position.clamp(DVec3::splat(-MAX_DISTANCE), DVec3::splat(MAX_DISTANCE))
    }
}

/// A number that a line may leave out, kept within bounds.
#[derive(Clone, Copy)]
struct Amount {
    value: Option<Expression>,
    default: f64,
    bounds: [f64; 2],
}

impl Amount {
    fn read(compiler: &mut Compiler, entry: Option<&Entry>, default: f64, bounds: [f64; 2]) -> Parsed<Self> {
        if let Some(entry @ Entry { value: crate::text::kdl::Value::Number(_), .. }) = entry {
            entry.number_in(bounds[0]..=bounds[1])?;
        }
        let value = entry.map(|entry| compiler.value(entry, Some(ValueType::Number))).transpose()?;
        Ok(Self { value, default, bounds })
    }

    fn radius(compiler: &mut Compiler, entry: Option<&Entry>, default: f64) -> Parsed<Self> {
        Self::read(compiler, entry, default, [0.0, MOST_RADIUS])
    }

    fn any(compiler: &mut Compiler, entry: Option<&Entry>, default: f64) -> Parsed<Self> {
        Self::read(compiler, entry, default, [-Datum::LARGEST, Datum::LARGEST])
    }

    fn sample(&self, thinker: &mut Thinker) -> f64 {
        self.value.map_or(self.default, |it| thinker.sample(&it).number().clamp(self.bounds[0], self.bounds[1]))
    }
}

/// A parameter that is given by name, or else as the next argument.
fn given<'a>(fields: &mut Fields<'a>, name: &'a str) -> Option<&'a Entry> {
    fields.property(name).or_else(|| fields.optional_argument())
}

fn needed<'a>(fields: &mut Fields<'a>, name: &'a str) -> Parsed<&'a Entry> {
    fields.property(name).map_or_else(|| fields.argument(&format!("`{name}`")), Ok)
}

/// A flag that is known when the brain is compiled.
fn flag(compiler: &mut Compiler, entry: Option<&Entry>, default: bool) -> Parsed<bool> {
    let Some(entry) = entry else { return Ok(default) };
    let value = compiler.value(entry, Some(ValueType::Bool))?;
    let varying = || entry.span.problem("this is settled when the brain is compiled, but can change while it runs");
    Ok(compiler.settle(value).ok_or_else(varying)?.flag())
}

/// The nodes of a block's `then`, if it has one.
fn then_of(node: &Node) -> Parsed<Option<&Node>> {
    let mut thens = node.children.iter().filter(|child| child.name == "then");
    let first = thens.next();
    match thens.next() {
        Some(second) => Err(second.span.problem(format!("`{}` takes only one `then`", node.name))),
        None => first.map(|then| Fields::of(then).finish().map(|()| then)).transpose(),
    }
}
