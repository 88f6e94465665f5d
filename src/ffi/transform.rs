//! The host's transforms, and their conversion to metres with Y up.

use glam::DVec3;

use super::boundary::{Plain, Result, invalid, read};
use super::space::{Space, WitsDVec3};
use crate::geometry::Transform;

/// Any rotation, scale, shear or mirror, then a translation. A mirror keeps fronts in front. It never grows.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct WitsTransform {
    /// Where the X axis goes.
    pub x: WitsDVec3,
    /// Where the Y axis goes.
    pub y: WitsDVec3,
    /// Where the Z axis goes.
    pub z: WitsDVec3,
    /// Where the origin goes.
    pub translation: WitsDVec3,
}

impl Plain for WitsTransform {}

impl Space {
    /// The host's transform, or none if it is null, followed by the conversion to metres with Y up.
    pub(super) unsafe fn placement(&self, name: &str, transform: *const WitsTransform) -> Result<Transform> {
        let columns @ [x, y, z, translation] = match transform.is_null() {
            true => [DVec3::X, DVec3::Y, DVec3::Z, DVec3::ZERO],
            false => read(name, transform).map(|it| [it.x, it.y, it.z, it.translation].map(DVec3::from))?,
        };
        if !columns.iter().all(|column| column.is_finite()) {
            return Err(invalid!("{name} holds a NaN or an infinity; it must be finite"));
        }
        let [x, y, z] = [x, y, z].map(|axis| self.vector_in(axis));
        Ok(Transform { x, y, z, translation: self.point_in(translation) })
    }
}

/// The linear map that does to every vector what `turn` does to the axes.
pub(super) fn linear(turn: impl Fn(DVec3) -> DVec3) -> Transform {
    Transform { x: turn(DVec3::X), y: turn(DVec3::Y), z: turn(DVec3::Z), translation: DVec3::ZERO }
}
