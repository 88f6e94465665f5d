//! Random brains, as plain trees and as text.

use crate::stage::Dice;

pub const FLAGS: usize = 4;
pub const EVENTS: usize = 2;
/// Times are counted in these, which binary fractions hold exactly.
pub const TICK: f64 = 1.0 / 64.0;

/// Two flags, each perhaps negated, of which both must hold or else either.
#[derive(Clone, Copy)]
pub struct Test {
    pub terms: [(usize, bool); 2],
    pub is_either: bool,
    /// The same test through a cached `let`.
    is_lazy: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Spur {
    Condition,
    Trigger,
    Event(usize),
    Done,
    Failed,
}

#[derive(Clone, Copy)]
pub struct Way {
    pub spur: Spur,
    pub when: Option<Test>,
    pub to: usize,
}

#[derive(Clone, Copy)]
pub enum Kind {
    Act,
    Wait(u64),
    Toggle(usize),
    /// A template with a parameter and a local.
    Tally(u64),
    Check,
    Sequence,
    /// A decorator of the game's, whose notices show when an inner node is entered and exits.
    Span,
    Select {
        is_eager: bool,
    },
    Parallel(&'static str),
    Decide(Test),
    Utility,
    Option {
        flag: usize,
        weight: f64,
    },
    Invert,
    Repeat(u64),
    Retry(u64),
    Timeout(u64),
    Limit(u64),
    Cooldown(u64),
    Machine {
        has_history: bool,
    },
    State {
        is_final: bool,
        has_handlers: bool,
    },
}

#[derive(Clone)]
pub struct Node {
    pub kind: Kind,
    pub when: Option<Test>,
    /// Only an event or the trigger.
    pub on: Option<Spur>,
    pub children: Vec<usize>,
    pub ways: Vec<Way>,
}

/// Node 0 is the brain.
pub struct Tree(pub Vec<Node>);

impl Test {
    fn new(dice: &mut Dice) -> Self {
        let terms = [0; 2].map(|_| (dice.below(FLAGS), dice.below(2) == 0));
        Self { terms, is_either: dice.below(3) > 0, is_lazy: dice.below(3) == 0 }
    }

    fn text(&self) -> String {
        let term = |(flag, wanted)| {
            format!("{}{}{flag}", if wanted { "" } else { "not " }, if self.is_lazy { "lazy" } else { "f" })
        };
        format!("\"{}\"", self.terms.map(term).join(if self.is_either { " or " } else { " and " }))
    }
}

impl Spur {
    fn text(self) -> String {
        match self {
            Self::Event(event) => format!("e{event}"),
            Self::Trigger => "poke".into(),
            Self::Done => "done".into(),
            Self::Failed | Self::Condition => "failed".into(),
        }
    }
}

impl Tree {
    pub fn new(dice: &mut Dice) -> Self {
        let mut tree = Self(Vec::new());
        tree.add(dice, Kind::Sequence, 5);
        tree
    }

    fn pick(dice: &mut Dice, depth: usize) -> Kind {
        let (ticks, times) = (dice.below(12) as u64, 1 + dice.below(3) as u64);
        match if depth == 0 || (depth < 4 && dice.below(3) == 0) { dice.below(8) } else { 8 + dice.below(18) } {
            0..=2 => Kind::Act,
            3 | 4 => Kind::Wait(ticks),
            5 => Kind::Toggle(dice.below(FLAGS)),
            6 => Kind::Tally(times),
            7 => Kind::Check,
            8 => Kind::Sequence,
            9 => Kind::Span,
            10..=13 => Kind::Select { is_eager: dice.below(2) == 0 },
            14 | 15 => Kind::Parallel(["all", "any", "first"][dice.below(3)]),
            16 => Kind::Decide(Test::new(dice)),
            17 => Kind::Utility,
            18 => [Kind::Invert, Kind::Limit(times * 4)][dice.below(2)],
            19 => [Kind::Repeat(times), Kind::Retry(times)][dice.below(2)],
            20 => Kind::Timeout(ticks),
            21 => Kind::Cooldown(ticks),
            _ => Kind::Machine { has_history: dice.below(2) == 0 },
        }
    }

