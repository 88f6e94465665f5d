//! What became of the markup in one tile.

use glam::DVec3;

use super::Markup;
use crate::geometry::Bounds;
use crate::pathdata::{Link, Spot, SpotKind, TileKey};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Marks {
    pub key: TileKey,
    /// For each anchor within reach of this tile's ground.
    pub landings: Vec<Landing>,
    /// The centres of the areas that cover some of its ground, or did before they removed it.
    pub areas: Vec<DVec3>,
    /// The found links that start here and that a rule speaks of, as they were found.
    pub edited_links: Vec<Link>,
}

/// A point of the markup that wants ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Anchor {
    pub point: DVec3,
    pub reach: f64,
    /// Whether ground far below it will do, so long as it is in the point's own tile.
    pub is_aloft: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Landing {
    pub anchor: Anchor,
    /// The tile's nearest ground, at the height of the real floor.
    pub ground: DVec3,
}

impl Marks {
    pub(in crate::pathdata) fn memory(&self) -> usize {
        let lists =
            size_of_val(&self.landings[..]) + size_of_val(&self.areas[..]) + size_of_val(&self.edited_links[..]);
        size_of::<Self>() + lists
    }
}

impl Anchor {
    /// How far from the mesh a spot or a point of a route may be, in metres.
    pub(crate) const REACH: f64 = 1.0;

    pub(crate) fn at(point: DVec3) -> Self {
        Self { point, reach: Self::REACH, is_aloft: false }
    }

    pub(crate) fn of_spot(spot: &Spot) -> Self {
        match spot.kind {
            SpotKind::Camera => Self { point: spot.position, reach: Link::MAX_REACH.into(), is_aloft: true },
            _ => Self::at(spot.position),
        }
    }

    pub(crate) fn of_link(link: &Link) -> [Self; 2] {
        [link.from, link.to].map(|point| Self { reach: link.reach.into(), ..Self::at(point) })
    }

    /// Any tile that touches this box may give it ground.
    pub(crate) fn bounds(&self) -> Bounds {
        let reach = if self.is_aloft { 0.0 } else { self.reach };
        Bounds { min: self.point - reach, max: self.point + reach }
    }

    /// How ill some ground suits it: no more than its reach if it will do at all. Ground straight below or above suits it
    /// best, so that a spot does not slide down a slope.
    pub(crate) fn apart(&self, ground: DVec3) -> f64 {
        let (across, up) = ((self.point - ground).with_y(0.0).length(), self.point.y - ground.y);
        if self.is_aloft {
            across + if up > 0.0 { up / 32.0 } else { -up }
        } else if self.point.distance(ground) <= self.reach + 0.01 {
            0.9 * across + 0.2 * up.abs()
        } else {
            f64::INFINITY
        }
    }

    /// The nearest ground that these tiles give it.
    pub(crate) fn ground_in<'a>(&self, marks: impl Iterator<Item = &'a Marks>) -> Option<DVec3> {
        let own = marks.flat_map(|marks| &marks.landings).filter(|landing| landing.anchor == *self);
        own.map(|landing| landing.ground).min_by(|a, b| self.apart(*a).total_cmp(&self.apart(*b)))
    }
}

impl Markup {
    pub(crate) fn anchors(&self) -> impl Iterator<Item = Anchor> {
        let spots = self.spots.iter().map(|placed| Anchor::of_spot(&placed.spot));
        let routes = self.routes.iter().flat_map(|route| &route.points).map(|&point| Anchor::at(point));
        spots.chain(routes).chain(self.links.iter().flat_map(|placed| Anchor::of_link(&placed.link)))
    }
}
