//! Dijkstra's search over the states that steps lead to, on the stack.
//!
//! A state is not stored. It is known by a hash, and is brought back by taking its steps again.

use super::{Impasse, MAX_BUDGET, MAX_LENGTH, MAX_VARIABLES, Plan, Planner};
use crate::decision::Thinker;
use crate::geometry::Random;
use crate::text::expression::Datum;

type State = [u64; MAX_VARIABLES];

#[derive(Clone, Copy, Default)]
struct Visit {
    fingerprint: u64,
    cost: f64,
    parent: u16,
    step: u8,
    length: u8,
    /// One more than the index of the next visit in its bucket.
    next: u16,
}

/// The states found so far.
struct Frontier<const N: usize> {
    visits: [Visit; N],
    count: usize,
    buckets: [u16; N],
    open: [u16; N],
    open_count: usize,
}

impl<const N: usize> Frontier<N> {
    /// False if the state is new and there is no room. As no cost is negative, a closed state is never bettered.
    fn offer(&mut self, visit: Visit, budget: usize) -> bool {
        let bucket = &mut self.buckets[(visit.fingerprint % N as u64) as usize];
        let mut link = *bucket;
        while let Some(known) = usize::from(link).checked_sub(1).map(|index| &mut self.visits[index]) {
            if known.fingerprint == visit.fingerprint {
                if visit.cost < known.cost {
                    *known = Visit { next: known.next, ..visit };
                }
                return true;
            }
            link = known.next;
        }
        if self.count == budget {
            return false;
        }
        self.visits[self.count] = Visit { next: std::mem::replace(bucket, self.count as u16 + 1), ..visit };
        self.open[self.open_count] = self.count as u16;
        (self.count, self.open_count) = (self.count + 1, self.open_count + 1);
        true
    }

    /// The cheapest open state, and of those the first found. Costs are not negative, so their bits sort as they do.
    fn take(&mut self) -> Option<usize> {
        let key = |&at: &usize| (self.visits[usize::from(self.open[at])].cost.to_bits(), self.open[at]);
        let at = (0..self.open_count).min_by_key(key)?;
        self.open_count -= 1;
        self.open.swap(at, self.open_count);
        Some(self.open[self.open_count].into())
    }

    fn steps_to(&self, index: usize) -> [u8; MAX_LENGTH] {
        let (mut steps, mut visit) = ([0; MAX_LENGTH], self.visits[index]);
        while visit.length > 0 {
            steps[usize::from(visit.length) - 1] = visit.step + 1;
            visit = self.visits[usize::from(visit.parent)];
        }
        steps
    }
}

impl Planner {
    fn capture(&self, thinker: &Thinker) -> State {
        let mut state = State::default();
        state.iter_mut().zip(&self.variables).for_each(|(word, &variable)| *word = thinker.read(variable).id());
        state
    }

    fn restore(&self, thinker: &mut Thinker, state: &State) {
        for (&variable, &word) in self.variables.iter().zip(state) {
            if thinker.read(variable).id() != word {
                thinker.suppose(variable, Datum::from_id(word));
            }
        }
    }

    pub(super) fn fingerprint(&self, thinker: &Thinker) -> u64 {
        self.variables.iter().fold(0, |hash, &variable| Random::new(hash ^ thinker.read(variable).id()).next_u64())
    }

    /// Every effect of a step reads the state from before it.
    pub(super) fn affect(&self, thinker: &mut Thinker, step: usize, is_real: bool) {
        let (effects, mut values) = (&self.steps[step].effects, State::default());
        values.iter_mut().zip(effects).for_each(|(value, effect)| *value = thinker.sample(&effect.value).id());
        for (effect, value) in effects.iter().zip(values.map(Datum::from_id)) {
            if !is_real {
                thinker.suppose(effect.variable, value);
            } else if effect.is_applied {
                thinker.write(effect.variable, value);
            }
        }
    }

    /// Supposes that a step whose needs hold is taken, and gives its cost. One that is running is not asked whether it
    /// could start, since it may itself hold the token that it needs.
    fn try_step(&self, thinker: &mut Thinker, step: usize, running: Option<usize>) -> Option<f64> {
        (running == Some(step) || thinker.could_start(self.steps[step].node)).then(|| {
            let cost = thinker.sample(&self.steps[step].cost).number().max(0.0);
            self.affect(thinker, step, false);
            cost
        })
    }

    /// The plan with its cost from here, if it still reaches its goal.
    pub(super) fn rehearse(&self, thinker: &mut Thinker, plan: Plan, running: Option<usize>) -> Option<Plan> {
        let start = self.capture(thinker);
        let cost = plan.steps().try_fold(0.0, |cost, step| {
            self.all_hold(thinker, &self.steps[step].needs).then_some(())?;
            Some(cost + self.try_step(thinker, step, running)?)
        });
        let cost = cost.filter(|_| self.all_hold(thinker, &self.goals[plan.goal].needs));
        self.restore(thinker, &start);
        Some(Plan { cost: cost?, ..plan })
    }

    pub(super) fn search(
        &self,
        thinker: &mut Thinker,
        goal: usize,
        failed: u64,
        running: Option<usize>,
    ) -> Result<Plan, Impasse> {
        let (start, steps) = (self.capture(thinker), self.goals[goal].steps & !failed);
        let explore = if self.budget <= 256 { Self::explore::<256> } else { Self::explore::<MAX_BUDGET> };
        let found = explore(self, thinker, (goal, steps), &start, running);
        self.restore(thinker, &start);
        found
    }

    #[inline(never)]
    fn explore<const N: usize>(
        &self,
        thinker: &mut Thinker,
        (goal, allowed): (usize, u64),
        start: &State,
        running: Option<usize>,
    ) -> Result<Plan, Impasse> {
        let mut frontier =
            Frontier { visits: [Visit::default(); N], count: 0, buckets: [0; N], open: [0; N], open_count: 0 };
        frontier.offer(Visit { fingerprint: self.fingerprint(thinker), ..Visit::default() }, self.budget);
        let (mut met, mut is_cut_short) = (0u128, false);
        let mut all_hold = |thinker: &mut Thinker, needs: &std::ops::Range<usize>| {
            let holding = needs.clone().filter(|&need| thinker.holds(self.needs[need].condition));
            holding.inspect(|need| met |= 1 << need).count() == needs.len()
        };
        while let Some(index) = frontier.take() {
            let Visit { cost, length, .. } = frontier.visits[index];
            let plan = Plan { goal, cost, steps: frontier.steps_to(index) };
            self.restore(thinker, start);
            plan.steps().for_each(|step| self.affect(thinker, step, false));
            if all_hold(thinker, &self.goals[goal].needs) && length > 0 {
                return Ok(plan);
            }
            if usize::from(length) == MAX_LENGTH {
                is_cut_short = true;
                continue;
            }
            let here = self.capture(thinker);
            for (step, it) in self.steps.iter().enumerate().filter(|(step, _)| allowed >> step & 1 == 1) {
                if all_hold(thinker, &it.needs)
                    && let Some(price) = self.try_step(thinker, step, running)
                {
                    let (fingerprint, parent, step) = (self.fingerprint(thinker), index as u16, step as u8);
                    let visit = Visit { fingerprint, cost: cost + price, parent, step, length: length + 1, next: 0 };
                    is_cut_short |= !frontier.offer(visit, self.budget);
                    self.restore(thinker, &here);
                }
            }
        }
        Err(Impasse { goal, met, is_cut_short })
    }
}
