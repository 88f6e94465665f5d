//! What the words of the brain language mean.

use wits::*;

use crate::stage::*;

#[test]
fn expressions_give_what_rust_gives_for_the_same_sums() {
    let (x, p) = (3.0, DVec3::new(1.0, 2.0, 2.0));
    for (text, expected) in [
        ("1 + x * 2 - 8 / 4 / 2", Value::Number(1.0 + x * 2.0 - 8.0 / 4.0 / 2.0)),
        ("-x - -2 * (1 - x)", Value::Number(-x - -2.0 * (1.0 - x))),
        ("min(x, 2) + max(x, 2) * abs(-1.5e-1)", Value::Number(2.0 + x * 0.15)),
        ("distance(p, (0, 0, 0))", Value::Number(3.0)),
        ("(x - x) / 0", Value::Number(0.0)),
        ("x / 0", Value::Number(1e30)),
        ("p * 2 - (x, 0, 1) / 2", Value::Position(p * 2.0 - DVec3::new(x, 0.0, 1.0) / 2.0)),
        ("not x < 2 and x >= 3", Value::Bool(true)),
        ("true or x > 9 and false", Value::Bool(true)),
        ("not true or x <= 2", Value::Bool(false)),
        ("p == (1, 2, 2) and -0 == x - 3 and mood != 'angry' and mood == 'calm' and who == none", Value::Bool(true)),
    ] {
        let (mut world, agent) = lone(&format!(
            r#"brain b {{
                var x 3; var p "(1, 2, 2)"; var mood calm type=name; var who type=entity; var out type={}
                set out "{text}"
            }}"#,
            expected.value_type()
        ));
        world.run(1);
        assert_eq!(world.read(agent, "out"), expected, "{text}");
    }
}

#[test]
fn slots_see_the_callers_names_and_if_leaves_nodes_out() {
    let (mut world, agent) = lone(
        r#"template twice {
            param digit default=9
            param marks default=#false
            slot body
            insert body
            set out "out * 10 + digit" if=marks
            insert body
        }
        brain b {
            var out 0
            let digit 1
            twice 2 #true { body { twice { body { set out "out * 10 + digit" } } } }
            idle
        }"#,
    );
    world.run(1);
    assert_eq!(world.read(agent, "out"), Value::Number(11211.0));
}

#[test]
fn the_outermost_state_takes_an_event_unless_its_transition_is_guarded() {
    let (mut world, agent) = lone(
        r#"brain b { sense hearing; var jumpy #false; machine {
            state outer {
                machine { state calm { on noise goto=alert }; state alert { on noise goto=calm } }
                on noise goto=gone when=jumpy
            }
            state gone
        } }"#,
    );
    let after_noise = |world: &mut World| {
        world.apply(&Command::Noise(Noise::new(DVec3::ZERO, 50.0))).unwrap();
        world.run(1);
        world.running_nodes(agent).unwrap().collect::<Vec<_>>().join(" ")
    };
    assert_eq!(after_noise(&mut world), "b machine outer machine alert idle");
    world.write(agent, "jumpy", Value::Bool(true));
    assert_eq!(after_noise(&mut world), "b machine gone idle");
}

