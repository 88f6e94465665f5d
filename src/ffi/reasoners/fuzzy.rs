//! `WitsFuzzy`: a fuzzy system.

use std::ffi::{c_char, c_void};

use super::rows::Rows;
use super::{WITS_PART_INPUT, WITS_PART_OUTPUT, WITS_PART_RULE, WITS_PART_TERM, give_name};
use crate::decision::FuzzySystem;
use crate::ffi::boundary::{Out, Output, Plain, Table, bytes, call, give_string, text, unknown};
use crate::ffi::status::WitsStatus;

/// Fuzzy variables and the rules between them. It never changes, and any number of threads may use it at once. Its
/// numbers are not converted by any `WitsSpace`.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct WitsFuzzy {
    pub id: u64,
}

/// How many of each part a fuzzy system has.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct WitsFuzzyInfo {
    /// The floats in a row of inputs.
    pub input_count: u32,
    /// The floats in a row of outputs.
    pub output_count: u32,
    /// The terms of all the inputs, and then of all the outputs.
    pub term_count: u32,
    /// The rules, in the order of the file.
    pub rule_count: u32,
}

impl Plain for WitsFuzzy {}
impl Plain for WitsFuzzyInfo {}

static SYSTEMS: Table<FuzzySystem> = Table::new("fuzzy");

/// Reads a fuzzylite `.fll` file, or a file with one `fuzzy` declaration in the brain language. `file_name` is what
/// errors call it. An error gives the line, the cause and the remedy.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_fuzzy_load(
    file_name: *const c_char,
    data: *const c_void,
    size: u64,
    fuzzy: *mut WitsFuzzy,
) -> WitsStatus {
    call("wits_fuzzy_load", || {
        let out = Out::new("fuzzy", fuzzy)?;
        let system = FuzzySystem::load(text("file_name", file_name)?, bytes("data", data.cast(), size)?)?;
        out.give(WitsFuzzy { id: SYSTEMS.insert(system)? });
        Ok(())
    })
}

/// Counts a fuzzy system's parts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_fuzzy_get_info(fuzzy: WitsFuzzy, info: *mut WitsFuzzyInfo, info_size: u32) -> WitsStatus {
    call("wits_fuzzy_get_info", || {
        SYSTEMS.read(fuzzy.id, |system| {
            Out::sized("info", info, info_size)?.give(WitsFuzzyInfo {
                input_count: system.inputs().len() as u32,
                output_count: system.outputs().len() as u32,
                term_count: system.terms().count() as u32,
                rule_count: system.rules().count() as u32,
            });
            Ok(())
        })
    })
}

/// Copies out the name of a part, counted from 0. `part` is a `WITS_PART_` constant.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_fuzzy_get_name(
    fuzzy: WitsFuzzy,
    part: u32,
    index: u32,
    buffer: *mut c_char,
    capacity: u32,
    size: *mut u32,
) -> WitsStatus {
    call("wits_fuzzy_get_name", || {
        SYSTEMS.read(fuzzy.id, |system| match part {
            WITS_PART_INPUT => give_name(system.inputs(), index, buffer, capacity, size),
            WITS_PART_OUTPUT => give_name(system.outputs(), index, buffer, capacity, size),
            WITS_PART_TERM => give_name(
                system.terms().map(|(variable, term)| format!("{variable}.{term}")),
                index,
                buffer,
                capacity,
                size,
            ),
            WITS_PART_RULE => give_name(system.rules(), index, buffer, capacity, size),
            _ => Err(unknown("part", part, "WITS_PART")),
        })
    })
}

/// Works out the crisp outputs for `row_count` rows of inputs; each stride is the bytes from one row to the next. An
/// output for which no rule fires gets its default. If it has none, or it has fuzzylite's `lock-previous`, its float is
/// left as it was. It allocates nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_fuzzy_evaluate(
    fuzzy: WitsFuzzy,
    inputs: *const f32,
    row_count: u32,
    input_stride: u32,
    outputs: *mut f32,
    output_stride: u32,
) -> WitsStatus {
    call("wits_fuzzy_evaluate", || {
        SYSTEMS.read(fuzzy.id, |system| {
            let inputs = Rows::new("inputs", inputs, row_count, input_stride, system.inputs().len())?.finite()?;
            let outputs = Rows::new("outputs", outputs, row_count, output_stride, system.outputs().len())?;
            for row in 0..row_count as usize {
                system.infer(inputs.row(row).map(f64::from), |inference| {
                    let value = |index| inference.output(index, true).map(|value| value.clamp(-1e30, 1e30) as f32);
                    outputs.write(row, (0..system.outputs().len()).map(value));
                });
            }
            Ok(())
        })
    })
}

/// Gives the truth of every term or of every rule, for one row of inputs. `part` is `WITS_PART_TERM` or
/// `WITS_PART_RULE`. To choose by the truest rule, take the highest. It allocates nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_fuzzy_get_truths(
    fuzzy: WitsFuzzy,
    inputs: *const f32,
    input_count: u32,
    part: u32,
    truths: *mut f32,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> WitsStatus {
    call("wits_fuzzy_get_truths", || {
        SYSTEMS.read(fuzzy.id, |system| {
            let inputs = Rows::single("inputs", inputs, input_count, system.inputs().len())?.finite()?;
            let (truths, count) = (Output::new("truths", truths, capacity, stride)?, Out::new("count", count)?);
            system.infer(inputs.row(0).map(f64::from), |inference| match part {
                WITS_PART_TERM => truths.give(inference.term_truths().map(|truth| truth as f32), count),
                WITS_PART_RULE => truths.give(inference.rule_truths().map(|truth| truth as f32), count),
                _ => Err(unknown("part", part, "WITS_PART_TERM or WITS_PART_RULE")),
            })
        })
    })
}

/// Copies out, as lines of text, how true each term and rule is for one row of inputs, and what comes of them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_fuzzy_explain(
    fuzzy: WitsFuzzy,
    inputs: *const f32,
    input_count: u32,
    buffer: *mut c_char,
    capacity: u32,
    size: *mut u32,
) -> WitsStatus {
    call("wits_fuzzy_explain", || {
        SYSTEMS.read(fuzzy.id, |system| {
            let inputs = Rows::single("inputs", inputs, input_count, system.inputs().len())?.finite()?;
            give_string(
                &system.infer(inputs.row(0).map(f64::from), |inference| inference.explain()),
                buffer,
                capacity,
                size,
            )
        })
    })
}

/// Waits for the calls that are using a fuzzy system, and frees it.
#[unsafe(no_mangle)]
pub extern "C" fn wits_fuzzy_destroy(fuzzy: WitsFuzzy) -> WitsStatus {
    call("wits_fuzzy_destroy", || SYSTEMS.remove(fuzzy.id))
}
