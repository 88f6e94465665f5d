//! What the engine is told to show, what its animations do in return, and the leaves that keep a body moving.

use wits::*;

use crate::stage::*;

/// Keeps every request, and lets a closure answer it.
struct Animator<F>(Vec<Animation>, F);

impl<F: FnMut(&mut AnimationRequest)> Engine for Animator<F> {
    fn animate(&mut self, requests: &mut [AnimationRequest]) {
        self.0.extend(requests.iter().map(|request| request.animation));
        requests.iter_mut().for_each(&mut self.1);
    }
}

fn answering(world: &mut World, steps: usize, answer: impl FnMut(&mut AnimationRequest)) -> Vec<Animation> {
    let mut engine = Animator(Vec::new(), answer);
    (0..steps).for_each(|_| world.step(DT, &mut engine).unwrap());
    engine.0
}

/// In words, with each run of the same words as one.
fn shown(world: &mut World, steps: usize) -> Vec<String> {
    let all = answering(world, steps, |_| ());
    let text = |name| world.name_text(name).unwrap_or_default();
    let words = |animation| match animation {
        Animation::Gait { gait, .. } => format!("{gait:?}"),
        Animation::Play { clip, layer, .. } => format!("play {} {}", text(clip), text(layer)),
        Animation::Stop { clip, .. } => format!("stop {}", text(clip)),
        Animation::Target { kind, limb, point, .. } => format!("{kind:?} {} {}", point.x, text(limb)),
        Animation::Release { kind, .. } => format!("release {kind:?}"),
        other => format!("{other:?}"),
    };
    let mut all = Vec::from_iter(all.into_iter().map(|animation| words(animation).trim().to_owned()));
    all.dedup();
    all
}

#[test]
fn the_gait_follows_the_speed_and_ends_at_a_stand() {
    let (mut world, _) = lone(r#"brain b { move_to "(-7, 0, 12)" pace=1.5; wait 0.2; face "(-7, 0, -5)"; idle }"#);
    let gaits = shown(&mut world, 150);
    assert!(gaits.join(" ").ends_with("Walk Run Sprint Run Walk Stand Turn Stand"), "{gaits:?}");
    assert!(shown(&mut world, 10).is_empty());
}

#[test]
fn a_soldier_runs_aims_and_reloads_at_once() {
    let (mut world, soldier) = lone(
        r#"brain b {
            var mark "(5, 1, 0)" type=position
            parallel until=first {
                move_to "(-7, 0, 15)"
                aim_at "mark"
                play ready layer=arms
                play shout layer=mouth
                sequence { wait 1; play reload layer=arms seconds=1 }
            }
            idle
        }"#,
    );
    assert_eq!(shown(&mut world, 20)[..3], ["Aim 5", "play ready arms", "play shout mouth"]);
    assert_eq!(shown(&mut world, 20), ["Run", "stop ready", "play reload arms", "Run"]);
    world.write(soldier, "mark", Value::Position(at(6.0, 0.0)));
    assert_eq!(shown(&mut world, 30), ["Aim 6", "Run", "stop reload", "play ready arms", "Run"]);
    world.remove_agent(soldier).unwrap();
    let mut ends = shown(&mut world, 1);
    ends.sort();
    assert_eq!(ends, ["release Aim", "stop ready", "stop shout"]);
}

#[test]
fn each_limb_has_its_latest_target_and_the_game_can_end_a_reach() {
    let (mut world, agent) = lone(
        r#"brain b { parallel {
            look_at "(1, 0, 0)"
            sequence { wait 0.1; look_at "(2, 0, 0)" seconds=0.1; reach_for "(3, 0, 0)" limb=left weight=0.5; idle }
        } }"#,
    );
    assert_eq!(shown(&mut world, 5), ["Look 1", "Look 2"]);
    let next = answering(&mut world, 10, |_| ());
    let [Animation::Release { .. }, Animation::Target { point, .. }, Animation::Target { ticket, weight, limb, .. }] =
        next[..]
    else {
        panic!("{next:?}")
    };
    assert_eq!((point.x, weight, world.name_text(limb).unwrap()), (1.0, 0.5, "left"));
    assert!(world.finish_action(agent, ticket, Outcome::Done).unwrap());
    assert_eq!(shown(&mut world, 2), ["release Reach"]);
}

