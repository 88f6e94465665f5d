//! `wits train`, judged by `wits infer` on inputs that it never saw.

use std::fmt::Write;

use serde_json::Value;

use crate::harness::{Folder, number};

/// Points that fill a square from -1 to 1 evenly, and never repeat.
fn points(range: std::ops::Range<u32>) -> impl Iterator<Item = [f64; 2]> {
    range.map(|index| [0.754_877_666, 0.569_840_291].map(|step| 2.0 * (f64::from(index) * step).fract() - 1.0))
}

fn table(header: &str, range: std::ops::Range<u32>, row: impl Fn([f64; 2]) -> String) -> String {
    points(range).fold(format!("{header}\n"), |mut text, point| {
        writeln!(text, "{}", row(point)).unwrap();
        text
    })
}

/// The inputs are of very different sizes, as a game's are.
fn inputs([x, y]: [f64; 2]) -> String {
    format!("{:.2},{:.5}", 500.0 + 400.0 * x, 0.01 * y)
}

fn answers(folder: &Folder) -> Vec<([f64; 2], Value)> {
    folder.write("new.csv", table("speed,bend", 1000..1200, inputs));
    points(1000..1200).zip(folder.wits("infer net.onnx --rows new.csv --json").json_lines()).collect()
}

fn controls() -> String {
    table("speed,bend,steer,throttle", 0..400, |[x, y]| format!("{},{:.4},{:.2}", inputs([x, y]), x * y, 50.0 * x * x))
}

#[test]
fn a_network_learns_a_curved_control_and_reports_its_true_error() {
    let folder = Folder::new();
    folder.write("laps.csv", controls());
    let ran = folder.wits("train laps.csv -o net.onnx --outputs steer,throttle --json");
    let report = ran.ends(0, &["Epoch 100 of 200", "320 rows with 80 held out"]).json_lines();
    let squares =
        answers(&folder).into_iter().map(|([x, y], answer)| number(&answer["steer"]) - x * y).map(|it| it * it);
    let (error, claimed) = ((squares.sum::<f64>() / 200.0).sqrt(), number(&report[0]["held_out"]));
    assert!(error < 0.015 && (0.5..2.0).contains(&(error / claimed)), "{error}, {claimed}");
    assert!(number(&report[1]["held_out"]) < 0.05 * number(&report[1]["guessing"]), "{report:?}");
    folder.wits("infer net.onnx speed=900 bend=0").ends(0, &["throttle is 4", "as speed is 900, not 4"]);
}

#[test]
fn words_are_classes_and_columns_of_ones_and_zeros_are_flags() {
    let folder = Folder::new();
    let class = |[x, y]: [f64; 2]| if x * x + y * y < 0.4 { "hold" } else { ["flee", "fight"][usize::from(x > y)] };
    folder.write("t.csv", table("speed,bend,choice", 0..500, |point| format!("{},{}", inputs(point), class(point))));
    folder.wits("train t.csv -o net.onnx").ends(0, &["the classes fight, flee, hold", "choice: wrong"]);
    assert!(answers(&folder).iter().filter(|(point, answer)| number(&answer[class(*point)]) > 0.5).count() >= 190);

    let flags = |[x, y]: [f64; 2]| [("jump", (x > 0.0) != (y > 0.0)), ("fire", y > 0.5)];
    let row = |point| format!("{},{},{}", inputs(point), flags(point)[0].1, u8::from(flags(point)[1].1));
    folder.write("t.csv", table("speed,bend,jump,fire", 0..500, row));
    folder.wits("train t.csv -o net.onnx --outputs jump,fire --activation relu").ends(0, &["the flags jump, fire"]);
    let is_right =
        |(point, answer): &&(_, Value)| flags(*point).iter().all(|(it, on)| (number(&answer[it]) > 0.5) == *on);
    assert!(answers(&folder).iter().filter(is_right).count() >= 190);
}

#[test]
fn a_spreadsheets_csv_gives_the_same_network_and_another_seed_another() {
    let folder = Folder::new();
    let saved = controls().replace(',', ";").replace('.', ",").replace('\n', "\r\n;;;\r\n");
    folder.write("plain.csv", controls());
    folder.write("sheet.csv", format!("\u{FEFF}Laps, Monday;;;\r\n\r\n{saved}"));
    let trained = |arguments: &str| {
        folder.wits(&format!("train {arguments} -o net.onnx --epochs 3")).succeeds();
        folder.read("net.onnx")
    };
    assert!(trained("plain.csv") == trained("sheet.csv"));
    assert!(trained("plain.csv") != trained("plain.csv --seed 1"));
}

#[test]
fn training_goes_on_from_an_earlier_network() {
    let folder = Folder::new();
    folder.write("laps.csv", controls());
    let error = |flags: &str| number(&folder.wits(&format!("train laps.csv --json {flags}")).json()["held_out"]);
    let fresh = error("-o net.onnx --epochs 1 --outputs steer --inputs speed,bend");
    error("-o net.onnx --epochs 60 --from net.onnx");
    assert!(error("-o net.onnx --epochs 1 --rate 0.0001 --from net.onnx") < fresh / 5.0);
}

#[test]
fn bad_tables_and_models_are_refused_and_the_old_network_stays() {
    let folder = Folder::new();
    folder.write("good.csv", "a,b\n1,2\n2,4\n");
    folder.wits("train good.csv -o net.onnx").succeeds();
    let before = folder.read("net.onnx");
    for (text, flags, words) in [
        ("a,b,c\n1,2,3\n4,5\n6,7,8\n", "", "t.csv:3:1: this row has 2 cells, but the header has 3"),
        ("a,b\n1,2\n3,4\n5,six\n", "", "t.csv:4:3: expected a number"),
        ("speed,b\n1,2\n", "--inputs sped", "did you mean `speed`?"),
        ("a,b\n1,2\n", "--kind flags", "t.csv:2:1: `b` is 2; as a flag"),
        ("a,b\n1,2\n", "--inputs b", "two inputs or outputs are called `b`"),
        ("a,b\n1,2\n", "--hidden 600", "the limit is 512"),
        ("a,b\n1,2\n", "--hold-out 1", "no rows are left"),
        ("a,b\n1,2\n", "--from t.csv", "not an ONNX model"),
        ("a,b\n1,x\n2,x\n", "", "at least two classes"),
    ] {
        folder.write("t.csv", text);
        folder.wits(&format!("train t.csv -o net.onnx {flags}")).refuses(&[words]);
    }
    folder.wits("train good.csv -o good.csv").refuses(&["would replace an input"]);
    assert!(folder.read("net.onnx") == before);
    let at = before.windows(6).position(|bytes| bytes == b"\x22\x04Tanh").unwrap();
    folder.write("odd.onnx", [&before[..at + 2], b"Conv", &before[at + 6..]].concat());
    folder.wits("infer odd.onnx a=1").refuses(&["odd.onnx: node 3 `Tanh_8` (Conv): unsupported operator"]);
}
