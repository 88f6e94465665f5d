//! Whom an agent looks at: the enemies in its range and cone, a few each step.

use super::{AgentId, Grid, Presence};
use crate::geometry::DVec3;

/// The cone is measured as seen from above, so an agent sees up and down stairs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sight {
    pub range: f64,
    /// From edge to edge, in degrees.
    pub angle: f64,
    /// For how many seconds an enemy out of sight stays known.
    pub memory: f64,
    edge_cosine: f64,
}

/// The enemies to which an agent casts a ray in this step.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Looks {
    targets: [Option<AgentId>; Self::MOST],
}

impl Looks {
    /// One for the enemy that is being watched, and the rest for the others.
    pub(crate) const MOST: usize = 4;

    pub(crate) fn targets(&self) -> impl Iterator<Item = AgentId> {
        self.targets.into_iter().flatten()
    }
}

impl Sight {
    pub(crate) fn new(range: f64, angle: f64, memory: f64) -> Self {
        Self { range, angle, memory, edge_cosine: libm::cos((angle / 2.0).to_radians()) }
    }

    fn in_cone(&self, facing: DVec3, offset: DVec3) -> bool {
        let level = offset.with_y(0.0);
        self.angle >= 360.0 || facing.dot(level) >= self.edge_cosine * level.length()
    }

    /// Enemies take turns in the order of their ids, so that near, hidden ones cannot starve one in plain view.
    pub(crate) fn look(
        &self,
        viewer: &Presence,
        facing: DVec3,
        watched: Option<AgentId>,
        grid: &Grid,
        looks: &mut Looks,
    ) {
        let last = looks.targets().last().map_or(0, AgentId::to_bits);
        let turn = |id: AgentId| id.to_bits().wrapping_sub(last).wrapping_sub(1);
        *looks = Looks::default();
        grid.near(viewer.position, self.range, |other| {
            if !viewer.is_enemy_of(other) || !self.in_cone(facing, other.position - viewer.position) {
                return;
            }
            if watched == Some(other.id) {
                return looks.targets[0] = watched;
            }
            let mut waiting = other.id;
            for slot in &mut looks.targets[1..] {
                match slot {
                    None => return *slot = Some(waiting),
                    Some(held) if turn(waiting) < turn(*held) => std::mem::swap(held, &mut waiting),
                    Some(_) => {}
                }
            }
        });
    }
}
