//! Covers a tile's walkable cells with few convex polygons.
//!
//! The cells are covered exactly by [`rectangles`], which [`crate::surface`] simplifies and merges. [`relief`] then gives
//! each polygon the true shape of its [`ground`].

mod ground;
mod rectangles;
mod relief;
mod side;

use super::rules::Rules;
use super::voxels::Floors;
use crate::error::Result;
use crate::pathdata::tile::Tile;
use crate::pathdata::{STEPS_PER_CELL, TileKey};
use crate::surface::{TileWriter, Triangulation, merge, outline};

pub(super) fn cover(key: TileKey, floors: &Floors, rules: &Rules) -> Result<Tile> {
    let cover = rectangles::cover(floors);
    let (mut mesh, first_corners) = Triangulation::new(&cover.faces);
    // An agent narrower than two cells leaves less room for error, and one of no width leaves none.
    outline::simplify(&mut mesh, f64::from(STEPS_PER_CELL) * (rules.radius_cells / 2.0).min(1.0));
    let same_area = |mesh: &Triangulation, edge| mesh.is_within_area(edge);
    mesh.make_delaunay(same_area);
    let polygons = merge(&mesh, same_area);

    let floor_at = |vertex: u32| cover.corner_floors[first_corners[vertex as usize] as usize];
    let mut writer = TileWriter::new(key, &mesh, &polygons)?;
    let mut ground = ground::Ground::new(floors, rules);
    for edges in polygons.iter() {
        let area_type = mesh.area(edges[0]) as u8;
        let vertices = || edges.iter().map(|&edge| mesh.origin(edge));
        if let Some(height) = cover.level_height(first_corners[mesh.origin(edges[0]) as usize]) {
            writer.add_polygon(edges, area_type, |_| height);
            continue;
        }
        writer.add_polygon(edges, area_type, |vertex| ground.height_at(mesh.point(vertex), floor_at(vertex)));
        let corners: Vec<_> = writer.last_corners().collect();
        ground.look_under(&corners, vertices().map(floor_at));
        if let Some(relief) = relief::fit(&corners, &ground) {
            writer.add_relief(&relief.mesh, &relief.heights)?;
        }
    }
    writer.finish()
}
