//! Terms that are arithmetic on the inputs, in the notation of fuzzylite's `Function`.

use super::words::Words;
use crate::text::{Parsed, Span};

type Unary = fn(f64) -> f64;
type Binary = fn(f64, f64) -> f64;

const UNARY: [(&str, Unary); 18] = [
    ("abs", libm::fabs),
    ("fabs", libm::fabs),
    ("sqrt", libm::sqrt),
    ("exp", libm::exp),
    ("log", libm::log),
    ("log10", libm::log10),
    ("floor", libm::floor),
    ("ceil", libm::ceil),
    ("round", libm::round),
    ("sin", libm::sin),
    ("cos", libm::cos),
    ("tan", libm::tan),
    ("asin", libm::asin),
    ("acos", libm::acos),
    ("atan", libm::atan),
    ("sinh", libm::sinh),
    ("cosh", libm::cosh),
    ("tanh", libm::tanh),
];

const BINARY: [(&str, Binary); 11] = [
    ("min", libm::fmin),
    ("max", libm::fmax),
    ("pow", libm::pow),
    ("atan2", libm::atan2),
    ("fmod", libm::fmod),
    ("gt", |a, b| f64::from(a > b)),
    ("ge", |a, b| f64::from(a >= b)),
    ("lt", |a, b| f64::from(a < b)),
    ("le", |a, b| f64::from(a <= b)),
    ("eq", |a, b| f64::from(a == b)),
    ("neq", |a, b| f64::from(a != b)),
];

/// From the loosest.
const OPERATORS: [&[(&str, Binary)]; 2] =
    [&[("+", |a, b| a + b), ("-", |a, b| a - b)], &[("*", |a, b| a * b), ("/", |a, b| a / b), ("%", libm::fmod)]];

#[derive(Clone, Debug)]
pub(super) enum Formula {
    Number(f64),
    /// `x`: the number whose truth is asked.
    Argument,
    Input(usize),
    Unary(Unary, Box<Self>),
    /// A first value, and what is done to it from left to right.
    Chain(Box<Self>, Vec<(Binary, Self)>),
}

impl Formula {
    pub(super) fn parse(text: &str, span: Span, inputs: &[&str]) -> Parsed<Self> {
        let mut words = Words::new(text, span, "()+-*/%^~,")?;
        let formula = Self::chain(&mut words, inputs, 0)?;
        words.finish("an operator").map(|()| formula)
    }

    fn chain(words: &mut Words, inputs: &[&str], level: usize) -> Parsed<Self> {
        let Some(operators) = OPERATORS.get(level) else { return words.nested(|words| Self::power(words, inputs)) };
        let (first, mut rest) = (Self::chain(words, inputs, level + 1)?, Vec::new());
        while let Some(&(_, operator)) = operators.iter().find(|(symbol, _)| words.eat(symbol)) {
            rest.push((operator, Self::chain(words, inputs, level + 1)?));
        }
        Ok(if rest.is_empty() { first } else { Self::Chain(first.into(), rest) })
    }

    fn power(words: &mut Words, inputs: &[&str]) -> Parsed<Self> {
        let operand = |words: &mut Words| Self::chain(words, inputs, OPERATORS.len());
        if words.eat("-") || words.eat("~") {
            return Ok(Self::Unary(|a| -a, operand(words)?.into()));
        }
        let base = Self::atom(words, inputs)?;
        Ok(if words.eat("^") { Self::Chain(base.into(), vec![(libm::pow, operand(words)?)]) } else { base })
    }

    fn atom(words: &mut Words, inputs: &[&str]) -> Parsed<Self> {
        let up_to =
            |words: &mut Words, end| Self::chain(words, inputs, 0).and_then(|it| words.expect(end).map(|()| it));
        if words.eat("(") {
            return up_to(words, ")");
        }
        if words.peek().is_empty() {
            return Err(words.expected("a number or an input"));
        }
        let (word, span) = words.take();
        if !words.eat("(") {
            return match (inputs.iter().position(|input| *input == word), word.parse::<f64>()) {
                (Some(index), _) => Ok(Self::Input(index)),
                (_, Ok(number)) if number.is_finite() => Ok(Self::Number(number)),
                _ if word == "x" => Ok(Self::Argument),
                _ => Err(span.unknown("input", word, inputs.iter().copied().chain(["x"]))),
            };
        }
        if let Some(&(_, function)) = UNARY.iter().find(|(name, _)| *name == word) {
            return Ok(Self::Unary(function, up_to(words, ")")?.into()));
        }
        let known = UNARY.iter().map(|(name, _)| *name).chain(BINARY.iter().map(|(name, _)| *name));
        let &(_, function) =
            BINARY.iter().find(|(name, _)| *name == word).ok_or_else(|| span.unknown("function", word, known))?;
        Ok(Self::Chain(up_to(words, ",")?.into(), vec![(function, up_to(words, ")")?)]))
    }

    pub(super) fn reads_inputs(&self) -> bool {
        match self {
            Self::Number(_) | Self::Argument => false,
            Self::Input(_) => true,
            Self::Unary(_, operand) => operand.reads_inputs(),
            Self::Chain(first, rest) => first.reads_inputs() || rest.iter().any(|(_, operand)| operand.reads_inputs()),
        }
    }

    /// What is not a finite number, such as `1 / 0`, counts as 0.
    pub(super) fn at(&self, x: f64, inputs: &[f64]) -> f64 {
        Some(self.run(x, inputs)).filter(|value| value.is_finite()).unwrap_or(0.0)
    }

    fn run(&self, x: f64, inputs: &[f64]) -> f64 {
        match self {
            Self::Number(number) => *number,
            Self::Argument => x,
            Self::Input(index) => inputs[*index],
            Self::Unary(function, operand) => function(operand.run(x, inputs)),
            Self::Chain(first, rest) => {
                rest.iter().fold(first.run(x, inputs), |value, (operator, next)| operator(value, next.run(x, inputs)))
            }
        }
    }
}
