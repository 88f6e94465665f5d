//! Looks into the brains of a scenario's agents: claims about their variables and tasks, and the reasons in a failure.

use super::Scenario;
use super::frame::index_of;
use super::read::point;
use super::roll::Roll;
use super::script::Written;
use crate::decision::{Brain, Library, NodeIndex, Trace};
use crate::geometry::DVec3;
use crate::text::kdl::Entry;
use crate::text::{Fields, Parsed};
use crate::world::{AgentId, Notice, NoticeKind, Outcome, Traced, Value, ValueType, World};

/// `var=NAME` with `is=`, `above=` and `below=`, or `near`.
pub(super) struct Reading {
    pub variable: Entry,
    test: Test,
}

enum Test {
    Is(Written),
    Between(f64, f64),
    Near(DVec3, f64),
}

impl Reading {
    pub(super) fn read(variable: &Entry, fields: &mut Fields, roll: &Roll) -> Parsed<Self> {
        let (is, above, below) =
            (fields.property("is"), fields.number("above", -1e30..=1e30)?, fields.number("below", -1e30..=1e30)?);
        let test = match (is, above.or(below), fields.optional_argument()) {
            (Some(entry), None, None) => Test::Is(Written::of(entry, roll)?),
            (None, Some(_), None) => Test::Between(above.unwrap_or(f64::MIN), below.unwrap_or(f64::MAX)),
            (None, None, Some(word)) => {
                word.one_of("claim", [("near", ())])?;
                Test::Near(point(fields)?, super::claims::nearness(fields)?)
            }
            _ => return Err(variable.span.problem("var= needs one of is=, above= or below=, and `near x y z`")),
        };
        Ok(Self { variable: variable.clone(), test })
    }

    pub(super) fn check(&self, brain: &Brain, library: &Library) -> Parsed<()> {
        let declared = brain.public_variables().map(|it| (library.names.text(it.name), it.value_type));
        let value_type = self.variable.one_of("variable", declared)?;
        match &self.test {
            Test::Is(written) => written.check(&self.variable, value_type),
            Test::Between(..) if value_type == ValueType::Number => Ok(()),
            Test::Near(..) if value_type == ValueType::Position => Ok(()),
            _ => Err(self.variable.span.problem(format!("`{}` has type {value_type}", self.variable.text()?))),
        }
    }
}

/// The world just after a step.
pub(super) struct Insight<'a> {
    pub scenario: &'a Scenario,
    pub world: &'a World,
    /// By actor.
    pub ids: &'a [AgentId],
    pub traces: &'a [Traced],
    pub notices: &'a [Notice],
}

