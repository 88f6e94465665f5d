//! How far sound carries, and where it seems to come from.

use super::*;

/// The loudness and the apparent position of what the world's one listener hears of the noises.
fn heard(world: &mut World, noises: &[Noise]) -> Option<(f64, DVec3)> {
    noises.iter().for_each(|&noise| world.apply(&Command::Noise(noise)).unwrap());
    world.run(1).into_iter().find_map(|notice| match notice {
        NoticeKind::Heard { position, loudness, .. } => Some((loudness.into(), position)),
        _ => None,
    })
}

#[test]
fn the_loudest_noise_in_earshot_is_heard_unless_an_ally_made_it() {
    let (mut world, _) = lone("brain b { sense hearing range=12 threshold=0.05 }");
    let mut friendly = Noise::new(at(-6.0, 0.0), 50.0);
    friendly.source = Some(world.spawn(None, 1, at(-6.0, 0.0)));
    assert_eq!(heard(&mut world, &[Noise::new(at(3.0, 0.0), 10.4), Noise::new(at(6.0, 0.0), 99.0), friendly]), None);
    let noises = [Noise::new(at(-6.0, 0.0), 2.0), Noise::new(at(-7.0, 8.0), 32.0), Noise::new(at(-5.0, 0.0), 3.0)];
    assert_eq!(heard(&mut world, &noises), Some((0.75, at(-7.0, 8.0))));
}

#[test]
fn sound_goes_as_far_as_the_shortest_path_and_seems_to_come_from_its_last_corner() {
    let mut dice = Dice(4);
    let wall = |index| {
        let from = dice.point(17.0);
        let to = from + if index % 2 == 0 { at(9.0, 0.4) } else { at(0.4, 9.0) };
        [from.x, from.z, to.x, to.z]
    };
    let walls: Vec<_> = (0..16).map(wall).collect();
    let mut world = world_on(&baked(&walled(20.0, &walls), true), "brain b { sense hearing }", 1);
    let (listener, mut errors, mut misled) = (world.spawn(Some("b"), 1, DVec3::ZERO), Vec::new(), 0);
    for _ in 0..1500 {
        let mesh = world.navigation();
        let [Some(source), Some(ear)] = [(); 2].map(|()| mesh.nearest(dice.point(19.0), 0.1)) else { continue };
        let (from, to, mut path) = (source.position(), ear.position(), Path::default());
        mesh.find_path_between(source, ear, &mut Search::default(), &mut path);
        if path.status() != PathStatus::Complete || !walls.iter().any(|&wall| crosses(from, to, wall, -0.05)) {
            continue;
        }
        world.place(listener, to).unwrap();
        let (loudness, seems) = heard(&mut world, &[Noise::new(from, 150.0)]).unwrap();
        errors.push(((1.0 - loudness) * 150.0 / path.length() - 1.0).abs());
        let last = path.points()[path.points().len() - 2];
        misled += usize::from(
            seems != from && last.distance(to) > 2.5 && (seems - to).normalize().dot((last - to).normalize()) < 0.9,
        );
        let too_faint = Noise::new(from, (0.8 * (1.0 - loudness) * 150.0) as f32);
        assert_eq!(heard(&mut world, &[too_faint]), None, "{from} {to}");
    }
    // A path is not always the shortest either, so a few may differ by more.
    errors.sort_by(f64::total_cmp);
    let [median, most] = [errors.len() / 2, errors.len() * 97 / 100].map(|index| errors[index]);
    assert!(
        errors.len() > 500 && median < 0.01 && most < 0.1 && misled < errors.len() / 20,
        "{median} {most} {misled}"
    );
}

#[test]
fn a_shut_door_leaves_a_noise_a_share_of_its_range_and_a_wall_none_unless_the_brain_says() {
    let (mut world, _) = lone("brain b { sense hearing }");
    let door = world.mesh().add_zone(&block(GATEWAY, Effect::Door { state: DoorState::Open, keys: 0 })).unwrap();
    let beyond = |range| [Noise::new(at(3.0, 0.0), range)];
    assert_eq!(heard(&mut world, &beyond(20.0)), Some((0.5, at(3.0, 0.0))));
    for state in [DoorState::Closed, DoorState::Locked] {
        world.set_door(door, state).unwrap();
        assert_eq!(heard(&mut world, &beyond(39.0)), None);
        let (loudness, seems) = heard(&mut world, &beyond(100.0)).unwrap();
        assert!((loudness - 0.15).abs() < 0.01 && seems.length() < 1.0, "{loudness} {seems}");
    }
    let sealed = [Noise::new(at(18.0, 18.0), 200.0)];
    assert_eq!(heard(&mut world, &sealed), None);
    assert!(heard(&mut lone("brain b { sense hearing walls=0.2 }").0, &sealed).is_some());
}

#[test]
fn sound_comes_down_a_ladder_but_not_through_the_ceiling() {
    let mut world = world_on(&STOREYS, "brain b { sense hearing }", 1);
    world.spawn(Some("b"), 1, at(8.0, 0.0));
    let overhead = [Noise::new(at(8.0, 0.0).with_y(4.0), 25.0)];
    assert_eq!(heard(&mut world, &overhead), None);
    world.mesh().add_link(&Link::new(at(1.5, 0.0), at(3.0, 0.0).with_y(4.0), LinkKind::Ladder)).unwrap();
    let (loudness, seems) = heard(&mut world, &overhead).unwrap();
    assert!((loudness - (1.0 - 15.77 / 25.0)).abs() < 0.01 && seems == at(1.5, 0.0), "{loudness} {seems}");
}

#[test]
fn running_steps_rouse_suspicion_and_give_nobody_away_unless_it_hunts_by_ear() {
    for (ears, speed, expected) in
        [("", 1.0, Alertness::Unaware), ("", 4.0, Alertness::Suspicious), ("identifies=#true", 4.0, Alertness::Alert)]
    {
        let (mut world, listener) = lone(&format!("brain b {{ sense hearing {ears} }}"));
        let runner = world.send(at(-12.0, -6.0), at(-12.0, 6.0), |it| (it.team, it.speed) = (2, speed));
        world.sign(runner, |it| it.footsteps = 3.0);
        world.run_until(runner, MoveStatus::Arrived);
        assert_eq!(world.alertness(listener), expected);
        assert_eq!(world.known(listener, runner).map(|it| it.sense), (!ears.is_empty()).then_some(Sense::Hearing));
    }
}