#[test]
fn a_clip_with_root_motion_carries_a_standing_body_as_far_as_the_wall() {
    let (mut world, agent) = lone("brain b { play roll root_motion=#true seconds=3; idle }");
    world.place(agent, at(-3.0, 5.0)).unwrap();
    answering(&mut world, 15, |request| request.root_motion = Some(at(0.1, 0.0)));
    assert!(world.position(agent).distance(at(-1.5, 5.0)) < 0.01, "{}", world.position(agent));
    answering(&mut world, 60, |request| request.root_motion = Some(at(0.1, 0.0)));
    assert!((-0.9..-0.5).contains(&world.position(agent).x), "{}", world.position(agent));
}

#[test]
fn the_engine_is_handed_a_climb_moves_the_body_along_it_and_says_when_it_is_over() {
    for outcome in [Outcome::Done, Outcome::Failed] {
        let mut world = world_on(&STOREYS, "", 1);
        let (foot, top) = (at(1.0, 0.0), DVec3::new(3.0, 4.0, 0.0));
        let mut ladder = Link::new(foot, top, LinkKind::Ladder);
        ladder.user_data = 9;
        world.mesh().add_link(&ladder).unwrap();
        let agent = world.send(at(-2.0, 0.0), top + DVec3::X, |it| it.engine_links = LinkKind::Ladder.bit());
        let (mut rungs, mut highest) = (0, 0.0_f64);
        for _ in 0..150 {
            answering(&mut world, 1, |request| {
                let Animation::Cross(crossing) = request.animation else { return };
                assert!(crossing.by_engine && crossing.user_data == 9 && crossing.to.distance(top) < 0.1);
                rungs += 1;
                (request.root_motion, request.outcome) = (Some(DVec3::Y * 0.1), (rungs == 20).then_some(outcome));
            });
            highest = if rungs < 20 { world.position(agent).y } else { highest };
        }
        assert!(rungs == 20 && (highest - 1.9).abs() < 0.05, "{rungs} {highest}");
        let expected = if outcome == Outcome::Done { MoveStatus::Arrived } else { MoveStatus::Blocked };
        assert_eq!(world.status(agent), expected);
    }
}

#[test]
fn brains_follow_pursue_and_wander() {
    let brains = r#"
        brain dog { var master type=entity; follow "master" distance=3 }
        brain hound { var master type=entity; sequence { pursue "master" pace=1.5; idle } }
        brain hen { wander "self.home" radius=3 pause=0.2 }"#;
    let mut world = world_on(&YARD, brains, 1);
    let master = world.send(at(-10.0, 0.0), at(15.0, 5.0), |settings| settings.speed = 2.0);
    let [dog, hound, hen] =
        [("dog", -5.0), ("hound", 5.0), ("hen", 14.0)].map(|(it, z)| world.spawn(Some(it), 1, at(-14.0, z)));
    [dog, hound].into_iter().for_each(|agent| world.write(agent, "master", Value::Entity(Some(master))));
    let (mut strolled, mut caught_at) = (0.0, None);
    for _ in 0..600 {
        world.run(1);
        strolled += world.agent(hen).unwrap().velocity.length() * DT;
        assert!(world.position(hen).distance(at(-14.0, 14.0)) < 3.1);
        let gap = world.position(hound).distance(world.position(master));
        caught_at = caught_at.or((world.leaf(hound) == "idle").then_some(gap));
    }
    assert!(strolled > 15.0 && caught_at.is_some_and(|gap| gap < 1.3), "{strolled} {caught_at:?}");
    assert!((2.0..3.3).contains(&world.position(dog).distance(world.position(master))));
}
