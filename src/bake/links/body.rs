//! Whether there is room for the body along a leap, which is taken as straight up, straight across and straight down.
//! The body is an upright cylinder, and a cell is solid all over at the heights of its spans.

use glam::{DVec2, IVec2};

use super::{Site, Spot};
use crate::bake::voxels::Span;
use crate::geometry::lattice::{ceil, nearest_on_segment};

/// The least height, from `feet` up, at which the body fits over a cell with `spare` millimetres above its head.
pub(super) fn over(site: Site, cell: IVec2, mut feet: i32, spare: i32) -> i32 {
    for &Span { low, high, .. } in site.columns.spans_in((cell.y * site.floors.window.side + cell.x) as usize) {
        if high > feet && low < feet + site.rules.height + spare {
            feet = high;
        }
    }
    feet
}

/// The least height at which the feet can cross from one spot to the other, if the body also has room to get up to it
/// and down from it, and to rise as far as `apex`.
pub(super) fn clearance(site: Site, from: Spot, to: Spot, apex: i32) -> Option<i32> {
    let (start, end) = (site.height(from), site.height(to));
    let (path, highest) = (cells_near(site, from.cell, to.cell), start + site.abilities.lift + site.rules.climb);
    let mut feet = start.max(end);
    loop {
        let raised = path.iter().fold(feet, |feet, &cell| over(site, cell, feet, (apex - feet).max(0)));
        if raised > highest {
            return None;
        }
        if std::mem::replace(&mut feet, raised) == raised {
            break;
        }
    }
    let has_shaft = |spot: Spot| {
        // As in walking, the ground round the feet may be a step higher than they are.
        let knees = site.height(spot) + site.rules.climb;
        let is_clear = |&cell: &IVec2| over(site, cell, knees, feet.max(apex) - knees) == knees;
        cells_near(site, spot.cell, spot.cell).iter().all(is_clear)
    };
    (has_shaft(from) && has_shaft(to)).then_some(feet)
}

/// The cells that the body touches as its centre goes from the middle of one cell to that of another.
fn cells_near(site: Site, from: IVec2, to: IVec2) -> Vec<IVec2> {
    // Even a body of no width must not slip between two cells that meet at a corner.
    let radius = site.rules.radius_cells.max(0.01);
    let (min, max) = (from.min(to) - ceil(radius), from.max(to) + ceil(radius));
    let end = (to - from).as_dvec2();
    let is_touched = |cell: &IVec2| {
        let centre = (cell - from).as_dvec2();
        let off_line = nearest_on_segment(DVec2::ZERO, end, centre).distance(centre);
        off_line < radius + 0.5 || off_line < radius + 0.71 && distance_to_square(end, centre) < radius
    };
    (min.y..=max.y).flat_map(|z| (min.x..=max.x).map(move |x| IVec2::new(x, z))).filter(is_touched).collect()
}

/// From the segment between the origin and `end` to the cell at `centre`.
fn distance_to_square(end: DVec2, centre: DVec2) -> f64 {
    let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)].map(|(x, z)| centre + DVec2::new(x, z));
    let straddles = [1.0, -1.0].iter().all(|side| corners.iter().any(|&corner| end.perp_dot(corner) * side > 0.0));
    if straddles && (0.0..=end.length_squared()).contains(&centre.dot(end)) {
        return 0.0;
    }
    let from_corners = corners.map(|corner| nearest_on_segment(DVec2::ZERO, end, corner).distance(corner));
    let from_ends = [DVec2::ZERO, end].map(|point| point.distance(point.clamp(corners[0], corners[2])));
    from_corners.into_iter().chain(from_ends).fold(f64::MAX, f64::min)
}
