//! Cuts a tile's polygons along the lines between squares, and joins the pieces within each square into cells.

use glam::DVec2;

use super::{Cell, Exit, Grain, TileCells};
use crate::geometry::lattice::{Point, extent};
use crate::navigation::hierarchy::GateKind;
use crate::navigation::mesh::{self, LiveTile, Mesh, PolygonRef};
use crate::navigation::piece::Piece;
use crate::navigation::walker::Walker;
use crate::search::DisjointSets;

/// The side of a square, as a share of the agent's height, by grain.
const SIDE_PER_HEIGHT: [f64; 2] = [1.1, 0.75];
const MOST_SQUARES_ACROSS: f64 = 64.0;
/// Lengths and areas on the lattice below this are rounding.
const NOTHING: f64 = 1e-6;

/// How every tile of a mesh is ruled into squares.
#[derive(Clone, Copy)]
pub(super) struct Ruling {
    /// In lattice steps. The last row and column may be a little narrower.
    pub side: i32,
    across: i32,
}

impl Default for Ruling {
    fn default() -> Self {
        Self { side: 1, across: 1 }
    }
}

impl Ruling {
    pub(super) fn of(mesh: &Mesh, grain: Grain) -> Self {
        let wanted = mesh.grid.tile_size() / (SIDE_PER_HEIGHT[grain as usize] * f64::from(mesh.agent.height));
        let across = wanted.round().clamp(1.0, MOST_SQUARES_ACROSS) as u32;
        let side = (mesh.grid.tile_steps() as u32).div_ceil(across);
        Self { side: side as i32, across: (mesh.grid.tile_steps() as u32).div_ceil(side) as i32 }
    }

    fn line_at(self, steps: i32) -> i32 {
        (steps / self.side).clamp(0, self.across - 1)
    }

    pub(super) fn square_at(self, x: i32, z: i32) -> u16 {
        self.square([self.line_at(x), self.line_at(z)])
    }

    /// A column or a row just outside the tile stands for that of the next tile.
    fn square(self, [column, row]: [i32; 2]) -> u16 {
        (row.rem_euclid(self.across) * self.across + column.rem_euclid(self.across)) as u16
    }

    fn column_and_row(self, square: u16) -> [i32; 2] {
        [i32::from(square) % self.across, i32::from(square) / self.across]
    }
}

/// The part of one polygon in one square, on the lattice from the tile's origin.
struct Part {
    square: u16,
    polygon: u16,
    area: f64,
    middle: DVec2,
}

pub(super) fn cut(walker: Walker, slot: u32, grain: Grain) -> TileCells {
    let (tile, ruling) = (walker.mesh.tile(slot), Ruling::of(walker.mesh, grain));
    let rate = |index| walker.rate(PolygonRef { tile: slot, index });
    let mut parts = Vec::new();
    for polygon in (0..tile.polygons.len() as u16).filter(|&polygon| rate(polygon).is_finite()) {
        cut_polygon(tile, polygon, ruling, &mut parts);
    }
    if parts.is_empty() {
        return TileCells::default();
    }
    parts.sort_by_key(|part| part.square);
    let first_in = |square| parts.partition_point(|part| i32::from(part.square) < square) as u32;
    // Until the parts are joined, each stands as a cell of its own.
    let mut cells = TileCells {
        origin: walker.mesh.grid.position(tile.origin.plan(), 0.0),
        ruling,
        squares: (0..=ruling.across * ruling.across).map(first_in).collect(),
        pieces: parts.iter().map(|part| part.polygon).zip(0..).collect(),
        ..TileCells::default()
    };
    let Contacts { joined, beside, mut exits } = Contacts::find(tile, &parts, &cells);
    let (labels, count) = joined.into_labels();
    cells.pieces.iter_mut().zip(&labels).for_each(|(piece, &label)| piece.1 = label);
    let mut members: Vec<(u32, &Part)> = labels.iter().copied().zip(&parts).collect();
    members.sort_by_key(|member| member.0);
    cells.cells = members.chunk_by(|a, b| a.0 == b.0).map(|members| cell_of(walker, slot, members)).collect();

    exits.iter_mut().for_each(|(part, _)| *part = labels[*part as usize]);
    for (gate, index) in walker.hierarchy.tables(slot).gates.iter().zip(0..) {
        if let GateKind::Link { .. } = gate.kind {
            let cell = cells.at(gate.polygon, from_origin(tile, gate.point));
            exits.extend(cell.map(|cell| (cell, Exit::Link { gate: index })));
        }
    }
    exits.sort_unstable();
    let mut neighbours = vec![Vec::new(); count];
    for [a, b] in beside.into_iter().map(|pair| pair.map(|part| labels[part as usize])) {
        if !neighbours[a as usize].contains(&b) {
            neighbours[a as usize].push(b);
            neighbours[b as usize].push(a);
        }
    }
    list_steps(&mut cells, &neighbours);
    for (cell, index) in cells.cells.iter_mut().zip(0..) {
        cell.exits_end = exits.partition_point(|exit| exit.0 <= index) as u32;
    }
    cells.exits = exits.iter().map(|exit| exit.1).collect();
    cells
}

