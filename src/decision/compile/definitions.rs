//! What a file and its imports declare: templates, events, brains, and what the game implements.

use std::collections::BTreeMap;

use super::Compiler;
use super::arguments::{Fallback, Parameter};
use super::tables::{DECLARATIONS, Declaration};
use crate::decision::library::Signature;
use crate::decision::nodes::RESERVED;
use crate::decision::reasoners::files::CONTENTS;
use crate::decision::{ActionId, Library, MAX_EVENT_VALUES, MAX_PARAMETERS, Role};
use crate::text::expression::{ValueType, is_identifier};
use crate::text::kdl::{Node, Value};
use crate::text::{Fields, Parsed};

const KEYWORDS: [&str; 8] = ["brain", "template", "action", "condition", "value", "decorator", "event", "import"];

pub(in crate::decision) struct Template<'a> {
    pub name: &'a str,
    pub parameters: Vec<Parameter<'a>>,
    /// Each with the nodes that it has unless it is filled.
    pub slots: Vec<(&'a str, &'a [Node])>,
    pub node: &'a Node,
}

/// An event, or something that the game implements.
pub(in crate::decision) struct Declared<'a> {
    pub name: &'a str,
    pub id: ActionId,
    pub role: Role,
    pub parameters: Vec<Parameter<'a>>,
    pub node: &'a Node,
}

pub(in crate::decision) enum Definition<'a> {
    Game(Declared<'a>),
    Template(Template<'a>),
    Other(&'static Declaration, &'a Node),
}

impl<'a> Definition<'a> {
    pub(super) fn is_value(&self) -> bool {
        matches!(
            self,
            Self::Game(Declared { role: Role::Value(_), .. }) | Self::Other(Declaration { value: Some(_), .. }, _)
        )
    }

    /// Its parameters, if it can be imposed on an agent.
    pub(in crate::decision) fn as_task(&self) -> Option<&[Parameter<'a>]> {
        match self {
            Self::Game(Declared { role: Role::Action, parameters, .. }) => Some(parameters),
            Self::Template(template) => Some(&template.parameters),
            _ => None,
        }
    }
}

#[derive(Default)]
pub(super) struct Definitions<'a> {
    pub named: BTreeMap<&'a str, Definition<'a>>,
    pub events: BTreeMap<&'a str, Declared<'a>>,
    pub brains: BTreeMap<&'a str, &'a Node>,
}

impl<'a> Definitions<'a> {
    pub(super) fn gather(nodes: impl Iterator<Item = &'a Node>, library: &mut Library) -> Parsed<Self> {
        let mut definitions = Self::default();
        nodes
            .filter(|node| node.name != "import" && node.name != CONTENTS)
            .try_for_each(|node| definitions.add(node, library))?;
        definitions.refuse_cycles().map(|()| definitions)
    }

    fn add(&mut self, node: &'a Node, library: &mut Library) -> Parsed<()> {
        let other = DECLARATIONS.iter().find(|kind| kind.keyword == node.name);
        if other.is_none() && !KEYWORDS.contains(&&*node.name) {
            let known = KEYWORDS.into_iter().chain(DECLARATIONS.iter().map(|kind| kind.keyword));
            return Err(node.span.unknown("definition", &node.name, known));
        }
        let mut fields = Fields::of(node);
        let entry = fields.argument("a name")?;
        let name = entry.text()?;
        let taken =
            |what: &str| entry.span.problem(format!("`{name}` already names {what}")).remedy("choose another name");
        let definition = match (&*node.name, other) {
            (_, Some(kind)) => (kind.check)(node).map(|()| Definition::Other(kind, node))?,
            ("brain", _) => return self.brains.insert(name, node).map_or(Ok(()), |_| Err(taken("a brain"))),
            ("template", _) => {
                fields.finish()?;
                Definition::Template(Template { name, parameters: parameters(node, &[])?, slots: slots(node)?, node })
            }
            ("event", _) if name == "done" || name == "failed" => return Err(taken("an event")),
            ("event", _) => {
                self.events.insert(name, declare(name, node, fields, library)?);
                return Ok(());
            }
            _ => Definition::Game(declare(name, node, fields, library)?),
        };
        // The library has seen to it that two declarations of one action agree.
        let is_game = matches!(definition, Definition::Game(_));
        match self.named.insert(name, definition) {
            Some(Definition::Game(_)) if is_game => Ok(()),
            None if !RESERVED.contains(&name) => Ok(()),
            _ => Err(taken("a node")),
        }
    }
}

