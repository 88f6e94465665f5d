//! What each operator and function takes, gives and does.

use super::ValueType::{Bool, Number, Position};
use super::{Datum, Expression, ValueType};
use crate::geometry::DVec3;

pub(crate) const FUNCTIONS: [&str; 9] = ["abs", "clamp", "distance", "floor", "if", "max", "min", "number", "sqrt"];
/// The symbol under which `(x, y, z)` is resolved.
pub(super) const POINT: &str = "(x, y, z)";

#[derive(Clone, Copy, Debug)]
pub(super) enum Operator {
    Or,
    And,
    Not,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Add,
    Subtract,
    Negate,
    Multiply,
    Divide,
    Abs,
    Min,
    Max,
    Clamp,
    Floor,
    Root,
    Count,
    If,
    Distance,
    Point,
}

impl Operator {
    /// The operator that `symbol` means for these operands, and the type of its result.
    pub(super) fn resolve(symbol: &str, operands: &[Expression]) -> Result<(Self, ValueType), String> {
        let types: Vec<ValueType> = operands.iter().map(|operand| operand.value_type).collect();
        Ok(match (symbol, &types[..]) {
            ("or", [Bool, Bool]) => (Self::Or, Bool),
            ("and", [Bool, Bool]) => (Self::And, Bool),
            ("not", [Bool]) => (Self::Not, Bool),
            ("==", [a, b]) if a == b => (Self::Equal, Bool),
            ("!=", [a, b]) if a == b => (Self::Unequal, Bool),
            ("<", [Number, Number]) => (Self::Less, Bool),
            ("<=", [Number, Number]) => (Self::AtMost, Bool),
            (">", [Number, Number]) => (Self::Greater, Bool),
            (">=", [Number, Number]) => (Self::AtLeast, Bool),
            ("+", [Number, Number] | [Position, Position]) => (Self::Add, types[0]),
            ("-", [Number, Number] | [Position, Position]) => (Self::Subtract, types[0]),
            ("-", [Number | Position]) => (Self::Negate, types[0]),
            ("*", [Number | Position, Number]) => (Self::Multiply, types[0]),
            ("/", [Number | Position, Number]) => (Self::Divide, types[0]),
            ("abs", [Number]) => (Self::Abs, Number),
            ("min", [Number, Number]) => (Self::Min, Number),
            ("max", [Number, Number]) => (Self::Max, Number),
            ("clamp", [Number, Number, Number]) => (Self::Clamp, Number),
            ("floor", [Number]) => (Self::Floor, Number),
            ("sqrt", [Number]) => (Self::Root, Number),
            ("number", [Bool]) => (Self::Count, Number),
            ("if", [Bool, a, b]) if a == b => (Self::If, *a),
            ("distance", [Position, Position]) => (Self::Distance, Number),
            (POINT, [Number, Number, Number]) => (Self::Point, Position),
            _ => {
                let given: Vec<&str> = types.iter().map(|given| given.keyword()).collect();
                return Err(format!("`{symbol}` cannot be applied to {}", given.join(" and ")));
            }
        })
    }

    /// Asks for each operand at most once, and only if it is needed. A number is a position with only an x, so one
    /// piece of arithmetic serves both.
    pub(super) fn apply(self, mut operand: impl FnMut(usize) -> Datum) -> Datum {
        let first = operand(0);
        match self {
            Self::Or => (first.flag() || operand(1).flag()).into(),
            Self::And => (first.flag() && operand(1).flag()).into(),
            Self::Not => (!first.flag()).into(),
            Self::Equal => (first == operand(1)).into(),
            Self::Unequal => (first != operand(1)).into(),
            Self::Less => (first.number() < operand(1).number()).into(),
            Self::AtMost => (first.number() <= operand(1).number()).into(),
            Self::Greater => (first.number() > operand(1).number()).into(),
            Self::AtLeast => (first.number() >= operand(1).number()).into(),
            Self::Add => (first.position() + operand(1).position()).into(),
            Self::Subtract => (first.position() - operand(1).position()).into(),
            Self::Negate => (-first.position()).into(),
            Self::Multiply => (first.position() * operand(1).number()).into(),
            Self::Divide => (first.position() / operand(1).number()).into(),
            Self::Abs => first.number().abs().into(),
            Self::Min => first.number().min(operand(1).number()).into(),
            Self::Max => first.number().max(operand(1).number()).into(),
            Self::Clamp => first.number().max(operand(1).number()).min(operand(2).number()).into(),
            Self::Floor => first.number().floor().into(),
            Self::Root => first.number().sqrt().into(),
            Self::Count => first,
            Self::If => operand(if first.flag() { 1 } else { 2 }),
            Self::Distance => first.position().distance(operand(1).position()).into(),
            Self::Point => DVec3::new(first.number(), operand(1).number(), operand(2).number()).into(),
        }
    }
}
