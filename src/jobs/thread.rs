//! A thread that is joined when it is dropped, and leaves nothing behind.
//!
//! On Unix, `std::thread::spawn` gives the spawning thread a thread-local with a destructor, which keeps the library
//! mapped after `dlclose` for as long as that thread lives. So there the thread is started directly.

pub(super) use platform::Thread;

#[cfg(unix)]
#[expect(unsafe_code, reason = "std cannot start a thread without pinning the library in memory")]
mod platform {
    use std::ffi::c_void;
    use std::io;
    use std::mem::MaybeUninit;
    use std::ptr::null_mut;

    /// As std's. Some systems would give far less.
    const STACK_BYTES: usize = 2 << 20;

    pub(in crate::jobs) struct Thread(libc::pthread_t);

    // SAFETY: a thread's id may be used from any thread, though some systems make it a pointer.
    unsafe impl Send for Thread {}
    // SAFETY: as above.
    unsafe impl Sync for Thread {}

    extern "C" fn start<F: FnOnce()>(work: *mut c_void) -> *mut c_void {
        #[cfg(any(target_os = "linux", target_os = "android"))]
        // SAFETY: the name ends in a zero, and fits in 16 bytes.
        unsafe {
            libc::pthread_setname_np(libc::pthread_self(), c"wits worker".as_ptr())
        };
        // SAFETY: `spawn` made this pointer from a box, and gave it to this thread alone.
        let work = unsafe { Box::from_raw(work.cast::<F>()) };
        work();
        null_mut()
    }

    impl Thread {
        /// `work` must not panic.
        pub(in crate::jobs) fn spawn<F: FnOnce() + Send + 'static>(work: F) -> io::Result<Self> {
            let check = |code| if code == 0 { Ok(()) } else { Err(io::Error::from_raw_os_error(code)) };
            let (mut attributes, mut id) = (MaybeUninit::uninit(), MaybeUninit::uninit());
            // SAFETY: each value is initialised by the call that is given it first, and the box is taken back only if
            // no thread got it.
            unsafe {
                check(libc::pthread_attr_init(attributes.as_mut_ptr()))?;
                libc::pthread_attr_setstacksize(attributes.as_mut_ptr(), STACK_BYTES);
                let work = Box::into_raw(Box::new(work));
                let code = libc::pthread_create(id.as_mut_ptr(), attributes.as_ptr(), start::<F>, work.cast());
                libc::pthread_attr_destroy(attributes.as_mut_ptr());
                check(code).inspect_err(|_| drop(Box::from_raw(work)))?;
                Ok(Self(id.assume_init()))
            }
        }
    }

    impl Drop for Thread {
        fn drop(&mut self) {
            // SAFETY: the thread was started joinable, and is joined only here.
            unsafe { libc::pthread_join(self.0, null_mut()) };
        }
    }
}

#[cfg(not(unix))]
mod platform {
    pub(in crate::jobs) struct Thread(Option<std::thread::JoinHandle<()>>);

    impl Thread {
        /// `work` must not panic.
        pub(in crate::jobs) fn spawn(work: impl FnOnce() + Send + 'static) -> std::io::Result<Self> {
            std::thread::Builder::new().name("wits worker".into()).spawn(work).map(|handle| Self(Some(handle)))
        }
    }

    impl Drop for Thread {
        fn drop(&mut self) {
            let _ = self.0.take().map(std::thread::JoinHandle::join);
        }
    }
}
