//! `remove`, `move` and `tag`. Each acts at once on what was placed before it, and leaves a rule for what the bake finds.

use glam::DVec3;

use super::places::{link_change, plain_spot};
use super::values::{in_reach, whole};
use super::{LINK_KINDS, Statement, Written};
use crate::bake::links::EFFORT;
use crate::pathdata::markup::{Choice, LinkChange, PlacedLink, PlacedSpot, Rule, Scope, SpotChange, SpotMove};
use crate::pathdata::{Link, LinkKind, MAX_DISTANCE, Spot, SpotKind};
use crate::text::Parsed;
use crate::text::kdl::Entry;

#[derive(Clone, Copy)]
enum Thing {
    Spot,
    Link,
    Area,
    Route,
}

const THINGS: [(&str, Thing); 6] = [
    ("spot", Thing::Spot),
    ("spots", Thing::Spot),
    ("link", Thing::Link),
    ("links", Thing::Link),
    ("area", Thing::Area),
    ("route", Thing::Route),
];

/// Where among the items the one is that an entry names.
fn place_of<T>(items: &[Written<T>], name_of: fn(&T) -> &str, what: &str, entry: &Entry) -> Parsed<usize> {
    entry.one_of(what, items.iter().map(|written| name_of(&written.item)).zip(0..))
}

impl Statement<'_, '_> {
    pub(super) fn edit(&mut self) -> Parsed<()> {
        let thing = self.fields.argument("what to edit: spot, link, area or route")?.one_of("thing to edit", THINGS)?;
        match (self.node.name.as_str(), thing) {
            ("move", Thing::Spot) => self.move_spot(),
            ("move", Thing::Link) => self.move_link(),
            (verb, Thing::Spot) => self.edit_spots(verb == "tag"),
            (verb, Thing::Link) => self.edit_links(verb == "tag"),
            (verb, Thing::Area) => self.edit_area(verb),
            (verb, Thing::Route) => self.edit_route(verb),
        }
    }

    fn within(&mut self) -> Parsed<f64> {
        Ok(self.fields.number("within", 0.0..=MAX_DISTANCE)?.unwrap_or(1.0))
    }

    fn area_named(&self, entry: &Entry) -> Parsed<usize> {
        place_of(&self.draft.areas, |area| &area.name, "area", entry)
    }

    /// `in=AREA`, or a position.
    fn scope(&mut self) -> Parsed<Scope> {
        Ok(match self.fields.property("in") {
            Some(name) => Scope::Inside(self.draft.areas[self.area_named(name)?].item.prism.clone()),
            None => Scope::Near { point: self.point("a position, or `in=` and an area")?, within: self.within()? },
        })
    }

    fn check_has_effect(&mut self, has_effect: bool) -> Parsed<()> {
        // A misspelt property is the likelier mistake.
        self.fields.finish()?;
        let nothing = || self.node.span.problem("this changes nothing").remedy("add a property, as in `tags=sniper`");
        has_effect.then_some(()).ok_or_else(nothing)
    }

    fn spot_change(&mut self) -> Parsed<SpotChange> {
        Ok(SpotChange { tags: self.tags()?, score: self.size("score", 1.0)? })
    }

    fn edit_spots(&mut self, is_tagging: bool) -> Parsed<()> {
        let kinds = self.mask("kind", "kind of spot", &SpotKind::ALL.map(SpotKind::name))?.unwrap_or(u32::MAX);
        let choice = Choice { kinds, scope: self.scope()? };
        let change = is_tagging.then(|| self.spot_change()).transpose()?;
        self.check_has_effect(change != Some(SpotChange::default()))?;
        let mut is_satisfied = false;
        for mut written in std::mem::take(&mut self.draft.spots) {
            let PlacedSpot { spot, moved } = &mut written.item;
            if choice.has_spot(spot) {
                is_satisfied = true;
                let Some(change) = change else {
                    // What was moved here must not come back where it was found.
                    let rule = moved.take().map(|moved| self.written(Rule { choice: moved.source, change: None }));
                    self.draft.spot_rules.extend(rule);
                    continue;
                };
                *spot = change.applied_to(*spot);
                moved.iter_mut().for_each(|moved| moved.keeps_score &= change.score.is_none());
            }
            self.draft.spots.push(written);
        }
        self.draft.spot_rules.push(Written { is_satisfied, ..self.written(Rule { choice, change }) });
        Ok(())
    }

