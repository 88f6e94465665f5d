//! Writes a network as an ONNX model that any runtime can load.

use super::field::*;
use super::wire::Writer;
use super::{FLOAT, NAME_KEYS};
use crate::decision::reasoners::network::{Activation, Network, Scaling};

const IR_VERSION: u64 = 7;
const OPSET: u64 = 13;
/// The type of an attribute that is one float.
const FLOAT_ATTRIBUTE: u64 = 1;

#[derive(Default)]
struct Chain {
    graph: Writer,
    /// The name of the latest node's output.
    data: String,
    names: usize,
}

impl Chain {
    fn add(&mut self, number: u64, name: &str, message: impl FnOnce(&str) -> Writer) -> String {
        self.names += 1;
        let name = format!("{name}_{}", self.names);
        self.graph = std::mem::take(&mut self.graph).bytes(number, message(&name));
        name
    }

    fn constant(&mut self, name: &str, dimensions: &[usize], values: impl Iterator<Item = f32>) -> String {
        let tensor =
            dimensions.iter().fold(Writer::default(), |it, &length| it.integer(TENSOR_DIMENSIONS, length as u64));
        let raw: Vec<u8> = values.flat_map(f32::to_le_bytes).collect();
        let tensor = tensor.integer(TENSOR_TYPE, FLOAT as u64);
        self.add(GRAPH_INITIALIZER, name, |name| tensor.bytes(TENSOR_NAME, name).bytes(TENSOR_RAW, raw))
    }

    fn node(&mut self, operator: &str, operands: &[String], alpha: Option<f32>) {
        let inputs =
            [&self.data].into_iter().chain(operands).fold(Writer::default(), |it, name| it.bytes(NODE_INPUT, name));
        self.data = self.add(GRAPH_NODE, operator, |name| {
            let node = inputs.bytes(NODE_OUTPUT, name).bytes(NODE_NAME, name).bytes(NODE_OPERATOR, operator);
            alpha.into_iter().fold(node, |node, alpha| {
                let attribute = Writer::default().bytes(ATTRIBUTE_NAME, "alpha").float(ATTRIBUTE_FLOAT, alpha);
                node.bytes(NODE_ATTRIBUTE, attribute.integer(ATTRIBUTE_TYPE, FLOAT_ATTRIBUTE))
            })
        });
    }

    fn scale(&mut self, scalings: &[Scaling]) {
        if scalings.iter().any(|scaling| *scaling != Scaling::NONE) {
            let factors = self.constant("factors", &[scalings.len()], scalings.iter().map(|it| it.factor));
            let offsets = self.constant("offsets", &[scalings.len()], scalings.iter().map(|it| it.offset));
            self.node("Mul", &[factors], None);
            self.node("Add", &[offsets], None);
        }
    }

    fn bend(&mut self, activation: Activation) {
        match activation {
            Activation::Identity => {}
            Activation::Tanh => self.node("Tanh", &[], None),
            Activation::Sigmoid => self.node("Sigmoid", &[], None),
            Activation::Relu => self.node("Relu", &[], None),
            Activation::Softmax => self.node("Softmax", &[], None),
            Activation::LeakyRelu(slope) => self.node("LeakyRelu", &[], Some(slope)),
            Activation::Elu(depth) => self.node("Elu", &[], Some(depth)),
            Activation::Swish => {
                let sums = self.data.clone();
                self.node("Sigmoid", &[], None);
                self.node("Mul", &[sums], None);
            }
            Activation::Clip(low, high) => {
                let limits = [low, high].map(|limit| self.constant("limit", &[], [limit].into_iter()));
                self.node("Clip", &limits, None);
            }
        }
    }
}

/// Declares any number of rows of that width.
fn rows(name: &str, width: usize) -> Writer {
    let new = Writer::default;
    let axes = [new().bytes(DIMENSION_NAME, "rows"), new().integer(DIMENSION_VALUE, width as u64)];
    let shape = axes.iter().fold(new(), |shape, axis| shape.bytes(SHAPE_DIMENSION, axis));
    let tensor = new().integer(TENSOR_TYPE_ELEMENT, FLOAT as u64).bytes(TENSOR_TYPE_SHAPE, shape);
    new().bytes(VALUE_NAME, name).bytes(VALUE_TYPE, new().bytes(TYPE_TENSOR, tensor))
}

impl Network {
    /// The bytes of an ONNX model. Reading them back gives the same results, bit for bit.
    pub fn to_onnx(&self) -> Vec<u8> {
        let mut chain = Chain { data: "inputs".into(), ..Chain::default() };
        chain.scale(&self.before);
        for layer in &self.layers {
            let count = layer.inputs * layer.outputs;
            let weights = chain.constant("weights", &[layer.inputs, layer.outputs], layer.all_weights().take(count));
            let biases = chain.constant("biases", &[layer.outputs], layer.all_weights().skip(count));
            chain.node("Gemm", &[weights, biases], None);
            chain.bend(layer.activation);
        }
        chain.scale(&self.after);
        let graph = chain.graph.bytes(GRAPH_NAME, "network").bytes(GRAPH_INPUT, rows("inputs", self.inputs.len()));
        let graph = graph.bytes(GRAPH_OUTPUT, rows(&chain.data, self.outputs.len()));
        let mut model = Writer::default().integer(MODEL_IR_VERSION, IR_VERSION).bytes(MODEL_PRODUCER, "wits");
        model = model.bytes(MODEL_OPSET, Writer::default().integer(OPSET_VERSION, OPSET));
        for (key, names) in NAME_KEYS.into_iter().zip([&self.inputs, &self.outputs]).filter(|_| self.is_named) {
            model =
                model.bytes(MODEL_METADATA, Writer::default().bytes(PAIR_KEY, key).bytes(PAIR_VALUE, names.join("\n")));
        }
        // The graph comes last, so that a file that is cut short anywhere is seen to be.
        model.bytes(MODEL_GRAPH, graph).0
    }
}
