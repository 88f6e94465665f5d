//! A brain's `sense` lines.

use crate::perception::{Hearing, Senses, Sight};
use crate::text::{Fields, Parsed, kdl};

const MAX_RANGE: f64 = 1e6;

pub(super) fn read<'a>(nodes: impl Iterator<Item = &'a kdl::Node>) -> Parsed<Senses> {
    let mut senses = Senses::default();
    for node in nodes {
        let mut fields = Fields::of(node);
        let kind = fields.argument("`sight` or `hearing`")?;
        let range = fields.number("range", 0.0..=MAX_RANGE)?;
        let is_repeated = match kind.text()? {
            "sight" => {
                let angle = fields.number("angle", 0.0..=360.0)?.unwrap_or(120.0);
                let memory = fields.number("memory", 0.0..=f64::INFINITY)?.unwrap_or(10.0);
                senses.sight.replace(Sight::new(range.unwrap_or(20.0), angle, memory)).is_some()
            }
            "hearing" => senses.hearing.replace(Hearing { range: range.unwrap_or(MAX_RANGE) }).is_some(),
            other => return Err(kind.span.unknown("sense", other, ["sight", "hearing"])),
        };
        fields.finish_leaf()?;
        if is_repeated {
            return Err(kind.span.problem("the brain already has this sense").remedy("keep one of the two"));
        }
    }
    Ok(senses)
}
