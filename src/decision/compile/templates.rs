//! Expands each use of a template in place, with its own parameters, locals and slots.

use super::definitions::Template;
use super::scope::{Binding, Scope};
use super::{Compiler, Site};
use crate::decision::NodeIndex;
use crate::decision::brain::Kind;
use crate::text::{Fields, Parsed, kdl};

impl<'a> Compiler<'a, '_> {
    pub(super) fn expand(
        &mut self,
        template: &'a Template<'a>,
        node: &'a kdl::Node,
        fields: &mut Fields<'a>,
        site: Site,
    ) -> Parsed<NodeIndex> {
        self.refuse_cycle(node, site)?;
        let values = self.arguments(node, fields, &template.parameters, site.scope)?;
        let named = template.parameters.iter().zip(values);
        let bindings =
            named.map(|(parameter, value)| Binding { name: parameter.name, value, variable: None }).collect();
        let (scope, slots) = (self.scopes.len(), fill_slots(template, node)?);
        self.scopes.push(Scope { bindings, slots, template: template.name, caller: Some(site.scope) });
        self.declare_locals(template.body, scope)?;
        let body = template.body.iter().filter(|child| !["param", "slot", "var", "let"].contains(&&*child.name));
        self.add_parent(Kind::Sequence, template.name, body, Site { scope, ..site })
    }

    /// Nodes in a slot belong to the caller, so a template may well be used inside its own slot.
    fn refuse_cycle(&self, node: &kdl::Node, site: Site) -> Parsed<()> {
        let callers = std::iter::successors(Some(site.scope), |&scope| self.scopes[scope].caller);
        let mut chain: Vec<&str> = callers.map(|scope| self.scopes[scope].template).collect();
        let Some(start) = chain.iter().position(|&template| template == node.name) else { return Ok(()) };
        chain.truncate(start + 1);
        chain.reverse();
        let cause = format!("template `{0}` uses itself: {1} -> {0}", node.name, chain.join(" -> "));
        Err(node.span.problem(cause).remedy("to repeat something, use a `machine`"))
    }

    /// Puts the nodes of a slot in the place of `insert`.
    pub(super) fn insert(&mut self, fields: &mut Fields, site: Site) -> Parsed<()> {
        let scope = &self.scopes[site.scope];
        let nodes = fields.argument("the name of a slot")?.one_of("slot", scope.slots.iter().copied())?;
        fields.finish_leaf()?;
        let site = Site { scope: scope.caller.unwrap_or(Scope::BRAIN), depth: site.depth + 1, ..site };
        nodes.iter().try_for_each(|node| self.node(node, site))
    }
}

fn fill_slots<'a>(template: &Template<'a>, node: &'a kdl::Node) -> Parsed<Vec<(&'a str, &'a [kdl::Node])>> {
    let mut filled: Vec<(&str, &[kdl::Node])> = Vec::new();
    for child in &node.children {
        if !template.slots.contains(&&*child.name) {
            return Err(child.span.unknown(
                &format!("`{}` slot", node.name),
                &child.name,
                template.slots.iter().copied(),
            ));
        }
        if filled.iter().any(|(slot, _)| *slot == child.name) {
            return Err(child.span.problem(format!("the slot `{}` is filled twice", child.name)));
        }
        Fields::of(child).finish()?;
        filled.push((&child.name, &child.children));
    }
    match template.slots.iter().find(|&slot| filled.iter().all(|(name, _)| name != slot)) {
        Some(slot) => Err(node
            .span
            .problem(format!("`{}` needs its slot `{slot}` filled", node.name))
            .remedy(format!("write `{} {{ {slot} {{ ... }} }}`", node.name))),
        None => Ok(filled),
    }
}
