//! `select`: the first child that can start.

use super::prelude::*;
use crate::decision::run::Rethink;

/// Its word says whether a child before the running one could start but failed, and so is worth another try.
struct Select(Rethink);

pub(super) fn compile<'a>(compiler: &mut Compiler<'a>, draft: &mut Draft<'a>) -> Built {
    let rethink = compiler.rethink(draft)?;
    draft.fields.finish()?;
    compiler.nodes(&draft.node.children)?;
    let inputs = compiler.children().iter().fold(0, |inputs, &child| inputs | compiler.inputs_to_start(child));
    built(Select(Rethink { inputs, ..rethink }))
}

impl Select {
    fn choose(&self, thinker: &mut Thinker, node: NodeIndex, first: Option<NodeIndex>, mut has_failed: bool) -> Status {
        for child in thinker.brain.siblings_from(first) {
            if thinker.could_start(child) {
                match thinker.enter(child) {
                    None => return self.rest(thinker, node, has_failed),
                    Some(Outcome::Done) => return Some(Outcome::Done),
                    Some(_) => has_failed = true,
                }
            }
        }
        Some(Outcome::Failed)
    }

    fn rest(&self, thinker: &mut Thinker, node: NodeIndex, is_unsettled: bool) -> Status {
        thinker.state(node)[0] = is_unsettled.into();
        thinker.plan_rethink(&self.0, is_unsettled);
        None
    }
}

impl Behaviour for Select {
    fn layout(&self) -> Layout {
        Layout { words: 1, readiness: Readiness::AnyChild, is_instant: true, ..Layout::default() }
    }

    fn update(&self, thinker: &mut Thinker, node: NodeIndex) -> Status {
        let brain = thinker.brain;
        let Some(running) = thinker.running_child(node) else {
            return self.choose(thinker, node, brain.first_child(node), false);
        };
        let mut is_unsettled = thinker.state(node)[0] != 0;
        if thinker.must_rethink(&self.0, is_unsettled) {
            let mut betters = brain.children(node).take_while(|&child| child != running);
            if let Some(better) = betters.find(|&child| thinker.could_start(child)) {
                thinker.give_up(node, &self.0);
                return self.choose(thinker, node, Some(better), false);
            }
            is_unsettled = false;
        }
        match thinker.update(running) {
            None => self.rest(thinker, node, is_unsettled),
            Some(Outcome::Done) => Some(Outcome::Done),
            Some(Outcome::Failed) => self.choose(thinker, node, brain.next_sibling(running), true),
            Some(Outcome::Aborted) => self.choose(thinker, node, brain.first_child(node), false),
        }
    }
}
