//! The `option`s of a `utility`, and how each scores itself.

use super::block::block;
use super::prelude::*;
use crate::decision::compile::Fresh;
use crate::decision::facts::{DRIFTING, TARGETS, Targets};
use crate::decision::{Trace, Value};
use crate::text::expression::{Inputs, is_identifier};
use crate::text::kdl::{Entry, Node};
use crate::text::{Curve, Fields};

const MAX_TARGETS: usize = 16;
/// Each multiplies the work of those inside it.
const MAX_TARGET_DEPTH: usize = 3;

struct Consideration {
    input: Expression,
    curve: Curve,
    weight: Expression,
}

enum Source {
    Known(&'static Targets),
    Listed(Vec<Expression>),
}

pub(super) struct Choice {
    pub node: NodeIndex,
    /// The variable that holds its target, and where its candidates come from.
    target: Option<(usize, Source)>,
    considerations: Vec<Consideration>,
    is_sum: bool,
    weight: Expression,
    /// Everything that its score reads.
    pub inputs: Inputs,
}

/// None if `if` leaves it out.
pub(super) fn compile<'a>(compiler: &mut Compiler<'a>, node: &'a Node) -> Parsed<Option<Choice>> {
    if node.name != "option" {
        return Err(node.span.unknown("part of `utility`:", &node.name, ["option"]));
    }
    let mut choice = None;
    let index = compiler.part(node, Fields::of(node).argument("a name")?.text()?, |compiler, draft| {
        draft.fields.optional_argument();
        let ways = [("multiply", false), ("add", true)];
        let is_sum =
            draft.fields.property("combine").map_or(Ok(false), |entry| entry.one_of("way to combine", ways))?;
        let (target, inputs) = target(compiler, draft)?.unzip();
        let [weight] = compiler.arguments(draft, [number("weight", 1.0)])?;
        let mut considerations = Vec::new();
        for line in node.children.iter().filter(|child| child.name == "consider") {
            considerations.extend(compiler.optionally(line, consider)?);
        }
        let read = considerations.iter().fold(weight.inputs, |all, it| all | it.input.inputs | it.weight.inputs);
        let inputs = read | inputs.unwrap_or(0);
        choice = Some(Choice { node: 0, target, considerations, is_sum, weight, inputs });
        draft.has_read_block = true;
        block(compiler, node.children.iter().filter(|it| it.name != "consider" && it.name != "targets").collect())
    })?;
    Ok(index.zip(choice).map(|(node, it)| Choice { node, inputs: it.inputs | compiler.inputs_to_start(node), ..it }))
}

fn consider<'a>(compiler: &mut Compiler<'a>, mut fields: Fields<'a>) -> Parsed<Consideration> {
    let entry = fields.argument("a number or a condition")?;
    let mut input = compiler.value(entry, None)?;
    if input.value_type != ValueType::Bool {
        input = compiler.value(entry, Some(ValueType::Number))?;
    }
    let curve = Curve::read(&mut fields)?;
    let weight = match fields.property("weight") {
        Some(entry) => compiler.value(entry, Some(ValueType::Number))?,
        None => compiler.brain.expressions.constant(ValueType::Number, 1.0.into()),
    };
    fields.finish_leaf().map(|()| Consideration { input, curve, weight })
}

/// Reads `for=` or a `targets` line, and names the target for the rest of the option.
fn target<'a>(compiler: &mut Compiler<'a>, draft: &mut Draft<'a>) -> Parsed<Option<((usize, Source), Inputs)>> {
    let (known, called, span) = (draft.fields.property("for"), draft.fields.property("as"), draft.node.span);
    let lines: Vec<_> = draft.node.children.iter().filter(|child| child.name == "targets").collect();
    let (source, value_type, inputs) = match (known, &lines[..]) {
        (None, []) if called.is_none() => return Ok(None),
        (Some(entry), []) => {
            let targets = entry.one_of("kind of target", TARGETS.iter().map(|targets| (targets.0, targets)))?;
            compiler.require(targets.1, targets.0, entry.span)?;
            (Source::Known(targets), ValueType::Entity, DRIFTING)
        }
        (None, [line]) => {
            let listed = list(compiler, line)?;
            let (value_type, inputs) = (listed[0].value_type, listed.iter().fold(0, |all, it| all | it.inputs));
            (Source::Listed(listed), value_type, inputs)
        }
        _ => return Err(span.problem("an option with a target needs either for= or one `targets` line")),
    };
    compiler.site.target_depth += 1;
    if compiler.site.target_depth > MAX_TARGET_DEPTH {
        return Err(span.past_limit(format!("options with targets nest at most {MAX_TARGET_DEPTH} deep")));
    }
    let name = called.map_or(Ok("target"), Entry::text)?;
    if !is_identifier(name) {
        return Err(span.problem(format!("`{name}` cannot be used as a name")));
    }
    let (variable, value) = compiler.add_variable(Fresh::private(name, value_type, span))?;
    compiler.bind(name, value);
    compiler.widen_guard(draft);
    Ok(Some(((variable, source), inputs)))
}

