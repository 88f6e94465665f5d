//! Reads a `plan` node's goals and steps.

use std::ops::Range;
use std::sync::Arc;

use super::{Effect, Goal, MAX_BUDGET, MAX_GOALS, MAX_NEEDS, MAX_STEPS, MAX_VARIABLES, Need, Planner, Record, Step};
use crate::decision::Place;
use crate::decision::compile::{Built, Compiler, Draft, built, hash, number};
use crate::decision::nodes::block;
use crate::decision::run::Rethink;
use crate::text::expression::{Inputs, ValueType};
use crate::text::kdl::Node;
use crate::text::{Fields, Parsed, Span};

const USUAL_BUDGET: f64 = 256.0;
/// Seconds.
const USUAL_RETRY: f64 = 5.0;
const STEP_LINES: [&str; 3] = ["needs", "effect", "expect"];

fn at_most(most: usize, count: usize, what: &str, span: Span) -> Parsed<()> {
    if count > most { Err(span.past_limit(format!("a `plan` has at most {most} {what}"))) } else { Ok(()) }
}

pub(in crate::decision) fn plan<'a>(compiler: &mut Compiler<'a>, draft: &mut Draft<'a>) -> Built {
    let name = draft.fields.optional_argument().map_or(Ok("plan"), |entry| entry.text())?;
    let budget = compiler.settled_number(draft.fields.property("budget"), 2.0..=MAX_BUDGET as f64)?;
    let rethink = compiler.rethink(draft)?;
    let [retry] = compiler.arguments(draft, [number("retry", USUAL_RETRY)])?;
    let (mut goals, mut steps, mut needs, mut variables) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for line in &draft.node.children {
        match &*line.name {
            "goal" => goals.extend(compiler.optionally(line, |compiler, fields| goal(compiler, fields, &mut needs))?),
            "step" => steps.extend(step(compiler, line, &mut needs)?),
            other => return Err(line.span.unknown("part of `plan`:", other, ["goal", "step"])),
        }
        variables.extend(steps.last().into_iter().flat_map(|it: &Step| &it.effects).map(|effect| effect.variable));
        variables.sort_unstable();
        variables.dedup();
        at_most(MAX_GOALS, goals.len(), "goals", line.span)?;
        at_most(MAX_STEPS, steps.len(), "steps", line.span)?;
        at_most(MAX_NEEDS, needs.len(), "conditions", line.span)?;
        at_most(MAX_VARIABLES, variables.len(), "variables in its effects", line.span)?;
    }
    if !draft.node.children.iter().any(|line| line.name == "goal") {
        return Err(draft
            .node
            .span
            .problem("`plan` needs a goal")
            .remedy("add a line such as: goal fed \"hunger < 0.2\""));
    }
    let (retry_timer, mut inputs) = compiler.keep_timer("retry");
    for goal in &mut goals {
        let read;
        (goal.steps, read) = bearing_on(inputs_of(&needs, &goal.needs), &steps);
        inputs |= read | goal.when.inputs | goal.priority.inputs;
    }
    let names = steps.iter().map(|step| &step.name).chain(goals.iter().map(|goal| &goal.name));
    let identity = names.fold(steps.len() as u64, |all, name| hash(all, name.as_bytes()));
    let planner = Arc::new(Planner {
        name: compiler.library.names.intern(name),
        record: compiler.keep_by_key("plan", identity, &[0; Record::WORDS]),
        goals,
        steps,
        needs,
        variables,
        budget: budget.unwrap_or(USUAL_BUDGET) as usize,
        rethink: Rethink { inputs, ..rethink },
        retry,
        retry_timer,
        identity,
    });
    if !compiler.site.is_left_out {
        compiler.brain.faculties.planners.push(planner.clone());
    }
    built(planner)
}

fn inputs_of(needs: &[Need], range: &Range<usize>) -> Inputs {
    needs[range.clone()].iter().fold(0, |inputs, need| inputs | need.condition.inputs)
}

