//! Reading a flood's distances at any point of a polygon, from those at the ends of its portals.

use crate::geometry::lattice::Point;
use crate::navigation::funnel::length;

/// A point's place relative to a portal of its polygon.
pub(super) struct View {
    width: f32,
    per_width: f32,
    /// Along the portal from its left end, and away from it.
    along: f32,
    away: f32,
    to_ends: [f32; 2],
}

impl View {
    pub(super) fn new([left, right]: [Point; 2], point: Point) -> Self {
        let (portal, offset, width) = (right.plan() - left.plan(), point.plan() - left.plan(), left.distance(right));
        let (along, away) = (portal.dot(offset) / width, portal.perp_dot(offset) / width);
        Self {
            width: width as f32,
            per_width: 1.0 / width as f32,
            along: along as f32,
            away: away as f32,
            to_ends: [left, right].map(|end| length(end, point)),
        }
    }

    /// The distance to something behind the portal, from its distances to the portal's ends. Those two fix a point
    /// from which it seems to come; that is exact when both ends are reached round the same corner.
    #[inline]
    pub(super) fn distance(&self, [left, right]: [f32; 2]) -> f32 {
        let along = ((left - right) * (left + right) * self.per_width + self.width) * 0.5;
        let behind = ((left - along) * (left + along)).max(0.0).sqrt();
        let (aside, ahead) = (self.along - along, self.away + behind);
        // Where the straight line crosses the portal, times `ahead`.
        let crossing = along * ahead + aside * behind;
        let straight = (aside * aside + ahead * ahead).sqrt();
        let [by_left, by_right] = [left + self.to_ends[0], right + self.to_ends[1]];
        let round_an_end = if by_left < by_right { by_left } else { by_right };
        // No branch, so that the compiler can take several gates at a time.
        if (crossing > 0.0) & (crossing < self.width * ahead) & (straight < round_an_end) {
            straight
        } else {
            round_an_end
        }
    }
}
