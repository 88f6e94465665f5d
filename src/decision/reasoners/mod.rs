//! Reasoners: ways of choosing and of judging that go beyond trees and machines.
//!
//! [`fuzzy`] systems and each [`network`] work on their own, on rows of numbers. [`values`] joins them to brains, and
//! [`files`] finds those that are kept in other formats. [`drives`], [`markov`] chains, [`planning`] and the
//! [`director`] carry state from one thought to the next; [`faculties`] holds those of one brain.

mod director;
mod drives;
mod faculties;
pub(super) mod files;
mod fuzzy;
mod markov;
mod network;
mod planning;
mod scratch;
mod values;

pub use director::Difficulty;
pub(crate) use director::Director;
pub(super) use director::{check_director, director_value, fared};
pub(super) use drives::{declare_drive, strongest, with_drives};
pub(super) use faculties::Faculties;
pub use fuzzy::FuzzySystem;
pub(super) use fuzzy::in_brains::{check_fuzzy, fuzzy_value, truest};
pub(super) use markov::in_brains::{chain_value, check_chain, markov, observe};
pub use markov::{MAX_CHAIN_STATES, MarkovChain};
pub(super) use network::in_brains::{check_network, classify, network_value, teach};
pub use network::*;
pub(super) use planning::plan;
pub(super) use values::Reasoner;

use crate::error::{Error, Result};

/// Checks that `inputs` is whole rows of finite numbers, and that there is room for just as many rows of results.
fn check_rows<T: Copy + Into<f64>>(inputs: &[T], width: usize, results: usize, result_width: usize) -> Result<()> {
    let given = inputs.len();
    if !given.is_multiple_of(width) || given / width * result_width != results {
        let rows = results.checked_div(result_width).unwrap_or(0);
        return Err(Error::invalid(format!("{given} inputs are given for {rows} rows; it must be {width} to a row")));
    }
    match inputs.iter().position(|&input| !input.into().is_finite()) {
        Some(at) => Err(Error::invalid(format!("number {} of row {} is not finite", at % width, at / width))),
        None => Ok(()),
    }
}

/// A number as explanations show it: to three places, without trailing zeros.
fn brief(number: f64) -> String {
    (libm::round(number * 1e3) / 1e3 + 0.0).to_string()
}
