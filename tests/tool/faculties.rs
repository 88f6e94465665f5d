//! `wits forecast`, and the samples of drives, chains, planning and the director.

use std::path::{Path, PathBuf};

use crate::harness::{Folder, assert_near, number, resaved};

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("samples/reasoners").join(name)
}

#[test]
fn the_samples_meet_their_expectations() {
    for name in ["dragon", "wounds", "personalities", "weapons", "raid", "weak_player", "strong_player"] {
        Folder::new().wits_on("run", sample(&format!("{name}.scenario"))).succeeds();
    }
}

#[test]
fn a_forecast_gives_the_published_chances_however_its_file_was_saved() {
    let (folder, text) = (Folder::new(), std::fs::read_to_string(sample("weapons.brain")).unwrap());
    for (_, bytes) in resaved(&text) {
        folder.write("w.brain", bytes);
        let report = folder.wits("forecast w.brain rifle --steps 4 --against rifle --json").json();
        assert_near(number(&report["steps"][4]["chances"]["destroyed"]), 0.7931, 1e-12);
        assert_eq!(report["against"]["first"], report["against"]["later"]);
    }
    folder.wits("forecast w.brain").refuses(&["several chains", "rifle, shotgun, cannon"]);
    folder.wits("forecast w.brain rifle --from unharmd").refuses(&["did you mean `unharmed`?"]);
    folder.write("w.brain", text.replace("0.3 0.4 0.2 0.1", "0.3 0.4 0.2 0.2"));
    folder.wits("forecast w.brain rifle").refuses(&["w.brain:7:", "row `unharmed` sums to 1.1"]);
}
