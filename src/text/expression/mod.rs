//! Typed expressions, such as `hurt and enemy.distance < 2 * range`.
//!
//! [`parser`] checks types as it reads, and appends [`Op`]s to a flat table of [`Expressions`]. Evaluating one
//! therefore needs no checks, allocates nothing and cannot fail. What a name means is up to the caller.
//! A [`Condition`] is a bool expression in a form that is quicker to test.

mod condition;
mod datum;
mod operators;
mod parser;

pub(crate) use condition::Condition;
pub(crate) use datum::Datum;
pub use datum::ValueType;
pub(crate) use operators::FUNCTIONS;
use operators::Operator;
pub(crate) use parser::{Vocabulary, is_identifier, parse};

use super::{Parsed, Span};

/// The most operations in one expression, once parameters are put in.
const MAX_SIZE: u16 = 512;
/// How deeply operations may nest, counting through cached values.
const MAX_DEPTH: u16 = 64;
/// The size from which a value is worth caching. A call counts as this much.
const COSTLY: u16 = 8;

/// A set of things that can change, one bit each. The caller gives the bits their meaning.
pub(crate) type Inputs = u64;

#[derive(Clone, Copy, Debug)]
enum Op {
    Constant(Datum),
    Word(u32, ValueType),
    Call(u32),
    Cached { slot: u16, body: u32 },
    Apply(Operator, [u32; 3]),
}

/// A compiled expression.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Expression {
    root: u32,
    size: u16,
    depth: u16,
    pub value_type: ValueType,
    /// Everything that it reads, directly or not.
    pub inputs: Inputs,
}

impl Expression {
    pub(crate) fn is_costly(&self) -> bool {
        self.size >= COSTLY
    }

    /// Counted as one operation, for an operand of something that is cached. It is still as deep.
    pub(crate) fn amortised(self) -> Self {
        Self { size: 1, ..self }
    }

    /// This expression, counted as made of `operands`.
    fn over(self, operands: &[Self], span: Span) -> Parsed<Self> {
        let size = operands.iter().fold(self.size, |size, operand| size.saturating_add(operand.size));
        let depth = 1 + operands.iter().map(|operand| operand.depth).max().unwrap_or(0);
        if size > MAX_SIZE || depth > MAX_DEPTH {
            let cause = format!("this expression has over {MAX_SIZE} operations, or nests over {MAX_DEPTH} deep");
            return Err(span.past_limit(cause));
        }
        Ok(Self { size, depth, inputs: operands.iter().fold(self.inputs, |inputs, it| inputs | it.inputs), ..self })
    }
}

/// What expressions read while they run.
pub(crate) trait Environment {
    fn words(&self) -> &[u64];
    fn call(&mut self, function: usize) -> Datum;
    fn cached(&self, slot: u16) -> Option<Datum>;
    fn cache(&mut self, slot: u16, value: Datum);
}

#[derive(Debug, Default)]
pub(crate) struct Expressions {
    ops: Vec<Op>,
    tests: Vec<condition::Test>,
}

impl Expressions {
    fn push(&mut self, op: Op, value_type: ValueType, inputs: Inputs) -> Expression {
        self.ops.push(op);
        Expression { root: self.ops.len() as u32 - 1, size: 1, depth: 1, value_type, inputs }
    }

    pub(crate) fn constant(&mut self, value_type: ValueType, value: Datum) -> Expression {
        self.push(Op::Constant(value), value_type, 0)
    }

    /// Stands for the value at that place in [`Environment::words`].
    pub(crate) fn word(&mut self, value_type: ValueType, word: usize, inputs: Inputs) -> Expression {
        self.push(Op::Word(word as u32, value_type), value_type, inputs)
    }

    /// Stands for [`Environment::call`] of a function that reads `inputs`, and itself evaluates `operands`.
    pub(crate) fn call(
        &mut self,
        function: usize,
        (value_type, inputs): (ValueType, Inputs),
        operands: &[Expression],
        span: Span,
    ) -> Parsed<Expression> {
        Expression { size: COSTLY, ..self.push(Op::Call(function as u32), value_type, inputs) }.over(operands, span)
    }

    /// Stands for `body`, which is evaluated only when the environment has nothing in `slot`.
    pub(crate) fn cached(&mut self, slot: u16, body: Expression) -> Expression {
        let cached = self.push(Op::Cached { slot, body: body.root }, body.value_type, body.inputs);
        Expression { depth: body.depth + 1, ..cached }
    }

    fn apply(&mut self, symbol: &str, operands: &[Expression], span: Span) -> Parsed<Expression> {
        let (operator, value_type) = Operator::resolve(symbol, operands).map_err(|cause| span.problem(cause))?;
        let operand = |index: usize| operands[index.min(operands.len() - 1)];
        if let [Some(a), Some(b), Some(c)] = [0, 1, 2].map(|index| self.as_constant(operand(index))) {
            return Ok(self.constant(value_type, operator.apply(|index| [a, b, c][index])));
        }
        self.push(Op::Apply(operator, [0, 1, 2].map(|index| operand(index).root)), value_type, 0).over(operands, span)
    }

    /// The value of an expression that reads only words, each of which `word` gives.
    pub(crate) fn fold(&self, expression: Expression, word: &mut impl FnMut(usize) -> Option<Datum>) -> Option<Datum> {
        match self.ops[expression.root as usize] {
            Op::Constant(value) => Some(value),
            Op::Word(at, _) => word(at as usize),
            Op::Call(_) | Op::Cached { .. } => None,
            Op::Apply(operator, roots) => {
                let mut values = [Datum::default(); 3];
                for (index, root) in roots.into_iter().enumerate() {
                    let is_repeat = index > 0 && roots[index - 1] == root;
                    values[index] =
                        if is_repeat { values[index - 1] } else { self.fold(Expression { root, ..expression }, word)? };
                }
                Some(operator.apply(|index| values[index]))
            }
        }
    }

    /// The value of an expression that reads nothing.
    pub(crate) fn as_constant(&self, expression: Expression) -> Option<Datum> {
        match self.ops[expression.root as usize] {
            Op::Constant(value) => Some(value),
            _ => None,
        }
    }

    pub(crate) fn evaluate(&self, expression: &Expression, environment: &mut impl Environment) -> Datum {
        self.run(expression.root, environment)
    }

    fn run(&self, op: u32, environment: &mut impl Environment) -> Datum {
        match self.ops[op as usize] {
            Op::Constant(value) => value,
            Op::Word(word, value_type) => Datum::load(value_type, &environment.words()[word as usize..]),
            Op::Call(function) => environment.call(function as usize),
            Op::Cached { slot, body } => environment.cached(slot).unwrap_or_else(|| {
                let value = self.run(body, environment);
                environment.cache(slot, value);
                value
            }),
            Op::Apply(operator, operands) => operator.apply(|index| self.run(operands[index], environment)),
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.ops.len() + self.tests.len()
    }

    pub(crate) fn memory(&self) -> usize {
        size_of_val(&self.ops[..]) + size_of_val(&self.tests[..])
    }
}
