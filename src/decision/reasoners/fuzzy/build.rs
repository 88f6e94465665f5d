//! Putting a system together, with the checks that both notations share: inputs first, then outputs, then rules.

use super::crisp::{Output, Piece, Samples};
use super::infer::{Activation, Block};
use super::operators::Or;
use super::rules::{Logic, Rule};
use super::shapes::Shape;
use super::{FuzzySystem, Term, Variable};
use crate::decision::reasoners::scratch::MAX_SCRATCH;
use crate::text::{Parsed, Span};

pub(super) const MAX_RESOLUTION: usize = 100_000;
const MAX_SAMPLES: usize = 4 << 20;

fn check_name(name: &str, span: Span) -> Parsed<()> {
    if name.is_empty() || name.contains(|letter: char| letter.is_whitespace() || "()".contains(letter)) {
        return Err(span.problem("a name here must be one word").remedy("join its words with `_`"));
    }
    Ok(())
}

impl Variable {
    pub(super) fn new(name: &str, span: Span) -> Parsed<Self> {
        check_name(name, span)?;
        let range = [f64::NEG_INFINITY, f64::INFINITY];
        Ok(Self { name: name.into(), range, is_clamped: false, is_enabled: true, terms: Vec::new(), first_slot: 0 })
    }

    pub(super) fn set_range(&mut self, low: f64, high: f64, span: Span) -> Parsed<()> {
        self.range = [low, high];
        if low < high { Ok(()) } else { Err(span.problem("a range must go from a lower number to a higher one")) }
    }

    pub(super) fn add_term(&mut self, name: &str, shape: Shape, span: Span) -> Parsed<()> {
        check_name(name, span)?;
        if self.terms.len() == MAX_SCRATCH {
            return Err(span.past_limit(format!("a variable may have {MAX_SCRATCH} terms")));
        }
        if self.term(name).is_some() {
            return Err(span.problem(format!("`{}` has a term `{name}` already", self.name)));
        }
        self.terms.push(Term { name: name.into(), shape });
        Ok(())
    }
}

impl FuzzySystem {
    /// Working memory starts with the values of so many inputs.
    pub(super) fn empty(inputs: usize) -> Self {
        Self { inputs: Vec::new(), outputs: Vec::new(), blocks: Vec::new(), logic: Logic::default(), slots: inputs }
    }

    fn take_slots(&mut self, count: usize, span: Span) -> Parsed<usize> {
        self.slots += count;
        if self.slots > MAX_SCRATCH {
            let cause = format!("a fuzzy system may have {MAX_SCRATCH} inputs, terms, rules and conclusions in all");
            return Err(span.past_limit(cause));
        }
        Ok(self.slots - count)
    }

    fn place(&mut self, variable: &mut Variable, span: Span) -> Parsed<()> {
        if self.variables().any(|other| other.name == variable.name) {
            return Err(span.problem(format!("there is a fuzzy variable `{}` already", variable.name)));
        }
        variable.first_slot = self.take_slots(variable.terms.len().max(1), span)?;
        Ok(())
    }

    pub(super) fn add_input(&mut self, mut variable: Variable, span: Span) -> Parsed<()> {
        self.place(&mut variable, span)?;
        self.inputs.push(variable);
        Ok(())
    }

    pub(super) fn add_output(&mut self, mut output: Output, span: Span) -> Parsed<()> {
        self.place(&mut output.variable, span)?;
        let Variable { name, terms, range, .. } = &output.variable;
        if output.method.is_weighted() {
            if let Some(term) = terms.iter().find(|term| !term.shape.is_crisp() && term.shape.inverse(0.5).is_none()) {
                let cause = format!("`{name}` is weighted, but its term `{}` both rises and falls", term.name);
                return Err(span.problem(cause).remedy("make the term a constant, or take the centroid"));
            }
        } else {
            if let Some(term) =
                terms.iter().find(|term| term.shape.reads_inputs() || matches!(term.shape, Shape::Linear(_)))
            {
                let cause = format!(
                    "`{name}` needs fixed sets, but its term `{}` is a number or follows the inputs",
                    term.name
                );
                return Err(span.problem(cause).remedy("give the term a shape, or take the weighted average"));
            }
            if !(range[1] - range[0]).is_finite() {
                return Err(span.problem(format!("`{name}` needs a finite range")));
            }
            if self.outputs.iter().chain([&output]).map(|it| it.resolution * it.variable.terms.len()).sum::<usize>()
                > MAX_SAMPLES
            {
                let cause = format!("the outputs' terms need over {MAX_SAMPLES} samples");
                return Err(span.past_limit(cause).remedy("lower the resolution"));
            }
            output.samples = terms.iter().map(|term| Samples::of(&term.shape, *range, output.resolution)).collect();
        }
        self.outputs.push(output);
        Ok(())
    }

    pub(super) fn add_rules<'a>(
        &mut self,
        texts: impl IntoIterator<Item = (&'a str, Span)>,
        logic: Logic,
        activation: Activation,
    ) -> Parsed<()> {
        if self.blocks.is_empty() {
            self.logic = logic;
        }
        let mut rules = Vec::new();
        for (text, span) in texts {
            let mut rule = Rule::parse(self, text, span, logic, true)?;
            rule.conclusions.retain(|conclusion| self.outputs[conclusion.output].variable.is_enabled);
            for conclusion in &mut rule.conclusions {
                conclusion.piece = self.piece(conclusion.output, conclusion.term, logic, span)?;
            }
            rules.push((rule, span));
        }
        let first_slot = self.slots;
        let rules = rules.into_iter().map(|(rule, span)| self.take_slots(1, span).map(|_| rule));
        let block = Block { rules: rules.collect::<Parsed<_>>()?, activation, first_slot };
        self.blocks.push(block);
        Ok(())
    }

    /// Under the maximum only the truest conclusion of a term shows, so all of them can be one piece.
    fn piece(&mut self, output: usize, term: usize, Logic { implication, .. }: Logic, span: Span) -> Parsed<usize> {
        let Output { pieces, aggregation, method, .. } = &self.outputs[output];
        let same = pieces.iter().find(|piece| piece.term == term && piece.implication == implication);
        if let Some(piece) = same.filter(|_| *aggregation == Or::Maximum && !method.is_weighted()) {
            return Ok(piece.slot);
        }
        let slot = self.take_slots(1, span)?;
        self.outputs[output].pieces.push(Piece { term, implication, slot });
        Ok(slot)
    }
}
