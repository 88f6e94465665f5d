//! Conditions as chains of tests. `and`, `or` and `not` become jumps, and a flag, or a number compared with a
//! constant, becomes one check that a word is within a range. Anything else falls back on the evaluator.

use super::{Environment, Expression, Expressions, Inputs, Op, Operator, ValueType};

const TRUE: u32 = u32::MAX;
const FALSE: u32 = u32::MAX - 1;

#[derive(Clone, Copy, Debug)]
pub(super) struct Test {
    /// A word, or else an operation.
    subject: u32,
    is_word: bool,
    range: [f64; 2],
    /// Where to go if it fails, and if it holds.
    next: [u32; 2],
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Condition {
    first: u32,
    pub inputs: Inputs,
}

impl Condition {
    pub(crate) const ALWAYS: Self = Self { first: TRUE, inputs: 0 };
}

impl Expressions {
    /// The condition that a bool expression and `also` both hold.
    pub(crate) fn condition(&mut self, expression: Expression, also: Condition) -> Condition {
        Condition { first: self.branch(expression.root, [FALSE, also.first]), inputs: expression.inputs | also.inputs }
    }

    fn branch(&mut self, op: u32, [no, yes]: [u32; 2]) -> u32 {
        let (subject, range) = match self.ops[op as usize] {
            Op::Constant(value) => return if value.flag() { yes } else { no },
            Op::Apply(Operator::Not, [inner, ..]) => return self.branch(inner, [yes, no]),
            Op::Apply(Operator::And, [left, right, _]) => {
                let rest = self.branch(right, [no, yes]);
                return self.branch(left, [no, rest]);
            }
            Op::Apply(Operator::Or, [left, right, _]) => {
                let rest = self.branch(right, [no, yes]);
                return self.branch(left, [rest, yes]);
            }
            Op::Word(word, _) => (word, Some([1.0, 1.0])),
            Op::Apply(operator, [left, right, _]) => {
                self.as_range(operator, left, right).map_or((op, None), |(word, range)| (word, Some(range)))
            }
            Op::Call(_) | Op::Cached { .. } => (op, None),
        };
        self.tests.push(Test { subject, is_word: range.is_some(), range: range.unwrap_or_default(), next: [no, yes] });
        self.tests.len() as u32 - 1
    }

    fn as_range(&self, operator: Operator, left: u32, right: u32) -> Option<(u32, [f64; 2])> {
        let (Op::Word(word, ValueType::Number), Op::Constant(bound)) =
            (self.ops[left as usize], self.ops[right as usize])
        else {
            return None;
        };
        let bound = bound.number();
        let range = match operator {
            Operator::Less => [f64::MIN, bound.next_down()],
            Operator::AtMost => [f64::MIN, bound],
            Operator::Greater => [bound.next_up(), f64::MAX],
            Operator::AtLeast => [bound, f64::MAX],
            Operator::Equal => [bound, bound],
            _ => return None,
        };
        Some((word, range))
    }

    #[inline]
    pub(crate) fn holds(&self, condition: Condition, environment: &mut impl Environment) -> bool {
        let mut at = condition.first;
        while let Some(test) = self.tests.get(at as usize) {
            let holds = if test.is_word {
                let number = f64::from_bits(environment.words()[test.subject as usize]);
                (test.range[0] <= number) & (number <= test.range[1])
            } else {
                self.run(test.subject, environment).flag()
            };
            at = test.next[usize::from(holds)];
        }
        at == TRUE
    }
}
