//! Fuzzy logic: numbers become degrees of truth, rules in words combine them, and the result is a choice or a number.
//!
//! [`notation`] and [`fll`] read a system, and [`build`] lays out its working memory: a slot for each input, term, rule
//! and concluded piece. [`infer`] fills the slots, and [`crisp`] turns an output's pieces into a number.

mod build;
mod crisp;
mod fll;
mod formula;
pub(super) mod in_brains;
mod infer;
mod notation;
mod operators;
mod rules;
mod shapes;
mod words;

use std::fmt::Write;

use super::scratch::on_stack;
use super::{brief, check_rows};
use crate::error::Result;
use crate::text::{Fields, Parsed, Source, Span, decode, kdl};
use crisp::Output;
use infer::Block;
use rules::Logic;
pub(super) use rules::Rule;
use shapes::Shape;

/// A rule that is less true than this does not fire, and truths that differ by less are equal. It is fuzzylite's too.
const NEGLIGIBLE: f64 = 1e-6;

/// Which column of a table of names applies.
#[derive(Clone, Copy)]
enum Dialect {
    Brain,
    Fll,
}

impl Dialect {
    fn find<T: Copy>(self, table: &[([&str; 2], T)], what: &str, name: &str, span: Span) -> Parsed<T> {
        let names = table.iter().map(|(names, _)| names[self as usize]);
        let row = names.clone().position(|known| known == name);
        row.map(|row| table[row].1).ok_or_else(|| span.unknown(what, name, names))
    }
}

#[derive(Clone, Debug)]
struct Term {
    name: String,
    shape: Shape,
}

#[derive(Clone, Debug)]
struct Variable {
    name: String,
    range: [f64; 2],
    is_clamped: bool,
    is_enabled: bool,
    terms: Vec<Term>,
    /// Where the truths of its terms are in the working memory.
    first_slot: usize,
}

impl Variable {
    fn term(&self, name: &str) -> Option<usize> {
        self.terms.iter().position(|term| term.name == name)
    }

    fn limit(&self, value: f64) -> f64 {
        if self.is_clamped { value.clamp(self.range[0], self.range[1]) } else { value }
    }
}

/// Fuzzy variables and the rules between them. It never changes, and evaluating it allocates nothing.
#[derive(Clone, Debug)]
pub struct FuzzySystem {
    inputs: Vec<Variable>,
    outputs: Vec<Output>,
    blocks: Vec<Block>,
    /// That of its first block, with which a chooser's rules are read too.
    logic: Logic,
    /// The size of the working memory.
    slots: usize,
}

impl FuzzySystem {
    /// Reads a fuzzylite `.fll` file, or the one `fuzzy` declaration of a brain file. `name` is what errors call it.
    pub fn load(name: &str, bytes: &[u8]) -> Result<Self> {
        let text = decode(bytes);
        let is_fll = fll::is_fll(&text) || name.to_ascii_lowercase().ends_with(".fll");
        let system = if is_fll { fll::read(&text) } else { Self::read_declaration(&text) };
        system.map_err(|problem| Source { name, text: &text }.error(problem))
    }

    fn read_declaration(text: &str) -> Parsed<Self> {
        let nodes = kdl::parse(text)?;
        let mut declarations = nodes.iter().filter(|node| node.name == "fuzzy");
        let expected = "expected one `fuzzy` declaration, or a fuzzylite engine that starts with `Engine:`";
        let node = declarations.next().ok_or_else(|| Span::default().problem(expected))?;
        if let Some(second) = declarations.next() {
            return Err(second.span.problem(expected).remedy("move each to a file of its own, and `import` those"));
        }
        let mut fields = Fields::of(node);
        fields.argument("a name")?;
        if let Some(file) = fields.property("file") {
            return Err(file.span.problem("the system is in this file").remedy("load that instead"));
        }
        let logic = notation::logic(&mut fields)?;
        fields.finish()?;
        Ok(notation::read(node, logic)?.0)
    }

    fn variables(&self) -> impl Iterator<Item = &Variable> + Clone {
        self.inputs.iter().chain(self.outputs.iter().map(|output| &output.variable))
    }

    /// The names of the inputs, in the order in which they are given.
    pub fn inputs(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.inputs.iter().map(|input| &*input.name)
    }

    /// The names of the outputs, in the order in which they come.
    pub fn outputs(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.outputs.iter().map(|output| &*output.variable.name)
    }