    fn move_spot(&mut self) -> Parsed<()> {
        let node = self.node;
        let needs = |what: &str| node.span.problem(format!("`move spot` needs {what}"));
        let scope = Scope::Near { point: self.point("the spot's position")?, within: self.within()? };
        let (kind, to, change) = (self.spot_kind()?, self.vector_property("to")?, self.spot_change()?);
        let kind = kind.ok_or_else(|| needs("`kind`, as spots of several kinds can share a place"))?;
        let to = to.ok_or_else(|| needs("a place to go, as in `to=\"4 0 2\"`"))?;
        let (source, facing) = (Choice { kinds: kind.bit(), scope }, self.facing(kind, to)?);

        let nearest = source.nearest(self.draft.spots.iter().map(|placed| &placed.item.spot));
        let place = self.draft.spots.iter().position(|placed| Some(&placed.item.spot) == nearest);
        let PlacedSpot { spot, mut moved } = match place {
            Some(place) => self.draft.spots.remove(place).item,
            None => {
                let rules_before = self.draft.spot_rules.len() as u32;
                let moved = SpotMove { source, rules_before, keeps_facing: true, keeps_score: true };
                PlacedSpot { spot: plain_spot(kind, to), moved: Some(moved) }
            }
        };
        if let Some(moved) = &mut moved {
            moved.keeps_facing &= facing.is_none();
            moved.keeps_score &= change.score.is_none();
        }
        let spot = change.applied_to(Spot { position: to, facing: facing.unwrap_or(spot.facing), ..spot });
        self.draft.spots.push(self.written(PlacedSpot { spot, moved }));
        Ok(())
    }

    fn link_kinds(&mut self) -> Parsed<u32> {
        Ok(self.mask("kind", "kind of link", &LINK_KINDS)?.unwrap_or(u32::MAX))
    }

    fn link_change(&mut self) -> Parsed<LinkChange> {
        Ok(LinkChange { tags: self.tags()?, ..link_change(&mut self.fields)? })
    }

    fn edit_links(&mut self, is_tagging: bool) -> Parsed<()> {
        let mut scope = self.scope()?;
        if let Scope::Near { point: from, within } = scope
            && let Some(to) = self.optional_point()?
        {
            scope = Scope::Between { from, to, within, is_directed: false };
        }
        let choice = Choice { kinds: self.link_kinds()?, scope };
        let change = is_tagging.then(|| self.link_change()).transpose()?;
        self.check_has_effect(change != Some(LinkChange::default()))?;
        let mut is_satisfied = false;
        self.draft.links.retain_mut(|Written { item: placed, .. }| {
            let is_chosen = choice.has_link(&placed.link);
            is_satisfied |= is_chosen;
            if let Some(change) = change.filter(|_| is_chosen) {
                (placed.link, placed.tags) = (change.applied_to(placed.link), placed.tags | change.tags);
            }
            !is_chosen || is_tagging
        });
        self.draft.link_rules.push(Written { is_satisfied, ..self.written(Rule { choice, change }) });
        Ok(())
    }

