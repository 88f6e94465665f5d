//! The geometry to be baked.

use glam::DVec3;

use crate::error::{Error, Result, reserve};
use crate::geometry::Transform;
use crate::pathdata::{MAX_AREA_TYPE, MAX_DISTANCE};

/// The area of triangles that block the way, but on which nobody stands.
pub const AREA_BLOCKED: u8 = 255;
/// The area of triangles that are left out, such as the holes in a heightfield.
pub const AREA_HOLE: u8 = 254;

/// The most vertices, and the most triangles, in one level.
pub(super) const MAX_LEVEL_ITEMS: usize = 100_000_000;

/// The geometry to be baked, gathered piece by piece. A piece that is refused leaves the level as it was.
#[derive(Clone, Debug, Default)]
pub struct Level {
    pub(in crate::bake) vertices: Vec<DVec3>,
    pub(in crate::bake) triangles: Vec<[u32; 3]>,
    pub(in crate::bake) areas: Vec<u8>,
}

impl Level {
    /// A level with nothing in it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds triangles whose fronts are counter-clockwise. Only fronts can be walked on; both sides block.
    ///
    /// `areas` is empty for ordinary ground, or holds one area for the whole mesh, or one for each triangle: a type up
    /// to [`MAX_AREA_TYPE`], [`AREA_BLOCKED`] or [`AREA_HOLE`]. A transform that mirrors keeps fronts in front.
    pub fn add_mesh(
        &mut self,
        vertices: &[DVec3],
        triangles: &[[u32; 3]],
        areas: &[u8],
        transform: &Transform,
    ) -> Result<()> {
        self.make_room(vertices.len(), triangles.len())?;
        check_areas(areas, triangles.len(), "triangle")?;
        if ![transform.x, transform.y, transform.z, transform.translation].iter().all(|column| column.is_finite()) {
            return Err(Error::invalid("the transform holds a NaN or an infinity"));
        }
        for (index, triangle) in triangles.iter().enumerate() {
            for &vertex in triangle {
                let Some(&position) = vertices.get(vertex as usize) else {
                    let count = vertices.len();
                    return Err(Error::invalid(format!("triangle {index} names vertex {vertex}, of only {count}")));
                };
                check_vertex(vertex, transform.apply(position))?;
            }
        }
        let first = self.vertices.len() as u32;
        self.vertices.extend(vertices.iter().map(|&vertex| transform.apply(vertex)));
        let mirrors = transform.mirrors();
        for (index, &[a, b, c]) in triangles.iter().enumerate() {
            let area = area_of(areas, index);
            if area != AREA_HOLE {
                self.triangles.push(if mirrors { [a, c, b] } else { [a, b, c] }.map(|vertex| first + vertex));
                self.areas.push(area);
            }
        }
        Ok(())
    }

    /// How many triangles have been added, those of shapes included.
    pub fn triangle_count(&self) -> usize {
        self.triangles.len()
    }

    pub(in crate::bake) fn corners(&self, triangle: usize) -> [DVec3; 3] {
        self.triangles[triangle].map(|vertex| self.vertices[vertex as usize])
    }

    /// Points out of the triangle's front, and is as long as the triangle's area.
    pub(in crate::bake) fn area_vector(&self, triangle: usize) -> DVec3 {
        let [a, b, c] = self.corners(triangle);
        (b - a).cross(c - a) * 0.5
    }

    pub(super) fn make_room(&mut self, vertices: usize, triangles: usize) -> Result<()> {
        if vertices > MAX_LEVEL_ITEMS - self.vertices.len() || triangles > MAX_LEVEL_ITEMS - self.triangles.len() {
            return Err(Error::limit(format!(
                "the level would have more than {MAX_LEVEL_ITEMS} vertices or triangles"
            )));
        }
        reserve(&mut self.vertices, vertices, "vertices")?;
        reserve(&mut self.triangles, triangles, "triangles")?;
        reserve(&mut self.areas, triangles, "triangles")
    }
}

pub(super) fn area_of(areas: &[u8], index: usize) -> u8 {
    areas.get(index).or(areas.first()).copied().unwrap_or(0)
}

pub(super) fn check_areas(areas: &[u8], count: usize, item: &str) -> Result<()> {
    if areas.len() > 1 && areas.len() != count {
        let given = areas.len();
        return Err(Error::invalid(format!("areas has {given} entries; it needs none, one, or {count}: one a {item}")));
    }
    match areas.iter().position(|&area| area > MAX_AREA_TYPE && area < AREA_HOLE) {
        None => Ok(()),
        Some(index) => Err(Error::invalid(format!(
            "area {index} is {}; it must be from 0 to {MAX_AREA_TYPE}, or {AREA_HOLE} (hole) or {AREA_BLOCKED} (blocked)",
            areas[index]
        ))),
    }
}

fn check_vertex(index: u32, position: DVec3) -> Result<()> {
    if !position.is_finite() {
        return Err(Error::invalid(format!("vertex {index} is not finite: {position}")));
    }
    if position.abs().max_element() > MAX_DISTANCE {
        let DVec3 { x, y, z } = position;
        return Err(Error::limit(format!(
            "vertex {index} is at {x:?}, {y:?}, {z:?}, and the limit is {MAX_DISTANCE} m from the origin"
        )));
    }
    Ok(())
}
