//! What `and`, `or` and the hedges do to truths.

use libm::sqrt;

use super::NEGLIGIBLE;

/// A t-norm: the meaning of `and`, and of how a rule's truth cuts down its conclusion.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum And {
    #[default]
    Minimum,
    Product,
    Bounded,
    Drastic,
    Einstein,
    Hamacher,
    Nilpotent,
}

/// An s-norm: the meaning of `or`, and of how the conclusions of several rules add up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Or {
    #[default]
    Maximum,
    Probabilistic,
    Bounded,
    Drastic,
    Einstein,
    Hamacher,
    Nilpotent,
    Sum,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Hedge {
    Not,
    Very,
    Somewhat,
    Extremely,
    Seldom,
}

impl And {
    pub(super) const NAMES: [([&str; 2], Self); 7] = [
        (["minimum", "Minimum"], Self::Minimum),
        (["product", "AlgebraicProduct"], Self::Product),
        (["bounded", "BoundedDifference"], Self::Bounded),
        (["drastic", "DrasticProduct"], Self::Drastic),
        (["einstein", "EinsteinProduct"], Self::Einstein),
        (["hamacher", "HamacherProduct"], Self::Hamacher),
        (["nilpotent", "NilpotentMinimum"], Self::Nilpotent),
    ];

    #[inline]
    pub(super) fn of(self, a: f64, b: f64) -> f64 {
        match self {
            Self::Minimum => a.min(b),
            Self::Product => a * b,
            Self::Bounded => (a + b - 1.0).max(0.0),
            Self::Drastic if a.max(b) > 1.0 - NEGLIGIBLE => a.min(b),
            Self::Einstein => a * b / (2.0 - (a + b - a * b)),
            Self::Hamacher if a + b >= NEGLIGIBLE => a * b / (a + b - a * b),
            Self::Nilpotent if a + b >= 1.0 + NEGLIGIBLE => a.min(b),
            Self::Drastic | Self::Hamacher | Self::Nilpotent => 0.0,
        }
    }
}

impl Or {
    pub(super) const NAMES: [([&str; 2], Self); 9] = [
        (["maximum", "Maximum"], Self::Maximum),
        (["probabilistic", "AlgebraicSum"], Self::Probabilistic),
        (["bounded", "BoundedSum"], Self::Bounded),
        (["normalised", "NormalizedSum"], Self::Bounded),
        (["drastic", "DrasticSum"], Self::Drastic),
        (["einstein", "EinsteinSum"], Self::Einstein),
        (["hamacher", "HamacherSum"], Self::Hamacher),
        (["nilpotent", "NilpotentMaximum"], Self::Nilpotent),
        (["sum", "UnboundedSum"], Self::Sum),
    ];

    #[inline]
    pub(super) fn of(self, a: f64, b: f64) -> f64 {
        match self {
            Self::Maximum => a.max(b),
            Self::Probabilistic => a + b - a * b,
            Self::Bounded => (a + b).min(1.0),
            Self::Drastic if a.min(b) < NEGLIGIBLE => a.max(b),
            Self::Einstein => (a + b) / (1.0 + a * b),
            Self::Hamacher if a * b <= 1.0 - NEGLIGIBLE => (a + b - 2.0 * a * b) / (1.0 - a * b),
            Self::Nilpotent if a + b <= 1.0 - NEGLIGIBLE => a.max(b),
            Self::Drastic | Self::Hamacher | Self::Nilpotent => 1.0,
            Self::Sum => a + b,
        }
    }
}

impl Hedge {
    pub(super) const NAMES: [(&str, Self); 5] = [
        ("not", Self::Not),
        ("very", Self::Very),
        ("somewhat", Self::Somewhat),
        ("extremely", Self::Extremely),
        ("seldom", Self::Seldom),
    ];

    /// The hedge nearest to the term, which is written last, acts first.
    #[inline]
    pub(super) fn apply_all(hedges: &[Self], truth: f64) -> f64 {
        hedges.iter().rfold(truth, |truth, hedge| hedge.apply(truth.clamp(0.0, 1.0)))
    }

    fn apply(self, truth: f64) -> f64 {
        match self {
            Self::Not => 1.0 - truth,
            Self::Very => truth * truth,
            Self::Somewhat => sqrt(truth),
            Self::Extremely if truth <= 0.5 => 2.0 * truth * truth,
            Self::Extremely => 1.0 - 2.0 * (1.0 - truth) * (1.0 - truth),
            Self::Seldom if truth <= 0.5 => sqrt(truth / 2.0),
            Self::Seldom => 1.0 - sqrt((1.0 - truth) / 2.0),
        }
    }
}
