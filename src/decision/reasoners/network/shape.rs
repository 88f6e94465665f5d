//! New networks, with random weights.

use super::layer::Layer;
use super::{Activation, Network, Scaling};
use crate::error::{Error, Result};
use crate::geometry::Random;

pub(crate) const MAX_WIDTH: usize = 512;
pub(super) const MAX_LAYERS: usize = 16;

/// What a network's outputs mean, which decides its last activation and its loss.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum NetworkKind {
    /// Any numbers, such as a stick's axes. The loss is the squared error.
    #[default]
    Numbers,
    /// Each is the chance that a button is down. The loss is the cross-entropy of each.
    Flags,
    /// Chances that add up to 1, of which the highest names a class. The loss is the cross-entropy.
    Classes,
}

impl NetworkKind {
    pub(crate) const NAMES: [(&str, Self); 3] =
        [("numbers", Self::Numbers), ("flags", Self::Flags), ("classes", Self::Classes)];
}

/// How to make a [`Network`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct NetworkShape {
    /// The names of 1 to 512 inputs.
    pub inputs: Vec<String>,
    /// The names of 1 to 512 outputs.
    pub outputs: Vec<String>,
    /// The widths of up to 15 hidden layers, each 1 to 512. The default is one of 16.
    pub hidden: Vec<usize>,
    /// Of the hidden layers. The default is tanh.
    pub activation: Activation,
    /// What the outputs mean.
    pub kind: NetworkKind,
    /// Decides the starting weights.
    pub seed: u64,
}

impl NetworkShape {
    /// The usual shape for those inputs and outputs.
    pub fn new(inputs: &[impl AsRef<str>], outputs: &[impl AsRef<str>]) -> Self {
        Self {
            inputs: inputs.iter().map(|name| name.as_ref().into()).collect(),
            outputs: outputs.iter().map(|name| name.as_ref().into()).collect(),
            hidden: vec![16],
            activation: Activation::Tanh,
            kind: NetworkKind::Numbers,
            seed: 0,
        }
    }
}

pub(super) fn check_width(width: usize) -> Result<()> {
    match width {
        0 => Err(Error::invalid("a network's inputs, outputs and layers cannot be empty")),
        1..=MAX_WIDTH => Ok(()),
        _ => Err(Error::limit(format!("a layer is {width} wide; the limit is {MAX_WIDTH}"))),
    }
}

pub(super) fn check_depth(layers: usize) -> Result<()> {
    if layers <= MAX_LAYERS { Ok(()) } else { Err(Error::limit(format!("a network may have {MAX_LAYERS} layers"))) }
}

pub(super) fn check_names<'a>(names: impl Iterator<Item = &'a String> + Clone) -> Result<()> {
    for (index, name) in names.clone().enumerate() {
        if name.is_empty() || name.contains(char::is_control) {
            return Err(Error::invalid(format!("{name:?} cannot be the name of an input or an output")));
        }
        if names.clone().take(index).any(|earlier| earlier == name) {
            return Err(Error::invalid(format!("two inputs or outputs are called `{name}`")));
        }
    }
    Ok(())
}

impl Network {
    /// A network that has learned nothing yet.
    pub fn new(shape: &NetworkShape) -> Result<Self> {
        let widths = [&[shape.inputs.len()], &shape.hidden[..], &[shape.outputs.len()]].concat();
        widths.iter().try_for_each(|&width| check_width(width))?;
        check_depth(widths.len() - 1)?;
        check_names(shape.inputs.iter().chain(&shape.outputs))?;
        if shape.activation == Activation::Softmax {
            return Err(Error::invalid("softmax cannot be the activation of a hidden layer"));
        }
        if shape.kind == NetworkKind::Classes && shape.outputs.len() < 2 {
            return Err(Error::invalid("a network needs at least two classes to choose from"));
        }
        let mut random = Random::new(shape.seed);
        let layer = |widths: &[usize]| {
            // Glorot and Bengio's range keeps the spread of the sums alike from layer to layer.
            let reach = libm::sqrt(6.0 / (widths[0] + widths[1]) as f64);
            let weight =
                |input, _| if input < widths[0] { ((2.0 * random.fraction() - 1.0) * reach) as f32 } else { 0.0 };
            Layer { activation: shape.activation, ..Layer::new(widths[0], widths[1], weight) }
        };
        let mut layers: Vec<Layer> = widths.windows(2).map(layer).collect();
        layers[shape.hidden.len()].activation = match shape.kind {
            NetworkKind::Numbers => Activation::Identity,
            NetworkKind::Flags => Activation::Sigmoid,
            NetworkKind::Classes => Activation::Softmax,
        };
        Ok(Self {
            before: vec![Scaling::NONE; shape.inputs.len()],
            after: vec![Scaling::NONE; shape.outputs.len()],
            layers,
            inputs: shape.inputs.clone(),
            outputs: shape.outputs.clone(),
            is_named: true,
            is_blank: true,
        })
    }
}
