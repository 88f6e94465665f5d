//! What several test programs need.

use std::io::Write;
use std::path::{Path, PathBuf};

/// `relative` within the shared test data. Where that is absent the test says what it skips, or fails in CI.
pub fn shared(relative: &str) -> Option<PathBuf> {
    let beside_the_project = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared");
    let path = std::env::var_os("WITS_SHARED").map_or(beside_the_project, PathBuf::from).join(relative);
    if path.exists() {
        return Some(path);
    }
    let message = format!("{} is absent; WITS_SHARED names the folder of shared test data", path.display());
    assert!(std::env::var("CI").as_deref() != Ok("true"), "{message}");
    // Written directly, because the test harness hides what a passing test prints.
    let test = std::thread::current().name().unwrap_or("a test").to_owned();
    std::io::stderr().write_all(format!("skipped {test}: {message}\n").as_bytes()).unwrap();
    None
}
