//! Lays out the tree: what every node shares, and the choosers with no parts of their own.

use super::definitions::Definition;
use super::{Compiler, MAX_DEPTH, Site};
use crate::decision::NodeIndex;
use crate::decision::brain::{Kind, Leaf, Node};
use crate::decision::facts::ORDER;
use crate::text::expression::Inputs;
use crate::text::{Fields, Parsed, Problem, kdl};

/// The built-in nodes, and then the words that belong in one particular place.
pub(super) const KEYWORDS: [&str; 20] = [
    "select", "sequence", "machine", "imposed", "idle", "wait", "move_to", "flee", "patrol", "face", "play", "set",
    "insert", "state", "on", "var", "let", "sense", "param", "slot",
];
const BUILT_IN_NODES: usize = 13;
/// Seconds.
const DEFAULT_RETHINK: f64 = 0.25;

impl<'a> Compiler<'a, '_> {
    /// Adds a node that has no children yet.
    pub(super) fn add(&mut self, kind: Kind, name: &str, site: Site) -> NodeIndex {
        let (index, name) = (self.brain.nodes.len(), self.library.names.intern(name));
        let (arguments, transitions) = (0..0, 0..0);
        self.brain.nodes.push(Node { kind, name, when: None, end: index + 1, word: site.word, arguments, transitions });
        index
    }

    pub(super) fn inside(&self, parent: NodeIndex, site: Site) -> Site {
        Site { word: site.word + self.brain.nodes[parent].kind.words(), depth: site.depth + 1, ..site }
    }

    pub(super) fn add_parent(
        &mut self,
        kind: Kind,
        name: &str,
        children: impl IntoIterator<Item = &'a kdl::Node>,
        site: Site,
    ) -> Parsed<NodeIndex> {
        let parent = self.add(kind, name, site);
        for child in children {
            self.node(child, self.inside(parent, site))?;
        }
        self.brain.nodes[parent].end = self.brain.nodes.len();
        Ok(parent)
    }

    /// A node that `if` leaves out is compiled all the same, so that its mistakes show, and is then dropped.
    pub(super) fn node(&mut self, node: &'a kdl::Node, site: Site) -> Parsed<()> {
        self.spend(node)?;
        if site.depth > MAX_DEPTH {
            return Err(node.span.past_limit(format!("with templates expanded, nodes nest over {MAX_DEPTH} deep")));
        }
        let mut fields = Fields::of(node);
        let (is_kept, first, was_left_out) =
            (self.is_kept(&mut fields, site)?, self.brain.nodes.len(), self.is_left_out);
        self.is_left_out |= !is_kept;
        if node.name == "insert" {
            self.insert(&mut fields, site)?;
        } else {
            let when = self.condition(fields.property("when"), site.scope)?;
            let index = self.node_of_its_kind(node, &mut fields, site)?;
            self.brain.nodes[index].when = when;
        }
        self.is_left_out = was_left_out;
        if !is_kept {
            self.brain.left_out.extend(self.brain.nodes.drain(first..).map(|node| node.name));
        }
        Ok(())
    }

    fn is_kept(&mut self, fields: &mut Fields, site: Site) -> Parsed<bool> {
        let Some(entry) = fields.property("if") else { return Ok(true) };
        let condition = self.condition(Some(entry), site.scope)?;
        let settled = condition.and_then(|condition| self.brain.expressions.as_constant(condition));
        let cause = "`if` is settled when the brain is compiled, but this can change while it runs";
        Ok(settled.ok_or_else(|| entry.span.problem(cause).remedy("use `when`"))?.flag())
    }

    fn node_of_its_kind(&mut self, node: &'a kdl::Node, fields: &mut Fields<'a>, site: Site) -> Parsed<NodeIndex> {
        match (&*node.name, self.definitions.0.get(&*node.name)) {
            (_, Some(Definition::Template(template))) => self.expand(template, node, fields, site),
            (_, Some(Definition::Action(action, parameters))) => {
                let arguments = self.arguments(node, fields, parameters, site.scope)?;
                self.add_leaf(Leaf::Action(*action), node, fields, arguments, site)
            }
            ("sequence", _) => {
                fields.finish()?;
                self.add_parent(Kind::Sequence, "sequence", &node.children, site)
            }
            ("select", _) => {
                let rethink = fields.number("rethink", 0.0..=1e6)?.unwrap_or(DEFAULT_RETHINK);
                fields.finish()?;
                let select = self.add_parent(Kind::Select { rethink, wakes_on: 0 }, "select", &node.children, site)?;
                self.brain.nodes[select].kind = Kind::Select { rethink, wakes_on: self.inputs_to_start(select) };
                Ok(select)
            }
            ("machine", _) => {
                fields.finish()?;
                self.machine(node, site)
            }
            _ => self.built_in_leaf(node, fields, site),
        }
    }

    /// Everything that decides whether a node could start.
    fn inputs_to_start(&self, index: NodeIndex) -> Inputs {
        let node = &self.brain.nodes[index];
        let deciding = match node.kind {
            Kind::Select { .. } => usize::MAX,
            Kind::Sequence => 1,
            Kind::Machine | Kind::Leaf(_) => 0,
        };
        let order = if matches!(node.kind, Kind::Leaf(Leaf::Imposed)) { ORDER } else { 0 };
        let own = order | node.when.map_or(0, |when| when.inputs);
        self.brain.children(index).take(deciding).fold(own, |inputs, child| inputs | self.inputs_to_start(child))
    }

    pub(super) fn not_a_node(&self, node: &kdl::Node) -> Problem {
        let home = match &*node.name {
            "state" => "a `machine`",
            "on" => "a `state`",
            "var" | "let" => "a `brain` or a `template`",
            "sense" | "memory" | "attitude" => "a `brain`",
            "param" | "slot" => "a `template`",
            name => {
                let known = KEYWORDS[..BUILT_IN_NODES].iter().chain(self.definitions.0.keys()).copied();
                return node.span.unknown("node", name, known);
            }
        };
        node.span.problem(format!("`{}` does not belong here", node.name)).remedy(format!("put it directly in {home}"))
    }
}
