//! One tile of the navigation mesh, as stored. It refers to nothing outside itself.

use super::bytes::{Reader, Writer};
use super::{Grid, MAX_AREA_TYPE, TileKey};
use crate::error::{Error, Result};
use crate::geometry::lattice::{MAX_COORDINATE, Point, cross};

/// The most corners of one polygon.
pub(crate) const MAX_CORNERS: usize = 12;
/// The most vertices, and the most corners of all polygons together, in one tile.
pub(crate) const MAX_TILE_ITEMS: usize = 65_000;
/// As [`Corner::across`] or in [`Facet::neighbours`]: nothing is on the other side.
pub(crate) const WALL: u16 = u16::MAX;
/// As [`Corner::across`]: the edge lies on the tile's border, and may go on in the next tile.
pub(crate) const BORDER: u16 = u16::MAX - 1;

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Tile {
    pub key: TileKey,
    pub vertices: Vec<Vertex>,
    /// Each takes the next of `corners` and of `facets` in turn.
    pub polygons: Vec<TilePolygon>,
    pub corners: Vec<Corner>,
    /// One for each [`BORDER`] corner, in order. Edges of two tiles join if their ends and this number are equal;
    /// it is a height near the edge, which both tiles work out alike, and so tells storeys apart.
    pub border_levels: Vec<i32>,
    pub facets: Vec<Facet>,
}

/// Lattice steps from the tile's origin, and millimetres of height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Vertex {
    pub x: u16,
    pub z: u16,
    pub y: i32,
}

impl Vertex {
    pub(crate) fn point(&self) -> Point {
        Point { x: i32::from(self.x), z: i32::from(self.z) }
    }
}

/// Convex in plan, with an area above zero and its inside on the left. Corners in a straight line are allowed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TilePolygon {
    pub corners: u8,
    pub area_type: u8,
    /// Zero when the ground is the plane of the corners.
    pub facets: u16,
}

/// A polygon's corner, and the edge from it to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Corner {
    pub vertex: u16,
    /// The corner whose edge is this one reversed, or [`WALL`], or [`BORDER`].
    pub across: u16,
}

/// A triangle of the ground's true shape within one polygon.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Facet {
    pub vertices: [u16; 3],
    /// The polygon's facet beyond the edge that starts at each vertex, or [`WALL`].
    pub neighbours: [u16; 3],
}

/// Which side of a tile the edge from `start` to `end` runs along: 0 to 3 for +x, +z, -x and -z.
pub(crate) fn border_side(start: Point, end: Point, tile_steps: i32) -> Option<usize> {
    let both = |coordinate: fn(Point) -> i32, value| coordinate(start) == value && coordinate(end) == value;
    let on_side = [both(|p| p.x, tile_steps), both(|p| p.z, tile_steps), both(|p| p.x, 0), both(|p| p.z, 0)];
    on_side.iter().position(|&on| on)
}

impl Tile {
    pub(super) fn write(&self, writer: &mut Writer) {
        writer.list(&self.vertices, |writer, vertex| {
            writer.u16(vertex.x);
            writer.u16(vertex.z);
            writer.i32(vertex.y);
        });
        writer.list(&self.polygons, |writer, polygon| {
            writer.u8(polygon.corners);
            writer.u8(polygon.area_type);
            writer.u16(polygon.facets);
        });
        writer.list(&self.corners, |writer, corner| {
            writer.u16(corner.vertex);
            writer.u16(corner.across);
        });
        writer.list(&self.border_levels, |writer, &level| writer.i32(level));
        writer.list(&self.facets, |writer, facet| {
            facet.vertices.iter().chain(&facet.neighbours).for_each(|&index| writer.u16(index));
        });
    }

    pub(super) fn read(reader: &mut Reader, key: TileKey, grid: &Grid) -> Result<Self> {
        let three = |reader: &mut Reader| Ok::<_, Error>([reader.u16()?, reader.u16()?, reader.u16()?]);
        let tile = Self {
            key,
            vertices: reader.list(8, |r| Ok(Vertex { x: r.u16()?, z: r.u16()?, y: r.i32()? }))?,
            polygons: reader.list(4, |r| Ok(TilePolygon { corners: r.u8()?, area_type: r.u8()?, facets: r.u16()? }))?,
            corners: reader.list(4, |r| Ok(Corner { vertex: r.u16()?, across: r.u16()? }))?,
            border_levels: reader.list(4, Reader::i32)?,
            facets: reader.list(12, |r| Ok(Facet { vertices: three(r)?, neighbours: three(r)? }))?,
        };
        tile.validate(grid)?;
        Ok(tile)
    }

