//! Choosers that pick by chance or by one question: `random` and `decide`.

use super::block::block;
use super::prelude::*;
use crate::decision::Trace;
use crate::decision::run::Rethink;
use crate::text::expression::Condition;

/// The weight of each child, where it is not 1.
struct Random(Vec<Option<Expression>>);

pub(super) fn random<'a>(compiler: &mut Compiler<'a>, draft: &mut Draft<'a>) -> Built {
    draft.fields.finish()?;
    compiler.site.tag = Some("weight");
    compiler.nodes(&draft.node.children)?;
    built(Random(compiler.children().iter().map(|&child| compiler.tag(child)).collect()))
}

impl Behaviour for Random {
    fn layout(&self) -> Layout {
        Layout { readiness: Readiness::AnyChild, is_instant: true, ..Layout::default() }
    }

    /// Each child in turn replaces the pick with the chance of its share so far, so that one look is enough.
    fn update(&self, thinker: &mut Thinker, node: NodeIndex) -> Status {
        if let Some(running) = thinker.running_child(node) {
            return thinker.update(running).map(ending);
        }
        let (mut total, mut pick) = (0.0, None);
        for (child, weight) in thinker.brain.children(node).zip(&self.0) {
            let weight = weight.as_ref().map_or(1.0, |weight| thinker.sample(weight).number());
            thinker.trace(|| Trace::Scored(child, weight, None));
            if weight > 0.0 && thinker.could_start(child) {
                total += weight;
                pick = if thinker.random().fraction() * total < weight { Some(child) } else { pick };
            }
        }
        pick.map_or(Some(Outcome::Failed), |child| thinker.enter(child))
    }
}

/// A child that was aborted by its own `when` has failed, as far as its parent's parent can tell.
pub(in crate::decision) fn ending(outcome: Outcome) -> Outcome {
    if outcome == Outcome::Done { outcome } else { Outcome::Failed }
}

struct Decide {
    question: Condition,
    /// For no, and for yes.
    branches: [Option<NodeIndex>; 2],
    rethink: Rethink,
    gate: u64,
}

pub(super) fn decide<'a>(compiler: &mut Compiler<'a>, draft: &mut Draft<'a>) -> Built {
    let question = compiler.condition(Some(draft.fields.argument("a condition")?))?;
    let (rethink, mut branches) = (Rethink { inputs: question.inputs, ..compiler.rethink(draft)? }, [None; 2]);
    draft.fields.finish()?;
    for node in &draft.node.children {
        let answer = ["no", "yes"].iter().position(|&answer| answer == node.name);
        let answer = answer.ok_or_else(|| node.span.unknown("part of `decide`:", &node.name, ["yes", "no"]))?;
        let branch = compiler.part(node, &node.name, |compiler, _| block(compiler, node.children.iter().collect()))?;
        if branch.is_some_and(|branch| branches[answer].replace(branch).is_some()) {
            return Err(node.span.problem(format!("`{}` is given twice", node.name)));
        }
    }
    let gate = branches.iter().flatten().fold(question.inputs, |inputs, &it| inputs | compiler.inputs_to_start(it));
    built(Decide { question, branches, rethink, gate })
}

impl Decide {
    fn branch(&self, thinker: &mut Thinker) -> Option<NodeIndex> {
        self.branches[usize::from(thinker.holds(self.question))]
    }
}

impl Behaviour for Decide {
    fn why_closed(&self) -> &'static str {
        "the branch that it picked could not start"
    }

    fn layout(&self) -> Layout {
        Layout { gate: Some(self.gate), is_instant: true, ..Layout::default() }
    }

    fn is_open(&self, thinker: &mut Thinker, _: NodeIndex) -> bool {
        self.branch(thinker).is_some_and(|branch| thinker.could_start(branch))
    }

    fn update(&self, thinker: &mut Thinker, node: NodeIndex) -> Status {
        let running = thinker.running_child(node);
        let looks = running.is_none() || thinker.must_rethink(&self.rethink, false);
        let wanted = if looks { self.branch(thinker) } else { running };
        thinker.plan_rethink(&self.rethink, false);
        if running.is_some() && wanted != running {
            thinker.give_up(node, &self.rethink);
        }
        let Some(branch) = wanted else { return Some(Outcome::Failed) };
        if wanted == running { thinker.update(branch) } else { thinker.enter(branch) }.map(ending)
    }
}
