//! Reading a node's arguments and properties, so that none is silently ignored.

use std::ops::RangeInclusive;

use super::kdl::{Entry, Node, Value};
use super::{Parsed, Span};

/// Hands out the entries of a node. [`Self::finish`] refuses those that nobody asked for.
#[derive(Clone)]
pub(crate) struct Fields<'a> {
    node: &'a Node,
    /// The entry from which to look for the next argument.
    next: usize,
    asked: Vec<&'a str>,
}

impl<'a> Fields<'a> {
    pub(crate) fn of(node: &'a Node) -> Self {
        Self { node, next: 0, asked: Vec::new() }
    }

    pub(crate) fn optional_argument(&mut self) -> Option<&'a Entry> {
        while let Some(entry) = self.node.entries.get(self.next) {
            self.next += 1;
            if entry.key.is_none() {
                return Some(entry);
            }
        }
        None
    }

    /// The next argument. `what` completes "`node` needs ...".
    pub(crate) fn argument(&mut self, what: &str) -> Parsed<&'a Entry> {
        self.optional_argument().ok_or_else(|| self.node.span.problem(format!("`{}` needs {what}", self.node.name)))
    }

    /// The last property of that name, as KDL has it.
    pub(crate) fn property(&mut self, key: &'a str) -> Option<&'a Entry> {
        self.asked.push(key);
        self.node.entries.iter().rfind(|entry| entry.key.as_deref() == Some(key))
    }

    pub(crate) fn number(&mut self, key: &'a str, range: RangeInclusive<f64>) -> Parsed<Option<f64>> {
        self.property(key).map(|entry| entry.number_in(range)).transpose()
    }

    /// Ends the reading of a node that may have children.
    pub(crate) fn finish(&mut self) -> Parsed<()> {
        let name = &self.node.name;
        if let Some(extra) = self.optional_argument() {
            let remedy = "remove it, or start a new line or write `;` before the next node";
            return Err(extra.span.problem(format!("`{name}` has one argument too many")).remedy(remedy));
        }
        for entry in &self.node.entries {
            if let Some(key) = entry.key.as_deref().filter(|key| !self.asked.contains(key)) {
                let span = Span::new(entry.key_start, entry.span.end);
                return Err(span.unknown(&format!("`{name}` property"), key, self.asked.iter().copied()));
            }
        }
        Ok(())
    }

    /// Ends the reading of a node that takes no children.
    pub(crate) fn finish_leaf(&mut self) -> Parsed<()> {
        let node = self.node;
        self.finish()?;
        match node.children.first() {
            Some(child) => Err(child.span.problem(format!("`{}` takes no nodes inside it", node.name))),
            None => Ok(()),
        }
    }
}

impl Entry {
    pub(crate) fn text(&self) -> Parsed<&str> {
        match &self.value {
            Value::Text(text) => Ok(text),
            _ => Err(self.span.problem("expected a name or a string").remedy("put it in double quotes")),
        }
    }

    /// What this name stands for among the `choices`, each of which is a `what`.
    pub(crate) fn one_of<'a, T>(
        &self,
        what: &str,
        choices: impl IntoIterator<Item = (&'a str, T)> + Clone,
    ) -> Parsed<T> {
        let name = self.text()?;
        let chosen = choices.clone().into_iter().find(|(choice, _)| *choice == name).map(|(_, meaning)| meaning);
        chosen.ok_or_else(|| self.span.unknown(what, name, choices.into_iter().map(|(choice, _)| choice)))
    }

    pub(crate) fn number_in(&self, range: RangeInclusive<f64>) -> Parsed<f64> {
        match self.value {
            Value::Number(number) if range.contains(&number) => Ok(number),
            Value::Number(_) => {
                let remedy = format!("it must be from {} to {}", range.start(), range.end());
                Err(self.span.problem("this number is out of range").remedy(remedy))
            }
            _ => Err(self.span.problem("expected a number").remedy("write it without quotes, as in 1.5")),
        }
    }

    pub(crate) fn flag(&self) -> Parsed<bool> {
        match self.value {
            Value::Bool(flag) => Ok(flag),
            _ => Err(self.span.problem("expected #true or #false")),
        }
    }
}
