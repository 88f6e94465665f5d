//! Agents on links.

use wits::*;

use crate::stage::*;

const FOOT: DVec3 = DVec3::new(0.0, 0.0, 0.0);
const TOP: DVec3 = DVec3::new(3.0, 4.0, 0.0);
const GOAL: DVec3 = DVec3::new(8.0, 4.0, 0.0);

/// An agent that has set out to reach the first deck by a link.
fn climber(kind: LinkKind, engine_links: u32) -> (World, AgentId, LinkId) {
    let (mut world, mut link) = (world_on(&STOREYS, "", 1), Link::new(FOOT, TOP, kind));
    (link.user_data, link.two_way) = (9, true);
    let link = world.mesh().add_link(&link).unwrap();
    let agent = world.send(at(-4.0, 0.0), GOAL, |agent| agent.engine_links = engine_links);
    (world, agent, link)
}

fn left(link: LinkId, outcome: Outcome) -> NoticeKind {
    NoticeKind::LinkLeft { link, user_data: 9, ticket: 1, outcome }
}

fn climb_to(world: &mut World, agent: AgentId, height: f64) {
    assert!((0..900).any(|_| world.run(1).len() < 2 && world.position(agent).y >= height));
}

#[test]
fn every_kind_of_link_is_crossed_at_any_tick_rate_and_only_a_teleport_at_once() {
    use LinkKind::*;
    for kind in [Walk, Jump, Drop, Vault, Ladder, Teleport, Ride, Custom] {
        for dt in [1.0 / 144.0, DT, 9.0] {
            let ((mut world, agent, link), mut longest) = (climber(kind, 0), 0.0f64);
            while world.status(agent) != MoveStatus::Arrived && world.time() < 99.0 {
                let before = world.position(agent);
                world.step(dt, &mut BakedData).unwrap();
                longest = longest.max(before.distance(world.position(agent)));
            }
            let entered = NoticeKind::LinkEntered { link, kind, user_data: 9, ticket: 1, by_engine: false };
            assert_eq!(world.drain(), [entered, left(link, Outcome::Done), NoticeKind::Arrived]);
            assert!(dt > 1.0 || (longest > 1.0) == (kind == Teleport), "{kind:?} {longest}");
        }
    }
}

#[test]
fn the_engine_is_handed_a_crossing_with_its_ends_and_the_agent_waits_for_its_word() {
    for (outcome, status) in [(Outcome::Done, MoveStatus::Arrived), (Outcome::Failed, MoveStatus::Blocked)] {
        let (mut world, agent, link) = climber(LinkKind::Ladder, LinkKind::Ladder.bit());
        let notice = (0..99).find_map(|_| world.step(DT, &mut BakedData).ok().and(world.poll_notice())).unwrap();
        let &[Value::Position(from), Value::Position(to)] = world.notice_arguments(&notice) else { panic!() };
        assert!(from.distance(FOOT) < 0.1 && to.distance(TOP) < 0.1);
        world.place(agent, FOOT.with_y(1.0)).unwrap();
        assert_eq!((world.run(200), world.position(agent)), (vec![], FOOT.with_y(1.0)));
        assert_eq!([2, 1, 1].map(|ticket| world.finish_link(agent, ticket, outcome).unwrap()), [false, true, false]);
        assert_eq!(world.run_until(agent, status)[0], left(link, outcome));
    }
}

#[test]
fn an_agent_on_a_link_that_goes_makes_for_the_nearer_end_unless_it_is_in_the_air() {
    use LinkKind::*;
    for (kind, height, gets_over) in
        [(Ladder, 1.0, false), (Ladder, 3.8, true), (Walk, 1.0, false), (Walk, 3.0, true), (Jump, 1.0, true)]
    {
        let (mut world, agent, link) = climber(kind, 0);
        climb_to(&mut world, agent, height);
        world.mesh().remove_link(link).unwrap();
        let notices = world.run(200);
        assert!(
            notices.contains(&left(link, if gets_over { Outcome::Done } else { Outcome::Failed })),
            "{kind:?} {notices:?}"
        );
        let end = if gets_over { (GOAL, MoveStatus::Arrived) } else { (FOOT, MoveStatus::Unreachable) };
        assert!(
            world.position(agent).distance(end.0) < 0.1 && world.status(agent) == end.1,
            "{:?}",
            world.agent(agent)
        );
    }
}

#[test]
fn a_walk_over_a_link_can_be_stopped_and_turned_round_but_a_climb_runs_to_its_end() {
    for (kind, highest) in [(LinkKind::Walk, 1.0..1.2), (LinkKind::Ladder, 3.9..4.1)] {
        let (mut world, agent, _) = climber(kind, 0);
        climb_to(&mut world, agent, 1.0);
        world.apply(&Command::Stop { agent }).unwrap();
        world.run(200);
        assert!(highest.contains(&world.position(agent).y));
        world.go(agent, at(-4.0, 0.0)).unwrap();
        assert!((0..200).all(|_| world.run(1).len() < 3 && world.position(agent).y < highest.end));
        assert!(world.position(agent).distance(at(-4.0, 0.0)) < 0.1);
    }
}

#[test]
fn a_crossing_is_aborted_when_its_agent_is_placed_or_removed() {
    for is_removed in [false, true] {
        let (mut world, agent, link) = climber(LinkKind::Ladder, 0);
        climb_to(&mut world, agent, 1.0);
        if is_removed { world.remove_agent(agent) } else { world.place(agent, at(-5.0, 5.0)) }.unwrap();
        assert_eq!(world.drain(), [left(link, Outcome::Aborted)]);
    }
}

#[test]
fn a_long_chain_of_waypoints_is_walked_without_a_word_until_its_end() {
    let (mut level, point) = (Level::new(), |index: u32| at(f64::from(index) * 3.0, f64::from(index % 2)));
    (0..=30).for_each(|index| level.add_waypoint(point(index)).unwrap());
    (0..30).for_each(|index| level.add_link(Link::new(point(index), point(index + 1), LinkKind::Walk)).unwrap());
    let mut world = world_on(&baked(&level, false), "", 1);
    let agent = world.send(point(0), point(30), |_| ());
    assert_eq!(world.run_until(agent, MoveStatus::Arrived), [NoticeKind::Arrived]);
    assert!((27.0..29.0).contains(&world.time()), "{}", world.time());
}
