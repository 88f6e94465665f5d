//! From the truths of an output's terms to one number.
//!
//! Mamdani's methods need the outline of all the concluded sets together. Each term is sampled once, when the system
//! is built, so an evaluation only cuts and merges rows of samples, eight at a time, where they are not zero.

use std::ops::Range;

use wide::f32x8;

use super::operators::{And, Or};
use super::shapes::Shape;
use super::{NEGLIGIBLE, Variable};

const LANES: usize = 8;
/// How many groups of samples are merged at a time.
const WINDOW: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Method {
    Centroid,
    Bisector,
    MeanOfMaximum,
    SmallestOfMaximum,
    LargestOfMaximum,
    WeightedAverage,
    WeightedSum,
}

impl Method {
    pub(super) const NAMES: [([&str; 2], Self); 7] = [
        (["centroid", "Centroid"], Self::Centroid),
        (["bisector", "Bisector"], Self::Bisector),
        (["mean_of_maximum", "MeanOfMaximum"], Self::MeanOfMaximum),
        (["smallest_of_maximum", "SmallestOfMaximum"], Self::SmallestOfMaximum),
        (["largest_of_maximum", "LargestOfMaximum"], Self::LargestOfMaximum),
        (["weighted_average", "WeightedAverage"], Self::WeightedAverage),
        (["weighted_sum", "WeightedSum"], Self::WeightedSum),
    ];

    pub(super) fn is_weighted(self) -> bool {
        matches!(self, Self::WeightedAverage | Self::WeightedSum)
    }
}

/// A term's truth in the middle of each equal part of the range, without the zeros at either end.
#[derive(Clone, Debug, Default)]
pub(super) struct Samples {
    first: usize,
    groups: Vec<f32x8>,
}

impl Samples {
    pub(super) fn of(shape: &Shape, [low, high]: [f64; 2], resolution: usize) -> Self {
        let step = (high - low) / resolution as f64;
        let truth = |index| if index < resolution { shape.at(low + (index as f64 + 0.5) * step, &[]) } else { 0.0 };
        // Arithmetic on subnormal numbers is slow.
        let sample = |index| Some(truth(index).min(1e6) as f32).filter(|truth| *truth > 1e-20).unwrap_or(0.0);
        let all: Vec<[f32; LANES]> =
            (0..resolution.div_ceil(LANES)).map(|group| std::array::from_fn(|at| sample(group * LANES + at))).collect();
        let is_used = |group: &[f32; LANES]| *group != [0.0; LANES];
        let (first, last) = (all.iter().position(is_used).unwrap_or(0), all.iter().rposition(is_used));
        Self { first, groups: all[first..last.map_or(0, |last| last + 1)].iter().copied().map(f32x8::from).collect() }
    }

    fn range(&self) -> Range<usize> {
        self.first..self.first + self.groups.len()
    }
}

/// A term as rules conclude it. Rules share a piece where the result is the same as if they did not.
#[derive(Clone, Debug)]
pub(super) struct Piece {
    pub term: usize,
    pub implication: And,
    /// Of its truth in the working memory.
    pub slot: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Output {
    pub variable: Variable,
    pub method: Method,
    pub resolution: usize,
    pub aggregation: Or,
    pub default: Option<f64>,
    pub keeps_previous: bool,
    pub samples: Vec<Samples>,
    pub pieces: Vec<Piece>,
}

impl Output {
    pub(super) const USUAL_RESOLUTION: usize = 200;

    pub(super) fn new(variable: Variable, method: Method) -> Self {
        let (resolution, aggregation) = (Self::USUAL_RESOLUTION, Or::Maximum);
        let (samples, pieces) = (Vec::new(), Vec::new());
        Self { variable, method, resolution, aggregation, default: None, keeps_previous: false, samples, pieces }
    }

    pub(super) fn memory(&self) -> usize {
        self.samples.iter().map(|samples| size_of_val(&samples.groups[..])).sum()
    }

    /// What the rules make of it, if any fired. The memory starts with the inputs.
    pub(super) fn crisp(&self, memory: &[f64]) -> Option<f64> {
        let [low, high] = self.variable.range;
        let at = |position: f64| low + position * (high - low) / self.resolution as f64;
        let value = match self.method {
            Method::WeightedAverage | Method::WeightedSum => self.weighted(memory),
            Method::Centroid => self.centroid(memory).map(at),
            Method::Bisector => self.bisector(memory).map(at),
            _ => self.maximum(memory).map(at),
        };
        value.filter(|value| value.is_finite()).map(|value| self.variable.limit(value))
    }

    fn fired<'a>(&'a self, memory: &'a [f64]) -> impl Iterator<Item = (&'a Piece, f64)> {
        self.pieces.iter().map(|piece| (piece, memory[piece.slot])).filter(|(_, truth)| *truth > 0.0)
    }