fn from_origin(tile: &LiveTile, point: Point) -> Point {
    Point { x: point.x - tile.origin.x, z: point.z - tile.origin.z }
}

fn cut_polygon(tile: &LiveTile, polygon: u16, ruling: Ruling, parts: &mut Vec<Part>) {
    let corners = tile.corners(polygon).map(|corner| from_origin(tile, corner));
    let ([min, max], whole) = (extent(corners.clone()), Piece::new(corners.map(Point::plan)));
    let strip = |piece: &Piece<DVec2>, axis: usize, line: i32| {
        let [low, high] = [line, line + 1].map(|line| f64::from(line * ruling.side));
        piece.cut(|corner| corner[axis] - low).cut(|corner| high - corner[axis])
    };
    for row in ruling.line_at(min.z)..=ruling.line_at(max.z - 1) {
        let in_row = strip(&whole, 1, row);
        for column in ruling.line_at(min.x)..=ruling.line_at(max.x - 1) {
            let (mut area, mut moment) = (0.0, DVec2::ZERO);
            for [a, b, c] in strip(&in_row, 0, column).triangles() {
                let share = (b - a).perp_dot(c - a) / 2.0;
                (area, moment) = (area + share, moment + (a + b + c) * (share / 3.0));
            }
            if area > NOTHING {
                parts.push(Part { square: ruling.square([column, row]), polygon, area, middle: moment / area });
            }
        }
    }
}

/// How the parts of a tile touch.
struct Contacts {
    /// Within a square.
    joined: DisjointSets,
    /// Across a line between squares.
    beside: Vec<[u32; 2]>,
    exits: Vec<(u32, Exit)>,
}

impl Contacts {
    fn find(tile: &LiveTile, parts: &[Part], cells: &TileCells) -> Self {
        let mut contacts = Self { joined: DisjointSets::new(parts.len()), beside: Vec::new(), exits: Vec::new() };
        let ruling = cells.ruling;
        for (part, index) in parts.iter().zip(0..) {
            let [column, row] = ruling.column_and_row(part.square);
            // A polygon is convex, so its parts in two squares that share a side always meet.
            for next in [[column + 1, row], [column, row + 1]] {
                let other =
                    cells.find(ruling.square(next), part.polygon).filter(|_| next[0].max(next[1]) < ruling.across);
                contacts.beside.extend(other.map(|other| [index, other]));
            }
            for edge in tile.edge_range(part.polygon).filter(|&edge| tile.edge(edge).exit != mesh::Exit::Wall) {
                let ends = tile.ends(edge).map(|end| from_origin(tile, end));
                if !runs_through(ends, [column, row], ruling.side) {
                    continue;
                }
                let (own, is_border) = (tile.edge(edge), tile.edge(edge).exit != mesh::Exit::Inside);
                let across = |a: i32, b: i32, middle: f64| match a == b && (is_border || a % ruling.side == 0) {
                    true if f64::from(a) > middle => 1,
                    true => -1,
                    false => 0,
                };
                let [a, b] = ends;
                let square =
                    ruling.square([column + across(a.x, b.x, part.middle.x), row + across(a.z, b.z, part.middle.y)]);
                if is_border {
                    contacts.exits.push((index, Exit::Border { edge, square }));
                } else if let Some(other) = cells.find(square, tile.edge(own.twin).polygon) {
                    if square == part.square {
                        contacts.joined.join(index, other);
                    } else {
                        contacts.beside.push([index, other]);
                    }
                }
            }
        }
        contacts
    }
}

