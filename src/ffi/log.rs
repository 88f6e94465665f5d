//! The log hook.

use std::cell::Cell;
use std::ffi::{c_char, c_void};
use std::fmt::Display;
use std::sync::{PoisonError, RwLock};

use super::User;
use super::boundary::{Message, as_host, call, fail, is_in_callback};
use super::status::WitsStatus;

/// Log level: a call failed, and this is its message.
pub const WITS_LOG_ERROR: u32 = 1;
/// Log level: a call succeeded, but probably not as meant, such as a bake that found no floor.
pub const WITS_LOG_WARNING: u32 = 2;

/// Receives a message, which lasts until it returns. It is called on the thread that has the message, so from
/// several at once.
pub type WitsLogFn = Option<unsafe extern "C" fn(user: *mut c_void, level: u32, message: *const c_char)>;

static HOOK: RwLock<(WitsLogFn, User)> = RwLock::new((None, User(std::ptr::null_mut())));

thread_local! {
    /// A hook whose own calls fail must not be told so without end.
    static IS_LOGGING: Cell<bool> = const { Cell::new(false) };
}

pub(super) fn log(level: u32, message: impl Display) {
    if IS_LOGGING.replace(true) {
        return;
    }
    if let (Some(hook), user) = &*HOOK.read().unwrap_or_else(PoisonError::into_inner) {
        let message = Message::new(format_args!("{message}"));
        // SAFETY: the host vouched for its hook, and a zero follows a message.
        as_host(|| unsafe { hook(user.0, level, message.as_str().as_ptr().cast()) });
    }
    IS_LOGGING.set(false);
}

/// Sets the log hook of the whole library; null removes it. Once this returns, the old hook is not running and is
/// never called again. Without a hook nothing is printed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_log_set(hook: WitsLogFn, user: *mut c_void) -> WitsStatus {
    call("wits_log_set", || {
        if is_in_callback() {
            return Err(fail!(WITS_BUSY, "the log hook cannot be set from a callback"));
        }
        *HOOK.write().unwrap_or_else(PoisonError::into_inner) = (hook, User(user));
        Ok(())
    })
}
