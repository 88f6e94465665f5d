//! Rows of floats in the host's memory, a stride apart.

use crate::ffi::boundary::{Result, invalid};

#[derive(Clone, Copy)]
pub(in crate::ffi) struct Rows {
    name: &'static str,
    first: *mut f32,
    count: usize,
    width: usize,
    stride: usize,
}

impl Rows {
    /// Only rows that the host gave as writable may be written.
    #[inline]
    pub(in crate::ffi) unsafe fn new(
        name: &'static str,
        first: *const f32,
        count: u32,
        stride: u32,
        width: usize,
    ) -> Result<Self> {
        let needed = width * size_of::<f32>();
        if count > 0 && width > 0 {
            if first.is_null() {
                return Err(invalid!("{name} is null"));
            }
            if (stride as usize) < needed {
                return Err(invalid!(
                    "the stride of {name} is {stride}; it must be at least {needed}, for {width} floats"
                ));
            }
        }
        Ok(Self { name, first: first.cast_mut(), count: count as usize, width, stride: stride as usize })
    }

    /// One row, whose length the host states.
    pub(in crate::ffi) unsafe fn single(
        name: &'static str,
        first: *const f32,
        length: u32,
        width: usize,
    ) -> Result<Self> {
        if length as usize != width {
            return Err(invalid!("the count of {name} is {length}; it must be {width}"));
        }
        Self::new(name, first, 1, length * size_of::<f32>() as u32, width)
    }

    #[inline]
    pub(in crate::ffi) fn finite(self) -> Result<Self> {
        for row in 0..self.count {
            if let Some(at) = self.row(row).position(|value| !value.is_finite()) {
                return Err(invalid!("number {at} in row {row} of {} is not finite", self.name));
            }
        }
        Ok(self)
    }

    #[inline]
    fn places(self, row: usize) -> impl Iterator<Item = *mut f32> {
        assert!(row < self.count);
        (0..self.width).map(move |at| self.first.wrapping_byte_add(row * self.stride).wrapping_add(at))
    }

    #[inline]
    pub(in crate::ffi) fn row(self, row: usize) -> impl Iterator<Item = f32> {
        // SAFETY: the maker of `self` vouched for `count` rows of `width` floats.
        self.places(row).map(|place| unsafe { place.read_unaligned() })
    }

    #[inline]
    pub(in crate::ffi) fn copy_row(self, row: usize, into: &mut [f32]) {
        into.iter_mut().zip(self.row(row)).for_each(|(slot, value)| *slot = value);
    }

    /// Writes the values that are given, and leaves the other places alone.
    #[inline]
    pub(in crate::ffi) fn write(self, row: usize, values: impl Iterator<Item = Option<f32>>) {
        for (place, value) in self.places(row).zip(values) {
            // SAFETY: as for reading; and these rows are the host's results.
            value.into_iter().for_each(|value| unsafe { place.write_unaligned(value) });
        }
    }
}
