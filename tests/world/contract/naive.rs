//! The manual's rules, followed as plainly as can be: every node has state of its own, nothing is cached, the whole
//! running tree is walked in every step, and nobody sleeps.

use std::collections::BTreeSet;

use wits::Outcome::{self, Aborted, Done, Failed};

use super::tree::*;

type Status = Option<Outcome>;

/// What can make a chooser rethink.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Change {
    Flag(usize),
    Trigger,
    Event(usize),
    AnyEvent,
    Cooled(usize),
}

#[derive(Clone, Default)]
struct Run {
    is_running: bool,
    deadline: Option<u64>,
    answer: Status,
    laps: u64,
    /// The step in which it paused, or entered a state.
    step: Option<u64>,
    /// The children that have ended or failed.
    spent: BTreeSet<usize>,
    waiting: usize,
}

/// What outlasts a run.
#[derive(Clone, Default)]
struct Kept {
    count: u64,
    cools_at: Option<u64>,
    history: usize,
}

pub struct Naive<'a> {
    nodes: &'a [Node],
    runs: Vec<Run>,
    kept: Vec<Kept>,
    pub flags: [bool; FLAGS],
    pub trigger: bool,
    pub total: f64,
    /// Each start, as None, and each end of an `act` or a `span`.
    pub log: Vec<(usize, Status)>,
    now: u64,
    step: u64,
    changes: BTreeSet<Change>,
    /// The changes that this pass responds to.
    seen: BTreeSet<Change>,
    is_first_pass: bool,
    is_event_pass: bool,
    offer: Option<usize>,
    is_resting: bool,
}

fn ending(outcome: Outcome) -> Outcome {
    if outcome == Done { Done } else { Failed }
}

