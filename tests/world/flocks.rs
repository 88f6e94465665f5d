//! Flocks, judged by how their members move. Each rule is shown by turning it off.

use std::sync::LazyLock;

use wits::*;

use crate::stage::*;

static FIELD: LazyLock<PathData> = LazyLock::new(|| baked(&walled(60.0, &[]), false));

/// Half-extents and centres of towers, and of a wall that is higher than birds like to fly.
const TOWERS: [[[f64; 3]; 2]; 3] = [
    [[2.0, 15.0, 2.0], [-12.0, 15.0, 1.0]],
    [[0.2, 8.0, 12.0], [0.0, 8.0, 0.0]],
    [[1.5, 15.0, 1.5], [20.0, 15.0, 4.0]],
];

fn flock(world: &mut World, count: usize, spread: f64, adjust: impl Fn(&mut FlockSettings)) -> (GroupId, Vec<AgentId>) {
    let (mut settings, mut dice) = (FlockSettings::default(), Dice(7));
    adjust(&mut settings);
    let group = world.add_group(&GroupSettings::Flock(settings)).unwrap();
    let add = |_| {
        let mut agent = AgentSettings::default();
        (agent.position, agent.facing) = (at(-12.0, -12.0) + dice.point(spread), dice.point(1.0));
        if settings.flies {
            (agent.speed, agent.radius, agent.height) = (8.0, 0.2, 0.2);
        }
        let agent = world.add_agent(&agent).unwrap();
        world.join(agent, group).map(|()| agent).unwrap()
    };
    (group, (0..count).map(add).collect())
}

/// Over ten seconds, after ten: the mean distance to the nearest neighbour, the agreement of headings from 0 to 1, and
/// the mean distance from the middle.
fn measure(flies: bool, spread: f64, adjust: impl Fn(&mut FlockSettings)) -> [f64; 3] {
    let mut world = world_on(&FIELD, "", 1);
    let (_, agents) = flock(&mut world, 30, spread, |settings| {
        (settings.flies, settings.roam) = (flies, 40.0);
        adjust(settings);
    });
    world.run(300);
    let mut sums = [0.0; 3];
    for _ in 0..10 {
        world.run(30);
        let all = Vec::from_iter(agents.iter().map(|&agent| world.agent(agent).unwrap()));
        let middle = all.iter().map(|it| it.position).sum::<DVec3>() / 30.0;
        for (index, own) in all.iter().enumerate() {
            let others = all.iter().enumerate().filter(|(other, _)| *other != index);
            sums[0] += others.map(|(_, it)| it.position.distance(own.position)).fold(f64::MAX, f64::min);
            sums[2] += own.position.distance(middle);
        }
        sums[1] += all.iter().map(|it| it.velocity.normalize_or_zero()).sum::<DVec3>().length();
    }
    sums.map(|sum| sum / 300.0)
}

#[test]
fn separation_alignment_and_cohesion_each_do_their_part() {
    for flies in [false, true] {
        let [nearest, order, extent] = measure(flies, 8.0, |_| ());
        assert!((1.2..2.5).contains(&nearest) && order > 0.85 && extent < 7.0, "{flies}: {nearest} {order} {extent}");
        let crowded = measure(flies, 8.0, |it| it.separation = 0.0)[0];
        let muddled = measure(flies, 8.0, |it| it.alignment = 0.0)[1];
        let scattered = measure(flies, 8.0, |it| it.cohesion = 0.0)[2];
        assert!(crowded < 0.75 * nearest, "{flies}: {crowded} against {nearest}");
        assert!(muddled < order - 0.15, "{flies}: {muddled} against {order}");
        assert!(scattered > 1.5 * extent, "{flies}: {scattered} against {extent}");
    }
}

#[test]
fn a_flock_that_starts_on_one_spot_spreads_out() {
    for flies in [false, true] {
        let [nearest, _, extent] = measure(flies, 0.0, |_| ());
        assert!(nearest > 1.2 && extent < 7.0, "{flies}: {nearest} {extent}");
    }
}

