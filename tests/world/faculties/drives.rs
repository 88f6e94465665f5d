//! Levels against their closed forms, and the two forms of choosing.

use super::*;

#[test]
fn levels_grow_decay_and_couple_alike_at_any_tick_rate_whatever_runs() {
    let brain = "brain b {
        drive hunger 0.1 growth=0.05
        drive fear 0.9 decay=0.1 rest=0.6
        drive greed 0.5
        drive anger sensitivity=2 { couple greed 0.1 }
        drive joy 0.9 growth=1
        idle }";
    for steps in [1, 7, 120] {
        let (mut world, agent) = lone(brain);
        (0..steps).for_each(|_| world.step(1.0 / f64::from(steps), &mut BakedData).unwrap());
        assert_near(number(&world, agent, "fear"), 0.8, 1e-9);
        (0..3 * steps).for_each(|_| world.step(1.0 / f64::from(steps), &mut BakedData).unwrap());
        for (name, level) in [("hunger", 0.3), ("fear", 0.6), ("anger", 0.4), ("joy", 1.0)] {
            assert_near(number(&world, agent, name), level, 1e-9);
        }
    }
}

#[test]
fn noise_spreads_levels_by_its_amount_in_a_second_at_any_interval() {
    for every in [0.05, 0.5] {
        let mut world = world_on(&YARD, &format!("brain b {{ drive whim 0.5 noise=0.1 every={every}; idle }}"), 1);
        let agents: Vec<_> = (0..300).map(|_| world.spawn(Some("b"), 1, at(-7.0, 0.0))).collect();
        world.step(1.0, &mut BakedData).unwrap();
        let squares = agents.iter().map(|&agent| number(&world, agent, "whim") - 0.5).map(|gap| gap * gap);
        assert_near((squares.sum::<f64>() / 300.0).sqrt(), 0.1, 0.015);
    }
}

#[test]
fn thresholds_and_priorities_decide_and_are_explained() {
    let (mut world, agent) = lone(
        "action eat; action hide
        brain b { drive hunger 0.5 threshold=0.4; drive fear 0.25 threshold=0.3 priority=2
            select { strongest { urge hunger { eat }; urge fear { hide } }; idle } }",
    );
    world.run(1);
    assert_eq!(
        world.explain_reasoner(agent, "drives").unwrap(),
        "hunger is 0.5\nfear is 0.25, below its threshold of 0.3\n"
    );
    for (hunger, fear, leaf) in
        [(0.5, 0.29, "eat"), (0.5, 0.3, "hide"), (0.6, 0.3, "hide"), (0.7, 0.3, "eat"), (0.3, 0.2, "idle")]
    {
        world.write(agent, "hunger", Value::Number(hunger));
        world.write(agent, "fear", Value::Number(fear));
        world.run(1);
        assert_eq!(world.leaf(agent), leaf, "at {hunger} and {fear}");
    }
}

#[test]
fn an_event_counts_once_even_if_it_ends_the_brain() {
    for body in ["idle", "check #true", "wait 0.01", "select { check #true on=hit; idle }"] {
        let (mut world, agent) = lone(&format!("event hit; brain b {{ drive fear {{ on hit 0.25 }}; {body} }}"));
        world.run(2);
        world.send_event(&Message::new(world.event("hit").unwrap(), Audience::All), &[]).unwrap();
        world.run(3);
        assert_eq!(number(&world, agent, "fear"), 0.25, "{body}");
    }
}
