//! Drives: levels from 0 to 1 that grow, decay, pull on one another and react to events.
//!
//! Each level is an ordinary variable. The root of a brain that has drives keeps them moving, whatever runs beneath
//! it. [`strongest`] chooses by them.

mod strongest;

use std::fmt::Write;

use strongest::Tally;
pub(in crate::decision) use strongest::strongest;

use super::brief;
use crate::action::Outcome;
use crate::decision::behaviour::{Behaviour, Layout};
use crate::decision::brain::{Kept, Signal};
use crate::decision::compile::{Built, Compiler, Fresh, built};
use crate::decision::library::Names;
use crate::decision::{Access, Brain, NameId, NodeIndex, Status, Thinker};
use crate::text::expression::{Condition, Datum, Expression, ValueType};
use crate::text::kdl::Node;
use crate::text::{Fields, Parsed};

const MAX_DRIVES: usize = 32;
/// Seconds.
const USUAL_INTERVAL: f64 = 0.25;
const INTERVALS: std::ops::RangeInclusive<f64> = 0.01..=1e6;

struct Reaction {
    event: NameId,
    when: Condition,
    amount: Expression,
}

struct Drive {
    variable: usize,
    threshold: Expression,
    priority: Expression,
    growth: Expression,
    decay: Expression,
    rest: Expression,
    noise: Expression,
    sensitivity: Expression,
    /// Another drive's variable, and the change a second when that is 1.
    couplings: Vec<(usize, Expression)>,
    reactions: Vec<Reaction>,
}

#[derive(Default)]
pub(super) struct Drives {
    /// What explanations are asked for by. None if the brain has no drives.
    pub name: Option<NameId>,
    all: Vec<Drive>,
    /// A timer and its period. None if time changes no level.
    clock: Option<(Kept, f64)>,
    tallies: Vec<Tally>,
}

/// Reads a `drive` line's name and first level. The rest waits until every name that it might read is known.
pub(in crate::decision) fn declare_drive<'a>(compiler: &mut Compiler<'a>, node: &'a Node) -> Parsed<()> {
    let mut fields = Fields::of(node);
    let name = compiler.unused_name(&mut fields)?;
    let written = fields.optional_argument();
    let first = compiler.overridden(name).or(written);
    let initial = compiler.settled_number(first, 0.0..=1.0)?.unwrap_or(0.0).into();
    compiler.declare(Fresh { initial, access: Access::Public, ..Fresh::private(name, ValueType::Number, node.span) })
}

/// Compiles the drives among a brain's lines, and then its `body`.
pub(in crate::decision) fn with_drives<'a>(
    compiler: &mut Compiler<'a>,
    brain: &'a Node,
    body: impl FnOnce(&mut Compiler<'a>) -> Built,
) -> Built {
    let lines: Vec<_> = brain.children.iter().filter(|line| line.name == "drive").collect();
    if lines.is_empty() || compiler.definition("drive").is_some() {
        return body(compiler);
    }
    if let Some(extra) = lines.get(MAX_DRIVES) {
        return Err(extra.span.past_limit(format!("a brain has at most {MAX_DRIVES} drives")));
    }
    let (mut all, mut interval) = (Vec::new(), f64::INFINITY);
    for line in lines {
        let (drive, every) = read(compiler, line)?;
        interval = interval.min(every.unwrap_or(if drive.moves(compiler) { USUAL_INTERVAL } else { f64::INFINITY }));
        all.push(drive);
    }
    let clock = interval.is_finite().then(|| (compiler.keep_timer("drives").0, interval));
    let name = Some(compiler.library.names.intern("drives"));
    compiler.brain.faculties.drives = Drives { name, all, clock, tallies: Vec::new() };
    built(Driven(body(compiler)?))
}

