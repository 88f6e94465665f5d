//! Inference: the truth of each input's terms, then of each rule, then of each output's terms.

use std::cmp::Ordering;

use super::operators::Hedge;
use super::rules::Rule;
use super::{FuzzySystem, NEGLIGIBLE};

/// Which of a block's true rules fire.
#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Activation {
    #[default]
    All,
    /// All, with their truths scaled to a sum of 1.
    Proportional,
    /// Those whose truth is less than, equal to or more than the level, as the flags allow.
    Threshold([bool; 3], f64),
    /// So many of those that are at least that true.
    First(usize, f64),
    Last(usize, f64),
    Highest(usize),
    Lowest(usize),
}

#[derive(Clone, Debug)]
pub(super) struct Block {
    pub rules: Vec<Rule>,
    pub activation: Activation,
    /// Where the rules' truths are kept in the working memory.
    pub first_slot: usize,
}

fn compare(truth: f64, level: f64) -> Ordering {
    if (truth - level).abs() < NEGLIGIBLE { Ordering::Equal } else { truth.total_cmp(&level) }
}

impl FuzzySystem {
    /// Fills in the truths of the inputs' terms. The memory starts with the inputs, and is otherwise zero.
    #[inline]
    pub(super) fn fuzzify(&self, memory: &mut [f64]) {
        let (values, truths) = memory.split_at_mut(self.inputs.len());
        self.inputs.iter().zip(&mut *values).for_each(|(input, value)| *value = input.limit(*value));
        for (input, &value) in self.inputs.iter().zip(&*values) {
            for (term, truth) in input.terms.iter().zip(&mut truths[input.first_slot - values.len()..]) {
                *truth = term.shape.at(value, values);
            }
        }
    }

    /// Fills in the rest, after [`Self::fuzzify`].
    #[inline]
    pub(super) fn fire_rules(&self, memory: &mut [f64]) {
        for block in &self.blocks {
            let rules = block.rules.iter().zip(block.first_slot..);
            match block.activation {
                Activation::All => rules.for_each(|(rule, slot)| self.fire(rule, slot, rule.truth(memory), memory)),
                _ => self.fire_some(block, memory),
            }
        }
    }

    fn fire_some(&self, block: &Block, memory: &mut [f64]) {
        let slots = block.first_slot..block.first_slot + block.rules.len();
        let rules = block.rules.iter().zip(slots.clone());
        let mut in_turn =
            |rules: &mut dyn Iterator<Item = (&Rule, usize)>, mut left: usize, flags: [bool; 3], level| {
                for (rule, slot) in rules {
                    let truth = rule.truth(memory);
                    if left > 0 && truth >= NEGLIGIBLE && flags[(compare(truth, level) as i8 + 1) as usize] {
                        self.fire(rule, slot, truth, memory);
                        left -= 1;
                    }
                }
            };
        match block.activation {
            Activation::Threshold(flags, level) => return in_turn(&mut rules.clone(), usize::MAX, flags, level),
            Activation::First(count, level) => return in_turn(&mut rules.clone(), count, [false, true, true], level),
            Activation::Last(count, level) => return in_turn(&mut rules.rev(), count, [false, true, true], level),
            _ => rules.clone().for_each(|(rule, slot)| memory[slot] = rule.truth(memory)),
        }
        let truths = &mut memory[slots];
        match block.activation {
            Activation::Highest(count) => keep_only(truths, count, Ordering::Greater),
            Activation::Lowest(count) => keep_only(truths, count, Ordering::Less),
            _ => {
                let sum = truths.iter().sum::<f64>().max(f64::MIN_POSITIVE);
                truths.iter_mut().for_each(|truth| *truth /= sum);
            }
        }
        rules.for_each(|(rule, slot)| self.fire(rule, slot, memory[slot], memory));
    }

    #[inline]
    fn fire(&self, rule: &Rule, slot: usize, truth: f64, memory: &mut [f64]) {
        memory[slot] = if truth >= NEGLIGIBLE { truth } else { 0.0 };
        if memory[slot] == 0.0 {
            return;
        }
        for conclusion in &rule.conclusions {
            let (output, truth) = (&self.outputs[conclusion.output], Hedge::apply_all(&conclusion.hedges, truth));
            let term = &mut memory[output.variable.first_slot + conclusion.term];
            *term = output.aggregation.of(*term, truth);
            memory[conclusion.piece] = memory[conclusion.piece].max(truth);
        }
    }
}

/// Zeroes all but the `count` truths that lie furthest that way. Among equals the earlier ones stay.
fn keep_only(truths: &mut [f64], count: usize, way: Ordering) {
    // A kept truth is marked by its sign.
    for _ in 0..count.min(truths.len()) {
        let open = truths.iter_mut().filter(|truth| **truth >= NEGLIGIBLE);
        let Some(best) = open.reduce(|best, next| if next.total_cmp(best) == way { next } else { best }) else { break };
        *best = -*best;
    }
    truths.iter_mut().for_each(|truth| *truth = if *truth < 0.0 { -*truth } else { 0.0 });
}
