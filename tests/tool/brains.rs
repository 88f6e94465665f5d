//! Brains through the command line: the manual's examples, the samples, imports, precompiling and failures.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const NODES: &str = include_str!("../../docs/brain-nodes.md");
const OPENING: &str = "level \"yard.wits\"; brains \"b.brain\"; run 5
agent a brain=b team=red { at 0 0 0 }; agent b brain=b team=red { at 4 0 0 }\n";

fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

struct Folder(tempfile::TempDir);

impl Folder {
    fn with_yard() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("yard.obj", "v -12 0 -12\nv -12 0 12\nv 12 0 12\nv 12 0 -12\nf 1 2 3 4\n");
        assert_eq!(folder.wits(&["bake", "yard.obj", "-o", "yard.wits", "--no-tactics"]).0, 0);
        folder
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, text)).unwrap();
    }

    /// The exit status, and all that was printed.
    fn wits(&self, arguments: &[&str]) -> (i32, String) {
        let output = Command::new(env!("CARGO_BIN_EXE_wits")).current_dir(&self.0).args(arguments).output().unwrap();
        (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    }

    /// Plays a brain with the manual's declarations, which start on line 2.
    fn play(&self, brain: &str, lines: &str) -> (i32, String) {
        self.write("b.brain", &format!("brain b {{ {brain} }}\n{}", examples().next().unwrap()));
        self.write("s.scenario", &format!("{OPENING}{lines}"));
        self.wits(&["run", "s.scenario"])
    }
}

fn examples() -> impl Iterator<Item = &'static str> {
    NODES.split("```kdl").skip(1).map(|rest| rest.split("```").next().unwrap())
}

