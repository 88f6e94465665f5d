//! Arrays, bytes and text in the host's memory.

use std::ffi::{CStr, c_char};

use super::structs::{check_not_null, read_sized, write_sized};
use super::{Out, Plain, Result, fail, invalid};

#[inline]
fn check_array<T: Plain>(name: &str, first: *const T, count: u32, stride: u32) -> Result {
    if count == 0 {
        return Ok(());
    }
    check_not_null(name, first)?;
    if (stride as usize) < T::FIRST_SIZE {
        return Err(invalid!(
            "the stride of {name} is {stride}; it must be at least {}, an item's size",
            size_of::<T>()
        ));
    }
    check_length(name, u64::from(count) * u64::from(stride)).map(drop)
}

fn check_length(name: &str, bytes: u64) -> Result<usize> {
    let length =
        isize::try_from(bytes).map_err(|_| invalid!("{name} is said to span {bytes} bytes, which cannot be"))?;
    Ok(length as usize)
}

/// A strided array that the host gives.
#[derive(Clone, Copy)]
pub(in crate::ffi) struct Input<T> {
    name: &'static str,
    first: *const T,
    count: usize,
    stride: usize,
}

// SAFETY: it only reads, and the host leaves the array alone during the call.
unsafe impl<T: Sync> Sync for Input<T> {}

impl<T: Plain> Input<T> {
    pub(in crate::ffi) unsafe fn new(name: &'static str, first: *const T, count: u32, stride: u32) -> Result<Self> {
        check_array(name, first, count, stride)?;
        Ok(Self { name, first, count: count as usize, stride: stride as usize })
    }

    pub(in crate::ffi) fn len(&self) -> usize {
        self.count
    }

    pub(in crate::ffi) fn get(&self, index: usize) -> T {
        assert!(index < self.count);
        // SAFETY: the maker of `self` vouched for `count` items.
        unsafe { read_sized(self.first.byte_add(index * self.stride), self.stride) }
    }

    pub(in crate::ffi) fn iter(self) -> impl Iterator<Item = T> {
        (0..self.count).map(move |index| self.get(index))
    }

    /// Stops at the first failure, and names that item in it.
    pub(in crate::ffi) fn try_each(self, mut work: impl FnMut(usize, T) -> Result) -> Result {
        self.iter().enumerate().try_for_each(|(index, item)| {
            work(index, item).map_err(|failure| failure.within(format_args!("{}[{index}]", self.name)))
        })
    }
}

/// A strided array for results. It counts what does not fit.
pub(in crate::ffi) struct Output<T> {
    name: &'static str,
    first: *mut T,
    capacity: usize,
    stride: usize,
    count: usize,
}

impl<T: Plain> Output<T> {
    #[inline]
    pub(in crate::ffi) unsafe fn new(name: &'static str, first: *mut T, capacity: u32, stride: u32) -> Result<Self> {
        check_array(name, first, capacity, stride)?;
        Ok(Self { name, first, capacity: capacity as usize, stride: stride as usize, count: 0 })
    }

    #[inline]
    pub(in crate::ffi) fn extend(&mut self, items: impl IntoIterator<Item = T>) {
        for item in items {
            if self.count < self.capacity {
                // SAFETY: the maker of `self` vouched for `capacity` items.
                unsafe { write_sized(self.first.byte_add(self.count * self.stride), self.stride, item) };
            }
            self.count += 1;
        }
    }

    pub(in crate::ffi) fn count(&self) -> u32 {
        self.count.try_into().unwrap_or(u32::MAX)
    }

    /// Fails if something did not fit, unless the host only asked for the count.
    #[inline]
    pub(in crate::ffi) fn check_fit(&self) -> Result {
        check_fit(self.name, self.first.is_null(), self.capacity as u64, self.count as u64)
    }

    /// Gives the items that fit, and how many there are.
    pub(in crate::ffi) fn give(mut self, items: impl IntoIterator<Item = T>, count: Out<u32>) -> Result {
        self.extend(items);
        count.give(self.count());
        self.check_fit()
    }
}

#[inline]
fn check_fit(name: &str, is_null: bool, capacity: u64, needed: u64) -> Result {
    if needed <= capacity || is_null {
        return Ok(());
    }
    Err(fail!(WITS_BUFFER_TOO_SMALL, "{name} has room for {capacity}, and {needed} are needed"))
}

pub(in crate::ffi) unsafe fn bytes<'a>(name: &str, first: *const u8, size: u64) -> Result<&'a [u8]> {
    if size == 0 {
        return Ok(&[]);
    }
    check_not_null(name, first)?;
    Ok(std::slice::from_raw_parts(first, check_length(name, size)?))
}

pub(in crate::ffi) unsafe fn text<'a>(name: &str, first: *const c_char) -> Result<&'a str> {
    check_not_null(name, first)?;
    CStr::from_ptr(first).to_str().map_err(|cause| invalid!("{name} is not UTF-8: {cause}"))
}

/// Gives all of the bytes or none, and how many there are.
pub(in crate::ffi) unsafe fn give_bytes(bytes: &[u8], buffer: *mut u8, capacity: u64, size: Out<u64>) -> Result {
    if capacity > 0 {
        check_not_null("buffer", buffer)?;
    }
    size.give(bytes.len() as u64);
    check_fit("buffer", buffer.is_null(), capacity, bytes.len() as u64)?;
    if !buffer.is_null() {
        buffer.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len());
    }
    Ok(())
}

/// Gives text as a function's result: all of it and a zero, or as much as fits and a failure.
pub(in crate::ffi) unsafe fn give_string(text: &str, buffer: *mut c_char, capacity: u32, size: *mut u32) -> Result {
    let size = Out::new("size", size)?;
    check_array("buffer", buffer.cast::<u8>(), capacity, 1)?;
    let needed = give_text(text, buffer, capacity);
    size.give(needed);
    check_fit("buffer", buffer.is_null(), capacity.into(), needed.into())
}

/// Gives the whole characters that fit and a zero. Returns the size of all of the text with its zero.
pub(in crate::ffi) unsafe fn give_text(text: &str, buffer: *mut c_char, capacity: u32) -> u32 {
    if capacity > 0 && !buffer.is_null() {
        let fits = text.floor_char_boundary(capacity as usize - 1);
        buffer.copy_from_nonoverlapping(text.as_ptr().cast(), fits);
        buffer.add(fits).write(0);
    }
    text.len() as u32 + 1
}
