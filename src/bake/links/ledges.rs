//! The cells on the mesh's edge, and which way each looks out.

use glam::{DVec2, IVec2};

use super::{Site, Spot};

pub(super) struct Ledge {
    pub spot: Spot,
    /// Of length one.
    pub outward: DVec2,
    /// Which of two like leaps is kept: the lesser. It is the same in every window.
    pub rank: (i32, [i32; 2], i32),
}

/// The first cell of each square that bears on the tile. Squares are anchored at the world's origin.
pub(super) fn squares(site: Site) -> impl Iterator<Item = IVec2> {
    let (window, spacing) = (site.floors.window, site.abilities.spacing);
    let near = window.margin - site.abilities.ledge_margin();
    let along =
        move |origin: i32| (near - (origin + near).rem_euclid(spacing)..window.side - near).step_by(spacing as usize);
    along(window.z).flat_map(move |z| along(window.x).map(move |x| IVec2::new(x, z)))
}

/// A square's ledges, from its centre outward.
pub(super) fn in_square(site: Site, first: IVec2) -> Vec<Ledge> {
    let spacing = site.abilities.spacing;
    let cells = (0..spacing).flat_map(|z| (0..spacing).map(move |x| first + IVec2::new(x, z)));
    let is_on_edge = |&spot: &Spot| {
        site.is_kept(spot) && (0..4).any(|direction| !site.step(spot, direction).is_some_and(|next| site.is_kept(next)))
    };
    let ledge = |spot: Spot| {
        let off_centre = (2 * (spot.cell - first) + 1 - spacing).length_squared();
        let rank = (off_centre, (site.origin() + spot.cell).to_array(), site.height(spot));
        Some(Ledge { spot, outward: outward(site, spot)?, rank })
    };
    let mut ledges: Vec<Ledge> =
        cells.flat_map(|cell| site.spots_in(cell)).filter(is_on_edge).filter_map(ledge).collect();
    ledges.sort_unstable_by_key(|ledge| ledge.rank);
    ledges
}

/// Away from the middle of the mesh that is nearby, which smooths over the steps of a slanting edge.
fn outward(site: Site, spot: Spot) -> Option<DVec2> {
    let reach = site.abilities.outlook;
    let onward = move |from: Spot, direction: usize| {
        let spots = std::iter::successors(site.step(from, direction), move |&at| site.step(at, direction));
        spots.take(reach as usize)
    };
    let line =
        move |through: Spot, axis: usize| onward(through, axis).chain(onward(through, axis + 2)).chain([through]);
    let mut sum = IVec2::ZERO;
    for axis in 0..2 {
        line(spot, axis).flat_map(|middle| line(middle, 1 - axis)).for_each(|near| {
            let offset = spot.cell - near.cell;
            sum += offset * i32::from(site.is_kept(near) && offset.length_squared() <= reach * (reach + 1));
        });
    }
    // A strip of mesh one cell wide has no middle to lean away from, so it looks out of its first open side.
    let open_side = || (0..4).find(|&side| !site.step(spot, side).is_some_and(|next| site.is_kept(next)));
    sum.as_dvec2().try_normalize().or_else(|| open_side().map(|side| [DVec2::X, DVec2::Y, -DVec2::X, -DVec2::Y][side]))
}
