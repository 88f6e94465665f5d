//! Formations, judged by where their members stand.

use std::sync::LazyLock;

use wits::*;

use crate::stage::*;

/// A wall 4 m thick along x = 0, with a passage 3 m wide.
static PASS: LazyLock<PathData> =
    LazyLock::new(|| baked(&walled(45.0, &[[-2.0, -45.0, 2.0, -1.5], [-2.0, 1.5, 2.0, 45.0]]), false));

fn shaped(shape: FormationShape) -> GroupSettings {
    let mut settings = FormationSettings::default();
    settings.shape = shape;
    GroupSettings::Formation(settings)
}

fn to(x: f64, z: f64, facing: Option<DVec3>) -> GroupGoal {
    GroupGoal::Point { position: at(x, z), facing }
}

/// Loosely scattered round a point.
fn muster(world: &mut World, shape: FormationShape, count: usize, around: DVec3) -> (GroupId, Vec<AgentId>) {
    let (group, mut dice, side) = (world.add_group(&shaped(shape)).unwrap(), Dice(3), count.isqrt() + 1);
    let spot =
        |index: usize| 1.4 * at((index / side) as f64 - 0.5 * side as f64, (index % side) as f64 - 0.5 * side as f64);
    let agents = Vec::from_iter((0..count).map(|index| world.spawn(None, 1, around + spot(index) + dice.point(0.25))));
    agents.iter().for_each(|&agent| world.join(agent, group).unwrap());
    (group, agents)
}

#[track_caller]
fn march(world: &mut World, group: GroupId, goal: GroupGoal, mut watch: impl FnMut(&World)) {
    world.direct_group(group, goal).unwrap();
    let has_arrived = (0..3600).any(|_| {
        let notices = world.run(1);
        watch(world);
        notices.contains(&NoticeKind::GroupArrived { group })
    });
    assert!(has_arrived, "{:?}", world.group(group));
}

/// The furthest that any of the points is from an agent.
fn misfit(world: &World, agents: &[AgentId], points: impl IntoIterator<Item = DVec3>) -> f64 {
    let nearest = |point: DVec3| agents.iter().map(|&it| world.position(it).distance(point)).fold(f64::MAX, f64::min);
    points.into_iter().map(nearest).fold(0.0, f64::max)
}

/// A box that faces +X.
fn square(front: DVec3, side: usize) -> impl Iterator<Item = DVec3> {
    let half = 0.5 * (side - 1) as f64;
    (0..side * side).map(move |index| front + 1.5 * at(-((index / side) as f64), (index % side) as f64 - half))
}

fn closest_pair(world: &World, agents: &[AgentId]) -> f64 {
    let all = Vec::from_iter(agents.iter().map(|&agent| world.position(agent)));
    (0..all.len()).flat_map(|a| (0..a).map(move |b| (a, b))).map(|(a, b)| all[a].distance(all[b])).fold(9.0, f64::min)
}

#[test]
fn each_shape_stands_as_drawn_at_its_goal_facing_the_way_that_it_was_told() {
    // Metres east and south of the front, for a formation that faces east, and so has south on its right.
    let custom = FormationShape::Custom(vec![[0.0, 0.0], [3.0, 1.0], [-1.0, -2.0]]);
    for (shape, places) in [
        (FormationShape::Line, &[[0.0, 0.0], [0.0, 1.5], [0.0, -1.5], [0.0, 3.0], [0.0, -3.0]][..]),
        (FormationShape::Column, &[[0.0, 0.0], [-1.5, 0.0], [-3.0, 0.0], [-4.5, 0.0]]),
        (FormationShape::Wedge, &[[0.0, 0.0], [-1.5, 0.75], [-1.5, -0.75], [-3.0, 1.5], [-3.0, -1.5]]),
        (FormationShape::Box, &[[0.0, 0.75], [0.0, -0.75], [-1.5, 0.75], [-1.5, -0.75]]),
        (custom, &[[0.0, 0.0], [1.0, 3.0], [-2.0, -1.0], [-3.5, 0.0]]),
    ] {
        let mut world = world_on(&PASS, "", 1);
        let (group, agents) = muster(&mut world, shape.clone(), places.len(), at(-25.0, -20.0));
        march(&mut world, group, to(-20.0, 0.0, Some(DVec3::X)), |_| ());
        world.run(30);
        let misfit = misfit(&world, &agents, places.iter().map(|&[x, z]| at(x - 20.0, z)));
        assert!(misfit < 0.2, "{shape:?} is out by {misfit}");
        let before = Vec::from_iter(agents.iter().map(|&agent| world.agent(agent).unwrap()));
        assert!(before.iter().all(|state| state.facing.x > 0.999), "{before:?}");
        world.run(30);
        assert!(agents.iter().zip(before).all(|(&agent, state)| world.position(agent) == state.position));
    }
}

