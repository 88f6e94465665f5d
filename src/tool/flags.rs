//! Flags and kinds of value that several commands share.

use std::num::NonZero;

use glam::DVec3;

use super::failure::Result;
use crate::jobs::{Jobs, MAX_THREADS};

#[derive(clap::Args, Default)]
pub(crate) struct Threads {
    /// How many threads to use. The result is the same for any number [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS as i64))]
    threads: Option<u16>,
}

impl Threads {
    pub(crate) fn jobs(&self) -> Result<Jobs> {
        let cores = || std::thread::available_parallelism().map_or(1, NonZero::get).min(MAX_THREADS);
        Ok(Jobs::with_threads(self.threads.map_or_else(cores, usize::from))?)
    }
}

type Parsed<T> = std::result::Result<T, String>;

/// A finite number.
pub(crate) fn number(text: &str) -> Parsed<f64> {
    let number = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    number.ok_or_else(|| format!("`{text}` is not a finite number, such as 2 or 0.5"))
}

pub(crate) fn not_negative(text: &str) -> Parsed<f64> {
    Some(number(text)?).filter(|number| *number >= 0.0).ok_or_else(|| "it cannot be negative".into())
}

pub(crate) fn positive(text: &str) -> Parsed<f64> {
    Some(number(text)?).filter(|number| *number > 0.0).ok_or_else(|| "it must be more than 0".into())
}

/// `N` numbers with commas between them.
pub(crate) fn numbers<const N: usize>(text: &str) -> Parsed<[f64; N]> {
    let numbers = text.split(',').map(number).collect::<Parsed<Vec<_>>>()?;
    let count = numbers.len();
    numbers.try_into().map_err(|_| format!("it takes {N} numbers with commas between them, and this is {count}"))
}

pub(crate) fn point(text: &str) -> Parsed<DVec3> {
    numbers(text).map(DVec3::from_array)
}