#[test]
fn every_example_of_a_node_does_what_the_manual_says() {
    let folder = Folder::with_yard();
    let play = |example: &str| {
        let (brain, lines) = example.split_once("// Scenario").unwrap();
        let (status, output) = folder.play(brain, lines);
        (status != 0 || !output.contains("ok      expect")).then(|| format!("{example}\n{output}"))
    };
    let failures: Vec<String> = examples().skip(1).filter_map(play).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn the_manual_has_an_example_of_every_node() {
    let table = include_str!("../../src/decision/nodes/mod.rs").split("const NODES").nth(1).unwrap();
    let keywords: Vec<&str> = table.split("];").next().unwrap().split('"').skip(1).step_by(2).collect();
    let pages = fs::read_dir(project("docs")).unwrap().filter_map(|page| fs::read_to_string(page.unwrap().path()).ok());
    let blocks: String = pages.map(|page| page.split("```").skip(1).step_by(2).collect::<String>()).collect();
    let heads: Vec<&str> = blocks.split(['\n', ';', '{']).filter_map(|line| line.split_whitespace().next()).collect();
    let missing: Vec<_> = keywords.iter().filter(|keyword| !heads.contains(keyword)).collect();
    assert!(keywords.len() > 25 && missing.is_empty(), "{missing:?}");
}

#[test]
fn every_sample_brain_meets_its_expectations() {
    let (folder, readme) = (Folder(tempfile::tempdir().unwrap()), include_str!("../../samples/brains/README.md"));
    let names: Vec<&str> = readme.lines().filter_map(|row| row.strip_prefix("| `")?.split('`').next()).collect();
    let files = fs::read_dir(project("samples/brains")).unwrap().map(|file| file.unwrap().path());
    assert_eq!(files.filter(|file| file.extension().is_some_and(|it| it == "scenario")).count(), names.len());
    let run = |name: &&str| folder.wits(&["run", project("samples/brains").join(name).to_str().unwrap()]);
    let failures: Vec<String> =
        names.iter().map(run).filter(|(status, _)| *status != 0).map(|(_, output)| output).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn a_failure_shows_what_ran_instead_and_why() {
    let folder = Folder::with_yard();
    let hungry = r#"var hunger 0.2; select { work when="hunger > 0.5"; rest }"#;
    let weighing = r#"var x 0.25; utility { option one { consider "x"; work }; option two weight=0.5 { rest } }"#;
    for (brain, lines, words) in [
        (
            hungry,
            "expect a running=work",
            "`work` (b.brain:1) could not start: `hunger > 0.5` was false, with hunger = 0.2",
        ),
        (hungry, "expect a running=work", "`select` (b.brain:1) was running `rest` (b.brain:1) rather than `work`"),
        (
            hungry,
            "after 1 { set a hunger 1 }; expect a never=work",
            "because `select` (b.brain:1) chose again on hunger = 1",
        ),
        (hungry, "expect a var=hunger above=0.3", "a had hunger = 0.2"),
        (hungry, "expect a entered=rest times=2", "a had times=1"),
        (weighing, "expect a running=work", "the scores were `one` 0.25, `two` 0.50"),
        ("select { cooldown 9 { wait 1 }; rest }", "expect a running=wait from=2", "it was cooling down"),
        (
            "machine { state x { on hit goto=y }; state y }",
            "after 1 { send a hit damage=2 }; expect a never=y",
            "transition `on hit`",
        ),
        (
            "select { imposed; rest }",
            "after 1 { impose a work }; expect a task=done",
            "it ran b > select > imposed > work",
        ),
    ] {
        let (status, output) = folder.play(brain, lines);
        assert!(status == 1 && output.contains(words), "{lines}\n{output}");
    }
}

#[test]
fn a_mistake_in_what_a_scenario_tells_a_brain_is_found_before_it_plays() {
    let folder = Folder::with_yard();
    for (lines, words) in [
        ("after 1 { send a hitt }", "did you mean `hit`?"),
        ("after 1 { send rad hit damage=1 }", "did you mean `red`?"),
        ("after 1 { send a hit }", "needs `damage`"),
        ("after 1 { send a hit 3 }", "has no name"),
        ("after 1 { send a hit damage=#true }", "has type number"),
        ("after 1 { impose a visti }", "did you mean `visit`?"),
        ("after 1 { impose a visit { plaec 1 2 3 } }", "did you mean `place`?"),
        ("after 1 { answer a is_dark 3 }", "has type bool"),
        ("expect a var=y is=1", "unknown variable"),
        ("expect a var=x near 1 2 3", "has type number"),
        ("expect a var=x", "needs one of"),
        ("expect a entered=wrok times=0", "did you mean `work`?"),
    ] {
        let (status, output) = folder.play("var x 0; select { imposed; rest }", lines);
        assert!(status == 2 && output.contains("s.scenario:3:") && output.contains(words), "{lines}\n{output}");
    }
}

#[test]
fn imports_are_found_beside_their_file_and_a_precompiled_brain_needs_none_of_them() {
    let folder = Folder::with_yard();
    folder.write("ai/b.brain", "import \"parts\\\\nap.brain\"\nbrain b { nap }");
    folder.write("ai/parts/nap.brain", "\u{FEFF}import \"../../common.brain\"\r\ntemplate nap { wait 1; doze }\r\n");
    let (status, output) = folder.wits(&["check", "ai/b.brain"]);
    assert!(status != 0 && output.contains("common.brain") && output.contains("nap.brain imports it"), "{output}");
    folder.write("common.brain", "import \"ai/b.brain\"\naction doze; template unused { wiat 1 }");
    let (status, output) = folder.wits(&["compile", "ai/b.brain", "-o", "b.brains"]);
    assert!(status == 2 && output.contains("common.brain:2:"), "{output}");
    folder.write("common.brain", "action doze // a secret");
    assert_eq!(folder.wits(&["compile", "ai/b.brain", "-o", "b.brains"]).0, 0);
    fs::remove_dir_all(folder.0.path().join("ai")).unwrap();
    assert!(!String::from_utf8_lossy(&fs::read(folder.0.path().join("b.brains")).unwrap()).contains("secret"));
    folder.write("s.scenario", &(OPENING.replace("b.brain", "b.brains") + "expect a running=doze at=1"));
    for arguments in [["check", "b.brains"], ["run", "s.scenario"]] {
        let (status, output) = folder.wits(&arguments);
        assert_eq!(status, 0, "{output}");
    }
}
