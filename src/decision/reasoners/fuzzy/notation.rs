//! Reads the block of a `fuzzy` declaration in the brain language.

use super::build::MAX_RESOLUTION;
use super::crisp::{Method, Output};
use super::formula::Formula;
use super::infer::Activation;
use super::operators::{And, Or};
use super::rules::Logic;
use super::shapes::Shape;
use super::{Dialect, FuzzySystem, Variable};
use crate::text::kdl::{Entry, Node};
use crate::text::{Fields, Parsed, Span};

const LINES: [&str; 3] = ["input", "output", "rule"];
const ANY: std::ops::RangeInclusive<f64> = -1e30..=1e30;

fn choice<'a, T: Copy>(fields: &mut Fields<'a>, key: &'a str, table: &[([&str; 2], T)]) -> Parsed<Option<T>> {
    let what = format!("`{key}`");
    fields.property(key).map(|entry| Dialect::Brain.find(table, &what, entry.text()?, entry.span)).transpose()
}

pub(super) fn logic(fields: &mut Fields) -> Parsed<Logic> {
    Ok(Logic {
        and: choice(fields, "and", &And::NAMES)?.unwrap_or_default(),
        or: choice(fields, "or", &Or::NAMES)?.unwrap_or_default(),
        implication: choice(fields, "implication", &And::NAMES)?.unwrap_or_default(),
    })
}

/// Also gives what each input reads: its expression, or else its name.
pub(super) fn read(node: &Node, logic: Logic) -> Parsed<(FuzzySystem, Vec<&Entry>)> {
    if let Some(other) = node.children.iter().find(|line| !LINES.contains(&&*line.name)) {
        return Err(other.span.unknown("line of a fuzzy system", &other.name, LINES));
    }
    let all = |kind| node.children.iter().filter(move |line| line.name == kind).map(|line| (line, Fields::of(line)));
    let inputs = all("input").map(|(_, mut fields)| fields.argument("a name")?.text()).collect::<Parsed<Vec<_>>>()?;
    if inputs.is_empty() {
        return Err(node.span.problem("a fuzzy system needs an `input`"));
    }
    let (mut system, mut sources) = (FuzzySystem::empty(inputs.len()), Vec::new());
    for (line, mut fields) in all("input") {
        let (variable, name) = variable(line, &mut fields, &inputs)?;
        sources.push(fields.optional_argument().unwrap_or(name));
        fields.finish()?;
        system.add_input(variable, name.span)?;
    }
    for (line, mut fields) in all("output") {
        let (variable, name) = variable(line, &mut fields, &inputs)?;
        system.add_output(output(variable, fields, name.span)?, name.span)?;
    }
    let rules = all("rule").map(|(_, mut fields)| {
        let rule = fields.argument("its words, as in \"if health is low then fear is high\"")?;
        fields.finish_leaf().and(rule.text()).map(|text| (text, rule.span))
    });
    system.add_rules(rules.collect::<Parsed<Vec<_>>>()?, logic, Activation::All)?;
    Ok((system, sources))
}

fn variable<'a>(line: &'a Node, fields: &mut Fields<'a>, inputs: &[&str]) -> Parsed<(Variable, &'a Entry)> {
    let name = fields.argument("a name")?;
    let mut variable = Variable::new(name.text()?, name.span)?;
    let (low, high) = (fields.number("from", ANY)?, fields.number("to", ANY)?);
    variable.set_range(low.unwrap_or(f64::NEG_INFINITY), high.unwrap_or(f64::INFINITY), name.span)?;
    variable.is_clamped = true;
    for term in &line.children {
        let mut fields = Fields::of(term);
        let kind = fields.argument("a shape, as in `triangle 0 5 10`")?;
        let shape = if Shape::is_formula(kind.text()?, Dialect::Brain) {
            let formula = fields.argument("a formula")?;
            Shape::Formula(Formula::parse(formula.text()?, formula.span, inputs)?)
        } else {
            let numbers = std::iter::from_fn(|| fields.optional_argument()).map(|entry| entry.number_in(ANY));
            Shape::new(kind.text()?, Dialect::Brain, &numbers.collect::<Parsed<Vec<_>>>()?, inputs.len(), kind.span)?
        };
        fields.finish_leaf()?;
        variable.add_term(&term.name, shape, term.span)?;
    }
    Ok((variable, name))
}

fn output(variable: Variable, mut fields: Fields, span: Span) -> Parsed<Output> {
    let is_sugeno = variable.terms.iter().all(|term| term.shape.is_crisp());
    let usual = if is_sugeno { Method::WeightedAverage } else { Method::Centroid };
    let mut output = Output::new(variable, choice(&mut fields, "method", &Method::NAMES)?.unwrap_or(usual));
    if !output.method.is_weighted() && output.variable.range.iter().any(|end| end.is_infinite()) {
        return Err(span.problem("an output made of sets needs a range").remedy("add one, as in `from=0 to=100`"));
    }
    output.aggregation = choice(&mut fields, "aggregation", &Or::NAMES)?.unwrap_or_default();
    output.default = fields.number("default", ANY)?;
    let resolution = fields.number("resolution", 1.0..=MAX_RESOLUTION as f64)?;
    output.resolution = resolution.map_or(output.resolution, |resolution| resolution as usize);
    fields.finish().map(|()| output)
}
