//! Sleeping, distance and the budget, counted by how often the game is asked for a value.

use std::sync::{Arc, Mutex};

use super::*;

const PONDERER: &str = "condition odd; event e
    brain b { var urgent #false; var rang #false; parallel {
        select rethink=0 { wait 99 when=urgent; wait 99 on=e; wait 99 when=odd; idle }
        sequence { wait 1.5; set rang #true }
    } }";

#[derive(Default)]
struct Counter(Mutex<Vec<AgentId>>);

impl GameAction for Counter {
    fn value(&self, context: &mut ActionContext) -> Option<Value> {
        self.0.lock().unwrap().push(context.agent());
        Some(Value::Bool(false))
    }
}

fn ponderers(count: usize) -> (World, Vec<AgentId>, impl Fn() -> Vec<AgentId>) {
    let (mut world, counter) = (world_on(&YARD, PONDERER, 1), Arc::new(Counter::default()));
    world.implement_action(world.action("odd").unwrap(), &ActionSettings::default(), counter.clone()).unwrap();
    let agents = crowd(&mut world, count, |_| 1);
    (world, agents, move || std::mem::take(&mut *counter.0.lock().unwrap()))
}

/// For agents that have thought for 41 steps.
fn check_nothing_urgent_waits(world: &mut World, agents: &[AgentId]) {
    think(world, 3);
    assert!(agents.iter().all(|&agent| world.read(agent, "rang") == Value::Bool(false)));
    for pair in agents.chunks(2) {
        world.write(pair[0], "urgent", Value::Bool(true));
        world.send_event(&Message::new(world.event("e").unwrap(), Audience::Agent(pair[1])), &[]).unwrap();
    }
    think(world, 1);
    assert!(agents.iter().all(|&agent| world.leaf(agent) == "wait" && world.read(agent, "rang") == Value::Bool(true)));
}

#[test]
fn a_budget_shares_regular_rethinks_evenly_and_delays_nothing_else() {
    let ((mut world, agents, asked), mut settings) = (ponderers(300), ThinkingSettings::default());
    settings.budget = 30;
    world.set_thinking(&settings).unwrap();
    think(&mut world, 1);
    asked();
    let steps = Vec::from_iter((0..40).map(|_| (think(&mut world, 1), asked()).1));
    assert!(steps.iter().all(|step| step.len() == 30), "{:?}", Vec::from_iter(steps.iter().map(Vec::len)));
    assert!(agents.iter().all(|agent| steps.iter().filter(|step| step.contains(agent)).count() == 4));
    check_nothing_urgent_waits(&mut world, &agents);
}

#[test]
fn distant_agents_rethink_less_often_and_apart_but_respond_as_promptly() {
    let ((mut world, agents, asked), mut settings) = (ponderers(200), ThinkingSettings::default());
    (settings.near, settings.far, settings.far_period) = (2.0, 10.0, 1.0);
    world.set_thinking(&settings).and(world.set_focus(&[at(10.0, 10.0), at(50.0, 50.0)])).unwrap();
    world.place(agents[0], at(10.0, 11.0)).and(world.place(agents[1], at(10.0, 16.0))).unwrap();
    think(&mut world, 11);
    asked();
    let steps = Vec::from_iter((0..30).map(|_| (think(&mut world, 1), asked()).1));
    let counts = Vec::from_iter(agents.iter().map(|agent| steps.iter().filter(|step| step.contains(agent)).count()));
    assert!(counts[..2] == [30, 2] && counts[2..].iter().all(|&count| count == 1), "{counts:?}");
    assert!(steps.iter().all(|step| step.len() < 20));
    check_nothing_urgent_waits(&mut world, &agents);
}
