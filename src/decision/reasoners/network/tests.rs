use super::train::Trainer;
use super::*;
use crate::geometry::Random;

/// The loss in double precision, straight from the textbook, with the weights in the order of `Network::weights`.
fn plain_loss(network: &Network, weights: &[f64], sample: &[f32]) -> f64 {
    use libm::{exp, log, tanh};
    let (inputs, targets) = sample.split_at(network.inputs.len());
    let mut values: Vec<f64> =
        inputs.iter().zip(&network.before).map(|(x, scaling)| scaling.apply(*x).into()).collect();
    let mut weights = weights.iter();
    for layer in &network.layers {
        let mut sums = vec![0.0; layer.outputs];
        for value in values.iter().chain(&[1.0]) {
            sums.iter_mut().for_each(|sum| *sum += value * weights.next().unwrap());
        }
        let bend = |&x: &f64| match layer.activation {
            Activation::Identity => x,
            Activation::Tanh => tanh(x),
            Activation::Sigmoid => 1.0 / (1.0 + exp(-x)),
            Activation::Relu => x.max(0.0),
            Activation::LeakyRelu(slope) => x.max(0.0) + f64::from(slope) * x.min(0.0),
            Activation::Elu(depth) => x.max(0.0) + f64::from(depth) * (exp(x.min(0.0)) - 1.0),
            Activation::Swish => x / (1.0 + exp(-x)),
            Activation::Clip(low, high) => x.clamp(low.into(), high.into()),
            Activation::Softmax => exp(x) / sums.iter().copied().map(exp).sum::<f64>(),
        };
        values = sums.iter().map(bend).collect();
    }
    let targets = targets.iter().zip(&network.after).map(|(target, scaling)| f64::from(scaling.undo(*target)));
    let loss = |(got, target): (&f64, f64)| match network.kind() {
        NetworkKind::Numbers => 0.5 * (got - target) * (got - target),
        NetworkKind::Flags => -target * log(*got) - (1.0 - target) * log(1.0 - got),
        NetworkKind::Classes => -target * log(*got),
    };
    values.iter().zip(targets).map(loss).sum()
}

#[test]
fn gradients_match_finite_differences_for_every_activation_and_loss() {
    let mut random = Random::new(8);
    let activations =
        Activation::NAMES.map(|(_, activation)| activation).into_iter().chain([Activation::Clip(-0.4, 0.6)]);
    for (activation, (_, kind)) in activations.flat_map(|activation| NetworkKind::NAMES.map(|kind| (activation, kind)))
    {
        let shape = NetworkShape::new(&["a", "b", "c", "d"], &["x", "y", "z"]);
        let mut network = Network::new(&NetworkShape { hidden: vec![11, 5], activation, kind, ..shape }).unwrap();
        network.set_weights(std::iter::repeat_with(|| (1.6 * random.fraction() - 0.8) as f32));
        let sample = |class: usize| {
            let inputs = [0; 4].map(|_| (30.0 * random.fraction()) as f32);
            [&inputs[..], &[0, 1, 2].map(|output| f32::from(output == class % 3))].concat()
        };
        let samples: Vec<Vec<f32>> = (0..5).map(sample).collect();
        network.fit_scalings(samples.iter().map(Vec::as_slice));
        let mut trainer = Trainer::new(&network);
        let (loss, _) = trainer.backpropagate(&network, samples.iter().map(Vec::as_slice));

        let weights: Vec<f64> = network.weights().map(f64::from).collect();
        let loss_with = |index: usize, nudge: f64| {
            let mut weights = weights.clone();
            weights[index] += nudge;
            samples.iter().map(|sample| plain_loss(&network, &weights, sample)).sum::<f64>()
        };
        assert!((f64::from(loss) - loss_with(0, 0.0)).abs() < 1e-5 * f64::from(loss), "{activation:?} {kind:?}");
        let gradient = trainer.gradient(&network);
        assert!(gradient.len() == weights.len() && gradient.iter().any(|slope| slope.abs() > 0.1));
        for (index, slope) in gradient.into_iter().map(f64::from).enumerate() {
            let difference = (loss_with(index, 1e-6) - loss_with(index, -1e-6)) / 2e-6;
            let is_close = (slope - difference).abs() < 1e-5 * (1.0 + difference.abs());
            assert!(is_close, "{activation:?} {kind:?}, weight {index}: {slope} against {difference}");
        }
    }
}
