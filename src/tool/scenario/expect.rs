//! Expectations: reading them, and judging them step by step.

use super::frame::{AgentFrame, Frame};
use super::read::{Roll, moment, point};
use super::{RATE, ROUNDING, Scenario};
use crate::geometry::DVec3;
use crate::text::kdl::{Entry, Node, Value};
use crate::text::{Fields, Parsed, Span, line_ends};

/// How many changes of behaviour a failure recounts.
const HISTORY: usize = 6;
/// Metres.
const DEFAULT_NEARNESS: f64 = 0.5;

pub(super) enum Claim {
    Running(Entry),
    Never(Entry),
    Sees(usize),
    Near(DVec3, f64),
}

pub(super) struct Expectation {
    span: Span,
    pub actor: usize,
    pub claim: Claim,
    /// The claim must hold in some step from the one to the other, or for `never` in all of them.
    from: f64,
    until: f64,
}

/// How an expectation turned out.
pub(crate) struct Verdict {
    pub line: usize,
    /// As it was written.
    pub expectation: String,
    /// What happened instead, if it was not met.
    pub failure: Option<String>,
}

impl Expectation {
    pub(super) fn read(node: &Node, fields: &mut Fields, roll: &Roll, duration: f64) -> Parsed<Self> {
        let actor = roll.find(fields.argument("an agent")?)?;
        let mut claims = Vec::new();
        claims.extend(fields.property("running").cloned().map(Claim::Running));
        claims.extend(fields.property("never").cloned().map(Claim::Never));
        claims.extend(fields.property("sees").map(|other| roll.find(other)).transpose()?.map(Claim::Sees));
        if let Some(word) = fields.optional_argument() {
            word.one_of("claim", [("near", ())])?;
            claims.push(Claim::Near(point(fields)?, fields.number("within", 0.0..=1e9)?.unwrap_or(DEFAULT_NEARNESS)));
        }
        let mut time = |key| fields.property(key).map(|entry| moment(entry, duration)).transpose();
        let (at, from, by) = (time("at")?, time("from")?, time("by")?);
        fields.finish()?;
        let (Some(claim), None) = (claims.pop(), claims.pop()) else {
            return Err(node.span.problem("`expect` needs exactly one of running=, never=, sees= and `near x y z`"));
        };
        let step_at = |time: f64| (time * RATE - ROUNDING).ceil().max(1.0) / RATE;
        let (from, until) = match (at, from.or(by)) {
            (Some(at), None) => (step_at(at), step_at(at)),
            (Some(_), Some(_)) => return Err(node.span.problem("at= cannot be given with from= or by=")),
            (None, _) => (step_at(from.unwrap_or(0.0)), by.unwrap_or(step_at(duration))),
        };
        if from > until + ROUNDING {
            return Err(node.span.problem("there is no step between from= and by="));
        }
        let end = node.entries.last().map_or(node.span.end, |entry| entry.span.end);
        Ok(Self { span: Span::new(node.span.start, end), actor, claim, from, until })
    }

    /// Whether this step shows the node, the enemy or the place.
    fn is_shown_by(&self, agent: &AgentFrame, entered: &[(usize, &str)]) -> bool {
        match &self.claim {
            Claim::Running(node) | Claim::Never(node) => {
                let is_it = |name: &str| matches!(&node.value, Value::Text(text) if text == name);
                let passed_through = || entered.iter().any(|&(actor, name)| actor == self.actor && is_it(name));
                agent.running.iter().any(|name| is_it(name)) || passed_through()
            }
            Claim::Sees(other) => agent.sees == Some(*other),
            Claim::Near(point, within) => agent.position.distance(*point) <= *within,
        }
    }
}

#[derive(Clone, Default)]
struct Finding {
    is_settled: bool,
    failure: Option<String>,
    /// When the agent took up each branch, latest last.
    history: Vec<(f64, String)>,
}

pub(super) struct Judge<'a> {
    scenario: &'a Scenario,
    findings: Vec<Finding>,
}

impl<'a> Judge<'a> {
    pub(super) fn new(scenario: &'a Scenario) -> Self {
        Self { scenario, findings: vec![Finding::default(); scenario.expectations.len()] }
    }

    /// `entered` has every node entered in this step, with its actor.
    pub(super) fn watch(&mut self, frame: &Frame, entered: &[(usize, &str)]) {
        let open = self.scenario.expectations.iter().zip(&mut self.findings).filter(|(_, finding)| !finding.is_settled);
        for (expectation, finding) in open {
            let agent = frame.agents.binary_search_by_key(&expectation.actor, |agent| agent.index).ok();
            let agent = agent.map(|found| &frame.agents[found]);
            finding.record(frame.time, agent.map(|agent| agent.running.join(" > ")).unwrap_or_default());
            if frame.time + ROUNDING < expectation.from {
                continue;
            }
            let is_shown = agent.is_some_and(|agent| expectation.is_shown_by(agent, entered));
            finding.is_settled = is_shown || frame.time + 1.0 / RATE > expectation.until + ROUNDING;
            if finding.is_settled && is_shown == matches!(expectation.claim, Claim::Never(_)) {
                let state = agent.map_or("had been removed".into(), |agent| describe(agent, self.scenario));
                let name = &self.scenario.actors[expectation.actor].name;
                finding.failure = Some(format!("at {:.2} s {name} {state}{}", frame.time, finding.recount()));
            }
        }
    }

    pub(super) fn verdicts(self) -> Vec<Verdict> {
        let (text, mut line, mut counted_to) = (&self.scenario.text, 1, 0);
        let verdict = |(Expectation { span, .. }, finding): (&Expectation, Finding)| {
            line += line_ends(&text[std::mem::replace(&mut counted_to, span.start)..span.start]).count();
            Verdict { line, expectation: text[span.start..span.end].into(), failure: finding.failure }
        };
        self.scenario.expectations.iter().zip(self.findings).map(verdict).collect()
    }
}

impl Finding {
    fn record(&mut self, time: f64, branch: String) {
        if !branch.is_empty() && self.history.last().is_none_or(|(_, last)| *last != branch) {
            self.history.drain(..self.history.len().saturating_sub(HISTORY - 1));
            self.history.push((time, branch));
        }
    }

    fn recount(&self) -> String {
        self.history.iter().map(|(time, branch)| format!("\n  from {time:.2} s it ran {branch}")).collect()
    }
}

fn describe(agent: &AgentFrame, scenario: &Scenario) -> String {
    let DVec3 { x, y, z } = agent.position;
    let seen = agent.sees.map_or("nobody", |other| &scenario.actors[other].name);
    let running = agent.running.last().map_or(String::new(), |leaf| format!("running {leaf} "));
    format!("was {running}at ({x:.2}, {y:.2}, {z:.2}), {}, and saw {seen}", super::frame::status_words(agent.status))
}
