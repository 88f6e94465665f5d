//! A model's nodes and constants, and the one chain of nodes that leads from its input to its output.

use std::collections::BTreeMap;
use std::fmt::Display;

use super::field::*;
use super::wire::{Message, damaged};
use super::{DOUBLE, FLOAT, INT64, STRING};
use crate::error::{Error, Result};

/// The most nodes on the chain. It also ends a walk round a cycle.
const LONGEST_CHAIN: usize = 256;
/// How many nodes may lie between a constant and its use.
const LONGEST_DETOUR: usize = 4;

pub(super) const OPERATORS: &str = "Gemm, MatMul, Add, Sub, Mul, Div, Neg, BatchNormalization, Scaler, Relu, LeakyRelu, Elu, \
    Tanh, Sigmoid, Softmax, Clip, Identity, Dropout, Cast, Flatten, Reshape, ZipMap";

pub(super) struct Tensor {
    pub dimensions: Vec<usize>,
    pub values: Vec<f32>,
}

impl Tensor {
    fn read(tensor: &Message) -> Result<Self> {
        let problem = |cause: &str| Error::bad_data(format!("tensor `{}` {cause}", tensor.text(TENSOR_NAME)));
        if tensor.integer(TENSOR_LOCATION)? != 0 {
            return Err(problem("is kept in another file; export the model without external data"));
        }
        let values: Vec<f32> = match tensor.integer(TENSOR_TYPE)? {
            FLOAT => tensor.fixed(TENSOR_RAW).chain(tensor.fixed(TENSOR_FLOATS)).map(f32::from_le_bytes).collect(),
            DOUBLE => {
                let doubles = tensor.fixed(TENSOR_RAW).chain(tensor.fixed(TENSOR_DOUBLES));
                doubles.map(|bytes| f64::from_le_bytes(bytes) as f32).collect()
            }
            INT64 => {
                let raw = tensor.fixed(TENSOR_RAW).map(i64::from_le_bytes);
                raw.chain(tensor.integers(TENSOR_INTEGERS)?).map(|integer| integer as f32).collect()
            }
            _ => return Err(problem("is not made of floats or doubles; export the model in 32-bit floats")),
        };
        let dimensions: Vec<usize> = tensor.integers(TENSOR_DIMENSIONS)?.into_iter().map(|it| it as usize).collect();
        if dimensions.iter().try_fold(1usize, |count, &length| count.checked_mul(length)) != Some(values.len()) {
            return Err(problem("has more or fewer numbers than its shape says"));
        }
        Ok(Self { dimensions, values })
    }

    pub(super) fn transposed(self) -> Self {
        let [rows, columns] = self.dimensions[..] else { return self };
        let values = (0..self.values.len()).map(|at| self.values[at % rows * columns + at / rows]).collect();
        Self { dimensions: vec![columns, rows], values }
    }
}

pub(super) struct Node<'a> {
    pub operator: &'a str,
    pub inputs: Vec<&'a str>,
    name: &'a str,
    index: usize,
    attributes: Vec<Message<'a>>,
}

impl<'a> Node<'a> {
    pub(super) fn problem(&self, cause: impl Display) -> Error {
        Error::bad_data(format!("node {} `{}` ({}): {cause}", self.index, self.name, self.operator))
    }

    fn attribute(&self, name: &str) -> Option<&Message<'a>> {
        self.attributes.iter().find(|attribute| attribute.text(ATTRIBUTE_NAME) == name)
    }

    /// An attribute that is one float or several. Writers may leave out the field of one that is zero.
    pub(super) fn floats(&self, name: &str, default: f32) -> Vec<f32> {
        let Some(given) = self.attribute(name) else { return vec![default] };
        let floats = given.fixed(ATTRIBUTE_FLOAT).chain(given.fixed(ATTRIBUTE_FLOATS)).map(f32::from_le_bytes);
        Some(floats.collect::<Vec<_>>()).filter(|floats| !floats.is_empty()).unwrap_or(vec![0.0])
    }

    pub(super) fn integer(&self, name: &str, default: i64) -> Result<i64> {
        self.attribute(name).map_or(Ok(default), |given| given.integer(ATTRIBUTE_INTEGER))
    }
}

/// A node on the chain, and which of its inputs the data comes in by.
pub(super) struct Link<'a> {
    pub node: &'a Node<'a>,
    pub data: usize,
    /// It multiplies the data by the data's own sigmoid.
    pub is_swish: bool,
}

pub(super) struct Graph<'a> {
    message: Message<'a>,
    /// By the names of their outputs.
    nodes: BTreeMap<&'a str, Node<'a>>,
    initializers: BTreeMap<&'a str, Message<'a>>,
}