fn read<'a>(compiler: &mut Compiler<'a>, line: &'a Node) -> Parsed<(Drive, Option<f64>)> {
    let mut fields = Fields::of(line);
    let (entry, _) = (fields.argument("a name")?, fields.optional_argument());
    let (name, variable) = (entry.text()?, compiler.variable_to_set(entry)?);
    let every = compiler.settled_number(fields.property("every"), INTERVALS)?;
    let mut property = |key: &'a str, usual: f64, most: f64| -> Parsed<Expression> {
        let written = fields.property(key);
        let Some(entry) = compiler.overridden(&format!("{name}.{key}")).or(written) else {
            return Ok(compiler.brain.expressions.constant(ValueType::Number, usual.into()));
        };
        if !matches!(entry.value, crate::text::kdl::Value::Text(_)) {
            entry.number_in(0.0..=most)?;
        }
        compiler.value(entry, Some(ValueType::Number))
    };
    let mut drive = Drive {
        variable,
        threshold: property("threshold", 0.0, 1.0)?,
        priority: property("priority", 1.0, 1e6)?,
        growth: property("growth", 0.0, 1e6)?,
        decay: property("decay", 0.0, 1e6)?,
        rest: property("rest", 0.0, 1.0)?,
        noise: property("noise", 0.0, 1e6)?,
        sensitivity: property("sensitivity", 1.0, 1e6)?,
        couplings: Vec::new(),
        reactions: Vec::new(),
    };
    fields.finish()?;
    for part in &line.children {
        compiler.spend(part)?;
        let mut fields = Fields::of(part);
        match &*part.name {
            "couple" => {
                let other = compiler.variable_to_set(fields.argument("another drive")?)?;
                if compiler.brain.variables[other].value_type != ValueType::Number {
                    return Err(part.span.problem("`couple` needs a drive, or a variable of type number"));
                }
                drive.couplings.push((other, compiler.value(fields.argument("a rate")?, Some(ValueType::Number))?));
            }
            "on" => {
                let (Signal::Event(event), _) = compiler.signal(fields.argument("an event")?, &[])? else {
                    let problem = part.span.problem("a drive reacts to events, but this is a trigger");
                    return Err(problem.remedy("`set` the drive in a handler"));
                };
                let amount = compiler.value(fields.argument("an amount to add")?, Some(ValueType::Number))?;
                drive.reactions.push(Reaction { event, when: compiler.condition(fields.property("when"))?, amount });
            }
            other => return Err(part.span.unknown("part of `drive`:", other, ["on", "couple"])),
        }
        fields.finish_leaf()?;
    }
    Ok((drive, every))
}

impl Drive {
    fn moves(&self, compiler: &Compiler) -> bool {
        let is_zero = |rate: &Expression| compiler.brain.expressions.as_constant(*rate) == Some(Datum::default());
        !self.couplings.is_empty() || ![self.growth, self.decay, self.noise].iter().all(is_zero)
    }

    /// The game and `set` may have written anything.
    fn level(&self, thinker: &Thinker) -> f64 {
        thinker.read(self.variable).number().clamp(0.0, 1.0)
    }

    fn strength(&self, thinker: &mut Thinker) -> f64 {
        let level = self.level(thinker);
        let is_roused = level >= thinker.sample(&self.threshold).number();
        if is_roused { level * thinker.sample(&self.priority).number() } else { 0.0 }
    }

    fn felt(&self, thinker: &mut Thinker, change: f64) -> f64 {
        if change > 0.0 { change * thinker.sample(&self.sensitivity).number() } else { change }
    }

    fn after(&self, thinker: &mut Thinker, seconds: f64) -> f64 {
        let [growth, decay, rest, noise] =
            [self.growth, self.decay, self.rest, self.noise].map(|it| thinker.sample(&it).number());
        let mut rate = self.felt(thinker, growth);
        for (other, weight) in &self.couplings {
            let pull = thinker.read(*other).number() * thinker.sample(weight).number();
            rate += self.felt(thinker, pull);
        }
        let mut level = self.level(thinker) + rate * seconds;
        if noise > 0.0 {
            // A uniform step with this reach spreads by `noise` in a second, at any interval.
            level += noise * (3.0 * seconds).sqrt() * (2.0 * thinker.random().fraction() - 1.0);
        }
        let most = decay.max(0.0) * seconds;
        (level + (rest - level).clamp(-most, most)).clamp(0.0, 1.0)
    }
}

