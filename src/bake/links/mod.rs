//! Finds the jumps, drops and vaults that an agent's abilities allow.
//!
//! Each of the mesh's [`ledges`] looks outward for a [`leap`]: ground to land on, with room for the [`body`] on the way
//! there. A leap is kept unless there is a short [`walk`] round, or another much like it nearby. The world is cut into
//! squares, which take one of each sort, so links come about a square apart.
//!
//! Every choice depends only on cells within a fixed distance, never on where a tile's border falls. So the tile in
//! which a link ends finds the very link that the tile of its start does.

mod abilities;
mod body;
mod leap;
mod ledges;
mod walk;

pub(super) use abilities::Abilities;
use glam::{DVec2, DVec3, IVec2};
use leap::Leap;
use walk::Walker;

use super::rules::Rules;
use super::voxels::{Columns, Floors, NONE};
use crate::pathdata::{Link, LinkKind, STEPS_PER_CELL, TileKey};

/// Metres added to a found link's cost, so that a path leaps only where it gains something.
pub(super) const EFFORT: f32 = 1.0;

/// A floor, and its cell counted from the window's corner.
#[derive(Clone, Copy, PartialEq)]
struct Spot {
    cell: IVec2,
    floor: u32,
}

/// A tile's window, as the search for links sees it.
#[derive(Clone, Copy)]
struct Site<'a> {
    floors: &'a Floors,
    columns: &'a Columns,
    rules: &'a Rules,
    abilities: &'a Abilities,
}

/// The links with either end in the tile.
pub(super) fn find(key: TileKey, floors: &Floors, columns: &Columns, rules: &Rules) -> Vec<Link> {
    let Some(abilities) = &rules.abilities else { return Vec::new() };
    let (site, mut walker) = (Site { floors, columns, rules, abilities }, Walker::default());
    let mut leaps = Vec::new();
    for square in ledges::squares(site) {
        let (mut judged, mut failures) = (Vec::new(), 0);
        for ledge in ledges::in_square(site, square) {
            for leap in leap::from_ledge(site, &ledge, &mut judged, &mut failures) {
                leaps.extend((!walker.goes_round(site, &leap)).then_some(leap));
            }
        }
    }
    let is_in_tile =
        |leap: &&Leap| [leap.from, leap.to].iter().any(|&end| rules.grid.tile_under(site.position(end)) == key);
    let stands_out = |leap: &&Leap| !leaps.iter().any(|other| other.outranks(leap, site));
    leaps.iter().filter(is_in_tile).filter(stands_out).flat_map(|leap| site.links_of(leap)).collect()
}

impl Site<'_> {
    fn origin(&self) -> IVec2 {
        IVec2::new(self.floors.window.x, self.floors.window.z)
    }

    fn height(&self, spot: Spot) -> i32 {
        self.floors.all[spot.floor as usize].ground
    }

    fn is_kept(&self, spot: Spot) -> bool {
        self.floors.kept[spot.floor as usize]
    }

    fn spots_in(&self, cell: IVec2) -> impl DoubleEndedIterator<Item = Spot> + use<> {
        self.floors.in_cell(cell.x, cell.y).map(move |floor| Spot { cell, floor })
    }

    /// The floor that a step leads to, whether it is part of the mesh or not.
    fn step(&self, from: Spot, direction: usize) -> Option<Spot> {
        let floor = self.floors.links[from.floor as usize][direction];
        (floor != NONE).then(|| Spot { cell: from.cell + [IVec2::X, IVec2::Y, -IVec2::X, -IVec2::Y][direction], floor })
    }

    fn position(&self, spot: Spot) -> DVec3 {
        let centre = (self.origin() + spot.cell).as_dvec2() + DVec2::splat(0.5);
        self.rules.grid.position(centre * f64::from(STEPS_PER_CELL), self.height(spot).into())
    }

    /// A ledge that can be jumped up gets a link each way, so that each has its true kind.
    fn links_of(&self, leap: &Leap) -> impl Iterator<Item = Link> + use<> {
        let [from, to] = [leap.from, leap.to].map(|end| self.position(end));
        let link = |from, to, kind, two_way| {
            let plain = Link::new(from, to, kind);
            let (reach, max_radius) = (self.abilities.link_reach, self.rules.agent.radius);
            Link { two_way, cost: plain.cost + EFFORT, reach, max_radius, ..plain }
        };
        let is_a_pair = leap.kind == LinkKind::Drop && leap.two_way;
        let back = is_a_pair.then(|| link(to, from, LinkKind::Jump, false));
        [link(from, to, leap.kind, leap.two_way && !is_a_pair)].into_iter().chain(back)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bake::{BakeSettings, Level, bake};
    use crate::geometry::{Random, Transform};
    use crate::jobs::Jobs;

    #[test]
    fn the_tile_in_which_a_link_ends_finds_it_too_and_names_a_cluster_round_its_end() {
        let (mut level, random) = (Level::new(), &mut Random::new(5));
        for _ in 0..60 {
            let mut point = |size: DVec3| DVec3::new(random.fraction(), random.fraction(), random.fraction()) * size;
            let place = Transform::at(point(DVec3::new(30.0, 3.0, 30.0)));
            level.add_box(point(DVec3::new(2.0, 1.0, 2.0)) + 0.5, 0, &place).unwrap();
        }
        let (cell, tile, jump_height, jump_distance, drop) = (0.25, 5.0, 1.5, 3.0, 4.0);
        let settings = BakeSettings { cell, tile, jump_height, jump_distance, drop, ..BakeSettings::default() };
        let data = bake(&level, &settings, &Jobs::default(), &mut |_| true).unwrap();
        let (layer, mut crossing) = (&data.0.layers[0], 0);
        for found in &layer.links {
            let Link { from, to, reach, .. } = found.link;
            crossing += usize::from(layer.grid.tile_under(from) != layer.grid.tile_under(to));
            for (end, cluster) in [from, to].into_iter().zip(found.clusters) {
                let coarse = layer.coarse.iter().find(|tile| tile.key == layer.grid.tile_under(end)).unwrap();
                let [min, max] = coarse.clusters[usize::from(cluster.unwrap())].extent.map(|corner| {
                    layer.grid.position(layer.grid.origin(coarse.key).plan() + corner.point().plan(), corner.y.into())
                });
                assert!(end.distance(end.clamp(min, max)) <= reach.into(), "{end}");
            }
        }
        assert!(crossing > 30, "{crossing}");
    }
}
