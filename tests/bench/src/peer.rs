//! Recast and Detour, through `peer/bridge.cpp`.

use std::ffi::c_void;

use crate::inputs::{Pair, Triangles};

/// The area of Recast's ordinary ground.
pub const GROUND: i32 = 63;

/// An upright cylinder that gives the ground an area; area 0 removes it.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Disc {
    pub x: f32,
    pub z: f32,
    pub radius: f32,
    pub area: i32,
}

unsafe extern "C" {
    fn peer_soup(
        vertices: *const f32,
        numbers: usize,
        indices: *const u32,
        corners: usize,
        discs: *const Disc,
        count: usize,
    ) -> *mut c_void;
    fn peer_free_soup(soup: *mut c_void);
    fn peer_bake(soup: *mut c_void) -> *mut c_void;
    fn peer_free(peer: *mut c_void);
    fn peer_bytes(peer: *mut c_void) -> usize;
    fn peer_find_path(peer: *mut c_void, pair: &[f32; 6]) -> i32;
    fn peer_paint(peer: *mut c_void, disc: &Disc);
    fn peer_set_cost(peer: *mut c_void, area: i32, cost: f32);
}

// SAFETY, throughout: each pointer comes from the bridge, is owned by one value here, and is freed once.
pub struct Soup(*mut c_void);
pub struct Peer(pub *mut c_void);

impl Soup {
    pub fn new(level: &Triangles, discs: &[Disc]) -> Self {
        let vertices: Vec<f32> = level.vertices.iter().flat_map(|vertex| vertex.as_vec3().to_array()).collect();
        let indices = level.faces.as_flattened();
        Self(unsafe {
            peer_soup(vertices.as_ptr(), vertices.len(), indices.as_ptr(), indices.len(), discs.as_ptr(), discs.len())
        })
    }

    pub fn bake(&self) -> Peer {
        Peer(unsafe { peer_bake(self.0) })
    }
}

impl Peer {
    pub fn bytes(&self) -> f64 {
        unsafe { peer_bytes(self.0) as f64 }
    }

    /// Locates, searches and straightens, and says whether the path is complete.
    pub fn finds(&mut self, [from, to]: Pair) -> bool {
        let pair = [from.x, from.y, from.z, to.x, to.y, to.z].map(|value| value as f32);
        unsafe { peer_find_path(self.0, &pair) > 0 }
    }

    pub fn paint(&mut self, disc: &Disc) {
        unsafe { peer_paint(self.0, disc) }
    }

    /// An infinite cost bans the area.
    pub fn set_cost(&mut self, area: i32, cost: f32) {
        unsafe { peer_set_cost(self.0, area, if cost.is_finite() { cost } else { 0.0 }) }
    }
}

impl Drop for Soup {
    fn drop(&mut self) {
        unsafe { peer_free_soup(self.0) }
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        unsafe { peer_free(self.0) }
    }
}
