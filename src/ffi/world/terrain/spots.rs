//! Hides, vantages, cameras, chokes, cover, walls, ledges and obstacles.

use crate::ffi::boundary::{Out, Output, Plain, call, check_flags, fail};
use crate::ffi::space::{Space, WitsVec3};
use crate::ffi::status::WitsStatus;
use crate::ffi::world::WitsWorld;
use crate::pathdata::{Spot, SpotId, SpotKind};

/// Spot kind: seen from little of the level when crouched. It faces the way from which it is most seen, and has
/// `ways_out`. Kinds are bits, so a mask can hold several.
pub const WITS_SPOT_HIDE: u32 = 1;
/// Spot kind: sees much of the level. It faces the best of its view, nine tenths of which lies within `range`.
pub const WITS_SPOT_VANTAGE: u32 = 2;
/// Spot kind: a lens, `height` above the floor, with a wide view as far as `range`. Its facing may tilt.
pub const WITS_SPOT_CAMERA: u32 = 4;
/// Spot kind: the middle of a passage between two regions, `width` from wall to wall. It faces along the passage.
pub const WITS_SPOT_CHOKE: u32 = 8;
/// Spot kind: it faces a shield that is `height` high and `range` away.
pub const WITS_SPOT_COVER: u32 = 16;
/// Spot kind: the middle of a stretch, `width` long, beside a wall `height` high. It faces the wall, `range` away.
pub const WITS_SPOT_WALL: u32 = 32;
/// Spot kind: the middle of a stretch, `width` long, above a drop of `height`. It faces outward.
pub const WITS_SPOT_LEDGE: u32 = 64;
/// Spot kind: the middle of a stretch, `width` long, facing something `height` high and `range` thick.
pub const WITS_SPOT_OBSTACLE: u32 = 128;
/// Spot kind: means whatever its tags say. Only designers place these.
pub const WITS_SPOT_CUSTOM: u32 = 256;
/// The mask of every kind of spot.
pub const WITS_SPOT_ANY: u32 = 511;

/// Trait: cover that shields a standing body. Without it, cover is low.
pub const WITS_TRAIT_HIGH: u32 = 1;
/// Trait: cover from which one sees past the shield by leaning to the left.
pub const WITS_TRAIT_LEAN_LEFT: u32 = 2;
/// Trait: the same, to the right.
pub const WITS_TRAIT_LEAN_RIGHT: u32 = 4;
/// Trait: low cover over which a standing body has a clear shot.
pub const WITS_TRAIT_FIRE_OVER: u32 = 8;
/// Trait: an obstacle that is too high to cross.
pub const WITS_TRAIT_GO_ROUND: u32 = 16;
/// Trait: an obstacle that is low and thin, with floor beyond it.
pub const WITS_TRAIT_VAULT: u32 = 32;
/// Trait: an obstacle that is low enough to jump over or onto.
pub const WITS_TRAIT_JUMP: u32 = 64;
/// Trait: a designer put it here.
pub const WITS_TRAIT_PLACED: u32 = 128;

// The header needs numbers, and these are the library's own.
const _: () = {
    let kinds = [
        WITS_SPOT_HIDE,
        WITS_SPOT_VANTAGE,
        WITS_SPOT_CAMERA,
        WITS_SPOT_CHOKE,
        WITS_SPOT_COVER,
        WITS_SPOT_WALL,
        WITS_SPOT_LEDGE,
        WITS_SPOT_OBSTACLE,
        WITS_SPOT_CUSTOM,
    ];
    let traits = [
        (WITS_TRAIT_HIGH, Spot::HIGH),
        (WITS_TRAIT_LEAN_LEFT, Spot::LEAN_LEFT),
        (WITS_TRAIT_LEAN_RIGHT, Spot::LEAN_RIGHT),
        (WITS_TRAIT_FIRE_OVER, Spot::FIRE_OVER),
        (WITS_TRAIT_GO_ROUND, Spot::GO_ROUND),
        (WITS_TRAIT_VAULT, Spot::VAULT),
        (WITS_TRAIT_JUMP, Spot::JUMP),
        (WITS_TRAIT_PLACED, Spot::PLACED),
    ];
    let mut index = 0;
    while index < SpotKind::ALL.len() {
        assert!(kinds[index] == SpotKind::ALL[index].bit());
        assert!(index >= traits.len() || traits[index].0 == traits[index].1 as u32);
        index += 1;
    }
};

