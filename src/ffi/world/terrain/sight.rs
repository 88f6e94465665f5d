//! What the bake knows of who sees whom, with no ray cast.

use crate::ffi::boundary::{Input, Output, Plain, Result, call};
use crate::ffi::space::WitsVec3;
use crate::ffi::status::WitsStatus;
use crate::ffi::world::WitsWorld;
use crate::ffi::world::traces::WitsSegment;

/// How much of the ground around a place sees a body there, for watchers who stand.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct WitsExposure {
    /// The share that sees the head of one who crouches, from 0 to 1.
    pub crouched: f32,
    /// The share that sees the head of one who stands, and so is seen from there.
    pub standing: f32,
    /// What they are shares of: the square units of ground within the range of the analysis. Zero, like the rest, if the
    /// place is not on analysed ground.
    pub around: f32,
}

impl Plain for WitsExposure {}

/// Query. Gives the exposure of the ground at each of `count` positions, from samples about 2 m apart.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_get_exposures(
    world: WitsWorld,
    positions: *const WitsVec3,
    count: u32,
    position_stride: u32,
    exposures: *mut WitsExposure,
    exposure_stride: u32,
) -> WitsStatus {
    call("wits_world_get_exposures", || {
        let positions = Input::new("positions", positions, count, position_stride)?;
        let mut exposures = Output::new("exposures", exposures, count, exposure_stride)?;
        world.view(|view| {
            let read = |position| view.space.position_in("it", position);
            positions.try_each(|_, position| read(position).map(drop))?;
            positions.try_each(|_, position| {
                let found = view.terrain().exposure_at(read(position)?).unwrap_or_default();
                let around = view.space.length_out(view.space.length_out(found.around));
                exposures.extend([WitsExposure { crouched: found.crouched, standing: found.standing, around }]);
                Ok(())
            })
        })
    })
}

/// Query. For each of `count` pairs of points on the mesh, gives 0 if the baked table rules out that a body standing at
/// one sees any of a body at the other. Otherwise it gives 1, which says only that a ray is worth casting.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_may_see(
    world: WitsWorld,
    pairs: *const WitsSegment,
    count: u32,
    pair_stride: u32,
    answers: *mut u32,
    answer_stride: u32,
) -> WitsStatus {
    call("wits_world_may_see", || {
        let pairs = Input::new("pairs", pairs, count, pair_stride)?;
        let mut answers = Output::new("answers", answers, count, answer_stride)?;
        world.view(|view| {
            let read = |WitsSegment { from, to }| -> Result<_> {
                Ok((view.space.position_in("from", from)?, view.space.position_in("to", to)?))
            };
            pairs.try_each(|_, pair| read(pair).map(drop))?;
            pairs.try_each(|_, pair| read(pair).map(|(a, b)| answers.extend([view.terrain().may_see(a, b).into()])))
        })
    })
}