/// The steps that change those inputs, or what such a step reads; and all that is read. No other step can be part of
/// the cheapest plan.
fn bearing_on(mut inputs: Inputs, steps: &[Step]) -> (u64, Inputs) {
    let mut found = 0u64;
    while let Some(index) = (0..steps.len()).find(|&index| found >> index & 1 == 0 && steps[index].writes & inputs != 0)
    {
        (found, inputs) = (found | 1 << index, inputs | steps[index].reads);
    }
    (found, inputs)
}

/// The rest of the arguments, of which there must be one.
fn conditions(compiler: &mut Compiler, fields: &mut Fields, needs: &mut Vec<Need>) -> Parsed<()> {
    let first = fields.argument("a condition")?;
    for entry in [first].into_iter().chain(std::iter::from_fn(|| fields.optional_argument())) {
        needs.push(Need { condition: compiler.condition(Some(entry))?, text: entry.text().unwrap_or("false").into() });
    }
    Ok(())
}

fn goal(compiler: &mut Compiler, mut fields: Fields, needs: &mut Vec<Need>) -> Parsed<Goal> {
    let (name, first) = (fields.argument("a name")?.text()?.into(), needs.len());
    conditions(compiler, &mut fields, needs)?;
    let when = compiler.condition(fields.property("when"))?;
    let priority = match fields.property("priority") {
        Some(entry) => compiler.value(entry, Some(ValueType::Number))?,
        None => compiler.brain.expressions.constant(ValueType::Number, 1.0.into()),
    };
    fields.finish_leaf().map(|()| Goal { name, needs: first..needs.len(), when, priority, steps: 0 })
}

/// None if `if` leaves it out.
fn step<'a>(compiler: &mut Compiler<'a>, node: &'a Node, needs: &mut Vec<Need>) -> Parsed<Option<Step>> {
    let (name, first) = (Fields::of(node).argument("a name")?.text()?, needs.len());
    let (mut effects, mut price) = (Vec::<Effect>::new(), None);
    let child = compiler.part(node, name, |compiler, draft| {
        draft.fields.optional_argument();
        let [cost] = compiler.arguments(draft, [number("cost", 1.0)])?;
        price = Some(cost);
        let (lines, body): (Vec<_>, _) = node.children.iter().partition(|line| STEP_LINES.contains(&&*line.name));
        for line in lines {
            compiler.spend(line)?;
            let mut fields = Fields::of(line);
            if line.name == "needs" {
                conditions(compiler, &mut fields, needs)?;
            } else {
                effects.push(effect(compiler, &mut fields, &effects, line.name == "effect")?);
            }
            fields.finish_leaf()?;
        }
        if effects.is_empty() {
            let problem = node.span.problem(format!("step `{name}` changes nothing, so no plan would have it"));
            return Err(problem.remedy("add an `effect` or an `expect`"));
        }
        block(compiler, body)
    })?;
    Ok(child.zip(price).map(|(node, cost)| {
        let range = first..needs.len();
        let reads = cost.inputs | inputs_of(needs, &range) | compiler.inputs_to_start(node);
        let reads = effects.iter().fold(reads, |reads, effect| reads | effect.value.inputs);
        let writes = effects.iter().fold(0, |writes, effect| writes | compiler.brain.variables[effect.variable].inputs);
        Step { name: name.into(), node, needs: range, effects, cost, reads, writes }
    }))
}

fn effect(compiler: &mut Compiler, fields: &mut Fields, earlier: &[Effect], is_applied: bool) -> Parsed<Effect> {
    let entry = fields.argument("a variable")?;
    let variable = compiler.variable_to_set(entry)?;
    let declared = compiler.brain.variables[variable];
    if declared.place != Place::Agent || declared.value_type == ValueType::Position {
        let problem = entry.span.problem("a plan cannot count on changing a shared variable or a position");
        return Err(problem.remedy("plan with a variable of the agent's own, and `set` this one in the step"));
    }
    if earlier.iter().any(|effect| effect.variable == variable) {
        return Err(entry.span.problem("this step already changes that variable"));
    }
    Ok(Effect {
        variable,
        value: compiler.value(fields.argument("its new value")?, Some(declared.value_type))?,
        is_applied,
    })
}