fn declare<'a>(name: &'a str, node: &'a Node, mut fields: Fields<'a>, library: &mut Library) -> Parsed<Declared<'a>> {
    let role = match &*node.name {
        "action" => Role::Action,
        "decorator" => Role::Decorator,
        "condition" => Role::Value(ValueType::Bool),
        "value" => Role::Value(declared_type(&mut fields)?.unwrap_or(ValueType::Number)),
        _ => Role::Event,
    };
    fields.finish()?;
    if let Some(stray) = node.children.iter().find(|child| child.name != "param") {
        return Err(stray.span.unknown(&format!("part of `{} {name}`:", node.name), &stray.name, ["param"]));
    }
    let parameters = parameters(node, if role == Role::Event { &["sender", "to", "after", "within"] } else { &[] })?;
    if role == Role::Event && parameters.len() > MAX_EVENT_VALUES {
        return Err(node.span.past_limit(format!("an event has at most {MAX_EVENT_VALUES} parameters")));
    }
    let typed = parameters.iter().map(|each| (library.names.intern(each.name), each.value_type)).collect();
    let signature = Signature { name: library.names.intern(name), role, parameters: typed };
    Ok(Declared { name, id: library.declare(signature, node.span)?, role, parameters, node })
}

impl Compiler<'_> {
    /// Records that the brain relies on this declaration.
    pub(in crate::decision) fn use_action(&mut self, declared: &Declared) -> ActionId {
        if self.brain.actions.iter().all(|(known, _)| *known != declared.id) {
            self.brain.actions.push((declared.id, self.library.actions[declared.id.index()].clone()));
        }
        declared.id
    }
}

pub(super) fn read_parameter<'a>(node: &'a Node, taken: impl Iterator<Item = &'a str>) -> Parsed<Parameter<'a>> {
    let mut fields = Fields::of(node);
    let name = new_name(&mut fields, taken)?;
    let (declared, default) = (declared_type(&mut fields)?, fields.property("default"));
    fields.finish_leaf()?;
    let implied = default.and_then(|default| match default.value {
        Value::Number(_) => Some(ValueType::Number),
        Value::Bool(_) => Some(ValueType::Bool),
        Value::Text(_) | Value::Null => None,
    });
    let remedy = "add type=number, bool, position, entity or name";
    let untyped = || node.span.problem(format!("the type of `{name}` is not clear")).remedy(remedy);
    let value_type = declared.or(implied).ok_or_else(untyped)?;
    Ok(Parameter { name, value_type, fallback: default.map_or(Fallback::Required, Fallback::Written) })
}

fn parameters<'a>(definition: &'a Node, reserved: &[&'a str]) -> Parsed<Vec<Parameter<'a>>> {
    let mut parameters: Vec<Parameter> = Vec::new();
    for node in definition.children.iter().filter(|child| child.name == "param") {
        if parameters.len() == MAX_PARAMETERS {
            return Err(node.span.past_limit(format!("a definition has at most {MAX_PARAMETERS} parameters")));
        }
        let taken = parameters.iter().map(|earlier| earlier.name).chain(["if", "when", "on"]);
        parameters.push(read_parameter(node, taken.chain(reserved.iter().copied()))?);
    }
    Ok(parameters)
}

fn slots(template: &Node) -> Parsed<Vec<(&str, &[Node])>> {
    let mut slots: Vec<(&str, &[Node])> = Vec::new();
    for node in template.children.iter().filter(|child| child.name == "slot") {
        if slots.len() == MAX_PARAMETERS {
            return Err(node.span.past_limit(format!("a template has at most {MAX_PARAMETERS} slots")));
        }
        let mut fields = Fields::of(node);
        slots.push((new_name(&mut fields, slots.iter().map(|slot| slot.0))?, &node.children));
        fields.finish()?;
    }
    Ok(slots)
}

/// The next argument, as the name of something being declared.
pub(super) fn new_name<'a>(fields: &mut Fields<'a>, mut taken: impl Iterator<Item = &'a str>) -> Parsed<&'a str> {
    let entry = fields.argument("a name")?;
    let name = entry.text()?;
    if !is_identifier(name) {
        let remedy = "use letters, digits and `_`, and no word that expressions use, such as `not`";
        return Err(entry.span.problem(format!("`{name}` cannot be used as a name")).remedy(remedy));
    }
    if taken.any(|earlier| earlier == name) {
        return Err(entry.span.problem(format!("the name `{name}` is taken")).remedy("choose another"));
    }
    Ok(name)
}

pub(super) fn declared_type(fields: &mut Fields) -> Parsed<Option<ValueType>> {
    let Some(entry) = fields.property("type") else { return Ok(None) };
    entry.one_of("type", ValueType::ALL.map(|each| (each.keyword(), each))).map(Some)
}
