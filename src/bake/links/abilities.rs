//! What an agent can do, in cells and millimetres, and how far that makes a tile look.

use crate::bake::rules::{exact, millimetres};
use crate::error::{Error, Result};
use crate::geometry::lattice::{ceil, round};
use crate::pathdata::{AgentSize, Link};

/// The longest jump, in cells.
const MAX_JUMP_CELLS: f64 = 128.0;
/// The metres between links along a ledge, for an agent of a person's size or less. A wider one gets five radii.
const SPACING: f64 = 2.0;
const MAX_SPACING_CELLS: i32 = 64;

pub(in crate::bake) struct Abilities {
    /// The millimetres that it can lift its feet, and that it can fall.
    pub(super) lift: i32,
    pub(super) fall: i32,
    /// The widest gap that it jumps, in cells.
    pub(super) gap: f64,
    /// The widest stretch without footing that it crosses as it goes up, down or over something, in cells.
    pub(super) stride: f64,
    /// The most cells from the mesh's edge to the ground's, and from one end of a link to the other.
    pub(super) brink: i32,
    pub(super) span: i32,
    /// The side of the squares, in cells. A walk round is looked for this far to each side of a link, too.
    pub(super) spacing: i32,
    /// The cells round a ledge that show which way it faces.
    pub(super) outlook: i32,
    /// How far the mesh's outline and heights may be from an end's cell, in metres.
    pub(super) link_reach: f32,
}

impl Abilities {
    /// Nothing for an agent that only walks.
    pub(in crate::bake) fn new(agent: &AgentSize, cell: f64, radius_cells: f64) -> Result<Option<Self>> {
        let AgentSize { radius, height, climb, jump_height, jump_distance, drop, .. } = *agent;
        if jump_height == 0.0 && jump_distance == 0.0 && drop == 0.0 {
            return Ok(None);
        }
        let gap = exact(jump_distance) / cell;
        if gap > MAX_JUMP_CELLS {
            return Err(Error::limit(format!(
                "jump_distance is {jump_distance}, which is more than {MAX_JUMP_CELLS} cells of {cell}; use a larger cell"
            )));
        }
        let (stride, brink) = (2.0 * radius_cells + 3.0, ceil(radius_cells * 1.5) + 3);
        Ok(Some(Self {
            lift: millimetres(jump_height.max(climb)),
            fall: millimetres(drop.max(jump_height).max(climb)),
            gap,
            stride,
            brink,
            span: ceil(gap.max(stride)) + 2 * brink,
            spacing: round(SPACING.max(5.0 * exact(radius)) / cell).clamp(2, MAX_SPACING_CELLS),
            outlook: 4,
            link_reach: (2.0 * cell as f32 + climb.max(height / 10.0)).min(Link::MAX_REACH),
        }))
    }

    /// How many cells past the tile a ledge may be and still bear on its links: it is near either end of one.
    pub(super) fn ledge_margin(&self) -> i32 {
        self.span + self.spacing
    }

    /// How many cells past the tile the floors must be right. A ledge's fate depends on the rest of its square, and
    /// each ledge there looks a span away, and to the side of that for the body or for a walk round.
    pub(in crate::bake) fn margin(&self) -> i32 {
        self.ledge_margin() + self.spacing + self.span + self.spacing.max(self.brink).max(self.outlook) + 1
    }
}
