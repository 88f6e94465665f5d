//! Rules in words: `if health is low and enemy is not very far then fear is high with 0.5`.

use super::operators::{And, Hedge, Or};
use super::words::Words;
use super::{FuzzySystem, Variable};
use crate::text::{Parsed, Span};

#[derive(Clone, Debug)]
pub(super) enum Condition {
    /// The truth of a term, by its slot in the working memory.
    Is(usize, Vec<Hedge>),
    Fixed(f64),
    All(And, Vec<Self>),
    Either(Or, Vec<Self>),
}

#[derive(Clone, Debug)]
pub(super) struct Conclusion {
    pub output: usize,
    pub term: usize,
    pub hedges: Vec<Hedge>,
    /// The slot of the output's piece that this adds to.
    pub piece: usize,
}

#[derive(Clone, Debug)]
pub(in crate::decision::reasoners) struct Rule {
    pub(super) text: String,
    pub(super) condition: Condition,
    pub(super) conclusions: Vec<Conclusion>,
    pub(super) weight: f64,
}

/// The operators with which a rule is read.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Logic {
    pub and: And,
    pub or: Or,
    pub implication: And,
}

impl Condition {
    #[inline]
    pub(super) fn truth(&self, memory: &[f64]) -> f64 {
        match self {
            Self::Is(slot, hedges) => Hedge::apply_all(hedges, memory[*slot]),
            _ => self.compound_truth(memory),
        }
    }

    fn compound_truth(&self, memory: &[f64]) -> f64 {
        let fold = |parts: &[Self], join: &dyn Fn(f64, f64) -> f64| {
            parts.iter().map(|part| part.truth(memory)).reduce(join).unwrap_or(0.0)
        };
        match self {
            Self::Is(..) => self.truth(memory),
            Self::Fixed(truth) => *truth,
            Self::All(and, parts) => fold(parts, &|a, b| and.of(a, b)),
            Self::Either(or, parts) => fold(parts, &|a, b| or.of(a, b)),
        }
    }
}

impl Rule {
    /// A rule with `then` must have conclusions, and one without must not.
    pub(super) fn parse(system: &FuzzySystem, text: &str, span: Span, logic: Logic, concludes: bool) -> Parsed<Self> {
        let (mut words, mut conclusions) = (Words::new(text, span, "()")?, Vec::new());
        words.eat("if");
        let condition = Reader { system, logic }.either(&mut words)?;
        if concludes {
            if !words.eat("then") {
                return Err(words.expected("`and`, `or` or `then`"));
            }
            while conclusions.is_empty() || words.eat("and") {
                let outputs = system.outputs.iter().map(|output| &output.variable);
                let (output, variable) = find_variable(&mut words, "output", outputs)?;
                let hedges = hedges(&mut words, variable);
                conclusions.push(Conclusion { output, term: find_term(&mut words, variable)?, hedges, piece: 0 });
            }
        }
        let mut weight = 1.0;
        if words.eat("with") {
            let number = words.peek().parse().ok().filter(|weight| (0.0..=1e6).contains(weight));
            weight = number.ok_or_else(|| words.expected("a weight, such as 0.5"))?;
            words.take();
        }
        words.finish(if concludes { "`and`, `with` or the end" } else { "`and`, `or`, `with` or the end" })?;
        Ok(Self { text: text.split_whitespace().collect::<Vec<_>>().join(" "), condition, conclusions, weight })
    }

    #[inline]
    pub(super) fn truth(&self, memory: &[f64]) -> f64 {
        self.weight * self.condition.truth(memory)
    }
}

struct Reader<'a> {
    system: &'a FuzzySystem,
    logic: Logic,
}

impl Reader<'_> {
    fn either(&self, words: &mut Words) -> Parsed<Condition> {
        let mut parts = vec![self.all(words)?];
        while words.eat("or") {
            parts.push(self.all(words)?);
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { Condition::Either(self.logic.or, parts) })
    }

    fn all(&self, words: &mut Words) -> Parsed<Condition> {
        let mut parts = vec![self.single(words)?];
        while words.eat("and") {
            parts.push(self.single(words)?);
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { Condition::All(self.logic.and, parts) })
    }

    fn single(&self, words: &mut Words) -> Parsed<Condition> {
        if words.eat("(") {
            let inner = words.nested(|words| self.either(words))?;
            return words.expect(")").map(|()| inner);
        }
        let (_, variable) = find_variable(words, "variable", self.system.variables())?;
        let hedges = hedges(words, variable);
        let condition = if variable.term(words.peek()).is_none() && words.eat("any") {
            Condition::Fixed(Hedge::apply_all(&hedges, 1.0))
        } else {
            Condition::Is(variable.first_slot + find_term(words, variable)?, hedges)
        };
        Ok(if variable.is_enabled { condition } else { Condition::Fixed(0.0) })
    }
}

/// Reads `NAME is`.
fn find_variable<'a>(
    words: &mut Words,
    what: &str,
    known: impl Iterator<Item = &'a Variable> + Clone,
) -> Parsed<(usize, &'a Variable)> {
    if words.peek().is_empty() {
        return Err(words.expected("a name"));
    }
    let (name, span) = words.take();
    let found = known.clone().enumerate().find(|(_, variable)| variable.name == name);
    let found = found.ok_or_else(|| span.unknown(what, name, known.map(|variable| &*variable.name)))?;
    words.expect("is").map(|()| found)
}

fn hedges(words: &mut Words, variable: &Variable) -> Vec<Hedge> {
    let next = || {
        let is_term = variable.term(words.peek()).is_some();
        Hedge::NAMES.iter().find(|(name, _)| !is_term && words.eat(name)).map(|&(_, hedge)| hedge)
    };
    std::iter::from_fn(next).collect()
}

fn find_term(words: &mut Words, variable: &Variable) -> Parsed<usize> {
    if words.peek().is_empty() {
        return Err(words.expected(&format!("a term of `{}`", variable.name)));
    }
    let (name, span) = words.take();
    let known = variable.terms.iter().map(|term| &*term.name);
    variable.term(name).ok_or_else(|| span.unknown(&format!("`{}` term", variable.name), name, known))
}
