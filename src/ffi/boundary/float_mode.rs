//! The processor's floating-point control register: rounding, flush-to-zero and traps.

pub(super) use register::{STANDARD, get};

/// Writing the register is slow, and seldom needed.
#[inline]
pub(super) fn set(mode: u64) {
    if get() != mode {
        register::set(mode);
    }
}

#[cfg(target_arch = "x86_64")]
mod register {
    use std::arch::asm;

    /// Every trap masked, rounding to nearest, and subnormals kept.
    pub(crate) const STANDARD: u64 = 0x1f80;
    /// These bits only record what has happened.
    const FLAGS: u32 = 0x3f;

    #[inline]
    pub(crate) fn get() -> u64 {
        let mut mxcsr = 0u32;
        // SAFETY: it stores four bytes into a local.
        unsafe { asm!("stmxcsr [{}]", in(reg) &raw mut mxcsr, options(nostack, preserves_flags)) };
        u64::from(mxcsr & !FLAGS)
    }

    pub(crate) fn set(mode: u64) {
        let mxcsr = mode as u32;
        // SAFETY: the mode is the standard one or came from `get`, and no arithmetic of ours runs under the latter.
        unsafe { asm!("ldmxcsr [{}]", in(reg) &raw const mxcsr, options(nostack)) };
    }
}

#[cfg(target_arch = "aarch64")]
mod register {
    use std::arch::asm;

    pub(crate) const STANDARD: u64 = 0;

    #[inline]
    pub(crate) fn get() -> u64 {
        let fpcr;
        // SAFETY: it only reads a register.
        unsafe { asm!("mrs {}, fpcr", out(reg) fpcr, options(nostack, preserves_flags)) };
        fpcr
    }

    pub(crate) fn set(mode: u64) {
        // SAFETY: the mode is the standard one or came from `get`, and no arithmetic of ours runs under the latter.
        unsafe { asm!("msr fpcr, {}", in(reg) mode, options(nostack)) };
    }
}

/// On other processors the host must leave the standard mode in place.
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
mod register {
    pub(crate) const STANDARD: u64 = 0;

    pub(crate) fn get() -> u64 {
        STANDARD
    }

    pub(crate) fn set(_: u64) {}
}
