//! Mistakes in brain files.

use wits::*;

use crate::stage::*;

fn refusal(text: &str) -> Error {
    world_on(&YARD, "", 1).load_brains("f.brain", text.as_bytes()).expect_err(text)
}

#[test]
fn each_mistake_is_marked_where_it_is_with_its_cause_or_remedy() {
    // `§` stands before the place that the error must mark.
    for (marked, words) in [
        ("brain b { §wiat 3 }", "did you mean `wait`?"),
        ("brain b { var health 1; idle when=\"1 > §helth\" }", "did you mean `health`?"),
        ("brain b { sense sight; idle when=\"§enemy.visble\" }", "did you mean `enemy.visible`?"),
        ("brain b { idle when=\"§enemy.visible\" }", "add `sense sight`"),
        ("brain b { idle when=\"true §&& false\" }", "write `and`"),
        ("brain b { idle when=\"1 §+ true\" }", "cannot be applied to number and bool"),
        ("brain b { idle when=\"(1 < 2§\" }", "found the end"),
        ("brain b { wait §#true }", "expected type number"),
        ("brain b { §wait }", "needs `seconds`"),
        ("brain b { §wait -1 }", "must not be negative"),
        ("brain b { wait 1 §2 }", "one argument too many"),
        ("brain b { wait §1,5 }", "not a number"),
        ("brain b { flee §form=self.home }", "did you mean `from`?"),
        ("brain b { var v #true; idle if=§v }", "use `when`"),
        ("brain b { sequence if=#false { §idel } }", "did you mean `idle`?"),
        ("brain b { let l 1; set §l 2 }", "unknown variable"),
        ("brain b { var a 1; var §a 2 }", "is taken"),
        ("brain b { §var a self.position }", "use `let`"),
        ("brain b { sense sight angle=§400 }", "from 0 to 360"),
        ("brain b { machine { state one { on done goto=§onw } } }", "did you mean `one`?"),
        ("brain b { machine { state a; state §a } }", "already has a state"),
        ("brain b { select { §on done goto=a } }", "put it directly in a `state`"),
        ("template t { slot body; insert body }; brain b { §t }", "needs its slot `body`"),
        ("template t { u }; template u { §t }; brain b { t }", "t -> u -> t"),
        ("template t { sequence { u } }; template u { §t }; brain b", "t -> u -> t"),
        ("template t { wait 1; §wiat 1 }; brain b", "did you mean `wait`?"),
        ("brain b { machine { state a; state §c { on done goto=a } } }", "cannot be reached"),
        ("brain b { machine { state a { §goto a } } }", "needs a condition"),
        ("brain b { machine { state a final=#true { §on done goto=a } } }", "nothing leads out"),
        ("brain b { machine { state a { enter { §wait 1 } } } }", "takes time"),
        ("event hit; brain b { idle on=§hti }", "unknown event"),
        ("event hit { param by default=1 }; brain b { wait \"§hit.bye\" }", "did you mean `by`?"),
        ("event hit; brain b { §send hit }", "add to=team"),
        ("value v { param of type=entity }; brain b { wait \"§v(1)\" }", "takes (entity), but is given (number)"),
        ("brain b { wait \"§clmap(1, 2, 3)\" }", "did you mean `clamp`?"),
        ("brain b { utility { option o { consider §self } } }", "expected type number"),
        ("brain b { utility { option o { consider 1 curve=§smoth } } }", "did you mean `smooth`?"),
        ("curve c points=§\"2 0, 1 1\"; brain b", "inputs must rise"),
        ("brain b { §repeat 3 }", "needs nodes inside it"),
        ("brain b { idle { §idle } }", "takes no nodes"),
        ("brain a { var speed 1 }; brain b extends=a { override §sped 2 }", "did you mean `speed`?"),
        ("brain a { var v 1 scope=team }; brain b { §var v #true scope=team }", "declare it alike"),
        ("import §\"other.brain\"; brain b", "is not loaded"),
        ("action §wait; brain b", "already names a node"),
        ("action a { §param p }; brain b", "add type="),
        ("brain b §{ idle", "never closed"),
    ] {
        let message = refusal(&format!("// é\r\n{}", marked.replace('§', ""))).to_string();
        let place = format!("f.brain:2:{}: ", marked.find('§').unwrap() + 1);
        assert!(message.starts_with(&place) && message.contains(words), "{marked}\n{message}");
    }
}

