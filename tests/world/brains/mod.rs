//! What brains do beyond the node contract, and what a game does with them.

mod choosing;
mod cost;
mod hosting;
mod reloading;
mod sharing;

use wits::*;

use crate::stage::*;

fn running(world: &World, agent: AgentId) -> String {
    world.running_nodes(agent).unwrap().collect::<Vec<_>>().join(" ")
}

fn number(world: &World, agent: AgentId, variable: &str) -> f64 {
    let Value::Number(number) = world.read(agent, variable) else { panic!("{variable} is not a number") };
    number
}

/// Spreads so many agents with brain `b` over the yard's western half.
fn crowd(world: &mut World, count: usize, team: impl Fn(usize) -> u32) -> Vec<AgentId> {
    (0..count)
        .map(|it| world.spawn(Some("b"), team(it), at(-19.0 + (it % 18) as f64, -19.0 + (it / 18) as f64)))
        .collect()
}

/// Runs the brains alone for so many steps, and returns their notices.
fn think(world: &mut World, steps: usize) -> Vec<NoticeKind> {
    (0..steps).for_each(|_| world.step_brains(DT).unwrap());
    world.drain()
}
