//! Writes Wavefront OBJ, with every digit that is needed to read the same numbers back.

use std::io::{self, Write};

use super::Part;
use crate::pathdata::Link;
use crate::tool::settings::LINK_KINDS;

/// Each part is an object. So is each link, as a line named after its kind.
pub(crate) fn write_obj(file: &mut dyn Write, parts: &[Part], links: &[Link]) -> io::Result<()> {
    writeln!(file, "# Written by Wits. Metres, Y up, right-handed.")?;
    let mut first = 1;
    for Part { name, mesh: part, .. } in parts {
        writeln!(file, "o {name}")?;
        for vertex in &part.vertices {
            writeln!(file, "v {} {} {}", vertex.x, vertex.y, vertex.z)?;
        }
        for triangle in &part.triangles {
            let [a, b, c] = triangle.map(|corner| first + corner as usize);
            writeln!(file, "f {a} {b} {c}")?;
        }
        first += part.vertices.len();
    }
    for (number, Link { from, to, kind, two_way, .. }) in links.iter().enumerate() {
        writeln!(file, "o {}_{number}{}", LINK_KINDS[*kind as usize], if *two_way { "_two_way" } else { "" })?;
        [from, to].iter().try_for_each(|end| writeln!(file, "v {} {} {}", end.x, end.y, end.z))?;
        writeln!(file, "l {} {}", first + 2 * number, first + 2 * number + 1)?;
    }
    Ok(())
}
