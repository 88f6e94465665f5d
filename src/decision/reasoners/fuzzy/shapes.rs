//! The shapes of fuzzy sets: how true a term is of a number.

use std::f64::consts::PI;

use libm::{cos, exp, log, pow, sqrt};

use super::formula::Formula;
use super::{Dialect, NEGLIGIBLE};
use crate::text::{Parsed, Span};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Curve {
    Triangle,
    Trapezoid,
    Rectangle,
    Ramp,
    Step,
    S,
    Z,
    Pi,
    Gaussian,
    GaussianProduct,
    Bell,
    Cosine,
    Spike,
    Concave,
    Sigmoid,
    SigmoidDifference,
    SigmoidProduct,
}

#[derive(Clone, Copy)]
enum Family {
    /// With the names of its numbers.
    Curve(Curve, &'static str),
    Points,
    Constant,
    Linear,
    Formula,
}

const FAMILIES: [([&str; 2], Family); 21] = [
    (["triangle", "Triangle"], Family::Curve(Curve::Triangle, "left peak right")),
    (["trapezoid", "Trapezoid"], Family::Curve(Curve::Trapezoid, "left top_left top_right right")),
    (["rectangle", "Rectangle"], Family::Curve(Curve::Rectangle, "left right")),
    (["ramp", "Ramp"], Family::Curve(Curve::Ramp, "false_at true_at")),
    (["step", "Binary"], Family::Curve(Curve::Step, "edge toward")),
    (["s_shape", "SShape"], Family::Curve(Curve::S, "left right")),
    (["z_shape", "ZShape"], Family::Curve(Curve::Z, "left right")),
    (["pi_shape", "PiShape"], Family::Curve(Curve::Pi, "left top_left top_right right")),
    (["gaussian", "Gaussian"], Family::Curve(Curve::Gaussian, "mean deviation")),
    (["gaussian_product", "GaussianProduct"], Family::Curve(Curve::GaussianProduct, "mean deviation mean deviation")),
    (["bell", "Bell"], Family::Curve(Curve::Bell, "centre width slope")),
    (["cosine", "Cosine"], Family::Curve(Curve::Cosine, "centre width")),
    (["spike", "Spike"], Family::Curve(Curve::Spike, "centre width")),
    (["concave", "Concave"], Family::Curve(Curve::Concave, "half_true_at true_at")),
    (["sigmoid", "Sigmoid"], Family::Curve(Curve::Sigmoid, "half_true_at slope")),
    (["sigmoid_difference", "SigmoidDifference"], Family::Curve(Curve::SigmoidDifference, "left rise fall right")),
    (["sigmoid_product", "SigmoidProduct"], Family::Curve(Curve::SigmoidProduct, "left rise fall right")),
    (["points", "Discrete"], Family::Points),
    (["constant", "Constant"], Family::Constant),
    (["linear", "Linear"], Family::Linear),
    (["formula", "Function"], Family::Formula),
];

#[derive(Clone, Debug)]
pub(super) enum Shape {
    Curve {
        curve: Curve,
        numbers: [f64; 4],
        height: f64,
    },
    /// Pairs of a number and its truth, in rising order, joined by straight lines.
    Points(Vec<[f64; 2]>),
    /// A factor for each input and then a constant, or the constant alone.
    Linear(Vec<f64>),
    Formula(Formula),
}

impl Shape {
    /// Whether the shape of that name is followed by text, where the others have numbers.
    pub(super) fn is_formula(name: &str, dialect: Dialect) -> bool {
        name == FAMILIES[FAMILIES.len() - 1].0[dialect as usize]
    }