impl Insight<'_> {
    fn name(&self, id: AgentId) -> String {
        self.scenario.actors[index_of(id)].name.clone()
    }

    fn traces_of(&self, actor: usize) -> impl DoubleEndedIterator<Item = (&Brain, Trace)> {
        self.traces.iter().filter(move |(id, ..)| *id == self.ids[actor]).map(|(_, brain, trace)| (&**brain, *trace))
    }

    fn is_called(&self, brain: &Brain, node: NodeIndex, name: &str) -> bool {
        self.world.library().names.text(brain.origins[node].name) == name
    }

    /// How many nodes of that name the actor entered in this step.
    pub(super) fn entries(&self, actor: usize, name: &str) -> usize {
        let is_entry = |(brain, trace): &(&Brain, Trace)| matches!(*trace, Trace::Entered(node, _) if self.is_called(brain, node, name));
        self.traces_of(actor).filter(is_entry).count()
    }

    pub(super) fn has_task_ended(&self, actor: usize, wanted: Outcome) -> bool {
        let mut own = self.notices.iter().filter(|notice| notice.agent == self.ids[actor]);
        own.any(|notice| matches!(notice.kind, NoticeKind::TaskEnded { outcome, .. } if outcome == wanted))
    }

    fn value(&self, actor: usize, reading: &Reading) -> Option<Value> {
        self.world.get(self.ids[actor], self.world.variable(reading.variable.text().ok()?).ok()?).ok()
    }

    pub(super) fn shows(&self, actor: usize, reading: &Reading) -> bool {
        self.value(actor, reading).is_some_and(|value| match (&reading.test, value) {
            (Test::Is(Written::Number(wanted)), Value::Number(number)) => {
                (number - wanted).abs() <= 1e-9 * wanted.abs().max(1.0)
            }
            (Test::Is(Written::Word(word, _)), Value::Name(name)) => self.world.name_text(name) == Ok(word),
            (Test::Is(Written::Word(_, actor)), Value::Entity(agent)) => agent == actor.map(|actor| self.ids[actor]),
            (Test::Is(Written::Nobody), Value::Entity(agent)) => agent.is_none(),
            (Test::Is(Written::Bool(wanted)), Value::Bool(flag)) => flag == *wanted,
            (Test::Between(low, high), Value::Number(number)) => *low < number && number < *high,
            (Test::Near(point, within), Value::Position(position)) => position.distance(*point) <= *within,
            _ => false,
        })
    }

    pub(super) fn describe(&self, actor: usize, reading: &Reading) -> String {
        let value = self.value(actor, reading).map(|value| self.world.show(value, &|id| self.name(id)));
        format!("{} = {}", reading.variable.text().unwrap_or_default(), value.unwrap_or_default())
    }

    /// Why the actor took up what it is running.
    pub(super) fn cause(&self, actor: usize) -> Option<String> {
        let cause = self.world.cause(self.ids[actor])?;
        self.world.narrate(self.ids[actor], &|id| self.name(id), |narrator, _| narrator.cause(cause))
    }

    /// The last thing in this step that told against a node of that name, or against one that holds it. None if
    /// nothing did, and empty if it then ran after all.
    pub(super) fn obstacle(&self, actor: usize, name: &str) -> Option<String> {
        self.world.narrate(self.ids[actor], &|id| self.name(id), |narrator, _| {
            let brain = narrator.brain;
            let mut own =
                self.traces_of(actor).filter(|(its, _)| std::ptr::eq(*its, brain)).map(|(_, trace)| trace).peekable();
            own.peek()?;
            let wanted = (0..brain.origins.len()).filter(|&node| self.is_called(brain, node, name));
            let way: Vec<NodeIndex> = wanted.flat_map(|node| brain.lineage(node)).collect();
            own.rev().find_map(|trace| match trace {
                Trace::Entered(node, _) if way.contains(&node) => Some(String::new()),
                Trace::Refused(node, refusal) if way.contains(&node) => Some(narrator.refusal(node, refusal)),
                Trace::Scored(node, ..) if way.contains(&node) => Some(self.scores(actor, brain, node)),
                _ => None,
            })
        })?
    }

    /// The latest score of a node and of each of its siblings.
    fn scores(&self, actor: usize, brain: &Brain, node: NodeIndex) -> String {
        let mut scores: Vec<String> = Vec::new();
        for (its, trace) in self.traces_of(actor).rev() {
            let Trace::Scored(child, score, target) = trace else { continue };
            if std::ptr::eq(its, brain) && brain.origins[child].parent == brain.origins[node].parent {
                let target = target.map(|it| format!(" for {}", self.world.show(it, &|id| self.name(id))));
                let name = self.world.library().names.text(brain.origins[child].name);
                let line = format!("`{name}` {score:.2}{}", target.unwrap_or_default());
                scores.extend((!scores.contains(&line)).then_some(line));
            }
        }
        scores.reverse();
        format!("the scores were {}", scores.join(", "))
    }

    /// Where the running branch parts from the way to a node of that name.
    pub(super) fn fork(&self, actor: usize, name: &str) -> Option<String> {
        self.world.narrate(self.ids[actor], &|id| self.name(id), |narrator, words| {
            let (brain, running) = (narrator.brain, Vec::from_iter(narrator.brain.running(words)));
            let wanted = (0..brain.origins.len()).filter(|&node| self.is_called(brain, node, name));
            let turnings = wanted.filter_map(|node| brain.lineage(node).take_while(|it| !running.contains(it)).last());
            let turning =
                turnings.filter(|&node| node != Brain::ROOT).max_by_key(|&node| brain.lineage(node).count())?;
            let parent = brain.origins[turning].parent;
            let taken = running.iter().find(|&&node| node != parent && brain.origins[node].parent == parent)?;
            let [parent, taken, turning] = [parent, *taken, turning].map(|node| narrator.node(node));
            Some(format!("{parent} was running {taken} rather than {turning}"))
        })?
    }
}
