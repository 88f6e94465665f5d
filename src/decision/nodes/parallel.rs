//! `parallel`: all its children at once.

use super::prelude::*;

const MAX_BRANCHES: usize = 64;

#[derive(Clone, Copy, PartialEq)]
enum Until {
    All,
    Any,
    First,
}

/// Its word has a bit for each child that has ended.
struct Parallel(Until);

pub(super) fn compile<'a>(compiler: &mut Compiler<'a>, draft: &mut Draft<'a>) -> Built {
    let ends = [("all", Until::All), ("any", Until::Any), ("first", Until::First)];
    let until = draft.fields.property("until").map_or(Ok(Until::All), |entry| entry.one_of("end", ends))?;
    draft.fields.finish()?;
    compiler.nodes(&draft.node.children)?;
    if compiler.children().len() > MAX_BRANCHES {
        return Err(draft.node.span.past_limit(format!("`parallel` has at most {MAX_BRANCHES} children")));
    }
    built(Parallel(until))
}

impl Behaviour for Parallel {
    fn layout(&self) -> Layout {
        let readiness = if self.0 == Until::First { Readiness::FirstChild } else { Readiness::EveryChild };
        Layout { words: 1, is_concurrent: true, readiness, ..Layout::default() }
    }

    /// Every branch is offered the event, even if an earlier one took it.
    fn update(&self, thinker: &mut Thinker, node: NodeIndex) -> Status {
        let (offer, mut left_over, mut ending) = (thinker.offer, thinker.offer, None);
        for (place, child) in thinker.brain.children(node).enumerate() {
            if thinker.state(node)[0] >> place & 1 == 1 {
                continue;
            }
            thinker.offer = offer;
            let status = if thinker.is_running(child) { thinker.update(child) } else { thinker.enter(child) };
            left_over = left_over.and(thinker.offer);
            let Some(outcome) = status else { continue };
            thinker.state(node)[0] |= 1 << place;
            let is_done = outcome == Outcome::Done;
            if self.0 == Until::Any || (self.0 == Until::First && place == 0) || (self.0 == Until::All && !is_done) {
                ending = Some(if is_done { Outcome::Done } else { Outcome::Failed });
                break;
            }
        }
        thinker.offer = left_over;
        ending.or_else(|| thinker.running_child(node).is_none().then_some(Outcome::Done))
    }

    fn migrate(&self, state: &mut [u64], places: &[Option<usize>]) {
        let moved = places.iter().enumerate().filter_map(|(was, now)| Some((state[0] >> was & 1) << (*now)?));
        state[0] = moved.sum();
    }
}
