//! Cones, awareness, light, smoke and what blocks the view.

use super::*;

#[test]
fn an_enemy_is_seen_just_when_it_is_in_range_in_the_cone_and_behind_no_wall() {
    // Without sight geometry the mesh stands in, and its edges keep a radius from the walls.
    for (data, doubt) in [(YARD.clone(), 0.02), (baked(&walled(20.0, &YARD_WALLS), false), 0.7)] {
        let mut world = world_on(&data, &format!("brain b {{ sense sight range=18 angle=200 {SHARP} }}"), 1);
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

/// How long a viewer in the open, at x = -18 and facing +X, takes to notice an enemy at that offset.
fn time_at(sight: &str, offset: DVec3, prepare: impl FnOnce(&mut World, AgentId)) -> Option<f64> {
    let mut world = world_on(&YARD, &format!("brain b {{ sense sight {sight} }}"), 1);
    let (viewer, enemy) = (world.spawn(Some("b"), 1, at(-18.0, 0.0)), world.spawn(None, 2, at(-18.0, 0.0) + offset));
    prepare(&mut world, enemy);
    world.time_to_notice(viewer, enemy)
}

#[test]
fn awareness_builds_at_the_documented_rate_for_distance_angle_motion_and_stance() {
    let sight = "range=16 angle=180 notice=1 far=0.25 edge=0.25 still=0.5";
    let is_about = |time: Option<f64>, expected: f64| time.is_some_and(|time| (time - expected).abs() < 0.06);
    assert!(is_about(time_at(sight, at(1.6, 0.0), |_, _| ()), 1.0 / 0.925 / 0.5));
    assert!(is_about(time_at(sight, at(8.0, 0.0), |_, _| ()), 1.0 / 0.625 / 0.5));
    assert!(is_about(time_at(sight, at(4.0, 48f64.sqrt()), |_, _| ()), 1.0 / 0.625 / 0.625 / 0.5));
    assert!(is_about(time_at(sight, at(6.0, 0.0), |world, enemy| world.sign(enemy, |it| it.stance = 0.5)), 3.2));
    assert_eq!(time_at(sight, at(12.5, 0.0), |world, enemy| world.sign(enemy, |it| it.stance = 0.5)), None);
    let walking = |world: &mut World, enemy| world.go(enemy, at(-10.0, 12.0)).unwrap();
    assert!(time_at("still=0", at(8.0, 0.0), walking).is_some_and(|time| time < 1.5));
    assert_eq!(time_at("still=0", at(8.0, 0.0), |_, _| ()), None);
}

#[test]
fn light_smoke_and_camouflage_shorten_the_range_by_the_documented_shares() {
    let zone = |effect, x| move |world: &mut World, _| _ = world.mesh().add_zone(&block([-17.0, -2.0, x, 2.0], effect));
    let night = |world: &mut World, _| world.tell(SenseCommand::SetAmbientLight { light: 0.0 });
    let lamp_in_shadow =
        |world: &mut World, enemy| [0.0, 0.5].map(|level| zone(Effect::Light(level), -1.0)(world, enemy))[0];
    type Prepare<'a> = &'a dyn Fn(&mut World, AgentId);
    let cases: [(Prepare, f64); 6] = [
        (&night, 0.2),
        (&zone(Effect::Light(0.25), -1.0), 0.4),
        (&lamp_in_shadow, 0.6),
        (&zone(Effect::Smoke(0.25), -15.0), libm::exp(-0.5)),
        (&|world, enemy| world.sign(enemy, |it| it.visibility = 0.5), 0.5),
        (&|world, enemy| [night(world, enemy), world.sign(enemy, |it| it.light = Some(0.75))][0], 0.8),
    ];
    for (prepare, share) in cases {
        let seen = [-0.05, 0.05].map(|by| time_at("range=16 dark=0.2", at(16.0 * share + by, 0.0), prepare).is_some());
        assert_eq!(seen, [true, false], "{share}");
    }
}

#[test]
fn several_cones_add_up_and_each_may_be_turned_or_bounded_from_above() {
    let cones = "range=15 angle=30; sense sight range=3 angle=360; sense sight range=9 angle=20 turn=90";
    let seen = [(14.0, 0.0), (14.0, 6.0), (-1.0, 2.0), (-1.0, 4.0), (0.0, -8.0), (0.0, 8.0)];
    assert_eq!(
        seen.map(|(x, z)| time_at(cones, at(x, z), |_, _| ()).is_some()),
        [true, false, true, false, true, false]
    );
    let above = [2.0, 5.0].map(|y| time_at("vertical=60", DVec3::new(5.0, y, 0.0), |_, _| ()).is_some());
    assert_eq!(above, [true, false]);
    let (mut world, viewer) = lone("brain b { sense sight }");
    let behind = world.spawn(None, 2, at(-12.0, 0.0));
    assert_eq!(world.time_to_notice(viewer, behind), None);
    world.sign(viewer, |it| it.gaze = Some(DVec3::NEG_X));
    assert!(world.time_to_notice(viewer, behind).is_some());
}

#[test]
fn a_body_half_behind_cover_is_noticed_slowly_and_one_that_ducks_is_not() {
    let crate_of = |height: f64| {
        let volume = Volume::cuboid(DVec3::new(0.2, height, 2.0), &Transform::at(at(-11.0, 0.0))).unwrap();
        move |world: &mut World, _| _ = world.mesh().add_zone(&Zone::new(volume.clone(), Effect::Obstacle))
    };
    let [open, covered] = [0.1, 1.3].map(|height| time_at("notice=0.5", at(8.0, 0.0), crate_of(height)).unwrap());
    assert!((covered / open - 3.0).abs() < 0.15, "{open} {covered}");
    let ducks = |world: &mut World, enemy| [crate_of(1.3)(world, enemy), world.sign(enemy, |it| it.stance = 0.6)][0];
    assert_eq!(time_at("", at(8.0, 0.0), ducks), None);
}

#[test]
fn a_shut_door_hides_what_an_open_or_a_barred_one_shows() {
    let (mut world, viewer) = lone(&format!("brain b {{ sense sight {SHARP} }}"));
    let (other, mut zone) =
        (world.spawn(None, 2, at(5.0, 0.0)), block(GATEWAY, Effect::Door { state: DoorState::Closed, keys: 0 }));
    let door = world.mesh().add_zone(&zone).unwrap();
    for (state, is_seen) in [(DoorState::Closed, false), (DoorState::Open, true), (DoorState::Locked, false)] {
        world.set_door(door, state).unwrap();
        world.run(1);
        assert_eq!(world.sees(viewer, other), is_seen, "{state:?}");
    }
    zone.is_see_through = true;
    world.mesh().set_zone(door, &zone).unwrap();
    world.run(1);
    assert!(world.sees(viewer, other));
}

#[test]
fn lines_through_many_obstacles_agree_with_marching_along_them() {
    let (mut world, mut dice) = (world_on(&baked(&walled(20.0, &[]), true), "", 1), Dice(8));
    let shapes: Vec<_> = (0..40).map(|index| (dice.point(18.0), index % 2 == 0, 1.0 + dice.below(3) as f64)).collect();
    for &(base, is_round, height) in &shapes {
        let diamond = [at(1.0, 0.0), at(-1.0, 0.0), at(0.0, 1.0), at(0.0, -1.0).with_y(height)].map(|it| base + it);
        let volume = if is_round { Volume::cylinder(base, 1.0, height) } else { Volume::convex(&diamond) };
        world.mesh().add_zone(&Zone::new(volume.unwrap(), Effect::Obstacle)).unwrap();
    }
    world.run(1);
    let is_inside = |point: DVec3, margin: f64| {
        shapes.iter().any(|&(base, is_round, height)| {
            let offset = (point - base).with_y(0.0);
            let out = if is_round { offset.length() } else { offset.abs().element_sum() };
            out < 1.0 + margin && point.y < height + margin
        })
    };
    let mut counts = [0; 2];
    for _ in 0..400 {
        let [from, to] = [(); 2].map(|()| dice.point(18.0).with_y(0.2 + dice.below(30) as f64 / 10.0));
        let meets = |margin| (0..1000).any(|step| is_inside(from.lerp(to, f64::from(step) / 1000.0), margin));
        if !is_inside(from, 0.05) && !is_inside(to, 0.05) && meets(0.05) == meets(0.0) {
            assert_eq!(world.line_of_sight(from, to), Ok(!meets(0.0)), "{from} {to}");
            counts[usize::from(meets(0.0))] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 80), "{counts:?}");
}
