//! `wits train`

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::value_parser;
use serde_json::json;

use crate::decision::{Activation, Network, NetworkKind, NetworkShape};
use crate::geometry::Random;
use crate::tool::console::{counted, note, print};
use crate::tool::failure::{Failure, Result};
use crate::tool::files;
use crate::tool::flags::{not_negative, positive};
use crate::tool::learning::figure;
use crate::tool::learning::fit::{Schedule, errors, fit, shuffle};
use crate::tool::learning::samples::{Columns, with_table};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// CSV files, with a sample in each row under a row of names
    #[arg(required = true, value_name = "TABLE")]
    tables: Vec<PathBuf>,
    /// The network to write, as ONNX
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The columns to predict. One column of words names classes [default: the last]
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    outputs: Vec<String>,
    /// The columns to predict from [default: all the others]
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    inputs: Vec<String>,
    /// What the outputs are [default: as the columns suggest]
    #[arg(long, value_parser = named(&NetworkKind::NAMES))]
    kind: Option<NetworkKind>,
    /// The widths of the hidden layers, or 0 for none
    #[arg(long, value_name = "N,...", value_delimiter = ',', default_value = "16,16")]
    hidden: Vec<usize>,
    /// Of the hidden layers
    #[arg(long, value_parser = named(&Activation::NAMES), default_value = "tanh")]
    activation: Activation,
    /// Go on training this network, in place of a new one
    #[arg(long, value_name = "ONNX", conflicts_with_all = ["kind", "hidden", "activation"])]
    from: Option<PathBuf>,
    /// Passes over the rows
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = value_parser!(u32).range(1..))]
    epochs: u32,
    /// Rows to a step
    #[arg(long, value_name = "N", default_value_t = 32, value_parser = value_parser!(u32).range(1..))]
    batch: u32,
    /// About the most that a step moves a weight, at first
    #[arg(long, default_value_t = 0.01, value_parser = positive)]
    rate: f64,
    /// The share of the rows, drawn at random, that is kept from training to measure it
    #[arg(long, value_name = "SHARE", default_value_t = 0.2, value_parser = not_negative)]
    hold_out: f64,
    /// Hold out this table's rows instead. Rows of one recording are alike, so another is a fairer test
    #[arg(long, value_name = "TABLE", conflicts_with = "hold_out")]
    test: Option<PathBuf>,
    /// Decides the starting weights, and how rows are drawn
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print the errors as an object
    #[arg(long)]
    json: bool,
}

fn named<T: Copy + Send + Sync>(table: &'static [(&'static str, T)]) -> impl TypedValueParser<Value = T> {
    let meaning = |given: String| table.iter().find(|(name, _)| *name == given).map_or(table[0].1, |row| row.1);
    PossibleValuesParser::new(table.iter().map(|(name, _)| *name)).map(meaning)
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let Arguments { tables, output, test, .. } = arguments;
    files::check_output(output, &tables.iter().chain(test).map(PathBuf::as_path).collect::<Vec<_>>())?;
    let (mut network, columns) = start(arguments)?;
    let read = |file: &Path| with_table(file, |table| columns.samples(table, &network));
    let mut training = tables.iter().map(|file| read(file)).collect::<Result<Vec<_>>>()?.concat();
    let mut random = Random::new(!arguments.seed);
    shuffle(&mut training, &mut random);
    let kept = training.len().saturating_sub((arguments.hold_out * training.len() as f64).round() as usize);
    let held_out = test.as_ref().map_or_else(|| Ok(training.split_off(kept)), |file| read(file))?;
    if training.is_empty() {
        return Err(Failure::new("no rows are left to train on").remedy("lower --hold-out, or record more"));
    }
    if arguments.from.is_none() {
        network.fit_scalings(training.iter().map(Vec::as_slice));
    }
    let kind = NetworkKind::NAMES[network.kind() as usize].0;
    note(format_args!("Learning the {kind} {} from {}", columns.outputs.join(", "), columns.inputs.join(", ")));
    let schedule = Schedule { epochs: arguments.epochs, batch: arguments.batch as usize, rate: arguments.rate };
    let (network, epoch) = fit(network, &mut training, &held_out, &schedule, &mut random)?;
    files::write(output, |file| file.write_all(&network.to_onnx()))?;
    let (weights, rows) = (counted(network.weights().count(), "weight"), counted(training.len(), "row"));
    note(format_args!(
        "Wrote {}: {weights} from epoch {epoch}, on {rows} with {} held out",
        output.display(),
        held_out.len()
    ));
    report(&network, &columns, [&training, &held_out], arguments.json)
}

