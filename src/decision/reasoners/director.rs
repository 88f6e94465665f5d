//! The difficulty director: one number, the ease, which follows how the player fares.
//!
//! Each encounter moves the ease by a share of how far its trouble was from the target. The moves can only cancel out
//! when the mean trouble is the target, so that is where any player settles (Robbins and Monro, 1951). The state is
//! three variables on the world's blackboard.

use super::brief;
use super::values::sample_number;
use crate::action::Outcome;
use crate::decision::behaviour::{Behaviour, Layout};
use crate::decision::compile::{Built, Compiler, Draft, Fresh, Mention, built};
use crate::decision::{Access, NameId, NodeIndex, Place, Status, Thinker};
use crate::text::expression::{Expression, ValueType};
use crate::text::kdl::Node;
use crate::text::{Fields, Parsed};

const VARIABLES: [&str; 3] = ["ease", "trouble", "encounters"];
/// Roughly how many encounters the recent trouble covers.
const RECENT: f64 = 20.0;

/// What a difficulty director has seen, and what it asks of the game.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Difficulty {
    /// From 0 to 1. Up to a half it weakens opponents, and beyond that it thins them.
    pub ease: f64,
    /// What to multiply opponents' damage, health or aim by.
    pub strength: f64,
    /// What to multiply the number of opponents by.
    pub numbers: f64,
    /// The mean trouble of the last 20 encounters or so.
    pub trouble: f64,
    /// How many encounters have been reported.
    pub encounters: f64,
}

#[derive(Clone, Copy, PartialEq)]
struct Policy {
    target: f64,
    rate: f64,
    weakest: f64,
    fewest: f64,
    start: f64,
}

#[derive(Clone, Copy)]
pub(crate) struct Director {
    pub name: NameId,
    /// The names of [`VARIABLES`].
    pub variables: [NameId; 3],
    policy: Policy,
}

impl Policy {
    fn read(declaration: &Node) -> Parsed<Self> {
        let mut fields = Fields::of(declaration);
        fields.argument("a name")?;
        let mut share = |key, usual: f64| fields.number(key, 0.0..=1.0).map(|given| given.unwrap_or(usual));
        let policy = Self {
            target: share("target", 0.2)?,
            rate: share("rate", 0.05)?,
            weakest: share("weakest", 0.5)?,
            fewest: share("fewest", 0.5)?,
            start: share("start", 0.0)?,
        };
        fields.finish_leaf().map(|()| policy)
    }
}

impl Director {
    /// The game may have written anything to the variables.
    pub(crate) fn difficulty(&self, [ease, trouble, encounters]: [f64; 3]) -> Difficulty {
        let ease = ease.clamp(0.0, 1.0);
        let towards = |least: f64, share: f64| 1.0 - (1.0 - least) * share.clamp(0.0, 1.0);
        let Policy { weakest, fewest, .. } = self.policy;
        let (strength, numbers) = (towards(weakest, 2.0 * ease), towards(fewest, 2.0 * ease - 1.0));
        Difficulty { ease, strength, numbers, trouble, encounters }
    }

    /// Its variables after an encounter.
    pub(crate) fn after(&self, [ease, recent, encounters]: [f64; 3], trouble: f64) -> [f64; 3] {
        let ease = ease.clamp(0.0, 1.0) + self.policy.rate * (trouble - self.policy.target);
        let encounters = encounters.max(0.0) + 1.0;
        [ease.clamp(0.0, 1.0), recent + (trouble - recent) / encounters.min(RECENT), encounters]
    }

    pub(crate) fn explain(&self, state: [f64; 3]) -> String {
        let Difficulty { ease, strength, numbers, trouble, encounters } = self.difficulty(state);
        let [ease, strength, numbers, trouble, target] =
            [ease, strength, numbers, trouble, self.policy.target].map(brief);
        format!(
            "recent trouble is {trouble} against a target of {target}, after {encounters} encounters\n\
             ease is {ease}: strength {strength}, numbers {numbers}\n"
        )
    }
}