    /// One number more than a shape needs is its height.
    pub(super) fn new(name: &str, dialect: Dialect, numbers: &[f64], inputs: usize, span: Span) -> Parsed<Self> {
        let needs = |what: &str| Err(span.problem(format!("`{name}` needs {what}")));
        let family = dialect.find(&FAMILIES, "shape", name, span)?;
        let may_be_endless = matches!(family, Family::Curve(curve, _) if curve.is_made_of_edges());
        if numbers.iter().any(|number| number.is_nan() || number.is_infinite() && !may_be_endless) {
            return needs("finite numbers");
        }
        match family {
            Family::Curve(curve, names) => {
                let count = names.split(' ').count();
                let Some((given, [] | [0.0..=1.0])) = numbers.split_at_checked(count) else {
                    return needs(&format!("{count} numbers ({names}), and then perhaps a height from 0 to 1"));
                };
                let mut four = [0.0; 4];
                four[..count].copy_from_slice(given);
                match curve.fault(given) {
                    Some(what) => needs(&format!("{what} ({names})")),
                    None => Ok(Self::Curve { curve, numbers: four, height: numbers.get(count).map_or(1.0, |&h| h) }),
                }
            }
            Family::Points => {
                let (pairs, height) = numbers.as_chunks::<2>();
                let points: Vec<_> =
                    pairs.iter().map(|&[x, truth]| [x, truth * height.first().unwrap_or(&1.0)]).collect();
                let are_truths = points.iter().all(|point| (0.0..=1.0).contains(&point[1]));
                if points.is_empty() || !are_truths || !points.is_sorted_by(|a, b| a[0] <= b[0]) {
                    return needs("pairs of a number and its truth from 0 to 1, with the numbers in rising order");
                }
                Ok(Self::Points(points))
            }
            Family::Constant if numbers.len() == 1 => Ok(Self::Linear(numbers.to_vec())),
            Family::Constant => needs("one number"),
            Family::Linear if numbers.len() == inputs + 1 => Ok(Self::Linear(numbers.to_vec())),
            Family::Linear if numbers.len() == inputs => Ok(Self::Linear([numbers, &[0.0]].concat())),
            Family::Linear => needs(&format!("a factor for each of the {inputs} inputs, and then a constant")),
            Family::Formula => needs("a formula"),
        }
    }

    /// Whether it is a Sugeno term: a number, and not a set.
    pub(super) fn is_crisp(&self) -> bool {
        matches!(self, Self::Linear(_) | Self::Formula(_))
    }

    pub(super) fn reads_inputs(&self) -> bool {
        matches!(self, Self::Linear(factors) if factors.len() > 1)
            || matches!(self, Self::Formula(formula) if formula.reads_inputs())
    }

    #[inline]
    pub(super) fn at(&self, x: f64, inputs: &[f64]) -> f64 {
        match self {
            Self::Curve { curve, numbers, height } => height * curve.at(*numbers, x),
            Self::Points(points) => {
                let next = points.partition_point(|point| point[0] < x);
                let ([x0, y0], [x1, y1]) = (points[next.saturating_sub(1)], points[next.min(points.len() - 1)]);
                if x1 > x0 { y0 + (y1 - y0) * (x - x0) / (x1 - x0) } else { y1 }
            }
            Self::Linear(numbers) => {
                let (factors, constant) = numbers.split_at(numbers.len() - 1);
                factors.iter().zip(inputs).map(|(factor, input)| factor * input).sum::<f64>() + constant[0]
            }
            Self::Formula(formula) => formula.at(x, inputs),
        }
    }

    /// The number of which a shape that only rises, or only falls, is that true. Tsukamoto's method needs it.
    pub(super) fn inverse(&self, truth: f64) -> Option<f64> {
        let &Self::Curve { curve, numbers: [a, b, ..], height } = self else { return None };
        let truth = (truth / height).clamp(0.0, 1.0);
        let eased = |y: f64| if y <= 0.5 { sqrt(y / 2.0) } else { 1.0 - sqrt((1.0 - y) / 2.0) };
        match curve {
            Curve::Ramp => Some(a + (b - a) * truth),
            Curve::S => Some(a + (b - a) * eased(truth)),
            Curve::Z => Some(a + (b - a) * eased(1.0 - truth)),
            Curve::Concave => Some((a - b) / truth + 2.0 * b - a),
            Curve::Sigmoid => Some(a - log(1.0 / truth.clamp(NEGLIGIBLE, 1.0 - NEGLIGIBLE) - 1.0) / b),
            _ => None,
        }
    }
}

impl Curve {
    fn is_made_of_edges(self) -> bool {
        matches!(self, Self::Triangle | Self::Trapezoid | Self::Rectangle | Self::Step)
    }

