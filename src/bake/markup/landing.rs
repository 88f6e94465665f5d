//! Finds ground in a tile for the points of the markup.

use glam::DVec3;

use crate::bake::input::Face;
use crate::bake::locate;
use crate::bake::rules::Rules;
use crate::error::Result;
use crate::geometry::RayIndex;
use crate::pathdata::markup::{Anchor, Landing};
use crate::pathdata::tile::Tile;

pub(super) fn land(
    anchors: impl Iterator<Item = Anchor>,
    mesh: &Tile,
    faces: &[Face],
    rules: &Rules,
) -> Result<Vec<Landing>> {
    let (grid, mut landings) = (&rules.grid, Vec::new());
    let min = grid.position(grid.origin(mesh.key).plan(), 0.0);
    for anchor in anchors {
        if let Some((_, mut ground)) = locate::nearest_by(mesh, grid, anchor.point, anchor.reach, |at| anchor.apart(at))
        {
            // A spot must still be in the tile when it has been rounded to the millimetre.
            if grid.tile_under((ground * 1000.0).round() / 1000.0) != mesh.key {
                let inset = 0.001 + 1.0 / grid.steps_per_metre;
                ground = ground.clamp(min + inset, min + grid.tile_size() - inset).with_y(ground.y);
            }
            landings.push(Landing { anchor, ground });
        }
    }
    if !landings.is_empty() && !rules.finished_mesh {
        let corners = |face: &Face| face.corners.map(|corner| grid.position(corner.point.plan(), corner.y.into()));
        let floor = RayIndex::build(faces.iter().map(corners))?;
        // The mesh is never further from the real floor than a step.
        let step = DVec3::Y * f64::from(rules.agent.climb.max(0.1).min(rules.agent.height / 2.0));
        for Landing { ground, .. } in &mut landings {
            let (above, below) = (*ground + step, *ground - step);
            *ground =
                floor.first_hit(above, below).map_or(*ground, |hit| ground.with_y(above.lerp(below, hit.fraction).y));
        }
    }
    Ok(landings)
}
