//! Fuzzy systems through `wits infer`.

use crate::common::shared;
use crate::harness::{Folder, number};

const DIMMER: &str = "Engine: dimmer
InputVariable: light
  range: 0 1
  term: dark Ramp 1 0
  term: bright Ramp 0 1 # a comment
OutputVariable: power
  range: 0 1
  aggregation: Maximum
  defuzzifier: Centroid 100
  term: low Triangle 0 0.25 0.5
  term: high Triangle 0.5 0.75 1
RuleBlock:
  implication: AlgebraicProduct
  rule: if light is dark then power is high
  rule: if light is bright then power is low
";

#[test]
fn every_published_engine_gives_its_expected_outputs() {
    let Some(root) = shared("data/fuzzy") else { return };
    let files = std::fs::read_dir(root).unwrap().flatten().flat_map(|kind| std::fs::read_dir(kind.path())).flatten();
    let engines: Vec<_> =
        files.map(|file| file.unwrap().path()).filter(|it| it.extension().unwrap() == "fll").collect();
    assert!(engines.len() >= 7);
    for engine in engines {
        let (folder, table) = (Folder::new(), std::fs::read_to_string(engine.with_extension("fld")).unwrap());
        folder.write("rows.fld", &table);
        let answers = folder.wits_on("infer --json --rows rows.fld", &engine).json_lines();
        let rows: Vec<Vec<&str>> = table.lines().map(|line| line.split(' ').collect()).collect();
        assert_eq!(answers.len(), rows.len() - 1);
        for (answer, row) in answers.iter().zip(&rows[1..]) {
            for (name, got) in answer.as_object().unwrap() {
                let expected: f64 = row[rows[0].iter().position(|column| column == name).unwrap()].parse().unwrap();
                let is_right = got.as_f64().map_or(expected.is_nan(), |got| (got - expected).abs() < 1e-5);
                assert!(is_right, "{}: {name} is {got} in {row:?}", engine.display());
            }
        }
    }
}

#[test]
fn an_answer_comes_with_its_reasons() {
    let folder = Folder::new();
    folder.write("dimmer.fll", DIMMER);
    let expected = "light is 0.2: dark 0.8, bright 0.2\n   0.8  if light is dark then power is high\n   \
        0.2  if light is bright then power is low\npower is 0.65: low 0.2, high 0.8\n";
    assert_eq!(folder.wits("infer dimmer.fll light=0.2").succeeds().stdout, expected);
    folder.wits("infer dimmer.fll lihgt=0.2").refuses(&["unknown input `lihgt`", "did you mean `light`?"]);
    folder.wits("check dimmer.fll").ends(0, &["2 fuzzy rules"]);
    folder.wits("infer dimmer.fll").refuses(&["`light` has no value"]);
}

#[test]
fn each_method_finds_its_own_point_of_the_outline() {
    // Cut at 0.5, the outline rises from 0 to 1, is level up to 6, and falls to nothing at 10. Its area is 3.75.
    let moment = 0.25 * 2.0 / 3.0 + 2.5 * 3.5 + 1.0 * (6.0 + 4.0 / 3.0);
    let methods = [
        ("centroid", moment / 3.75),
        ("bisector", 1.0 + (1.875 - 0.25) / 0.5),
        ("mean_of_maximum", 3.5),
        ("smallest_of_maximum", 1.0),
        ("largest_of_maximum", 6.0),
    ];
    let folder = Folder::new();
    for (method, expected) in methods {
        let output = format!("output y from=0 to=10 method={method} resolution=5000 {{ some triangle 0 2 10 }}");
        folder.write(
            "f.kdl",
            format!("fuzzy f {{ input x {{ on ramp 0 1 }}; {output}; rule \"if x is on then y is some\" }}"),
        );
        let got = number(&folder.wits("infer f.kdl x=0.5 --json").json()["y"]);
        assert!((got - expected).abs() < 0.0011, "{method}: {got}");
    }
}

#[test]
fn a_weighted_output_with_one_way_terms_is_where_they_are_as_true_as_the_rule() {
    let folder = Folder::new();
    for shape in ["ramp 9 2", "s_shape 1 7", "z_shape 1 7", "concave 2 5", "concave 5 2", "sigmoid 4 -2"] {
        let variables = format!("input x {{ on ramp 0 1 }}; output y method=weighted_average {{ some {shape} }}");
        folder.write("there.kdl", format!("fuzzy f {{ {variables}; rule \"if x is on then y is some\" }}"));
        folder.write("back.kdl", format!("fuzzy f {{ input y {{ some {shape} }} }}"));
        for truth in [0.2, 0.9] {
            let y = number(&folder.wits(&format!("infer there.kdl x={truth} --json")).json()["y"]);
            folder.wits(&format!("infer back.kdl y={y}")).ends(0, &[&format!(": some {truth}\n")]);
        }
    }
}

#[test]
fn a_mistake_in_an_engine_is_an_error_that_names_the_place() {
    let folder = Folder::new();
    for (right, wrong, words) in [
        ("is dark", "is drak", ["e.fll:14:21: unknown `light` term `drak`", "did you mean `dark`?"]),
        ("if light", "if lamp", ["e.fll:14:12: unknown variable `lamp`", "light, power"]),
        ("then power", "then light", ["e.fll:14:31: unknown output `light`", "power"]),
        ("dark then", "dark", ["e.fll:14:26: expected `and`, `or` or `then`", "found `power`"]),
        ("if light", &format!("if {}light", "(".repeat(99)), ["e.fll:14:", "nests more than 32 deep"]),
        ("Ramp 1 0", "Rmap 1 0", ["e.fll:4:14: unknown shape `Rmap`", "did you mean `Ramp`?"]),
        ("Ramp 1 0", "Ramp 1", ["e.fll:4:14: `Ramp` needs 2 numbers", "false_at true_at"]),
        ("Ramp 1 0", "Function 1 - lihgt", ["e.fll:4:27: unknown input `lihgt`", "`light`"]),
        ("0 0.25 0.5", "0 0,25 0.5", ["e.fll:10:24: expected a number", "-1.5"]),
        ("0 0.25 0.5", "0.25 0 0.5", ["e.fll:10:13", "rising order"]),
        ("Centroid 100", "WeightedAverage", ["e.fll:6:17", "`low` both rises and falls"]),
        ("Centroid 100", "Centroid 0", ["e.fll:9:25", "from 1 to 100000"]),
        ("range: 0 1", "range: 1 0", ["e.fll:3:10", "from a lower number"]),
        ("term: bright", "term: dark", ["e.fll:5:9", "has a term `dark` already"]),
        ("aggregation", "agregation", ["e.fll:8:3: unknown key", "did you mean `aggregation`?"]),
    ] {
        folder.write("e.fll", DIMMER.replacen(right, wrong, 1));
        folder.wits("infer e.fll light=0").refuses(&words);
    }
}
