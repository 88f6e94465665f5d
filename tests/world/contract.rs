//! The five points of the node contract.

use wits::*;

use crate::stage::*;

const FLAGS: usize = 4;

/// A random tree, in which each leaf is a use of the action `act` with its own number.
struct Tree {
    text: String,
    /// For each leaf, in order, the flags that it and its ancestors need, as (flag, wanted).
    guards: Vec<Vec<(usize, bool)>>,
}

impl Tree {
    fn new(dice: &mut Dice, choosers: &[&str]) -> Self {
        let mut tree =
            Self { text: "action act { param id type=number }\nbrain b {\nsense hearing\n".into(), guards: Vec::new() };
        for flag in 0..FLAGS {
            tree.text += &format!("var f{flag} #false\nlet is{flag} f{flag}\nlet isnt{flag} \"not is{flag}\"\n");
        }
        tree.grow(dice, choosers, 4, Vec::new());
        tree.text += "}";
        tree
    }

    fn grow(&mut self, dice: &mut Dice, choosers: &[&str], depth: usize, mut guards: Vec<(usize, bool)>) {
        let mut when = String::new();
        if depth < 4 && dice.below(3) > 0 {
            let (flag, wanted) = (dice.below(FLAGS), dice.below(2) == 0);
            when = format!("when={}{flag}", if wanted { "is" } else { "isnt" });
            guards.push((flag, wanted));
        }
        if depth == 0 || (depth < 4 && dice.below(3) == 0) {
            self.text += &format!("act {} {when}\n", self.guards.len());
            return self.guards.push(guards);
        }
        let (chooser, children) = (choosers[dice.below(choosers.len())], 1 + dice.below(3));
        self.text += &format!("{chooser} {when} {{\n");
        for child in 0..children {
            if chooser == "machine" {
                self.text += &format!("state s{child} {{\ngoto s{} when=#false\n", (child + 1) % children);
                for event in ["done", "failed", "noise"].into_iter().filter(|_| dice.below(2) == 0).collect::<Vec<_>>()
                {
                    self.text += &format!("on {event} goto=s{}\n", dice.below(children));
                }
            }
            self.grow(dice, choosers, depth - 1, guards.clone());
            self.text += if chooser == "machine" { "}\n" } else { "" };
        }
        self.text += "}\n";
    }

    fn allows(&self, leaf: usize, flags: &[bool; FLAGS]) -> bool {
        self.guards[leaf].iter().all(|&(flag, wanted)| flags[flag] == wanted)
    }
}

/// Follows the notices, checking that actions start and end strictly in turn.
#[derive(Default)]
struct Ledger {
    /// The leaf and the ticket.
    running: Option<(usize, u32)>,
    ended: Vec<(u32, Outcome)>,
}

impl Ledger {
    fn follow(&mut self, world: &mut World, tree: &Tree, flags: &[bool; FLAGS]) {
        while let Some(notice) = world.poll_notice() {
            match (notice.kind, world.notice_arguments(&notice)) {
                (NoticeKind::ActionStarted { ticket, .. }, &[Value::Number(leaf)]) => {
                    assert!(tree.allows(leaf as usize, flags), "entered {leaf} under {flags:?}\n{}", tree.text);
                    assert_eq!(self.running.replace((leaf as usize, ticket)), None, "{}", tree.text);
                }
                (NoticeKind::ActionEnded { ticket, outcome, .. }, _) => {
                    assert_eq!(self.running.take().map(|(_, ticket)| ticket), Some(ticket), "{}", tree.text);
                    self.ended.push((ticket, outcome));
                }
                (kind, _) => assert!(matches!(kind, NoticeKind::Heard { .. } | NoticeKind::Sense(_)), "{kind:?}"),
            }
        }
    }
}

fn flip(world: &mut World, agent: AgentId, flags: &mut [bool; FLAGS], flag: usize) {
    flags[flag] ^= true;
    world.write(agent, &format!("f{flag}"), Value::Bool(flags[flag]));
}

#[test]
fn nested_selects_run_the_first_allowed_leaf_in_the_very_next_step_and_leave_it_alone_otherwise() {
    for seed in 0..150 {
        let (dice, mut flags, mut ledger) = (&mut Dice(seed), [false; FLAGS], Ledger::default());
        let tree = Tree::new(dice, &["select rethink=1000", "select rethink=0"]);
        let (mut world, agent) = lone(&tree.text);
        for _ in 0..40 {
            let before = ledger.running;
            flip(&mut world, agent, &mut flags, dice.below(FLAGS));
            world.step(DT, &mut BakedData).unwrap();
            ledger.follow(&mut world, &tree, &flags);
            let expected = (0..tree.guards.len()).find(|&leaf| tree.allows(leaf, &flags));
            assert_eq!(ledger.running.map(|(leaf, _)| leaf), expected, "{flags:?}\n{}", tree.text);
            assert_eq!(before == ledger.running, before.map(|(leaf, _)| leaf) == expected);
        }
    }
}

