//! `utility`: the option that scores best, or one drawn from among the best.

use super::options::{self, Choice};
use super::prelude::*;
use crate::decision::run::Rethink;
use crate::text::kdl::Node;

const MAX_OPTIONS: usize = 32;

/// Its word has a bit for each option that has failed since it last rethought.
struct Utility {
    options: Vec<Choice>,
    rethink: Rethink,
    /// Added to the running option's score.
    margin: Expression,
    /// For a weighted pick, the share of the best score that an option needs to be drawn.
    among: Option<f64>,
}

pub(super) fn compile<'a>(compiler: &mut Compiler<'a>, draft: &mut Draft<'a>) -> Built {
    over(compiler, draft, 0.05, options::compile)
}

/// A utility for another kind of chooser: `child` compiles each line of its block into a node and that node's score.
pub(in crate::decision) fn highest<'a>(
    compiler: &mut Compiler<'a>,
    draft: &mut Draft<'a>,
    child: impl FnMut(&mut Compiler<'a>, &'a Node) -> Parsed<Option<(NodeIndex, Expression)>>,
) -> Built {
    highest_by(compiler, draft, 0.0, child)
}

/// As [`highest`], with a default for `margin=`.
pub(in crate::decision) fn highest_by<'a>(
    compiler: &mut Compiler<'a>,
    draft: &mut Draft<'a>,
    margin: f64,
    mut child: impl FnMut(&mut Compiler<'a>, &'a Node) -> Parsed<Option<(NodeIndex, Expression)>>,
) -> Built {
    over(compiler, draft, margin, |compiler, line| Ok(child(compiler, line)?.map(|it| Choice::scored(compiler, it))))
}

fn over<'a>(
    compiler: &mut Compiler<'a>,
    draft: &mut Draft<'a>,
    usual_margin: f64,
    mut option: impl FnMut(&mut Compiler<'a>, &'a Node) -> Parsed<Option<Choice>>,
) -> Built {
    let (rethink, picks) = (compiler.rethink(draft)?, [("best", false), ("weighted", true)]);
    let is_weighted = draft.fields.property("pick").map_or(Ok(false), |entry| entry.one_of("way to pick", picks))?;
    let among = is_weighted.then(|| compiler.settled_number(draft.fields.property("among"), 0.0..=1.0)).transpose()?;
    let [margin] = compiler.arguments(draft, [number("margin", usual_margin)])?;
    let mut options = Vec::new();
    for node in &draft.node.children {
        options.extend(option(compiler, node)?);
        if options.len() > MAX_OPTIONS {
            return Err(node.span.past_limit(format!("`{}` has at most {MAX_OPTIONS} options", draft.node.name)));
        }
    }
    let rethink = Rethink { inputs: options.iter().fold(margin.inputs, |all, it| all | it.inputs), ..rethink };
    built(Utility { options, rethink, margin, among: among.map(|among| among.unwrap_or(0.75)) })
}

enum Verdict {
    Stay,
    Switch(usize, Datum),
    Nothing,
}

impl Utility {
    fn judge(&self, thinker: &mut Thinker, running: Option<NodeIndex>, failed: u64) -> Verdict {
        let (mut scores, mut current, mut best) = ([(0.0, Datum::default()); MAX_OPTIONS], 0.0, 0);
        for (index, option) in self.options.iter().enumerate().filter(|(index, _)| failed >> index & 1 == 0) {
            let is_running = running == Some(option.node);
            let (own_best, own_current) = option.weigh(thinker, is_running);
            (scores[index], current) = (own_best, if is_running { own_current } else { current });
            best = if own_best.0 > scores[best].0 { index } else { best };
        }
        let bar = scores[best].0 * self.among.unwrap_or(1.0);
        if scores[best].0 <= 0.0 {
            return Verdict::Nothing;
        }
        if current > 0.0 && current + thinker.sample(&self.margin).number() >= bar {
            return Verdict::Stay;
        }
        if self.among.is_some() {
            let mut drawn = scores.iter().enumerate().filter(|(_, (score, _))| *score > 0.0 && *score >= bar);
            let mut lot = thinker.random().fraction() * drawn.clone().map(|(_, (score, _))| score).sum::<f64>();
            let is_drawn = |(_, (score, _)): &(usize, &(f64, Datum))| {
                lot -= score;
                lot < 0.0
            };
            best = drawn.find(is_drawn).map_or(best, |(index, _)| index);
        }
        Verdict::Switch(best, scores[best].1)
    }
}

impl Behaviour for Utility {
    fn why_closed(&self) -> &'static str {
        "no option scored above 0"
    }

    fn layout(&self) -> Layout {
        Layout { words: 1, gate: Some(self.rethink.inputs), is_instant: true, ..Layout::default() }
    }

    fn is_open(&self, thinker: &mut Thinker, _: NodeIndex) -> bool {
        self.options.iter().any(|option| option.weigh(thinker, false).0.0 > 0.0)
    }

    fn update(&self, thinker: &mut Thinker, node: NodeIndex) -> Status {
        let (mut running, mut failed) = (thinker.running_child(node), thinker.state(node)[0]);
        let mut verdict = Verdict::Stay;
        if running.is_none() || thinker.must_rethink(&self.rethink, failed != 0) {
            (verdict, failed) = (self.judge(thinker, running, 0), 0);
        }
        loop {
            if running.is_some() && !matches!(verdict, Verdict::Stay) {
                thinker.give_up(node, &self.rethink);
            }
            let (index, status) = match (verdict, running.take()) {
                (Verdict::Stay, Some(child)) => {
                    (self.options.partition_point(|it| it.node < child), thinker.update(child))
                }
                (Verdict::Switch(index, target), _) => {
                    self.options[index].aim(thinker, target);
                    (index, thinker.enter(self.options[index].node))
                }
                _ => return Some(Outcome::Failed),
            };
            match status {
                None => break,
                Some(Outcome::Done) => return status,
                Some(Outcome::Failed) => failed |= 1 << index,
                Some(Outcome::Aborted) => {}
            }
            verdict = self.judge(thinker, None, failed);
        }
        thinker.state(node)[0] = failed;
        thinker.plan_rethink(&self.rethink, failed != 0);
        None
    }

    fn migrate(&self, state: &mut [u64], _: &[Option<usize>]) {
        state[0] = 0;
    }
}