#[test]
fn birds_pass_towers_and_a_wall_without_touching_or_stalling_and_land_when_they_leave() {
    let mut level = walled(40.0, &[]);
    for [half, centre] in TOWERS {
        level.add_box(half.into(), AREA_BLOCKED, &Transform::at(centre.into())).unwrap();
    }
    let data = baked(&level, true);
    let fly = |look_ahead: f32| {
        let mut world = world_on(&data, "", 1);
        let (group, birds) = flock(&mut world, 40, 3.0, |it| (it.flies, it.look_ahead) = (true, look_ahead));
        world.direct_group(group, GroupGoal::Point { position: at(22.0, 8.0), facing: None }).unwrap();
        let (mut stalls, mut notices) = (0, Vec::new());
        for step in 0..900 {
            notices.extend(world.run(1));
            for state in birds.iter().map(|&bird| world.agent(bird).unwrap()) {
                let is_inside = |[half, centre]: [[f64; 3]; 2]| {
                    (state.position - DVec3::from(centre)).abs().cmplt(half.into()).all()
                };
                assert!(state.position.y > -0.11 && !TOWERS.into_iter().any(is_inside), "{state:?}");
                stalls += usize::from(step > 60 && state.velocity == DVec3::ZERO);
            }
        }
        (world, group, birds, stalls, notices)
    };
    let (mut world, group, birds, stalls, notices) = fly(1.0);
    assert!(stalls * 20 < fly(0.0).3, "{stalls} stalls");
    assert_eq!(notices, [NoticeKind::GroupArrived { group }]);
    for position in birds.iter().map(|&bird| world.position(bird)) {
        assert!(position.with_y(0.0).distance(at(22.0, 8.0)) < 20.0 && (1.0..18.0).contains(&position.y), "{position}");
    }
    world.go(birds[0], at(30.0, -20.0)).unwrap();
    world.run_until(birds[0], MoveStatus::Arrived);
    assert!(world.position(birds[0]).distance(at(30.0, -20.0)) < 0.1);
    world.remove_group(group).unwrap();
    world.run(200);
    assert!(birds.iter().all(|&bird| world.position(bird).y.abs() < 0.1));
}

#[test]
fn a_herd_finds_the_door_to_its_goal_and_comes_to_rest_there() {
    let mut world = world_on(&YARD, "", 1);
    let (group, herd) = flock(&mut world, 20, 4.0, |it| (it.roam_pace, it.roam) = (0.0, 7.0));
    world.direct_group(group, GroupGoal::Point { position: at(10.0, -10.0), facing: None }).unwrap();
    assert_eq!(world.run(1200), [NoticeKind::GroupArrived { group }]);
    for state in herd.iter().map(|&agent| world.agent(agent).unwrap()) {
        assert!(state.position.distance(at(10.0, -10.0)) < 8.0 && state.velocity.length() < 0.05, "{state:?}");
    }
    world.direct_group(group, GroupGoal::Point { position: at(18.0, 18.0), facing: None }).unwrap();
    assert!(world.run(60).contains(&NoticeKind::GroupStuck { group, reason: MoveStatus::Unreachable }));
}

#[test]
fn a_herd_that_looks_ahead_keeps_off_the_walls() {
    let steps_at_walls = |look_ahead: f32| {
        let mut world = world_on(&YARD, "", 1);
        let (_, herd) = flock(&mut world, 12, 4.0, |it| (it.look_ahead, it.roam) = (look_ahead, 100.0));
        let is_at_wall = |at: DVec3| at.x.abs().max(at.z.abs()) > 19.2 || at.x.abs() < 0.9;
        let count = |_| {
            world.run(1);
            herd.iter().filter(|&&agent| is_at_wall(world.position(agent))).count()
        };
        (0..1200).map(count).sum::<usize>()
    };
    let (wary, blind) = (steps_at_walls(1.0), steps_at_walls(0.0));
    assert!(wary * 3 < blind, "{wary} against {blind}");
}

#[test]
fn steps_of_no_time_or_of_several_seconds_leave_a_flock_sane() {
    for flies in [false, true] {
        let mut world = world_on(&YARD, "", 1);
        let (_, agents) = flock(&mut world, 10, 2.0, |it| it.flies = flies);
        [0.0, 5.0, DT, 0.0, 3600.0].repeat(10).into_iter().for_each(|dt| world.step(dt, &mut BakedData).unwrap());
        assert!(agents.iter().all(|&agent| world.position(agent).distance(at(-12.0, -12.0)) < 35.0));
    }
}

#[test]
fn bad_settings_are_refused_by_name() {
    let mut world = world_on(&YARD, "", 1);
    let mut settings = FlockSettings::default();
    settings.cohesion = f32::NAN;
    assert!(world.add_group(&GroupSettings::Flock(settings)).unwrap_err().to_string().contains("cohesion"));
    for (leaf, words) in [
        ("flock lowest=20", "above `highest`"),
        ("flock goal=\"self.home\" leader=\"self\"", "both"),
        ("formation wegde", "wedge"),
        ("formation custom", "at RIGHT AHEAD"),
        ("formation line facing=\"(1, 0, 0)\"", "add goal="),
    ] {
        let error = world.load_brains("bad.brain", format!("brain b {{ {leaf} }}").as_bytes()).unwrap_err().to_string();
        assert!(error.contains(words), "{leaf}: {error}");
    }
}
