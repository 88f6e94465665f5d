//! How to bake. Each setting is a flag and a node of the same name in a settings file; the flag wins.

use std::path::Path;

use glam::DVec3;

use super::failure::{Failure, Result};
use super::files;
use super::flags::{not_negative, numbers, positive};
use super::import::{Conversion, Up};
use crate::bake::BakeSettings;
use crate::geometry::Bounds;
use crate::text::{Fields, Parsed, Source, decode, kdl};

/// How to read source geometry.
#[derive(clap::Args, Clone, Copy, Default, PartialEq)]
#[command(next_help_heading = "The source geometry")]
pub(crate) struct SourceOptions {
    /// Metres in one unit of the file: 0.01 for centimetres [default: 1]
    #[arg(long, value_name = "K", value_parser = positive)]
    pub(crate) scale: Option<f64>,
    /// The file's up axis [default: y]
    #[arg(long, value_name = "AXIS", ignore_case = true)]
    pub(crate) up: Option<Up>,
    /// Turn every face over, for a file whose floors face down
    #[arg(long)]
    pub(crate) flip: bool,
}

impl SourceOptions {
    pub(crate) fn conversion(&self) -> Conversion {
        Conversion { scale: self.scale.unwrap_or(1.0), up: self.up.unwrap_or(Up::Y), flip: self.flip }
    }
}

#[derive(clap::Args, Clone, Copy, Default)]
#[command(next_help_heading = "The agent and the mesh")]
pub(crate) struct BakeOptions {
    /// The distance kept from walls and ledges [default: 0.4]
    #[arg(long, value_name = "METRES", value_parser = not_negative)]
    radius: Option<f64>,
    /// The headroom needed [default: 1.8]
    #[arg(long, value_name = "METRES", value_parser = positive)]
    height: Option<f64>,
    /// The highest step [default: 0.4]
    #[arg(long, value_name = "METRES", value_parser = not_negative)]
    climb: Option<f64>,
    /// The steepest ground [default: 45]
    #[arg(long, value_name = "DEGREES", value_parser = not_negative)]
    slope: Option<f64>,
    /// The finest detail seen from above [default: from the radius]
    #[arg(long, value_name = "METRES", value_parser = positive)]
    cell: Option<f64>,
    /// The side of a tile [default: 32]
    #[arg(long, value_name = "METRES", value_parser = positive)]
    tile: Option<f64>,
    /// Bake only the box between two corners, given after --scale and --up
    #[arg(long, value_name = "X,Y,Z,X,Y,Z", value_parser = numbers::<6>, allow_hyphen_values = true)]
    bounds: Option<[f64; 6]>,
    /// Bake navigation alone, without the geometry that blocks sight
    #[arg(long)]
    no_tactics: bool,
    /// Take the faces as a finished navigation mesh
    #[arg(long)]
    navmesh: bool,
    /// Allow floor inside closed solids
    #[arg(long)]
    hollow: bool,
    #[command(flatten)]
    pub(crate) source: SourceOptions,
}

const NAMES: &[&str] = &[
    "radius",
    "height",
    "climb",
    "slope",
    "cell",
    "tile",
    "bounds",
    "no-tactics",
    "navmesh",
    "hollow",
    "scale",
    "up",
    "flip",
];

impl BakeOptions {
    pub(crate) fn from_file(path: &Path) -> Result<Self> {
        let bytes = files::read(path)?;
        let source = Source { name: &path.display().to_string(), text: &decode(&bytes) };
        if source.text.trim().is_empty() {
            return Err(Failure::new("the file is empty").remedy("write settings such as `radius 0.6`").in_file(path));
        }
        Ok(Self::parse(source.text).map_err(|problem| source.error(problem))?)
    }

    fn parse(text: &str) -> Parsed<Self> {
        let mut options = Self::default();
        let nodes = kdl::parse(text)?;
        for (index, node) in nodes.iter().enumerate() {
            if nodes[..index].iter().any(|earlier| earlier.name == node.name) {
                return Err(node.span.problem(format!("`{}` is set twice", node.name)).remedy("remove one of them"));
            }
            options.set(node)?;
        }
        Ok(options)
    }

    pub(crate) fn set(&mut self, node: &kdl::Node) -> Parsed<()> {
        const SMALLEST: f64 = 1e-6;
        const LARGEST: f64 = 1e6;
        let mut fields = Fields::of(node);
        let number = |fields: &mut Fields, least| fields.argument("a number")?.number_in(least..=LARGEST);
        let switch = |fields: &mut Fields| fields.optional_argument().map_or(Ok(true), kdl::Entry::flag);
        match node.name.as_str() {
            "radius" => self.radius = Some(number(&mut fields, 0.0)?),
            "height" => self.height = Some(number(&mut fields, SMALLEST)?),
            "climb" => self.climb = Some(number(&mut fields, 0.0)?),
            "slope" => self.slope = Some(fields.argument("a number of degrees")?.number_in(0.0..=90.0)?),
            "cell" => self.cell = Some(number(&mut fields, SMALLEST)?),
            "tile" => self.tile = Some(number(&mut fields, SMALLEST)?),
            "scale" => self.source.scale = Some(number(&mut fields, SMALLEST)?),
            "no-tactics" => self.no_tactics = switch(&mut fields)?,
            "navmesh" => self.navmesh = switch(&mut fields)?,
            "hollow" => self.hollow = switch(&mut fields)?,
            "flip" => self.source.flip = switch(&mut fields)?,
            "bounds" => {
                for coordinate in self.bounds.insert([0.0; 6]) {
                    *coordinate = fields.argument("two corners: x y z x y z")?.number_in(-LARGEST..=LARGEST)?;
                }
            }
            "up" => {
                let axis = fields.argument("an axis: y or z")?;
                let name = axis.text()?;
                let up = clap::ValueEnum::from_str(name, true);
                self.source.up = Some(up.map_err(|_| axis.span.problem("the up axis must be y or z"))?);
            }
            other => return Err(node.span.unknown("setting", other, NAMES.iter().copied())),
        }
        fields.finish_leaf()
    }

    /// These options, with any that are unset taken from `file`.
    pub(crate) fn over(self, file: Self) -> Self {
        Self {
            radius: self.radius.or(file.radius),
            height: self.height.or(file.height),
            climb: self.climb.or(file.climb),
            slope: self.slope.or(file.slope),
            cell: self.cell.or(file.cell),
            tile: self.tile.or(file.tile),
            bounds: self.bounds.or(file.bounds),
            no_tactics: self.no_tactics || file.no_tactics,
            navmesh: self.navmesh || file.navmesh,
            hollow: self.hollow || file.hollow,
            source: SourceOptions {
                scale: self.source.scale.or(file.source.scale),
                up: self.source.up.or(file.source.up),
                flip: self.source.flip || file.source.flip,
            },
        }
    }

    pub(crate) fn settings(&self) -> BakeSettings {
        let default = BakeSettings::default();
        let or = |given: Option<f64>, default| given.map_or(default, |given| given as f32);
        BakeSettings {
            radius: or(self.radius, default.radius),
            height: or(self.height, default.height),
            climb: or(self.climb, default.climb),
            slope: or(self.slope, default.slope),
            cell: or(self.cell, default.cell),
            tile: or(self.tile, default.tile),
            bounds: self.bounds.and_then(|corners| Bounds::around(corners.chunks(3).map(DVec3::from_slice))),
            finished_mesh: self.navmesh,
            tactics: !self.no_tactics,
            fill_solids: !self.hollow,
        }
    }
}
