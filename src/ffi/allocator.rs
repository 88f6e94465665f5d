//! The host's allocator. It replaces Rust's global one, so only the feature `c-library` puts it to use.

use std::alloc::{GlobalAlloc, Layout, System};
use std::ffi::c_void;
use std::sync::OnceLock;

use super::User;
use super::boundary::{Plain, as_host, call, fail, init_def, invalid, read_def};
use super::status::WitsStatus;

/// Returns `size` bytes, at a multiple of `alignment`, which is a power of two. Null fails a large allocation with
/// `WITS_OUT_OF_MEMORY`, and ends the process on any other.
pub type WitsAllocateFn = Option<unsafe extern "C" fn(user: *mut c_void, size: u64, alignment: u64) -> *mut c_void>;

/// Frees memory, given the size and alignment with which it was allocated.
pub type WitsReleaseFn =
    Option<unsafe extern "C" fn(user: *mut c_void, memory: *mut c_void, size: u64, alignment: u64)>;

/// An allocator. Its functions are called from any thread, and must not call Wits.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct WitsAllocatorDef {
    /// Set by `wits_allocator_def_init`.
    pub size: u32,
    /// Zero.
    pub reserved: u32,
    /// Passed to both functions.
    pub user: *mut c_void,
    /// Required.
    pub allocate: WitsAllocateFn,
    /// Required.
    pub release: WitsReleaseFn,
}

impl Plain for WitsAllocatorDef {}

#[derive(Clone, Copy)]
struct Hooks {
    user: User,
    allocate: unsafe extern "C" fn(*mut c_void, u64, u64) -> *mut c_void,
    release: unsafe extern "C" fn(*mut c_void, *mut c_void, u64, u64),
}

impl Hooks {
    fn addresses(&self) -> [usize; 3] {
        [self.user.0 as usize, self.allocate as usize, self.release as usize]
    }
}

/// Settled by `wits_allocator_set` or by the first allocation, whichever comes first. `None` is the system's.
static CHOICE: OnceLock<Option<Hooks>> = OnceLock::new();

struct Chosen;

#[cfg_attr(feature = "c-library", global_allocator)]
#[cfg_attr(not(feature = "c-library"), expect(dead_code, reason = "a Rust host keeps its own allocator"))]
static ALLOCATOR: Chosen = Chosen;

fn hooks() -> Option<&'static Hooks> {
    CHOICE.get_or_init(|| None).as_ref()
}

// SAFETY: the choice never changes, so memory returns to where it came from; the host vouches for its hooks.
unsafe impl GlobalAlloc for Chosen {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let Some(hooks) = hooks() else { return System.alloc(layout) };
        as_host(|| (hooks.allocate)(hooks.user.0, layout.size() as u64, layout.align() as u64)).cast()
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        let Some(hooks) = hooks() else { return System.dealloc(memory, layout) };
        as_host(|| (hooks.release)(hooks.user.0, memory.cast(), layout.size() as u64, layout.align() as u64));
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        if hooks().is_none() {
            return System.alloc_zeroed(layout);
        }
        let memory = self.alloc(layout);
        if !memory.is_null() {
            memory.write_bytes(0, layout.size());
        }
        memory
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        if hooks().is_none() {
            return System.realloc(memory, layout, size);
        }
        let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
        if !moved.is_null() {
            moved.copy_from_nonoverlapping(memory, layout.size().min(size));
            self.dealloc(memory, layout);
        }
        moved
    }
}

/// Fills an allocator's definition with its defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_allocator_def_init(def: *mut WitsAllocatorDef, size: u32) -> WitsStatus {
    call("wits_allocator_def_init", || init_def(def, size))
}

/// Sends every allocation of the library to the host, until the library is unloaded. Call it before making any
/// object: later it fails with `WITS_WRONG_STATE`, unless this is the allocator in use. A library built without the
/// feature `c-library` fails with `WITS_UNSUPPORTED`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_allocator_set(def: *const WitsAllocatorDef) -> WitsStatus {
    call("wits_allocator_set", || {
        let def = read_def("def", def)?;
        let allocate = def.allocate.ok_or_else(|| invalid!("def.allocate is null"))?;
        let release = def.release.ok_or_else(|| invalid!("def.release is null"))?;
        if !cfg!(feature = "c-library") {
            return Err(fail!(WITS_UNSUPPORTED, "this library was built without the feature `c-library`"));
        }
        let wanted = Hooks { user: User(def.user), allocate, release };
        match CHOICE.get_or_init(|| Some(wanted)) {
            Some(chosen) if chosen.addresses() == wanted.addresses() => Ok(()),
            Some(_) => Err(fail!(WITS_WRONG_STATE, "another allocator has been set, and cannot be replaced")),
            None => Err(fail!(WITS_WRONG_STATE, "the library has already allocated; set the allocator first of all")),
        }
    })
}
