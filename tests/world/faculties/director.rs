//! Simulated players, who die the more often the greater the threat is beside their skill.

use super::*;

const DIRECTED: &str = "director fate target=0.25 rate=0.03 weakest=0.5 fewest=0.4
    brain b { var rank 7; select { wait 1e6 when=\"rank >= fate.count(10)\"; idle } }";

/// The death rate, and the mean difficulty as strength and numbers.
fn play(world: &mut World, dice: &mut Dice, skill: f64, fights: u32) -> [f64; 3] {
    let mut sums = [0.0; 3];
    for _ in 0..fights {
        let Difficulty { strength, numbers, ease, .. } = world.difficulty("fate").unwrap();
        assert!(numbers == 1.0 || strength == 0.5, "it thinned opponents before it had weakened them");
        let died = f64::from((dice.below(10_000) as f64) < 1e4 * strength * numbers / (strength * numbers + skill));
        world.report_encounter("fate", died).unwrap();
        assert_near(world.difficulty("fate").unwrap().ease, ease, 0.03);
        sums.iter_mut().zip([died, strength, numbers]).for_each(|(sum, it)| *sum += it / f64::from(fights));
    }
    sums
}

#[test]
fn a_weak_and_a_strong_player_come_to_one_death_rate() {
    for (skill, strength, numbers) in [(0.9, 0.5, 0.6), (2.1, 0.7, 1.0)] {
        let (mut world, mut dice) = (world_on(&YARD, DIRECTED, 1), Dice(2));
        play(&mut world, &mut dice, skill, 300);
        let means = play(&mut world, &mut dice, skill, 4000);
        assert_near(means[0], 0.25, 0.01);
        assert_near(means[1], strength, 0.06);
        assert_near(means[2], numbers, 0.06);
    }
}

#[test]
fn opponents_stand_down_for_a_struggling_player_and_return_as_he_improves() {
    let ((mut world, agent), mut dice) = (lone(DIRECTED), Dice(4));
    for (skill, leaf, ease) in
        [(0.01, "wait", "ease is 1: strength 0.5, numbers 0.4"), (1e9, "idle", "ease is 0: strength 1, numbers 1")]
    {
        play(&mut world, &mut dice, skill, 200);
        world.run(1);
        assert_eq!(world.leaf(agent), leaf);
        let explanation = world.explain_reasoner(agent, "fate").unwrap();
        assert!(explanation.contains(ease), "{explanation}");
    }
    assert!(world.report_encounter("fate", f64::NAN).is_err());
    assert_eq!(world.difficulty("fate").unwrap().encounters, 400.0);
}
