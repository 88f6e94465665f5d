//! Random places that can be walked to.

use glam::DVec2;

use crate::geometry::Random;
use crate::geometry::lattice::nearest_on_segment;
use crate::navigation::mesh::{Mesh, PolygonRef};
use crate::navigation::piece::Piece;
use crate::navigation::{NavMesh, Place, Search};

/// A draw from the square round the circle misses the circle less than half of the time, as a rule.
const MOST_DRAWS: usize = 64;

impl NavMesh {
    /// A place drawn evenly, by area in plan, from the ground that can be walked to from `from` without links or leaving a circle
    /// of `radius` metres. An infinite radius is no bound. The same seed gives the same place.
    pub fn random_reachable(&self, from: Place, radius: f64, seed: u64, search: &mut Search) -> Place {
        let Some((walker, from)) = self.resume(from) else { return from };
        let (mesh, Search { seen, polygons, .. }) = (walker.mesh, search);
        let (centre, reach) = (mesh.grid.plan(from.position), radius.max(0.0) * mesh.grid.steps_per_metre);
        seen.clear();
        seen.insert(from.polygon.number());
        polygons.clear();
        polygons.push((from.polygon, 0.0));
        let (mut next, mut total) = (0, 0.0);
        while let Some(&(polygon, _)) = polygons.get(next) {
            total += in_square(mesh, polygon, centre, reach).triangles().map(area_of).sum::<f64>();
            polygons[next].1 = total;
            next += 1;
            for twin in mesh.edges(polygon).filter_map(|edge| walker.through(edge)) {
                let ([start, end], neighbour) = (mesh.ends(twin), mesh.polygon_of(twin));
                let is_near = nearest_on_segment(start.plan(), end.plan(), centre).distance(centre) < reach;
                if is_near && seen.insert(neighbour.number()) {
                    polygons.push((neighbour, 0.0));
                }
            }
        }

        let mut random = Random::new(seed);
        let draw = |_| {
            let mut area = random.fraction() * total;
            let index = polygons.partition_point(|&(_, up_to)| up_to <= area);
            let &(polygon, up_to) = polygons.get(index)?;
            area = up_to - area;
            let piece = in_square(mesh, polygon, centre, reach);
            let [a, b, c] = piece.triangles().find(|&triangle| {
                area -= area_of(triangle);
                area <= 0.0
            })?;
            let plan = a.lerp(b.lerp(c, random.fraction()), random.fraction().sqrt());
            (plan.distance(centre) <= reach).then(|| walker.place_in(polygon, plan))
        };
        (0..MOST_DRAWS).find_map(draw).unwrap_or(from)
    }
}

fn in_square(mesh: &Mesh, polygon: PolygonRef, centre: DVec2, reach: f64) -> Piece<DVec2> {
    let whole = Piece::new(mesh.tile(polygon.tile).corners(polygon.index).map(|corner| corner.plan()));
    let sides = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y];
    sides.into_iter().fold(whole, |piece, side| piece.cut(|corner| reach - side.dot(corner - centre)))
}

fn area_of([a, b, c]: [DVec2; 3]) -> f64 {
    (b - a).perp_dot(c - a).max(0.0)
}