/// If the timer is not ticking, starts it and tells whether it had ever been started.
fn wind(thinker: &mut Thinker, timer: &Kept, seconds: f64) -> Option<bool> {
    (!thinker.is_ticking(timer)).then(|| {
        let has_rung = thinker.kept(timer)[0] != 0;
        thinker.start_kept_timer(timer, seconds);
        has_rung
    })
}

impl Drives {
    fn advance(&self, thinker: &mut Thinker) {
        if let Some((timer, seconds)) = self.clock
            && wind(thinker, &timer, seconds) == Some(true)
        {
            // All move at once, so that the order of the lines does not matter.
            let mut levels = [0.0; MAX_DRIVES];
            levels.iter_mut().zip(&self.all).for_each(|(level, drive)| *level = drive.after(thinker, seconds));
            self.all.iter().zip(levels).for_each(|(drive, level)| thinker.write(drive.variable, level.into()));
        }
        self.tallies.iter().for_each(|tally| tally.advance(thinker));
    }

    fn react(&self, thinker: &mut Thinker) {
        let Some(event) = thinker.event() else { return };
        for drive in &self.all {
            for reaction in drive.reactions.iter().filter(|reaction| reaction.event == event) {
                if thinker.holds(reaction.when) {
                    let amount = thinker.sample(&reaction.amount).number();
                    let level = drive.level(thinker) + drive.felt(thinker, amount);
                    thinker.write(drive.variable, level.clamp(0.0, 1.0).into());
                }
            }
        }
    }

    pub(super) fn explain(&self, brain: &Brain, words: &[u64], names: &Names) -> String {
        let line = |variable: usize| {
            let variable = &brain.variables[variable];
            format!("{} is {}", names.text(variable.name), brief(variable.load(words).number()))
        };
        let known = |value| brain.expressions.fold(value, &mut |word| Some(Datum::from_id(words[word])));
        let mut text = String::new();
        for drive in &self.all {
            text += &line(drive.variable);
            let level = brain.variables[drive.variable].load(words).number();
            if let Some(threshold) = known(drive.threshold).map(Datum::number).filter(|&it| level < it) {
                let _ = write!(text, ", below its threshold of {}", brief(threshold));
            } else if let Some(priority) = known(drive.priority).map(Datum::number).filter(|&it| it != 1.0) {
                let _ = write!(text, ", which its priority makes {}", brief(level * priority));
            }
            text.push('\n');
        }
        self.tallies.iter().flat_map(|tally| &tally.totals).fold(text, |text, total| text + &line(total.0) + "\n")
    }

    pub(super) fn memory(&self) -> usize {
        let parts = self.all.iter().map(|it| size_of_val(&it.couplings[..]) + size_of_val(&it.reactions[..]));
        size_of_val(&self.all[..]) + size_of_val(&self.tallies[..]) + parts.sum::<usize>()
    }
}

/// The root of a brain that has drives.
struct Driven(Box<dyn Behaviour>);

impl Behaviour for Driven {
    fn layout(&self) -> Layout {
        self.0.layout()
    }

    fn enter(&self, thinker: &mut Thinker, node: NodeIndex) -> Status {
        let drives = &thinker.brain.faculties.drives;
        drives.advance(thinker);
        // A root that has just ended on an event has reacted to it already.
        if thinker.is_cold {
            drives.react(thinker);
        }
        self.0.enter(thinker, node)
    }

    fn update(&self, thinker: &mut Thinker, node: NodeIndex) -> Status {
        thinker.brain.faculties.drives.advance(thinker);
        self.0.update(thinker, node)
    }

    fn hear(&self, thinker: &mut Thinker, node: NodeIndex) -> Status {
        thinker.brain.faculties.drives.react(thinker);
        self.0.hear(thinker, node)
    }

    fn exit(&self, thinker: &mut Thinker, node: NodeIndex, outcome: Outcome) {
        self.0.exit(thinker, node, outcome);
    }
}
