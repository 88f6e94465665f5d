//! A steady step allocates nothing. The count covers every thread, so this program holds only the one test.
#![cfg(feature = "bake")]

#[expect(dead_code, reason = "the rest serves the world's other tests")]
#[path = "world/stage.rs"]
mod stage;

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use stage::*;
use wits::*;

static ALLOCATIONS: AtomicUsize = AtomicUsize::new(0);

struct Counting;

#[expect(unsafe_code, reason = "an allocator cannot be written without it")]
// SAFETY: every call goes unchanged to the system's allocator. The default `realloc` goes through `alloc`.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.fetch_add(1, SeqCst);
        // SAFETY: the caller keeps the contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller keeps the contract.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn a_steady_step_allocates_nothing_while_agents_see_decide_and_plan() {
    for threads in [1, 2] {
        let ((mut world, agents), mut dice) = (battle(200, threads), Dice(3));
        // Sightings, actions started and arrivals, after the warming up.
        let (mut counts, mut allocations) = ([0; 3], 0);
        for step in 0..900 {
            if step == 300 {
                (counts, allocations) = ([0; 3], ALLOCATIONS.load(SeqCst));
            }
            // Search memory grows to fit the largest search so far, so the warming up makes a great many.
            for &agent in agents.iter().filter(|_| step < 150) {
                world.place(agent, dice.point(15.0)).and_then(|()| world.go(agent, dice.point(20.0))).unwrap();
            }
            stir(&mut world, &agents, &mut dice);
            world.step(DT, &mut BakedData).unwrap();
            while let Some(notice) = world.poll_notice() {
                counts[0] += usize::from(matches!(notice.kind, NoticeKind::Saw { .. }));
                counts[1] += usize::from(matches!(notice.kind, NoticeKind::ActionStarted { .. }));
                counts[2] += usize::from(notice.kind == NoticeKind::Arrived);
            }
        }
        assert_eq!(ALLOCATIONS.load(SeqCst) - allocations, 0, "at {threads} threads");
        assert!(counts.iter().all(|&count| count > 100), "{counts:?}");
    }
}