    /// What these numbers lack to make a shape.
    fn fault(self, numbers: &[f64]) -> Option<&'static str> {
        use Curve::*;
        match (self, numbers) {
            (Triangle | Trapezoid | Rectangle | S | Z, _) if !numbers.is_sorted() => {
                Some("its numbers in rising order")
            }
            (Pi, [a, b, c, d]) if a > b || c > d => Some("its numbers in rising order"),
            (Ramp | Step | Concave, [a, b]) if a == b => Some("two different numbers"),
            (Gaussian | GaussianProduct | Bell | Cosine | Spike | Sigmoid, [_, 0.0, ..]) => {
                Some("a second number other than 0")
            }
            (GaussianProduct, [.., 0.0]) => Some("a fourth number other than 0"),
            _ => None,
        }
    }

    #[inline]
    fn at(self, [a, b, c, d]: [f64; 4], x: f64) -> f64 {
        let gaussian = |mean: f64, deviation: f64| exp(-0.5 * ((x - mean) / deviation) * ((x - mean) / deviation));
        let sigmoid = |middle: f64, slope: f64| 1.0 / (1.0 + exp(-slope * (x - middle)));
        match self {
            Self::Triangle => trapezoid([a, b, b, c], x),
            Self::Trapezoid => trapezoid([a, b, c, d], x),
            Self::Rectangle => f64::from(x > a - NEGLIGIBLE && x < b + NEGLIGIBLE),
            Self::Ramp => ((x - a) / (b - a)).clamp(0.0, 1.0),
            Self::Step => f64::from(if b > a { x >= a } else { x <= a }),
            Self::S => ease(a, b, x),
            Self::Z => 1.0 - ease(a, b, x),
            Self::Pi => ease(a, b, x) * (1.0 - ease(c, d, x)),
            Self::Gaussian => gaussian(a, b),
            Self::GaussianProduct => {
                (if x < a { gaussian(a, b) } else { 1.0 }) * (if x > c { gaussian(c, d) } else { 1.0 })
            }
            Self::Bell => 1.0 / (1.0 + pow(((x - a) / b).abs(), 2.0 * c)),
            Self::Cosine if (x - a).abs() > b / 2.0 => 0.0,
            Self::Cosine => 0.5 * (1.0 + cos(2.0 * PI * (x - a) / b)),
            Self::Spike => exp(-(10.0 * (x - a) / b).abs()),
            Self::Concave if (x - b) * (b - a) >= 0.0 => 1.0,
            Self::Concave => (b - a) / (2.0 * b - a - x),
            Self::Sigmoid => sigmoid(a, b),
            Self::SigmoidDifference => (sigmoid(a, b) - sigmoid(d, c)).abs(),
            Self::SigmoidProduct => sigmoid(a, b) * sigmoid(d, c),
        }
    }
}

/// A foot at infinity makes that side a shoulder.
#[inline]
fn trapezoid([a, b, c, d]: [f64; 4], x: f64) -> f64 {
    if x < a || x > d {
        0.0
    } else if x < b && a.is_finite() {
        (x - a) / (b - a)
    } else if x > c && d.is_finite() {
        (d - x) / (d - c)
    } else {
        1.0
    }
}

/// Rises from 0 at `left` to 1 at `right` along two parabolas.
fn ease(left: f64, right: f64, x: f64) -> f64 {
    match (x - left) / (right - left) {
        _ if x <= left => 0.0,
        _ if x >= right => 1.0,
        along if along <= 0.5 => 2.0 * along * along,
        along => 1.0 - 2.0 * (1.0 - along) * (1.0 - along),
    }
}
