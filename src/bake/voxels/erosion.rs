//! Keeps the floors whose centres are at least a radius from every cell that they cannot step into.
//!
//! The test is a true disc, taken apart by axis: sweeps along x find how near a wall is, which fixes how far along z
//! the disc around that wall reaches, and sweeps along z carry that reach. All follow links, so storeys stay apart.

use super::floors::{EAST, Floors, NONE, NORTH, SOUTH, WEST};

pub(super) fn erode(floors: &mut Floors, radius_cells: f64) {
    // How many cells along z are too near, counting from the row of a wall that is this many cells away along x.
    let reach_beside: [u8; 256] = std::array::from_fn(|x| {
        let gap = |cells: usize| (cells as f64 - 0.5).max(0.0);
        (0..).take_while(|&z| gap(x) * gap(x) + gap(z) * gap(z) < radius_cells * radius_cells).count() as u8
    });
    let reach_ahead = reach_beside[0].saturating_sub(1);
    let links = &floors.links;
    let mut to_wall = vec![0u8; links.len()];
    let one_further = |to_wall: &[u8], link: u32| to_wall.get(link as usize).map_or(1, |cells| cells.saturating_add(1));
    for (index, link) in links.iter().enumerate() {
        to_wall[index] = one_further(&to_wall, link[WEST]);
    }
    let mut reach = vec![0u8; links.len()];
    let carried = |reach: &[u8], link| if link == NONE { reach_ahead } else { reach[link as usize].saturating_sub(1) };
    for (index, link) in links.iter().enumerate().rev() {
        to_wall[index] = to_wall[index].min(one_further(&to_wall, link[EAST]));
        reach[index] = reach_beside[usize::from(to_wall[index])].max(carried(&reach, link[SOUTH]));
    }
    for (index, (link, kept)) in links.iter().zip(&mut floors.kept).enumerate() {
        reach[index] = reach[index].max(carried(&reach, link[NORTH]));
        *kept &= reach[index] == 0;
    }
}
