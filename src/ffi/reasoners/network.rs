//! `WitsNetwork`: a neural network.

use std::ffi::{c_char, c_void};

use super::rows::Rows;
use super::{WITS_PART_INPUT, WITS_PART_OUTPUT, give_name};
use crate::decision::{Activation, Learner, LearningSettings, Network, NetworkKind, NetworkShape};
use crate::ffi::boundary::{
    Out, Plain, Result, Table, bytes, call, give_bytes, give_string, init_def, read_def, text, unknown,
};
use crate::ffi::status::WitsStatus;

/// Its outputs are any numbers, such as a stick's axes.
pub const WITS_NETWORK_NUMBERS: u32 = 0;
/// Each output is the chance, from 0 to 1, that a button is down.
pub const WITS_NETWORK_FLAGS: u32 = 1;
/// Its outputs are chances that add up to 1. The highest names the class.
pub const WITS_NETWORK_CLASSES: u32 = 2;

/// From -1 to 1.
pub const WITS_ACTIVATION_TANH: u32 = 0;
/// Zero below zero.
pub const WITS_ACTIVATION_RELU: u32 = 1;
/// A slope of 0.01 below zero.
pub const WITS_ACTIVATION_LEAKY_RELU: u32 = 2;
/// From 0 to 1.
pub const WITS_ACTIVATION_SIGMOID: u32 = 3;
/// Levels off at -1.
pub const WITS_ACTIVATION_ELU: u32 = 4;
/// The sum times its sigmoid.
pub const WITS_ACTIVATION_SWISH: u32 = 5;

/// A multilayer perceptron, with any samples that have been recorded for it. Any number of threads may evaluate it at
/// once; recording and learning wait for them. Its numbers are not converted by any `WitsSpace`.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct WitsNetwork {
    pub id: u64,
}

/// How to make a network that has learned nothing yet.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct WitsNetworkDef {
    /// Set by `wits_network_def_init`.
    pub size: u32,
    /// A `WITS_NETWORK_` constant. Default `WITS_NETWORK_NUMBERS`.
    pub kind: u32,
    /// The names of 1 to 512 inputs, with commas between them. No default.
    pub inputs: *const c_char,
    /// The names of 1 to 512 outputs, likewise.
    pub outputs: *const c_char,
    /// Decides the starting weights. Default 0.
    pub seed: u64,
    /// The widths of the hidden layers, each up to 512, as far as the first zero. Default one layer of 16.
    pub hidden: [u32; 7],
    /// Of the hidden layers: a `WITS_ACTIVATION_` constant. Default `WITS_ACTIVATION_TANH`.
    pub activation: u32,
}

impl Default for WitsNetworkDef {
    fn default() -> Self {
        let (inputs, outputs, hidden) = (std::ptr::null(), std::ptr::null(), [16, 0, 0, 0, 0, 0, 0]);
        Self { size: 0, kind: WITS_NETWORK_NUMBERS, inputs, outputs, seed: 0, hidden, activation: WITS_ACTIVATION_TANH }
    }
}

/// What a network is now.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct WitsNetworkInfo {
    /// The bytes that it holds, with its samples.
    pub memory: u64,
    /// The floats in a row of inputs.
    pub input_count: u32,
    /// The floats in a row of outputs.
    pub output_count: u32,
    /// A `WITS_NETWORK_` constant.
    pub kind: u32,
    /// The samples that it holds.
    pub sample_count: u32,
}

impl Plain for WitsNetwork {}
impl Plain for WitsNetworkDef {}
impl Plain for WitsNetworkInfo {}

pub(in crate::ffi) static NETWORKS: Table<Learner> = Table::new("network");

fn give(network: Network, out: Out<WitsNetwork>) -> Result {
    out.give(WitsNetwork { id: NETWORKS.insert(Learner::new(network, &LearningSettings::default())?)? });
    Ok(())
}

/// Fills a network's definition with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_network_def_init(def: *mut WitsNetworkDef, size: u32) -> WitsStatus {
    call("wits_network_def_init", || init_def(def, size))
}

/// Makes a network with random weights.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_network_create(def: *const WitsNetworkDef, network: *mut WitsNetwork) -> WitsStatus {
    call("wits_network_create", || {
        let (def, out) = (read_def("def", def)?, Out::new("network", network)?);
        let names = |name, list| text(name, list).map(|list| list.split(',').map(str::trim).collect::<Vec<_>>());
        let kind = match def.kind {
            WITS_NETWORK_NUMBERS => NetworkKind::Numbers,
            WITS_NETWORK_FLAGS => NetworkKind::Flags,
            WITS_NETWORK_CLASSES => NetworkKind::Classes,
            other => return Err(unknown("def.kind", other, "WITS_NETWORK")),
        };
        let activation = match def.activation {
            WITS_ACTIVATION_TANH => Activation::Tanh,
            WITS_ACTIVATION_RELU => Activation::Relu,
            WITS_ACTIVATION_LEAKY_RELU => Activation::LeakyRelu(0.01),
            WITS_ACTIVATION_SIGMOID => Activation::Sigmoid,
            WITS_ACTIVATION_ELU => Activation::Elu(1.0),
            WITS_ACTIVATION_SWISH => Activation::Swish,
            other => return Err(unknown("def.activation", other, "WITS_ACTIVATION")),
        };
        let shape = NetworkShape {
            hidden: def.hidden.iter().take_while(|&&width| width > 0).map(|&width| width as usize).collect(),
            activation,
            kind,
            seed: def.seed,
            ..NetworkShape::new(&names("def.inputs", def.inputs)?, &names("def.outputs", def.outputs)?)
        };
        give(Network::new(&shape)?, out)
    })
}

