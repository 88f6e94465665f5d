//! The architecture's one rule: a module imports only those that `lib.rs` declares before it.

use std::fs::{read_dir, read_to_string};
use std::path::{Path, PathBuf};

fn rust_files(path: &Path) -> Vec<PathBuf> {
    match read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| rust_files(&entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(Some(path.with_extension("rs")).filter(|file| file.is_file())),
    }
}

#[test]
fn a_module_imports_only_those_above_it_and_by_their_own_names() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let lib = read_to_string(source.join("lib.rs")).unwrap();
    let declared = |line| str::trim_start_matches(line, "pub ").strip_prefix("mod ")?.strip_suffix(';');
    let layers: Vec<&str> = lib.lines().filter_map(declared).collect();
    assert!(layers.len() > 10);
    let mut faults = Vec::new();
    for (depth, layer) in layers.iter().enumerate() {
        for file in rust_files(&source.join(layer)) {
            let text = read_to_string(&file).unwrap();
            let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
            for import in code.flat_map(|line| line.split("crate::").skip(1)) {
                let name = import.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap();
                if !layers[..=depth].contains(&name) {
                    faults.push(format!("{}: crate::{import}", file.display()));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