    fn weighted(&self, memory: &[f64]) -> Option<f64> {
        let (sum, weights) = self.fired(memory).fold((0.0, 0.0), |(sum, weights), (piece, truth)| {
            let shape = &self.variable.terms[piece.term].shape;
            (sum + truth * shape.inverse(truth).unwrap_or_else(|| shape.at(truth, memory)), weights + truth)
        });
        (weights > 0.0).then(|| if self.method == Method::WeightedSum { sum } else { sum / weights })
    }

    /// Visits the outline from left to right, a window at a time, with the index of the window's first sample.
    #[inline]
    fn outline(&self, memory: &[f64], mut visit: impl FnMut(usize, &[f32x8])) {
        let ranges = self.fired(memory).map(|(piece, _)| self.samples[piece.term].range());
        let Range { mut start, end } = ranges.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or(0..0);
        while start < end {
            let window = &mut [f32x8::ZERO; WINDOW][..WINDOW.min(end - start)];
            for (piece, truth) in self.fired(memory) {
                let samples = &self.samples[piece.term];
                let from = start.max(samples.first);
                if let (Some(into), Some(set)) =
                    (window.get_mut(from - start..), samples.groups.get(from - samples.first..))
                {
                    merge(into, set, truth, piece.implication, self.aggregation);
                }
            }
            visit(start * LANES, window);
            start += WINDOW;
        }
    }

    fn centroid(&self, memory: &[f64]) -> Option<f64> {
        let (mut area, mut moment) = (0.0, 0.0);
        self.outline(memory, |first, window| {
            let mut positions = f32x8::from([0.5, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5]);
            let (mut areas, mut moments) = (f32x8::ZERO, f32x8::ZERO);
            for &truths in window {
                areas += truths;
                moments += truths * positions;
                positions += f32x8::splat(LANES as f32);
            }
            area += total(areas);
            moment += total(moments) + total(areas) * first as f64;
        });
        (area > 0.0).then(|| moment / area)
    }

    fn each_sample(&self, memory: &[f64], mut visit: impl FnMut(f64, f64)) {
        self.outline(memory, |first, window| {
            let truths = window.iter().flat_map(|group| group.to_array());
            (first..self.resolution).zip(truths).for_each(|(index, truth)| visit(index as f64, truth.into()));
        });
    }

    /// Where the halves of the area have a gap between them, this is the middle of the gap.
    fn bisector(&self, memory: &[f64]) -> Option<f64> {
        let (mut area, mut before, mut ends) = (0.0, 0.0, [None; 2]);
        self.each_sample(memory, |_, truth| area += truth);
        let halves = [area * (0.5 - NEGLIGIBLE), area * (0.5 + NEGLIGIBLE)];
        self.each_sample(memory, |index, truth| {
            for (end, half) in ends.iter_mut().zip(halves).filter(|(end, half)| end.is_none() && before + truth > *half)
            {
                *end = Some(index + (half - before) / truth);
            }
            before += truth;
        });
        Some((ends[0]? + ends[1]?) / 2.0)
    }

    /// The mean is that of the first highest plateau, so that it never falls in the valley between two.
    fn maximum(&self, memory: &[f64]) -> Option<f64> {
        let (mut highest, mut first, mut plateau_end, mut last) = (0.0, None, 0.0, 0.0);
        self.each_sample(memory, |index, truth| {
            if truth >= highest + NEGLIGIBLE {
                (highest, first, plateau_end, last) = (truth, Some(index), index, index);
            } else if truth > highest - NEGLIGIBLE {
                plateau_end += f64::from(plateau_end + 1.0 == index);
                last = index;
            }
        });
        first.map(|first| match self.method {
            Method::SmallestOfMaximum => first + 0.5,
            Method::LargestOfMaximum => last + 0.5,
            _ => (first + plateau_end) / 2.0 + 0.5,
        })
    }
}

/// In a fixed order, which `reduce_add` does not promise.
#[inline]
fn total(lanes: f32x8) -> f64 {
    let [a, b, c, d, e, f, g, h] = lanes.to_array();
    (((a + e) + (c + g)) + ((b + f) + (d + h))).into()
}

#[inline]
fn merge(outline: &mut [f32x8], set: &[f32x8], truth: f64, implication: And, aggregation: Or) {
    let (pairs, level) = (outline.iter_mut().zip(set), f32x8::splat(truth as f32));
    match (implication, aggregation) {
        (And::Minimum, Or::Maximum) => pairs.for_each(|(into, set)| *into = into.fast_max(set.fast_min(level))),
        (And::Product, Or::Maximum) => pairs.for_each(|(into, set)| *into = into.fast_max(*set * level)),
        (And::Minimum, Or::Sum) => pairs.for_each(|(into, set)| *into += set.fast_min(level)),
        (And::Product, Or::Sum) => pairs.for_each(|(into, set)| *into += *set * level),
        _ => pairs.for_each(|(into, set)| {
            let (so_far, set) = (into.to_array(), set.to_array());
            let lane = |at: usize| aggregation.of(so_far[at].into(), implication.of(set[at].into(), truth)) as f32;
            *into = std::array::from_fn::<_, LANES, _>(lane).into();
        }),
    }
}
