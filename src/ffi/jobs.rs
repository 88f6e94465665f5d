//! Threads: Wits' own, or the host's job system.

use std::any::Any;
use std::ffi::c_void;
use std::sync::{Arc, Mutex, PoisonError};

use super::User;
use super::boundary::{Result, as_host, as_library};
use crate::jobs::{JobSystem, Jobs};

/// A share of some parallel work.
pub type WitsTaskFn = Option<unsafe extern "C" fn(task_data: *mut c_void)>;

/// The host's job system. It calls `task(task_data)` `count` times, on any threads, and returns, on the thread that
/// called it, once all have returned. No task waits for another, so any order is right, and so is one by one. It
/// should run tasks itself rather than wait for a worker that may be waiting for this world.
pub type WitsRunTasksFn =
    Option<unsafe extern "C" fn(user: *mut c_void, count: u32, task: WitsTaskFn, task_data: *mut c_void)>;

struct HostJobs {
    run: unsafe extern "C" fn(*mut c_void, u32, WitsTaskFn, *mut c_void),
    user: User,
}

struct Task<'a> {
    work: &'a (dyn Fn() + Sync),
    /// A panic cannot pass through the host's code, so it is carried round.
    panic: Mutex<Option<Box<dyn Any + Send>>>,
}

unsafe extern "C" fn trampoline(task: *mut c_void) {
    let Some(task) = task.cast::<Task>().as_ref() else { return };
    if let Err(panic) = as_library(task.work) {
        *task.panic.lock().unwrap_or_else(PoisonError::into_inner) = Some(panic);
    }
}

impl JobSystem for HostJobs {
    fn run(&self, count: usize, work: &(dyn Fn() + Sync)) {
        let task = Task { work, panic: Mutex::new(None) };
        let data = (&raw const task).cast_mut().cast();
        // SAFETY: the host promises to be done with the task when it returns.
        as_host(|| unsafe { (self.run)(self.user.0, count as u32, Some(trampoline), data) });
        if let Some(panic) = task.panic.into_inner().unwrap_or_else(PoisonError::into_inner) {
            std::panic::resume_unwind(panic);
        }
    }
}

pub(super) unsafe fn jobs(threads: u32, run: WitsRunTasksFn, user: *mut c_void) -> Result<Jobs> {
    Ok(match run {
        Some(run) => Jobs::with_system(Arc::new(HostJobs { run, user: User(user) }), threads as usize),
        None => Jobs::with_threads(threads as usize),
    }?)
}

#[cfg(test)]
mod tests {
    use super::super::boundary::call;
    use super::super::status::WITS_INTERNAL_ERROR;
    use super::*;

    #[test]
    fn a_panic_in_a_task_is_carried_round_the_hosts_job_system() {
        unsafe extern "C" fn in_turn(_: *mut c_void, count: u32, task: WitsTaskFn, data: *mut c_void) {
            (0..count).for_each(|_| task.unwrap()(data));
        }
        let system = HostJobs { run: in_turn, user: User(std::ptr::null_mut()) };
        let status = call("bake", || {
            system.run(2, &|| panic!());
            Ok(())
        });
        assert_eq!(status, WITS_INTERNAL_ERROR);
    }
}
