//! Sight and hearing.

use wits::*;

use crate::stage::*;

/// Whether the segment meets the rectangle, by clipping it to each pair of sides.
fn crosses(from: DVec3, to: DVec3, [x0, z0, x1, z1]: [f64; 4], margin: f64) -> bool {
    let clip = |start: f64, end: f64, low: f64, high: f64| {
        let [a, b] = [low - margin, high + margin].map(|side| (side - start) / (end - start));
        (a.min(b), a.max(b))
    };
    let (x, z) = (clip(from.x, to.x, x0, x1), clip(from.z, to.z, z0, z1));
    x.0.max(z.0).max(0.0) <= x.1.min(z.1).min(1.0)
}

#[test]
fn an_enemy_is_seen_just_when_it_is_in_range_in_the_cone_and_behind_no_wall() {
    // Without sight geometry the mesh stands in, and its edges keep a radius from the walls.
    for (data, doubt) in [(YARD.clone(), 0.02), (baked(&walled(20.0, &YARD_WALLS), false), 0.7)] {
        let mut world = world_on(&data, "brain b { sense sight range=18 angle=200 }", 1);
        let (viewer, enemy) = (world.spawn(Some("b"), 1, DVec3::ZERO), world.spawn(None, 2, DVec3::ZERO));
        let (mut dice, mut counts) = (Dice(2), [0; 2]);
        for _ in 0..2000 {
            let (from, to, facing) = (dice.point(14.0), dice.point(14.0), dice.point(1.0));
            world.apply(&Command::Place { agent: viewer, position: from, facing: Some(facing) }).unwrap();
            world.place(enemy, to).unwrap();
            world.run(1);
            let is_hidden = |margin| YARD_WALLS.iter().any(|&wall| crosses(from, to, wall, margin));
            let is_in_a_wall = from.x.abs().min(to.x.abs()) < 0.2 + doubt;
            if is_hidden(doubt) == is_hidden(-0.02) && !is_in_a_wall {
                let degrees = libm::acos(facing.normalize().dot((to - from).normalize())).to_degrees();
                let expected = from.distance(to) <= 18.0 && degrees <= 100.0 && !is_hidden(0.0);
                assert_eq!(world.visible_enemy(viewer), Ok(expected.then_some(enemy)), "{from} {to} {facing}");
                counts[usize::from(expected)] += 1;
            }
        }
        assert!(counts.iter().all(|&count| count > 300), "{counts:?}");
    }
}

#[test]
fn allies_and_those_without_a_team_are_not_enemies() {
    let (mut world, viewer) = lone("brain b { sense sight }");
    let [_, other] = [1, NO_TEAM].map(|team| world.spawn(None, team, at(-4.0, 0.0)));
    assert_eq!(world.run(2), []);
    world.apply(&Command::SetTeam { agent: other, team: 7 }).unwrap();
    assert_eq!((world.run(2), world.visible_enemy(viewer)), (vec![NoticeKind::Saw { other }], Ok(Some(other))));
}

#[test]
fn a_crowd_behind_a_wall_does_not_hide_one_further_off_in_plain_view() {
    let (mut world, _) = lone("brain b { sense sight range=30 }");
    (0..14).for_each(|_| _ = world.spawn(None, 2, at(1.0, 5.0)));
    let other = world.spawn(None, 2, at(15.0, 0.0));
    assert_eq!(world.run(5), [NoticeKind::Saw { other }]);
    assert_eq!(world.run(50), []);
}

#[test]
fn a_lost_enemy_is_known_where_it_was_last_seen_until_it_is_forgotten_or_removed() {
    let (mut world, viewer) = lone(
        r#"brain b { sense sight memory=1; var known #false; var last type=position
        set known enemy.known; set last enemy.position }"#,
    );
    let other = world.spawn(None, 2, at(5.0, 0.0));
    assert_eq!(world.run(1), [NoticeKind::Saw { other }]);
    world.place(other, at(5.0, 9.0)).unwrap();
    assert_eq!(
        (world.run(29), world.read(viewer, "last")),
        (vec![NoticeKind::Lost { other }], Value::Position(at(5.0, 0.0)))
    );
    assert_eq!((world.run(2), world.read(viewer, "known")), (vec![], Value::Bool(false)));
    world.place(other, at(5.0, 0.0)).unwrap();
    world.run(1);
    world.remove_agent(other).unwrap();
    assert_eq!((world.run(1), world.read(viewer, "known")), (vec![NoticeKind::Lost { other }], Value::Bool(false)));
}

#[test]
fn the_loudest_noise_in_earshot_is_heard_unless_an_ally_made_it() {
    let (mut world, _) = lone("brain b { sense hearing range=12 }");
    let mut friendly = Noise::new(at(-6.0, 0.0), 50.0);
    friendly.source = Some(world.spawn(None, 1, at(-6.0, 0.0)));
    let mut heard = |noises: &[Noise]| {
        noises.iter().for_each(|&noise| world.apply(&Command::Noise(noise)).unwrap());
        world.run(2)
    };
    assert_eq!(heard(&[Noise::new(at(3.0, 0.0), 9.9), Noise::new(at(6.0, 0.0), 99.0), friendly]), []);
    let noises = [Noise::new(at(-6.0, 0.0), 2.0), Noise::new(at(3.0, 4.0), 30.0), Noise::new(at(-5.0, 0.0), 3.0)];
    assert_eq!(heard(&noises), [NoticeKind::Heard { position: at(3.0, 4.0) }]);
}
