//! Where to run from a threat.

use super::Planner;
use crate::geometry::{DVec3, Random};
use crate::navigation::{NavMesh, Place};

pub(super) fn find_refuge(
    mesh: &NavMesh,
    from: Place,
    threat: DVec3,
    distance: f64,
    _: &mut Random,
    planner: &mut Planner,
) -> Option<DVec3> {
    mesh.find_refuge(from, threat, distance.max(0.0), &mut planner.search).map(|place| place.position())
}
