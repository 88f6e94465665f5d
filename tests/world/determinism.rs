//! The same inputs give the same bits.

use std::fmt::Write;

use crate::stage::*;

/// Every notice and every agent's state in each step. Floats print with all their bits.
fn transcript(threads: usize) -> String {
    let ((mut world, mut agents), mut dice, mut text) = (battle(300, threads), Dice(1), String::new());
    for _ in 0..120 {
        stir(&mut world, &agents, &mut dice);
        world.remove_agent(agents.swap_remove(dice.below(agents.len()))).unwrap();
        agents.push(world.spawn(Some("soldier"), 1, dice.point(14.0)));
        world.step(DT, &mut wits::BakedData).unwrap();
        while let Some(notice) = world.poll_notice() {
            writeln!(text, "{notice:?} {:?}", world.notice_arguments(&notice)).unwrap();
        }
        agents.iter().for_each(|&agent| writeln!(text, "{:?} {}", world.agent(agent), world.leaf(agent)).unwrap());
    }
    text
}

#[test]
fn a_battle_is_the_same_at_one_two_and_eight_threads() {
    let alone = transcript(1);
    for sign in ["Saw", "Lost", "Heard", "Arrived", "Done", "Aborted", "flee", "patrol", "play"] {
        assert!(alone.contains(sign), "{sign}");
    }
    assert!(transcript(2) == alone && transcript(8) == alone);
}
