//! Which spots or links a piece of markup speaks of.

use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::geometry::Bounds;
use crate::pathdata::{Link, Spot};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Choice {
    /// A mask of the kinds of spot, or of link.
    pub kinds: u32,
    pub scope: Scope,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Scope {
    /// A spot, or either end of a link, that is near a point.
    Near { point: DVec3, within: f64 },
    /// A link with an end near each point. If directed, it can be crossed from the first to the second.
    Between { from: DVec3, to: DVec3, within: f64, is_directed: bool },
    /// A spot, or either end of a link, that is in a prism.
    Inside(Prism),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Prism {
    /// Three or more corners, as x and z.
    pub outline: Vec<DVec2>,
    pub low: f64,
    pub high: f64,
}

impl Prism {
    pub(crate) fn edges(&self) -> impl Iterator<Item = [DVec2; 2]> {
        self.outline.iter().zip(self.outline.iter().cycle().skip(1)).map(|(&start, &end)| [start, end])
    }

    /// Where the outline crosses itself, what is enclosed twice is outside.
    pub(crate) fn contains(&self, point: DVec3) -> bool {
        let at = point.xz();
        let is_crossed =
            |&[a, b]: &[DVec2; 2]| (a.y > at.y) != (b.y > at.y) && ((b - a).perp_dot(at - a) > 0.0) == (b.y > a.y);
        (self.low..=self.high).contains(&point.y) && self.edges().filter(is_crossed).count() % 2 == 1
    }

    pub(crate) fn bounds(&self) -> Bounds {
        let (min, max) =
            self.outline.iter().fold((DVec2::MAX, DVec2::MIN), |(min, max), &at| (min.min(at), max.max(at)));
        Bounds { min: DVec3::new(min.x, self.low, min.y), max: DVec3::new(max.x, self.high, max.y) }
    }

    pub(crate) fn centre(&self) -> DVec3 {
        let Bounds { min, max } = self.bounds();
        min.midpoint(max)
    }

    /// `place` keeps the vertical upright.
    pub(crate) fn moved(&self, place: impl Fn(DVec3) -> DVec3) -> Self {
        let outline = self.outline.iter().map(|corner| place(DVec3::new(corner.x, 0.0, corner.y)).xz()).collect();
        Self { outline, low: place(DVec3::Y * self.low).y, high: place(DVec3::Y * self.high).y }
    }
}

impl Choice {
    pub(crate) fn has_spot(&self, spot: &Spot) -> bool {
        self.kinds & spot.kind.bit() != 0 && self.holds(spot.position)
    }

    pub(crate) fn has_link(&self, link: &Link) -> bool {
        let is_in_scope = match self.scope {
            Scope::Between { from, to, within, is_directed } => {
                let runs = |start: DVec3, end: DVec3| from.distance(start).max(to.distance(end)) <= within;
                runs(link.from, link.to) || (link.two_way || !is_directed) && runs(link.to, link.from)
            }
            _ => self.holds(link.from) || self.holds(link.to),
        };
        self.kinds & link.kind.bit() != 0 && is_in_scope
    }

    fn holds(&self, position: DVec3) -> bool {
        match &self.scope {
            Scope::Near { point, within } => point.distance(position) <= *within,
            Scope::Between { .. } => false,
            Scope::Inside(prism) => prism.contains(position),
        }
    }

    /// The one that is nearest to its centre, of the spots that it has.
    pub(crate) fn nearest<'a>(&self, spots: impl Iterator<Item = &'a Spot>) -> Option<&'a Spot> {
        let apart = |spot: &Spot| spot.position.distance(self.centre());
        spots.filter(|spot| self.has_spot(spot)).min_by(|a, b| apart(a).total_cmp(&apart(b)))
    }

    /// It holds each of its spots, and an end of each of its links.
    pub(crate) fn bounds(&self) -> Bounds {
        match self.scope {
            Scope::Near { point, within } | Scope::Between { from: point, within, .. } => {
                Bounds { min: point - within, max: point + within }
            }
            Scope::Inside(ref prism) => prism.bounds(),
        }
    }

    pub(crate) fn centre(&self) -> DVec3 {
        match self.scope {
            Scope::Near { point, .. } | Scope::Between { from: point, .. } => point,
            Scope::Inside(ref prism) => prism.centre(),
        }
    }
}