#[test]
fn a_box_narrows_for_a_passage_and_forms_again_before_it_reaches_its_goal() {
    let mut world = world_on(&PASS, "", 1);
    let (group, agents) = muster(&mut world, FormationShape::Box, 49, at(-30.0, 0.0));
    let (mut before, mut after, mut closest, mut has_narrowed) = (9.0_f64, 9.0_f64, 9.0_f64, false);
    march(&mut world, group, to(40.0, 0.0, None), |world| {
        let state = world.group(group).unwrap();
        let misfit = misfit(world, &agents, square(state.position, 7));
        match state.position.x {
            ..-12.0 => before = before.min(misfit),
            33.0..36.0 => after = after.min(misfit),
            _ => {}
        }
        (closest, has_narrowed) = (closest.min(closest_pair(world, &agents)), has_narrowed || state.is_narrowed);
    });
    assert!(before < 0.4 && after < 0.4 && has_narrowed, "out by {before} before the wall and {after} after it");
    assert!(closest > 0.75, "two came within {closest} m");
    assert!(misfit(&world, &agents, square(at(40.0, 0.0), 7)) < 0.25);
    assert!(world.time() < 55.0, "it took {} s", world.time());
}

#[test]
fn three_hundred_march_round_a_keep_and_stand_in_ranks() {
    let mut world = world_on(&baked(&walled(60.0, &[[-4.0, -6.0, 4.0, 10.0]]), false), "", 1);
    let (group, agents) = muster(&mut world, FormationShape::Box, 324, at(-36.0, 0.0));
    march(&mut world, group, to(50.0, 0.0, Some(DVec3::X)), |_| ());
    let misfit = misfit(&world, &agents, square(at(50.0, 0.0), 18));
    assert!(misfit < 0.25 && world.time() < 60.0, "out by {misfit} after {} s", world.time());
}

#[test]
fn ranks_close_on_a_loss_with_nobody_going_far() {
    let mut world = world_on(&PASS, "", 1);
    let (group, mut agents) = muster(&mut world, FormationShape::Box, 25, at(-30.0, 0.0));
    march(&mut world, group, to(-20.0, 0.0, Some(DVec3::X)), |_| ());
    let lost = agents.iter().position(|&agent| world.position(agent).distance(at(-20.0, 0.0)) < 0.3).unwrap();
    world.remove_agent(agents.swap_remove(lost)).unwrap();
    let before = Vec::from_iter(agents.iter().map(|&agent| world.position(agent)));
    world.run(120);
    assert!(misfit(&world, &agents, square(at(-20.0, 0.0), 5).take(20)) < 0.2, "the first four ranks are full");
    let moves = Vec::from_iter(agents.iter().zip(before).map(|(&agent, was)| world.position(agent).distance(was)));
    assert!(moves.iter().all(|&metres| metres < 2.4), "{moves:?}");
    assert!(moves.iter().filter(|&&metres| metres > 0.5).count() <= 7, "{moves:?}");
}