#[test]
fn text_that_would_explode_is_refused_at_a_limit() {
    let chain = |count: usize, link: &dyn Fn(usize) -> String| (0..count).map(link).collect::<String>();
    let doubling = chain(40, &|n| format!("template t{n} {{ t{0}; t{0} }}\n", n + 1)) + "template t40 { idle }";
    let deep = chain(200, &|n| format!("template t{n} {{ t{} }}\n", n + 1)) + "template t200 { idle }";
    let sums = chain(40, &|n| format!("template t{n} {{ param x default=1; t{} \"x + x\" }}\n", n + 1));
    for text in [
        format!("{doubling}\nbrain b {{ t0 }}"),
        format!("{doubling}\nbrain b {{ t0 if=#false }}"),
        "brain a extends=b; brain b extends=a".into(),
        format!("{deep}\nbrain b {{ t0 }}"),
        format!("{sums}\nbrain b {{ var v 1; t0 v }}"),
        format!("brain b {{ wait \"{}1\" }}", "(".repeat(2000)),
        format!("brain b {{ wait \"{}1\" }}", "-".repeat(2000)),
        format!("brain b {{ {} }}", chain(1025, &|n| format!("var v{n} 0\n"))),
        format!("brain b {{ var l0 0; {} }}", chain(65, &|n| format!("let l{} \"l0 * l0 * l0 * l0 * {n}\"\n", n + 1))),
    ] {
        assert_eq!(refusal(&text).kind(), ErrorKind::LimitExceeded, "{}", refusal(&text));
    }
}

#[test]
fn the_deepest_brain_allowed_runs_on_a_small_stack() {
    let nested = |depth| format!("{} wait \"{}v\" {}", "select { ".repeat(depth), "-".repeat(62), "}".repeat(depth));
    let (mut world, agent) = lone(&format!("brain b {{ var v 9; {} }}", nested(63)));
    let small = std::thread::Builder::new().stack_size(128 << 10);
    std::thread::scope(|scope| small.spawn_scoped(scope, || world.run(2)).unwrap().join().unwrap());
    assert_eq!(world.running_nodes(agent).unwrap().count(), 65);
}

#[test]
fn a_file_that_fails_adds_nothing_and_files_must_agree_on_an_action() {
    let mut world = world_on(&YARD, "action hit { param hard default=#true }; brain a { hit }", 1);
    assert!(world.load_brains("2", b"action kick; brain good { kick }; brain bad { oops }").is_err());
    assert!(world.load_brains("3", b"action hit; brain good { hit }").is_err());
    assert_eq!(world.brain("good").unwrap_err().kind(), ErrorKind::NotFound);
    assert_eq!(world.action("kick").unwrap_err().kind(), ErrorKind::NotFound);
    world.load_brains("4", b"action hit { param hard default=#false }; brain good { hit }").unwrap();
    assert_eq!(world.brain_name(world.brain("good").unwrap()), Ok("good"));
}

#[test]
fn a_brain_with_words_swapped_at_random_is_refused_with_a_place_or_runs() {
    let words: Vec<&str> = SOLDIER.split_inclusive([' ', '=', '"', '\n']).collect();
    let (mut dice, mut ran) = (Dice(9), 0);
    for _ in 0..1500 {
        let mut mutant = words.clone();
        mutant[dice.below(words.len())] =
            [words[dice.below(words.len())], "", "é", "'"][dice.below(8).saturating_sub(4)];
        let mut world = world_on(&YARD, "", 1);
        if let Err(error) = world.load_brains("m", mutant.concat().as_bytes()) {
            assert!(error.to_string().starts_with("m:") && error.to_string().contains('^'), "{error}");
        } else if world.brain("soldier").is_ok() {
            let [agent, _] = [1, 2].map(|team| world.spawn(Some("soldier"), team, at(f64::from(team) * -4.0, 0.0)));
            world.run(20);
            ran += usize::from(!world.leaf(agent).is_empty());
        }
    }
    assert!(ran > 20, "{ran}");
}
