//! Wavefront OBJ: the `v` and `f` statements. Materials, normals, lines and points do not shape a level.

use glam::DVec3;

use super::face::triangulate;
use super::mesh::{Conversion, MAX_TRIANGLES, Mesh, check_count};
use crate::tool::failure::{Failure, Result, quoted};
use crate::tool::lines::{Numbers, numbered};

const EXPORT_AGAIN: &str = "the file is damaged or cut short: export it again";

pub(super) fn read(text: &str, conversion: &Conversion) -> Result<Mesh> {
    let mut reader = Reader::default();
    let mut continued = String::new();
    let mut first_line = 1;
    for (number, line) in numbered(text) {
        let line = statement(line);
        if let Some(start) = line.strip_suffix('\\').filter(|_| !continued.is_empty() || can_continue(line)) {
            continued.extend([start, " "]);
            continue;
        }
        let whole = if continued.is_empty() {
            line
        } else {
            continued.push_str(line);
            &continued
        };
        reader.statement(whole, first_line, conversion).map_err(|failure| failure.at_line(first_line))?;
        continued.clear();
        first_line = number + 1;
    }
    reader.statement(&continued, first_line, conversion).map_err(|failure| failure.at_line(first_line))?;
    reader.finish()
}

/// A line without its comment. Files joined end to end have byte order marks in the middle.
fn statement(line: &str) -> &str {
    // The `#` of `1.#QNAN` starts no comment.
    let comment = line.find('#').filter(|&at| !line[..at].ends_with("1."));
    line[..comment.unwrap_or(line.len())].trim_start_matches('\u{feff}').trim()
}

/// A name may be a Windows path that ends in a backslash, which must not swallow the next line.
fn can_continue(line: &str) -> bool {
    !matches!(line.split_whitespace().next(), Some("o" | "g" | "mtllib" | "usemtl"))
}

#[derive(Default)]
struct Reader {
    numbers: Numbers,
    vertices: Vec<DVec3>,
    /// The corners of all faces, end to end. They are checked last, since a face may come before its vertices.
    corners: Vec<u32>,
    faces: Vec<Face>,
    has_curved_surfaces: bool,
}

struct Face {
    corners_end: usize,
    line: usize,
}

impl Reader {
    fn statement(&mut self, statement: &str, line: usize, conversion: &Conversion) -> Result<()> {
        let mut words = statement.split_whitespace();
        match words.next() {
            Some("v" | "V") => self.vertex(words, line, conversion)?,
            Some("f" | "F" | "fo") => self.face(words, line)?,
            Some("surf") => self.has_curved_surfaces = true,
            Some("<<<<<<<") => {
                return Err(Failure::new("this is a merge conflict marker").remedy("resolve the conflict"));
            }
            // Skipping a damaged vertex would silently shift every later index.
            Some(word) if word.starts_with(['v', 'f']) && word[1..].starts_with(|c| "0123456789-.,;".contains(c)) => {
                return Err(Failure::new(format!("{} is not an OBJ statement", quoted(word)))
                    .remedy("separate the keyword and its numbers with spaces"));
            }
            _ => {}
        }
        Ok(())
    }

    /// A weight or a colour may follow the position.
    fn vertex<'a>(
        &mut self,
        mut words: impl Iterator<Item = &'a str>,
        line: usize,
        conversion: &Conversion,
    ) -> Result<()> {
        let mut position = DVec3::ZERO;
        for axis in 0..3 {
            let missing = || Failure::new(format!("the vertex has {axis} of its 3 coordinates")).remedy(EXPORT_AGAIN);
            position[axis] = self.numbers.read(words.next().ok_or_else(missing)?, line)?;
        }
        self.vertices.push(conversion.point(position)?);
        Ok(())
    }

    fn face<'a>(&mut self, words: impl Iterator<Item = &'a str>, line: usize) -> Result<()> {
        let start = self.corners.len();
        for word in words {
            self.corners.push(vertex_index(word, self.vertices.len())?);
        }
        let count = self.corners.len() - start;
        if count < 3 {
            return Err(Failure::new(format!("a face needs 3 corners, and this has {count}")).remedy(EXPORT_AGAIN));
        }
        self.faces.push(Face { corners_end: self.corners.len(), line });
        check_count(self.corners.len() - 2 * self.faces.len(), MAX_TRIANGLES, "triangles")
    }

    fn finish(self) -> Result<Mesh> {
        if self.faces.is_empty() {
            return Err(self.why_no_faces());
        }
        self.numbers.finish()?;
        let count = self.vertices.len();
        let mut triangles = Vec::with_capacity(self.corners.len() - 2 * self.faces.len());
        let mut start = 0;
        for face in &self.faces {
            let corners = &self.corners[start..face.corners_end];
            if let Some(&index) = corners.iter().find(|&&index| index as usize >= count) {
                let cause = format!("the face uses vertex {}, but the file has {count} vertices", index + 1);
                return Err(Failure::new(cause).remedy(EXPORT_AGAIN).at_line(face.line));
            }
            triangulate(corners, &self.vertices, &mut triangles);
            start = face.corners_end;
        }
        Ok(Mesh { vertices: self.vertices, triangles, area: 0 })
    }

    fn why_no_faces(&self) -> Failure {
        if self.has_curved_surfaces {
            Failure::new("the file has only curved surfaces").remedy("export them as polygons, not as NURBS")
        } else if self.vertices.is_empty() {
            Failure::new("the file has no OBJ vertices or faces")
                .remedy("export the level as OBJ or glTF, and check that the export is not of an empty selection")
        } else {
            Failure::new(format!("the file has {} vertices but no faces", self.vertices.len()))
                .remedy("export a mesh with faces; if it had some, the file was cut short")
        }
    }
}

/// The vertex that a corner such as `7`, `7/2/5` or `-1//3` names, counted from zero.
fn vertex_index(corner: &str, vertices_so_far: usize) -> Result<u32> {
    let written = corner.bytes().position(|byte| byte == b'/').map_or(corner, |slash| &corner[..slash]);
    let Ok(index) = written.parse::<i32>() else {
        return Err(Failure::new(format!("{} is not a vertex index", quoted(corner))).remedy(EXPORT_AGAIN));
    };
    match index {
        0 => Err(Failure::new("the face uses vertex 0").remedy("OBJ counts vertices from 1: add 1 to every index")),
        1.. => Ok(index.unsigned_abs() - 1),
        _ => (vertices_so_far as u32).checked_add_signed(index).ok_or_else(|| {
            Failure::new(format!("the face uses vertex {index}, but only {vertices_so_far} come before it"))
                .remedy(EXPORT_AGAIN)
        }),
    }
}