/// Names a spot by its kind and place, so it holds through streaming, and through any bake that finds the spot again.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct WitsSpot {
    pub id: u64,
}

/// A place that the bake found or a designer marked. Its kind says what each length measures; the rest are zero.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct WitsSpotInfo {
    pub spot: WitsSpot,
    /// A bit for each tag that designers gave it.
    pub tags: u64,
    /// On the real floor, but for a camera.
    pub position: WitsVec3,
    /// Of length one. Level, but for a camera's.
    pub facing: WitsVec3,
    /// From 0 to 1; higher is better. Scores of one kind compare across a level.
    pub score: f32,
    /// Across its facing.
    pub width: f32,
    /// Upward, or for a ledge downward.
    pub height: f32,
    /// Along its facing.
    pub range: f32,
    /// A `WITS_SPOT_` constant.
    pub kind: u32,
    /// `WITS_TRAIT_` flags.
    pub traits: u32,
    /// How many separate ways lead away from it.
    pub ways_out: u32,
    /// Zero.
    pub reserved: u32,
}

impl Plain for WitsSpotInfo {}

impl WitsSpotInfo {
    pub(in crate::ffi) fn new(spot: &Spot, space: &Space) -> Self {
        Self {
            spot: WitsSpot { id: spot.id.to_bits() },
            tags: spot.tags,
            position: space.position_out(spot.position),
            facing: space.direction_out(spot.facing),
            score: spot.score,
            width: space.length_out(spot.width),
            height: space.length_out(spot.height),
            range: space.length_out(spot.range),
            kind: spot.kind.bit(),
            traits: spot.traits.into(),
            ways_out: spot.ways_out.into(),
            reserved: 0,
        }
    }
}

/// Query. Lists the loaded spots of the `WITS_SPOT_` kinds in a mask that are within `radius` of a point, tile by tile.
/// `WITS_NO_LIMIT` lists them all. A stretch counts by its middle. Obstacles that the game has added are ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_get_spots(
    world: WitsWorld,
    centre: *const WitsVec3,
    radius: f32,
    kinds: u32,
    spots: *mut WitsSpotInfo,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> WitsStatus {
    call("wits_world_get_spots", || {
        let (out, count) = (Output::new("spots", spots, capacity, stride)?, Out::new("count", count)?);
        check_flags("kinds", kinds, WITS_SPOT_ANY, "WITS_SPOT")?;
        world.view(|view| {
            let (centre, radius) =
                (view.space.read_position("centre", centre)?, view.space.limit_in("radius", radius)?);
            let found = view.terrain().spots_near(centre, radius.into(), kinds);
            out.give(found.map(|spot| WitsSpotInfo::new(&spot, &view.space)), count)
        })
    })
}

/// Query. Describes one spot. It gives `WITS_STALE_HANDLE` while the spot's tile is not loaded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_spot_get_info(
    world: WitsWorld,
    spot: WitsSpot,
    info: *mut WitsSpotInfo,
    info_size: u32,
) -> WitsStatus {
    call("wits_spot_get_info", || {
        let out = Out::sized("info", info, info_size)?;
        let stale = || fail!(WITS_STALE_HANDLE, "spot {:#x} is not on this world's loaded ground", spot.id);
        world.view(|view| {
            let found = view.terrain().spot(SpotId::from_bits(spot.id)).ok_or_else(stale)?;
            out.give(WitsSpotInfo::new(&found, &view.space));
            Ok(())
        })
    })
}
