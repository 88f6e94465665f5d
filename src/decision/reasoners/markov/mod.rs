//! Markov chains: a matrix of chances from each state to the next, which forecasts and learns.
//!
//! The written rows never change. What is observed is counted beside them, in words, so that each agent can keep
//! counts of its own for one shared chain.

pub(super) mod in_brains;
mod matrix;

pub use matrix::MAX_CHAIN_STATES;
use matrix::{Matrix, Row};

use super::brief;
use crate::error::{Error, ErrorKind, Result};
use crate::text::expression::{Datum, is_identifier};
use crate::text::kdl::{self, Node};
use crate::text::{Fields, Parsed, Source, Span, decode, suggest};

/// Lets thirds be written as 0.333.
const SUM_TOLERANCE: f64 = 0.002;
/// What else may follow a chain's name in an expression.
const MEMBERS: [&str; 4] = ["until", "beats", "likeliest", "last"];

/// Named states, and the chance of going from each to each in one step.
#[derive(Clone, Debug)]
pub struct MarkovChain {
    name: String,
    states: Vec<String>,
    written: Vec<f64>,
    /// How many observations each written row is worth.
    prior: f64,
    /// The share of a row's observations that each new one wipes out.
    fade: f64,
    learns: bool,
    /// The bits of each transition's count.
    counts: Vec<u64>,
}

impl MarkovChain {
    /// Reads the `chain` of that name from a brain file, or with no name its only one.
    pub fn load(file: &str, bytes: &[u8], name: Option<&str>) -> Result<Self> {
        let text = decode(bytes);
        Self::find(&text, name).map_err(|problem| Source { name: file, text: &text }.error(problem))
    }

    fn find(text: &str, name: Option<&str>) -> Parsed<Self> {
        let nodes = kdl::parse(text)?;
        let all = nodes.iter().filter(|node| node.name == "chain").map(Self::read).collect::<Parsed<Vec<_>>>()?;
        let (names, start) = (all.iter().map(|chain| &*chain.name), Span::default());
        match (name, &all[..]) {
            (_, []) => Err(start.problem("this file declares no `chain`")),
            (None, [only]) => Ok(only.clone()),
            (None, _) => Err(start
                .problem("this file declares several chains")
                .remedy(format!("name one of {}", Vec::from_iter(names).join(", ")))),
            (Some(name), _) => {
                all.iter().find(|it| it.name == name).cloned().ok_or_else(|| start.unknown("chain", name, names))
            }
        }
    }

    fn read(declaration: &Node) -> Parsed<Self> {
        let mut fields = Fields::of(declaration);
        let (name, size) = (fields.argument("a name")?.text()?.to_owned(), declaration.children.len());
        let learns = fields.property("learns").map_or(Ok(false), |entry| entry.flag())?;
        let prior = fields.number("prior", 0.001..=1e9)?.unwrap_or(4.0);
        let fade = fields.number("fade", 0.0..=1.0)?.unwrap_or(0.0);
        fields.finish()?;
        if size == 0 {
            return Err(declaration.span.problem("a chain needs a `row` for each state"));
        }
        if let Some(extra) = declaration.children.get(MAX_CHAIN_STATES) {
            return Err(extra.span.past_limit(format!("a chain has at most {MAX_CHAIN_STATES} states")));
        }
        let (mut states, mut written) = (Vec::<String>::new(), Vec::new());
        for line in &declaration.children {
            if line.name != "row" {
                return Err(line.span.unknown("part of `chain`:", &line.name, ["row"]));
            }
            let mut fields = Fields::of(line);
            let entry = fields.argument("the name of a state")?;
            let state = entry.text()?;
            if !is_identifier(state) || MEMBERS.contains(&state) || states.iter().any(|it| it == state) {
                let problem = entry.span.problem(format!("`{state}` is taken, or cannot be used as a name"));
                return Err(problem.remedy("choose another"));
            }
            let chances = std::iter::from_fn(|| fields.optional_argument()).map(|it| it.number_in(0.0..=1.0));
            let mut row = chances.collect::<Parsed<Vec<_>>>()?;
            fields.finish_leaf()?;
            if row.is_empty() {
                row = vec![1.0 / size as f64; size];
            }
            let (count, sum) = (row.len(), row.iter().sum::<f64>());
            if count != size {
                let cause = format!("row `{state}` has {count} chances, but the chain has {size} states");
                return Err(entry.span.problem(cause).remedy("give one for each row, in the order of the rows"));
            }
            if (sum - 1.0).abs() > SUM_TOLERANCE {
                let problem = entry.span.problem(format!("row `{state}` sums to {}", brief(sum)));
                return Err(problem.remedy("the chances in a row must sum to 1"));
            }
            states.push(state.into());
            written.extend(row.iter().map(|chance| chance / sum));
        }
        Ok(Self { name, states, written, prior, fade, learns, counts: vec![0; size * size] })
    }

