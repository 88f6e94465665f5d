//! Folds a chain of ONNX nodes into layers. Arithmetic with constants joins a neighbouring layer's weights, or at either
//! end of the chain becomes the network's scaling.

use super::field::*;
use super::graph::{Graph, Link, Tensor};
use super::wire::Message;
use super::{DOUBLE, FLOAT, NAME_KEYS};
use crate::decision::reasoners::network::layer::Layer;
use crate::decision::reasoners::network::shape::{check_depth, check_names, check_width};
use crate::decision::reasoners::network::{Activation, Network, Scaling};
use crate::error::{Error, Result};

struct Folder<'a> {
    graph: &'a Graph<'a>,
    before: Vec<Scaling>,
    layers: Vec<Layer>,
    /// What has been done to each value since the last layer.
    pending: Vec<Scaling>,
    axes: usize,
}

impl Network {
    /// Reads an ONNX model that is a chain of dense layers. `name` is what errors call the file.
    pub fn from_onnx(name: &str, bytes: &[u8]) -> Result<Self> {
        read(bytes).map_err(|error| Error::new(error.kind(), format!("{name}: {error}")))
    }
}

fn read(bytes: &[u8]) -> Result<Network> {
    let model = Message::read(bytes)?;
    let graph = Graph::read(model.message(MODEL_GRAPH)?)?;
    let (chain, axes) = graph.chain()?;
    let mut folder = Folder { graph: &graph, before: Vec::new(), layers: Vec::new(), pending: Vec::new(), axes };
    let first = chain.iter().find(|link| matches!(link.node.operator, "Gemm" | "MatMul"));
    let first = first.ok_or_else(|| Error::bad_data("the model has no dense layer: no Gemm and no MatMul"))?;
    folder.pending = vec![Scaling::NONE; folder.dense(first)?.inputs];
    for (index, link) in chain.iter().enumerate() {
        folder.fold(link, index + 1 == chain.len())?;
    }
    let Folder { before, layers, pending: after, .. } = folder;
    let metadata = model.messages(MODEL_METADATA)?;
    let [inputs, outputs] = [(NAME_KEYS[0], before.len()), (NAME_KEYS[1], after.len())].map(|(key, count)| {
        let names = metadata.iter().find(|pair| pair.text(PAIR_KEY) == key)?.text(PAIR_VALUE).lines();
        Some(names.map(String::from).collect::<Vec<_>>()).filter(|names| names.len() == count)
    });
    let numbered = |what: &str, count: usize| (0..count).map(|index| format!("{what}{index}")).collect();
    let is_named = inputs.is_some() && outputs.is_some();
    let inputs = inputs.unwrap_or_else(|| numbered("input", before.len()));
    let outputs = outputs.unwrap_or_else(|| numbered("output", after.len()));
    check_names(inputs.iter().chain(&outputs)).map_err(|error| Error::bad_data(error.to_string()))?;
    let network = Network { before, layers, after, inputs, outputs, is_named, is_blank: false };
    let scalings = network.before.iter().chain(&network.after).flat_map(|scaling| [scaling.factor, scaling.offset]);
    if !network.weights().chain(scalings).all(f32::is_finite) {
        return Err(Error::bad_data("some weights are not finite numbers; its training may have diverged"));
    }
    Ok(network)
}

impl<'a> Folder<'a> {
    fn operand(&self, link: &Link<'a>, index: usize) -> Result<Option<Tensor>> {
        let Some(name) = link.node.inputs.get(index).filter(|name| !name.is_empty()) else { return Ok(None) };
        let branches = || link.node.problem(format_args!("`{name}` is not a constant; the network must not branch"));
        self.graph.constant(name)?.ok_or_else(branches).map(Some)
    }

    fn required(&self, link: &Link<'a>, index: usize) -> Result<Tensor> {
        self.operand(link, index)?.ok_or_else(|| link.node.problem("it lacks an input"))
    }

