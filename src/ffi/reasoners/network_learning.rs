//! Recording samples for a network, and learning from them.

use std::ffi::c_void;

use super::network::{NETWORKS, WitsNetwork};
use super::rows::Rows;
use crate::decision::{Learner, LearningSettings, MAX_NETWORK_WIDTH};
use crate::ffi::boundary::{Failure, Out, Plain, call, give_bytes, init_def, read_def};
use crate::ffi::status::WitsStatus;

/// How a network keeps samples and learns from them.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct WitsLearningDef {
    /// Set by `wits_learning_def_init`.
    pub size: u32,
    /// How many samples it keeps, 1 to 16,777,216. Beyond that each replaces the oldest. Default 4,096.
    pub capacity: u32,
    /// How many samples a step of learning draws, 1 to 4,096. Default 16.
    pub batch: u32,
    /// About the most that a step moves a weight, above 0 and up to 1. Default 0.005.
    pub rate: f32,
    /// Decides which samples are drawn. Default 0.
    pub seed: u64,
}

impl Default for WitsLearningDef {
    fn default() -> Self {
        let LearningSettings { capacity, batch, rate, seed } = LearningSettings::default();
        Self { size: 0, capacity: capacity as u32, batch: batch as u32, rate, seed }
    }
}

impl Plain for WitsLearningDef {}

/// Fills a definition of learning with its defaults, which every network starts with.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_learning_def_init(def: *mut WitsLearningDef, size: u32) -> WitsStatus {
    call("wits_learning_def_init", || init_def(def, size))
}

/// Forgets a network's samples, and sets how it learns from now on. It keeps its weights.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_network_reset_learning(network: WitsNetwork, def: *const WitsLearningDef) -> WitsStatus {
    call("wits_network_reset_learning", || {
        let WitsLearningDef { capacity, batch, rate, seed, .. } = read_def("def", def)?;
        let settings = LearningSettings { capacity: capacity as usize, batch: batch as usize, rate, seed };
        NETWORKS.write(network.id, |learner| {
            *learner = Learner::new(learner.network().clone(), &settings)
                .map_err(|error| Failure::from(error).within("def"))?;
            Ok(())
        })
    })
}

/// Keeps rows of inputs with the outputs that would have been right, such as what a player saw and did. A flag is 0 or
/// 1; of classes, the right one is 1 and the others are 0. Only the first call allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_network_record(
    network: WitsNetwork,
    inputs: *const f32,
    row_count: u32,
    input_stride: u32,
    targets: *const f32,
    target_stride: u32,
) -> WitsStatus {
    call("wits_network_record", || {
        NETWORKS.write(network.id, |learner| {
            let (width, results) = (learner.network().inputs().len(), learner.network().outputs().len());
            let inputs = Rows::new("inputs", inputs, row_count, input_stride, width)?.finite()?;
            let targets = Rows::new("targets", targets, row_count, target_stride, results)?.finite()?;
            let copy = &mut [0.0; MAX_NETWORK_WIDTH][..results];
            for row in 0..row_count as usize {
                targets.copy_row(row, copy);
                let checked = learner.network().check_targets(copy);
                checked.map_err(|error| Failure::from(error).within(format_args!("row {row} of targets")))?;
            }
            learner.make_room()?;
            (0..row_count as usize).for_each(|row| learner.keep(inputs.row(row).chain(targets.row(row))));
            Ok(())
        })
    })
}

/// Takes so many steps of learning, each on a batch of the recorded samples, and gives the mean loss that they met.
/// With no samples it gives `WITS_WRONG_STATE`. It allocates nothing, so a game can take a few steps in each frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_network_learn(network: WitsNetwork, steps: u32, loss: *mut f32) -> WitsStatus {
    call("wits_network_learn", || {
        let loss = Out::new("loss", loss)?;
        loss.give(NETWORKS.write(network.id, |learner| Ok(learner.learn(steps)?))?);
        Ok(())
    })
}

/// Writes the recorded samples as the bytes of a CSV file for `wits train`, and their number to `size`. If they do not
/// fit, it writes none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_network_save_samples(
    network: WitsNetwork,
    buffer: *mut c_void,
    capacity: u64,
    size: *mut u64,
) -> WitsStatus {
    call("wits_network_save_samples", || {
        let size = Out::new("size", size)?;
        NETWORKS.read(network.id, |learner| give_bytes(learner.to_csv().as_bytes(), buffer.cast(), capacity, size))
    })
}
