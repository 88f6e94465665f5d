//! The places that are tried as hides, vantages and cameras, and how much of the level sees each.

use glam::DVec3;

use super::patch::{Patch, Sample};
use super::site::{Site, Stand};
use super::watchers::{Look, Watchers, total};

/// The sine of the least turn of the outline that makes a corner worth trying.
const CORNER: f64 = 0.5;

#[derive(Clone, Copy)]
pub(super) struct Post<'a> {
    /// On the real floor.
    pub stand: Stand,
    /// Nothing if it is too small to count.
    pub island: Option<u32>,
    /// None for a corner.
    pub sample: Option<Sample>,
    /// Its area, in its patch.
    pub area: usize,
    pub watchers: &'a Watchers,
    /// The square metres that see a head here.
    pub crouched: f64,
    pub standing: f64,
}

/// Each sample of a patch in the site's neighbourhood, and each corner that its ground ends in, with their areas.
pub(super) fn places(site: &Site, patch: &Patch) -> Vec<(Stand, Option<Sample>, usize)> {
    let (polygons, measures) = (site.ground.polygons_in(patch.mesh.key), site.measures);
    let mut places = Vec::new();
    for (index, area) in patch.areas.iter().enumerate() {
        let stand = |sample: &Sample| Stand { polygon: polygons.start + sample.polygon, position: sample.position };
        places.extend(area.samples.iter().map(|sample| (stand(sample), Some(*sample), index)));
    }
    for (index, wall) in site.walls(polygons) {
        let next = &site.ground.edges[site.next_wall(index) as usize];
        let [before, after] = [wall, next].map(|edge| (edge.end - edge.start).normalize());
        if before.perp_dot(after) > if before.dot(after) > 0.0 { CORNER } else { 0.0 } {
            let stand = site.stand(wall.polygon, wall.end);
            let square = measures.areas.under(stand.position, patch.mesh.key, &measures.grid);
            let own =
                patch.areas.iter().position(|at| at.square == square && stand.position.y < at.high + measures.crouch);
            places.extend(own.map(|area| (stand, None, area)));
        }
    }
    places
}

/// `watchers` are those of each of the patch's areas.
pub(super) fn look<'a>(site: &Site, patch: &Patch, watchers: &'a [Watchers]) -> Vec<Post<'a>> {
    let post = |(stand, sample, area): (Stand, Option<Sample>, usize)| {
        let floor = site.floor(stand.position);
        let (position, island) = (floor.unwrap_or(stand.position), floor.and(site.island(stand.polygon)));
        let mut sightings = watchers[area].of_point(position + DVec3::Y * site.measures.eye, Look::Quick, site);
        let standing = total(&sightings);
        // Few see a crouching head who would not see a standing one.
        sightings.retain(|by| !site.rays.blocks(position + DVec3::Y * site.measures.crouch, by.eye));
        let (stand, watchers) = (Stand { position, ..stand }, &watchers[area]);
        Post { stand, island, sample, area, watchers, crouched: total(&sightings), standing }
    };
    places(site, patch).into_iter().map(post).collect()
}
