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

    pub(super) fn is_in_tile(&self, grid: &Grid) -> bool {
        i32::from(self.x.max(self.z)) <= grid.tile_steps() && (-MAX_COORDINATE..=MAX_COORDINATE).contains(&self.y)
    }

    pub(super) fn write(&self, writer: &mut Writer) {
        writer.u16(self.x);
        writer.u16(self.z);
        writer.i32(self.y);
    }

    pub(super) fn read(reader: &mut Reader) -> Result<Self> {
        Ok(Self { x: reader.u16()?, z: reader.u16()?, y: reader.i32()? })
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
    /// Each polygon's corners and facets.
    pub(crate) fn shapes(&self) -> impl Iterator<Item = (&[Corner], &[Facet])> {
        let (mut corners, mut facets) = (&self.corners[..], &self.facets[..]);
        self.polygons.iter().map_while(move |polygon| {
            corners.split_off(..usize::from(polygon.corners)).zip(facets.split_off(..usize::from(polygon.facets)))
        })
    }

    /// Square metres, seen from above.
    pub(crate) fn area(&self, grid: &Grid) -> f64 {
        let fans = self.shapes().flat_map(|(corners, _)| corners.windows(2).map(|edge| [corners[0], edge[0], edge[1]]));
        let points = fans.map(|triangle| triangle.map(|corner| self.point(corner.vertex)));
        points.map(|[a, b, c]| cross(a, b, c)).sum::<i64>() as f64 / (2.0 * grid.steps_per_metre * grid.steps_per_metre)
    }

    pub(super) fn write(&self, writer: &mut Writer) {
        writer.list(&self.vertices, |writer, vertex| vertex.write(writer));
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
            vertices: reader.list(8, Vertex::read)?,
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
        for (own_corners, own_facets) in self.shapes() {
            let first = edges.len();
            let ends = own_corners.iter().cycle().skip(1);
            edges.extend(own_corners.iter().zip(ends).map(|(start, end)| [start.vertex, end.vertex]));
            require(self.is_convex(&edges[first..]), "a polygon is not convex")?;
            let mut neighbours = own_facets.iter().flat_map(|facet| facet.neighbours);
            require(
                neighbours.all(|n| n == WALL || usize::from(n) < own_facets.len()),
                "a facet's neighbour is not there",
            )?;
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
        require(self.vertices.iter().all(|vertex| vertex.is_in_tile(grid)), "a vertex lies outside the tile")?;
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

pub(super) fn require(holds: bool, fault: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::bad_data(fault)) }
}
