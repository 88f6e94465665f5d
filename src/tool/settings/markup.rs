//! The waypoints and links of a settings file.

use std::collections::BTreeMap;

use glam::DVec3;

use crate::bake::Level;
use crate::pathdata::{Link, LinkKind, MAX_DISTANCE};
use crate::text::kdl::{Entry, Value};
use crate::text::{Fields, Parsed};

/// At the index of each kind's number.
pub(crate) const LINK_KINDS: [&str; 8] = ["walk", "jump", "drop", "vault", "ladder", "teleport", "ride", "custom"];

#[derive(Clone, Default)]
pub(crate) struct Markup {
    waypoints: Vec<DVec3>,
    names: BTreeMap<String, DVec3>,
    links: Vec<Link>,
}

impl Markup {
    /// As in `waypoint gate 4 0 2`. The name may be left out.
    pub(super) fn read_waypoint(&mut self, fields: &mut Fields) -> Parsed<()> {
        let mut first = fields.argument("a position: x y z")?;
        let name = first.text().ok().map(|name| (name, first.span));
        if name.is_some() {
            first = fields.argument("a position: x y z")?;
        }
        let position = point(first, fields)?;
        if let Some((name, span)) = name
            && self.names.insert(name.to_owned(), position).is_some()
        {
            return Err(span.problem(format!("there is already a waypoint named `{name}`")));
        }
        self.waypoints.push(position);
        Ok(())
    }

    /// As in `link gate 9 4 2 kind=ladder two-way=#true`.
    pub(super) fn read_link(&mut self, fields: &mut Fields) -> Parsed<()> {
        let (from, to) = (self.end(fields)?, self.end(fields)?);
        self.links.push(link_between(from, to, fields)?);
        Ok(())
    }

    fn end(&self, fields: &mut Fields) -> Parsed<DVec3> {
        let first = fields.argument("two ends, each x y z or the name of a waypoint above it")?;
        let Value::Text(name) = &first.value else { return point(first, fields) };
        let unknown = || first.span.unknown("waypoint", name, self.names.keys().map(String::as_str));
        self.names.get(name).copied().ok_or_else(unknown)
    }

    pub(crate) fn add_to(&self, level: &mut Level) -> crate::error::Result<()> {
        self.waypoints.iter().try_for_each(|&waypoint| level.add_waypoint(waypoint))?;
        self.links.iter().try_for_each(|&link| level.add_link(link))
    }

    pub(super) fn followed_by(mut self, later: &Self) -> Self {
        self.waypoints.extend(&later.waypoints);
        self.links.extend(&later.links);
        self
    }
}

/// A link with the properties that its node gives.
pub(crate) fn link_between(from: DVec3, to: DVec3, fields: &mut Fields) -> Parsed<Link> {
    let kind =
        fields.property("kind").map(|kind| kind.one_of("kind of link", LINK_KINDS.into_iter().zip(LinkKind::ALL)));
    let mut link = Link::new(from, to, kind.transpose()?.unwrap_or_default());
    for (name, flag) in [("two-way", &mut link.two_way), ("enabled", &mut link.enabled)] {
        *flag = fields.property(name).map_or(Ok(*flag), Entry::flag)?;
    }
    for (name, value, most) in [
        ("cost", &mut link.cost, Link::MAX_COST),
        ("reach", &mut link.reach, Link::MAX_REACH),
        ("max-radius", &mut link.max_radius, 100.0),
    ] {
        *value = fields.number(name, 0.0..=most.into())?.map_or(*value, |given| given as f32);
    }
    for (name, value) in [("keys", &mut link.keys), ("user-data", &mut link.user_data)] {
        *value = fields.property(name).map_or(Ok(0), whole_number)?;
    }
    Ok(link)
}

fn point(x: &Entry, fields: &mut Fields) -> Parsed<DVec3> {
    let coordinate = |entry: &Entry| entry.number_in(-MAX_DISTANCE..=MAX_DISTANCE);
    let mut next = || coordinate(fields.argument("three numbers for each position: x y z")?);
    Ok(DVec3::new(coordinate(x)?, next()?, next()?))
}

/// A file's numbers hold only 53 bits exactly.
fn whole_number(entry: &Entry) -> Parsed<u64> {
    let number = entry.number_in(0.0..=((1u64 << 53) - 1) as f64)?;
    if number.fract() == 0.0 { Ok(number as u64) } else { Err(entry.span.problem("expected a whole number")) }
}
