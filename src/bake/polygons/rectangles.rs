//! Covers a tile's kept floors exactly, with rectangles of one area type each, and finds which sides meet.

use crate::bake::voxels::{EAST, Floors, NONE, NORTH, SOUTH, WEST};
use crate::geometry::lattice::Point;
use crate::pathdata::STEPS_PER_CELL;
use crate::search::DisjointSets;
use crate::surface::{Across, Faces};

pub(super) struct Cover {
    pub faces: Faces,
    /// For each corner of `faces`, a floor that touches it.
    pub corner_floors: Vec<u32>,
    corner_patches: Vec<u32>,
    /// The lowest and highest ground of each patch of joined rectangles.
    patch_heights: Vec<[i32; 2]>,
}

impl Cover {
    /// The height of all the ground that is joined to a corner within the tile, if it is the same throughout.
    pub(super) fn level_height(&self, corner: u32) -> Option<i32> {
        let [low, high] = self.patch_heights[self.corner_patches[corner as usize] as usize];
        (low == high).then_some(low)
    }
}

/// In cells from the tile's origin.
struct Rectangle {
    first_floor: u32,
    x: i32,
    z: i32,
    width: i32,
    depth: i32,
    heights: [i32; 2],
}

pub(super) fn cover(floors: &Floors) -> Cover {
    let (rectangles, owners) = stack_runs(floors);
    let portals = [EAST, SOUTH, WEST, NORTH].map(|side| Portals::along(floors, side));
    let (mut faces, mut corner_floors, mut corner_rectangles) = (Faces::default(), Vec::new(), Vec::new());
    // The two sides of a join, named alike: by its axis, and its first floor on the side with the lesser coordinate.
    let mut halves: Vec<(u32, u32)> = Vec::new();
    for (rectangle, index) in rectangles.iter().zip(0..) {
        let (mut floor, mut point) = (rectangle.first_floor, Point { x: rectangle.x, z: rectangle.z });
        for (along, outward) in [(EAST, NORTH), (SOUTH, EAST), (WEST, SOUTH), (NORTH, WEST)] {
            let length = if along % 2 == 0 { rectangle.width } else { rectangle.depth };
            let mut previous = None;
            for step in 0..length {
                if step > 0 {
                    floor = floors.links[floor as usize][along];
                }
                let beyond = floors.links[floor as usize][outward];
                let across = match owners.get(beyond as usize) {
                    Some(&owner) if owner != NONE => Across::Edge(owner),
                    Some(_) if floors.kept[beyond as usize] => portals[outward].at(floor),
                    _ => Across::Wall,
                };
                let is_new = previous.replace(across) != Some(across);
                if is_new {
                    faces.add_corner(Point { x: point.x * STEPS_PER_CELL, z: point.z * STEPS_PER_CELL }, across);
                    corner_floors.push(floor);
                    corner_rectangles.push(index);
                }
                if matches!(across, Across::Edge(_)) && (is_new || along >= WEST) {
                    halves.truncate(halves.len() - usize::from(!is_new));
                    let lesser = if outward < WEST { floor } else { beyond };
                    halves.push((2 * lesser + outward as u32 % 2, corner_floors.len() as u32 - 1));
                }
                point = Point { x: point.x + [1, 0, -1, 0][along], z: point.z + [0, 1, 0, -1][along] };
            }
        }
        faces.end_face(floors.all[rectangle.first_floor as usize].area.into());
    }

    halves.sort_unstable();
    let mut patches = DisjointSets::new(rectangles.len());
    for &[(name, a), (same_name, b)] in halves.as_chunks().0 {
        debug_assert_eq!(name, same_name);
        faces.join(a, b);
        patches.join(corner_rectangles[a as usize], corner_rectangles[b as usize]);
    }
    let (patches, count) = patches.into_labels();
    let mut patch_heights = vec![[i32::MAX, i32::MIN]; count];
    for (rectangle, &patch) in rectangles.iter().zip(&patches) {
        widen(&mut patch_heights[patch as usize], rectangle.heights);
    }
    let corner_patches = corner_rectangles.iter().map(|&rectangle| patches[rectangle as usize]).collect();
    Cover { faces, corner_floors, corner_patches, patch_heights }
}

