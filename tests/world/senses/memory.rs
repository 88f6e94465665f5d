//! Alertness, forgetting, attitudes, and those who are removed.

use super::*;

const HIDDEN: DVec3 = DVec3::new(5.0, 0.0, 9.0);

#[test]
fn awareness_passes_through_each_level_and_back_and_confidence_fades_until_it_is_forgotten() {
    let (mut world, viewer) = lone("brain b { sense sight notice=1 far=1 edge=1 still=1 memory=8; memory hold=0.5 }");
    let other = world.send(at(-3.0, -3.0), at(-3.0, 3.0), |it| (it.team, it.speed) = (2, 2.0));
    let (mut told, mut last) = (Vec::new(), DVec3::ZERO);
    for step in 1..=330 {
        let notices =
            world.run(1).into_iter().filter(|it| !matches!(it, NoticeKind::Stuck { .. } | NoticeKind::Arrived));
        told.extend(notices.map(|notice| (f64::from(step) * DT, notice)));
        if step == 60 {
            last = world.known(viewer, other).unwrap().position;
            world.apply(&Command::Stop { agent: other }).and_then(|()| world.place(other, HIDDEN)).unwrap();
        } else if step == 180 {
            let known = world.known(viewer, other).unwrap();
            assert!(known.position == last && known.velocity.distance(at(0.0, 2.0)) < 0.05, "{known:?}");
            assert!((known.confidence - 0.5).abs() < 0.01 && (known.age - 4.0).abs() < 0.01 && !known.is_sensed);
        }
    }
    let level = |alertness| NoticeKind::Sense(SenseNotice::Alertness(alertness));
    let expected = [
        (0.3, level(Alertness::Suspicious)),
        (1.0, NoticeKind::Saw { other }),
        (1.0, level(Alertness::Alert)),
        (2.5, NoticeKind::Lost { other }),
        (6.5, level(Alertness::Suspicious)),
        (10.0, NoticeKind::Sense(SenseNotice::Forgot { other })),
        (10.0, level(Alertness::Unaware)),
    ];
    let agrees = |(got, wanted): (&(f64, _), (f64, _))| (got.0 - wanted.0).abs() < 0.07 && got.1 == wanted.1;
    assert!(told.len() == expected.len() && told.iter().zip(expected).all(agrees), "{told:?}");
}

#[test]
fn nothing_flickers_for_a_target_that_is_in_view_every_other_moment() {
    let (mut world, viewer) = lone("brain b { sense sight }");
    let (other, mut dice, mut told) = (world.spawn(None, 2, HIDDEN), Dice(1), Vec::new());
    for step in 0..600 {
        world.place(other, if step % 8 == 0 || dice.below(2) == 0 { at(5.0, 0.0) } else { HIDDEN }).unwrap();
        told.extend(world.run(1));
    }
    assert!(world.sees(viewer, other) && told.len() == 3, "{told:?}");
}

#[test]
fn of_a_crowd_it_keeps_the_nearest_in_mind_and_attends_to_one_until_another_is_twice_as_near() {
    let (mut world, viewer) = lone(&format!("brain b {{ sense sight range=30 {SHARP} }}"));
    let first = world.spawn(None, 2, at(3.0, 0.0));
    world.run(1);
    // Nobody is put where the first stands, as that would push it aside.
    let places = (0..20).rev().filter(|index| *index != 4);
    let mut crowd: Vec<_> = places.map(|index| world.spawn(None, 2, at(f64::from(index) - 1.0, 0.0))).collect();
    world.run(3);
    let nearest = crowd.pop().unwrap();
    assert_eq!(world.knowledge(viewer).unwrap().contacts().count(), MAX_CONTACTS);
    assert!(world.sees(viewer, nearest) && world.visible_enemy(viewer) == Ok(Some(first)));
    assert_eq!(world.run(30), []);
    world.place(nearest, at(-2.1, 0.0)).unwrap();
    world.run(1);
    assert_eq!(world.visible_enemy(viewer), Ok(Some(nearest)));
}

#[test]
fn attitudes_go_by_team_unless_the_game_or_the_agent_has_its_own() {
    let (mut world, agent) = lone(&format!("brain b {{ sense sight {SHARP} }}"));
    let [ally, stranger, foe] = [1, NO_TEAM, 2].map(|team| world.spawn(None, team, at(-4.0, f64::from(team))));
    let enemies = |world: &mut World, steps| {
        world.run(steps);
        let is_enemy = |other| world.known(agent, other).is_some_and(|it| it.attitude == Attitude::Hostile);
        [ally, stranger, foe].map(is_enemy)
    };
    assert_eq!(enemies(&mut world, 1), [false, false, true]);
    world.tell(SenseCommand::SetAttitude { team: 1, toward: 2, attitude: Some(Attitude::Friendly) });
    world.tell(SenseCommand::Regard { agent, other: ally, attitude: Some(Attitude::Hostile), seconds: 1.0 });
    assert_eq!((enemies(&mut world, 1), world.visible_enemy(agent)), ([true, false, false], Ok(Some(ally))));
    assert_eq!(world.knowledge(foe).unwrap().attitude_to(agent), Ok(Attitude::Hostile));
    world.apply(&Command::SetTeam { agent: stranger, team: 7 }).unwrap();
    assert_eq!(enemies(&mut world, 31), [false, true, false]);
}

#[test]
fn a_peaceful_creature_turns_only_on_the_one_who_strikes_it_and_forgives_in_time() {
    let (mut world, agent) = lone("brain b { sense sight; sense damage; attitude peaceful=#true grudge=5 }");
    let [striker, bystander, ally] = [2, 2, 1].map(|team| world.spawn(None, team, at(-4.0, 0.0)));
    assert_eq!(world.run(60), []);
    let blow = |source| SenseCommand::Damage { agent, source: Some(source), from: None, amount: 3.0 };
    [ally, striker].into_iter().for_each(|source| world.tell(blow(source)));
    assert!(world.run(2).contains(&NoticeKind::Sense(SenseNotice::Provoked { other: striker })));
    assert_eq!((world.visible_enemy(agent), world.known(agent, bystander)), (Ok(Some(striker)), None));
    assert_eq!(world.knowledge(agent).unwrap().attitude_to(ally), Ok(Attitude::Friendly));
    world.run(150);
    assert_eq!((world.knowledge(agent).unwrap().enemy(), world.alertness(agent)), (None, Alertness::Unaware));
}

#[test]
fn one_who_is_removed_is_lost_and_forgotten_and_its_successor_inherits_nothing() {
    let (mut world, viewer) = lone(&format!("brain b {{ sense sight {SHARP} }}"));
    for between_phases in [false, true] {
        let other = world.spawn(None, 2, at(5.0, 0.0));
        world.tell(SenseCommand::Grant { agent: viewer, target: other, seconds: f32::INFINITY });
        world.run(2);
        between_phases.then(|| world.begin_step(DT).unwrap());
        world.remove_agent(other).unwrap();
        world.spawn(None, 2, HIDDEN);
        assert_eq!(world.knowledge(viewer).unwrap().contacts().count(), 0);
        (!between_phases).then(|| world.begin_step(DT).unwrap());
        world.decide().and_then(|()| world.propose_moves()).and_then(|()| world.end_step()).unwrap();
        assert_eq!(world.drain()[..2], [NoticeKind::Lost { other }, NoticeKind::Sense(SenseNotice::Forgot { other })]);
        assert_eq!(world.run(10), []);
    }
}
