//! A failure is a status, with its message in this thread's fixed buffer. Making one allocates nothing.

use std::cell::Cell;
use std::fmt::{self, Write};

use crate::error::{Error, ErrorKind};
use crate::ffi::status::*;

pub(in crate::ffi) type Result<T = ()> = std::result::Result<T, Failure>;

/// Text that is cut short at a whole character, and is always followed by a zero.
#[derive(Clone, Copy)]
pub(in crate::ffi) struct Message {
    bytes: [u8; WITS_MAX_MESSAGE as usize],
    length: usize,
}

impl Message {
    const EMPTY: Self = Self { bytes: [0; WITS_MAX_MESSAGE as usize], length: 0 };

    pub(in crate::ffi) fn new(text: fmt::Arguments) -> Self {
        let mut message = Self::EMPTY;
        // An error only says that the text was cut short.
        let _ = message.write_fmt(text);
        message
    }

    pub(in crate::ffi) fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..self.length]).unwrap_or_default()
    }
}

impl Write for Message {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let fits = text.floor_char_boundary(self.bytes.len() - 1 - self.length);
        self.bytes[self.length..][..fits].copy_from_slice(&text.as_bytes()[..fits]);
        self.length += fits;
        if fits == text.len() { Ok(()) } else { Err(fmt::Error) }
    }
}

thread_local! {
    static LAST: Cell<Message> = const { Cell::new(Message::EMPTY) };
}

pub(in crate::ffi) fn last_message() -> Message {
    LAST.get()
}

#[derive(Debug)]
pub(in crate::ffi) struct Failure(pub WitsStatus);

impl Failure {
    #[cold]
    pub(in crate::ffi) fn new(status: WitsStatus, message: fmt::Arguments) -> Self {
        LAST.set(Message::new(message));
        Self(status)
    }

    /// Puts the name of an argument or a function before the message.
    #[cold]
    pub(in crate::ffi) fn within(self, place: impl fmt::Display) -> Self {
        Self::new(self.0, format_args!("{place}: {}", last_message().as_str()))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::new(status_of(error.kind()), format_args!("{error}"))
    }
}

impl From<std::collections::TryReserveError> for Failure {
    fn from(_: std::collections::TryReserveError) -> Self {
        Self::new(status_of(ErrorKind::OutOfMemory), format_args!("out of memory"))
    }
}

/// The failure for an integer that is none of the constants that start with `prefix`.
pub(in crate::ffi) fn unknown(name: &str, value: u32, prefix: &str) -> Failure {
    invalid!("{name} is {value}; it must be one of the {prefix}_ constants")
}

#[inline]
pub(in crate::ffi) fn check_flags(name: &str, flags: u32, known: u32, prefix: &str) -> Result {
    if flags & !known == 0 {
        Ok(())
    } else {
        Err(invalid!("{name} is {flags:#x}; it must be made of the {prefix}_ flags"))
    }
}

macro_rules! fail {
    ($status:ident, $($message:tt)+) => {
        $crate::ffi::boundary::Failure::new($crate::ffi::status::$status, format_args!($($message)+))
    };
}

macro_rules! invalid {
    ($($message:tt)+) => { $crate::ffi::boundary::fail!(WITS_INVALID_ARGUMENT, $($message)+) };
}

pub(in crate::ffi) use {fail, invalid};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_message_is_cut_at_a_whole_character() {
        let message = Message::new(format_args!("{}{}", "é".repeat(5000), "end"));
        assert_eq!(message.as_str(), "é".repeat(WITS_MAX_MESSAGE as usize / 2 - 1));
    }
}