#[test]
fn lower_tiers_stand_in_front_and_another_order_takes_an_agent_out() {
    let mut world = world_on(&PASS, "", 1);
    let (group, agents) = muster(&mut world, FormationShape::Box, 9, at(-30.0, 0.0));
    for &agent in &agents[3..] {
        world.apply(&Command::Order { agent, intent: Intent::Join { group, tier: 1 } }).unwrap();
    }
    march(&mut world, group, to(-15.0, 0.0, None), |_| ());
    assert!(agents[..3].iter().all(|&agent| (world.position(agent).x + 15.0).abs() < 0.3));
    world.go(agents[0], at(-10.0, 10.0)).unwrap();
    world.run_until(agents[0], MoveStatus::Arrived);
    assert_eq!((world.group(group).unwrap().members, world.group_of(agents[0]).unwrap()), (8, None));
    world.remove_group(group).unwrap();
    assert_eq!(world.run(1), [NoticeKind::Stuck { reason: MoveStatus::TargetGone }; 8]);
    assert_eq!(world.join(agents[0], group).unwrap_err().kind(), ErrorKind::StaleHandle);
}

#[test]
fn a_wedge_follows_its_leader_through_the_passage_and_halts_when_the_leader_is_removed() {
    let mut world = world_on(&PASS, "", 1);
    let (group, agents) = muster(&mut world, FormationShape::Wedge, 5, at(-20.0, 0.0));
    let leader = world.send(at(-15.0, 0.0), at(25.0, 0.0), |settings| settings.speed = 2.5);
    world.direct_group(group, GroupGoal::Leader(leader)).unwrap();
    assert!(world.join(leader, group).is_err());
    world.run_until(leader, MoveStatus::Arrived);
    world.run(60);
    let places = [[23.5, 0.75], [23.5, -0.75], [22.0, 1.5], [22.0, 0.0], [22.0, -1.5]];
    assert!(misfit(&world, &agents, places.map(|[x, z]| at(x, z))) < 0.3);
    world.remove_agent(leader).unwrap();
    assert!(world.run(2).contains(&NoticeKind::GroupStuck { group, reason: MoveStatus::TargetGone }));
}

#[test]
fn a_formation_stops_when_its_way_is_blocked_and_goes_on_when_it_opens() {
    let mut world = world_on(&PASS, "", 1);
    let (group, agents) = muster(&mut world, FormationShape::Box, 9, at(-20.0, 0.0));
    world.direct_group(group, to(20.0, 0.0, None)).unwrap();
    world.run(60);
    let rubble = world.mesh().add_zone(&block([-1.0, -2.0, 1.0, 2.0], Effect::Obstacle)).unwrap();
    assert!(world.run(150).contains(&NoticeKind::GroupStuck { group, reason: MoveStatus::Unreachable }));
    world.mesh().remove_zone(rubble).unwrap();
    march(&mut world, group, to(20.0, 0.0, None), |_| ());
    assert!(misfit(&world, &agents, square(at(20.0, 0.0), 3)) < 0.25);
}

#[test]
fn a_formation_takes_a_lift_and_does_not_wait_for_good_for_one_who_cannot_move() {
    let mut world = world_on(&STOREYS, "", 1);
    world.add_platform(&lift()).unwrap();
    let (group, agents) = muster(&mut world, FormationShape::Box, 5, at(-5.0, -5.0));
    world.apply(&Command::SetSpeed { agent: agents[0], speed: 0.0 }).unwrap();
    march(&mut world, group, GroupGoal::Point { position: DVec3::new(7.0, 4.0, 7.0), facing: None }, |_| ());
    let distances =
        Vec::from_iter(agents[1..].iter().map(|&it| world.position(it).distance(DVec3::new(7.0, 4.0, 7.0))));
    assert!(distances.iter().all(|&metres| metres < 3.0), "{distances:?}");
}

