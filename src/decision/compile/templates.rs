//! Expands each use of a template in place, with its own parameters, locals and slots.

use super::definitions::Template;
use super::scope::{Binding, Scope};
use super::{Built, Compiler, Draft};
use crate::decision::nodes;
use crate::text::expression::Expression;
use crate::text::kdl::Node;
use crate::text::{Fields, Parsed};

pub(super) type Fillings<'a> = Vec<(&'a str, &'a [Node])>;

impl<'a> Compiler<'a> {
    pub(super) fn expand(&mut self, template: &'a Template<'a>, draft: &mut Draft<'a>) -> Built {
        let values = self.argument_list(draft, &template.parameters)?;
        draft.has_read_block = true;
        self.instantiate(template, &values, fill_slots(template, &draft.node.children, draft.node)?)
    }

    pub(super) fn instantiate(
        &mut self,
        template: &'a Template<'a>,
        values: &[Expression],
        filled: Fillings<'a>,
    ) -> Built {
        let named = template.parameters.iter().zip(values);
        let bindings = named.map(|(it, &value)| Binding { name: it.name, value, variable: None }).collect();
        let mut slots: Vec<_> = filled.into_iter().map(|(name, nodes)| (name, (nodes, self.site.scope))).collect();
        slots.extend(template.slots.iter().map(|&(name, default)| (name, (default, self.scopes.len()))));
        self.scopes.push(Scope { bindings, slots, outer: Some(Scope::BRAIN) });
        self.site.scope = self.scopes.len() - 1;
        let body = template.node.children.iter().filter(|child| child.name != "param" && child.name != "slot");
        let body = self.read_lines(body, true)?;
        nodes::body(self, body)
    }

    /// Puts the nodes of a slot in the place of `insert`.
    pub(super) fn insert(&mut self, node: &Node, mut fields: Fields) -> Parsed<()> {
        let slots = self.scopes_outward().flat_map(|scope| &scope.slots).copied();
        let (nodes, scope) = fields.argument("the name of a slot")?.one_of("slot", slots)?;
        fields.finish_leaf()?;
        self.deeper(node.span, |compiler| {
            compiler.site.scope = scope;
            compiler.nodes(nodes)
        })
    }
}

/// A slot with nodes of its own need not be filled.
pub(super) fn fill_slots<'a>(template: &Template<'a>, fillings: &'a [Node], user: &Node) -> Parsed<Fillings<'a>> {
    let (mut filled, name) = (Fillings::new(), template.name);
    for child in fillings {
        if template.slots.iter().all(|(slot, _)| *slot != child.name) {
            return Err(child.span.unknown(
                &format!("`{name}` slot"),
                &child.name,
                template.slots.iter().map(|it| it.0),
            ));
        }
        if filled.iter().any(|(slot, _)| *slot == child.name) {
            return Err(child.span.problem(format!("the slot `{}` is filled twice", child.name)));
        }
        Fields::of(child).finish()?;
        filled.push((&child.name, &child.children));
    }
    let is_missing = |(slot, default): &&(&str, &[Node])| default.is_empty() && filled.iter().all(|it| it.0 != *slot);
    match template.slots.iter().find(is_missing) {
        Some((slot, _)) => Err(user
            .span
            .problem(format!("`{name}` needs its slot `{slot}` filled"))
            .remedy(format!("write `{name} {{ {slot} {{ ... }} }}`"))),
        None => Ok(filled),
    }
}