    /// Whether that output is meant to keep its value while no rule fires, as fuzzylite's `lock-previous` says.
    pub fn keeps_previous(&self, output: usize) -> bool {
        self.outputs.get(output).is_some_and(|output| output.keeps_previous)
    }

    /// The variable and the name of every term: those of the inputs, then those of the outputs.
    pub fn terms(&self) -> impl Iterator<Item = (&str, &str)> + Clone {
        self.variables().flat_map(|variable| variable.terms.iter().map(|term| (&*variable.name, &*term.name)))
    }

    /// The words of every rule.
    pub fn rules(&self) -> impl Iterator<Item = &str> + Clone {
        self.blocks.iter().flat_map(|block| &block.rules).map(|rule| &*rule.text)
    }

    /// Works out the outputs for any number of rows of inputs. An output for which no rule fires gets its default. If
    /// it has none, or locks its previous value, it keeps the number that `outputs` holds.
    pub fn evaluate(&self, inputs: &[f64], outputs: &mut [f64]) -> Result<()> {
        let (width, results) = (self.inputs.len(), self.outputs.len());
        check_rows(inputs, width, outputs.len(), results)?;
        for (row, inputs) in inputs.chunks_exact(width).enumerate() {
            self.infer(inputs.iter().copied(), |inference| {
                for (index, value) in outputs[row * results..][..results].iter_mut().enumerate() {
                    *value = inference.output(index, value.is_finite()).unwrap_or(*value);
                }
            });
        }
        Ok(())
    }

    /// Says how true each term and each rule is for one row of inputs, and what comes of them.
    pub fn explain(&self, inputs: &[f64]) -> Result<String> {
        check_rows(inputs, self.inputs.len(), 1, 1)?;
        Ok(self.infer(inputs.iter().copied(), |inference| inference.explain()))
    }

    /// The inputs must be finite.
    #[inline]
    pub(crate) fn infer<R>(&self, inputs: impl Iterator<Item = f64>, read: impl FnOnce(Inference) -> R) -> R {
        on_stack(self.slots, |memory| {
            memory[..self.inputs.len()].iter_mut().zip(inputs).for_each(|(slot, input)| *slot = input);
            self.fuzzify(memory);
            self.fire_rules(memory);
            read(Inference { system: self, memory })
        })
    }

    pub(crate) fn memory(&self) -> usize {
        let rules = self.rules().map(|text| size_of::<Rule>() + 4 * text.len());
        rules.chain(self.outputs.iter().map(Output::memory)).sum::<usize>() + self.terms().count() * size_of::<Term>()
    }
}

/// All that a system concludes from one row of inputs.
#[derive(Clone, Copy)]
pub(crate) struct Inference<'a> {
    system: &'a FuzzySystem,
    memory: &'a [f64],
}

impl Inference<'_> {
    /// None means that the output keeps its previous value.
    #[inline]
    pub(crate) fn output(self, index: usize, has_previous: bool) -> Option<f64> {
        let output = &self.system.outputs[index];
        let default = output.default.filter(|_| !(output.keeps_previous && has_previous));
        output.crisp(self.memory).or(default.map(|default| output.variable.limit(default)))
    }

    pub(crate) fn term_truths(self) -> impl Iterator<Item = f64> {
        self.system
            .variables()
            .flat_map(|variable| &self.memory[variable.first_slot..][..variable.terms.len()])
            .copied()
    }

    pub(crate) fn rule_truths(self) -> impl Iterator<Item = f64> {
        self.system.blocks.iter().flat_map(|block| &self.memory[block.first_slot..][..block.rules.len()]).copied()
    }

    pub(crate) fn explain(self) -> String {
        let describe = |text: &mut String, variable: &Variable, value: String| {
            let truths = variable.terms.iter().zip(&self.memory[variable.first_slot..]);
            let truths: Vec<_> = truths.map(|(term, truth)| format!("{} {}", term.name, brief(*truth))).collect();
            let _ = writeln!(text, "{} is {value}: {}", variable.name, truths.join(", "));
        };
        let mut text = String::new();
        self.system.inputs.iter().zip(self.memory).for_each(|(input, value)| describe(&mut text, input, brief(*value)));
        for (rule, truth) in self.system.rules().zip(self.rule_truths()) {
            let _ = writeln!(text, "{:>6}  {rule}", brief(truth));
        }
        for output in &self.system.outputs {
            let value = output.crisp(self.memory).map_or("undecided, as no rule fired".into(), brief);
            describe(&mut text, &output.variable, value);
        }
        text
    }
}
