//! The level as the page draws it: the `Level` of `js/data.js`.

use std::collections::BTreeMap;

use glam::DVec3;
use serde_json::{Value, json};

use super::pack;
use crate::geometry::Bounds;
use crate::pathdata::PathData;
use crate::tool::export::{Floor, island_colour};

/// The parts of the floor that have one colour, and so are drawn together.
#[derive(Default)]
struct Batch {
    triangles: Vec<DVec3>,
    edges: Vec<DVec3>,
    borders: Vec<DVec3>,
}

/// The page's origin, and the level relative to it.
pub(super) fn describe(data: &PathData, floor: &Floor) -> (DVec3, Value) {
    let mut batches = BTreeMap::<_, Batch>::new();
    for polygon in &floor.polygons {
        let batch = batches.entry(island_colour(polygon.island)).or_default();
        batch.triangles.extend(polygon.triangles.as_flattened().iter().filter(|_| floor.overlay.tints.is_empty()));
        for edge in &polygon.edges {
            if edge.is_border { &mut batch.borders } else { &mut batch.edges }.extend(edge.ends);
        }
    }
    for shape in floor.overlay.shapes() {
        batches.entry(shape.colour).or_default().triangles.extend(shape.triangles.as_flattened());
    }
    let corners = batches.values().flat_map(|batch| batch.triangles.iter().copied());
    let bounds = Bounds::around(corners).unwrap_or(Bounds { min: DVec3::ZERO, max: DVec3::ZERO });
    let origin = bounds.min.midpoint(bounds.max).round();
    let packed = |points: &[DVec3]| pack(points.iter().flat_map(|point| (point - origin).to_array()));
    let floors = batches.iter().map(|(colour, Batch { triangles, edges, borders })| {
        json!({"colour": colour, "triangles": packed(triangles), "edges": packed(edges), "borders": packed(borders)})
    });
    let level = json!({
        "origin": origin.to_array(),
        "low": (bounds.min - origin).to_array(),
        "high": (bounds.max - origin).to_array(),
        "geometry": packed(&data.sight_triangles().flatten().collect::<Vec<_>>()),
        "floors": floors.collect::<Value>(),
    });
    (origin, level)
}
