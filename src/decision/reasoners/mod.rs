//! Reasoners: ways of choosing and of judging that go beyond trees and machines.
//!
//! [`fuzzy`] systems and each [`network`] work on their own, on rows of numbers. [`values`] joins them to brains, and
//! [`files`] finds those that are kept in other formats.

pub(super) mod files;
mod fuzzy;
mod network;
mod scratch;
mod values;

pub use fuzzy::FuzzySystem;
pub(super) use fuzzy::in_brains::{check_fuzzy, fuzzy_value, truest};
pub(super) use network::in_brains::{check_network, classify, network_value, teach};
pub use network::*;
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
