//! `wits bake`

use std::path::PathBuf;
use std::time::Instant;

use indicatif::DecimalBytes;

use crate::navigation::NavMesh;
use crate::tool::console::{counted, note};
use crate::tool::failure::{Failure, Result};
use crate::tool::flags::Threads;
use crate::tool::settings::BakeOptions;
use crate::tool::{files, import, level};

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub(crate) struct Arguments {
    /// The level: .obj, .gltf, .glb or a Moving AI .map
    level: PathBuf,
    /// The PathData file to write, usually named .wits
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// A KDL file of the settings below, one a line, as in `radius 0.6`. Flags override it
    #[arg(long, value_name = "FILE")]
    settings: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    options: BakeOptions,
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let Arguments { level: source, output, settings, threads, options } = arguments;
    let started = Instant::now();
    files::check_output(output, &[source, settings.as_ref().unwrap_or(source)])?;
    let options = match settings {
        Some(file) => options.over(BakeOptions::from_file(file)?),
        None => *options,
    };
    let geometry = {
        let bytes = files::read(source)?;
        if level::is_pathdata(source, &bytes) {
            return Err(Failure::new("this is PathData already").remedy("give its source geometry").in_file(source));
        }
        import::read(source, &bytes, &options.source.conversion())?
    };
    let triangles = counted(geometry.triangle_count(), "triangle");
    let jobs = threads.jobs()?;
    let data = level::bake(source, geometry, &options, &jobs)?;
    let summary = NavMesh::new(&data, &jobs)?.summary();
    let bytes = data.to_bytes();
    files::write(output, |file| file.write_all(&bytes))?;

    note(format_args!("Baked {} ({triangles}) in {:.2} s", source.display(), started.elapsed().as_secs_f64()));
    note(format_args!(
        "  {:.1} square metres of floor: {}, {}, {}",
        summary.area,
        counted(summary.polygons, "polygon"),
        counted(summary.islands, "island"),
        counted(summary.tiles, "tile"),
    ));
    note(format_args!("  wrote {} ({})", output.display(), DecimalBytes(bytes.len() as u64)));
    Ok(())
}