    fn dense(&self, link: &Link<'a>) -> Result<Layer> {
        let node = link.node;
        if link.data != 0 || node.integer("transA", 0)? != 0 {
            return Err(node.problem("the data must be its first input, with a sample in each row"));
        }
        let weights = self.required(link, 1)?;
        let weights = if node.integer("transB", 0)? == 0 { weights } else { weights.transposed() };
        let [inputs, outputs] = weights.dimensions[..] else {
            return Err(node.problem("its weights are not a matrix"));
        };
        check_width(inputs).and(check_width(outputs)).map_err(|error| node.problem(error))?;
        let biases = per_value(link, self.operand(link, 2)?.map_or(vec![0.0], |biases| biases.values), outputs)?;
        let [alpha, beta] = ["alpha", "beta"].map(|name| node.floats(name, 1.0)[0]);
        Ok(Layer::new(inputs, outputs, |input, output| {
            if input < inputs { alpha * weights.values[input * outputs + output] } else { beta * biases[output] }
        }))
    }

    fn fold(&mut self, link: &Link<'a>, is_last: bool) -> Result<()> {
        let (node, width) = (link.node, self.pending.len());
        let constant = |index| {
            let tensor = self.required(link, index)?;
            let is_row = tensor.dimensions.last().is_none_or(|&last| last == tensor.values.len());
            if is_row { per_value(link, tensor.values, width) } else { Err(node.problem("its constant is not a row")) }
        };
        let (zeros, ones) = (vec![0.0; width], vec![1.0; width]);
        let each = |values: Vec<f32>, change: fn(f32) -> f32| values.into_iter().map(change).collect::<Vec<_>>();
        let (factors, offsets) = match (node.operator, link.data) {
            _ if link.is_swish => return self.bend(link, Activation::Swish),
            ("Gemm" | "MatMul", _) => return self.push(link, self.dense(link)?),
            ("Concat", _) => return self.split_in_two_classes(link),
            ("Add", data) => (ones, constant(1 - data)?),
            ("Mul", data) => (constant(1 - data)?, zeros),
            ("Sub", 0) => (ones, each(constant(1)?, |it| -it)),
            ("Sub", _) => (vec![-1.0; width], constant(0)?),
            (_, 1..) => return Err(node.problem("the data must be its first input")),
            ("Neg", _) => (vec![-1.0; width], zeros),
            ("Div", _) => (each(constant(1)?, f32::recip), zeros),
            ("Scaler", _) => {
                let factors = per_value(link, node.floats("scale", 1.0), width)?;
                let means = per_value(link, node.floats("offset", 0.0), width)?;
                let offsets = means.iter().zip(&factors).map(|(mean, factor)| -mean * factor).collect();
                (factors, offsets)
            }
            ("BatchNormalization", _) => {
                let (gains, biases, means, variances) = (constant(1)?, constant(2)?, constant(3)?, constant(4)?);
                let factor = |at: usize| gains[at] / (variances[at] + node.floats("epsilon", 1e-5)[0]).sqrt();
                (0..width).map(|at| (factor(at), biases[at] - means[at] * factor(at))).unzip()
            }
            _ => return self.activation(link, is_last)?.map_or(Ok(()), |activation| self.bend(link, activation)),
        };
        for ((scaling, factor), offset) in self.pending.iter_mut().zip(factors).zip(offsets) {
            *scaling = Scaling { factor: scaling.factor * factor, offset: scaling.offset * factor + offset };
        }
        Ok(())
    }