/// Takes each row's runs of joined floors, and stacks a run on the one before it if they match from end to end.
/// Also gives each floor's rectangle, which is [`NONE`] for those that are not kept or not in the tile.
fn stack_runs(floors: &Floors) -> (Vec<Rectangle>, Vec<u32>) {
    let (margin, cells) = (floors.window.margin, floors.window.side - 2 * floors.window.margin);
    let (mut rectangles, mut owners) = (Vec::<Rectangle>::new(), vec![NONE; floors.all.len()]);
    let mut run = Vec::new();
    for (x, z) in (0..cells).flat_map(|z| (0..cells).map(move |x| (x, z))) {
        for first_floor in floors.in_cell(x + margin, z + margin) {
            if !floors.kept[first_floor as usize] || owners[first_floor as usize] != NONE {
                continue;
            }
            let area = floors.all[first_floor as usize].area;
            let owner_behind = |floor: u32| owners.get(floors.links[floor as usize][NORTH] as usize).copied();
            let mut behind = owner_behind(first_floor);
            let (mut floor, mut heights) = (first_floor, [i32::MAX, i32::MIN]);
            run.clear();
            while x + (run.len() as i32) < cells && is_kept_as(floors, floor, area) {
                run.push(floor);
                widen(&mut heights, [floors.all[floor as usize].ground; 2]);
                behind = behind.filter(|_| behind == owner_behind(floor));
                floor = floors.links[floor as usize][EAST];
            }
            let width = run.len() as i32;
            let fits = |r: &Rectangle| (r.x, r.width) == (x, width) && floors.all[r.first_floor as usize].area == area;
            let owner =
                behind.filter(|&behind| rectangles.get(behind as usize).is_some_and(fits)).unwrap_or_else(|| {
                    rectangles.push(Rectangle { first_floor, x, z, width, depth: 0, heights });
                    rectangles.len() as u32 - 1
                });
            rectangles[owner as usize].depth += 1;
            widen(&mut rectangles[owner as usize].heights, heights);
            run.iter().for_each(|&floor| owners[floor as usize] = owner);
        }
    }
    (rectangles, owners)
}

fn is_kept_as(floors: &Floors, floor: u32, area: u8) -> bool {
    floor != NONE && floors.kept[floor as usize] && floors.all[floor as usize].area == area
}

fn widen(range: &mut [i32; 2], [low, high]: [i32; 2]) {
    *range = [range[0].min(low), range[1].max(high)];
}

/// The stretches of one side of the tile where the ground goes on. A stretch ends where either tile's ground breaks
/// or changes its type, so both tiles cut their shared border at the same points.
struct Portals(Vec<(u32, Across)>);

impl Portals {
    fn along(floors: &Floors, side: usize) -> Self {
        let (first, last) = (floors.window.margin, floors.window.side - floors.window.margin - 1);
        let (line, back) = (if side < WEST { last } else { first }, if side.is_multiple_of(2) { NORTH } else { WEST });
        let mut portals = Self(Vec::new());
        for along in first..=last {
            let in_cell =
                if side.is_multiple_of(2) { floors.in_cell(line, along) } else { floors.in_cell(along, line) };
            for floor in in_cell {
                let pair = [floor, floors.links[floor as usize][side]];
                if !pair.iter().all(|&floor| floor != NONE && floors.kept[floor as usize]) {
                    continue;
                }
                let before = pair.map(|floor| floors.links[floor as usize][back]);
                let goes_on = along > first
                    && (0..2).all(|i| is_kept_as(floors, before[i], floors.all[pair[i] as usize].area))
                    && floors.links[before[0] as usize][side] == before[1];
                let level = floors.all[pair[0] as usize].ground.min(floors.all[pair[1] as usize].ground);
                let new = Across::Border { portal: 4 * floor + side as u32, level };
                portals.0.push((floor, if goes_on { portals.at(before[0]) } else { new }));
            }
        }
        portals
    }

    fn at(&self, floor: u32) -> Across {
        self.0.binary_search_by_key(&floor, |entry| entry.0).map_or(Across::Wall, |index| self.0[index].1)
    }
}
