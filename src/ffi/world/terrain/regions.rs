//! Rooms and yards, and the graph that the chokes make of them.

use super::WitsSpot;
use crate::ffi::boundary::{Input, Out, Output, Plain, call};
use crate::ffi::space::{WitsBounds, WitsVec3};
use crate::ffi::status::WitsStatus;
use crate::ffi::world::WitsWorld;

/// In place of a region's number, or of its island: there is none.
pub const WITS_NO_REGION: u32 = 0xFFFF_FFFF;
/// How far a region's centre may be from the live mesh, in metres, and still tell its island.
const TO_MESH: f64 = 1.0;

/// A room, a yard or a corridor: ground that one can cross without passing a choke. Its number is its place in the list,
/// and lasts until tiles or sublevels come, go or are baked again.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct WitsRegion {
    /// The box round its outline.
    pub bounds: WitsBounds,
    /// A point on its ground, near its middle.
    pub centre: WitsVec3,
    /// Square units of mesh, seen from above.
    pub area: f32,
    /// That of its centre, as in `WitsPolygonInfo`; `WITS_NO_REGION` if an obstacle covers that.
    pub island: u32,
    /// Zero.
    pub reserved: u32,
}

/// An edge of the graph of regions.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct WitsPassage {
    /// The spot that marks it.
    pub choke: WitsSpot,
    /// Its middle.
    pub position: WitsVec3,
    /// From wall to wall.
    pub width: f32,
    /// The numbers of the regions behind the choke and ahead of it. They differ.
    pub regions: [u32; 2],
}

impl Plain for WitsRegion {}
impl Plain for WitsPassage {}

/// Query. Lists the regions of the loaded ground. The first call about regions after a change of tiles works them out,
/// which allocates, and takes time in proportion to the loaded polygons.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_get_regions(
    world: WitsWorld,
    regions: *mut WitsRegion,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> WitsStatus {
    call("wits_world_get_regions", || {
        let (out, count) = (Output::new("regions", regions, capacity, stride)?, Out::new("count", count)?);
        world.view(|view| {
            let (space, island) = (&view.space, |at| view.mesh.island_of(view.mesh.nearest(at, TO_MESH)?));
            let infos = view.terrain().regions().iter().map(|region| WitsRegion {
                bounds: space.bounds_out(region.bounds),
                centre: space.position_out(region.centre),
                area: space.length_out(space.length_out(region.area)),
                island: island(region.centre).unwrap_or(WITS_NO_REGION),
                reserved: 0,
            });
            out.give(infos, count)
        })
    })
}

/// Query. Lists the chokes that join two regions.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_get_passages(
    world: WitsWorld,
    passages: *mut WitsPassage,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> WitsStatus {
    call("wits_world_get_passages", || {
        let (out, count) = (Output::new("passages", passages, capacity, stride)?, Out::new("count", count)?);
        world.view(|view| {
            let infos = view.terrain().passages().iter().map(|passage| WitsPassage {
                choke: WitsSpot { id: passage.choke.to_bits() },
                position: view.space.position_out(passage.position),
                width: view.space.length_out(passage.width),
                regions: passage.regions,
            });
            out.give(infos, count)
        })
    })
}

/// Query. Gives the number of the region nearest to each of `count` positions, or `WITS_NO_REGION` if none is within the
/// height of a body.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_find_regions(
    world: WitsWorld,
    positions: *const WitsVec3,
    count: u32,
    position_stride: u32,
    regions: *mut u32,
    region_stride: u32,
) -> WitsStatus {
    call("wits_world_find_regions", || {
        let positions = Input::new("positions", positions, count, position_stride)?;
        let mut regions = Output::new("regions", regions, count, region_stride)?;
        world.view(|view| {
            let read = |position| view.space.position_in("it", position);
            let number = |position| view.terrain().region_at(position).map_or(WITS_NO_REGION, |region| region.number);
            positions.try_each(|_, position| read(position).map(drop))?;
            positions.try_each(|_, position| read(position).map(|position| regions.extend([number(position)])))
        })
    })
}
