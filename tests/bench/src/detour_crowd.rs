//! DetourCrowd, through `peer/crowd.cpp`.

use std::ffi::c_void;
use std::marker::PhantomData;

use wits::DVec3;

use crate::peer::Peer;

unsafe extern "C" {
    fn peer_crowd(peer: *mut c_void, agents: i32) -> *mut c_void;
    fn peer_free_crowd(crowd: *mut c_void);
    fn peer_add_agent(crowd: *mut c_void, position: &[f32; 3], speed: f32, acceleration: f32, quality: i32) -> i32;
    fn peer_send(crowd: *mut c_void, agent: i32, goal: &[f32; 3]);
    fn peer_step(crowd: *mut c_void, dt: f32);
    fn peer_agent(crowd: *mut c_void, agent: i32, position: &mut [f32; 3]) -> i32;
}

/// Of avoidance, as Recast's demo numbers them.
#[derive(Clone, Copy)]
pub enum Quality {
    Lowest = 0,
    Default = 3,
}

// SAFETY, throughout: the pointer comes from the bridge, is freed once, and does not outlive the peer's mesh.
pub struct DetourCrowd<'a>(*mut c_void, PhantomData<&'a Peer>);

impl<'a> DetourCrowd<'a> {
    pub fn new(peer: &'a Peer, starts: &[DVec3], [speed, acceleration]: [f32; 2], quality: Quality) -> Self {
        let crowd = unsafe { peer_crowd(peer.0, starts.len() as i32) };
        for (index, start) in (0..).zip(starts) {
            let added =
                unsafe { peer_add_agent(crowd, &start.as_vec3().to_array(), speed, acceleration, quality as i32) };
            assert_eq!(added, index);
        }
        Self(crowd, PhantomData)
    }

    pub fn send(&mut self, agent: usize, goal: DVec3) {
        unsafe { peer_send(self.0, agent as i32, &goal.as_vec3().to_array()) }
    }

    pub fn step(&mut self, dt: f64) {
        unsafe { peer_step(self.0, dt as f32) }
    }

    /// Where an agent is, and whether it has a path all the way.
    pub fn agent(&self, agent: usize) -> (DVec3, bool) {
        let mut position = [0.0; 3];
        let has_path = unsafe { peer_agent(self.0, agent as i32, &mut position) } != 0;
        (DVec3::from(position.map(f64::from)), has_path)
    }
}

impl Drop for DetourCrowd<'_> {
    fn drop(&mut self) {
        unsafe { peer_free_crowd(self.0) }
    }
}
