//! A triangle as a tile's bake sees it. Nothing else about the level's geometry reaches the tile.

use glam::DVec3;

use crate::bake::rules::Rules;
use crate::geometry::lattice::ceil;
use crate::pathdata::HEIGHT_STEPS_PER_METRE;
use crate::surface::Snapped;

#[derive(Clone, Copy)]
pub(in crate::bake) struct Face {
    pub corners: [Snapped; 3],
    pub area: u8,
    /// The millimetres that it rises across a cell, if it is level enough to walk on.
    pub rise: Option<u16>,
    /// Whether its front looks toward greater x, and toward greater z.
    pub looks_up_axis: [bool; 2],
    /// The closed shell that it is part of.
    pub shell: Option<u32>,
}

impl Face {
    /// `normal` is taken before rounding, which would tilt a small triangle.
    pub(super) fn new(corners: [Snapped; 3], normal: DVec3, area: u8, shell: Option<u32>, rules: &Rules) -> Self {
        let run = normal.y * rules.steepest;
        let rise = (normal.y > 0.0 && normal.x * normal.x + normal.z * normal.z <= run * run).then(|| {
            ceil(normal.x.abs().max(normal.z.abs()) / normal.y * rules.grid.cell() * HEIGHT_STEPS_PER_METRE) as u16
        });
        Self { corners, area, rise, looks_up_axis: [normal.x > 0.0, normal.z > 0.0], shell }
    }
}

/// Points out of the triangle's front, and is as long as the triangle's area.
pub(in crate::bake) fn area_vector([a, b, c]: [DVec3; 3]) -> DVec3 {
    (b - a).cross(c - a) * 0.5
}
