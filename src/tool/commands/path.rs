//! `wits path`

use std::path::PathBuf;
use std::time::{Duration, Instant};

use glam::DVec3;
use serde_json::{Value, json};

use crate::jobs::Jobs;
use crate::navigation::{NavMesh, Path, PathStatus};
use crate::tool::console::{coordinates, counted, note, print, rounded};
use crate::tool::failure::{Failure, Result};
use crate::tool::flags::{Threads, not_negative, point};
use crate::tool::{level, pairs};

/// Pairs are answered this many at a time, so that memory does not grow with their number.
const BATCH: usize = 4096;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub(crate) struct Arguments {
    /// PathData, from `wits bake`
    file: PathBuf,
    /// The start, in metres with Y up
    #[arg(long, value_name = "X,Y,Z", value_parser = point, allow_hyphen_values = true)]
    #[arg(required_unless_present = "pairs")]
    from: Option<DVec3>,
    /// The goal
    #[arg(long, value_name = "X,Y,Z", value_parser = point, allow_hyphen_values = true)]
    #[arg(required_unless_present = "pairs")]
    to: Option<DVec3>,
    /// A file with a start and a goal on each line: x y z x y z
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to"])]
    pairs: Option<PathBuf>,
    /// How far an end may be from the mesh
    #[arg(long, value_name = "METRES", value_parser = not_negative, default_value = "1")]
    snap: f64,
    /// Which of the file's agent sizes walks; the first is 0
    #[arg(long, value_name = "N", default_value = "0")]
    size: usize,
    /// Print each answer as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: Threads,
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let jobs = arguments.threads.jobs()?;
    let sized = level::load(&arguments.file)?.only_size(arguments.size);
    let mesh = NavMesh::new(&sized.map_err(|error| Failure::from(error).in_file(&arguments.file))?, &jobs)?;
    if let Some(file) = &arguments.pairs {
        answer_many(&mesh, &pairs::read(file)?, arguments, &jobs)?;
    }
    if let Some((from, to)) = arguments.from.zip(arguments.to) {
        let mut path = Path::default();
        mesh.find_path(from, to, arguments.snap, &mut Default::default(), &mut path);
        if arguments.json {
            return print([as_json(&path)]);
        }
        print([explain(&mesh, &path, from, arguments.snap)])?;
        print(path.points().iter().map(|point| format!("  {:.3} {:.3} {:.3}", point.x, point.y, point.z)))?;
    }
    Ok(())
}

fn explain(mesh: &NavMesh, path: &Path, from: DVec3, snap: f64) -> String {
    match path.status() {
        PathStatus::Complete | PathStatus::Coarse | PathStatus::TooTight => {
            format!("complete: {:.3} m through {}", path.length(), counted(path.points().len(), "point"))
        }
        PathStatus::Unreachable => "unreachable: the start and the goal are on different islands".into(),
        PathStatus::OffMesh | PathStatus::Unloaded => {
            let end = if mesh.nearest(from, snap).is_none() { "start" } else { "goal" };
            format!("off_mesh: there is no floor within {snap} m of the {end}; --snap looks farther")
        }
    }
}

fn answer_many(mesh: &NavMesh, pairs: &[[DVec3; 2]], arguments: &Arguments, jobs: &Jobs) -> Result<()> {
    let mut paths: Vec<Path> = pairs.iter().take(BATCH).map(|_| Path::default()).collect();
    let (mut complete, mut unreachable, mut off_mesh, mut length) = (0, 0, 0, 0.0);
    let mut searching = Duration::ZERO;
    for batch in pairs.chunks(BATCH) {
        let paths = &mut paths[..batch.len()];
        let started = Instant::now();
        mesh.find_paths(batch, arguments.snap, jobs, paths);
        searching += started.elapsed();
        for path in &*paths {
            match path.status() {
                PathStatus::Complete | PathStatus::Coarse | PathStatus::TooTight => {
                    (complete, length) = (complete + 1, length + path.length())
                }
                PathStatus::Unreachable => unreachable += 1,
                PathStatus::OffMesh | PathStatus::Unloaded => off_mesh += 1,
            }
        }
        if arguments.json {
            print(paths.iter().map(as_json))?;
        }
    }
    let count = counted(pairs.len(), "pair");
    let totals =
        format!("{count}: {complete} complete, {unreachable} unreachable, {off_mesh} off_mesh; {length:.1} m in all");
    if arguments.json {
        note(totals);
    } else {
        print([totals])?;
    }
    let each = searching.as_secs_f64() * 1e6 / pairs.len() as f64;
    note(format_args!("{each:.1} microseconds a pair, on {}", counted(jobs.threads(), "thread")));
    Ok(())
}

fn as_json(path: &Path) -> Value {
    let status = match path.status() {
        PathStatus::Complete | PathStatus::Coarse | PathStatus::TooTight => "complete",
        PathStatus::Unreachable => "unreachable",
        PathStatus::OffMesh | PathStatus::Unloaded => "off_mesh",
    };
    let points: Vec<_> = path.points().iter().copied().map(coordinates).collect();
    json!({"status": status, "length": rounded(path.length()), "points": points})
}