    /// The names of the states, in the order of the rows.
    pub fn states(&self) -> &[String] {
        &self.states
    }

    /// The index of the state of that name.
    pub fn state(&self, name: &str) -> Result<usize> {
        let remedy = || suggest(name, self.states.iter().map(String::as_str));
        let unknown = || Error::new(ErrorKind::NotFound, format!("unknown state `{name}`: {}", remedy()));
        self.states.iter().position(|state| state == name).ok_or_else(unknown)
    }

    fn check(&self, what: &str, state: usize) -> Result<usize> {
        let size = self.states.len();
        let past_the_end = || Error::invalid(format!("{what} is {state}; it must be less than {size}"));
        Some(state).filter(|&state| state < size).ok_or_else(past_the_end)
    }

    fn row(&self, from: usize, counts: &[u64]) -> Row {
        let (size, mut row) = (self.states.len(), Row::default());
        let counts = counts[from * size..][..size].iter().map(|&count| f64::from_bits(count));
        let total = self.prior + counts.clone().sum::<f64>();
        for ((chance, written), count) in row.iter_mut().zip(&self.written[from * size..]).zip(counts) {
            *chance = (self.prior * written + count) / total;
        }
        row
    }

    fn matrix(&self, counts: &[u64]) -> Matrix {
        let size = self.states.len();
        Matrix { size, rows: std::array::from_fn(|it| if it < size { self.row(it, counts) } else { Row::default() }) }
    }

    fn count(fade: f64, row: &mut [u64], to: usize) {
        for (state, count) in row.iter_mut().enumerate() {
            *count = Datum::from(f64::from_bits(*count) * (1.0 - fade) + f64::from(state == to)).id();
        }
    }

    /// The chance of being in each state, so many steps after being in `from`.
    pub fn forecast(&self, from: usize, steps: u32) -> Result<impl Iterator<Item = f64> + use<>> {
        Ok(self.matrix(&self.counts).forecast(self.check("from", from)?, steps).into_iter().take(self.states.len()))
    }

    /// The mean number of steps from one state to another. It is infinite unless that is sure to come.
    pub fn steps_until(&self, from: usize, to: usize) -> Result<f64> {
        Ok(self.matrix(&self.counts).steps_until(self.check("from", from)?, self.check("to", to)?))
    }

    /// The chance that this chain comes to its last state in fewer steps than `rival` comes to its own, within 1,000.
    pub fn beats(&self, from: usize, rival: &Self, rival_from: usize) -> Result<f64> {
        let (from, rival_from) = (self.check("from", from)?, rival.check("rival_from", rival_from)?);
        Ok(self.matrix(&self.counts).beats(from, &rival.matrix(&rival.counts), rival_from))
    }

    /// Learns that one state was followed by another.
    pub fn observe(&mut self, from: usize, to: usize) -> Result<()> {
        let (from, to, size) = (self.check("from", from)?, self.check("to", to)?, self.states.len());
        Self::count(self.fade, &mut self.counts[from * size..][..size], to);
        Ok(())
    }

    /// A `chain` declaration whose rows are the chances as they now stand.
    pub fn save(&self) -> String {
        let Self { name, learns, prior, fade, .. } = self;
        let name = name.replace('\\', "\\\\").replace('"', "\\\"");
        let mut text = format!("chain \"{name}\" learns=#{learns} prior={prior} fade={fade} {{\n");
        for (from, state) in self.states.iter().enumerate() {
            let row = self.row(from, &self.counts).map(|chance| (libm::round(chance * 1e9) / 1e9).to_string());
            text += &format!("    row \"{state}\" {}\n", row[..self.states.len()].join(" "));
        }
        text + "}\n"
    }

    /// The chances as they now stand, and how much was observed, a line to a state.
    pub fn explain(&self) -> String {
        let line = |(from, (state, counts)): (usize, (&String, &[u64]))| {
            let row = self.states.iter().zip(self.row(from, &self.counts));
            let chances = Vec::from_iter(row.map(|(next, chance)| format!("{next} {}", brief(chance))));
            let seen: f64 = counts.iter().map(|&count| f64::from_bits(count)).sum();
            let source = if seen > 0.0 { format!(" ({} observed)", brief(seen)) } else { String::new() };
            format!("after {state}: {}{source}\n", chances.join(", "))
        };
        self.states.iter().zip(self.counts.chunks(self.states.len())).enumerate().map(line).collect()
    }
}
