//! What `require` and `score` can measure.

use super::influence::{Map, side};
use super::{Point, flag};
use crate::decision::nodes::prelude::*;
use crate::perception::Measure;
use crate::text::Fields;

/// Works out a measure's points, as the agent has them now.
pub(super) type Gauge = Box<dyn Fn(&mut Thinker) -> Measure + Send + Sync>;

const NAMES: [&str; 14] = [
    "distance",
    "walk",
    "lead",
    "height",
    "facing",
    "angle",
    "seen",
    "sees",
    "exposure",
    "influence",
    "quality",
    "ways_out",
    "tagged",
    "random",
];

pub(super) fn of_point(
    point: Point,
    measure: impl Fn(crate::geometry::DVec3) -> Measure + Send + Sync + 'static,
) -> Gauge {
    Box::new(move |thinker| measure(point.sample(thinker)))
}

pub(super) fn tagged(fields: &mut Fields) -> Parsed<Gauge> {
    let tag = fields.argument("a tag")?.text()?.to_owned();
    Ok(Box::new(move |thinker| Measure::Tagged { tags: thinker.game.battlefield().terrain.tag(&tag) }))
}

/// Reads a measure's name and its arguments.
pub(super) fn read<'a>(compiler: &mut Compiler<'a>, fields: &mut Fields<'a>) -> Parsed<Gauge> {
    let name = fields.argument("something to measure")?.one_of("measure", NAMES.map(|name| (name, name)))?;
    let mut point = |fields: &mut Fields<'a>, may_be_own: bool| {
        let entry = if may_be_own { fields.optional_argument() } else { Some(fields.argument("a position")?) };
        Point::read(compiler, entry)
    };
    let fixed = |measure: Measure| -> Gauge { Box::new(move |_| measure) };
    Ok(match name {
        "distance" => of_point(point(fields, true)?, |to| Measure::Distance { to }),
        "walk" => of_point(point(fields, true)?, |from| Measure::Walk { from }),
        "height" => of_point(point(fields, true)?, |above| Measure::Height { above }),
        "lead" => of_point(point(fields, false)?, |over| Measure::Lead { over }),
        "facing" => of_point(point(fields, false)?, |toward| Measure::Facing { toward }),
        "sees" => of_point(point(fields, false)?, |target| Measure::Sees { target }),
        "angle" => {
            let (at, from) = (point(fields, false)?, point(fields, true)?);
            Box::new(move |thinker| Measure::Angle { at: at.sample(thinker), from: from.sample(thinker) })
        }
        "seen" => {
            let (by, crouched) = (point(fields, false)?, flag(compiler, fields.property("crouched"), true)?);
            of_point(by, move |by| Measure::Seen { by, crouched })
        }
        "exposure" => fixed(Measure::Exposure { crouched: flag(compiler, fields.property("crouched"), true)? }),
        "influence" => {
            let (map, side) = (Map::named(compiler, fields.argument("an influence map")?)?, side(fields)?);
            Box::new(move |thinker| Measure::Influence { map: map.id(thinker), side })
        }
        "tagged" => tagged(fields)?,
        "quality" => fixed(Measure::Quality),
        "ways_out" => fixed(Measure::WaysOut),
        _ => fixed(Measure::Random),
    })
}
