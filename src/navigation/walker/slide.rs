//! Short moves that stay on the mesh.

use glam::DVec3;

use super::RayEnd;
use crate::geometry::lattice::{Point, nearest_on_segment};
use crate::navigation::{NavMesh, Place};

/// One move is deflected by at most this many walls.
const MOST_WALLS: usize = 6;

impl NavMesh {
    /// Moves straight toward a point, and along any wall in the way for as long as that leads nearer. The height of
    /// `toward` is ignored. It allocates nothing. A place that is lost does not move.
    pub fn slide(&self, from: Place, toward: DVec3) -> Place {
        let Some((walker, from)) = self.resume(from) else { return from };
        let mesh = walker.mesh;
        let target = walker.aim(from, toward);
        let mut place = from;
        for _ in 0..MOST_WALLS {
            let wall = match walker.walk(place.polygon, place.point, Point::nearest(target), |_| ()) {
                RayEnd::Arrived(polygon) => return walker.place_in(polygon, target),
                RayEnd::Blocked(wall) => wall,
            };
            let [start, end] = mesh.ends(wall);
            let stop = nearest_on_segment(start.plan(), end.plan(), target);
            let before = std::mem::replace(&mut place, walker.place_in(mesh.polygon_of(wall), stop));
            if ![start, end].contains(&place.point) || place.point == before.point {
                break;
            }
        }
        place
    }
}
