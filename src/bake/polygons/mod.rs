//! Covers a tile's walkable cells with few convex polygons.
//!
//! The cells are first covered exactly, by [`rectangles`], which become a [`triangulation`]. Every later change is a
//! local one that keeps it a valid triangulation of the same surface, so storeys need no separating and no passage is
//! ever opened or closed. [`outline`] removes the vertices that the outline can spare, [`convex`] merges the triangles
//! that are left, and [`relief`] gives each polygon the true shape of its ground.

mod convex;
mod ground;
mod outline;
mod rectangles;
mod relief;
mod triangulation;

pub(super) use convex::{TileWriter, merge};
pub(super) use ground::Plane;
pub(super) use triangulation::{Across, Faces, Triangulation};

use super::settings::Rules;
use super::voxels::Floors;
use crate::error::Result;
use crate::pathdata::TileKey;
use crate::pathdata::tile::Tile;

pub(super) fn cover(key: TileKey, floors: &Floors, rules: &Rules) -> Result<Tile> {
    let cover = rectangles::cover(floors);
    let (mut mesh, first_corners) = Triangulation::new(&cover.faces);
    outline::simplify(&mut mesh, rules.radius_cells);
    let same_area = |mesh: &Triangulation, edge| mesh.is_within_area(edge);
    mesh.make_delaunay(same_area);
    let polygons = merge(&mesh, same_area);

    let floor_at = |vertex: u32| cover.corner_floors[first_corners[vertex as usize] as usize];
    let mut writer = TileWriter::new(key, &mesh, &polygons)?;
    let mut ground = ground::Ground::new(floors, rules);
    for edges in polygons.iter() {
        let vertices = || edges.iter().map(|&edge| mesh.origin(edge));
        if let Some(height) = cover.level_height(first_corners[mesh.origin(edges[0]) as usize]) {
            writer.add_polygon(edges, |_| height);
            continue;
        }
        writer.add_polygon(edges, |vertex| ground.height_at(mesh.point(vertex), floor_at(vertex)));
        let corners: Vec<_> = writer.last_corners().collect();
        ground.look_under(&corners, vertices().map(floor_at));
        if let Some(relief) = relief::fit(&corners, &ground) {
            writer.add_relief(&relief)?;
        }
    }
    writer.finish()
}
