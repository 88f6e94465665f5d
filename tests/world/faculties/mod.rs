//! Drives, Markov chains, planning and the difficulty director.

mod chains;
mod director;
mod drives;
mod plans;

use wits::*;

use crate::stage::*;

fn number(world: &World, agent: AgentId, variable: &str) -> f64 {
    let Value::Number(number) = world.read(agent, variable) else { panic!("{variable} is not a number") };
    number
}

#[track_caller]
fn assert_near(got: f64, expected: f64, tolerance: f64) {
    assert!((got - expected).abs() <= tolerance, "{got} is not within {tolerance} of {expected}");
}

#[test]
fn a_mistake_is_refused_with_its_place_and_its_cause() {
    let chain = "chain c { row a 0.5 0.5; row b 0 1 }\n";
    for (before, line, words) in [
        ("chain c {\n", "row a 0.5 0.4; row b 0 1 }", "row `a` sums to 0.9"),
        ("chain c { row a 1 0\n", "row b 1 }", "row `b` has 1 chances, but the chain has 2 states"),
        ("chain c { row a 1 0\n", "row b -0.5 1.5 }", "out of range"),
        ("chain c { row a 1 0\n", "row a 0 1 }", "`a` is taken"),
        (chain, "brain b { wait \"c.x(0)\" }", "unknown `c` state `x`"),
        (chain, "brain b { wait \"c.a('z')\" }", "unknown state `z`"),
        (chain, "brain b { wait \"c.a(2)\" }", "from 0 to 1"),
        (chain, "brain b { wait \"c.beats.d(0, 0)\" }", "`d`"),
        (chain, "brain b { observe c a }", "learns=#true"),
        (chain, "brain b { markov c { state z { idle } } }", "unknown state `z`"),
        ("brain b {\n", "drive fear 2; idle }", "from 0 to 1"),
        ("brain b {\n", "drive fear grwth=1; idle }", "did you mean `growth`?"),
        ("brain b { drive fear\n", "strongest { urge faer { idle } } }", "`faer`"),
        ("brain b { drive fear; var x 0\n", "strongest { urge x { idle } } }", "not a drive"),
        ("brain b { drive fear; idle }\n", "brain c extends=b { override fear.grwth 1 }", "`fear.grwth`"),
        ("brain b { var x 0\n", "plan { step s { effect x 1 } } }", "needs a goal"),
        ("brain b { var x 0\n", "plan { goal g \"x > 0\"; step s { idle } } }", "changes nothing"),
        ("brain b { var x 0 scope=team\n", "plan { goal g \"x > 0\"; step s { effect x 1 } } }", "shared variable"),
        ("\n", "director d target=2", "from 0 to 1"),
        ("director d\n", "brain b { wait d.strenght }", "did you mean `strength`?"),
    ] {
        let loaded = world_on(&YARD, "", 1).load_brains("m.brain", format!("{before}{line}").as_bytes());
        let error = loaded.expect_err(line).to_string();
        assert!(error.starts_with("m.brain:2:") && error.contains(words), "{line}\n{error}");
    }
}

#[test]
fn the_manual_s_brains_compile() {
    for page in [
        include_str!("../../../docs/drives.md"),
        include_str!("../../../docs/markov.md"),
        include_str!("../../../docs/planning.md"),
        include_str!("../../../docs/director.md"),
    ] {
        let blocks = page.split("```kdl").skip(1).map(|rest| rest.split("```").next().unwrap());
        let text: String = blocks.collect();
        assert!(text.contains("brain "));
        world_on(&YARD, &text, 1);
    }
}
