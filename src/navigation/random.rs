//! Random places that can be walked to.

use glam::DVec2;

use super::mesh::Mesh;
use super::{NavMesh, Place, PolygonId, Search};
use crate::geometry::Random;
use crate::geometry::lattice::nearest_on_segment;
use crate::pathdata::tile::MAX_CORNERS;

/// A draw from the square round the circle misses the circle less than half of the time, as a rule.
const MOST_DRAWS: usize = 64;

impl NavMesh {
    /// A place drawn evenly, by area in plan, from the ground that can be reached from `from` without leaving a circle
    /// of `radius` metres. An infinite radius takes in the whole island. The same seed gives the same place.
    pub fn random_reachable(&self, from: Place, radius: f64, seed: u64, search: &mut Search) -> Place {
        let (mesh, Search { seen, polygons, .. }) = (&self.mesh, search);
        let (centre, reach) = (mesh.grid.plan(from.position), radius.max(0.0) * mesh.grid.steps_per_metre);
        seen.clear();
        seen.insert(from.polygon.to_bits());
        polygons.clear();
        polygons.push((from.polygon, 0.0));
        let (mut next, mut total) = (0, 0.0);
        while let Some(&(polygon, _)) = polygons.get(next) {
            total += Piece::of(mesh, polygon, centre, reach).triangles().map(|(_, area)| area).sum::<f64>();
            polygons[next].1 = total;
            next += 1;
            for twin in mesh.edges(polygon).filter_map(|edge| mesh.twin(edge)) {
                let ([start, end], neighbour) = (mesh.ends(twin), mesh.polygon_of(twin));
                let is_near = nearest_on_segment(start.plan(), end.plan(), centre).distance(centre) < reach;
                if is_near && seen.insert(neighbour.to_bits()) {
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
            let piece = Piece::of(mesh, polygon, centre, reach);
            let ([a, b, c], _) = piece.triangles().find(|(_, own)| {
                area -= own;
                area <= 0.0
            })?;
            let plan = a.lerp(b.lerp(c, random.fraction()), random.fraction().sqrt());
            (plan.distance(centre) <= reach).then(|| mesh.place_in(polygon, plan))
        };
        (0..MOST_DRAWS).find_map(draw).unwrap_or(from)
    }
}

/// The part of a polygon within a square.
struct Piece {
    corners: [DVec2; MAX_CORNERS + 4],
    count: usize,
}

impl Piece {
    const EMPTY: Self = Self { corners: [DVec2::ZERO; MAX_CORNERS + 4], count: 0 };

    fn of(mesh: &Mesh, polygon: PolygonId, centre: DVec2, reach: f64) -> Self {
        let mut piece = Self::EMPTY;
        mesh.edges(polygon).for_each(|edge| piece.add(mesh.start(edge).plan()));
        let sides = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y];
        sides.into_iter().fold(piece, |piece, side| piece.cut(|corner| reach - side.dot(corner - centre)))
    }

    fn add(&mut self, corner: DVec2) {
        if let Some(free) = self.corners.get_mut(self.count) {
            (*free, self.count) = (corner, self.count + 1);
        }
    }

    /// Keeps the part where `depth` is not negative.
    fn cut(&self, depth: impl Fn(DVec2) -> f64) -> Self {
        let (corners, mut kept) = (&self.corners[..self.count], Self::EMPTY);
        for (&start, &end) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            if depth(start) >= 0.0 {
                kept.add(start);
            }
            if (depth(start) >= 0.0) != (depth(end) >= 0.0) {
                kept.add(start.lerp(end, depth(start) / (depth(start) - depth(end))));
            }
        }
        kept
    }

    fn triangles(&self) -> impl Iterator<Item = ([DVec2; 3], f64)> {
        let fan = self.corners[..self.count].windows(2).skip(1).map(|edge| [self.corners[0], edge[0], edge[1]]);
        fan.map(|[a, b, c]| ([a, b, c], (b - a).perp_dot(c - a).max(0.0)))
    }
}
