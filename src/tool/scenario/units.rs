//! Reads `unit` lines.

use super::read::whole;
use crate::navigation::{COST_LAYERS, UnitType};
use crate::pathdata::{LinkKind, MAX_AREA_TYPE, MAX_SIZES};
use crate::text::kdl::{Entry, Node};
use crate::text::{Fields, Parsed};
use crate::tool::settings::LINK_KINDS;

const TRAITS: [&str; 4] = ["cost", "ban", "minds", "links"];

pub(super) fn link_kinds() -> impl Iterator<Item = (&'static str, LinkKind)> + Clone {
    LINK_KINDS.into_iter().zip(LinkKind::ALL)
}

/// The `keys=` property. A file's numbers hold only 53 bits exactly.
pub(super) fn keys(fields: &mut Fields) -> Parsed<u64> {
    fields.property("keys").map_or(Ok(0), |keys| whole(keys, (1 << 53) - 1))
}

pub(super) fn read(node: &Node, fields: &mut Fields) -> Parsed<UnitType> {
    let mut unit = UnitType {
        size: fields.property("size").map_or(Ok(0), |size| whole(size, MAX_SIZES as u64 - 1))? as usize,
        keys: keys(fields)?,
        opens_doors: fields.property("opens_doors").map_or(Ok(true), Entry::flag)?,
        ..UnitType::default()
    };
    fields.finish()?;
    node.children.iter().try_for_each(|child| read_trait(child, &mut unit))?;
    Ok(unit)
}

fn read_trait(node: &Node, unit: &mut UnitType) -> Parsed<()> {
    let fields = &mut Fields::of(node);
    let area = |fields: &mut Fields| whole(fields.argument("an area type")?, MAX_AREA_TYPE.into());
    match &*node.name {
        "cost" => {
            let area = area(fields)? as usize;
            unit.area_costs[area] = fields.argument("a cost")?.number_in(1.0..=1000.0)? as f32;
        }
        "ban" => unit.area_costs[area(fields)? as usize] = f32::INFINITY,
        "minds" => {
            let layer = whole(fields.argument("a cost layer")?, COST_LAYERS as u64 - 1)? as usize;
            unit.layer_weights[layer] = fields.argument("a weight")?.number_in(0.0..=1000.0)? as f32;
        }
        "links" => {
            unit.link_kinds = 0;
            while let Some(kind) = fields.optional_argument() {
                unit.link_kinds |= kind.one_of("kind of link", link_kinds())?.bit();
            }
        }
        other => return Err(node.span.unknown("trait of a unit", other, TRAITS)),
    }
    fields.finish_leaf()
}