    fn add(&mut self, dice: &mut Dice, kind: Kind, depth: usize) -> usize {
        let index = self.0.len();
        let when = (matches!(kind, Kind::Check) || (index > 0 && dice.below(4) == 0)).then(|| Test::new(dice));
        let on =
            (index > 0 && dice.below(14) == 0).then(|| [Spur::Trigger, Spur::Event(0), Spur::Event(1)][dice.below(3)]);
        self.0.push(Node { kind, when, on, children: Vec::new(), ways: Vec::new() });
        let count = match kind {
            Kind::Act | Kind::Wait(_) | Kind::Toggle(_) | Kind::Tally(_) | Kind::Check => 0,
            Kind::Decide(_) => 2,
            Kind::Select { .. } | Kind::Parallel(_) | Kind::Utility | Kind::Machine { .. } => 2 + dice.below(2),
            _ => 1 + dice.below(2),
        };
        for place in 0..count {
            let (child, depth) = match kind {
                Kind::Decide(_) => (Kind::Sequence, depth),
                Kind::Utility => {
                    (Kind::Option { flag: dice.below(FLAGS), weight: (4 + dice.below(5)) as f64 / 8.0 }, depth)
                }
                Kind::Machine { .. } => {
                    let is_final = place == count - 1 && dice.below(3) == 0;
                    (Kind::State { is_final, has_handlers: dice.below(2) == 0 }, depth)
                }
                _ => (Self::pick(dice, depth - 1), depth - 1),
            };
            let child = self.add(dice, child, depth);
            self.0[index].children.push(child);
            if let Kind::State { is_final: false, .. } = self.0[child].kind {
                self.0[child].ways = vec![Self::way(dice, (place + 1) % count)];
                (0..dice.below(3)).for_each(|_| self.0[child].ways.push(Self::way_among(dice, count)));
            }
        }
        if matches!(kind, Kind::Machine { .. }) && dice.below(2) == 0 {
            self.0[index].ways.push(Self::way_among(dice, count));
        }
        index
    }

    fn way_among(dice: &mut Dice, states: usize) -> Way {
        let to = dice.below(states);
        Self::way(dice, to)
    }

    fn way(dice: &mut Dice, to: usize) -> Way {
        let spur =
            [Spur::Condition, Spur::Trigger, Spur::Event(0), Spur::Event(1), Spur::Done, Spur::Failed][dice.below(6)];
        Way { spur, when: (spur == Spur::Condition || dice.below(4) == 0).then(|| Test::new(dice)), to }
    }

    pub fn text(&self) -> String {
        let mut text = String::from(
            r#"action act { param id type=number }; decorator span { param id type=number }; event e0; event e1
            template tally { param by type=number; var own 0; set own "own + by"; set total "total / 2 + own" }
            brain b { var total 0; trigger poke
"#,
        );
        for flag in 0..FLAGS {
            text += &format!("var f{flag} #false; let lazy{flag} \"number(f{flag}) * 2 + number(f{flag}) > 1\"\n");
        }
        text + &self.0[0].children.iter().map(|&child| self.node_text(child, "")).collect::<String>() + "}"
    }

    fn node_text(&self, index: usize, name: &str) -> String {
        let (node, seconds) = (&self.0[index], |ticks: u64| ticks as f64 * TICK);
        let (mut block, mut when) = (String::new(), node.when);
        let mut line = match node.kind {
            Kind::Act => format!("act {index}"),
            Kind::Wait(ticks) => format!("wait {}", seconds(ticks)),
            Kind::Toggle(flag) => format!("set f{flag} \"not lazy{flag}\""),
            Kind::Tally(by) => format!("tally {by}"),
            Kind::Check => format!("check {}", when.take().unwrap().text()),
            Kind::Sequence => if name.is_empty() { "sequence" } else { name }.into(),
            Kind::Span => format!("span {index}"),
            Kind::Select { is_eager } => format!("select rethink={}", if is_eager { 0 } else { 1_000_000 }),
            Kind::Parallel(until) => format!("parallel until={until}"),
            Kind::Decide(test) => format!("decide {} rethink=1e6", test.text()),
            Kind::Utility => "utility margin=0.125 rethink=1e6".into(),
            Kind::Option { flag, weight } => {
                block = format!("consider f{flag} weight=0.5\n");
                format!("option o weight={weight}")
            }
            Kind::Invert => "invert".into(),
            Kind::Repeat(times) => format!("repeat {times}"),
            Kind::Retry(times) => format!("retry {times}"),
            Kind::Timeout(ticks) => format!("timeout {}", seconds(ticks)),
            Kind::Limit(times) => format!("limit {times}"),
            Kind::Cooldown(ticks) => format!("cooldown {}", seconds(ticks)),
            Kind::Machine { has_history } => format!("machine history=#{has_history}"),
            Kind::State { is_final, has_handlers } => {
                block = if has_handlers { format!("enter {{ act {index} }}; exit {{ act {index} }}\n") } else { block };
                format!("state {name}{}", if is_final { " final=#true" } else { "" })
            }
        };
        line.extend(when.map(|test| format!(" when={}", test.text())));
        line.extend(node.on.map(|spur| format!(" on={}", spur.text())));
        for (place, &child) in node.children.iter().enumerate() {
            block += &match node.kind {
                Kind::Decide(_) => self.node_text(child, ["yes", "no"][place]),
                Kind::Machine { .. } => self.node_text(child, &format!("s{place}")),
                _ => self.node_text(child, ""),
            };
        }
        for Way { spur, when, to } in &node.ways {
            block += &if *spur == Spur::Condition {
                format!("goto s{to}")
            } else {
                format!("on {} goto=s{to}", spur.text())
            };
            block += &when.map_or("\n".into(), |test| format!(" when={}\n", test.text()));
        }
        if block.is_empty() { line + "\n" } else { format!("{line} {{\n{block}}}\n") }
    }
}
