//! The names in a scenario. They are gathered before any line is read, so the order of lines does not matter.

use std::collections::BTreeMap;

use super::things::THINGS;
use crate::text::kdl::{Entry, Node};
use crate::text::{Fields, Parsed};

/// Each name's index among those of its sort.
#[derive(Default)]
pub(super) struct Roll<'a> {
    agents: BTreeMap<&'a str, usize>,
    units: BTreeMap<&'a str, usize>,
    /// Each with the line that makes it.
    things: BTreeMap<&'a str, (usize, &'a str)>,
}

fn look_up(names: &BTreeMap<&str, usize>, what: &str, entry: &Entry) -> Parsed<usize> {
    let name = entry.text()?;
    names.get(name).copied().ok_or_else(|| entry.span.unknown(what, name, names.keys().copied()))
}

impl<'a> Roll<'a> {
    pub(super) fn of(nodes: &'a [Node]) -> Parsed<Self> {
        let mut roll = Self::default();
        for (kind, article, names) in [("agent", "an", &mut roll.agents), ("unit", "a", &mut roll.units)] {
            for node in nodes.iter().filter(|node| node.name == kind) {
                let name = Fields::of(node).argument("a name")?;
                if names.insert(name.text()?, names.len()).is_some() {
                    return Err(name
                        .span
                        .problem(format!("there is already {article} {kind} called `{}`", name.text()?)));
                }
            }
        }
        let orders = nodes.iter().filter(|node| node.name == "after").flat_map(|node| &node.children);
        for node in nodes.iter().chain(orders).filter(|node| THINGS.contains(&&*node.name)) {
            let entry = Fields::of(node).argument("a name")?;
            let (name, next) = (entry.text()?, roll.things.len());
            let kind = roll.things.entry(name).or_insert((next, &node.name)).1;
            let holder = if roll.agents.contains_key(name) { "agent" } else { kind };
            if holder != node.name {
                return Err(entry.span.problem(format!("the {holder} `{name}` already has that name")));
            }
        }
        Ok(roll)
    }

    pub(super) fn get(&self, name: &str) -> Option<usize> {
        self.agents.get(name).copied()
    }

    pub(super) fn find(&self, entry: &Entry) -> Parsed<usize> {
        look_up(&self.agents, "agent", entry)
    }

    pub(super) fn unit(&self, entry: &Entry) -> Parsed<usize> {
        look_up(&self.units, "unit", entry)
    }

    /// A thing of one of those kinds.
    pub(super) fn thing(&self, entry: &Entry, kinds: &[&str]) -> Parsed<usize> {
        let (name, fits) = (entry.text()?, |(_, kind): &&(usize, &str)| kinds.contains(kind));
        let known = self.things.iter().filter(|(_, thing)| fits(thing)).map(|(name, _)| *name);
        let unknown = || entry.span.unknown(if let [kind] = kinds { kind } else { "thing" }, name, known);
        self.things.get(name).filter(fits).map(|(index, _)| *index).ok_or_else(unknown)
    }

    /// By index.
    pub(super) fn thing_names(&self) -> Vec<String> {
        let by_index: BTreeMap<_, _> = self.things.iter().map(|(name, (index, _))| (index, name.to_string())).collect();
        by_index.into_values().collect()
    }
}
