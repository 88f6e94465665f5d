//! Short walks over the cells: in a straight line, and round whatever a leap would cross.

use glam::IVec2;

use super::leap::Leap;
use super::{Site, Spot};
use crate::bake::voxels::{EAST, NORTH, SOUTH, WEST};
use crate::search::Queue;

/// A walk is about as short as a leap if it is at most this many times as long, and a metre more.
const ROUNDABOUT: f64 = 2.0;

/// Where a straight walk to a cell ends, if there is footing all the way. It may go nearer to walls than the mesh does.
pub(super) fn walk_straight(site: Site, from: Spot, to: IVec2) -> Option<Spot> {
    let (mut at, whole) = (from, (to - from.cell).abs());
    while at.cell != to {
        let left = to - at.cell;
        let along_x =
            left.y == 0 || left.x != 0 && (2 * left.x.abs() - 1) * whole.y >= (2 * left.y.abs() - 1) * whole.x;
        let [x, z] = [if left.x > 0 { EAST } else { WEST }, if left.y > 0 { SOUTH } else { NORTH }];
        at = site.step(at, if along_x { x } else { z })?;
    }
    Some(at)
}

#[derive(Default)]
pub(super) struct Walker {
    /// For each floor, the search that last reached it, and in how many cells.
    reached: Vec<(u32, f32)>,
    search: u32,
    spots: Vec<Spot>,
}

impl Walker {
    /// Whether the mesh joins a leap's ends by a way about as short, and close beside it. This is A*.
    pub(super) fn goes_round(&mut self, site: Site, &Leap { from, to, .. }: &Leap) -> bool {
        let length = site.position(from).distance(site.position(to));
        let longest = ((ROUNDABOUT * length + 1.0) / site.rules.grid.cell()) as f32;
        let beside = site.abilities.spacing;
        let (min, max) = (from.cell.min(to.cell) - beside, from.cell.max(to.cell) + beside);
        let step = |at: Spot, direction: usize| {
            site.step(at, direction).filter(|&next| site.is_kept(next) && next.cell == next.cell.clamp(min, max))
        };
        self.reached.resize(site.floors.all.len(), (0, 0.0));
        self.search += 1;
        self.reached[from.floor as usize] = (self.search, 0.0);
        self.spots.clear();
        self.spots.push(from);
        let mut queue = Queue::default();
        queue.push(0.0, 0);
        while let Some((_, index)) = queue.pop() {
            let at = self.spots[index as usize];
            if at == to {
                return true;
            }
            let walked = self.reached[at.floor as usize].1;
            for direction in 0..4 {
                let Some(ahead) = step(at, direction) else { continue };
                let slanting = step(ahead, (direction + 1) % 4).map(|next| (next, walked + std::f32::consts::SQRT_2));
                for (next, walked) in [(ahead, walked + 1.0)].into_iter().chain(slanting) {
                    let least = walked + (next.cell.distance_squared(to.cell) as f32).sqrt();
                    let reached = &mut self.reached[next.floor as usize];
                    if least <= longest && (reached.0 != self.search || walked < reached.1 - 1e-3) {
                        *reached = (self.search, walked);
                        queue.push(least, self.spots.len() as u32);
                        self.spots.push(next);
                    }
                }
            }
        }
        false
    }
}
