//! Builds the peer at -O3, without its assertions.

use std::path::PathBuf;

fn main() {
    println!("cargo::rerun-if-changed=peer");
    println!("cargo::rerun-if-env-changed=RECAST_SOURCE");
    let source = PathBuf::from(std::env::var("RECAST_SOURCE").expect("tests/bench/run sets RECAST_SOURCE"));
    let mut common = cc::Build::new();
    common.cpp(true).std("c++17").opt_level(3).debug(false).define("NDEBUG", None);
    let mut library = common.clone();
    for part in ["Recast", "Detour", "DetourCrowd"].map(|part| source.join(part)) {
        common.flag("-isystem").flag(part.join("Include"));
        let files = std::fs::read_dir(part.join("Source")).expect("the peer's source is there");
        library.include(part.join("Include")).files(files.flatten().map(|file| file.path()));
    }
    common.file("peer/crowd.cpp");
    common.file("peer/fuzzy.cpp");
    common.warnings_into_errors(true).files(["peer/bridge.cpp", "peer/embree.cpp", "peer/recast.cpp"]).compile("peer");
    library.warnings(false).compile("recast");
    println!("cargo::rustc-link-lib=embree3");
    println!("cargo::rustc-link-lib=fuzzylite");
}
