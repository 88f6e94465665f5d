//! Wits' own worker threads. Unlike a general pool, this one allocates nothing per loop and joins its threads.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
// std's locks, because waiting on them leaves no thread-local state to keep an unloaded library mapped.
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use super::JobSystem;
use super::thread::Thread;
use crate::error::{Error, ErrorKind, Result};

type Task = &'static (dyn Fn() + Sync);

#[derive(Default)]
struct State {
    /// Set from when a caller posts its task until every call of it has returned.
    task: Option<Task>,
    unclaimed: usize,
    running: usize,
    panic: Option<Box<dyn Any + Send>>,
    closing: bool,
}

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    posted: Condvar,
    finished: Condvar,
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Makes the calls of the posted task that no thread has claimed yet.
    fn help<'a>(&'a self, mut state: MutexGuard<'a, State>) -> MutexGuard<'a, State> {
        while let Some(task) = state.task.filter(|_| state.unclaimed > 0) {
            state.unclaimed -= 1;
            state.running += 1;
            drop(state);
            let panic = catch_unwind(AssertUnwindSafe(task)).err();
            state = self.lock();
            state.running -= 1;
            state.panic = state.panic.take().or(panic);
        }
        state
    }

    fn serve(&self) {
        let mut state = self.lock();
        while !state.closing {
            state = self.help(state);
            if state.running == 0 {
                self.finished.notify_one();
            }
            if !state.closing {
                state = self.posted.wait(state).unwrap_or_else(PoisonError::into_inner);
            }
        }
    }
}

pub(super) struct Pool {
    shared: Arc<Shared>,
    /// Joined as they are dropped.
    workers: Vec<Thread>,
}

impl Pool {
    pub(super) fn start(workers: usize) -> Result<Self> {
        let mut pool = Self { shared: Arc::default(), workers: Vec::new() };
        for _ in 0..workers {
            let shared = Arc::clone(&pool.shared);
            let worker = Thread::spawn(move || shared.serve());
            let failed = |cause| Error::new(ErrorKind::OutOfMemory, format!("cannot start a worker thread: {cause}"));
            pool.workers.push(worker.map_err(failed)?);
        }
        Ok(pool)
    }
}

impl JobSystem for Pool {
    #[expect(unsafe_code, reason = "safe Rust cannot lend a borrowed task to threads that already run")]
    fn run(&self, count: usize, task: &(dyn Fn() + Sync)) {
        let mut state = self.shared.lock();
        if state.task.is_some() {
            // The workers serve another caller; waiting for them could deadlock a nested loop.
            drop(state);
            return (0..count).for_each(|_| task());
        }
        // SAFETY: only the lifetime changes. Panics in the task are caught, so this function always goes on to wait
        // until no thread runs the task, and withdraws it before returning.
        state.task = Some(unsafe { std::mem::transmute::<&(dyn Fn() + Sync), Task>(task) });
        state.unclaimed = count;
        self.shared.posted.notify_all();
        state = self.shared.help(state);
        while state.running > 0 {
            state = self.shared.finished.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
        state.task = None;
        if let Some(panic) = state.panic.take() {
            drop(state);
            resume_unwind(panic);
        }
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.shared.lock().closing = true;
        self.shared.posted.notify_all();
    }
}
