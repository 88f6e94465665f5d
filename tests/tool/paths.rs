//! `wits path`

use std::process::Stdio;

use serde_json::json;

use crate::harness::{Folder, SQUARE, assert_near, number, resaved};

/// The square, a ramp that rises 3 m in 8 from its east side, and an island.
fn level() -> Folder {
    let ramp = "v 10 0 -10\nv 10 0 10\nv 26 6 10\nv 26 6 -10\nf -4 -3 -2 -1\n";
    let island = "v -30 0 -5\nv -30 0 5\nv -20 0 5\nv -20 0 -5\nf -4 -3 -2 -1\n";
    Folder::with_baked(&[SQUARE, ramp, island].concat())
}

#[test]
fn each_status_is_an_answer_and_not_a_failure() {
    let folder = level();
    let answer = folder.wits("path level.wits --from -3,0,-4 --to=3,0,4 --json").json();
    assert_eq!((&answer["status"], answer["points"].as_array().unwrap().len()), (&json!("complete"), 2));
    assert_near(number(&answer["length"]), 10.0, 1e-3);
    assert_eq!(folder.wits("path level.wits --from 0,0,0 --to -25,0,0 --json").json()["status"], "unreachable");
    assert_eq!(folder.wits("path level.wits --from 0,0,0 --to 1e300,0,0 --json").json()["status"], "off_mesh");
    folder.wits("path level.wits --from 0,0,0 --to 0,3,0").ends(0, &["off_mesh", "of the goal"]);
    folder.wits("path level.wits --from 0,0,0 --to 5,3,0 --snap 4").ends(0, &["complete: 5.000 m"]);
}

#[test]
fn length_is_the_distance_walked_in_three_dimensions() {
    let answer = level().wits("path level.wits --from 0,0,0 --to 22,4.5,0 --json").json();
    assert_near(number(&answer["length"]), 10.0 + libm::hypot(12.0, 4.5), 0.1);
}

#[test]
fn pairs_are_answered_in_order_however_the_file_was_saved() {
    const PAIRS: &str = "# start, goal\n-3.5 0 -4 2.5 0 4 10 more words\n0 0 0 -25.5 0 0 # the island\n0 9 0 0 0 0\n";
    let folder = level();
    folder.write("pairs.txt", PAIRS);
    let clean = folder.wits("path level.wits --pairs pairs.txt --json").json_lines();
    assert!(clean.iter().map(|answer| &answer["status"]).eq(["complete", "unreachable", "off_mesh"].iter()));
    let totals = folder.wits("path level.wits --pairs pairs.txt").succeeds().stdout;
    assert_eq!(totals, "3 pairs: 1 complete, 1 unreachable, 1 off_mesh; 10.0 m in all\n");

    let edited = [
        ("decimal commas", PAIRS.replace('.', ",")),
        ("CSV", PAIRS.replace(' ', ",")),
        ("commas and spaces", PAIRS.replace(' ', ", ")),
        ("semicolons and decimal commas", PAIRS.replace(' ', ";").replace('.', ",")),
    ];
    for (what, bytes) in resaved(PAIRS).into_iter().chain(edited.map(|(what, text)| (what, text.into()))) {
        folder.write("pairs.txt", bytes);
        assert_eq!(folder.wits("path level.wits --pairs pairs.txt --json").json_lines(), clean, "{what}");
    }
}

#[test]
fn a_bad_query_is_refused_before_any_answer() {
    let folder = level();
    for (line, cause) in
        [("1 2 3 4 5", "5 of its 6"), ("1 2 3 4 5 nan", "not a finite"), ("1,,3,4,5,6,7", "not a number")]
    {
        folder.write("pairs.txt", format!("0 0 0 1 0 1\n{line}\n"));
        assert_eq!(
            folder.wits("path level.wits --pairs pairs.txt --json").refuses(&["pairs.txt:2: ", cause]).stdout,
            ""
        );
    }
    folder.wits("path level.wits --from 1,2 --to 1,2,3").refuses(&["--from", "3 numbers"]);
    folder.wits("path level.wits --from 1,2,3").refuses(&["--to"]);
    folder.wits("path level.obj --from 1,2,3 --to 1,2,3").refuses(&["bake it first"]);
}

fn many_pairs() -> String {
    (0..5000).map(|pair| format!("{} 0 {} 22 4.5 0\n", pair % 19 - 9, pair % 17 - 8)).collect()
}

#[test]
fn answers_are_the_same_at_any_thread_count() {
    let folder = level();
    folder.write("pairs.txt", many_pairs());
    let answers =
        |threads| folder.wits(&format!("path level.wits --pairs pairs.txt --json --threads {threads}")).stdout;
    assert_eq!(answers(1).lines().count(), 5000);
    assert!(answers(1) == answers(8));
}

#[test]
fn a_reader_that_closes_the_pipe_causes_no_failure() {
    let folder = level();
    folder.write("pairs.txt", many_pairs());
    let mut command = folder.command("path level.wits --pairs pairs.txt --json");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop((child.stdout.take(), child.stderr.take()));
    assert_eq!(child.wait().unwrap().code(), Some(0));
}
