//! Little-endian fields. No list is allocated before its bytes are known to be there.

use glam::DVec3;

use crate::error::{Error, Result, reserve};

pub(super) struct Reader<'a>(&'a [u8]);

#[derive(Default)]
pub(super) struct Writer(pub Vec<u8>);

macro_rules! fields {
    ($($name:ident)*) => {$(
        impl Reader<'_> {
            pub(super) fn $name(&mut self) -> Result<$name> {
                self.array().map($name::from_le_bytes)
            }
        }

        impl Writer {
            pub(super) fn $name(&mut self, value: $name) {
                self.0.extend_from_slice(&value.to_le_bytes());
            }
        }
    )*};
}
fields!(u8 u16 u32 i32 u64 f32 f64);

impl<'a> Reader<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        Self(bytes)
    }

    pub(super) fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let (head, rest) = self.0.split_first_chunk().ok_or_else(|| Error::bad_data("it ends early"))?;
        self.0 = rest;
        Ok(*head)
    }

    pub(super) fn flag(&mut self) -> Result<bool> {
        self.u8()?.try_into().map_err(|_| Error::bad_data("a flag is neither 0 nor 1"))
    }

    pub(super) fn point(&mut self) -> Result<DVec3> {
        Ok(DVec3::new(self.f64()?, self.f64()?, self.f64()?))
    }

    /// A count, then that many items of `item_bytes` each.
    pub(super) fn list<T>(&mut self, item_bytes: usize, item: impl Fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let count = self.u32()? as usize;
        if count > self.0.len() / item_bytes {
            return Err(Error::bad_data(format!("a list of {count} items is longer than the bytes that remain")));
        }
        let mut items = Vec::new();
        reserve(&mut items, count, "items of PathData")?;
        for _ in 0..count {
            items.push(item(self)?);
        }
        Ok(items)
    }

    pub(super) fn is_at_end(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn finish(&self) -> Result<()> {
        if self.0.is_empty() { Ok(()) } else { Err(Error::bad_data("bytes are left over")) }
    }
}

impl Writer {
    pub(super) fn point(&mut self, point: DVec3) {
        point.to_array().into_iter().for_each(|value| self.f64(value));
    }

    pub(super) fn list<T>(&mut self, items: &[T], item: impl Fn(&mut Self, &T)) {
        self.u32(items.len() as u32);
        items.iter().for_each(|value| item(self, value));
    }
}
