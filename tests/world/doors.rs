//! Agents at doors.

use wits::*;

use crate::stage::*;

/// The yard with a door in its gateway, and a unit type that holds its key.
fn yard_with_door(state: DoorState) -> (World, ZoneId, UnitId) {
    let (mut world, mut warden) = (world_on(&YARD, "", 1), UnitType::default());
    let mut door = block(GATEWAY, Effect::Door { state, keys: 2 });
    (door.user_data, warden.keys) = (5, 6);
    let door = world.mesh().add_zone(&door).unwrap();
    let warden = world.mesh().add_unit_type(&warden, &Jobs::default()).unwrap();
    (world, door, warden)
}

#[test]
fn an_agent_stops_short_of_a_closed_door_asks_once_and_goes_through_when_it_opens() {
    let (mut world, door, _) = yard_with_door(DoorState::Closed);
    let agent = world.send(at(-7.0, 3.0), at(7.0, 0.0), |_| ());
    assert_eq!(world.run(150), [NoticeKind::DoorRequested { door, user_data: 5 }]);
    assert!(world.status(agent) == MoveStatus::WaitingAtDoor && (-0.8..-0.5).contains(&world.position(agent).x));
    world.set_door(door, DoorState::Open).unwrap();
    assert_eq!(world.run(150), [NoticeKind::Arrived]);
}

#[test]
fn only_an_agent_with_the_key_asks_at_a_locked_door_and_the_other_says_why_it_cannot_pass() {
    let (mut world, door, warden) = yard_with_door(DoorState::Locked);
    world.send(at(-7.0, 0.0), at(7.0, 0.0), |_| ());
    world.send(at(-7.0, 0.0), at(18.0, 18.0), |_| ());
    world.send(at(-7.0, 0.0), at(7.0, 0.0), |agent| agent.unit = warden);
    let [locked_out, sealed] =
        [MoveStatus::LockedOut, MoveStatus::Unreachable].map(|reason| NoticeKind::Stuck { reason });
    assert_eq!(world.run(90), [locked_out, sealed, NoticeKind::DoorRequested { door, user_data: 5 }]);
}

#[test]
fn an_automatic_door_opens_on_time_stays_open_for_one_who_stands_in_it_and_locks_again() {
    let (mut world, door, warden) = yard_with_door(DoorState::Locked);
    world.automate_door(door, Some(&DoorTiming::default())).unwrap();
    let agent = world.send(at(-3.0, 0.0), at(0.0, 0.0), |agent| agent.unit = warden);
    world.run_until(agent, MoveStatus::WaitingAtDoor);
    let moved = |state| NoticeKind::DoorMoved { door, state, user_data: 5 };
    assert_eq!(world.run(14), []);
    assert_eq!(world.run(200), [moved(DoorState::Open), NoticeKind::Arrived]);
    world.go(agent, at(3.0, 0.0)).unwrap();
    assert_eq!(world.run(60), [NoticeKind::Arrived]);
    assert_eq!(world.run(15), [moved(DoorState::Locked)]);
}

#[test]
fn an_agent_in_a_door_that_shuts_walks_on_and_one_that_it_locks_out_is_put_beside_it() {
    for (state, status) in [(DoorState::Closed, MoveStatus::Arrived), (DoorState::Locked, MoveStatus::LockedOut)] {
        let (mut world, door, _) = yard_with_door(DoorState::Open);
        let agent = world.send(at(-3.0, 0.0), at(3.0, 0.0), |_| ());
        while world.position(agent).x < -0.3 {
            world.run(1);
        }
        world.set_door(door, state).unwrap();
        world.run_until(agent, status);
        assert!((0.45..3.01).contains(&world.position(agent).x.abs()));
    }
}

#[test]
fn door_calls_refuse_other_zones_and_bad_times() {
    let ((mut world, door, _), mut timing) = (yard_with_door(DoorState::Open), DoorTiming::default());
    let rock = world.mesh().add_zone(&block([5.0, 5.0, 6.0, 6.0], Effect::Obstacle)).unwrap();
    assert!(world.set_door(rock, DoorState::Open).unwrap_err().to_string().contains("not a door"));
    timing.closes_after = f32::NAN;
    assert!(world.automate_door(door, Some(&timing)).unwrap_err().to_string().contains("closes_after"));
    assert_eq!(world.door(ZoneId::default()).unwrap_err().kind(), ErrorKind::StaleHandle);
}
