//! The reader against the KDL 2 suite, and against text made to be slow or deep.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::PathBuf;

use super::*;
use crate::geometry::Random;
use crate::text::Source;

/// Each input of the suite, with its canonical form, or none if it must be refused.
fn suite() -> Vec<(String, Option<String>)> {
    let beside = || PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../shared");
    let folder = std::env::var_os("WITS_SHARED").map_or_else(beside, PathBuf::from).join("data/kdl");
    let Ok(inputs) = fs::read_dir(folder.join("input")) else {
        assert!(std::env::var("CI").as_deref() != Ok("true"), "{} is missing", folder.display());
        // Written directly, because the test harness hides what a passing test prints.
        let _ = writeln!(std::io::stderr(), "skipped the KDL suite: {} is missing", folder.display());
        return Vec::new();
    };
    let mut names: Vec<_> = inputs.map(|input| input.unwrap().file_name()).collect();
    names.sort();
    assert!(names.len() > 300);
    let read = |part: &str, name| fs::read_to_string(folder.join(part).join(name)).ok();
    names.iter().map(|name| (read("input", name).unwrap(), read("expected_kdl", name))).collect()
}

fn meaning(nodes: &[Node]) -> String {
    let describe = |node: &Node| {
        let arguments: Vec<_> = node.entries.iter().filter(|e| e.key.is_none()).map(|e| &e.value).collect();
        let properties: BTreeMap<_, _> =
            node.entries.iter().filter_map(|e| Some((e.key.as_ref()?, &e.value))).collect();
        format!("{:?} {arguments:?} {properties:?} {{{}}}", node.name, meaning(&node.children))
    };
    nodes.iter().map(describe).collect()
}

#[test]
fn every_case_of_the_suite_means_what_its_canonical_form_does_or_is_refused() {
    for (input, canonical) in suite() {
        let expected = canonical.map(|text| meaning(&parse(&text).unwrap()));
        assert_eq!(parse(&input).ok().map(|nodes| meaning(&nodes)), expected, "{input}");
    }
}

#[test]
fn values_are_read_as_the_specification_says() {
    let node = &parse(r##"n -1_0.5e1 0xf_f #true #null "a\u{e9}\n" #"\n"# k = v"##).unwrap()[0];
    let text = |text: &str| Value::Text(text.into());
    let numbers = [Value::Number(-105.0), Value::Number(255.0)];
    let others = [Value::Bool(true), Value::Null, text("aé\n"), text("\\n"), text("v")];
    assert!(node.entries.iter().map(|entry| &entry.value).eq(numbers.iter().chain(&others)));
    assert_eq!(node.entries[6].key.as_deref(), Some("k"));
}

#[test]
fn spliced_documents_are_read_or_refused_with_a_place() {
    let (suite, mut random) = (suite(), Random::new(1));
    for (first, _) in suite.iter().cycle().take(suite.len() * 20) {
        let mut below = |count: usize| random.next_u64() as usize % count;
        let second = &suite[below(suite.len())].0;
        let head = &first[..first.floor_char_boundary(below(first.len() + 1))];
        let text = &format!("{head}{}", &second[second.floor_char_boundary(below(second.len() + 1))..]);
        if let Err(problem) = parse(text) {
            assert!(Source { name: "f", text }.error(problem).to_string().contains('^'));
        }
    }
}

#[test]
fn nesting_is_read_to_its_limit_and_refused_past_it() {
    let nested = |depth| "a {".repeat(depth) + &"}".repeat(depth);
    assert!(parse(&nested(MAX_DEPTH)).is_ok());
    assert!(parse(&nested(MAX_DEPTH + 1)).is_err());
    assert!(parse(&nested(1_000_000)).is_err());
}

/// At this size a quadratic reader would take minutes.
#[test]
fn long_and_unclosed_constructs_take_linear_time() {
    let many = |piece: &str| piece.repeat(300_000);
    assert_eq!(parse(&format!("n{}", many(" a"))).unwrap()[0].entries.len(), 300_000);
    assert!(parse(&many("/*")).is_err());
    assert!(parse(&many("/- ")).is_err());
    assert!(parse(&format!("n {}\"{}", many("#"), many("\"#"))).is_err());
}
