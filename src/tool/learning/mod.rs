//! Learning away from the game: a [`recording`] makes a table, [`samples`] reads one, [`fit`] trains a network on it,
//! and [`evolve`] breeds numbers against a score.

pub(super) mod evolve;
pub(super) mod fit;
pub(super) mod recording;
pub(super) mod samples;

use indicatif::{ProgressBar, ProgressStyle};

use super::console::note;

/// Shows a bar on a terminal, and elsewhere, as in a build's log, a line for each tenth of the work.
pub(super) struct Progress {
    bar: ProgressBar,
    unit: &'static str,
    total: u32,
}

impl Progress {
    pub(super) fn new(unit: &'static str, total: u32) -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {msg}").unwrap_or_else(|_| ProgressStyle::default_bar());
        Self { bar: ProgressBar::new(total.into()).with_style(style), unit, total }
    }

    pub(super) fn report(&self, done: u32, state: &str) {
        let line = format!("{} {done} of {}: {state}", self.unit, self.total);
        if !self.bar.is_hidden() {
            self.bar.set_position(done.into());
            self.bar.set_message(line);
        } else if done.is_multiple_of(self.total.div_ceil(10)) {
            note(line);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

/// To four significant figures.
pub(super) fn figure(number: f64) -> f64 {
    format!("{number:.3e}").parse().unwrap_or(number)
}