#[test]
fn a_select_falls_through_to_the_next_child_when_a_move_fails() {
    let (mut world, agent) = lone(r#"brain b { select rethink=1e6 { move_to "(18, 0, 18)"; idle } }"#);
    assert_eq!(world.run(3), [NoticeKind::Stuck { reason: MoveStatus::Unreachable }]);
    assert_eq!(world.leaf(agent), "idle");
}

#[test]
fn an_order_waits_for_its_priority_resumes_after_an_interruption_and_can_be_withdrawn() {
    let (mut world, agent) =
        lone("brain b { var busy #false; select rethink=1e6 { wait 99 when=busy; imposed; idle } }");
    world.run(1);
    world.go(agent, at(5.0, 5.0)).unwrap();
    world.run(10);
    world.write(agent, "busy", Value::Bool(true));
    world.run(10);
    let halted = world.position(agent);
    assert_eq!((world.run(10), world.position(agent)), (vec![], halted));
    world.write(agent, "busy", Value::Bool(false));
    assert_eq!((world.run(200), world.leaf(agent)), (vec![NoticeKind::Arrived], "idle"));
    assert!(world.position(agent).distance(at(5.0, 5.0)) < 0.05);
    world.go(agent, at(-5.0, 5.0)).unwrap();
    world.run(5);
    world.apply(&Command::Stop { agent }).unwrap();
    assert_eq!((world.run(200), world.leaf(agent)), (vec![], "idle"));
}

#[test]
fn a_patrol_starts_at_the_nearest_point_and_pauses_at_each_in_turn() {
    let points = [at(5.0, 5.0), at(-6.0, 1.0), at(-6.0, -6.0)];
    let (mut world, agent) = lone(r#"brain b { patrol "(5, 0, 5)" "(-6, 0, 1)" "(-6, 0, -6)" pause=1 }"#);
    for expected in [1, 2, 0, 1, 2] {
        assert!((0..600).any(|_| world.run(1) == [NoticeKind::Arrived]));
        world.run(29);
        assert!(world.position(agent).distance(points[expected]) < 0.05);
    }
}

#[test]
fn face_turns_at_the_turn_rate_and_then_ends() {
    let (mut world, agent) = lone(r#"brain b { face "(-7, 0, -5)"; idle }"#);
    // A right angle at 540 degrees a second takes five steps.
    world.run(4);
    assert_eq!(world.leaf(agent), "face");
    world.run(3);
    assert_eq!((world.leaf(agent), world.agent(agent).unwrap().facing), ("idle", DVec3::NEG_Z));
}

#[test]
fn a_fleeing_agent_reaches_its_distance_and_one_shut_in_says_it_is_cornered() {
    let mut world = world_on(&YARD, r#"brain b { flee from="self.home + (0.5, 0, 0)" distance=10 }"#, 1);
    let [free, shut_in] = [at(-7.0, 0.0), at(17.0, 17.0)].map(|home| world.spawn(Some("b"), 0, home));
    assert_eq!(world.run(300), []);
    assert!(world.position(free).distance(at(-6.5, 0.0)) >= 10.0);
    let statuses = [free, shut_in].map(|agent| world.agent(agent).unwrap().status);
    assert_eq!(statuses, [MoveStatus::Idle, MoveStatus::Cornered]);
}

#[test]
fn a_chaser_follows_a_moving_enemy_and_stops_within_its_range() {
    let (mut world, chaser) = lone(
        r#"brain b { sense sight angle=360; select { sequence when=enemy.known { move_to enemy.position within=2 pace=1.5; wait 99 }; idle } }"#,
    );
    let quarry = world.spawn(None, 2, at(-7.0, 6.0));
    world.go(quarry, at(-18.0, 18.0)).unwrap();
    assert!((0..300).any(|_| world.run(1).contains(&NoticeKind::Arrived)));
    assert!((1.8..2.2).contains(&world.position(chaser).distance(world.position(quarry))));
}

#[test]
fn the_brain_in_the_manual_compiles_and_runs() {
    let manual = include_str!("../../docs/brains.md");
    let mut world = world_on(&YARD, manual.split("```").nth(1).unwrap().trim_start_matches("kdl"), 1);
    let guard = world.spawn(Some("guard"), 1, at(-7.0, 0.0));
    world.run(1);
    assert_eq!(world.leaf(guard), "patrol");
}

#[test]
fn a_soldier_has_under_512_bytes_of_brain_state_and_a_world_without_brains_has_none() {
    let (world, _) = battle(1024, 1);
    assert!(world.memory().minds / 1024 <= 512, "{:?}", world.memory());
    assert!((world.memory().total() - world.memory().navigation) / 1024 <= 4096, "{:?}", world.memory());
    let mut plain = world_on(&YARD, "", 1);
    for team in 0..100 {
        let agent = plain.spawn(None, team, at(-7.0, 0.0));
        plain.go(agent, at(5.0, 5.0)).unwrap();
    }
    plain.run(10);
    assert_eq!([plain.memory().minds, plain.memory().brains, plain.memory().perception], [0; 3]);
}
