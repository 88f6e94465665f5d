//! Cuts a face of any number of corners into triangles that face the same way.

use glam::{DVec2, DVec3};

/// Appends the triangles of `face`, whose three or more corners index `vertices`.
pub(super) fn triangulate(face: &[u32], vertices: &[DVec3], triangles: &mut Vec<[u32; 3]>) {
    if let &[a, b, c] = face {
        return triangles.push([a, b, c]);
    }
    let offset = |corner: u32| vertices[corner as usize] - vertices[face[0] as usize];
    let fan = || face[1..].windows(2).map(|pair| [face[0], pair[0], pair[1]]);
    let blade_normal = |[_, b, c]: [u32; 3]| offset(b).cross(offset(c));
    let normal: DVec3 = fan().map(blade_normal).sum();

    // A fan covers the face exactly when none of its blades is turned over.
    if fan().all(|blade| blade_normal(blade).dot(normal) >= 0.0) {
        return triangles.extend(fan().filter(|[a, b, c]| a != b && b != c && a != c));
    }
    let flat: Vec<DVec2> = face.iter().map(|&corner| flatten(offset(corner), normal)).collect();
    let mut ears = Vec::<u32>::new();
    earcut::Earcut::new().earcut(flat.iter().map(DVec2::to_array), &[], &mut ears);
    triangles.extend(ears.as_chunks().0.iter().map(|&[a, b, c]| {
        let [p, q, r] = [a, b, c].map(|corner| flat[corner as usize]);
        let wound = if (q - p).perp_dot(r - p) >= 0.0 { [a, b, c] } else { [a, c, b] };
        wound.map(|corner| face[corner as usize])
    }));
}

/// Drops the axis nearest the normal, which is exact, and keeps the face anticlockwise.
fn flatten(point: DVec3, normal: DVec3) -> DVec2 {
    let axis = normal.abs().max_position();
    DVec2::new(point[(axis + 1) % 3], point[(axis + 2) % 3] * normal[axis].signum())
}
