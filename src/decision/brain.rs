//! A compiled brain.
//!
//! Nodes are stored depth first, so a node's children follow it. An agent's words hold its variables and cached
//! `let`s, then the state of the running branch. Siblings never run together, so they share their words.

use std::ops::Range;

use super::facts::Event;
use super::{ActionId, NameId, Value};
use crate::perception::Senses;
use crate::text::expression::{Datum, Expression, Expressions, Inputs, ValueType};

pub(crate) type NodeIndex = usize;

#[derive(Clone, Debug)]
pub(super) enum Kind {
    /// Also a brain, a state or a use of a template, under that name.
    Sequence,
    Select {
        rethink: f64,
        wakes_on: Inputs,
    },
    Machine,
    Leaf(Leaf),
}

/// A node with no children. Its arguments are in the order of its parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Leaf {
    Idle,
    Wait,
    MoveTo,
    Flee,
    Face,
    /// Its arguments are the pause, the pace and then the points.
    Patrol,
    Imposed,
    Play,
    Set {
        variable: usize,
    },
    Action(ActionId),
}

impl Kind {
    /// A chooser's first word is its running child.
    pub(super) fn words(&self) -> usize {
        match self {
            Self::Machine | Self::Leaf(Leaf::Patrol | Leaf::Play) => 2,
            Self::Sequence | Self::Select { .. } | Self::Leaf(Leaf::Wait) => 1,
            Self::Leaf(_) => 0,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Node {
    pub kind: Kind,
    pub name: NameId,
    pub when: Option<Expression>,
    /// The node after its last descendant.
    pub end: NodeIndex,
    /// Its first word, counted from [`Brain::branch_start`].
    pub word: usize,
    pub arguments: Range<usize>,
    /// The ways out of a state.
    pub transitions: Range<usize>,
}

#[derive(Clone, Debug)]
pub(super) struct Transition {
    pub event: Event,
    pub when: Option<Expression>,
    pub target: NodeIndex,
}

/// Where a variable or a cached `let` is kept.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Variable {
    pub value_type: ValueType,
    pub(super) word: usize,
    /// A variable's own bit, or everything that a `let` reads.
    pub(super) inputs: Inputs,
}

impl Variable {
    pub(super) fn load(&self, words: &[u64]) -> Datum {
        let mut datum = Datum::default();
        datum.0[..self.value_type.words()].copy_from_slice(&words[self.word..][..self.value_type.words()]);
        datum
    }

    pub(super) fn store(&self, words: &mut [u64], datum: Datum) {
        words[self.word..][..self.value_type.words()].copy_from_slice(&datum.0[..self.value_type.words()]);
    }

    pub(crate) fn value(&self, words: &[u64]) -> Value {
        Value::from_datum(self.value_type, self.load(words))
    }
}

#[derive(Debug, Default)]
pub(crate) struct Brain {
    pub senses: Senses,
    /// An agent's words when it is added.
    pub initial_words: Vec<u64>,
    /// The variables that the game may set, as indices into `variables`. A template's are its own.
    pub public_variables: Vec<(NameId, usize)>,
    /// The names of the nodes that `if` left out.
    pub left_out: Vec<NameId>,
    pub(super) nodes: Vec<Node>,
    pub(super) arguments: Vec<Expression>,
    pub(super) transitions: Vec<Transition>,
    pub(super) variables: Vec<Variable>,
    pub(super) lets: Vec<Variable>,
    pub(super) expressions: Expressions,
    pub(super) branch_start: usize,
}

impl Brain {
    pub(super) const ROOT: NodeIndex = 0;

    pub(crate) fn name(&self) -> NameId {
        self.node_name(Self::ROOT)
    }

    pub(crate) fn node_name(&self, node: NodeIndex) -> NameId {
        self.nodes[node].name
    }

    #[cfg(feature = "tool")]
    pub(crate) fn node_names(&self) -> impl Iterator<Item = NameId> {
        self.nodes.iter().map(|node| node.name)
    }

    pub(crate) fn variable(&self, name: NameId) -> Option<Variable> {
        self.public_variables.iter().find(|(own, _)| *own == name).map(|&(_, index)| self.variables[index])
    }

    pub(crate) fn takes_orders(&self) -> bool {
        self.nodes.iter().any(|node| matches!(node.kind, Kind::Leaf(Leaf::Imposed)))
    }

    pub(crate) fn action_at(&self, node: NodeIndex) -> Option<ActionId> {
        match self.nodes[node].kind {
            Kind::Leaf(Leaf::Action(action)) => Some(action),
            _ => None,
        }
    }

    pub(crate) fn actions(&self) -> impl Iterator<Item = ActionId> {
        (0..self.nodes.len()).filter_map(|node| self.action_at(node))
    }

    /// The children of `parent`, from `first` on.
    pub(super) fn children_from(&self, parent: NodeIndex, first: NodeIndex) -> impl Iterator<Item = NodeIndex> {
        let inside = move |node: NodeIndex| (node < self.nodes[parent].end).then_some(node);
        std::iter::successors(inside(first), move |&child| inside(self.nodes[child].end))
    }

    pub(super) fn children(&self, parent: NodeIndex) -> impl Iterator<Item = NodeIndex> {
        self.children_from(parent, parent + 1)
    }

    /// The running child of a running node. A machine between two states has none.
    pub(super) fn running_child(&self, node: NodeIndex, words: &[u64]) -> Option<NodeIndex> {
        let node = &self.nodes[node];
        let is_chooser = !matches!(node.kind, Kind::Leaf(_));
        is_chooser.then(|| words[self.branch_start + node.word] as NodeIndex).filter(|&child| child != Self::ROOT)
    }

    pub(crate) fn memory(&self) -> usize {
        size_of::<Self>()
            + size_of_val(&self.initial_words[..])
            + size_of_val(&self.nodes[..])
            + size_of_val(&self.arguments[..])
            + size_of_val(&self.transitions[..])
            + (self.variables.len() + self.lets.len()) * size_of::<Variable>()
            + self.expressions.memory()
    }
}