    fn move_link(&mut self) -> Parsed<()> {
        let what = "the link's two ends, as they are now";
        let (from, to, kinds) = (self.point(what)?, self.point(what)?, self.link_kinds()?);
        let choice = Choice { kinds, scope: Scope::Between { from, to, within: self.within()?, is_directed: true } };
        let (new_from, new_to, change) =
            (self.vector_property("from")?, self.vector_property("to")?, self.link_change()?);
        self.fields.finish()?;
        if new_from.or(new_to).is_none() {
            return Err(self
                .node
                .span
                .problem("`move link` needs a new end, as in `from=\"4 0 2\"` or `to=\"4 3 2\"`"));
        }
        let mut placed = match self.draft.links.iter().position(|placed| choice.has_link(&placed.item.link)) {
            Some(place) => self.draft.links.remove(place).item,
            None => {
                // Until the bake finds it, it is of the first kind that was named.
                let kind = LinkKind::ALL.into_iter().find(|kind| kinds != u32::MAX && kinds & kind.bit() != 0);
                let link = Link::new(from, to, kind.unwrap_or(LinkKind::Jump));
                self.draft.link_rules.push(self.written(Rule { choice: choice.clone(), change: None }));
                PlacedLink { link: Link { cost: link.cost + EFFORT, ..link }, tags: 0, source: Some(choice) }
            }
        };
        let old = placed.link;
        let is_reversed = old.from.distance(from) + old.to.distance(to) > old.to.distance(from) + old.from.distance(to);
        let (new_from, new_to) = if is_reversed && old.two_way { (new_to, new_from) } else { (new_from, new_to) };
        let (from, to) = (new_from.unwrap_or(old.from), new_to.unwrap_or(old.to));
        let longer = if old.kind == LinkKind::Teleport { 0.0 } else { from.distance(to) - old.from.distance(old.to) };
        let cost = (old.cost + longer as f32).clamp(0.0, Link::MAX_COST);
        (placed.link, placed.tags) = (change.applied_to(Link { from, to, cost, ..old }), placed.tags | change.tags);
        self.draft.links.push(self.written(placed));
        Ok(())
    }

    /// How far `by=` moves something.
    fn shift(&mut self) -> Parsed<(DVec3, &Entry)> {
        let missing = self.node.span.problem("`move` needs to know how far, as in `by=\"2 0 0\"`");
        self.vector_property("by")?.zip(self.fields.property("by")).ok_or(missing)
    }

    fn edit_area(&mut self, verb: &str) -> Parsed<()> {
        let (_, name) = self.name()?;
        let place = self.area_named(name)?;
        let mut area = self.draft.areas[place].clone();
        match verb {
            "remove" => {
                self.draft.areas.remove(place);
                return Ok(());
            }
            "move" => {
                let (by, entry) = self.shift()?;
                area.item.prism = area.item.prism.moved(|point| point + by);
                in_reach(area.item.prism.centre(), entry)?;
                area.origin = self.origin.to_owned();
            }
            _ => {
                let (tags, ground) = (self.tags()?, self.ground()?);
                self.check_has_effect(tags != 0 || ground.is_some())?;
                (area.item.tags, area.item.ground) = (area.item.tags | tags, ground.or(area.item.ground));
            }
        }
        self.draft.areas[place] = area;
        Ok(())
    }

    fn edit_route(&mut self, verb: &str) -> Parsed<()> {
        let (_, name) = self.name()?;
        let place = place_of(&self.draft.routes, |route| &route.name, "route", name)?;
        let mut route = self.draft.routes[place].clone();
        let points = &mut route.item.points;
        let point = if verb == "tag" { None } else { self.fields.property("point") };
        let index = |entry: &Entry| {
            entry
                .number_in(1.0..=points.len() as f64)
                .and_then(|_| whole(entry, u32::MAX.into()))
                .map(|n| n as usize - 1)
        };
        match (verb, point.map(index).transpose()?) {
            ("remove", None) => {
                self.draft.routes.remove(place);
                return Ok(());
            }
            ("remove", Some(_)) if points.len() == 2 => return Err(name.span.problem("a route must keep two points")),
            ("remove", Some(index)) => _ = points.remove(index),
            ("move", Some(index)) => {
                let missing = self.node.span.problem("`move` needs a place for the point, as in `to=\"4 0 2\"`");
                points[index] = self.vector_property("to")?.ok_or(missing)?;
            }
            ("move", None) => {
                let (by, entry) = self.shift()?;
                points.iter_mut().try_for_each(|point| in_reach(*point + by, entry).map(|moved| *point = moved))?;
            }
            _ => {
                let tags = self.tags()?;
                self.check_has_effect(tags != 0)?;
                route.item.tags |= tags;
            }
        }
        if verb == "move" {
            route.origin = self.origin.to_owned();
        }
        self.draft.routes[place] = route;
        Ok(())
    }
}