#[test]
fn random_orders_among_walls_always_end_in_arrival_whatever_the_step() {
    let mut dice = Dice(11);
    let mut world = world_on(&YARD, "", 1);
    let (group, _) = muster(&mut world, FormationShape::Box, 14, at(-10.0, 0.0));
    for round in 0..16 {
        let shapes = [FormationShape::Line, FormationShape::Column, FormationShape::Wedge, FormationShape::Box];
        world.set_group(group, &shaped(shapes[dice.below(4)].clone())).unwrap();
        let (decoy, goal, facing) = (dice.point(14.0), dice.point(14.0), (round % 2 == 0).then(|| dice.point(1.0)));
        world.direct_group(group, to(decoy.x, decoy.z, None)).unwrap();
        (0..dice.below(40)).for_each(|_| world.step([0.0, DT, 0.1, 3.0][dice.below(4)], &mut BakedData).unwrap());
        world.drain();
        march(&mut world, group, to(goal.x, goal.z, facing), |_| ());
        let apart = world.group_members(group).unwrap().map(|(agent, slot)| world.position(agent).distance(slot));
        let (apart, front) = (apart.fold(0.0, f64::max), world.group(group).unwrap().position);
        let slots =
            Vec::from_iter(world.group_members(group).unwrap().map(|(agent, slot)| (slot, world.position(agent))));
        assert!(apart < 1.0, "round {round}: one is {apart} m from its slot, of {slots:.1?}");
        // To face away from a wall, it may have to stand further on.
        let beyond = facing.map_or(0.0, |way| (front - goal).dot(way.normalize()).clamp(0.0, 21.0));
        let expected = goal + facing.unwrap_or_default().normalize_or_zero() * beyond;
        assert!(front.distance(expected) < 1.0, "round {round}: {front} for {goal}");
    }
}

#[test]
fn brains_that_name_one_formation_share_it_and_are_done_when_it_arrives() {
    let brains = r#"brain b { sequence {
        formation line goal="(-20, 0, 0)" facing="(1, 0, 0)" spacing=2
        formation custom goal="(-10, 0, 0)" { at 0 0; at 0 -2; at 2 -2 }
        idle
    } }"#;
    let mut world = world_on(&PASS, brains, 1);
    let agents = [0.0, 2.0, 5.0].map(|z| world.spawn(Some("b"), 1, at(-30.0, z)));
    let stranger = world.spawn(Some("b"), 2, at(40.0, 40.0));
    world.run(1);
    assert_eq!(world.group_of(agents[0]).unwrap(), world.group_of(agents[2]).unwrap());
    assert_ne!(world.group_of(agents[0]).unwrap(), world.group_of(stranger).unwrap());
    world.remove_agent(stranger).unwrap();
    assert!((0..600).any(|_| world.run(1).contains(&NoticeKind::Arrived)));
    assert!(misfit(&world, &agents, [-2.0, 0.0, 2.0].map(|z| at(-20.0, z))) < 0.25);
    world.run(300);
    assert!(agents.iter().all(|&agent| world.leaf(agent) == "idle"));
    assert!(misfit(&world, &agents, [at(-10.0, 0.0), at(-12.0, 0.0), at(-12.0, 2.0)]) < 0.25);
}

#[test]
fn groups_give_the_same_bits_on_any_number_of_threads() {
    let run = |threads| {
        let mut world = world_on(&PASS, "", threads);
        for (index, count) in [12, 20, 140].into_iter().enumerate() {
            let (group, _) = muster(&mut world, FormationShape::Wedge, count, at(-14.0, 20.0 * index as f64 - 20.0));
            world.direct_group(group, to(20.0, 0.0, None)).unwrap();
            if count > 100 {
                world.set_group(group, &GroupSettings::Flock(FlockSettings::default())).unwrap();
            }
        }
        world.run(120);
        Vec::from_iter(world.agents().map(|agent| world.position(agent)))
    };
    assert_eq!(run(1), run(3));
}
