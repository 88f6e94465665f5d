//! From a level file to PathData: loading it, or baking it with a progress bar and advice when floor is scarce.

use std::path::Path;

use indicatif::{ProgressBar, ProgressStyle};

use super::console::note;
use super::failure::{Failure, Result};
use super::files;
use super::import::{self, Conversion, Geometry, Up};
use super::settings::BakeOptions;
use crate::bake::{AREA_BLOCKED, BakeSettings, Hint, Level};
use crate::geometry::Transform;
use crate::jobs::Jobs;
use crate::pathdata::PathData;

/// Whether a file is meant to be PathData, however damaged it may be.
pub(crate) fn is_pathdata(path: &Path, bytes: &[u8]) -> bool {
    bytes.starts_with(b"WITS") || matches!(import::extension(path).as_str(), "wits" | "pathdata")
}

pub(crate) fn decode(path: &Path, bytes: &[u8]) -> Result<PathData> {
    if !is_pathdata(path, bytes) && matches!(import::extension(path).as_str(), "obj" | "gltf" | "glb" | "map") {
        let remedy = format!("bake it first: wits bake {} -o level.wits", path.display());
        return Err(Failure::new("this is source geometry, not PathData").remedy(remedy).in_file(path));
    }
    PathData::from_bytes(bytes).map_err(|error| Failure::from(error).in_file(path))
}

pub(crate) fn load(path: &Path) -> Result<PathData> {
    decode(path, &files::read(path)?)
}

/// PathData as it is, or source geometry baked with `options`.
pub(crate) fn load_or_bake(path: &Path, bytes: &[u8], options: &BakeOptions, jobs: &Jobs) -> Result<PathData> {
    if is_pathdata(path, bytes) {
        return decode(path, bytes);
    }
    bake(path, import::read(path, bytes, &options.source.conversion())?, options, jobs)
}

/// A level with no floor at all is a failure.
pub(crate) fn bake(path: &Path, geometry: Geometry, options: &BakeOptions, jobs: &Jobs) -> Result<PathData> {
    let mut settings = options.settings();
    if let Some(grid_cell) = geometry.grid_cell {
        fit_cell_to_grid(&mut settings, grid_cell as f32);
    }
    let in_file = |error| Failure::from(error).in_file(path);
    let level = assemble(geometry).map_err(in_file)?;
    let advice = |hint: &Hint| format!("{hint}; {}", remedy(hint, &options.source.conversion()));
    let warn = |hint: &Hint| note(format_args!("warning: {}: {}", path.display(), advice(hint)));

    // A level in the wrong unit takes very long to bake, so that warning cannot wait until the end.
    let early_hint = crate::bake::diagnose_units(&level);
    early_hint.iter().for_each(warn);
    let data = bake_with_progress(&level, &settings, jobs).map_err(in_file)?;
    let hints = crate::bake::diagnose(&level, &settings, &data);
    if data.tile_count() == 0 {
        return Err(hints.iter().map(advice).fold(Failure::new("no floor was found").in_file(path), Failure::remedy));
    }
    hints.iter().filter(|&&hint| Some(hint) != early_hint).for_each(warn);
    Ok(data)
}

/// With no radius a grid's outline is exact, provided that the baker's cells line up with the grid's.
fn fit_cell_to_grid(settings: &mut BakeSettings, grid_cell: f32) {
    let per_grid_cell = grid_cell / settings.cell;
    let lines_up = settings.cell > 0.0 && per_grid_cell >= 1.0 && per_grid_cell.fract() == 0.0;
    if settings.radius != 0.0 || lines_up {
        return;
    }
    if settings.cell > 0.0 {
        note(format_args!("note: using a cell of {grid_cell} m, not {} m, to keep the map's outline", settings.cell));
    }
    settings.cell = grid_cell;
}

fn assemble(geometry: Geometry) -> crate::error::Result<Level> {
    let mut level = Level::new();
    for mesh in geometry.meshes {
        let areas: &[u8] = if mesh.blocked { &[AREA_BLOCKED] } else { &[] };
        level.add_mesh(&mesh.vertices, &mesh.triangles, areas, &Transform::IDENTITY)?;
    }
    Ok(level)
}

/// The bar hides itself when stderr is not a terminal.
fn bake_with_progress(level: &Level, settings: &BakeSettings, jobs: &Jobs) -> crate::error::Result<PathData> {
    const STEPS: u16 = 1000;
    let style = ProgressStyle::with_template("Baking {wide_bar} {percent:>3}% {elapsed}");
    let bar = ProgressBar::new(STEPS.into()).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let data = crate::bake::bake(level, settings, jobs, &mut |done| {
        bar.set_position((done * f32::from(STEPS)) as u64);
        true
    });
    bar.finish_and_clear();
    data
}

/// The flag to try, given those already in use.
fn remedy(hint: &Hint, conversion: &Conversion) -> String {
    match hint {
        Hint::ZUp if conversion.up == Up::Z => "try --up y".into(),
        Hint::ZUp => "try --up z".into(),
        Hint::TooLarge { scale } | Hint::TooSmall { scale } => {
            format!("try --scale {}", (scale * conversion.scale) as f32)
        }
        Hint::Flipped if conversion.flip => "try without --flip".into(),
        Hint::Flipped => "try --flip".into(),
        Hint::InsideSolids => "try --hollow".into(),
        Hint::OutsideBounds => "check --bounds, which is in metres with Y up, after --scale and --up".into(),
        Hint::TooSteep => "check --up, or raise --slope".into(),
        Hint::NoRoom => "check --scale, or lower --radius, --height or --cell".into(),
    }
}
