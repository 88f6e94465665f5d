//! Fits a network to samples, pass after pass, and measures it on others.

use std::f64::consts::PI;

use super::{Progress, figure};
use crate::decision::{Network, NetworkKind, Trainer};
use crate::geometry::Random;
use crate::tool::failure::{Failure, Result};

pub(crate) struct Schedule {
    pub epochs: u32,
    pub batch: usize,
    pub rate: f64,
}

pub(crate) fn shuffle<T>(items: &mut [T], random: &mut Random) {
    (1..items.len()).rev().for_each(|last| items.swap(last, (random.next_u64() % (last as u64 + 1)) as usize));
}

/// Gives the network as it was after the epoch with the lowest loss on the `held_out` samples, and that epoch.
pub(crate) fn fit(
    mut network: Network,
    training: &mut [Vec<f32>],
    held_out: &[Vec<f32>],
    &Schedule { epochs, batch, rate }: &Schedule,
    random: &mut Random,
) -> Result<(Network, u32)> {
    let (mut trainer, progress) = (Trainer::new(&network), Progress::new("Epoch", epochs));
    let mut best = (f64::INFINITY, network.clone(), 0);
    for epoch in 1..=epochs {
        // The rate eases down to a hundredth, so that the weights settle.
        let rate = rate * (0.505 + 0.495 * libm::cos(PI * f64::from(epoch - 1) / f64::from(epochs)));
        shuffle(training, random);
        let mut loss = 0.0;
        for samples in training.chunks(batch) {
            let step = trainer.step(&mut network, samples.iter().map(Vec::as_slice), rate as f32);
            let overflowed = || Failure::new("the training overflowed").remedy("look for huge numbers among the rows");
            loss += f64::from(step.ok_or_else(overflowed)?) * samples.len() as f64 / training.len() as f64;
        }
        let mut state = format!("loss {}", figure(loss));
        if !held_out.is_empty() {
            loss = held_out.iter().map(|it| f64::from(trainer.loss(&network, it))).sum::<f64>() / held_out.len() as f64;
            state += &format!(", held out {}", figure(loss));
        }
        if loss < best.0 || held_out.is_empty() || epoch == 1 {
            best = (loss, network.clone(), epoch);
        }
        progress.report(epoch, &state);
    }
    Ok((best.1, best.2))
}

/// Each output's root mean square error; or the share of rows in which each flag, or the class, is wrong.
pub(crate) fn errors(network: &Network, samples: &[Vec<f32>], mut predict: impl FnMut(&[f32], &mut [f32])) -> Vec<f64> {
    let (kind, mut outputs) = (network.kind(), vec![0.0; network.outputs().len()]);
    let mut sums = vec![0.0; if kind == NetworkKind::Classes { 1 } else { outputs.len() }];
    let highest = |values: &[f32]| (0..values.len()).rev().max_by(|&a, &b| values[a].total_cmp(&values[b]));
    for sample in samples {
        let (inputs, targets) = sample.split_at(network.inputs().len());
        predict(inputs, &mut outputs);
        for (sum, (&got, &target)) in sums.iter_mut().zip(outputs.iter().zip(targets)) {
            *sum += match kind {
                NetworkKind::Numbers => f64::from(got - target) * f64::from(got - target),
                NetworkKind::Flags => f64::from((got > 0.5) != (target > 0.5)),
                NetworkKind::Classes => f64::from(highest(&outputs) != highest(targets)),
            };
        }
    }
    let means = sums.into_iter().map(|sum| sum / samples.len() as f64);
    means.map(|mean| figure(if kind == NetworkKind::Numbers { mean.sqrt() } else { mean })).collect()
}
