//! Interleaved timing, so that a slow spell of the machine falls on every side alike.

use std::time::{Duration, Instant};

const FEWEST_ROUNDS: usize = 5;
const MOST_ROUNDS: usize = 41;
const ENOUGH: Duration = Duration::from_secs(2);

/// Runs the sides in turn, round after round, and gives each one's median in seconds.
pub fn medians<const N: usize>(mut sides: [&mut dyn FnMut(); N]) -> [f64; N] {
    let (began, mut times) = (Instant::now(), [const { Vec::new() }; N]);
    while times[0].len() < FEWEST_ROUNDS || times[0].len() < MOST_ROUNDS && began.elapsed() < ENOUGH {
        for (side, times) in sides.iter_mut().zip(&mut times) {
            let start = Instant::now();
            side();
            times.push(start.elapsed().as_secs_f64());
        }
    }
    times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    })
}

pub fn geometric_mean(ratios: &[f64]) -> f64 {
    #[expect(clippy::disallowed_methods, reason = "a report need not be the same to the bit on every platform")]
    ratios.iter().product::<f64>().powf(1.0 / ratios.len() as f64)
}

/// Starts a Markdown table.
pub fn table(title: &str, columns: &[&str]) {
    println!("\n## {title}\n\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}
