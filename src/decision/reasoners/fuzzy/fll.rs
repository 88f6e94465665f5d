//! Reads the FuzzyLite Language: sections such as `InputVariable: name`, each followed by lines of `key: value`.

use super::build::MAX_RESOLUTION;
use super::crisp::{Method, Output};
use super::formula::Formula;
use super::infer::Activation;
use super::operators::{And, Or};
use super::rules::Logic;
use super::shapes::Shape;
use super::{Dialect, FuzzySystem, Variable};
use crate::text::{Parsed, Span};

const SECTIONS: [&str; 4] = ["Engine", "InputVariable", "OutputVariable", "RuleBlock"];
const INPUT_KEYS: [&str; 5] = ["description", "enabled", "range", "lock-range", "term"];
const OUTPUT_KEYS: [&str; 4] = ["aggregation", "defuzzifier", "default", "lock-previous"];
const BLOCK_KEYS: [&str; 7] =
    ["description", "enabled", "conjunction", "disjunction", "implication", "activation", "rule"];

/// Some of the file, without the space round it.
#[derive(Clone, Copy)]
struct Part<'a> {
    text: &'a str,
    start: usize,
}

impl<'a> Part<'a> {
    fn new(text: &'a str, start: usize) -> Self {
        Self { text: text.trim(), start: start + text.len() - text.trim_start().len() }
    }

    fn span(self) -> Span {
        Span::new(self.start, self.start + self.text.len())
    }

    fn split_at(self, at: usize, skipped: usize) -> (Self, Self) {
        (Self::new(&self.text[..at], self.start), Self::new(&self.text[at + skipped..], self.start + at + skipped))
    }

    /// The first word, and the rest.
    fn word(self) -> (Self, Self) {
        self.split_at(self.text.find(char::is_whitespace).unwrap_or(self.text.len()), 0)
    }

    fn numbers(mut self) -> Parsed<Vec<f64>> {
        let mut numbers = Vec::new();
        while !self.text.is_empty() {
            let (word, rest) = self.word();
            let not_a_number = |_| word.span().problem("expected a number").remedy("write it as in -1.5");
            numbers.push(word.text.parse().map_err(not_a_number)?);
            self = rest;
        }
        Ok(numbers)
    }

    fn exactly<const N: usize>(self, what: &str) -> Parsed<[f64; N]> {
        self.numbers()?.try_into().map_err(|_| self.span().problem(format!("expected {what}")))
    }

    fn flag(self) -> Parsed<bool> {
        self.text.to_ascii_lowercase().parse().map_err(|_| self.span().problem("expected true or false"))
    }

    fn one_of<T: Copy>(self, table: &[([&str; 2], T)], what: &str) -> Parsed<T> {
        Dialect::Fll.find(table, what, self.text, self.span())
    }

    fn operator<T: Copy>(self, table: &[([&str; 2], T)], if_none: T) -> Parsed<T> {
        if matches!(self.text, "" | "none") { Ok(if_none) } else { self.one_of(table, "operator") }
    }
}

type Line<'a> = (Part<'a>, Part<'a>);

/// Whether the first line that says anything opens a section.
pub(super) fn is_fll(text: &str) -> bool {
    let first = lines(text).next().and_then(|line| line.text.split_once(':'));
    first.is_some_and(|(key, _)| SECTIONS.contains(&key.trim()))
}

fn lines(text: &str) -> impl Iterator<Item = Part<'_>> {
    let parts = text.split_inclusive(['\n', '\r']).scan(0, |start, line| {
        *start += line.len();
        Some(Part::new(line.split('#').next().unwrap_or_default(), *start - line.len()))
    });
    parts.filter(|part| !part.text.is_empty())
}

pub(super) fn read(text: &str) -> Parsed<FuzzySystem> {
    let mut sections: Vec<(Line, Vec<Line>)> = Vec::new();
    for line in lines(text) {
        let colon = line.text.find(':').ok_or_else(|| line.span().problem("expected `key: value`"))?;
        let (key, value) = line.split_at(colon, 1);
        match sections.last_mut() {
            _ if SECTIONS.contains(&key.text) => sections.push(((key, value), Vec::new())),
            Some(((section, _), lines)) if section.text != "Engine" || key.text == "description" => {
                lines.push((key, value))
            }
            _ => return Err(key.span().unknown("section", key.text, SECTIONS)),
        }
    }
    let all =
        |kind| sections.iter().filter(move |((key, _), _)| key.text == kind).map(|((_, name), lines)| (*name, lines));
    let inputs: Vec<&str> = all("InputVariable").map(|(name, _)| name.text).collect();
    if inputs.is_empty() {
        return Err(Span::default().problem("this engine has no `InputVariable`"));
    }
    let mut system = FuzzySystem::empty(inputs.len());
    for (name, lines) in all("InputVariable") {
        system.add_input(variable(name, lines, &inputs, &[])?, name.span())?;
    }
    for (name, lines) in all("OutputVariable") {
        system.add_output(output(name, lines, &inputs)?, name.span())?;
    }
    all("RuleBlock").try_for_each(|(_, lines)| add_block(&mut system, lines))?;
    Ok(system)
}

