//! What both sides are given: the settings, a level's triangles, and pairs of points.

use std::path::PathBuf;

use wits::{BakeSettings, DVec3, Jobs, Level, NavMesh, PathData, Transform};

pub type Pair = [DVec3; 2];

pub struct Inputs {
    pub levels: PathBuf,
    pub data: PathBuf,
}

pub struct Triangles {
    pub vertices: Vec<DVec3>,
    pub faces: Vec<[u32; 3]>,
}

fn numbers(line: &str) -> Vec<f64> {
    line.split_whitespace().filter_map(|word| word.parse().ok()).collect()
}

fn read(path: PathBuf) -> String {
    std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("cannot read {}: {error}", path.display()))
}

impl Inputs {
    /// Reads the plain triangles that `wits export` writes.
    pub fn level(&self, name: &str) -> Triangles {
        let text = read(self.levels.join(format!("{name}.obj")));
        let lines = |kind: &'static str| text.lines().filter_map(move |line| line.strip_prefix(kind)).map(numbers);
        Triangles {
            vertices: lines("v ").map(|xyz| DVec3::from_slice(&xyz)).collect(),
            faces: lines("f ").map(|face| [0, 1, 2].map(|corner| face[corner] as u32 - 1)).collect(),
        }
    }

    /// The numbers on each line of a data file after its first.
    pub fn rows(&self, file: &str) -> Vec<Vec<f64>> {
        read(self.data.join(file)).lines().skip(1).map(numbers).collect()
    }

    pub fn pairs(&self, name: &str) -> Vec<Pair> {
        let rows = self.rows(&format!("pairs/{name}.txt"));
        rows.iter().map(|row| [DVec3::from_slice(row), DVec3::from_slice(&row[3..])]).collect()
    }
}

/// The defaults of Recast's demo, and navigation alone.
pub fn reference() -> BakeSettings {
    let mut settings = BakeSettings::default();
    (settings.radius, settings.height, settings.climb, settings.slope) = (0.6, 2.0, 0.9, 45.0);
    (settings.cell, settings.tactics) = (0.3, false);
    settings
}

impl Triangles {
    pub fn bake(&self, settings: &BakeSettings, jobs: &Jobs) -> PathData {
        let mut level = Level::new();
        level.add_mesh(&self.vertices, &self.faces, &[], &Transform::IDENTITY).expect("the level is sound");
        wits::bake(&level, settings, jobs, &mut |_| true).expect("the level bakes")
    }

    /// From triangles to a mesh that is ready for queries, its search data included.
    pub fn mesh(&self, jobs: &Jobs) -> NavMesh {
        NavMesh::new(&self.bake(&reference(), jobs), jobs).expect("the mesh loads")
    }
}
