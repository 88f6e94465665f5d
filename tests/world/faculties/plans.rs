//! Plans against brute force, and what happens when they fail or the world changes.

use super::*;

const RAID: &str = include_str!("../../../samples/reasoners/raid.brain");
const COUNTERS: usize = 3;

/// A counter and a bound that it must be at least, or with `true` at most.
type Bound = (usize, bool, i32);

struct Step {
    needs: Vec<Bound>,
    adds: [i32; COUNTERS],
    cost: u32,
}

fn holds(bounds: &[Bound], state: [i32; COUNTERS]) -> bool {
    bounds.iter().all(|&(at, is_most, bound)| if is_most { state[at] <= bound } else { state[at] >= bound })
}

fn written(bounds: &[Bound]) -> String {
    let each =
        bounds.iter().map(|&(at, is_most, bound)| format!("\"v{at} {} {bound}\"", if is_most { "<=" } else { ">=" }));
    Vec::from_iter(each).join(" ")
}

/// Relaxes every step from every one of the 64 states until nothing improves.
fn cheapest(steps: &[Step], goal: &[Bound]) -> Option<u32> {
    let state = |index: usize| [index & 3, index >> 2 & 3, index >> 4].map(|it| it as i32);
    let mut costs = [None; 64];
    costs[0] = Some(0);
    loop {
        let before = costs;
        for (from, step) in (0..64).flat_map(|from| steps.iter().map(move |step| (from, step))) {
            let Some(cost) = before[from].filter(|_| holds(&step.needs, state(from))) else { continue };
            let to: i32 = (0..COUNTERS).map(|at| (state(from)[at] + step.adds[at]).clamp(0, 3) << (2 * at)).sum();
            costs[to as usize] = Some(costs[to as usize].unwrap_or(u32::MAX).min(cost + step.cost));
        }
        if before == costs {
            return (0..64).filter(|&index| holds(goal, state(index))).filter_map(|index| costs[index]).min();
        }
    }
}

#[test]
fn plans_are_the_cheapest_by_brute_force_on_random_domains() {
    let (mut dice, mut solved) = (Dice(11), 0);
    for _ in 0..200 {
        let bound = |dice: &mut Dice| (dice.below(COUNTERS), dice.below(2) == 0, dice.below(3) as i32);
        let step = |_| Step {
            needs: (0..1 + dice.below(2)).map(|_| bound(&mut dice)).collect(),
            adds: [(); COUNTERS].map(|()| [0, 0, 0, 1, 1, 2, -1][dice.below(7)]),
            cost: dice.below(9) as u32,
        };
        let steps: Vec<_> = (0..8).map(step).filter(|step| step.adds != [0; COUNTERS]).collect();
        let goal = [(dice.below(COUNTERS), false, 2 + dice.below(2) as i32), bound(&mut dice)];
        let mut text =
            format!("brain b {{ var v0 0; var v1 0; var v2 0; var spent 0\n plan {{ goal g {}\n", written(&goal));
        for (index, Step { needs, adds, cost }) in steps.iter().enumerate() {
            let changes = adds.iter().enumerate().filter(|(_, add)| **add != 0);
            let effects =
                Vec::from_iter(changes.map(|(at, add)| format!("effect v{at} \"clamp(v{at} + {add}, 0, 3)\";")));
            let body = format!("set spent \"spent + {cost}\"; wait {}", ["0", "0.05"][index % 2]);
            text +=
                &format!("step s{index} cost={cost} {{ needs {}; {} {body} }}\n", written(needs), effects.join(" "));
        }
        let (mut world, agent) = lone(&(text.clone() + "}\n idle }"));
        world.run(40);
        let reached = holds(&goal, ["v0", "v1", "v2"].map(|name| number(&world, agent, name) as i32));
        let spent = number(&world, agent, "spent") as u32;
        assert_eq!(reached.then_some(spent), cheapest(&steps, &goal), "{text}");
        assert!(reached || spent == 0, "{text}");
        solved += u32::from(reached);
    }
    assert!((50..190).contains(&solved), "{solved}");
}

#[test]
fn with_no_plan_the_unmet_condition_is_named_and_a_change_brings_one() {
    let (mut world, agent) = lone(&RAID.replace("brain soldier", "brain b").replace("clips 2", "clips 0"));
    world.run(1);
    assert_eq!(world.leaf(agent), "idle");
    let why = "no plan for `clear_house`: `guards <= 0` cannot be met\n`fire` needs `rounds >= 2`\n`reload` needs `clips > 0`\n";
    assert_eq!(world.explain_reasoner(agent, "raid").unwrap(), why);
    world.write(agent, "rounds", Value::Number(4.0));
    world.run(1);
    assert_eq!(
        world.explain_reasoner(agent, "raid").unwrap(),
        "plan for `clear_house`, at a cost of 3: use_door, fire, fire\n"
    );
    assert_eq!(number(&world, agent, "rounds"), 4.0);
    world.write(agent, "inside", Value::Bool(true));
    world.run(1);
    assert_eq!(world.leaf(agent), "shoot");
}

#[test]
fn a_failed_step_stays_out_while_the_plan_runs_and_is_tried_again_later() {
    let brain = "brain b { var in #false; var tries 0; var window #true
        select { plan retry=0.5 { goal enter in
            step door { effect in #true; set tries \"tries + 1\"; wait 0.1; fail }
            step climb cost=5 { needs window; effect in #true; wait 2 } }; idle } }";
    let (mut world, agent) = lone(brain);
    world.run(45);
    let why = "plan for `enter`, at a cost of 5: climb\n`door` failed, and is left out\n";
    assert_eq!(world.explain_reasoner(agent, "plan").unwrap(), why);
    world.run(30);
    assert_eq!((world.read(agent, "in"), number(&world, agent, "tries")), (Value::Bool(true), 1.0));
    let (mut world, agent) = lone(&brain.replace("window #true", "window #false"));
    world.run(45);
    assert_eq!(number(&world, agent, "tries"), 3.0);
}

#[test]
fn a_more_pressing_goal_takes_over_unless_it_has_no_plan() {
    let (mut world, agent) = lone(
        "action work; action heal
        brain b { var gold 0; var health 1; var potions 0
            plan { goal rich \"gold > 2\"; goal well \"health > 0.5\" priority=2
                step earn { effect gold \"gold + 1\"; work }
                step drink { needs \"potions > 0\"; expect health 1; heal } } }",
    );
    for (variable, value, leaf) in [("health", 0.2, "work"), ("potions", 1.0, "heal"), ("health", 0.9, "work")] {
        world.write(agent, variable, Value::Number(value));
        world.run(2);
        assert_eq!(world.leaf(agent), leaf, "{variable}");
    }
}

#[test]
fn an_endless_domain_stops_at_the_budget_and_a_step_that_does_nothing_fails() {
    let (mut world, agent) = lone(
        "brain b { var x 0; select {
            plan endless budget=10 { goal g \"x < 0\"; step up { effect x \"x + 1\" } }
            plan empty { goal g \"x > 0\"; step hope { expect x 1 } }
            idle } }",
    );
    world.run(3);
    assert_eq!((world.leaf(agent), number(&world, agent, "x")), ("idle", 0.0));
    assert!(world.explain_reasoner(agent, "endless").unwrap().contains("cut short at 10 states"));
    assert!(world.explain_reasoner(agent, "empty").unwrap().contains("`hope` failed"));
}