pub(in crate::decision) fn check_director(declaration: &Node) -> Parsed<()> {
    Policy::read(declaration).map(drop)
}

/// Gives the index of each of its variables, and the expression that reads it.
fn compile(compiler: &mut Compiler, declaration: &Node) -> Parsed<(Director, [(usize, Expression); 3])> {
    let (policy, name) = (Policy::read(declaration)?, Fields::of(declaration).argument("a name")?.text()?);
    let mut add = |index: usize, initial: f64| {
        let name = format!("{name}.{}", VARIABLES[index]);
        let fresh = Fresh::private(&name, ValueType::Number, declaration.span);
        compiler.add_variable(Fresh { initial: initial.into(), place: Place::World, access: Access::Public, ..fresh })
    };
    let added = [add(0, policy.start)?, add(1, 0.0)?, add(2, 0.0)?];
    let variables = added.map(|(index, _)| compiler.brain.variables[index].name);
    let director = Director { name: compiler.library.names.intern(name), variables, policy };
    let directors = &mut compiler.brain.faculties.directors;
    if directors.iter().all(|known| known.name != director.name) {
        directors.push(director);
    }
    Ok((director, added))
}

pub(in crate::decision) fn director_value(
    compiler: &mut Compiler,
    declaration: &Node,
    mention: Mention,
) -> Parsed<Expression> {
    let (director, [(_, ease), (_, trouble), (_, encounters)]) = compile(compiler, declaration)?;
    let (bare, span) = (Mention { member: "", ..mention }, mention.span);
    let now = move |thinker: &mut Thinker| director.difficulty([thinker.sample(&ease).number(), 0.0, 0.0]);
    let read: fn(Difficulty) -> f64 = match mention.member {
        "ease" => |it| it.ease,
        "strength" => |it| it.strength,
        "numbers" => |it| it.numbers,
        "trouble" => return bare.taking([]).map(|[]| trouble),
        "encounters" => return bare.taking([]).map(|[]| encounters),
        "count" => {
            let [full] = bare.taking([ValueType::Number])?;
            return compiler.function((ValueType::Number, 0), &[ease, full], span, move |thinker| {
                let full = thinker.sample(&full).number();
                libm::round(full * now(thinker).numbers).max(full.min(1.0)).into()
            });
        }
        other => {
            let known = VARIABLES.into_iter().chain(["strength", "numbers", "count"]);
            return Err(span.unknown(&format!("value of `{}`:", mention.name), other, known));
        }
    };
    bare.taking([])?;
    compiler.function((ValueType::Number, 0), &[ease], span, move |thinker| read(now(thinker)).into())
}

struct Fared {
    director: Director,
    variables: [usize; 3],
    trouble: Expression,
}

pub(in crate::decision) fn fared<'a>(compiler: &mut Compiler<'a>, draft: &mut Draft<'a>) -> Built {
    let declaration = compiler.declaration("director", draft.fields.argument("the name of a `director`")?)?;
    let (director, variables) = compile(compiler, declaration)?;
    let trouble = compiler.number_or_bool(draft.fields.argument("the player's trouble, from 0 to 1")?)?;
    compiler.brain.writes_boards = true;
    built(Fared { director, variables: variables.map(|(index, _)| index), trouble })
}

impl Behaviour for Fared {
    fn layout(&self) -> Layout {
        Layout { is_instant: true, ..Layout::default() }
    }

    fn update(&self, thinker: &mut Thinker, _: NodeIndex) -> Status {
        let trouble = sample_number(thinker, &self.trouble).clamp(0.0, 1.0);
        let state = self.director.after(self.variables.map(|variable| thinker.read(variable).number()), trouble);
        self.variables.into_iter().zip(state).for_each(|(variable, value)| thinker.write(variable, value.into()));
        Some(Outcome::Done)
    }
}
