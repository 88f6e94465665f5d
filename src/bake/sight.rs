//! Copies the level's triangles into PathData, for rays.

use super::input::Soup;
use super::settings::Rules;
use crate::geometry::Bounds;
use crate::geometry::lattice::Point;
use crate::pathdata::{SightTile, TileKey};

pub(super) fn gather(soup: &Soup, rules: &Rules) -> Vec<SightTile> {
    let is_wanted = |&triangle: &u32| {
        let extent = Bounds::around(soup.level.corners(triangle as usize));
        // What is above or below the bounds still blocks the sight of those who stand within them.
        let overlap = |(a, b): (Bounds, Bounds)| a.max.min(b.max) - a.min.max(b.min);
        rules.bounds.zip(extent).map(overlap).is_none_or(|overlap| overlap.x >= 0.0 && overlap.z >= 0.0)
    };
    let with_tile = |triangle: u32| {
        let [a, b, c] = soup.corners(triangle).map(|corner| corner.point);
        (rules.grid.tile_at(Point { x: (a.x + b.x + c.x) / 3, z: (a.z + b.z + c.z) / 3 }), triangle)
    };
    let mut sorted: Vec<(TileKey, u32)> = (0..soup.triangles.len() as u32).filter(is_wanted).map(with_tile).collect();
    sorted.sort_unstable();
    // For each vertex, the last tile that used it and its number there.
    let mut numbers = vec![None; soup.vertices.len()];
    let tile_of = |in_tile: &[(TileKey, u32)]| {
        let (key, mut vertices) = (in_tile[0].0, Vec::new());
        let mut number = |vertex: u32| match numbers[vertex as usize] {
            Some((tile, number)) if tile == key => number,
            _ => {
                let snapped = soup.vertices[vertex as usize];
                vertices.push([snapped.point.x, snapped.y, snapped.point.z]);
                numbers[vertex as usize].insert((key, vertices.len() as u32 - 1)).1
            }
        };
        let triangles = in_tile.iter().map(|&(_, index)| soup.triangles[index as usize].map(&mut number)).collect();
        SightTile { key, vertices, triangles }
    };
    sorted.chunk_by(|a, b| a.0 == b.0).map(tile_of).collect()
}