fn list(compiler: &mut Compiler, line: &Node) -> Parsed<Vec<Expression>> {
    compiler.spend(line)?;
    let mut fields = Fields::of(line);
    let mut listed = vec![compiler.value(fields.argument("at least one value")?, None)?];
    while let Some(entry) = fields.optional_argument() {
        if listed.len() == MAX_TARGETS {
            return Err(entry.span.past_limit(format!("an option has at most {MAX_TARGETS} targets")));
        }
        listed.push(compiler.value(entry, Some(listed[0].value_type))?);
    }
    fields.finish_leaf().map(|()| listed)
}

impl Choice {
    pub(super) fn scored(compiler: &Compiler, (node, weight): (NodeIndex, Expression)) -> Self {
        let inputs = weight.inputs | compiler.inputs_to_start(node);
        Self { node, target: None, considerations: Vec::new(), is_sum: false, weight, inputs }
    }

    pub(super) fn target(&self, thinker: &Thinker) -> Datum {
        self.target.as_ref().map_or(Datum::default(), |(variable, _)| thinker.read(*variable))
    }

    pub(super) fn aim(&self, thinker: &mut Thinker, target: Datum) {
        self.target.iter().for_each(|(variable, _)| thinker.suppose(*variable, target));
    }

    fn score(&self, thinker: &mut Thinker, is_running: bool) -> f64 {
        if !is_running && !thinker.could_start(self.node) {
            return 0.0;
        }
        let mut score = if self.is_sum && !self.considerations.is_empty() { 0.0 } else { 1.0 };
        for Consideration { input, curve, weight } in &self.considerations {
            let (response, weight) = (curve.at(thinker.sample(input).number()), thinker.sample(weight).number());
            score = if self.is_sum {
                score + weight * response
            } else {
                score * (1.0 - weight * (1.0 - response)).max(0.0)
            };
            if score == 0.0 && !self.is_sum {
                break;
            }
        }
        let score = Datum::from(score * thinker.sample(&self.weight).number()).number();
        let target = self.target.as_ref().map(|(variable, _)| {
            Value::from_datum(thinker.brain.variables[*variable].value_type, thinker.read(*variable))
        });
        thinker.trace(|| Trace::Scored(self.node, score, target));
        score
    }

    /// Its best score and the target for that; and, if it `is_running`, the score of what it is doing.
    pub(super) fn weigh(&self, thinker: &mut Thinker, is_running: bool) -> ((f64, Datum), f64) {
        let Some((_, source)) = &self.target else {
            let score = self.score(thinker, is_running);
            return ((score, Datum::default()), score);
        };
        let (mut candidates, mut count) = ([Datum::default(); MAX_TARGETS], 0);
        let mut add = |candidate| {
            if count < MAX_TARGETS {
                (candidates[count], count) = (candidate, count + 1);
            }
        };
        match source {
            Source::Known((.., list)) => list(thinker.game.facts(), &mut |id| add(Datum::from_id(id.to_bits()))),
            Source::Listed(listed) => {
                let values = listed.iter().map(|it| (it.value_type, thinker.sample(it)));
                values
                    .filter(|&(value_type, it)| value_type != ValueType::Entity || it.id() != 0)
                    .for_each(|it| add(it.1));
            }
        }
        let (held, mut best, mut current) = (self.target(thinker), (0.0, Datum::default()), 0.0);
        for &candidate in &candidates[..count] {
            let is_current = is_running && candidate == held;
            self.aim(thinker, candidate);
            let score = self.score(thinker, is_current);
            best = if score > best.0 { (score, candidate) } else { best };
            current = if is_current { score } else { current };
        }
        self.aim(thinker, held);
        (best, current)
    }
}
