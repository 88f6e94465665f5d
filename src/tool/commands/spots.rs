//! `wits spots`

use std::path::PathBuf;

use glam::DVec3;
use serde_json::{Value, json};

use crate::pathdata::{Spot, SpotKind};
use crate::terrain::{Region, Terrain};
use crate::tool::console::{coordinates, counted, note, print};
use crate::tool::failure::{Failure, Result};
use crate::tool::flags::point;
use crate::tool::level;
use crate::tool::reach::{Reach, analysis_of};

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub(crate) struct Arguments {
    /// PathData, from `wits bake`
    file: PathBuf,
    /// Any of hide, vantage, camera, choke, cover, wall, ledge, obstacle and custom [default: all]
    #[arg(long, value_name = "KIND,...", value_delimiter = ',', value_parser = kind)]
    kind: Vec<SpotKind>,
    /// Keep only what can be reached from this point
    #[arg(long, value_name = "X,Y,Z", value_parser = point, allow_hyphen_values = true)]
    reachable_from: Option<DVec3>,
    /// Keep only so many of the best of each kind
    #[arg(long, value_name = "N")]
    best: Option<usize>,
    /// List the regions and the chokes that join them, in place of spots
    #[arg(long, conflicts_with_all = ["kind", "best"])]
    regions: bool,
    /// Print each as one JSON object
    #[arg(long)]
    json: bool,
}

fn kind(name: &str) -> std::result::Result<SpotKind, String> {
    SpotKind::named(name.trim())
        .ok_or_else(|| format!("the kinds are {}", SpotKind::ALL.map(SpotKind::name).join(", ")))
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let in_file = |failure: Failure| failure.in_file(&arguments.file);
    let data = level::load(&arguments.file)?;
    let terrain = analysis_of(&data).map_err(in_file)?;
    let reach = Reach::new(&data.only_size(0)?, arguments.reachable_from).map_err(in_file)?;
    let mut lines = Vec::new();
    if arguments.regions {
        let regions = terrain.regions().iter().filter(|region| reach.holds(region.centre));
        lines.extend(regions.map(|region| describe_region(region, &terrain, &reach)));
    } else {
        let is_wanted = |spot: &Spot| arguments.kind.is_empty() || arguments.kind.contains(&spot.kind);
        let mut spots: Vec<Spot> = terrain.spots().filter(|spot| is_wanted(spot) && reach.holds(spot.foot())).collect();
        spots.sort_by(|a, b| a.kind.cmp(&b.kind).then(b.score.total_cmp(&a.score)));
        let best = spots
            .chunk_by(|a, b| a.kind == b.kind)
            .flat_map(|own| own.iter().take(arguments.best.unwrap_or(usize::MAX)));
        lines.extend(best.map(|spot| describe(spot, &terrain)));
    }
    print(lines.iter().map(|line| if arguments.json { line.to_string() } else { plain(line) }))?;
    note(counted(lines.len(), if arguments.regions { "region" } else { "spot" }));
    Ok(())
}

fn short(value: impl Into<f64>, decimals: i32) -> f64 {
    let scale = libm::exp10(decimals.into());
    (value.into() * scale).round() / scale + 0.0
}

/// With only the fields that its kind has.
fn describe(spot: &Spot, terrain: &Terrain) -> Value {
    let mut fields = json!({
        "kind": spot.kind.name(),
        "position": coordinates(spot.position),
        "score": short(spot.score, 5),
        "facing": spot.facing.to_array().map(|part| short(part, 4)),
    });
    for (name, length) in [("width", spot.width), ("height", spot.height), ("range", spot.range)] {
        if length > 0.0 {
            fields[name] = short(length, 2).into();
        }
    }
    if spot.kind == SpotKind::Hide {
        fields["ways_out"] = spot.ways_out.into();
    }
    if spot.traits != 0 {
        let own = Spot::TRAIT_NAMES.iter().enumerate().filter(|(bit, _)| spot.has(1 << bit));
        fields["traits"] = own.map(|(_, &name)| name).collect();
    }
    if spot.tags != 0 {
        let own = terrain.tag_names().iter().filter(|name| spot.tags & terrain.tag(name) != 0);
        fields["tags"] = own.map(String::as_str).collect();
    }
    fields["id"] = format!("{:016x}", spot.id.to_bits()).into();
    fields
}

fn describe_region(region: &Region, terrain: &Terrain, reach: &Reach) -> Value {
    let own = terrain.passages().iter().filter(|passage| passage.regions.contains(&region.number));
    let chokes = own.map(|passage| {
        let to = passage.regions[usize::from(passage.regions[0] == region.number)];
        json!({"to": to, "position": coordinates(passage.position), "width": short(passage.width, 2)})
    });
    json!({
        "kind": "region",
        "position": region.centre.to_array().map(|part| short(part, 3)),
        "number": region.number,
        "area": short(region.area, 1),
        "island": reach.island_at(region.centre),
        "chokes": chokes.collect::<Value>(),
    })
}

fn plain(line: &Value) -> String {
    let field = |(name, value): (&String, &Value)| match name.as_str() {
        "kind" => format!("{:<8}", value.as_str().unwrap_or_default()),
        _ => format!("{} {}", name.replace('_', " "), value.to_string().replace(['"', '[', ']'], "")),
    };
    line.as_object().into_iter().flatten().map(field).collect::<Vec<_>>().join("  ")
}
