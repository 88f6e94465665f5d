//! Runs a query by branch and bound. Arithmetic is done for every candidate, which gives each the most that it could
//! score. Look-ups, rays and paths then go to the most promising in turn, until none that is left could win. So the
//! answer is that of testing everything, unless the budget runs out.

use super::candidates::generate;
use super::measure::{Effort, Gauge, SNAP_RANGE};
use super::{Battlefield, Candidate, Clause, Measure, TacticalQuery, TacticalSearch, Verdict};
use crate::search::Queue;

/// A clause that filters or scores.
#[derive(Clone, Copy)]
pub(super) struct Test {
    clause: u8,
    effort: Effort,
    /// Its share of the score; zero for a filter.
    weight: f64,
}

impl Battlefield<'_> {
    /// The query must be sound. The answer is left in `scratch`.
    pub(crate) fn run(&self, query: &TacticalQuery, scratch: &mut TacticalSearch) {
        let TacticalSearch { candidates, chosen, tests, values, queue, zones, search, path, .. } = scratch;
        candidates.clear();
        chosen.clear();
        let Some(body) = self.mesh.size_of(query.asker.unit) else { return };
        let ground = self.mesh.nearest_for(query.asker.unit, query.asker.position, SNAP_RANGE);
        let island = ground.and_then(|place| self.mesh.island_of(place));
        let mut gauge = Gauge { field: self, query, body, island, spent: 0, last_walk: None, search, path };
        scratch.was_cut_short = false;
        for ((first_clause, option), number) in query.options().zip(0..) {
            let first = candidates.len();
            for (clause, index) in option.iter().zip(first_clause as u8..) {
                let before = candidates.len();
                generate(self, &query.asker, clause, zones, candidates);
                candidates[before..].iter_mut().for_each(|it| (it.generator, it.option) = (index, number));
            }
            list_tests(option, first_clause, tests);
            values.clear();
            values.resize(tests.len() * (candidates.len() - first), f32::NAN);
            let is_scored = tests.iter().any(|test| test.weight > 0.0);
            let mut contest =
                Contest { gauge: &mut gauge, candidates: &mut candidates[first..], tests, values, chosen, is_scored };
            scratch.was_cut_short |= contest.hold(queue);
            contest.give_verdicts();
            if !chosen.is_empty() {
                chosen.iter_mut().for_each(|index| *index += first as u32);
                break;
            }
        }
        scratch.spent = gauge.spent;
    }

    /// Whether a candidate that the query once chose still has ground, and meets what its option requires of sight and
    /// of facing. The other clauses are often about where the asker was, and so are not asked again.
    pub(crate) fn still_holds(&self, query: &TacticalQuery, held: &Candidate, scratch: &mut TacticalSearch) -> bool {
        let TacticalSearch { search, path, .. } = scratch;
        let Some(body) = self.mesh.size_of(query.asker.unit) else { return false };
        let query = &TacticalQuery { claim_radius: None, budget: u32::MAX, ..*query };
        let mut gauge = Gauge { field: self, query, body, island: None, spent: 0, last_walk: None, search, path };
        let option = query.options().nth(held.option.into()).map_or(&[][..], |(_, option)| option);
        gauge.objection(held).is_none()
            && option.iter().all(|clause| match clause {
                Clause::Require { measure, min, max }
                    if measure.effort() == Effort::Rays || matches!(measure, Measure::Facing { .. }) =>
                {
                    gauge.measure(measure, held, f64::INFINITY).is_some_and(|value| (*min..=*max).contains(&value))
                }
                _ => true,
            })
    }
}

/// The cheapest first, and of those the filters.
fn list_tests(option: &[Clause], first_clause: usize, tests: &mut Vec<Test>) {
    tests.clear();
    tests.extend(option.iter().zip(first_clause as u8..).filter_map(|(line, clause)| match line {
        Clause::Require { measure, .. } => Some(Test { clause, effort: measure.effort(), weight: 0.0 }),
        &Clause::Score { measure, weight, .. } if weight > 0.0 => {
            Some(Test { clause, effort: measure.effort(), weight })
        }
        _ => None,
    }));
    let total: f64 = tests.iter().map(|test| test.weight).sum();
    tests.iter_mut().filter(|test| test.weight > 0.0).for_each(|test| test.weight /= total);
    tests.sort_unstable_by_key(|test| (test.effort, test.weight > 0.0, test.clause));
}

/// One option of a query, under way. A candidate that is still in it has the verdict `Tied`.
struct Contest<'a, 'b> {
    gauge: &'a mut Gauge<'b>,
    candidates: &'a mut [Candidate],
    tests: &'a [Test],
    /// By candidate and test. Until a test is run, the least that it could measure.
    values: &'a mut [f32],
    chosen: &'a mut Vec<u32>,
    is_scored: bool,
}