/// Whether more than a point of an edge is in a square or on its outline.
fn runs_through([a, b]: [Point; 2], [column, row]: [i32; 2], side: i32) -> bool {
    let (mut first, mut last) = (0.0_f64, 1.0_f64);
    for (start, end, low) in [(a.x, b.x, column * side), (a.z, b.z, row * side)] {
        if start.max(end) < low || start.min(end) > low + side {
            return false;
        }
        if start != end {
            let [near, far] = [low, low + side].map(|line| f64::from(line - start) / f64::from(end - start));
            (first, last) = (first.max(near.min(far)), last.min(near.max(far)));
        }
    }
    last > first
}

fn cell_of(walker: Walker, slot: u32, members: &[(u32, &Part)]) -> Cell {
    let (tile, grid, parts) = (walker.mesh.tile(slot), &walker.mesh.grid, || members.iter().map(|member| member.1));
    let area: f64 = parts().map(|part| part.area).sum();
    let middle = parts().map(|part| part.middle * part.area).sum::<DVec2>() / area;
    let rate = |part: &Part| f64::from(walker.rate(PolygonRef { tile: slot, index: part.polygon }));
    // The middle of a cell that bends round a corner may not be on it.
    let under = parts().find(|part| tile.contains(part.polygon, Point::nearest(tile.origin.plan() + middle)));
    let largest = parts().fold(members[0].1, |largest, part| if part.area > largest.area { part } else { largest });
    let (polygon, middle) = under.map_or((largest.polygon, largest.middle), |part| (part.polygon, middle));
    Cell {
        centre: grid.position(middle, tile.height(polygon, tile.origin.plan() + middle)).as_vec3(),
        area: (area / (grid.steps_per_metre * grid.steps_per_metre)) as f32,
        rate: (parts().map(|part| rate(part) * part.area).sum::<f64>() / area) as f32,
        steps_end: 0,
        exits_end: 0,
        polygon,
        square: largest.square,
    }
}

/// To a cell's neighbours it adds those across a corner, which can be reached by way of either square between.
fn list_steps(tile: &mut TileCells, neighbours: &[Vec<u32>]) {
    for (index, own) in neighbours.iter().enumerate() {
        let square = |cell: u32| tile.cells[cell as usize].square;
        let (first, centre) = (tile.steps.len(), tile.cells[index].centre);
        let step = |to: u32| (to, centre.distance(tile.cells[to as usize].centre));
        tile.steps.extend(own.iter().copied().map(step));
        for (at, &a) in own.iter().enumerate() {
            for &b in own[..at].iter().filter(|&&b| square(a) != square(b)) {
                for &far in neighbours[a as usize].iter().filter(|&&far| square(far) != square(index as u32)) {
                    if neighbours[b as usize].contains(&far) && tile.steps[first..].iter().all(|step| step.0 != far) {
                        tile.steps.push(step(far));
                    }
                }
            }
        }
        tile.cells[index].steps_end = tile.steps.len() as u32;
    }
    tile.steps.shrink_to_fit();
}
