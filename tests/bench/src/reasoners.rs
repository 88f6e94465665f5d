//! Fuzzy systems beside fuzzylite, and what networks cost.

use std::ffi::{CString, c_char, c_void};
use std::hint::black_box;

use wits::{FuzzySystem, Learner, LearningSettings, Network, NetworkShape};

use crate::inputs::Inputs;
use crate::timing::{medians, table};

unsafe extern "C" {
    fn fuzzy_peer_load(text: *const c_char) -> *mut c_void;
    fn fuzzy_peer_evaluate(engine: *mut c_void, inputs: *const f64, rows: usize, outputs: *mut f64);
    fn fuzzy_peer_free(engine: *mut c_void);
}

const ENGINES: [&str; 6] = [
    "mamdani/SimpleDimmer",
    "mamdani/ObstacleAvoidance",
    "mamdani/Laundry",
    "mamdani/AllTerms",
    "hybrid/tipper",
    "takagi-sugeno/SimpleDimmer",
];

pub fn fuzzy(inputs: &Inputs) {
    table("Fuzzy systems", &["Engine", "Rules", "fuzzylite, ns", "Wits, ns", "Ratio", "Largest difference"]);
    for name in ENGINES {
        let [text, rows] =
            ["fll", "fld"].map(|end| std::fs::read_to_string(inputs.data.join(format!("fuzzy/{name}.{end}"))).unwrap());
        let system = FuzzySystem::load(name, text.as_bytes()).unwrap();
        let (width, results) = (system.inputs().len(), system.outputs().len());
        let mut rows: Vec<&str> = rows.lines().skip(1).collect();
        // The file sweeps each input in order, which would flatter the branch predictor.
        rows = (0..rows.len()).map(|index| rows[index * (index + 1) / 2 % rows.len()]).collect();
        let given: Vec<f64> =
            rows.iter().flat_map(|row| row.split(' ').take(width)).map(|it| it.parse().unwrap()).collect();
        let [mut theirs, mut ours] = [(); 2].map(|()| vec![f64::NAN; rows.len() * results]);
        // SAFETY: the text ends with a zero.
        let engine = unsafe { fuzzy_peer_load(CString::new(text).unwrap().as_ptr()) };
        let [peer, wits] = medians([
            // SAFETY: the engine lives, and both arrays hold that many of its rows.
            &mut || unsafe { fuzzy_peer_evaluate(engine, given.as_ptr(), rows.len(), theirs.as_mut_ptr()) },
            &mut || {
                let rows = given.chunks(width).zip(ours.chunks_mut(results));
                rows.for_each(|(inputs, outputs)| system.evaluate(black_box(inputs), outputs).unwrap());
            },
        ])
        .map(|seconds| seconds * 1e9 / rows.len() as f64);
        // SAFETY: it is not used again.
        unsafe { fuzzy_peer_free(engine) };
        assert!(ours.iter().zip(&theirs).all(|(ours, theirs)| ours.is_nan() == theirs.is_nan()));
        let difference = ours.iter().zip(&theirs).map(|(ours, theirs)| (ours - theirs).abs()).fold(0.0, f64::max);
        println!(
            "| {name} | {} | {peer:.0} | {wits:.0} | {:.1} | {difference:.0e} |",
            system.rules().count(),
            peer / wits
        );
    }
}

pub fn networks() {
    const ROWS: usize = 1024;
    table("Networks", &["Layers", "A row alone, ns", "A row in a batch, ns", "A step of learning, us"]);
    for widths in [&[4, 16, 2][..], &[12, 32, 32, 3], &[64, 128, 128, 8]] {
        let (width, results) = (widths[0], widths[widths.len() - 1]);
        let names: Vec<String> = (0..width + results).map(|index| index.to_string()).collect();
        let mut shape = NetworkShape::new(&names[..width], &names[width..]);
        shape.hidden = widths[1..widths.len() - 1].to_vec();
        let network = Network::new(&shape).unwrap();
        let given: Vec<f32> = (0..ROWS * width).map(|index| (index * 7919 % 1000) as f32 / 500.0 - 1.0).collect();
        let [mut alone, mut together] = [(); 2].map(|()| vec![0.0; ROWS * results]);
        let mut learner = Learner::new(network.clone(), &LearningSettings::default()).unwrap();
        learner.record(&given, &given[..ROWS * results]).unwrap();
        let [single, batched, learning] = medians([
            &mut || {
                let rows = given.chunks(width).zip(alone.chunks_mut(results));
                rows.for_each(|(inputs, outputs)| network.evaluate(black_box(inputs), outputs).unwrap());
            },
            &mut || network.evaluate(&given, &mut together).unwrap(),
            &mut || _ = black_box(learner.learn(100).unwrap()),
        ]);
        assert!(alone == together);
        let each = |seconds: f64| seconds * 1e9 / ROWS as f64;
        println!("| {widths:?} | {:.0} | {:.0} | {:.1} |", each(single), each(batched), learning * 1e4);
    }
}