fn start(arguments: &Arguments) -> Result<(Network, Columns)> {
    let Arguments { tables, inputs, outputs, kind, activation, seed, .. } = arguments;
    let load = |file: &PathBuf| Ok::<_, Failure>(Network::from_onnx(&file.display().to_string(), &files::read(file)?)?);
    let earlier = arguments.from.as_ref().map(load).transpose()?;
    let columns = with_table(&tables[0], |table| Columns::choose(table, [inputs, outputs], *kind, earlier.as_ref()))?;
    let hidden = arguments.hidden.iter().copied().filter(|&width| width > 0).collect();
    let shape = NetworkShape::new(&columns.inputs, &columns.outputs);
    let shape = NetworkShape { hidden, activation: *activation, kind: columns.kind, seed: *seed, ..shape };
    let network =
        earlier.map_or_else(|| Network::new(&shape), Ok).map_err(|error| Failure::from(error).in_file(&tables[0]))?;
    let (needed, chosen) =
        ([network.inputs().len(), network.outputs().len()], [shape.inputs.len(), shape.outputs.len()]);
    if needed != chosen {
        let cause = format!(
            "the network has {} inputs and {} outputs, but the columns give {} and {}",
            needed[0], needed[1], chosen[0], chosen[1]
        );
        return Err(Failure::new(cause).remedy("choose them with --inputs and --outputs").in_file(&tables[0]));
    }
    Ok((network, columns))
}

/// Beside the network's errors go those of always giving the training rows' mean, which it has to beat.
fn report(network: &Network, columns: &Columns, [training, held_out]: [&[Vec<f32>]; 2], json: bool) -> Result<()> {
    let predict = |inputs: &[f32], outputs: &mut [f32]| {
        network.run(1, |_, into| into.copy_from_slice(inputs), |_, from| outputs.copy_from_slice(from));
    };
    let mean = |column: usize| training.iter().map(|row| f64::from(row[column])).sum::<f64>() / training.len() as f64;
    let means: Vec<f32> = (network.inputs().len()..training[0].len()).map(|column| mean(column) as f32).collect();
    let judged = if held_out.is_empty() { training } else { held_out };
    let (trained, tested) = (errors(network, training, predict), errors(network, judged, predict));
    let guessed = errors(network, judged, |_, outputs| outputs.copy_from_slice(&means));
    let class = [columns.label.clone().unwrap_or("class".into())];
    let names = if network.kind() == NetworkKind::Classes { &class } else { &columns.outputs[..] };
    print(names.iter().enumerate().map(|(at, name)| {
        let tested = Some(tested[at]).filter(|_| !held_out.is_empty());
        if json {
            return json!({"output": name, "training": trained[at], "held_out": tested, "guessing": guessed[at]})
                .to_string();
        }
        let is_numbers = network.kind() == NetworkKind::Numbers;
        let shown = |error: f64| if is_numbers { error.to_string() } else { format!("{}%", figure(100.0 * error)) };
        let tested = tested.map_or(String::new(), |error| format!("{} on held-out rows, ", shown(error)));
        let measure = if is_numbers { "RMS error" } else { "wrong" };
        format!("{name}: {measure} {tested}{} on training rows, {} by guessing", shown(trained[at]), shown(guessed[at]))
    }))
}
