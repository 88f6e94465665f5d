//! The pads that stand in for ground under a waypoint.

use glam::{DVec2, DVec3};

use crate::bake::locate;
use crate::error::{Error, Result};
use crate::geometry::lattice::{Point, round};
use crate::pathdata::tile::{Corner, MAX_TILE_ITEMS, Tile, TilePolygon, Vertex, WALL};
use crate::pathdata::{Grid, TileKey};
use crate::surface::Snapped;

/// A waypoint this near to ground needs no pad, in metres. A link reaches as far by default.
const ON_GROUND: f64 = 1.0;
/// Half the side of a pad, in metres.
const PAD_REACH: f64 = 0.25;
/// Pads that are nearer in height than this are kept from overlapping, in millimetres.
const SAME_STOREY: i32 = 100;

/// Gives each waypoint that is not on the tile's ground a square of its own, which joins nothing. A pad stops at the
/// tile's border, and halfway to any other.
pub(in crate::bake) fn add_pads(tile: &mut Tile, waypoints: impl Iterator<Item = DVec3>, grid: &Grid) -> Result<()> {
    let afloat = waypoints.filter(|&waypoint| locate::nearest(tile, grid, waypoint, ON_GROUND).is_none());
    let mut centres: Vec<Snapped> = afloat.map(|waypoint| Snapped::new(waypoint, grid)).collect();
    centres.sort_unstable();
    centres.dedup_by(|next, kept| next.point == kept.point && next.y - kept.y <= SAME_STOREY);
    if tile.corners.len().max(tile.vertices.len()) + 4 * centres.len() > MAX_TILE_ITEMS {
        let TileKey { x, z } = tile.key;
        return Err(Error::limit(format!("tile {x}, {z} has too many waypoints; use smaller tiles")));
    }
    let origin = grid.origin(tile.key).plan();
    for centre in &centres {
        let others = centres.iter().filter(|&other| other != centre && (other.y - centre.y).abs() <= SAME_STOREY);
        let gaps = others.map(|other| (other.point.plan() - centre.point.plan()).abs().max_element());
        let reach = round(gaps.fold(PAD_REACH * grid.steps_per_metre, |reach, gap| reach.min(gap / 2.0 - 1.0))).max(1);
        let [min, max] = [-reach, reach].map(|by| {
            let corner = centre.point.plan() - origin + f64::from(by);
            Point::nearest(corner.clamp(DVec2::ZERO, DVec2::splat(grid.tile_steps().into())))
        });
        for (x, z) in [(min.x, min.z), (max.x, min.z), (max.x, max.z), (min.x, max.z)] {
            tile.corners.push(Corner { vertex: tile.vertices.len() as u16, across: WALL });
            tile.vertices.push(Vertex { x: x as u16, z: z as u16, y: centre.y });
        }
        tile.polygons.push(TilePolygon { corners: 4, area_type: 0, facets: 0 });
    }
    Ok(())
}
