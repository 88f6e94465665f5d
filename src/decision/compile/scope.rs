//! What names mean: parameters, variables, `let`s and facts.

use super::Compiler;
use super::definitions::{Fallback, Parameter, declared_type, new_name};
use crate::decision::brain::Variable;
use crate::decision::facts::{FACTS, FIRST_VARIABLE, Needs};
use crate::text::expression::{Datum, Expression, Expressions, Inputs, ValueType, Vocabulary};
use crate::text::kdl::{self, Entry, Value};
use crate::text::{Fields, Parsed, Span};

/// Each takes a bit of [`Inputs`].
const MAX_VARIABLES: usize = 120;
/// Each takes a bit of the mind's `fresh_lets`.
const MAX_LETS: usize = 64;

pub(super) type ScopeIndex = usize;

#[derive(Clone, Copy)]
pub(super) struct Binding<'a> {
    pub name: &'a str,
    pub value: Expression,
    /// Its index, if it is a variable and so can be set.
    pub variable: Option<usize>,
}

/// The brain, or one use of a template. A template sees its own names, and then the brain's.
#[derive(Default)]
pub(super) struct Scope<'a> {
    pub bindings: Vec<Binding<'a>>,
    /// What each slot was filled with. Those nodes were written in the caller's scope.
    pub slots: Vec<(&'a str, &'a [kdl::Node])>,
    pub template: &'a str,
    pub caller: Option<ScopeIndex>,
}

impl Scope<'_> {
    pub(super) const BRAIN: ScopeIndex = 0;
}

struct InScope<'c, 'a, 'l>(&'c mut Compiler<'a, 'l>, ScopeIndex);

impl Vocabulary for InScope<'_, '_, '_> {
    fn look_up(&mut self, name: &str, span: Span, table: &mut Expressions) -> Parsed<Expression> {
        let visible = self.0.visible(self.1);
        if let Some(binding) = visible.clone().find(|binding| binding.name == name) {
            return Ok(binding.value);
        }
        let known = visible.map(|binding| binding.name).chain(FACTS.map(|fact| fact.name));
        let index = FACTS.iter().position(|fact| fact.name == name).ok_or_else(|| span.unknown("name", name, known))?;
        self.0.require(FACTS[index].needs, name, span)?;
        Ok(table.source(FACTS[index].value_type, index as u16, FACTS[index].inputs))
    }

    fn intern(&mut self, name: &str) -> Datum {
        Datum::from_id(self.0.library.names.intern(name).to_bits().into())
    }
}

