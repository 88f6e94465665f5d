//! Directions as seen from above: unit vectors with no height.

use glam::Vec2;

use crate::geometry::DVec3;

/// X and Z of an offset or a velocity.
pub(super) fn flat(vector: DVec3) -> Vec2 {
    Vec2::new(vector.x as f32, vector.z as f32)
}

pub(super) fn raised(vector: Vec2) -> DVec3 {
    DVec3::new(vector.x.into(), 0.0, vector.y.into())
}

/// None if `offset` points straight up or down, or is not finite.
pub(crate) fn level_direction(offset: DVec3) -> Option<DVec3> {
    let level = offset.with_y(0.0);
    let length = level.length();
    (length > 1e-9 && length.is_finite()).then(|| level / length)
}

pub(super) fn level_distance(a: DVec3, b: DVec3) -> f64 {
    (a - b).with_y(0.0).length()
}

/// Turns about the up axis, counter-clockwise as seen from above.
pub(super) fn turned(facing: DVec3, radians: f64) -> DVec3 {
    let (sine, cosine) = libm::sincos(radians);
    DVec3::new(facing.x * cosine + facing.z * sine, 0.0, facing.z * cosine - facing.x * sine).normalize()
}

/// The new facing after at most `most` radians, and the angle turned.
pub(super) fn turn_toward(facing: DVec3, wanted: DVec3, most: f64) -> (DVec3, f64) {
    let (sine, cosine) = (facing.cross(wanted).y, facing.dot(wanted));
    // Nearly every turn is slight, and the arcsine's series is then good to a millionth.
    let slight = sine * (1.0 + sine * sine * (1.0 / 6.0 + sine * sine * (3.0 / 40.0 + sine * sine * (15.0 / 336.0))));
    let angle = if cosine > 0.95 { slight } else { libm::atan2(sine, cosine) };
    if angle.abs() <= most { (wanted, angle) } else { (turned(facing, most.copysign(angle)), most.copysign(angle)) }
}
