//! The arithmetic of a chain, on the stack.

/// The most states in a Markov chain.
pub const MAX_CHAIN_STATES: usize = 16;
/// The steps after which a race is a draw.
const LONGEST_RACE: usize = 1000;

pub(super) type Row = [f64; MAX_CHAIN_STATES];

/// Each row sums to 1.
#[derive(Clone)]
pub(super) struct Matrix {
    pub size: usize,
    pub rows: [Row; MAX_CHAIN_STATES],
}

fn certainty(state: usize) -> Row {
    std::array::from_fn(|it| f64::from(it == state))
}

impl Matrix {
    fn step(&self, chances: &Row) -> Row {
        let mut next = Row::default();
        for (row, chance) in self.rows[..self.size].iter().zip(chances) {
            next[..self.size].iter_mut().zip(row).for_each(|(sum, onward)| *sum += chance * onward);
        }
        next
    }

    /// Rows are brought back to 1, since squaring doubles their error.
    fn squared(&self) -> Self {
        let mut squared = self.clone();
        for row in &mut squared.rows[..self.size] {
            let next = self.step(row);
            let sum: f64 = next.iter().sum();
            *row = next.map(|chance| chance / sum);
        }
        squared
    }

    pub(super) fn forecast(mut self, from: usize, mut steps: u32) -> Row {
        let mut chances = certainty(from);
        while steps as usize > 2 * self.size {
            chances = if steps % 2 == 1 { self.step(&chances) } else { chances };
            (self, steps) = (self.squared(), steps / 2);
        }
        (0..steps).fold(chances, |chances, _| self.step(&chances)).map(|chance| chance.min(1.0))
    }

    /// The mean, which is infinite unless `to` is sure to come. The other states are taken out one by one, which
    /// needs no subtraction (Grassmann, Taksar and Heyman, 1985).
    pub(super) fn steps_until(mut self, from: usize, to: usize) -> f64 {
        if from == to {
            return 0.0;
        }
        let mut times = [1.0; MAX_CHAIN_STATES];
        for gone in (0..self.size).filter(|&state| state != from && state != to) {
            let mut exits = std::mem::take(&mut self.rows[gone]);
            exits[gone] = 0.0;
            let (leaving, stay): (f64, f64) = (exits.iter().sum(), times[gone]);
            for (row, time) in self.rows.iter_mut().zip(&mut times).filter(|(row, _)| row[gone] > 0.0) {
                let visits = std::mem::take(&mut row[gone]) / leaving;
                *time += visits * stay;
                if visits.is_finite() {
                    row.iter_mut().zip(exits).for_each(|(chance, exit)| *chance += visits * exit);
                }
            }
        }
        times[from] / self.rows[from][to]
    }

    /// The chance that this chain comes to its last state in fewer steps than `rival` comes to its own.
    pub(super) fn beats(&self, from: usize, rival: &Self, rival_from: usize) -> f64 {
        let (mut own, mut other, mut won) = (certainty(from), certainty(rival_from), 0.0);
        for _ in 0..=LONGEST_RACE {
            other[rival.size - 1] = 0.0;
            let rival_goes_on: f64 = other.iter().sum();
            won += std::mem::take(&mut own[self.size - 1]) * rival_goes_on;
            if own.iter().sum::<f64>() * rival_goes_on < 1e-9 {
                break;
            }
            (own, other) = (self.step(&own), rival.step(&other));
        }
        won.min(1.0)
    }
}
