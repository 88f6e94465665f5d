//! Stale ids, bad numbers and calls at awkward moments.

use wits::*;

use crate::stage::*;

#[test]
fn a_removed_agents_id_stays_stale_and_the_others_keep_their_state() {
    let mut world = world_on(&YARD, "brain b { var tag 0 }", 1);
    let agents = [0, 1, 2].map(|_| world.spawn(Some("b"), 0, DVec3::ZERO));
    (0..3).for_each(|index| world.write(agents[index], "tag", Value::Number(index as f64 + 1.0)));
    world.remove_agent(agents[0]).unwrap();
    let newcomer = world.spawn(Some("b"), 0, DVec3::ZERO);
    for stale in [agents[0], AgentId::from_bits(1).unwrap(), AgentId::from_bits(u64::MAX).unwrap()] {
        let results = [world.agent(stale).map(drop), world.go(stale, DVec3::ZERO), world.remove_agent(stale)];
        assert_eq!(results.map(|result| result.unwrap_err().kind()), [ErrorKind::StaleHandle; 3]);
    }
    assert_eq!(
        [newcomer, agents[1], agents[2]].map(|agent| world.read(agent, "tag")),
        [0.0, 2.0, 3.0].map(Value::Number)
    );
}

#[test]
fn a_bad_call_names_its_cause_and_changes_nothing() {
    let (mut world, agent) = lone("brain b { var health 1.0 }");
    let (variable, before) = (world.variable("health").unwrap(), world.agent(agent));
    for (command, words) in [
        (Command::Go { agent, goal: DVec3::NAN }, "goal"),
        (Command::Go { agent, goal: DVec3::ZERO }, "`imposed`"),
        (Command::Place { agent, position: DVec3::splat(1e300), facing: Some(DVec3::Z) }, "position"),
        (Command::Place { agent, position: DVec3::ZERO, facing: Some(DVec3::Y) }, "facing"),
        (Command::Set { agent, variable, value: Value::Bool(true) }, "has type number"),
        (Command::Set { agent, variable, value: Value::Number(f64::NAN) }, "finite"),
        (Command::Set { agent, variable: VariableId::from_bits(0), value: Value::Number(0.0) }, "variable 0"),
        (Command::SetSpeed { agent, speed: -1.0 }, "speed"),
        (Command::Noise(Noise::new(DVec3::ZERO, f32::NAN)), "range"),
    ] {
        let error = world.apply(&command).unwrap_err();
        assert!(error.to_string().contains(words) && world.check(&command) == Err(error), "{command:?}");
    }
    let spoilers: [fn(&mut AgentSettings); 3] =
        [|it| it.radius = f32::NAN, |it| it.facing = DVec3::ZERO, |it| it.brain = Some(BrainId::from_bits(9))];
    for spoil in spoilers {
        let mut settings = AgentSettings::default();
        spoil(&mut settings);
        assert!(world.add_agent(&settings).is_err());
    }
    assert!([-1.0, f64::NAN, f64::INFINITY].iter().all(|&dt| world.step(dt, &mut BakedData).is_err()));
    assert!(world.variable("helth").unwrap_err().to_string().contains("did you mean `health`?"));
    assert_eq!((world.agent(agent), world.read(agent, "health")), (before, Value::Number(1.0)));
    assert_eq!((world.agent_count(), world.time(), world.phase()), (1, 0.0, Phase::Idle));
}

#[test]
fn random_calls_between_phases_with_wild_values_leave_every_agent_finite() {
    let ((mut world, mut agents), mut dice) = (battle(20, 1), Dice(4));
    for _ in 0..6000 {
        let (agent, reach) = (agents[dice.below(agents.len())], [14.0, 14.0, 25.0, 1e9][dice.below(4)]);
        let (point, is_there) = (dice.point(reach), world.agent(agent).is_ok());
        match dice.below(12) {
            0 => assert_eq!(world.remove_agent(agent).is_ok(), is_there),
            1 if world.agent_count() < 20 => agents.push(world.spawn(Some("soldier"), dice.below(3) as u32, point)),
            2 => assert_eq!(world.place(agent, point).is_ok(), is_there),
            3 => assert_eq!(world.go(agent, point).is_ok(), is_there),
            4 => world.moves().iter_mut().take(2).for_each(|request| request.reached = Some(point)),
            5 => world.animations().iter_mut().take(2).for_each(|request| request.root_motion = Some(point)),
            6 => world.rays().reverse(),
            _ => match world.phase() {
                Phase::Idle => world.begin_step([0.0, 1e-300, DT, DT, 3.0, MAX_DT][dice.below(6)]).unwrap(),
                Phase::Rays => world.decide().unwrap(),
                Phase::Animations => world.propose_moves().unwrap(),
                _ => world.end_step().unwrap(),
            },
        }
        for state in world.agents().map(|agent| world.agent(agent).unwrap()) {
            assert!(
                state.position.is_finite() && state.velocity.is_finite() && state.facing.is_normalized(),
                "{state:?}"
            );
        }
    }
}

#[test]
fn agents_on_a_level_with_no_floor_say_so() {
    let mut world = world_on(&baked(&walled(0.1, &[]), true), SOLDIER, 1);
    let [agent, _] = [1, 2].map(|team| world.spawn(Some("soldier"), team, at(f64::from(team) * 9.0, 0.0)));
    assert!(world.run(5).contains(&NoticeKind::Stuck { reason: MoveStatus::OffMesh }));
    assert_eq!(world.position(agent), at(9.0, 0.0));
}