    pub(crate) fn validate(&self, grid: &Grid) -> Result<()> {
        self.validate_counts(grid)?;
        let mut edges = Vec::with_capacity(self.corners.len());
        let (mut corners, mut facets) = (&self.corners[..], &self.facets[..]);
        for polygon in &self.polygons {
            let (own_corners, own_facets);
            (own_corners, corners) = corners.split_at(usize::from(polygon.corners));
            (own_facets, facets) = facets.split_at(usize::from(polygon.facets));
            let first = edges.len();
            let ends = own_corners.iter().cycle().skip(1);
            edges.extend(own_corners.iter().zip(ends).map(|(start, end)| [start.vertex, end.vertex]));
            require(self.is_convex(&edges[first..]), "a polygon is not convex")?;
            let mut neighbours = own_facets.iter().flat_map(|facet| facet.neighbours);
            require(neighbours.all(|n| n == WALL || n < polygon.facets), "a facet's neighbour is not there")?;
        }
        for (index, (corner, &[start, end])) in self.corners.iter().zip(&edges).enumerate() {
            let across = usize::from(corner.across);
            let fits = match corner.across {
                WALL => true,
                BORDER => border_side(self.point(start), self.point(end), grid.tile_steps()).is_some(),
                _ => edges.get(across) == Some(&[end, start]) && usize::from(self.corners[across].across) == index,
            };
            require(fits, "an edge does not meet what it says is across it")?;
        }
        Ok(())
    }

    fn validate_counts(&self, grid: &Grid) -> Result<()> {
        require(grid.holds(self.key), "it lies too far from the origin")?;
        require(self.vertices.len().max(self.corners.len()) <= MAX_TILE_ITEMS, "it has too many vertices")?;
        let in_tile = |vertex: &Vertex| {
            i32::from(vertex.x.max(vertex.z)) <= grid.tile_steps()
                && (-MAX_COORDINATE..=MAX_COORDINATE).contains(&vertex.y)
        };
        require(self.vertices.iter().all(in_tile), "a vertex lies outside the tile")?;
        let well_formed =
            |p: &TilePolygon| (3..=MAX_CORNERS).contains(&usize::from(p.corners)) && p.area_type <= MAX_AREA_TYPE;
        require(self.polygons.iter().all(well_formed), "a polygon's corner count or area type is out of range")?;
        let total = |count: fn(&TilePolygon) -> u64| self.polygons.iter().map(count).sum::<u64>();
        let lists_agree = total(|polygon| polygon.corners.into()) == self.corners.len() as u64
            && total(|polygon| polygon.facets.into()) == self.facets.len() as u64
            && self.corners.iter().filter(|corner| corner.across == BORDER).count() == self.border_levels.len();
        require(lists_agree, "the lengths of its lists disagree")?;
        let of_facets = self.facets.iter().flat_map(|facet| facet.vertices);
        let mut used = self.corners.iter().map(|corner| corner.vertex).chain(of_facets);
        require(used.all(|vertex| usize::from(vertex) < self.vertices.len()), "it names a vertex that is not there")
    }

    /// No corner is right of any edge, some are left of each, and none comes twice.
    fn is_convex(&self, edges: &[[u16; 2]]) -> bool {
        edges.iter().all(|&[start, end]| {
            let (start, end) = (self.point(start), self.point(end));
            let corners = || edges.iter().map(|edge| self.point(edge[0]));
            corners().all(|corner| cross(start, end, corner) >= 0)
                && corners().any(|corner| cross(start, end, corner) > 0)
                && corners().filter(|&corner| corner == start).count() == 1
        })
    }

    fn point(&self, vertex: u16) -> Point {
        self.vertices[usize::from(vertex)].point()
    }
}

fn require(holds: bool, fault: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::bad_data(fault)) }
}
