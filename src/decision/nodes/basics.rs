//! The leaves that need nothing but the brain: `idle`, `fail`, `check`, `wait` and `set`.

use super::prelude::*;

/// Ends at once in that way, or never.
pub(super) struct Constant(pub Status);

impl Behaviour for Constant {
    fn layout(&self) -> Layout {
        Layout { is_instant: self.0.is_some(), is_test: self.0 == Some(Outcome::Done), ..Layout::default() }
    }

    fn update(&self, _: &mut Thinker, _: NodeIndex) -> Status {
        self.0
    }
}

pub(super) fn idle(_: &mut Compiler, _: &mut Draft) -> Built {
    built(Constant(None))
}

pub(super) fn fail(_: &mut Compiler, _: &mut Draft) -> Built {
    built(Constant(Some(Outcome::Failed)))
}

pub(super) fn check<'a>(compiler: &mut Compiler<'a>, draft: &mut Draft<'a>) -> Built {
    let earlier = draft.when.replace(draft.fields.argument("a condition")?);
    draft.guard = earlier.map(|when| compiler.value(when, Some(ValueType::Bool))).transpose()?;
    built(Constant(Some(Outcome::Done)))
}

struct Wait(Expression);

pub(super) fn wait<'a>(compiler: &mut Compiler<'a>, draft: &mut Draft<'a>) -> Built {
    let [seconds] = compiler.arguments(draft, [required("seconds", ValueType::Number)])?;
    built(Wait(seconds))
}

impl Behaviour for Wait {
    fn layout(&self) -> Layout {
        Layout { has_timer: true, ..Layout::default() }
    }

    fn enter(&self, thinker: &mut Thinker, node: NodeIndex) -> Status {
        let seconds = thinker.sample(&self.0).number();
        thinker.start_timer(node, seconds);
        self.update(thinker, node)
    }

    fn update(&self, thinker: &mut Thinker, node: NodeIndex) -> Status {
        thinker.has_rung(node).then_some(Outcome::Done)
    }
}

struct Set(usize, Expression);

pub(super) fn set(compiler: &mut Compiler, draft: &mut Draft) -> Built {
    let variable = compiler.variable_to_set(draft.fields.argument("a variable")?)?;
    let value_type = compiler.brain.variables[variable].value_type;
    built(Set(variable, compiler.value(draft.fields.argument("a value")?, Some(value_type))?))
}

impl Behaviour for Set {
    fn layout(&self) -> Layout {
        Layout { is_instant: true, ..Layout::default() }
    }

    fn update(&self, thinker: &mut Thinker, _: NodeIndex) -> Status {
        let value = thinker.sample(&self.1);
        thinker.write(self.0, value);
        Some(Outcome::Done)
    }
}