impl Contest<'_, '_> {
    /// Says whether the budget cut it short.
    fn hold(&mut self, queue: &mut Queue) -> bool {
        queue.clear();
        for index in 0..self.candidates.len() {
            if self.open(index) {
                queue.push(self.rank(index).0, index as u32);
            }
        }
        let (wanted, mut was_cut_short) = (self.gauge.query.wanted as usize, false);
        while let Some((handicap, index)) = queue.pop() {
            let to_beat = self.chosen.get(wanted - 1).map(|&last| self.rank(last as usize));
            let can_win = |rank| to_beat.is_none_or(|to_beat| rank < to_beat);
            if !can_win((handicap, index)) {
                break;
            }
            let (index, is_new) = (index as usize, self.next_effort(index as usize) <= Some(Effort::LookUp));
            while self.next_effort(index) == Some(Effort::LookUp) && self.test(index) {}
            if self.candidates[index].verdict != Verdict::Tied {
                continue;
            }
            if is_new && self.rank(index).0 > handicap {
                // Look-ups are cheap enough to find the true favourite before any ray is spent.
                queue.push(self.rank(index).0, index as u32);
                continue;
            }
            if let Some(objection) = self.gauge.objection(&self.candidates[index]) {
                self.candidates[index].verdict = objection;
                continue;
            }
            while self.next_effort(index).is_some() && can_win(self.rank(index)) && self.test(index) {}
            was_cut_short |= self.candidates[index].verdict == Verdict::OverBudget;
            if self.candidates[index].verdict == Verdict::Tied && can_win(self.rank(index)) {
                let place = self.chosen.partition_point(|&other| self.rank(other as usize) < self.rank(index));
                self.chosen.truncate(wanted - 1);
                self.chosen.insert(place, index as u32);
            }
        }
        was_cut_short
    }

    /// The less, the better.
    fn rank(&self, index: usize) -> (f32, u32) {
        let candidate = &self.candidates[index];
        let nearness = || candidate.position.distance(self.gauge.query.asker.position) as f32;
        (if self.is_scored { (1.0 - candidate.score).max(0.0) } else { nearness() }, index as u32)
    }

    fn next_effort(&self, index: usize) -> Option<Effort> {
        self.tests.get(usize::from(self.candidates[index].tested)).map(|test| test.effort)
    }

    /// Does what is free. Says whether the candidate is still in.
    #[inline]
    fn open(&mut self, index: usize) -> bool {
        self.candidates[index].score = 1.0;
        while self.next_effort(index) == Some(Effort::Arithmetic) {
            if !self.test(index) {
                return false;
            }
        }
        let (candidate, clauses) = (&mut self.candidates[index], self.gauge.query.clauses);
        for (at, test) in self.tests.iter().enumerate().filter(|(_, test)| test.effort == Effort::Paths) {
            match &clauses[usize::from(test.clause)] {
                Clause::Require { measure, max, .. } if measure.least(candidate) > *max => {
                    candidate.verdict = Verdict::Failed { clause: test.clause, value: measure.least(candidate) as f32 };
                    return false;
                }
                Clause::Score { measure, response, .. } => {
                    let least = measure.least(candidate);
                    candidate.score -= (test.weight * (1.0 - response.most_from(least))) as f32;
                    self.values[index * self.tests.len() + at] = if least > f64::MIN { least as f32 } else { f32::NAN };
                }
                _ => {}
            }
        }
        true
    }

    /// Runs the candidate's next test, and says whether it is still in.
    #[inline]
    fn test(&mut self, index: usize) -> bool {
        let candidate = &mut self.candidates[index];
        let (at, clauses) = (usize::from(candidate.tested), self.gauge.query.clauses);
        let Test { clause, weight, effort } = self.tests[at];
        let line @ (Clause::Require { measure, .. } | Clause::Score { measure, .. }) = &clauses[usize::from(clause)]
        else {
            return false;
        };
        let enough = if let Clause::Require { min, max: f64::INFINITY, .. } = *line { min } else { f64::INFINITY };
        let Some(value) = self.gauge.measure(measure, candidate, enough) else {
            candidate.verdict = Verdict::OverBudget;
            return false;
        };
        (candidate.tested, self.values[index * self.tests.len() + at]) = (candidate.tested + 1, value as f32);
        match line {
            Clause::Require { min, max, .. } if !(*min..=*max).contains(&value) => {
                candidate.verdict = Verdict::Failed { clause, value: value as f32 };
                return false;
            }
            Clause::Score { response, .. } => {
                let hoped = if effort == Effort::Paths { response.most_from(measure.least(candidate)) } else { 1.0 };
                candidate.score = (candidate.score - (weight * (hoped - response.at(value))) as f32).max(0.0);
            }
            _ => {}
        }
        true
    }

    /// Ranks the chosen. Why the others scored less is left to [`TacticalSearch::explain`].
    fn give_verdicts(&mut self) {
        for (&index, rank) in self.chosen.iter().zip(0..) {
            self.candidates[index as usize].verdict = Verdict::Chosen { rank };
        }
    }
}

impl TacticalSearch {
    /// Finds, for each candidate that merely scored less, the clause at which it lost most to the last one chosen.
    pub(crate) fn explain(&mut self, clauses: &[Clause]) {
        let Some(&last) = self.chosen.last().filter(|_| !self.tests.is_empty()) else { return };
        let (tests, first) = (&self.tests, self.candidates.len() - self.values.len() / self.tests.len());
        let row = |index: usize| &self.values[(index - first) * tests.len()..][..tests.len()];
        let to_beat = self.candidates[last as usize].score;
        for (index, candidate) in self.candidates.iter_mut().enumerate().skip(first) {
            if candidate.verdict != Verdict::Tied || candidate.score >= to_beat {
                continue;
            }
            let loss = |(at, test): (usize, &Test)| {
                let Clause::Score { response, .. } = &clauses[usize::from(test.clause)] else { return None };
                let [own, winners] = [index, last as usize].map(|index| row(index)[at]);
                let share =
                    if at < candidate.tested.into() { response.at(own.into()) } else { response.most_from(own.into()) };
                (!own.is_nan()).then(|| (test.weight * (response.at(winners.into()) - share), test.clause, own))
            };
            let worst = tests.iter().enumerate().filter_map(loss).max_by(|a, b| a.0.total_cmp(&b.0));
            if let Some((_, clause, value)) = worst {
                candidate.verdict = Verdict::Outscored { clause, value };
            }
        }
    }
}
