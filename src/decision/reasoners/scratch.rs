//! Working memory on the stack, so that a reasoner can run on any thread without allocating.

/// The most items that [`on_stack`] lends.
pub(super) const MAX_SCRATCH: usize = 4096;

/// Lends `length` zeroed items. Clearing the largest size would cost a small reasoner more than its work.
#[inline]
pub(super) fn on_stack<T: Copy + Default, R>(length: usize, work: impl FnOnce(&mut [T]) -> R) -> R {
    #[inline(never)]
    fn sized<const N: usize, T: Copy + Default, R>(length: usize, work: impl FnOnce(&mut [T]) -> R) -> R {
        work(&mut [T::default(); N][..length])
    }
    match length {
        0..=32 => sized::<32, T, R>(length, work),
        33..=128 => sized::<128, T, R>(length, work),
        129..=512 => sized::<512, T, R>(length, work),
        _ => sized::<MAX_SCRATCH, T, R>(length, work),
    }
}