fn variable(name: Part, lines: &[Line], inputs: &[&str], other_keys: &[&str]) -> Parsed<Variable> {
    let mut variable = Variable::new(name.text, name.span())?;
    for &(key, value) in lines {
        match key.text {
            "enabled" => variable.is_enabled = value.flag()?,
            "lock-range" => variable.is_clamped = value.flag()?,
            "range" => {
                value.exactly("two numbers").and_then(|[low, high]| variable.set_range(low, high, value.span()))?
            }
            "term" => {
                let (name, rest) = value.word();
                let (kind, rest) = rest.word();
                let shape = if Shape::is_formula(kind.text, Dialect::Fll) {
                    Shape::Formula(Formula::parse(rest.text, rest.span(), inputs)?)
                } else {
                    Shape::new(kind.text, Dialect::Fll, &rest.numbers()?, inputs.len(), kind.span())?
                };
                variable.add_term(name.text, shape, name.span())?;
            }
            other if other == "description" || other_keys.contains(&other) => {}
            other => return Err(key.span().unknown("key", other, INPUT_KEYS.iter().chain(other_keys).copied())),
        }
    }
    Ok(variable)
}

fn output(name: Part, lines: &[Line], inputs: &[&str]) -> Parsed<Output> {
    let mut output = Output::new(variable(name, lines, inputs, &OUTPUT_KEYS)?, Method::Centroid);
    // These are fuzzylite's defaults.
    (output.resolution, output.aggregation) = (100, Or::Sum);
    if !lines.iter().any(|(key, _)| key.text == "defuzzifier") {
        return Err(name.span().problem("this output has no `defuzzifier`").remedy("add `defuzzifier: Centroid 100`"));
    }
    for &(key, value) in lines {
        match key.text {
            "aggregation" => output.aggregation = value.operator(&Or::NAMES, Or::Sum)?,
            "default" => output.default = Some(value.exactly::<1>("one number")?[0]).filter(|it| it.is_finite()),
            "lock-previous" => output.keeps_previous = value.flag()?,
            "defuzzifier" => {
                let (method, detail) = value.word();
                output.method = method.one_of(&Method::NAMES, "defuzzifier")?;
                if output.method.is_weighted() {
                    // The terms say which it is.
                    let kinds = ["", "Automatic", "TakagiSugeno", "Tsukamoto"];
                    detail.one_of(&kinds.map(|kind| ([kind; 2], ())), "kind of weighting")?;
                } else if !detail.text.is_empty() {
                    let resolution = detail.text.parse().ok().filter(|it| (1..=MAX_RESOLUTION).contains(it));
                    let cause = format!("expected a resolution from 1 to {MAX_RESOLUTION}");
                    output.resolution = resolution.ok_or_else(|| detail.span().problem(cause))?;
                }
            }
            _ => {}
        }
    }
    Ok(output)
}

fn add_block(system: &mut FuzzySystem, lines: &[Line]) -> Parsed<()> {
    let (mut logic, mut chosen, mut rules, mut is_enabled) = (Logic::default(), Activation::All, Vec::new(), true);
    for &(key, value) in lines {
        match key.text {
            "description" => {}
            "enabled" => is_enabled = value.flag()?,
            "conjunction" => logic.and = value.operator(&And::NAMES, And::Minimum)?,
            "disjunction" => logic.or = value.operator(&Or::NAMES, Or::Maximum)?,
            "implication" => logic.implication = value.operator(&And::NAMES, And::Minimum)?,
            "activation" => chosen = activation(value)?,
            "rule" => rules.push((value.text, value.span())),
            other => return Err(key.span().unknown("key", other, BLOCK_KEYS)),
        }
    }
    system.add_rules(rules, logic, if is_enabled { chosen } else { Activation::First(0, 0.0) })
}

fn activation(value: Part) -> Parsed<Activation> {
    const COMPARISONS: [([&str; 2], [bool; 3]); 6] = [
        (["<"; 2], [true, false, false]),
        (["<="; 2], [true, true, false]),
        (["=="; 2], [false, true, false]),
        (["!="; 2], [true, false, true]),
        ([">="; 2], [false, true, true]),
        ([">"; 2], [false, false, true]),
    ];
    let (name, rest) = value.word();
    let count = || rest.exactly("a number of rules").map(|[count]| count as usize);
    let limits = || rest.exactly("a number of rules and a threshold").map(|[count, level]| (count as usize, level));
    match name.text {
        "" | "none" | "General" => Ok(Activation::All),
        "Proportional" => Ok(Activation::Proportional),
        "Highest" => count().map(Activation::Highest),
        "Lowest" => count().map(Activation::Lowest),
        "First" => limits().map(|(count, level)| Activation::First(count, level)),
        "Last" => limits().map(|(count, level)| Activation::Last(count, level)),
        "Threshold" => {
            let (comparison, level) = rest.word();
            Ok(Activation::Threshold(
                comparison.one_of(&COMPARISONS, "comparison")?,
                level.exactly::<1>("a threshold")?[0],
            ))
        }
        other => {
            let known = ["General", "Proportional", "Highest", "Lowest", "First", "Last", "Threshold"];
            Err(name.span().unknown("activation", other, known))
        }
    }
}
