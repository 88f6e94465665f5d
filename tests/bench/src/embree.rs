//! Embree, through `peer/embree.cpp`.

use std::ffi::c_void;

use wits::DVec3;

unsafe extern "C" {
    fn embree_build(corners: *const [[f32; 3]; 3], count: usize, is_thorough: bool) -> *mut c_void;
    fn embree_free(scene: *mut c_void);
    fn embree_count_blocked(scene: *mut c_void, rays: *const Ray, count: usize) -> usize;
    fn embree_sum_fractions(scene: *mut c_void, rays: *const Ray, count: usize) -> f64;
}

/// A start, and the way to the end.
#[repr(C)]
pub struct Ray([f32; 3], [f32; 3]);

impl Ray {
    pub fn new(&[from, to]: &[DVec3; 2]) -> Self {
        Self(from.as_vec3().to_array(), (to - from).as_vec3().to_array())
    }
}

// SAFETY, throughout: the pointer comes from the bridge and is freed once, and each array goes with its length.
pub struct Scene(*mut c_void);

impl Scene {
    /// A thorough build is Embree's high quality, which is slower to build and quicker to query than its default.
    pub fn new(triangles: &[[DVec3; 3]], is_thorough: bool) -> Self {
        let corners: Vec<_> = triangles.iter().map(|each| each.map(|corner| corner.as_vec3().to_array())).collect();
        Self(unsafe { embree_build(corners.as_ptr(), corners.len(), is_thorough) })
    }

    pub fn count_blocked(&self, rays: &[Ray]) -> usize {
        unsafe { embree_count_blocked(self.0, rays.as_ptr(), rays.len()) }
    }

    /// The sum of how far along each ray its first hit is, with 1 for none.
    pub fn sum_fractions(&self, rays: &[Ray]) -> f64 {
        unsafe { embree_sum_fractions(self.0, rays.as_ptr(), rays.len()) }
    }
}

impl Drop for Scene {
    fn drop(&mut self) {
        unsafe { embree_free(self.0) }
    }
}