impl<'a> Naive<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        let (runs, kept) = (vec![Run::default(); tree.0.len()], vec![Kept::default(); tree.0.len()]);
        let (flags, trigger, total, log, now, step, changes, seen, offer) = Default::default();
        let [is_first_pass, is_event_pass, is_resting] = [false; 3];
        Self {
            nodes: &tree.0,
            runs,
            kept,
            flags,
            trigger,
            total,
            log,
            now,
            step,
            changes,
            seen,
            is_first_pass,
            is_event_pass,
            offer,
            is_resting,
        }
    }

    pub fn toggle(&mut self, flag: usize) {
        self.flags[flag] ^= true;
        self.changes.insert(Change::Flag(flag));
    }

    pub fn set_trigger(&mut self, value: bool) {
        self.changes.extend((std::mem::replace(&mut self.trigger, value) != value).then_some(Change::Trigger));
    }

    pub fn answer(&mut self, node: usize, outcome: Outcome) {
        self.runs[node].answer = Some(outcome);
    }

    /// Time goes by a tick at a time, with a pass whenever a deadline comes, and at the end.
    pub fn step(&mut self, ticks: u64, events: &[usize]) {
        (self.step, self.is_first_pass, self.is_resting) = (self.step + 1, true, false);
        self.changes.extend(events.first().map(|_| Change::AnyEvent));
        let (start, end) = (self.now, self.now + ticks);
        for now in start..=end {
            self.now = now;
            let cooled = Vec::from_iter((0..self.nodes.len()).filter(|&node| self.kept[node].cools_at == Some(now)));
            let rings = now > start && self.runs.iter().any(|run| run.deadline == Some(now));
            if now == end || rings || !cooled.is_empty() || (self.step == 1 && now == start) {
                cooled.iter().for_each(|&node| self.kept[node].cools_at = None);
                self.changes.extend(cooled.into_iter().map(Change::Cooled));
                self.seen = std::mem::take(&mut self.changes);
                self.pass();
                self.is_first_pass = false;
            }
        }
        for &event in events {
            (self.is_event_pass, self.offer, self.is_resting) = (true, Some(event), false);
            self.seen = [Change::Event(event)].into();
            self.pass();
        }
        (self.is_event_pass, self.offer) = (false, None);
    }

    pub fn note_reload(&mut self) {
        self.changes.insert(Change::AnyEvent);
    }

    pub fn stop(&mut self) {
        self.abort(0);
    }

    fn pass(&mut self) {
        if !self.is_resting && (!self.runs[0].is_running || self.update(0).is_some()) {
            self.is_resting = self.enter(0).is_some();
        }
    }

    fn holds(&self, test: Option<Test>) -> bool {
        test.is_none_or(|test| {
            let [a, b] = test.terms.map(|(flag, wanted)| self.flags[flag] == wanted);
            if test.is_either { a || b } else { a && b }
        })
    }

    fn is_signalled(&self, spur: Spur) -> bool {
        if let Spur::Event(event) = spur { self.offer == Some(event) } else { self.trigger }
    }

    fn consume(&mut self, spur: Spur) {
        match spur {
            Spur::Event(_) => self.offer = None,
            Spur::Trigger => self.set_trigger(false),
            _ => {}
        }
    }

    fn is_test(&self, node: usize) -> bool {
        match (self.nodes[node].kind, &self.nodes[node].children[..]) {
            (Kind::Invert, &[child]) => self.is_test(child),
            (kind, _) => matches!(kind, Kind::Check),
        }
    }

    fn admits(&self, index: usize) -> bool {
        let node = &self.nodes[index];
        node.on.is_none_or(|spur| self.is_signalled(spur))
            && self.holds(node.when)
            && match node.kind {
                Kind::Limit(times) => self.kept[index].count < times,
                Kind::Cooldown(_) => self.kept[index].cools_at.is_none(),
                Kind::Invert if self.is_test(index) => !self.could_start(node.children[0]),
                Kind::Decide(test) => self.could_start(node.children[usize::from(!self.holds(Some(test)))]),
                Kind::Utility => node.children.iter().any(|&child| self.could_start(child)),
                _ => true,
            }
    }

    /// The children whose being able to start bears on their parent's.
    fn deciders(&self, index: usize) -> &'a [usize] {
        let children = &self.nodes[index].children[..];
        match self.nodes[index].kind {
            Kind::Select { .. } | Kind::Parallel("all" | "any") | Kind::Decide(_) | Kind::Utility => children,
            Kind::Invert if self.is_test(index) => children,
            Kind::Invert | Kind::Retry(_) | Kind::Span | Kind::Machine { .. } => &[],
            _ => &children[..children.iter().position(|&it| !self.is_test(it)).map_or(children.len(), |it| it + 1)],
        }
    }

    fn could_start(&self, index: usize) -> bool {
        let mut deciders = self.deciders(index).iter();
        self.admits(index)
            && match self.nodes[index].kind {
                Kind::Select { .. } => deciders.any(|&child| self.could_start(child)),
                Kind::Invert | Kind::Decide(_) | Kind::Utility => true,
                _ => deciders.all(|&child| self.could_start(child)),
            }
    }

    fn has_changed(&self, test: Option<Test>) -> bool {
        test.iter().flat_map(|test| test.terms).any(|(flag, _)| self.seen.contains(&Change::Flag(flag)))
    }

    /// Whether anything has changed that bears on whether it could start, or on its score.
    fn is_affected(&self, index: usize) -> bool {
        let node = &self.nodes[index];
        let signal =
            node.on.map(|spur| if let Spur::Event(event) = spur { Change::Event(event) } else { Change::Trigger });
        let own = if let Kind::Option { flag, .. } = node.kind { Change::Flag(flag) } else { Change::Cooled(index) };
        signal.into_iter().chain([own]).any(|change| self.seen.contains(&change))
            || self.has_changed(node.when)
            || matches!(node.kind, Kind::Decide(test) if self.has_changed(Some(test)))
            || self.deciders(index).iter().any(|&child| self.is_affected(child))
    }

    fn rethinks(&self, index: usize) -> bool {
        self.seen.contains(&Change::AnyEvent)
            || match self.nodes[index].kind {
                Kind::Decide(test) => self.has_changed(Some(test)),
                Kind::Select { is_eager: true } if self.is_first_pass => true,
                _ => self.nodes[index].children.iter().any(|&child| self.is_affected(child)),
            }
    }

    fn enter(&mut self, index: usize) -> Status {
        if !self.admits(index) {
            return Some(Failed);
        }
        self.nodes[index].on.inspect(|&spur| self.consume(spur));
        self.runs[index] = Run { is_running: true, ..Run::default() };
        match self.nodes[index].kind {
            Kind::Act | Kind::Span => self.log.push((index, None)),
            Kind::Wait(ticks) | Kind::Timeout(ticks) => self.runs[index].deadline = Some(self.now + ticks),
            Kind::Limit(_) => self.kept[index].count += 1,
            Kind::State { has_handlers: true, .. } => self.log.extend([(index, None), (index, Some(Done))]),
            Kind::Machine { .. } => self.runs[index].waiting = self.kept[index].history,
            _ => {}
        }
        self.work(index, true).inspect(|&outcome| self.exit(index, outcome))
    }

    fn update(&mut self, index: usize) -> Status {
        let status = if self.holds(self.nodes[index].when) { self.work(index, false) } else { Some(Aborted) };
        status.inspect(|&outcome| self.exit(index, outcome))
    }

    fn abort(&mut self, index: usize) {
        if self.runs[index].is_running {
            self.exit(index, Aborted);
        }
    }

    fn exit(&mut self, index: usize, outcome: Outcome) {
        self.nodes[index].children.iter().for_each(|&child| self.abort(child));
        match self.nodes[index].kind {
            Kind::Act | Kind::Span => self.log.push((index, Some(outcome))),
            Kind::State { has_handlers: true, .. } => self.log.extend([(index, None), (index, Some(Done))]),
            Kind::Cooldown(ticks @ 1..) => self.kept[index].cools_at = Some(self.now + ticks),
            Kind::Machine { .. } if outcome != Aborted => self.kept[index].history = 0,
            _ => {}
        }
        self.runs[index] = Run::default();
    }

    /// The place of the running child.
    fn running(&self, index: usize) -> Option<usize> {
        self.nodes[index].children.iter().position(|&child| self.runs[child].is_running)
    }

    fn turn(&mut self, child: usize) -> Status {
        if self.runs[child].is_running { self.update(child) } else { self.enter(child) }
    }

    fn sequence(&mut self, index: usize) -> Status {
        for &child in &self.nodes[index].children[self.running(index).unwrap_or(0)..] {
            if self.turn(child)? != Done {
                return Some(Failed);
            }
        }
        Some(Done)
    }

    fn work(&mut self, index: usize, is_entering: bool) -> Status {
        let (children, is_late) =
            (&self.nodes[index].children, self.runs[index].deadline.is_some_and(|it| it <= self.now));
        match self.nodes[index].kind {
            Kind::Act => self.runs[index].answer,
            Kind::Wait(_) => is_late.then_some(Done),
            Kind::Toggle(flag) => {
                self.toggle(flag);
                Some(Done)
            }
            Kind::Tally(by) => {
                self.kept[index].count += by;
                self.total = self.total / 2.0 + self.kept[index].count as f64;
                Some(Done)
            }
            Kind::Invert => Some(if self.sequence(index)? == Done { Failed } else { Done }),
            Kind::Timeout(_) => self.sequence(index).or(is_late.then_some(Failed)),
            Kind::Repeat(times) => self.again(index, times, Done),
            Kind::Retry(times) => self.again(index, times, Failed),
            Kind::Select { .. } => self.select(index),
            Kind::Parallel(until) => self.parallel(index, until),
            Kind::Utility => self.utility(index),
            Kind::Machine { has_history } => self.machine(index, has_history, is_entering),
            Kind::Decide(test) => {
                let running = self.running(index).filter(|_| !self.rethinks(index));
                let place = running.unwrap_or(usize::from(!self.holds(Some(test))));
                self.abort(children[1 - place]);
                self.turn(children[place]).map(ending)
            }
            _ => self.sequence(index),
        }
    }

    fn again(&mut self, index: usize, times: u64, after: Outcome) -> Status {
        while self.runs[index].step != Some(self.step) {
            let was_running = self.running(index).is_some();
            let outcome = self.sequence(index)?;
            self.runs[index].laps += 1;
            if outcome != after || self.runs[index].laps == times {
                return Some(outcome);
            }
            self.runs[index].step = (!was_running && after == Failed).then_some(self.step);
        }
        None
    }

    fn select(&mut self, index: usize) -> Status {
        let (children, mut first) = (&self.nodes[index].children, 0);
        if let Some(place) = self.running(index) {
            let better = children[..place].iter().position(|&child| self.rethinks(index) && self.could_start(child));
            first = match better {
                Some(better) => better,
                None => match self.update(children[place])? {
                    Done => return Some(Done),
                    Failed => place + 1,
                    _ => 0,
                },
            };
            self.abort(children[place]);
        }
        for &child in &children[first..] {
            if self.could_start(child) && self.enter(child)? == Done {
                return Some(Done);
            }
        }
        Some(Failed)
    }

    fn parallel(&mut self, index: usize, until: &str) -> Status {
        let (children, offer, mut is_taken, mut end) = (&self.nodes[index].children, self.offer, false, None);
        for &child in children {
            if end.is_none() && !self.runs[index].spent.contains(&child) {
                self.offer = offer;
                let status = self.turn(child).map(ending);
                is_taken |= self.offer.is_none();
                self.runs[index].spent.extend(status.map(|_| child));
                end = status
                    .filter(|&it| until == "any" || if until == "all" { it == Failed } else { child == children[0] });
            }
        }
        self.offer = offer.filter(|_| !is_taken);
        end.or((self.runs[index].spent.len() == children.len()).then_some(Done))
    }

    fn utility(&mut self, index: usize) -> Status {
        let children = &self.nodes[index].children;
        let mut running = self.running(index).map(|place| children[place]);
        let mut must_choose = running.is_none() || self.rethinks(index);
        if must_choose {
            self.runs[index].spent.clear();
        }
        loop {
            let score = |child: usize| match self.nodes[child].kind {
                _ if self.runs[index].spent.contains(&child)
                    || (running != Some(child) && !self.could_start(child)) =>
                {
                    0.0
                }
                Kind::Option { flag, weight } => weight * if self.flags[flag] { 1.0 } else { 0.5 },
                _ => unreachable!(),
            };
            let best = children
                .iter()
                .copied()
                .rev()
                .max_by(|&a, &b| score(a).total_cmp(&score(b)))
                .filter(|&it| score(it) > 0.0);
            let kept = running.filter(|&it| !must_choose || best.is_some_and(|best| score(it) + 0.125 >= score(best)));
            let Some(chosen) = kept.or(best) else { return Some(Failed) };
            running.take().filter(|&it| it != chosen).inspect(|&it| self.abort(it));
            match self.turn(chosen)? {
                Done => return Some(Done),
                Failed => drop(self.runs[index].spent.insert(chosen)),
                _ => {}
            }
            must_choose = true;
        }
    }

    fn way_out(&self, index: usize, place: usize, fits: impl Fn(Spur) -> bool) -> Option<Way> {
        let state = &self.nodes[self.nodes[index].children[place]];
        let is_final = matches!(state.kind, Kind::State { is_final: true, .. });
        let from_any =
            self.nodes[index].ways.iter().filter(|way| !is_final && (way.spur != Spur::Condition || way.to != place));
        from_any.chain(&state.ways).copied().find(|way| fits(way.spur) && self.holds(way.when))
    }

    fn way_by_condition(&self, index: usize, place: usize) -> Option<Way> {
        self.way_out(index, place, |spur| spur == Spur::Condition || (spur == Spur::Trigger && self.trigger))
    }

    /// The next state, or how the machine ends.
    fn after(&mut self, index: usize, place: usize, outcome: Outcome) -> Result<usize, Outcome> {
        let own = self.way_out(index, place, |spur| spur == if outcome == Done { Spur::Done } else { Spur::Failed });
        let way = own.or(self.way_by_condition(index, place)).ok_or(ending(outcome))?;
        self.consume(way.spur);
        Ok(way.to)
    }

    fn go(&mut self, index: usize, has_history: bool, mut place: usize) -> Status {
        let states = &self.nodes[index].children;
        self.runs[index].step = Some(self.step);
        for lap in 0..=states.len() {
            (self.runs[index].waiting, self.kept[index].history) = (place, if has_history { place } else { 0 });
            if lap < states.len() {
                let outcome = self.enter(states[place])?;
                match self.after(index, place, outcome) {
                    Ok(next) => place = next,
                    Err(outcome) => return Some(outcome),
                }
            }
        }
        None
    }

    fn machine(&mut self, index: usize, has_history: bool, is_entering: bool) -> Status {
        let is_new_step = self.runs[index].step != Some(self.step);
        if self.running(index).is_none() && (is_new_step || self.is_event_pass) {
            let status = self.go(index, has_history, self.runs[index].waiting);
            if status.is_some() || is_entering || !self.is_event_pass {
                return status;
            }
        }
        let place = self.running(index)?;
        let way = if self.is_event_pass {
            self.way_out(index, place, |spur| self.offer.map(Spur::Event) == Some(spur))
        } else {
            self.way_by_condition(index, place).filter(|_| is_new_step)
        };
        let state = self.nodes[index].children[place];
        let next = if let Some(way) = way {
            self.consume(way.spur);
            self.abort(state);
            Ok(way.to)
        } else {
            self.update(state).map(|outcome| self.after(index, place, outcome))?
        };
        next.map_or_else(Some, |next| self.go(index, has_history, next))
    }
}