    /// None stands for a node that leaves a row as it is.
    fn activation(&mut self, link: &Link<'a>, is_last: bool) -> Result<Option<Activation>> {
        let node = link.node;
        let limit = |index, name, default| {
            let given = self.operand(link, index)?.and_then(|limit| limit.values.first().copied());
            Ok::<_, Error>(given.unwrap_or(node.floats(name, default)[0]))
        };
        Ok(Some(match node.operator {
            "Relu" => Activation::Relu,
            "Tanh" => Activation::Tanh,
            "Sigmoid" => Activation::Sigmoid,
            "LeakyRelu" => Activation::LeakyRelu(node.floats("alpha", 0.01)[0]),
            "Elu" => Activation::Elu(node.floats("alpha", 1.0)[0]),
            "Clip" => Activation::Clip(limit(1, "min", f32::MIN)?, limit(2, "max", f32::MAX)?),
            "Softmax" if [-1, self.axes as i64 - 1].contains(&node.integer("axis", -1)?) => Activation::Softmax,
            "Softmax" => return Err(node.problem("it must work along the last axis")),
            "Cast" if ![FLOAT, DOUBLE].contains(&node.integer("to", 0)?) => {
                return Err(node.problem("it must give floats"));
            }
            "Flatten" => {
                self.axes = 2;
                return Ok(None);
            }
            "Reshape" if !is_last => {
                let shape = self.required(link, 1)?.values;
                let keeps_rows = shape.split_last().is_some_and(|(&last, others)| {
                    (last == -1.0 || last == self.pending.len() as f32) && others.iter().skip(1).all(|&it| it == 1.0)
                });
                self.axes = shape.len();
                return if keeps_rows { Ok(None) } else { Err(node.problem("it must keep each sample as one row")) };
            }
            _ => return Ok(None),
        }))
    }

    fn push(&mut self, link: &Link, mut layer: Layer) -> Result<()> {
        if layer.inputs != self.pending.len() {
            return Err(link.node.problem(format_args!(
                "it takes {} values, but gets {}",
                layer.inputs,
                self.pending.len()
            )));
        }
        check_depth(self.layers.len() + 1)?;
        let pending = std::mem::replace(&mut self.pending, vec![Scaling::NONE; layer.outputs]);
        match self.layers.last() {
            None => self.before = pending,
            Some(last) if last.activation == Activation::Softmax => {
                return Err(link.node.problem("it follows a Softmax, which must come last"));
            }
            Some(_) => {
                let shift =
                    |output| (0..layer.inputs).map(|at| pending[at].offset * layer.weight(at, output)).sum::<f32>();
                let shifts: Vec<f32> = (0..layer.outputs).map(shift).collect();
                layer.update(|input, output, weight| {
                    pending.get(input).map_or(weight + shifts[output], |it| weight * it.factor)
                });
            }
        }
        self.layers.push(layer);
        Ok(())
    }

    /// The complement of a sum's sigmoid, and that sigmoid, are the softmax of zero and the sum.
    fn split_in_two_classes(&mut self, link: &Link) -> Result<()> {
        let is_chance = |last: &&mut Layer| last.activation == Activation::Sigmoid && self.pending == [Scaling::NONE];
        let last = self.layers.last_mut().filter(is_chance);
        let last = last.ok_or_else(|| link.node.problem("it must follow the Sigmoid of one value"))?;
        let two = Layer::new(last.inputs, 2, |input, output| if output == 0 { 0.0 } else { last.weight(input, 0) });
        (*last, self.pending) = (Layer { activation: Activation::Softmax, ..two }, vec![Scaling::NONE; 2]);
        Ok(())
    }

    fn bend(&mut self, link: &Link, activation: Activation) -> Result<()> {
        let width = self.pending.len();
        if self.layers.last().is_none_or(|last| last.activation != Activation::Identity) {
            self.push(link, Layer::new(width, width, |input, output| f32::from(input == output)))?;
        }
        let (pending, last) = (std::mem::replace(&mut self.pending, vec![Scaling::NONE; width]), self.layers.len() - 1);
        let (inputs, layer) = (self.layers[last].inputs, &mut self.layers[last]);
        layer.update(
            |input, output, weight| {
                if input < inputs { weight * pending[output].factor } else { pending[output].apply(weight) }
            },
        );
        layer.activation = activation;
        Ok(())
    }
}

/// One number stands for the same in every place.
fn per_value(link: &Link, values: Vec<f32>, width: usize) -> Result<Vec<f32>> {
    match values[..] {
        [value] => Ok(vec![value; width]),
        _ if values.len() == width => Ok(values),
        _ => Err(link.node.problem(format_args!("it has {} numbers for {width} values", values.len()))),
    }
}
