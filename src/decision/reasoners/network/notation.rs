//! Reads a `network` declaration in the brain language.

use super::learner::{MAX_BATCH, MAX_CAPACITY};
use super::shape::{MAX_WIDTH, check_names};
use super::{Activation, LearningSettings, Network, NetworkKind, NetworkShape};
use crate::decision::reasoners::files;
use crate::text::kdl::{Entry, Node};
use crate::text::{Fields, Parsed};

const LINES: [&str; 3] = ["input", "hidden", "output"];

pub(super) struct Declared<'a> {
    node: &'a Node,
    pub file: Option<&'a Entry>,
    kind: Option<NetworkKind>,
    /// Each input's name, and what it reads.
    inputs: Vec<(&'a Entry, &'a Entry)>,
    shape: NetworkShape,
    pub settings: LearningSettings,
    /// Steps of learning a second.
    pub pace: f64,
}

impl<'a> Declared<'a> {
    pub(super) fn read(node: &'a Node) -> Parsed<Self> {
        let mut fields = Fields::of(node);
        let (_, file) = (fields.argument("a name")?, fields.property("file"));
        let kind =
            fields.property("kind").map(|entry| entry.one_of("kind of network", NetworkKind::NAMES)).transpose()?;
        let usual = LearningSettings::default();
        let settings = LearningSettings {
            capacity: fields.number("capacity", 1.0..=MAX_CAPACITY as f64)?.map_or(usual.capacity, |it| it as usize),
            batch: fields.number("batch", 1.0..=MAX_BATCH as f64)?.map_or(usual.batch, |it| it as usize),
            rate: fields.number("rate", 1e-9..=1.0)?.map_or(usual.rate, |it| it as f32),
            seed: fields.number("seed", 0.0..=1e15)?.map_or(usual.seed, |it| it as u64),
        };
        let pace = fields.number("learns", 0.0..=1e4)?.unwrap_or(0.0);
        fields.finish().and(file.map_or(Ok(()), |file| files::check_name(file, "onnx")))?;
        let shape = NetworkShape {
            kind: kind.unwrap_or_default(),
            seed: settings.seed,
            ..NetworkShape::new(&[""; 0], &[""; 0])
        };
        let mut declared = Self { node, file, kind, inputs: Vec::new(), shape, settings, pace };
        node.children.iter().try_for_each(|line| declared.read_line(line)).map(|()| declared)
    }

    fn read_line(&mut self, line: &'a Node) -> Parsed<()> {
        let mut fields = Fields::of(line);
        match &*line.name {
            "input" => {
                let (name, source) = files::input_line(line)?;
                self.inputs.push((name, source));
                return name.text().map(|name| self.shape.inputs.push(name.into()));
            }
            "output" => self.shape.outputs.push(fields.argument("a name")?.text()?.into()),
            "hidden" if self.file.is_some() => {
                return Err(line.span.problem("the file has the layers").remedy("remove this line"));
            }
            "hidden" => {
                let widths =
                    std::iter::from_fn(|| fields.optional_argument()).map(|it| it.number_in(1.0..=MAX_WIDTH as f64));
                self.shape.hidden = widths.map(|width| Ok(width? as usize)).collect::<Parsed<_>>()?;
                let activation =
                    fields.property("activation").map(|entry| entry.one_of("activation", Activation::NAMES));
                self.shape.activation = activation.unwrap_or(Ok(Activation::Tanh))?;
            }
            other => return Err(line.span.unknown("line of a network", other, LINES)),
        }
        fields.finish_leaf()
    }

    /// The network, which is the file's if there is one, and what each of its inputs reads.
    pub(super) fn network(&self, loaded: Option<Network>) -> Parsed<(Network, Vec<Entry>)> {
        let (Self { node, shape, .. }, refused) = (self, |error| self.node.span.problem(format!("{error}")));
        let in_order = || self.inputs.iter().map(|&(_, source)| source.clone()).collect();
        let Some(mut network) = loaded else { return Ok((Network::new(shape).map_err(refused)?, in_order())) };
        if self.kind.is_some_and(|kind| kind != network.kind()) {
            let kind = NetworkKind::NAMES[network.kind() as usize].0;
            return Err(node.span.problem(format!("the outputs of this file are {kind}")).remedy("remove kind="));
        }
        if network.is_named {
            for line in node.children.iter().filter(|line| line.name == "output") {
                Fields::of(line)
                    .argument("a name")?
                    .one_of("output", network.outputs.iter().map(|name| (&**name, ())))?;
            }
            let sources = files::sources(node, network.inputs.iter().map(String::as_str))?;
            return Ok((network, sources));
        }
        let (inputs, outputs) = (network.inputs.len(), network.outputs.len());
        if (inputs, outputs) != (shape.inputs.len(), shape.outputs.len()) {
            let cause =
                format!("this file names nothing, so it needs {inputs} `input` and {outputs} `output` lines, in order");
            return Err(node.span.problem(cause));
        }
        check_names(shape.inputs.iter().chain(&shape.outputs)).map_err(refused)?;
        (network.inputs, network.outputs, network.is_named) = (shape.inputs.clone(), shape.outputs.clone(), true);
        Ok((network, in_order()))
    }
}
