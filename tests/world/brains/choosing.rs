//! Chance, curves, targets, and the body shared by parallel branches.

use super::*;

#[test]
fn curves_give_what_their_formulas_do() {
    let logistic = |x: f64| 1.0 / (1.0 + libm::exp(-10.0 * (x - 0.5)));
    for (curve, input, expected) in [
        ("from=10 to=20", 12.5, 0.25),
        ("from=20 to=10", 12.5, 0.75),
        ("to=2", 7.0, 1.0),
        ("curve=power exponent=3", 0.5, 0.125),
        ("curve=smooth", 0.25, 3.0 / 16.0 - 2.0 / 64.0),
        ("curve=logistic", 0.7, (logistic(0.7) - logistic(0.0)) / (logistic(1.0) - logistic(0.0))),
        ("curve=step middle=0.3", 0.3, 1.0),
        ("curve=bell width=0.1", 0.6, libm::exp(-0.5)),
        ("points=\"0 1, 4 0.5, 20 0\"", 12.0, 0.25),
        ("points=\"0 1, 4 0.5, 20 0\"", -3.0, 1.0),
    ] {
        let (mut world, agent) =
            lone(&format!("curve c {curve}; brain b {{ var x {input}; var y 0; set y \"c(x)\" }}"));
        think(&mut world, 1);
        assert!((number(&world, agent, "y") - expected).abs() < 1e-12, "{curve}");
    }
}

#[test]
fn random_and_a_weighted_utility_pick_in_proportion_and_never_what_is_ruled_out() {
    let option = |name, score| format!("option {name} weight={score} {{ set {name} \"{name} + 1\" }}\n");
    let options = [("x", 1.0), ("y", 0.6), ("z", 0.4)].map(|(name, score)| option(name, score)).concat();
    let random =
        r#"random { set x "x + 1" weight=5; set z 1 weight=0; set y "y + 1" weight="1 + 2"; set z 1 when=#false }"#;
    for chooser in [random, &format!("utility pick=weighted among=0.5 {{ {options} }}")] {
        let (mut world, agent) = lone(&format!("brain b {{ var x 0; var y 0; var z 0; {chooser} }}"));
        think(&mut world, 8000);
        let [x, y, z] = ["x", "y", "z"].map(|name| number(&world, agent, name));
        // Four standard deviations.
        assert!((x - 5000.0).abs() < 175.0 && x + y == 8000.0 && z == 0.0, "{x} {y} {z}");
    }
}

#[test]
fn added_considerations_make_up_for_one_another_and_multiplied_ones_do_not() {
    for (combine, expected) in [("add", "both"), ("multiply", "plain")] {
        let (mut world, agent) = lone(&format!(
            "brain b {{ utility {{
                option plain weight=0.5 {{ idle }}
                option both combine={combine} {{ consider 0.9 weight=0.5; consider 0.2; idle }}
            }} }}"
        ));
        think(&mut world, 1);
        assert_eq!(running(&world, agent), format!("b utility {expected} idle"));
    }
}

#[test]
fn an_option_keeps_its_target_within_the_margin_and_starts_afresh_for_a_better_one() {
    let (mut world, agent) = lone(
        r#"action aim { param at type=entity }
        brain b { sense sight angle=360 notice=0; var aimed type=entity; utility margin=0.1 rethink=0.1 {
            option attack for=enemies { consider "distance(self.position, position(target))" from=10 to=0; set aimed target; aim target }
            option wait weight=0.01 { idle }
        } }"#,
    );
    let [near, far] = [4.0, 6.0].map(|z| world.spawn(None, 2, at(-7.0, z)));
    let mut aims_after = |moved, z| {
        world.place(moved, at(-7.0, z)).unwrap();
        let starts = world.run(20).iter().filter(|kind| matches!(kind, NoticeKind::ActionStarted { .. })).count();
        (world.read(agent, "aimed"), starts)
    };
    assert_eq!(aims_after(far, -6.0), (Value::Entity(Some(near)), 1));
    assert_eq!(aims_after(far, -3.5), (Value::Entity(Some(near)), 0));
    assert_eq!(aims_after(far, -2.5), (Value::Entity(Some(far)), 1));
}

#[test]
fn the_body_goes_to_the_branch_that_was_entered_last_and_then_back() {
    let (mut world, agent) =
        lone(r#"brain b { parallel { move_to "(-7, 0, 12)"; sequence { wait 1; move_to "(-12, 0, 0)" } }; idle }"#);
    let mut arrivals = Vec::new();
    for _ in 0..400 {
        if world.run(1).contains(&NoticeKind::Arrived) {
            arrivals.push(world.position(agent).round());
        }
    }
    assert_eq!((arrivals, world.leaf(agent)), (vec![at(-12.0, 0.0), at(-7.0, 12.0)], "idle"));
}

#[test]
fn timers_in_different_branches_come_in_order_within_one_long_step() {
    for steps in [1, 3, 600] {
        let (mut world, agent) = lone(
            r#"brain b { var log 0; parallel {
                sequence { wait 0.3; set log "log * 10 + 2"; wait 0.5; set log "log * 10 + 4" }
                invert { timeout 0.6 { wait 0.1; set log "log * 10 + 1"; wait 0.4; set log "log * 10 + 3"; wait 0.2; set log 0 } }
            }; idle }"#,
        );
        (0..steps).for_each(|_| world.step_brains(2.0 / f64::from(steps)).unwrap());
        assert_eq!(number(&world, agent, "log"), 1234.0, "{steps} steps");
    }
}

#[test]
fn deep_history_resumes_a_nested_machine_and_shallow_history_does_not() {
    for (history, inner) in [("deep", "y"), ("shallow", "x")] {
        let (mut world, agent) = lone(&format!(
            "brain b {{ var away #false; select {{ idle when=away; machine history={history} {{
                state one {{ goto two when=#true }}
                state two {{ machine {{ state x {{ wait 0.2; on done goto=y }}; state y }} }}
            }} }} }}"
        ));
        for (away, steps) in [(false, 15), (true, 1), (false, 1)] {
            world.write(agent, "away", Value::Bool(away));
            think(&mut world, steps);
        }
        assert!(running(&world, agent).starts_with(&format!("b select machine two machine {inner}")));
    }
}

#[test]
fn a_variant_overrides_what_is_settled_and_one_agent_overrides_the_rest() {
    let manual = include_str!("../../../docs/brains.md").split("```kdl").find(|it| it.contains("extends=")).unwrap();
    let mut world = world_on(&YARD, manual.split("```").next().unwrap(), 1);
    let agents = ["beast", "beast", "deer", "deer"].map(|brain| world.spawn(Some(brain), 0, at(-7.0, 0.0)));
    world.write(agents[1], "nerve", Value::Number(0.2));
    agents[..3].iter().for_each(|&agent| world.write(agent, "fear", Value::Number(0.3)));
    think(&mut world, 1);
    assert_eq!(agents.map(|agent| world.leaf(agent)), ["play", "flee", "flee", "idle"]);
    let refusal = world.set(agents[0], world.variable("bites").unwrap(), Value::Bool(false)).unwrap_err();
    assert!(refusal.to_string().contains("extends"), "{refusal}");
}
