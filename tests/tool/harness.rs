//! Running the binary in a scratch folder, and measuring the triangles that it writes.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use glam::DVec3;
use serde_json::Value;
use tempfile::TempDir;

/// Recast's demo defaults, for which the shared cases and pairs were made.
pub const REFERENCE: &str = "--radius 0.6 --height 2 --climb 0.9 --slope 45 --cell 0.3";

/// A floor 20 m square around the origin.
pub const SQUARE: &str = "v -10 0 -10\nv -10 0 10\nv 10 0 10\nv 10 0 -10\nf 1 2 3 4\n";

pub struct Folder(TempDir);

#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A folder with `level.obj`, baked into `level.wits`.
    pub fn with_baked(level: &str) -> Self {
        let folder = Self::new();
        folder.write("level.obj", level);
        folder.wits("bake level.obj -o level.wits").succeeds();
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_wits"));
        command.current_dir(self.0.path()).args(arguments.split_whitespace());
        command
    }

    pub fn wits(&self, arguments: &str) -> Ran {
        run(&mut self.command(arguments))
    }

    /// With one more argument: a file whose path may have spaces.
    pub fn wits_on(&self, arguments: &str, file: impl AsRef<Path>) -> Ran {
        run(self.command(arguments).arg(file.as_ref()))
    }

    pub fn baked_bytes(&self, level: &str, flags: &str) -> Vec<u8> {
        self.wits(&format!("bake {level} -o baked.wits {flags}")).succeeds();
        self.read("baked.wits")
    }

    /// The triangles of a file, as the tool reads them.
    pub fn import(&self, file: impl AsRef<Path>, flags: &str) -> Triangles {
        self.wits_on(&format!("export -o imported.obj {flags}"), file).succeeds();
        Triangles::parse(&self.text("imported.obj"))
    }
}

pub fn run(command: &mut Command) -> Ran {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

impl Ran {
    #[track_caller]
    pub fn succeeds(self) -> Self {
        self.ends(0, &[])
    }

    /// Exit status 2, with each of the `phrases` in the message.
    #[track_caller]
    pub fn refuses(self, phrases: &[&str]) -> Self {
        self.ends(2, phrases)
    }

    #[track_caller]
    pub fn ends(self, status: i32, phrases: &[&str]) -> Self {
        let said = format!("{}{}", self.stdout, self.stderr);
        assert_eq!(self.status, Some(status), "{said}");
        phrases.iter().for_each(|phrase| assert!(said.contains(phrase), "`{phrase}` is not in: {said}"));
        self
    }

    #[track_caller]
    pub fn json_lines(self) -> Vec<Value> {
        self.succeeds().stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub fn json(self) -> Value {
        let [only] = self.json_lines().try_into().unwrap();
        only
    }
}

pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

/// The length of an answer of `wits path`, as seen from above.
pub fn length_from_above(answer: &Value) -> f64 {
    let flat = |point: &Value| DVec3::new(number(&point[0]), 0.0, number(&point[2]));
    answer["points"].as_array().unwrap().windows(2).map(|leg| flat(&leg[0]).distance(flat(&leg[1]))).sum()
}

#[track_caller]
pub fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}

pub fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(order).collect()
}

/// The same text as other editors and platforms save it.
pub fn resaved(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    vec![
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("lone CR", text.replace('\n', "\r").into()),
        ("BOM", format!("\u{feff}{text}").into()),
        ("UTF-16LE", utf16(text, u16::to_le_bytes)),
        ("UTF-16BE", utf16(text, u16::to_be_bytes)),
        ("tabs", text.replace(' ', "\t").into()),
        ("blank lines and trailing spaces", text.replace('\n', "  \n\n").into()),
        ("no final newline", text.trim_end().into()),
    ]
}

#[derive(Debug, PartialEq)]
pub struct Triangles(pub Vec<[DVec3; 3]>);

impl Triangles {
    /// Reads the plain OBJ that the tool writes.
    pub fn parse(obj: &str) -> Self {
        let numbers = |keyword| {
            let lines = obj.lines().filter_map(move |line| line.strip_prefix(keyword));
            lines.map(|rest| DVec3::from_slice(&rest.split(' ').map(|word| word.parse().unwrap()).collect::<Vec<_>>()))
        };
        let vertices: Vec<_> = numbers("v ").collect();
        Self(numbers("f ").map(|face| face.to_array().map(|index| vertices[index as usize - 1])).collect())
    }

    /// Each is as long as its triangle's area.
    pub fn normals(&self) -> impl Iterator<Item = DVec3> {
        self.0.iter().map(|[a, b, c]| (b - a).cross(c - a) / 2.0)
    }

    pub fn area(&self) -> f64 {
        self.normals().map(DVec3::length).sum()
    }

    /// Of a closed surface; negative if it faces inward.
    pub fn volume(&self) -> f64 {
        self.0.iter().map(|[a, b, c]| a.dot(b.cross(*c)) / 6.0).sum()
    }

    #[track_caller]
    pub fn assert_bounds(&self, low: [f64; 3], high: [f64; 3], tolerance: f64) {
        let extreme = |pick| self.0.iter().flatten().copied().reduce(pick).unwrap();
        let found: [DVec3; 2] = [extreme(DVec3::min as fn(_, _) -> _), extreme(DVec3::max)];
        let agree = found[0].abs_diff_eq(low.into(), tolerance) && found[1].abs_diff_eq(high.into(), tolerance);
        assert!(agree, "the bounds are {found:?}, not {low:?} to {high:?}");
    }
}
