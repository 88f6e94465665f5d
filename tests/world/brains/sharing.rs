//! What agents share: blackboards, tokens and messages.

use super::*;

#[test]
fn a_token_is_never_held_by_too_many_nor_left_idle_and_everyone_gets_a_turn_at_any_thread_count() {
    let history = |threads| {
        let brain = r#"brain b { var turns 0; select { token t limit=2 { set turns "turns + 1"; wait "random(0.1, 0.3)" }; idle } }"#;
        let mut world = world_on(&YARD, brain, threads);
        let (mut agents, mut held) = (crowd(&mut world, 18, |it| 1 + it as u32 % 3), Vec::new());
        for step in 0..900 {
            think(&mut world, 1);
            let holders: Vec<_> = agents.iter().copied().filter(|&agent| world.leaf(agent) == "wait").collect();
            let of_team = |team| holders.iter().filter(|&&agent| world.agent(agent).unwrap().team == team).count();
            assert!((1..=3).all(|team| of_team(team) <= 2));
            if step == 400 {
                world.remove_agent(holders[0]).unwrap();
                agents.retain(|&agent| agent != holders[0]);
            }
            held.push(holders);
        }
        assert!(held[500..].iter().map(Vec::len).sum::<usize>() > 400 * 5);
        assert!(agents.iter().all(|&agent| number(&world, agent, "turns") > 20.0));
        held
    };
    assert_eq!(history(1), history(3));
}

#[test]
fn shared_variables_lose_no_write_and_wake_only_those_who_see_them() {
    let mut world = world_on(
        &YARD,
        r#"brain b { var all 0 scope=world; var ours 0 scope=team; set all "all + 1"; set ours "ours + 1"; idle }
        brain watcher { var ours 0 scope=team; let many "ours * 2 + 1 > 300"; select rethink=1e6 { wait 99 when=many; idle } }"#,
        2,
    );
    let watchers = [1, 2].map(|team| world.spawn(Some("watcher"), team, at(5.0, 0.0)));
    think(&mut world, 2);
    let writers = crowd(&mut world, 300, |it| 1 + u32::from(it >= 200));
    think(&mut world, 2);
    assert_eq!(
        [("all", 0), ("ours", 0), ("ours", 299)].map(|(it, by)| number(&world, writers[by], it)),
        [300.0, 200.0, 100.0]
    );
    assert_eq!(watchers.map(|agent| world.leaf(agent)), ["wait", "idle"]);
    world.apply(&Command::SetTeam { agent: watchers[0], team: 3 }).unwrap();
    world.set_shared(2, world.variable("ours").unwrap(), Value::Number(500.0)).unwrap();
    think(&mut world, 1);
    assert_eq!(watchers.map(|agent| world.leaf(agent)), ["idle", "wait"]);
    assert_eq!(world.get_shared(3, world.variable("ours").unwrap()), Ok(Value::Number(0.0)));
}

const LISTENER: &str = r#"event digit { param value type=number }
    brain b { var log 0; var from type=entity; on digit { set log "log * 10 + digit.value"; set from "digit.sender" }; idle }"#;

#[test]
fn events_arrive_in_order_of_time_and_then_of_sending_at_those_they_are_for() {
    let mut world = world_on(&YARD, LISTENER, 1);
    let agents = [(1, 0.0), (1, 3.0), (1, 9.0), (2, 1.0)].map(|(team, z)| world.spawn(Some("b"), team, at(-7.0, z)));
    for (digit, to, delay, range) in [
        (4, Audience::All, 0.5, None),
        (3, Audience::Team(1), 0.01, None),
        (1, Audience::Agent(agents[1]), 0.0, None),
        (2, Audience::All, 0.0, Some(5.0)),
    ] {
        let mut message = Message::new(world.event("digit").unwrap(), to);
        (message.sender, message.delay, message.range) = (Some(agents[0]), delay, range);
        world.send_event(&message, &[Value::Number(digit.into())]).unwrap();
    }
    think(&mut world, 14);
    assert_eq!(agents.map(|agent| number(&world, agent, "log")), [0.0, 123.0, 3.0, 2.0]);
    think(&mut world, 1);
    assert_eq!(agents.map(|agent| number(&world, agent, "log")), [0.0, 1234.0, 34.0, 24.0]);
    assert_eq!(world.read(agents[2], "from"), Value::Entity(Some(agents[0])));
}

#[test]
fn an_event_with_the_wrong_values_is_refused() {
    let (mut world, agent) = lone(LISTENER);
    let message = Message::new(world.event("digit").unwrap(), Audience::Agent(agent));
    let [one, nan] = [1.0, f64::NAN].map(Value::Number);
    for (values, words) in
        [(&[][..], "needs `value`"), (&[one, one], "too many"), (&[nan], "finite"), (&[Value::Bool(true)], "type")]
    {
        assert!(world.send_event(&message, values).unwrap_err().to_string().contains(words), "{words}");
    }
    assert!(world.event("dgit").unwrap_err().to_string().contains("did you mean `digit`?"));
}

#[test]
fn brains_that_answer_every_message_with_more_are_held_at_a_limit() {
    let mut world = world_on(&YARD, "event e; brain b { on e { send e to=all }; send e to=all; idle }", 1);
    crowd(&mut world, 110, |_| 1);
    let refusal = NoticeKind::CommandRefused { error: ErrorKind::LimitExceeded };
    assert!((0..5).any(|_| think(&mut world, 1).contains(&refusal)));
}

#[test]
fn a_variable_that_names_a_removed_agent_becomes_none_and_its_readers_rethink() {
    for scope in ["agent", "team"] {
        let (mut world, agent) = lone(&format!(
            "brain b {{ var boss type=entity scope={scope}; select {{ wait 99 when=\"boss != none\"; idle }} }}"
        ));
        let boss = world.spawn(None, 1, at(5.0, 0.0));
        world.write(agent, "boss", Value::Entity(Some(boss)));
        think(&mut world, 3);
        assert_eq!(world.leaf(agent), "wait");
        world.remove_agent(boss).unwrap();
        assert_eq!(world.read(agent, "boss"), Value::Entity(None));
        think(&mut world, 1);
        assert_eq!(world.leaf(agent), "idle");
    }
}

#[test]
fn a_brain_of_handlers_alone_or_one_that_keeps_failing_still_hears_each_event_once() {
    for rest in ["", "fail", "select { set n \"n + 0\" on=e; idle }"] {
        let (mut world, agent) = lone(&format!("event e; brain b {{ var n 0; on e {{ set n \"n + 1\" }}; {rest} }}"));
        (0..3).for_each(|_| world.send_event(&Message::new(world.event("e").unwrap(), Audience::All), &[]).unwrap());
        think(&mut world, 2);
        assert_eq!(number(&world, agent, "n"), 3.0, "{rest}");
    }
}