/// Reads an ONNX model that is a chain of dense layers, such as `wits train` writes. `file_name` is only what errors
/// call it. An unsupported operator gives `WITS_BAD_DATA`, and the message names its node.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_network_load(
    file_name: *const c_char,
    data: *const c_void,
    size: u64,
    network: *mut WitsNetwork,
) -> WitsStatus {
    call("wits_network_load", || {
        let out = Out::new("network", network)?;
        give(Network::from_onnx(text("file_name", file_name)?, bytes("data", data.cast(), size)?)?, out)
    })
}

/// Writes the bytes of an ONNX model, and their number to `size`. If they do not fit, it writes none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_network_save(
    network: WitsNetwork,
    buffer: *mut c_void,
    capacity: u64,
    size: *mut u64,
) -> WitsStatus {
    call("wits_network_save", || {
        let size = Out::new("size", size)?;
        NETWORKS.read(network.id, |learner| give_bytes(&learner.network().to_onnx(), buffer.cast(), capacity, size))
    })
}

/// Describes a network.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_network_get_info(
    network: WitsNetwork,
    info: *mut WitsNetworkInfo,
    info_size: u32,
) -> WitsStatus {
    call("wits_network_get_info", || {
        NETWORKS.read(network.id, |learner| {
            Out::sized("info", info, info_size)?.give(WitsNetworkInfo {
                memory: learner.memory() as u64,
                input_count: learner.network().inputs().len() as u32,
                output_count: learner.network().outputs().len() as u32,
                kind: learner.network().kind() as u32,
                sample_count: learner.sample_count() as u32,
            });
            Ok(())
        })
    })
}

/// Copies out the name of an input or an output, counted from 0. `part` is `WITS_PART_INPUT` or `WITS_PART_OUTPUT`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_network_get_name(
    network: WitsNetwork,
    part: u32,
    index: u32,
    buffer: *mut c_char,
    capacity: u32,
    size: *mut u32,
) -> WitsStatus {
    call("wits_network_get_name", || {
        NETWORKS.read(network.id, |learner| match part {
            WITS_PART_INPUT => give_name(learner.network().inputs().iter(), index, buffer, capacity, size),
            WITS_PART_OUTPUT => give_name(learner.network().outputs().iter(), index, buffer, capacity, size),
            _ => Err(unknown("part", part, "WITS_PART_INPUT or WITS_PART_OUTPUT")),
        })
    })
}

/// Works out the outputs for `row_count` rows of inputs; each stride is the bytes from one row to the next. A row gives
/// the same bits alone or with others, and many together are faster. It allocates nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_network_evaluate(
    network: WitsNetwork,
    inputs: *const f32,
    row_count: u32,
    input_stride: u32,
    outputs: *mut f32,
    output_stride: u32,
) -> WitsStatus {
    call("wits_network_evaluate", || {
        NETWORKS.read(network.id, |learner| {
            let network = learner.network();
            let inputs = Rows::new("inputs", inputs, row_count, input_stride, network.inputs().len())?.finite()?;
            let outputs = Rows::new("outputs", outputs, row_count, output_stride, network.outputs().len())?;
            let take = |row, values: &[f32]| outputs.write(row, values.iter().copied().map(Some));
            network.run(row_count as usize, |row, into| inputs.copy_row(row, into), take);
            Ok(())
        })
    })
}

/// Copies out, as lines of text, each output for one row of inputs, and the inputs that move it most.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_network_explain(
    network: WitsNetwork,
    inputs: *const f32,
    input_count: u32,
    buffer: *mut c_char,
    capacity: u32,
    size: *mut u32,
) -> WitsStatus {
    call("wits_network_explain", || {
        NETWORKS.read(network.id, |learner| {
            let inputs = Rows::single("inputs", inputs, input_count, learner.network().inputs().len())?.finite()?;
            give_string(&learner.network().explain(&inputs.row(0).collect::<Vec<_>>())?, buffer, capacity, size)
        })
    })
}

/// Waits for the calls that are using a network, and frees it. Worlds that were given it keep their copies.
#[unsafe(no_mangle)]
pub extern "C" fn wits_network_destroy(network: WitsNetwork) -> WitsStatus {
    call("wits_network_destroy", || NETWORKS.remove(network.id))
}