impl<'a> Graph<'a> {
    pub(super) fn read(message: Message<'a>) -> Result<Self> {
        let mut nodes = BTreeMap::new();
        for (index, node) in message.messages(GRAPH_NODE)?.iter().enumerate() {
            for output in node.texts(NODE_OUTPUT).take(8) {
                let name = Some(node.text(NODE_NAME)).filter(|name| !name.is_empty()).unwrap_or(output);
                let (inputs, attributes) = (node.texts(NODE_INPUT).collect(), node.messages(NODE_ATTRIBUTE)?);
                nodes.insert(output, Node { operator: node.text(NODE_OPERATOR), inputs, name, index, attributes });
            }
        }
        let tensors = message.messages(GRAPH_INITIALIZER)?.into_iter();
        Ok(Self { initializers: tensors.map(|tensor| (tensor.text(TENSOR_NAME), tensor)).collect(), message, nodes })
    }

    /// The value of that name, if it does not depend on the input.
    pub(super) fn constant(&self, mut name: &'a str) -> Result<Option<Tensor>> {
        let mut is_transposed = false;
        for _ in 0..=LONGEST_DETOUR {
            let tensor = match (self.initializers.get(name), self.nodes.get(name)) {
                (Some(tensor), _) => Tensor::read(tensor)?,
                (_, Some(node)) if node.operator == "Constant" => {
                    let value = node.attribute("value").ok_or_else(|| node.problem("its value must be a tensor"))?;
                    Tensor::read(&value.message(ATTRIBUTE_TENSOR)?)?
                }
                (_, Some(node)) if matches!(node.operator, "Identity" | "Transpose") => {
                    let order = node.attribute("perm").map(|order| order.integers(ATTRIBUTE_INTEGERS)).transpose()?;
                    is_transposed ^= node.operator == "Transpose" && order.is_none_or(|order| !order.is_sorted());
                    name = node.inputs.first().ok_or_else(damaged)?;
                    continue;
                }
                _ => break,
            };
            return Ok(Some(if is_transposed { tensor.transposed() } else { tensor }));
        }
        Ok(None)
    }

    /// The output that holds numbers. A classifier's other one holds the label, which is only the highest of those.
    fn output(&self) -> Result<&'a str> {
        let mut names = Vec::new();
        for output in self.message.messages(GRAPH_OUTPUT)? {
            let element = output.message(VALUE_TYPE)?.message(TYPE_TENSOR)?.integer(TENSOR_TYPE_ELEMENT)?;
            names.extend((element != INT64 && element != STRING).then_some(output.text(VALUE_NAME)));
        }
        match names[..] {
            [name] => Ok(name),
            [] if self.nodes.is_empty() => Err(damaged()),
            _ => Err(Error::bad_data(format!("the model must have one output of floats, but it has {names:?}"))),
        }
    }

    /// Whether it puts `1 - p` beside `p`, which is how scikit-learn ends a classifier of two classes.
    fn is_complement_pair(&self, node: &Node<'a>) -> Result<bool> {
        let ("Concat", &[complement, chance]) = (node.operator, &node.inputs[..]) else { return Ok(false) };
        let difference = self.nodes.get(complement).filter(|it| it.operator == "Sub").map(|it| &it.inputs[..]);
        let Some(&[one, taken]) = difference else { return Ok(false) };
        Ok(taken == chance && node.integer("axis", 0)? != 0 && self.constant(one)?.is_some_and(|it| it.values == [1.0]))
    }

    /// The chain from the input, and how many axes that has.
    pub(super) fn chain(&self) -> Result<(Vec<Link<'_>>, usize)> {
        let (mut name, mut chain) = (self.output()?, Vec::new());
        while let Some(node) = self.nodes.get(name) {
            if !OPERATORS.split(", ").any(|known| known == node.operator) && !self.is_complement_pair(node)? {
                return Err(node.problem(format_args!("unsupported operator; a dense network is made of {OPERATORS}")));
            }
            if chain.len() == LONGEST_CHAIN {
                return Err(Error::limit(format!("over {LONGEST_CHAIN} nodes lie between the input and the output")));
            }
            let is_sigmoid_of = |bent: &str, plain: &str| {
                self.nodes.get(bent).is_some_and(|node| node.operator == "Sigmoid" && node.inputs == [plain])
            };
            let (data, is_swish) = match (node.operator, &node.inputs[..]) {
                ("Mul", &[a, b]) if is_sigmoid_of(b, a) => (0, true),
                ("Mul", &[a, b]) if is_sigmoid_of(a, b) => (1, true),
                ("Concat", _) => (1, false),
                (_, &[first, _, ..]) => (usize::from(self.constant(first)?.is_some()), false),
                _ => (0, false),
            };
            name = node.inputs.get(data).ok_or_else(|| node.problem("it has no input"))?;
            chain.push(Link { node, data, is_swish });
        }
        let inputs = self.message.messages(GRAPH_INPUT)?;
        let input = inputs.iter().find(|input| input.text(VALUE_NAME) == name);
        let input =
            input.ok_or_else(|| Error::bad_data(format!("the output comes from `{name}`, which is no input")))?;
        let shape = input.message(VALUE_TYPE)?.message(TYPE_TENSOR)?.message(TENSOR_TYPE_SHAPE)?;
        chain.reverse();
        Ok((chain, shape.all_bytes(SHAPE_DIMENSION).count()))
    }
}
