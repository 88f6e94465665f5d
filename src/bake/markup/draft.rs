//! A level's markup as it is gathered, with where each piece was written.

use std::collections::BTreeMap;

use glam::DVec3;

use crate::bake::Level;
use crate::error::Result;
use crate::pathdata::markup::{LinkChange, Markup, PlacedLink, PlacedSpot, Rule, SpotChange};
use crate::pathdata::{MarkedArea, MarkedRoute};
use crate::text::{Source, decode, kdl};

#[derive(Clone, Debug, Default)]
pub(crate) struct Draft {
    pub(super) tag_names: Vec<String>,
    pub(in crate::bake) waypoints: Vec<DVec3>,
    pub(super) named_points: BTreeMap<String, DVec3>,
    pub(super) spots: Vec<Written<PlacedSpot>>,
    pub(super) links: Vec<Written<PlacedLink>>,
    pub(super) areas: Vec<Written<MarkedArea>>,
    pub(super) routes: Vec<Written<MarkedRoute>>,
    pub(super) spot_rules: Vec<Written<Rule<SpotChange>>>,
    pub(super) link_rules: Vec<Written<Rule<LinkChange>>>,
}

#[derive(Clone, Debug)]
pub(super) struct Written<T> {
    pub item: T,
    /// A file and a line. It stays out of the PathData, whose bytes must not depend on where files are.
    pub origin: String,
    /// For a rule: whether it need not match anything that the bake finds, as it has had an effect already.
    pub is_satisfied: bool,
}

impl Draft {
    pub(in crate::bake) fn markup(&self) -> Markup {
        fn items<T: Clone>(written: &[Written<T>]) -> Vec<T> {
            written.iter().map(|written| written.item.clone()).collect()
        }
        Markup {
            tag_names: self.tag_names.clone(),
            spots: items(&self.spots),
            links: items(&self.links),
            areas: items(&self.areas),
            routes: items(&self.routes),
            spot_rules: items(&self.spot_rules),
            link_rules: items(&self.link_rules),
        }
    }
}

impl Level {
    /// Adds the statements of a markup file, which may edit those of any added before it. Its positions are metres with
    /// Y up. Errors and warnings call it by `file_name`, and give the line.
    pub fn add_markup(&mut self, file_name: &str, bytes: &[u8]) -> Result<()> {
        let (source, mut draft) = (Source { name: file_name, text: &decode(bytes) }, self.markup.clone());
        draft.read_file(source, &kdl::parse(source.text).map_err(|problem| source.error(problem))?)?;
        self.markup = draft;
        Ok(())
    }
}
