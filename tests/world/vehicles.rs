//! Turning circles, and clearance from walls.

use wits::*;

use crate::stage::*;

#[test]
fn a_vehicle_arrives_without_ever_turning_tighter_than_its_radius_or_moving_sideways() {
    let (mut dice, mut gave_up) = (Dice(2), Vec::new());
    for trip in 0..150 {
        let (mut world, radius) = (world_on(&YARD, "", 1), [0.5, 1.5, 3.0, 5.0][trip % 4]);
        let mut point = || world.navigation().nearest(dice.point(14.0), 2.0).unwrap().position();
        let (from, facing, far) = (point(), point(), point());
        // Some goals lie inside the turning circle.
        let to =
            if trip % 3 == 0 { world.navigation().nearest(from + far / 7.0, 2.0).unwrap().position() } else { far };
        let agent = world.send(from, to, |agent| (agent.turning_radius, agent.facing) = (radius as f32, facing));
        let mut before = world.agent(agent).unwrap();
        while before.status == MoveStatus::Moving && world.time() < 600.0 {
            world.step(DT, &mut BakedData).unwrap();
            let after = world.agent(agent).unwrap();
            let (stride, turn) = ((after.position - before.position).with_y(0.0), before.facing.distance(after.facing));
            let sideways = stride.cross((before.facing + after.facing).normalize()).length();
            assert!(turn * radius <= 3.5 * DT + 1e-6 && sideways < 0.015, "trip {trip}: {before:?} {after:?}");
            // In a step with a change of gear, the way back hides some of the way there.
            let is_full_stride = stride.length() > 0.9 * 3.5 * DT;
            assert!(!is_full_stride || turn * radius <= 1.06 * stride.length(), "trip {trip}");
            before = after;
        }
        assert!(before.status == MoveStatus::Blocked || before.position.distance(to) < 0.2, "trip {trip}: {before:?}");
        gave_up.extend((before.status != MoveStatus::Arrived).then_some((trip, radius)));
    }
    assert!(gave_up.is_empty(), "{gave_up:?}");
}

#[test]
fn an_agent_with_clearance_rounds_a_corner_that_much_further_out() {
    let data = baked(&walled(20.0, &[[-0.2, -20.0, 0.2, 0.0]]), false);
    let nearest_pass = |clearance| {
        let mut world = world_on(&data, "", 1);
        let agent = world.send(at(-8.0, -8.0), at(8.0, -8.0), |agent| agent.clearance = clearance);
        let gaps = (0..400).map(|_| world.step(DT, &mut BakedData).map(|()| world.position(agent).length()).unwrap());
        let nearest = gaps.fold(f64::MAX, f64::min);
        assert_eq!(world.status(agent), MoveStatus::Arrived);
        nearest
    };
    assert!(nearest_pass(0.0) < 0.8 && (2.3..3.2).contains(&nearest_pass(2.0)), "{}", nearest_pass(2.0));
}