#[test]
fn in_random_brains_every_enter_has_one_exit_no_false_when_runs_and_late_answers_are_dropped() {
    let mut outcomes = Vec::new();
    for seed in 0..200 {
        let (dice, mut flags, mut ledger) = (&mut Dice(seed), [false; FLAGS], Ledger::default());
        let (tree, mut answers) = (Tree::new(dice, &["select", "sequence", "machine"]), Vec::new());
        let (mut world, agent) = lone(&tree.text);
        for _ in 0..80 {
            if dice.below(3) == 0 {
                flip(&mut world, agent, &mut flags, dice.below(FLAGS));
            }
            if dice.below(4) == 0 {
                world.apply(&Command::Noise(Noise::new(DVec3::ZERO, 50.0))).unwrap();
            }
            if let Some(&(late, _)) = ledger.ended.last() {
                assert_eq!(world.finish_action(agent, late, Outcome::Done), Ok(false));
            }
            if let Some((_, ticket)) = ledger.running.filter(|_| dice.below(3) == 0) {
                answers.push((ticket, [Outcome::Done, Outcome::Failed][dice.below(2)]));
                assert_eq!(world.finish_action(agent, ticket, answers[answers.len() - 1].1), Ok(true));
            }
            world.step(DT * dice.below(4) as f64, &mut BakedData).unwrap();
            ledger.follow(&mut world, &tree, &flags);
            assert!(ledger.running.is_none_or(|(leaf, _)| tree.allows(leaf, &flags)), "{}", tree.text);
            assert_eq!(ledger.running.is_some(), world.leaf(agent) == "act");
        }
        world.remove_agent(agent).unwrap();
        ledger.follow(&mut world, &tree, &flags);
        assert_eq!(ledger.running, None);
        assert!(ledger.ended.iter().all(|ended| ended.1 == Outcome::Aborted || answers.contains(ended)));
        outcomes.extend(ledger.ended.iter().map(|&(_, outcome)| outcome));
    }
    for outcome in [Outcome::Done, Outcome::Failed, Outcome::Aborted] {
        assert!(outcomes.iter().filter(|&&seen| seen == outcome).count() > 200);
    }
}

#[test]
fn a_loop_of_timers_counts_the_same_at_any_tick_rate() {
    let looping = "brain b { var laps 0; wait 0.25; set laps \"laps + 1\"; wait 0.1 }";
    let cycling = r#"brain b { var laps 0; machine {
        state a { wait 0.25; on done goto=b }
        state b { set laps "laps + 1"; on done goto=c }
        state c { wait 0.1; on done goto=a }
    } }"#;
    for brain in [looping, cycling] {
        for steps in [1, 7, 100, 300, 1440] {
            let (mut world, agent) = lone(brain);
            (0..steps).for_each(|_| world.step(10.0 / f64::from(steps), &mut BakedData).unwrap());
            // Laps fall at 0.25 s, 0.6 s, ... 9.7 s.
            assert_eq!(world.read(agent, "laps"), Value::Number(28.0), "{steps} steps");
        }
    }
}

#[test]
fn a_drifting_fact_is_noticed_within_the_rethink_period_and_agents_take_their_turns_apart() {
    let brain = r#"brain b { select rethink=1 { wait 99 when="distance(self.position, self.home) > 1"; idle } }"#;
    let mut world = world_on(&YARD, brain, 1);
    let agents: Vec<_> = (0..300).map(|_| world.spawn(Some("b"), 0, at(-7.0, 0.0))).collect();
    world.run(1);
    agents.iter().for_each(|&agent| world.place(agent, at(-3.0, 0.0)).unwrap());
    let mut switched = 0;
    for _ in 0..30 {
        world.run(1);
        let now = agents.iter().filter(|&&agent| world.leaf(agent) == "wait").count();
        assert!(now - switched < 30);
        switched = now;
    }
    assert_eq!(switched, 300);
}

#[test]
fn an_event_makes_a_chooser_rethink_at_once() {
    let (mut world, agent) = lone(
        r#"brain b { sense hearing; select rethink=1e6 { wait 9 when="noise.position != self.position"; idle } }"#,
    );
    world.run(3);
    assert_eq!(world.leaf(agent), "idle");
    world.apply(&Command::Noise(Noise::new(DVec3::ZERO, 50.0))).unwrap();
    world.run(1);
    assert_eq!(world.leaf(agent), "wait");
}

#[test]
fn each_use_of_a_template_has_its_own_parameters_and_locals() {
    let (mut world, agent) = lone(
        r#"template count { param by type=number; var own 0; set own "own + by"; set total "total + own" }
        brain b { var total 0; count 1; count 100 }"#,
    );
    world.run(3);
    assert_eq!(world.read(agent, "total"), Value::Number((1.0 + 2.0 + 3.0) * 101.0));
}

#[test]
fn a_ring_of_states_that_end_at_once_goes_round_once_a_step() {
    let (mut world, agent) = lone(
        r#"brain b { var laps 0; machine {
            state a { set laps "laps + 1"; on done goto=b }
            state b { wait 0; on done goto=a }
        } }"#,
    );
    world.run(5);
    assert_eq!(world.read(agent, "laps"), Value::Number(5.0));
}
