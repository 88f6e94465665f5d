//! What a bake is asked for, and the same checked and turned into the bake's own units.

use crate::error::{Error, Result};
use crate::geometry::Bounds;
use crate::geometry::lattice::{ceil, round};
use crate::pathdata::{AgentSize, Grid, HEIGHT_STEPS_PER_METRE, TILE_CELLS};

/// The widest agent, in cells. Every tile looks this far past its border.
const MAX_RADIUS_CELLS: f64 = 64.0;
const USUAL_TILE_METRES: f64 = 32.0;

/// How to bake a level. The default agent is a person who does not jump.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BakeSettings {
    /// Metres kept from walls and ledges, 0 to 100. Default 0.4. At 0 the outline follows the cells exactly.
    pub radius: f32,
    /// Metres of headroom, 0.01 to 100. Default 1.8.
    pub height: f32,
    /// The highest step, in metres; less than `height`. Default 0.4.
    pub climb: f32,
    /// The steepest ground, in degrees, 0 to 89. Default 45.
    pub slope: f32,
    /// The side of the cells in which the level is sampled, in metres, 0.001 to 16. The default, 0, picks about a
    /// third of `radius`. Halving it makes a bake four times as long.
    pub cell: f32,
    /// The side of a tile in metres, rounded to between 8 and 256 cells. The default, 0, is 32 m.
    pub tile: f32,
    /// Keeps only the ground inside this box. Geometry just outside it still counts as walls.
    pub bounds: Option<Bounds>,
    /// Takes the triangles as the navigation mesh itself, whatever their slope, winding or headroom.
    pub finished_mesh: bool,
    /// Bakes what senses need, besides navigation. Default true.
    pub tactics: bool,
    /// Leaves no ground inside a closed solid. Default true.
    pub fill_solids: bool,
}

impl Default for BakeSettings {
    fn default() -> Self {
        Self {
            radius: 0.4,
            height: 1.8,
            climb: 0.4,
            slope: 45.0,
            cell: 0.0,
            tile: 0.0,
            bounds: None,
            finished_mesh: false,
            tactics: true,
            fill_solids: true,
        }
    }
}

/// Heights are in millimetres.
pub(super) struct Rules {
    pub agent: AgentSize,
    pub grid: Grid,
    pub bounds: Option<Bounds>,
    pub fill_solids: bool,
    pub radius_cells: f64,
    /// How many cells past its border a tile must look to judge its own cells and those that touch them.
    pub margin: i32,
    pub height: i32,
    pub climb: i32,
    /// Rise over run.
    pub steepest: f64,
}

impl Rules {
    pub(super) fn new(settings: &BakeSettings) -> Result<Self> {
        let radius = in_range("radius", settings.radius, 0.0, 100.0)?;
        let height = in_range("height", settings.height, 0.01, 100.0)?;
        let climb = in_range("climb", settings.climb, 0.0, 100.0)?;
        let slope = in_range("slope", settings.slope, 0.0, 89.0)?;
        let tile = in_range("tile", settings.tile, 0.0, 4096.0)?;
        let cell =
            if settings.cell == 0.0 { usual_cell(radius) } else { in_range("cell", settings.cell, 0.001, 16.0)? };
        let [height_steps, climb_steps] = [height, climb].map(|metres| round(metres * HEIGHT_STEPS_PER_METRE));
        if climb_steps >= height_steps {
            return Err(Error::invalid(format!("climb is {climb}; it must be less than height, which is {height}")));
        }
        // The allowance keeps a radius of a whole number of cells whole.
        let radius_cells = (radius / cell - 1e-6).max(0.0);
        if radius_cells > MAX_RADIUS_CELLS && !settings.finished_mesh {
            return Err(Error::limit(format!(
                "radius is {radius}, which is more than {MAX_RADIUS_CELLS} cells of {cell}; use a larger cell"
            )));
        }
        let is_a_box = |bounds: Bounds| bounds.size().is_finite() && bounds.size().min_element() >= 0.0;
        if !settings.bounds.is_none_or(is_a_box) {
            return Err(Error::invalid("bounds must be finite, with min at or below max on every axis"));
        }
        let tile_cells = round(if tile == 0.0 { USUAL_TILE_METRES } else { tile } / cell) as u32;
        let BakeSettings { radius, height, climb, .. } = *settings;
        Ok(Self {
            agent: AgentSize { radius, height, climb, slope: settings.slope },
            grid: Grid::new(round(cell * 1e6) as u32, tile_cells.clamp(*TILE_CELLS.start(), *TILE_CELLS.end()))?,
            bounds: settings.bounds,
            fill_solids: settings.fill_solids && !settings.finished_mesh,
            radius_cells,
            margin: if settings.finished_mesh { 0 } else { ceil(radius_cells) + 2 },
            height: height_steps,
            climb: climb_steps,
            // A ramp modelled at exactly the limit is walkable, though its vertices were rounded.
            steepest: libm::tan((slope + 0.05).to_radians()),
        })
    }
}

/// The value to six decimals, which undoes the error of writing 0.3 as an `f32`.
fn in_range(name: &str, value: f32, least: f32, most: f32) -> Result<f64> {
    if !(least..=most).contains(&value) {
        return Err(Error::invalid(format!("{name} is {value}; it must be from {least} to {most}")));
    }
    Ok((f64::from(value) * 1e6).round() / 1e6)
}

/// These sizes all divide a metre or are whole metres, so a level built on a grid keeps its walls on cell borders.
fn usual_cell(radius: f64) -> f64 {
    if radius == 0.0 {
        return 0.125;
    }
    let sizes = [16.0, 8.0, 4.0, 2.0, 1.0, 0.5, 0.25, 0.2, 0.125, 0.1, 0.0625, 0.05];
    sizes.into_iter().find(|cell| cell * 3.0 <= radius + 1e-6).unwrap_or(0.025)
}
