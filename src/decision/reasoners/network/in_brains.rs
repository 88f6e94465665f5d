//! Networks in the brain language: their values, the chooser `classify`, and the leaf `teach`.

use super::notation::Declared;
use super::shared::Recipe;
use super::{Network, NetworkKind};
use crate::action::Outcome;
use crate::decision::behaviour::{Behaviour, Layout};
use crate::decision::compile::{Built, Compiler, Draft, Mention, built};
use crate::decision::facts::DRIFTING;
use crate::decision::nodes::{block, highest};
use crate::decision::reasoners::files;
use crate::decision::reasoners::values::{Model, Reading, Reasoner, sample_number};
use crate::decision::{MAX_PARAMETERS, NodeIndex, Request, Status, Thinker, Value};
use crate::text::expression::{Expression, ValueType};
use crate::text::kdl::Node;
use crate::text::{Fields, Parsed};

pub(in crate::decision) fn check_network(declaration: &Node) -> Parsed<()> {
    let declared = Declared::read(declaration)?;
    if declared.file.is_some() { Ok(()) } else { declared.network(None).map(drop) }
}

fn compile(compiler: &mut Compiler, declaration: &Node) -> Parsed<Reasoner> {
    let (declared, name) = (Declared::read(declaration)?, Fields::of(declaration).argument("a name")?);
    let loaded = declared.file.map(|file| files::load(compiler, file, Network::from_onnx)).transpose()?;
    let (network, sources) = declared.network(loaded)?;
    let (outputs, Declared { settings, pace, .. }) = (network.outputs.len(), declared);
    let (id, file) = (compiler.library.names.intern(name.text()?), compiler.cite(name.span, None).file);
    let index = compiler.library.networks.declare(id, file, Recipe { network, settings, pace });
    let index = index.map_err(|error| name.span.problem(error.to_string()))?;
    let follows = compiler.take_input() | if pace > 0.0 { DRIFTING } else { 0 };
    Ok(Reasoner::new(Model::Network(index), sources, outputs, follows))
}

/// A network as a brain that is being compiled sees it.
struct Used {
    /// Among the brain's reasoners, and among the world's networks.
    reasoner: usize,
    network: usize,
    kind: NetworkKind,
    inputs: usize,
    outputs: Vec<String>,
}

impl Used {
    fn of(compiler: &mut Compiler, declaration: &Node) -> Parsed<Self> {
        let reasoner = compiler.reasoner(declaration, compile)?;
        let Model::Network(network) = compiler.brain.reasoners[reasoner].model else {
            unreachable!("a network's declaration compiles to a network");
        };
        let found = compiler.library.networks.network(network);
        Ok(Self { reasoner, network, kind: found.kind(), inputs: found.inputs.len(), outputs: found.outputs.clone() })
    }

    fn named_by<'a>(compiler: &mut Compiler<'a>, draft: &mut Draft<'a>) -> Parsed<Self> {
        let declaration = compiler.declaration("network", draft.fields.argument("the name of a network")?)?;
        Self::of(compiler, declaration)
    }

    fn outputs(&self) -> impl Iterator<Item = (&str, usize)> + Clone {
        self.outputs.iter().map(String::as_str).zip(0..)
    }
}

/// `NAME.output`
pub(in crate::decision) fn network_value(
    compiler: &mut Compiler,
    declaration: &Node,
    mention: Mention,
) -> Parsed<Expression> {
    let used = Used::of(compiler, declaration)?;
    let names = used.outputs().map(|(name, _)| name);
    let unknown = || mention.span.unknown(&format!("`{}` output", mention.name), mention.member, names.clone());
    let output = names.clone().position(|name| name == mention.member).ok_or_else(unknown)?;
    compiler.mentioned(used.reasoner, Reading::Word(used.inputs + output), mention)
}

pub(in crate::decision) fn classify<'a>(compiler: &mut Compiler<'a>, draft: &mut Draft<'a>) -> Built {
    let used = Used::named_by(compiler, draft)?;
    highest(compiler, draft, |compiler, line| {
        if line.name != "class" {
            return Err(line.span.unknown("part of `classify`:", &line.name, ["class"]));
        }
        let name = Fields::of(line).argument("the name of an output")?;
        let word = used.inputs + name.one_of("output", used.outputs())?;
        // Classifiers are often exported without their softmax, and a child's score must be above zero.
        let reading = if used.kind == NetworkKind::Numbers { Reading::Share(word) } else { Reading::Word(word) };
        let child = compiler.part(line, name.text()?, |compiler, draft| {
            draft.fields.optional_argument();
            block(compiler, line.children.iter().collect())
        })?;
        child.map(|child| Ok((child, compiler.reading(used.reasoner, reading, name.span)?))).transpose()
    })
}

struct Teach {
    network: usize,
    /// The inputs, and then the right outputs.
    sample: Vec<Expression>,
}

pub(in crate::decision) fn teach<'a>(compiler: &mut Compiler<'a>, draft: &mut Draft<'a>) -> Built {
    let (used, node) = (Used::named_by(compiler, draft)?, draft.node);
    let mut sample = compiler.reasoner_inputs(used.reasoner, node.span)?;
    let class = (used.kind == NetworkKind::Classes).then(|| draft.fields.optional_argument()).flatten();
    let class = class.map(|class| class.one_of("class", used.outputs())).transpose()?;
    for (name, output) in used.outputs() {
        let key = node.entries.iter().find_map(|entry| entry.key.as_deref().filter(|key| *key == name));
        let missing = || node.span.problem(format!("`teach` needs the right `{name}`")).remedy(format!("add {name}="));
        sample.push(match class {
            Some(class) => compiler.brain.expressions.constant(ValueType::Bool, (class == output).into()),
            None => compiler.number_or_bool(key.and_then(|key| draft.fields.property(key)).ok_or_else(missing)?)?,
        });
    }
    built(Teach { network: used.network, sample })
}

impl Behaviour for Teach {
    fn layout(&self) -> Layout {
        Layout { is_instant: true, ..Layout::default() }
    }

    fn update(&self, thinker: &mut Thinker, _: NodeIndex) -> Status {
        let parts = self.sample.chunks(MAX_PARAMETERS);
        for (later, part) in (0..parts.len()).rev().zip(parts) {
            let mut values = [Value::Bool(false); MAX_PARAMETERS];
            values.iter_mut().zip(part).for_each(|(value, it)| *value = Value::Number(sample_number(thinker, it)));
            thinker.game.ask(0, Request::Teach { network: self.network, is_last: later == 0 }, &values[..part.len()]);
        }
        Some(Outcome::Done)
    }
}
