//! Writes Wavefront OBJ, with every digit that is needed to read the same numbers back.

use std::io::{self, Write};

use crate::tool::import::Mesh;

/// Each part is an object, named `part_name` and its number.
pub(crate) fn write_obj(file: &mut dyn Write, parts: &[Mesh], part_name: &str) -> io::Result<()> {
    writeln!(file, "# Written by Wits. Metres, Y up, right-handed.")?;
    let mut first = 1;
    for (number, part) in parts.iter().enumerate() {
        writeln!(file, "o {part_name}_{number}")?;
        for vertex in &part.vertices {
            writeln!(file, "v {} {} {}", vertex.x, vertex.y, vertex.z)?;
        }
        for triangle in &part.triangles {
            let [a, b, c] = triangle.map(|corner| first + corner as usize);
            writeln!(file, "f {a} {b} {c}")?;
        }
        first += part.vertices.len();
    }
    Ok(())
}
