//! Compiles the text of a brain file.
//!
//! [`definitions`] gathers the file's actions and templates. Each brain is then expanded by a [`Compiler`]:
//! [`nodes`] lays out its tree, with [`leaves`], [`machines`] and [`templates`] for their kinds of node, while
//! [`scope`] says what each name in an expression means.

mod definitions;
mod leaves;
mod machines;
mod nodes;
mod scope;
mod senses;
mod templates;

use std::sync::Arc;

use super::brain::Kind;
use super::{Brain, Library};
use crate::error::Result;
use crate::text::{Fields, Parsed, Source, Span, kdl};
use definitions::Definitions;
use scope::{Scope, ScopeIndex};

const MAX_BRAINS: usize = 1024;
/// How deeply nodes may nest, once templates are expanded.
const MAX_DEPTH: usize = 64;
/// How many nodes and values one brain may expand to, counting those that `if` leaves out.
const MAX_EXPANSION: usize = 16_384;
/// How many operations all the expressions of one brain may have.
const MAX_OPERATIONS: usize = 65_536;

impl Library {
    /// Adds the actions and brains of one file, or on failure nothing.
    pub(crate) fn load(&mut self, source: Source) -> Result<()> {
        let mut extended = self.clone();
        extended.compile(source.text).map_err(|problem| source.error(problem))?;
        *self = extended;
        Ok(())
    }

    fn compile(&mut self, text: &str) -> Parsed<()> {
        let document = kdl::parse(text)?;
        let definitions = Definitions::gather(&document, self)?;
        let mut brains = document.iter().filter(|node| node.name == "brain").peekable();
        if brains.peek().is_none() {
            return Err(Span::default().problem("there is no brain in this file").remedy("write `brain name { ... }`"));
        }
        for node in brains {
            let mut fields = Fields::of(node);
            let entry = fields.argument("a name")?;
            fields.finish()?;
            let name = self.names.intern(entry.text()?);
            if self.brains.iter().any(|brain| brain.name() == name) {
                return Err(entry.span.problem(format!("there is already a brain called `{}`", entry.text()?)));
            }
            if self.brains.len() == MAX_BRAINS {
                return Err(node.span.past_limit(format!("a world holds at most {MAX_BRAINS} brains")));
            }
            let brain = Compiler::new(&definitions, self).brain(entry.text()?, node)?;
            self.brains.push(Arc::new(brain));
        }
        Ok(())
    }
}

/// Where in the tree nodes are being added.
#[derive(Clone, Copy)]
struct Site {
    scope: ScopeIndex,
    /// The first word that no ancestor uses.
    word: usize,
    depth: usize,
}

struct Compiler<'a, 'l> {
    definitions: &'a Definitions<'a>,
    library: &'l mut Library,
    brain: Brain,
    scopes: Vec<Scope<'a>>,
    expansion: usize,
    /// Whether a false `if` covers the node at hand.
    is_left_out: bool,
}

impl<'a, 'l> Compiler<'a, 'l> {
    fn new(definitions: &'a Definitions<'a>, library: &'l mut Library) -> Self {
        let scopes = vec![Scope::default()];
        Self { definitions, library, brain: Brain::default(), scopes, expansion: 0, is_left_out: false }
    }

    fn brain(mut self, name: &str, node: &'a kdl::Node) -> Parsed<Brain> {
        let site = Site { scope: Scope::BRAIN, word: 0, depth: 0 };
        self.brain.senses = senses::read(&node.children, &mut self.library.names)?;
        self.declare_locals(&node.children, site.scope)?;
        let body =
            node.children.iter().filter(|child| !["sense", "memory", "attitude", "var", "let"].contains(&&*child.name));
        self.add_parent(Kind::Sequence, name, body, site)?;
        let mut brain = self.brain;
        let branch_words = brain.nodes.iter().map(|node| node.word + node.kind.words()).max().unwrap_or(0);
        brain.branch_start = brain.initial_words.len();
        brain.initial_words.resize(brain.branch_start + branch_words, 0);
        Ok(brain)
    }

    /// Counts a node against the limits, which bounds the time and memory that any text can cost.
    fn spend(&mut self, node: &kdl::Node) -> Parsed<()> {
        self.expansion += 1 + node.entries.len();
        if self.expansion > MAX_EXPANSION || self.brain.expressions.len() > MAX_OPERATIONS {
            let cause =
                format!("the brain expands to over {MAX_EXPANSION} nodes and values, or {MAX_OPERATIONS} operations");
            return Err(node.span.past_limit(cause).remedy("look for templates that use one another many times over"));
        }
        Ok(())
    }
}
