//! The wire format of Protocol Buffers (<https://protobuf.dev/programming-guides/encoding>), as far as ONNX needs it.

use crate::error::{Error, Result};

#[derive(Clone, Copy)]
enum Field<'a> {
    Integer(u64),
    /// Text, a message, packed numbers, or one number of fixed width.
    Bytes(&'a [u8]),
}

/// The fields of a message, by their numbers. One that is absent reads as empty or zero.
#[derive(Clone, Default)]
pub(super) struct Message<'a>(Vec<(u64, Field<'a>)>);

pub(super) fn damaged() -> Error {
    Error::bad_data("this is not an ONNX model, or it is damaged or cut short")
}

fn varint(bytes: &mut &[u8]) -> Result<u64> {
    let length = 1 + bytes.iter().take(10).position(|byte| byte & 0x80 == 0).ok_or_else(damaged)?;
    Ok(take(bytes, length as u64)?.iter().rfold(0, |value, byte| value << 7 | u64::from(byte & 0x7F)))
}

fn take<'a>(bytes: &mut &'a [u8], length: u64) -> Result<&'a [u8]> {
    bytes.split_off(..usize::try_from(length).map_err(|_| damaged())?).ok_or_else(damaged)
}

impl<'a> Message<'a> {
    pub(super) fn read(mut bytes: &'a [u8]) -> Result<Self> {
        let mut fields = Vec::new();
        while !bytes.is_empty() {
            let key = varint(&mut bytes)?;
            let field = match key & 7 {
                0 => Field::Integer(varint(&mut bytes)?),
                1 => Field::Bytes(take(&mut bytes, 8)?),
                2 => varint(&mut bytes).and_then(|length| take(&mut bytes, length)).map(Field::Bytes)?,
                5 => Field::Bytes(take(&mut bytes, 4)?),
                _ => return Err(damaged()),
            };
            fields.push((key >> 3, field));
        }
        Ok(Self(fields))
    }

    fn fields(&self, number: u64) -> impl Iterator<Item = Field<'a>> {
        self.0.iter().filter(move |(key, _)| *key == number).map(|&(_, field)| field)
    }

    pub(super) fn all_bytes(&self, number: u64) -> impl Iterator<Item = &'a [u8]> {
        self.fields(number).filter_map(|field| if let Field::Bytes(bytes) = field { Some(bytes) } else { None })
    }

    pub(super) fn texts(&self, number: u64) -> impl Iterator<Item = &'a str> {
        self.all_bytes(number).map(|bytes| str::from_utf8(bytes).unwrap_or("?"))
    }

    pub(super) fn text(&self, number: u64) -> &'a str {
        self.texts(number).last().unwrap_or_default()
    }

    pub(super) fn messages(&self, number: u64) -> Result<Vec<Self>> {
        self.all_bytes(number).map(Self::read).collect()
    }

    pub(super) fn message(&self, number: u64) -> Result<Self> {
        Self::read(self.all_bytes(number).last().unwrap_or_default())
    }

    /// Packed or not.
    pub(super) fn integers(&self, number: u64) -> Result<Vec<i64>> {
        let mut integers = Vec::new();
        for field in self.fields(number) {
            match field {
                Field::Integer(integer) => integers.push(integer as i64),
                Field::Bytes(mut packed) => {
                    while !packed.is_empty() {
                        integers.push(varint(&mut packed)? as i64);
                    }
                }
            }
        }
        Ok(integers)
    }

    pub(super) fn integer(&self, number: u64) -> Result<i64> {
        Ok(self.integers(number)?.pop().unwrap_or(0))
    }

    /// Numbers of `N` bytes each, packed or not.
    pub(super) fn fixed<const N: usize>(&self, number: u64) -> impl Iterator<Item = [u8; N]> {
        self.all_bytes(number).flat_map(|bytes| bytes.as_chunks::<N>().0).copied()
    }
}

#[derive(Default)]
pub(super) struct Writer(pub Vec<u8>);

impl Writer {
    fn varint(mut self, mut value: u64) -> Self {
        while value >= 0x80 {
            self.0.push(value as u8 | 0x80);
            value >>= 7;
        }
        self.0.push(value as u8);
        self
    }

    pub(super) fn integer(self, number: u64, value: u64) -> Self {
        self.varint(number << 3).varint(value)
    }

    pub(super) fn float(self, number: u64, value: f32) -> Self {
        let mut writer = self.varint(number << 3 | 5);
        writer.0.extend(value.to_le_bytes());
        writer
    }

    pub(super) fn bytes(self, number: u64, bytes: impl AsRef<[u8]>) -> Self {
        let mut writer = self.varint(number << 3 | 2).varint(bytes.as_ref().len() as u64);
        writer.0.extend(bytes.as_ref());
        writer
    }
}

impl AsRef<[u8]> for Writer {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}