impl<'a> Compiler<'a, '_> {
    pub(super) fn visible(&self, scope: ScopeIndex) -> impl Iterator<Item = &Binding<'a>> + Clone {
        let outer = if scope == Scope::BRAIN { &[][..] } else { &self.scopes[Scope::BRAIN].bindings };
        self.scopes[scope].bindings.iter().chain(outer)
    }

    pub(super) fn require(&self, needs: Needs, name: &str, span: Span) -> Parsed<()> {
        let Some(sense) = needs.missing_from(&self.brain.senses).filter(|_| !self.is_left_out) else { return Ok(()) };
        Err(span.problem(format!("`{name}` needs a sense that this brain lacks")).remedy(format!("add `{sense}`")))
    }

    /// A string is an expression, unless a name is `wanted`: then it is that name, or something that holds one.
    pub(super) fn value(&mut self, entry: &Entry, wanted: Option<ValueType>, scope: ScopeIndex) -> Parsed<Expression> {
        let mut table = std::mem::take(&mut self.brain.expressions);
        let value = match &entry.value {
            Value::Bool(flag) => table.constant(ValueType::Bool, (*flag).into()),
            Value::Number(_) => table.constant(ValueType::Number, entry.number_in(-1e30..=1e30)?.into()),
            Value::Null => table.constant(ValueType::Entity, Datum::default()),
            Value::Text(text) if wanted == Some(ValueType::Name) => {
                let holder = self.visible(scope).find(|it| it.name == text && it.value.value_type == ValueType::Name);
                let held = holder.map(|binding| binding.value);
                held.unwrap_or_else(|| {
                    table.constant(ValueType::Name, InScope(self, scope).intern(text.trim_matches('\'')))
                })
            }
            Value::Text(text) => table.parse(text, entry.span, &mut InScope(self, scope))?,
        };
        self.brain.expressions = table;
        let Some(wanted) = wanted.filter(|&wanted| wanted != value.value_type) else { return Ok(value) };
        let problem = entry.span.problem(format!("expected type {wanted}, but this has type {}", value.value_type));
        Err(problem.remedy(match wanted {
            ValueType::Position => "write a position such as \"enemy.position\" or \"(1, 0, 2)\"",
            ValueType::Bool => "write a condition such as \"health < 0.5\", or #true",
            _ => "",
        }))
    }

    pub(super) fn condition(&mut self, entry: Option<&Entry>, scope: ScopeIndex) -> Parsed<Option<Expression>> {
        entry.map(|entry| self.value(entry, Some(ValueType::Bool), scope)).transpose()
    }

    /// A value for each parameter: given by name, or else the next argument, or else its default.
    pub(super) fn arguments(
        &mut self,
        node: &kdl::Node,
        fields: &mut Fields<'a>,
        parameters: &[Parameter<'a>],
        scope: ScopeIndex,
    ) -> Parsed<Vec<Expression>> {
        let given: Vec<_> =
            parameters.iter().map(|it| fields.property(it.name).or_else(|| fields.optional_argument())).collect();
        fields.finish()?;
        let argument = |(parameter, given): (&Parameter, Option<&Entry>)| match (given, parameter.fallback) {
            (Some(entry), _) => self.value(entry, Some(parameter.value_type), scope),
            (None, Fallback::Written(entry)) => self.value(entry, Some(parameter.value_type), Scope::BRAIN),
            (None, Fallback::Number(number)) => Ok(self.brain.expressions.constant(ValueType::Number, number.into())),
            (None, Fallback::Required) => Err(node
                .span
                .problem(format!("`{}` needs `{}`", node.name, parameter.name))
                .remedy(format!("add {}=, with a value of type {}", parameter.name, parameter.value_type))),
        };
        parameters.iter().zip(given).map(argument).collect()
    }

    /// Declares the `var`s and `let`s among `nodes`. Each may read those before it.
    pub(super) fn declare_locals(&mut self, nodes: &'a [kdl::Node], scope: ScopeIndex) -> Parsed<()> {
        for node in nodes.iter().filter(|node| node.name == "var" || node.name == "let") {
            self.spend(node)?;
            let mut fields = Fields::of(node);
            let taken = self.scopes[scope].bindings.iter().map(|binding| binding.name);
            let name = new_name(&mut fields, taken.chain(FACTS.map(|fact| fact.name)))?;
            let value = match (declared_type(&mut fields)?, fields.optional_argument()) {
                (declared, Some(entry)) => self.value(entry, declared, scope)?,
                (Some(declared), None) if node.name == "var" => {
                    self.brain.expressions.constant(declared, Datum::default())
                }
                _ => return Err(node.span.problem(format!("`{name}` needs a value"))),
            };
            fields.finish_leaf()?;
            let binding = match &*node.name {
                "var" => self.declare_variable(name, value, node.span, scope)?,
                _ => Binding { name, value: self.declare_let(value, node.span)?, variable: None },
            };
            self.scopes[scope].bindings.push(binding);
        }
        Ok(())
    }

    fn allocate(&mut self, value_type: ValueType, inputs: Inputs, initial: Datum) -> Variable {
        let word = self.brain.initial_words.len();
        self.brain.initial_words.extend(&initial.0[..value_type.words()]);
        Variable { value_type, word, inputs }
    }

    fn declare_variable(
        &mut self,
        name: &'a str,
        value: Expression,
        span: Span,
        scope: ScopeIndex,
    ) -> Parsed<Binding<'a>> {
        let index = self.brain.variables.len();
        if index == MAX_VARIABLES {
            return Err(span.past_limit(format!("a brain has at most {MAX_VARIABLES} variables")));
        }
        let remedy = "use `let` for a value that is computed from others";
        let varying = || span.problem(format!("`{name}` must start as a constant")).remedy(remedy);
        let initial = self.brain.expressions.as_constant(value).ok_or_else(varying)?;
        let variable = self.allocate(value.value_type, FIRST_VARIABLE << index, initial);
        self.brain.variables.push(variable);
        if scope == Scope::BRAIN {
            self.brain.public_variables.push((self.library.names.intern(name), index));
        }
        let value = self.brain.expressions.source(value.value_type, (FACTS.len() + index) as u16, variable.inputs);
        Ok(Binding { name, value, variable: Some(index) })
    }

    fn declare_let(&mut self, value: Expression, span: Span) -> Parsed<Expression> {
        let slot = self.brain.lets.len();
        if self.brain.expressions.as_constant(value).is_some() {
            return Ok(value);
        }
        if slot == MAX_LETS {
            return Err(span.past_limit(format!("a brain has at most {MAX_LETS} `let`s that are not constant")));
        }
        let cache = self.allocate(value.value_type, value.inputs, Datum::default());
        self.brain.lets.push(cache);
        Ok(self.brain.expressions.cached(slot as u16, value))
    }
}
