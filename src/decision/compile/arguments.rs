//! Parameters, and the values that a node gives them.

use super::scope::Scope;
use super::{Compiler, Draft};
use crate::decision::run::Rethink;
use crate::text::Parsed;
use crate::text::expression::{Condition, Expression, ValueType};
use crate::text::kdl::Entry;

/// Seconds.
const DEFAULT_RETHINK: f64 = 0.25;

#[derive(Clone, Copy)]
pub(in crate::decision) enum Fallback<'a> {
    Required,
    Number(f64),
    Written(&'a Entry),
}

#[derive(Clone, Copy)]
pub(in crate::decision) struct Parameter<'a> {
    pub name: &'a str,
    pub value_type: ValueType,
    pub fallback: Fallback<'a>,
}

pub(in crate::decision) const fn required(name: &str, value_type: ValueType) -> Parameter<'_> {
    Parameter { name, value_type, fallback: Fallback::Required }
}

pub(in crate::decision) const fn number(name: &str, default: f64) -> Parameter<'_> {
    Parameter { name, value_type: ValueType::Number, fallback: Fallback::Number(default) }
}

impl<'a> Compiler<'a> {
    /// The values of a built-in node's parameters, whose numbers must not be negative. Any other property must have
    /// been asked for by now.
    pub(in crate::decision) fn arguments<const N: usize>(
        &mut self,
        draft: &mut Draft<'a>,
        parameters: [Parameter<'a>; N],
    ) -> Parsed<[Expression; N]> {
        let values = self.argument_list(draft, &parameters)?;
        for (parameter, &value) in parameters.iter().zip(&values) {
            let constant = self.brain.expressions.as_constant(value);
            if parameter.value_type == ValueType::Number && constant.is_some_and(|value| value.number() < 0.0) {
                return Err(draft.node.span.problem(format!("`{}` must not be negative", parameter.name)));
            }
        }
        Ok(std::array::from_fn(|index| values[index]))
    }

    /// A value for each parameter: given by name, or else the next argument, or else its default.
    pub(in crate::decision) fn argument_list(
        &mut self,
        draft: &mut Draft<'a>,
        parameters: &[Parameter<'a>],
    ) -> Parsed<Vec<Expression>> {
        let given = self.given_arguments(draft, parameters)?;
        parameters
            .iter()
            .zip(given)
            .map(|(parameter, given)| given.map_or_else(|| self.default(parameter), Ok))
            .collect()
    }

    /// None for each that is left to its default.
    pub(in crate::decision) fn given_arguments(
        &mut self,
        draft: &mut Draft<'a>,
        parameters: &[Parameter<'a>],
    ) -> Parsed<Vec<Option<Expression>>> {
        let (node, fields) = (draft.node, &mut draft.fields);
        let given: Vec<_> =
            parameters.iter().map(|it| fields.property(it.name).or_else(|| fields.optional_argument())).collect();
        fields.finish()?;
        let argument = |(parameter, given): (&Parameter, Option<&Entry>)| match (given, parameter.fallback) {
            (None, Fallback::Required) => Err(node
                .span
                .problem(format!("`{}` needs `{}`", node.name, parameter.name))
                .remedy(format!("add {}=, with a value of type {}", parameter.name, parameter.value_type))),
            _ => given.map(|entry| self.value(entry, Some(parameter.value_type))).transpose(),
        };
        parameters.iter().zip(given).map(argument).collect()
    }

    /// A default is read in the brain's scope. A parameter without one gives the number 1, or else nothing.
    pub(super) fn default(&mut self, parameter: &Parameter) -> Parsed<Expression> {
        let value = match parameter.fallback {
            Fallback::Written(entry) => {
                let scope = std::mem::replace(&mut self.site.scope, Scope::BRAIN);
                let value = self.value(entry, Some(parameter.value_type));
                self.site.scope = scope;
                return value;
            }
            Fallback::Number(number) => number.into(),
            Fallback::Required => (parameter.value_type == ValueType::Number).into(),
        };
        Ok(self.brain.expressions.constant(parameter.value_type, value))
    }

    /// Always true if there is no entry.
    pub(in crate::decision) fn condition(&mut self, entry: Option<&Entry>) -> Parsed<Condition> {
        let Some(entry) = entry else { return Ok(Condition::ALWAYS) };
        let value = self.value(entry, Some(ValueType::Bool))?;
        Ok(self.brain.expressions.condition(value, Condition::ALWAYS))
    }

    /// A number that is known when the brain is compiled, though it may come from a parameter.
    pub(in crate::decision) fn settled_number(
        &mut self,
        entry: Option<&Entry>,
        range: std::ops::RangeInclusive<f64>,
    ) -> Parsed<Option<f64>> {
        let Some(entry) = entry else { return Ok(None) };
        let value = self.value(entry, Some(ValueType::Number))?;
        let varying = || entry.span.problem("this is settled when the brain is compiled, but can change while it runs");
        let number = self.settle(value).ok_or_else(|| varying().remedy("use a number, or a `param`"))?.number();
        Entry { value: crate::text::kdl::Value::Number(number), ..entry.clone() }.number_in(range).map(Some)
    }

    /// Reads `rethink=`. The chooser then adds the inputs that it depends on.
    pub(in crate::decision) fn rethink(&mut self, draft: &mut Draft<'a>) -> Parsed<Rethink> {
        let period = self.settled_number(draft.fields.property("rethink"), 0.0..=1e6)?;
        Ok(Rethink { period: period.unwrap_or(DEFAULT_RETHINK), inputs: 0 })
    }
}
