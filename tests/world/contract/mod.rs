//! The five points of the node contract.

mod naive;
mod tree;

use std::collections::BTreeMap;

use naive::Naive;
use tree::*;
use wits::*;

use crate::stage::*;

/// One agent with a random brain, and the naive interpreter beside it.
struct Trial<'a> {
    world: World,
    agent: AgentId,
    tree: &'a Tree,
    naive: Naive<'a>,
    /// The node of each ticket that has started and not ended.
    running: BTreeMap<u32, usize>,
    last_ended: Option<u32>,
    log: Vec<(usize, Option<Outcome>)>,
}

impl<'a> Trial<'a> {
    fn new(tree: &'a Tree) -> Self {
        let (world, agent) = lone(&tree.text());
        Self {
            world,
            agent,
            tree,
            naive: Naive::new(tree),
            running: BTreeMap::new(),
            last_ended: None,
            log: Vec::new(),
        }
    }

    /// Most steps are quiet, so that the agent has every chance to oversleep.
    fn step(&mut self, dice: &mut Dice) {
        let (world, agent, naive) = (&mut self.world, self.agent, &mut self.naive);
        if dice.below(5) == 0 {
            let flag = dice.below(FLAGS);
            naive.toggle(flag);
            world.write(agent, &format!("f{flag}"), Value::Bool(naive.flags[flag]));
        }
        if dice.below(12) == 0 {
            naive.set_trigger(true);
            world.write(agent, "poke", Value::Bool(true));
        }
        let events = Vec::from_iter((0..dice.below(16).saturating_sub(12)).map(|_| dice.below(EVENTS)));
        for event in &events {
            let message = Message::new(world.event(&format!("e{event}")).unwrap(), Audience::Agent(agent));
            world.send_event(&message, &[]).unwrap();
        }
        self.last_ended.inspect(|&late| assert_eq!(world.finish_action(agent, late, Outcome::Done), Ok(false)));
        for (&ticket, &node) in &self.running {
            if matches!(self.tree.0[node].kind, Kind::Act) && dice.below(6) == 0 {
                let outcome = [Outcome::Done, Outcome::Done, Outcome::Failed][dice.below(3)];
                naive.answer(node, outcome);
                assert_eq!(world.finish_action(agent, ticket, outcome), Ok(true));
            }
        }
        let ticks = [0, 1, 1, 2, 3, 9][dice.below(6)];
        naive.step(ticks, &events);
        world.step_brains(ticks as f64 * TICK).unwrap();
    }

    /// Returns how the nodes of this step ended.
    fn compare(&mut self, seed: u64, step: usize) -> Vec<Outcome> {
        while let Some(notice) = self.world.poll_notice() {
            match (notice.kind, self.world.notice_arguments(&notice)) {
                (NoticeKind::ActionStarted { ticket, .. }, &[Value::Number(node)]) => {
                    assert_eq!(self.running.insert(ticket, node as usize), None);
                    self.log.push((node as usize, None));
                }
                (NoticeKind::ActionEnded { ticket, outcome, .. }, _) => {
                    self.log.push((self.running.remove(&ticket).expect("an exit has an enter"), Some(outcome)));
                    self.last_ended = Some(ticket);
                }
                (kind, _) => panic!("{kind:?}"),
            }
        }
        assert_eq!(self.log, std::mem::take(&mut self.naive.log), "seed {seed}, step {step}\n{}", self.tree.text());
        self.log.drain(..).filter_map(|(_, outcome)| outcome).collect()
    }

    fn compare_variables(&self, seed: u64, step: usize) {
        let flags = (0..FLAGS).map(|flag| (format!("f{flag}"), Value::Bool(self.naive.flags[flag])));
        let others = [("poke", Value::Bool(self.naive.trigger)), ("total", Value::Number(self.naive.total))];
        for (name, value) in flags.chain(others.map(|(name, value)| (name.into(), value))) {
            assert_eq!(
                self.world.read(self.agent, &name),
                value,
                "{name}, seed {seed}, step {step}\n{}",
                self.tree.text()
            );
        }
    }
}

fn run_trials(seeds: std::ops::Range<u64>, between_steps: impl Fn(&mut Trial, usize)) {
    let mut outcomes = Vec::new();
    for seed in seeds {
        let dice = &mut Dice(seed);
        let tree = Tree::new(dice);
        let mut trial = Trial::new(&tree);
        for step in 0..150 {
            trial.step(dice);
            outcomes.extend(trial.compare(seed, step));
            trial.compare_variables(seed, step);
            between_steps(&mut trial, step);
        }
        trial.world.remove_agent(trial.agent).unwrap();
        trial.naive.stop();
        trial.compare(seed, usize::MAX);
        assert!(trial.running.is_empty(), "every enter has an exit");
    }
    for outcome in [Outcome::Done, Outcome::Failed, Outcome::Aborted] {
        assert!(outcomes.iter().filter(|&&seen| seen == outcome).count() > 300, "{outcome:?}");
    }
}

#[test]
fn random_brains_enter_and_exit_the_same_nodes_in_the_same_order_as_a_naive_interpreter() {
    run_trials(0..1000, |_, _| {});
}

/// The edit moves every word and every node, and all that it may do is make the choosers rethink.
#[test]
fn random_brains_go_on_undisturbed_when_they_are_reloaded() {
    run_trials(1000..1200, |trial, step| {
        if step % 25 == 24 {
            let padding =
                format!("var pad{step} \"(1, 2, 3)\"; on e0 when=#false {{ act 0; set total 0 }}\nvar total 0;");
            let text = trial.tree.text().replace("var total 0;", if step % 2 == 0 { &padding } else { "var total 0;" });
            trial.world.load_brains("test.brain", text.as_bytes()).unwrap();
            trial.naive.note_reload();
        }
    });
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
