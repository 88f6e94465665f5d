//! Response curves, which turn a measurement into a share from 0 to 1.

use super::kdl::Entry;
use super::{Fields, Parsed};

const MAX_POINTS: usize = 8;
const LARGEST: f64 = 1e30;

/// Each rises from 0 to 1 over the inputs from 0 to 1, but for the bell and the points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Shape {
    Linear,
    Power(f64),
    Smooth,
    Logistic { steepness: f64, middle: f64 },
    Step { middle: f64 },
    Bell { middle: f64, width: f64 },
    Points { points: [[f32; 2]; MAX_POINTS], count: u8 },
}

/// A shape, stretched over the inputs from `from` to `to`. With `from` the greater, it falls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Curve {
    pub shape: Shape,
    pub from: f64,
    pub to: f64,
}

impl Curve {
    /// Reads `from=`, `to=`, `curve=` and the properties of that shape, or else `points=`.
    pub(crate) fn read(fields: &mut Fields) -> Parsed<Self> {
        if let Some(points) = fields.property("points") {
            return Ok(Self { shape: read_points(points)?, from: 0.0, to: 1.0 });
        }
        let ends = [fields.property("from"), fields.property("to")];
        let [from, to] = ends.map(|end| end.map(|end| end.number_in(-LARGEST..=LARGEST)).transpose());
        let (from, to) = (from?.unwrap_or(0.0), to?.unwrap_or(1.0));
        if let Some(end) = ends[1].or(ends[0]).filter(|_| from == to) {
            return Err(end.span.problem(format!("from= and to= are both {to}")).remedy("make them differ"));
        }
        let names = ["linear", "power", "smooth", "logistic", "step", "bell"].map(|name| (name, name));
        let name = fields.property("curve").map(|curve| curve.one_of("curve", names)).transpose()?;
        let mut number = |key, range, default| Ok(fields.number(key, range)?.unwrap_or(default));
        let shape = match name {
            Some("power") => Shape::Power(number("exponent", 0.01..=100.0, 2.0)?),
            Some("smooth") => Shape::Smooth,
            Some("logistic") => Shape::Logistic {
                steepness: number("steepness", 0.1..=100.0, 10.0)?,
                middle: number("middle", 0.0..=1.0, 0.5)?,
            },
            Some("step") => Shape::Step { middle: number("middle", 0.0..=1.0, 0.5)? },
            Some("bell") => {
                Shape::Bell { middle: number("middle", 0.0..=1.0, 0.5)?, width: number("width", 0.001..=10.0, 0.2)? }
            }
            _ => Shape::Linear,
        };
        Ok(Self { shape, from, to })
    }

    /// From 0 to 1. Past its ends it is level.
    pub(crate) fn at(&self, input: f64) -> f64 {
        let x = ((input - self.from) / (self.to - self.from)).clamp(0.0, 1.0);
        match self.shape {
            Shape::Linear => x,
            Shape::Power(2.0) => x * x,
            Shape::Power(exponent) => libm::pow(x, exponent),
            Shape::Smooth => x * x * (3.0 - 2.0 * x),
            Shape::Logistic { steepness, middle } => {
                let raw = |x: f64| 1.0 / (1.0 + libm::exp(steepness * (middle - x)));
                (raw(x) - raw(0.0)) / (raw(1.0) - raw(0.0))
            }
            Shape::Step { middle } => f64::from(x >= middle),
            Shape::Bell { middle, width } => libm::exp(-0.5 * ((x - middle) / width) * ((x - middle) / width)),
            Shape::Points { ref points, count } => along(&points[..count.into()], input),
        }
    }
}

fn along(points: &[[f32; 2]], input: f64) -> f64 {
    let after = points.partition_point(|point| f64::from(point[0]) <= input).clamp(1, points.len() - 1);
    let [[x0, y0], [x1, y1]] = [points[after - 1], points[after]].map(|point| point.map(f64::from));
    y0 + (y1 - y0) * ((input - x0) / (x1 - x0)).clamp(0.0, 1.0)
}

fn read_points(entry: &Entry) -> Parsed<Shape> {
    let wrong = |cause: String| entry.span.problem(cause).remedy("write inputs and shares, as in \"0 1, 5 0.8, 20 0\"");
    let (mut points, mut count) = ([[0.0; 2]; MAX_POINTS], 0);
    for pair in entry.text()?.split(',') {
        let numbers: Vec<_> = pair.split_whitespace().map(|word| word.parse::<f32>().ok()).collect();
        let &[Some(x), Some(y)] = &numbers[..] else {
            return Err(wrong(format!("`{}` is not two numbers", pair.trim())));
        };
        if !x.is_finite() || !(0.0..=1.0).contains(&y) || points[..count].last().is_some_and(|last| last[0] >= x) {
            return Err(wrong(format!("at `{}`: inputs must rise, and shares be from 0 to 1", pair.trim())));
        }
        let too_many = || entry.span.past_limit(format!("a curve has at most {MAX_POINTS} points"));
        *points.get_mut(count).ok_or_else(too_many)? = [x, y];
        count += 1;
    }
    if count < 2 {
        Err(wrong("a curve needs two points".into()))
    } else {
        Ok(Shape::Points { points, count: count as u8 })
    }
}
