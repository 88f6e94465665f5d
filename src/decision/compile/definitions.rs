//! The actions and templates that a file defines, and their parameters.

use std::collections::BTreeMap;

use super::nodes::KEYWORDS;
use crate::decision::library::Action;
use crate::decision::{ActionId, Library, MAX_PARAMETERS};
use crate::text::expression::{ValueType, is_identifier};
use crate::text::kdl::{self, Entry, Value};
use crate::text::{Fields, Parsed, Span};

const MAX_ACTIONS: usize = 4096;

#[derive(Clone, Copy)]
pub(super) enum Fallback<'a> {
    Required,
    Number(f64),
    Written(&'a Entry),
}

#[derive(Clone, Copy)]
pub(super) struct Parameter<'a> {
    pub name: &'a str,
    pub value_type: ValueType,
    pub fallback: Fallback<'a>,
}

pub(super) struct Template<'a> {
    pub name: &'a str,
    pub parameters: Vec<Parameter<'a>>,
    pub slots: Vec<&'a str>,
    pub body: &'a [kdl::Node],
}

pub(super) enum Definition<'a> {
    Action(ActionId, Vec<Parameter<'a>>),
    Template(Template<'a>),
}

pub(super) struct Definitions<'a>(pub BTreeMap<&'a str, Definition<'a>>);

impl<'a> Definitions<'a> {
    pub(super) fn gather(document: &'a [kdl::Node], library: &mut Library) -> Parsed<Self> {
        let mut definitions = BTreeMap::new();
        for node in document.iter().filter(|node| node.name != "brain") {
            if node.name != "action" && node.name != "template" {
                return Err(node.span.unknown("definition", &node.name, ["action", "template", "brain"]));
            }
            let mut fields = Fields::of(node);
            let entry = fields.argument("a name")?;
            fields.finish()?;
            let (name, parameters) = (entry.text()?, parameters(node)?);
            if KEYWORDS.contains(&name) || definitions.contains_key(name) {
                return Err(entry.span.problem(format!("`{name}` already names a node")).remedy("choose another name"));
            }
            let definition = if node.name == "template" {
                Definition::Template(Template { name, parameters, slots: slots(node)?, body: &node.children })
            } else if let Some(stray) = node.children.iter().find(|child| child.name != "param") {
                return Err(stray.span.unknown("part of an action", &stray.name, ["param"]));
            } else {
                Definition::Action(declare_action(name, &parameters, entry.span, library)?, parameters)
            };
            definitions.insert(name, definition);
        }
        Ok(Self(definitions))
    }
}

/// Several files may declare one action, if they agree about it.
fn declare_action(name: &str, parameters: &[Parameter], span: Span, library: &mut Library) -> Parsed<ActionId> {
    let parameters = parameters.iter().map(|each| (library.names.intern(each.name), each.value_type)).collect();
    let action = Action { name: library.names.intern(name), parameters };
    match library.actions.iter().position(|known| known.name == action.name) {
        Some(index) if library.actions[index] == action => Ok(ActionId::at(index)),
        Some(_) => Err(span
            .problem(format!("another file declares `{name}` with other parameters"))
            .remedy("give them the same names, types and order in both")),
        None if library.actions.len() == MAX_ACTIONS => {
            Err(span.past_limit(format!("a world holds at most {MAX_ACTIONS} actions")))
        }
        None => {
            library.actions.push(action);
            Ok(ActionId::at(library.actions.len() - 1))
        }
    }
}

fn parameters(definition: &kdl::Node) -> Parsed<Vec<Parameter<'_>>> {
    let mut parameters: Vec<Parameter> = Vec::new();
    for node in definition.children.iter().filter(|child| child.name == "param") {
        let mut fields = Fields::of(node);
        let name = new_name(&mut fields, parameters.iter().map(|earlier| earlier.name).chain(["if", "when"]))?;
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
        if parameters.len() == MAX_PARAMETERS {
            return Err(node.span.past_limit(format!("a definition has at most {MAX_PARAMETERS} parameters")));
        }
        parameters.push(Parameter {
            name,
            value_type,
            fallback: default.map_or(Fallback::Required, Fallback::Written),
        });
    }
    Ok(parameters)
}

fn slots(template: &kdl::Node) -> Parsed<Vec<&str>> {
    let mut slots = Vec::new();
    for node in template.children.iter().filter(|child| child.name == "slot") {
        if slots.len() == MAX_PARAMETERS {
            return Err(node.span.past_limit(format!("a template has at most {MAX_PARAMETERS} slots")));
        }
        let mut fields = Fields::of(node);
        slots.push(new_name(&mut fields, slots.iter().copied())?);
        fields.finish_leaf()?;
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
