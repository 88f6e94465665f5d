//! `tune` lines: what `wits tune` may change, and the scenario and the brains that a set of numbers makes.
//!
//! A parameter is changed in the text of its brain, so it may be one that the compiler settles, and the text that was
//! measured is the text that is written out.

use super::{BrainFile, Scenario, compile};
use crate::decision::{Library, Network};
use crate::error::Result;
use crate::text::kdl::{self, Entry, Node, Value};
use crate::text::{Fields, Parsed, Span, decode};
use crate::tool::learning::evolve::Gene;

/// The deviation of a parameter's first mutations, as a share of its range.
const SPREAD: f64 = 0.2;

pub(super) enum TuneLine {
    Parameter { brain: Entry, name: Entry, range: [f64; 2], is_whole: bool },
    Network { name: Entry, spread: f64 },
}

impl TuneLine {
    pub(super) fn read(node: &Node, fields: &mut Fields) -> Parsed<Self> {
        if let Some(name) = fields.property("network").cloned() {
            return Ok(Self::Network { name, spread: fields.number("spread", 1e-6..=100.0)?.unwrap_or(0.5) });
        }
        let brain = fields.argument("a brain and its parameter, or network=")?.clone();
        let name = fields.argument("the name of a parameter, after the brain's")?.clone();
        let is_whole = fields.property("whole").map_or(Ok(false), Entry::flag)?;
        match (fields.number("from", -1e15..=1e15)?, fields.number("to", -1e15..=1e15)?) {
            (Some(low), Some(high)) if is_whole && low.ceil() < high.floor() => {
                Ok(Self::Parameter { brain, name, range: [low.ceil(), high.floor()], is_whole })
            }
            (Some(low), Some(high)) if !is_whole && high - low > 1e-9 => {
                Ok(Self::Parameter { brain, name, range: [low, high], is_whole })
            }
            _ => Err(node.span.problem("`tune` needs a range to choose from").remedy("add one, as in from=0 to=10")),
        }
    }
}

/// A number in a brain file.
pub(crate) struct Parameter {
    /// As in `guard.range`.
    pub name: String,
    file: usize,
    span: Span,
}

/// The genes are the parameters, and then the weights of each network.
#[derive(Default)]
pub(crate) struct Tuning {
    pub genes: Vec<Gene>,
    pub parameters: Vec<Parameter>,
    pub networks: Vec<(String, Network)>,
}

impl Tuning {
    pub(crate) fn of(scenario: &Scenario, brains: &[BrainFile]) -> Result<Self> {
        Self::find(scenario, brains, &compile(brains)?).map_err(|problem| scenario.source().error(problem))
    }

    fn find(scenario: &Scenario, brains: &[BrainFile], library: &Library) -> Parsed<Self> {
        let (mut tuning, mut weights) = (Self::default(), Vec::new());
        let parse = |(_, bytes): &BrainFile| kdl::parse(&decode(bytes)).unwrap_or_default();
        let files: Vec<Vec<Node>> =
            if scenario.tunes.is_empty() { Vec::new() } else { brains.iter().map(parse).collect() };
        let twice = |name: &Entry| Err(name.span.problem("this is tuned by an earlier line already"));
        for line in &scenario.tunes {
            match *line {
                TuneLine::Parameter { ref brain, ref name, range, is_whole } => {
                    let (parameter, start) = locate(&files, brain, name)?;
                    if tuning.parameters.iter().any(|known| known.name == parameter.name) {
                        return twice(name);
                    }
                    tuning.genes.push(Gene { start, range, spread: SPREAD * (range[1] - range[0]), is_whole });
                    tuning.parameters.push(parameter);
                }
                TuneLine::Network { ref name, spread } => {
                    let known = library.networks.names().map(|id| library.names.text(id)).zip(0..);
                    let (network, text) = (library.networks.network(name.one_of("network", known)?), name.text()?);
                    if tuning.networks.iter().any(|(known, _)| known == text) {
                        return twice(name);
                    }
                    let range = [f64::NEG_INFINITY, f64::INFINITY];
                    weights.extend(network.weights().map(|it| Gene {
                        start: it.into(),
                        range,
                        spread,
                        is_whole: false,
                    }));
                    tuning.networks.push((text.into(), network.clone()));
                }
            }
        }
        tuning.genes.extend(weights);
        Ok(tuning)
    }

    pub(crate) fn changes(&self, file: usize) -> bool {
        self.parameters.iter().any(|parameter| parameter.file == file)
    }

    /// The brain files with those genes written in. A changed one is UTF-8.
    pub(crate) fn brains(&self, brains: &[BrainFile], genome: &[f64]) -> Vec<BrainFile> {
        let mut edits: Vec<_> = self.parameters.iter().zip(genome).collect();
        edits.sort_by_key(|(parameter, _)| std::cmp::Reverse(parameter.span.start));
        let edited = |(file, (name, bytes)): (usize, &BrainFile)| {
            if !self.changes(file) {
                return (name.clone(), bytes.clone());
            }
            let mut text = decode(bytes).into_owned();
            for (Parameter { span, .. }, value) in edits.iter().filter(|(parameter, _)| parameter.file == file) {
                text.replace_range(span.start..span.end, &value.to_string());
            }
            (name.clone(), text.into_bytes())
        };
        brains.iter().enumerate().map(edited).collect()
    }

    pub(crate) fn networks(&self, genome: &[f64]) -> Vec<(String, Network)> {
        let mut weights = genome[self.parameters.len()..].iter().map(|&weight| weight as f32);
        let mut networks = self.networks.clone();
        networks.iter_mut().for_each(|(_, network)| network.set_weights(&mut weights));
        networks
    }
}

/// Where that brain's own block gives the parameter a number, and the number.
fn locate(files: &[Vec<Node>], brain: &Entry, name: &Entry) -> Parsed<(Parameter, f64)> {
    fn name_of(node: &Node) -> &str {
        Fields::of(node).optional_argument().and_then(|name| name.text().ok()).unwrap_or_default()
    }
    let nodes = files.iter().enumerate().flat_map(|(file, nodes)| nodes.iter().map(move |node| (file, node)));
    let (file, node) =
        brain.one_of("brain", nodes.filter(|(_, it)| it.name == "brain").map(|it| (name_of(it.1), it)))?;
    let lines = node.children.iter().filter(|line| ["param", "var", "override"].contains(&&*line.name));
    let line = name.one_of("parameter or variable", lines.map(|line| (name_of(line), line))).map_err(|unknown| {
        let is_variant = Fields::of(node).property("extends").is_some();
        if is_variant { unknown.remedy("a brain that extends another needs an `override` of it") } else { unknown }
    })?;
    let mut fields = Fields::of(line);
    match fields.property("default").or_else(|| fields.optional_argument().and(fields.optional_argument())) {
        Some(&Entry { value: Value::Number(start), span, .. }) => {
            Ok((Parameter { name: format!("{}.{}", brain.text()?, name.text()?), file, span }, start))
        }
        _ => Err(name.span.problem("only what the brain gives a plain number can be tuned")),
    }
}

impl Scenario {
    /// This scenario on another seed, with those weights in its networks.
    pub(crate) fn trial(&self, seed: u64, weights: Vec<(String, Network)>) -> Result<Self> {
        let mut trial = Self { weights, ..Self::parse(&self.name, &self.text)? };
        trial.settings.seed = seed;
        Ok(trial)
    }
}
