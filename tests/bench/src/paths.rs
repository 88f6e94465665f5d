//! Path queries on levels that stand still: locate both ends, search, and straighten. Nothing is cached.

use std::hint::black_box;

use wits::{BakeSettings, DVec3, Jobs, NavMesh, Path, PathOptions, PathStatus, Search};

use crate::inputs::{Inputs, Pair};
use crate::peer::{Peer, Soup};
use crate::timing::{medians, table};

#[derive(Default)]
pub struct Asker {
    pub options: PathOptions,
    search: Search,
    pub path: Path,
}

impl Asker {
    pub fn ask(&mut self, mesh: &NavMesh, [from, to]: Pair) -> PathStatus {
        mesh.find_path_with(from, to, &self.options, &mut self.search, &mut self.path);
        black_box(&self.path).status()
    }

    pub fn ask_all(&mut self, mesh: &NavMesh, pairs: &[Pair]) {
        pairs.iter().for_each(|&pair| _ = self.ask(mesh, pair));
    }

    /// The pairs that both sides find a whole path for, so that neither is timed on giving up.
    pub fn common(&mut self, mesh: &NavMesh, peer: &mut Peer, mut pairs: Vec<Pair>) -> Vec<Pair> {
        pairs.retain(|&pair| self.ask(mesh, pair) == PathStatus::Complete && peer.finds(pair));
        pairs
    }
}

pub fn ask_peer(peer: &mut Peer, pairs: &[Pair]) {
    pairs.iter().for_each(|&pair| _ = peer.finds(pair));
}

pub fn speed(inputs: &Inputs) {
    table("Paths", &["Level", "Pairs", "Detour, us", "Wits, us", "Ratio", "Ratio, corners only"]);
    for name in ["dungeon", "nav_test", "undulating", "complex", "pandora", "auster", "Berlin_0_512", "Aurora"] {
        let level = inputs.level(name);
        let (mesh, mut peer) = (level.mesh(&Jobs::default()), Soup::new(&level, &[]).bake());
        let (mut whole, mut bare) = (Asker::default(), Asker::default());
        bare.options.follow_ground = false;
        let pairs = whole.common(&mesh, &mut peer, inputs.pairs(name));
        let times = medians([&mut || ask_peer(&mut peer, &pairs), &mut || whole.ask_all(&mesh, &pairs), &mut || {
            bare.ask_all(&mesh, &pairs)
        }]);
        let [theirs, ours, corners] = times.map(|time| time * 1e6 / pairs.len() as f64);
        println!(
            "| {name} | {} | {theirs:.1} | {ours:.1} | {:.1} | {:.1} |",
            pairs.len(),
            theirs / ours,
            theirs / corners
        );
    }
}

/// From the pairs' starts on the largest island, to the middle of a polygon on each other island in turn.
pub fn unreachable(inputs: &Inputs) {
    table("An unreachable goal", &["Level", "Pairs", "Detour, us", "Wits, us", "Ratio"]);
    let level = inputs.level("Aurora");
    let (mesh, mut peer, mut asker) = (level.mesh(&Jobs::default()), Soup::new(&level, &[]).bake(), Asker::default());
    let mut sizes = vec![0; mesh.summary().islands];
    mesh.polygons().for_each(|polygon| sizes[polygon.island() as usize] += 1);
    let mainland = (0..sizes.len()).max_by_key(|&island| sizes[island]).map(|island| island as u32);
    let middle = |polygon: wits::Polygon| polygon.corners().sum::<DVec3>() / polygon.corners().count() as f64;
    let mut goals: Vec<DVec3> =
        mesh.polygons().filter(|polygon| Some(polygon.island()) != mainland).map(middle).collect();
    goals.retain(|&goal| peer.finds([goal, goal]));
    let starts = inputs.pairs("Aurora").into_iter().map(|pair| pair[0]);
    let starts = starts.filter(|&start| mesh.nearest(start, 1.0).and_then(|place| mesh.island_of(place)) == mainland);
    let mut pairs: Vec<Pair> =
        starts.zip(goals.iter().step_by(goals.len().div_ceil(300))).map(|(start, &goal)| [start, goal]).collect();
    pairs.retain(|&pair| {
        asker.ask(&mesh, pair) == PathStatus::Unreachable && asker.path.closest().is_some() && !peer.finds(pair)
    });
    let times = medians([&mut || ask_peer(&mut peer, &pairs), &mut || asker.ask_all(&mesh, &pairs)]);
    let [theirs, ours] = times.map(|time| time * 1e6 / pairs.len() as f64);
    println!("| Aurora | {} | {theirs:.0} | {ours:.2} | {:.0} |", pairs.len(), theirs / ours);
}

pub fn length(inputs: &Inputs) {
    table("Length over the published optimum", &["Mesh", "Pairs", "Mean", "99th percentile", "Worst"]);
    let (mut settings, jobs, mut asker) = (BakeSettings::default(), Jobs::default(), Asker::default());
    settings.finished_mesh = true;
    let mesh = NavMesh::new(&inputs.level("scene_mp_2p_01").bake(&settings, &jobs), &jobs).expect("the mesh loads");
    let excess = |row: &Vec<f64>| {
        let &[.., x0, z0, x1, z1, optimum] = &row[..] else { panic!("a line of the scenario is too short") };
        assert_eq!(asker.ask(&mesh, [DVec3::new(x0, 0.0, z0), DVec3::new(x1, 0.0, z1)]), PathStatus::Complete);
        (asker.path.length() / optimum - 1.0) * 100.0
    };
    let mut excesses: Vec<f64> = inputs.rows("anyangle/scene_mp_2p_01.mesh.scen").iter().map(excess).collect();
    excesses.sort_by(f64::total_cmp);
    let (count, mean) = (excesses.len(), excesses.iter().sum::<f64>() / excesses.len() as f64);
    println!(
        "| Iron Harvest | {count} | {mean:.3}% | {:.2}% | {:.2}% |",
        excesses[count * 99 / 100],
        excesses[count - 1]
    );
}
