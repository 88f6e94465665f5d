//! `strongest`: the urge whose drives weigh most, as they are now or as they have been of late.

use super::{INTERVALS, wind};
use crate::decision::Thinker;
use crate::decision::brain::Kept;
use crate::decision::compile::{Built, Compiler, Draft, Fresh};
use crate::decision::nodes::{block, highest_by};
use crate::text::expression::{Expression, ValueType};
use crate::text::kdl::{Entry, Node};
use crate::text::{Fields, Parsed};

/// Seconds.
const USUAL_MEMORY: f64 = 2.0;
/// By how much a total must lead to take over.
const USUAL_MARGIN: f64 = 0.05;

/// The totals of one chooser of the extended form. They are kept up even while it does not run.
pub(super) struct Tally {
    timer: Kept,
    interval: f64,
    /// The share of a total that outlasts an interval.
    retained: f64,
    /// Each urge's variable, and its weighted sum.
    pub totals: Vec<(usize, Expression)>,
}

impl Tally {
    pub(super) fn advance(&self, thinker: &mut Thinker) {
        let Some(has_begun) = wind(thinker, &self.timer, self.interval) else { return };
        let retained = if has_begun { self.retained } else { 0.0 };
        for (variable, sum) in &self.totals {
            let (total, sum) = (thinker.read(*variable).number(), thinker.sample(sum).number());
            // Landing on the sum lets a spent urge reach 0, and a settled agent stop rethinking.
            let gap = retained * (total - sum);
            thinker.write(*variable, (if gap.abs() < 1e-3 { sum } else { sum + gap }).into());
        }
    }
}

pub(in crate::decision) fn strongest<'a>(compiler: &mut Compiler<'a>, draft: &mut Draft<'a>) -> Built {
    let interval = compiler.settled_number(draft.fields.property("every"), INTERVALS)?;
    let memory = compiler.settled_number(draft.fields.property("memory"), INTERVALS)?;
    if memory.is_some() && interval.is_none() {
        return Err(draft.node.span.problem("memory= belongs to the extended form").remedy("add every=0.25"));
    }
    let (mut totals, mut names) = (Vec::new(), Vec::new());
    let margin = if interval.is_some() { USUAL_MARGIN } else { 0.0 };
    let chooser = highest_by(compiler, draft, margin, |compiler, line| {
        if line.name != "urge" {
            return Err(line.span.unknown("part of `strongest`:", &line.name, ["urge"]));
        }
        let name = Fields::of(line).argument("a name")?;
        let sum = weighted_sum(compiler, line, name)?;
        let child = compiler.part(line, name.text()?, |compiler, draft| {
            draft.fields.optional_argument();
            draft.has_read_block = true;
            block(compiler, line.children.iter().filter(|it| it.name != "weigh").collect())
        })?;
        let (Some(child), Some(_)) = (child, interval) else { return Ok(child.map(|child| (child, sum))) };
        let label = format!("the total of {}", name.text()?);
        if names.contains(&label) {
            return Err(name.span.problem("another urge has this name").remedy("choose another"));
        }
        let (variable, total) = compiler.add_variable(Fresh::private(&label, ValueType::Number, line.span))?;
        names.push(label);
        totals.push((variable, sum));
        Ok(Some((child, total)))
    })?;
    if let Some(interval) = interval.filter(|_| !compiler.site.is_left_out) {
        let (timer, retained) = (compiler.keep_timer("tally").0, libm::exp(-interval / memory.unwrap_or(USUAL_MEMORY)));
        compiler.brain.faculties.drives.tallies.push(Tally { timer, interval, retained, totals });
    }
    Ok(chooser)
}

/// An urge without `weigh` lines follows the drive of its own name.
fn weighted_sum(compiler: &mut Compiler, urge: &Node, name: &Entry) -> Parsed<Expression> {
    let mut named = Vec::new();
    for line in urge.children.iter().filter(|it| it.name == "weigh") {
        compiler.spend(line)?;
        let mut fields = Fields::of(line);
        named.push((fields.argument("a drive")?, fields.optional_argument()));
        fields.finish_leaf()?;
    }
    if named.is_empty() {
        named.push((name, None));
    }
    let (mut terms, mut operands, mut inputs) = (Vec::new(), Vec::new(), 0);
    for (entry, weight) in named {
        let variable = compiler.variable_to_set(entry)?;
        let weight = weight.map(|weight| compiler.value(weight, Some(ValueType::Number))).transpose()?;
        let drives = &compiler.brain.faculties.drives.all;
        let not_one = || entry.span.problem("this is a variable, but not a drive").remedy("declare it with `drive`");
        let index = drives.iter().position(|drive| drive.variable == variable).ok_or_else(not_one)?;
        inputs |= compiler.brain.variables[variable].inputs;
        operands.extend([drives[index].threshold, drives[index].priority].into_iter().chain(weight));
        terms.push((index, weight));
    }
    compiler.function((ValueType::Number, inputs), &operands, urge.span, move |thinker| {
        let drives = &thinker.brain.faculties.drives.all;
        let term = |(index, weight): &(usize, Option<Expression>)| {
            drives[*index].strength(thinker) * weight.map_or(1.0, |weight| thinker.sample(&weight).number())
        };
        terms.iter().map(term).sum::<f64>().into()
    })
}
