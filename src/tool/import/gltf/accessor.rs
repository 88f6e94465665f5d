//! Typed arrays in buffer views: interleaved, quantised, normalised or sparse.

use super::buffers::Buffers;
use super::damaged;
use super::schema::{Accessor, Whole, item};
use crate::tool::failure::{Result, quoted};

/// The elements of an accessor of `N` components. The caller has checked its count against the limits.
pub(super) fn read<const N: usize>(buffers: &Buffers, index: Whole) -> Result<Vec<[f64; N]>> {
    let accessor = item(&buffers.document.accessors, index, "accessor")?;
    elements(buffers, accessor).map_err(|failure| failure.within(format_args!("accessor {}", index.0)))
}

fn elements<const N: usize>(buffers: &Buffers, accessor: &Accessor) -> Result<Vec<[f64; N]>> {
    let shape = if N == 1 { "SCALAR".to_owned() } else { format!("VEC{N}") };
    if accessor.shape != shape {
        return Err(damaged(format!("its type is {} where {shape} is needed", quoted(&accessor.shape))));
    }
    let component = Component::new(accessor.component_type, accessor.normalized)?;
    let mut elements = match accessor.buffer_view {
        Some(view) => component.read(buffers.view(view)?, accessor.byte_offset, accessor.count)?,
        None => vec![[0.0; N]; accessor.count.0],
    };
    if let Some(sparse) = &accessor.sparse {
        let packed = |view| buffers.view(view).map(|(bytes, _)| (bytes, 0));
        let (indices, values) = (&sparse.indices, &sparse.values);
        let index_component = Component::new(indices.component_type, false)?;
        let indices = index_component.read(packed(indices.buffer_view)?, indices.byte_offset, sparse.count)?;
        let values = component.read(packed(values.buffer_view)?, values.byte_offset, sparse.count)?;
        for ([index], value) in indices.into_iter().zip(values) {
            let element = elements.get_mut(index as usize).filter(|_| index >= 0.0);
            *element.ok_or_else(|| damaged(format!("its sparse index {index} is out of range")))? = value;
        }
    }
    Ok(elements)
}

struct Component {
    size: usize,
    decode: fn(&[u8]) -> f64,
    /// The integer that stands for 1, if it is normalised.
    unit: Option<f64>,
}

impl Component {
    fn new(Whole(code): Whole, normalized: bool) -> Result<Self> {
        let (size, decode, largest): (_, fn(&[u8]) -> f64, _) = match code {
            5120 => (1, |b| f64::from(b[0].cast_signed()), Some(127.0)),
            5121 => (1, |b| f64::from(b[0]), Some(255.0)),
            5122 => (2, |b| f64::from(i16::from_le_bytes([b[0], b[1]])), Some(32767.0)),
            5123 => (2, |b| f64::from(u16::from_le_bytes([b[0], b[1]])), Some(65535.0)),
            5125 => (4, |b| f64::from(u32::from_le_bytes([b[0], b[1], b[2], b[3]])), None),
            5126 => (4, |b| f64::from(f32::from_le_bytes([b[0], b[1], b[2], b[3]])), None),
            _ => return Err(damaged(format!("{code} is not a component type"))),
        };
        Ok(Self { size, decode, unit: largest.filter(|_| normalized) })
    }

    fn read<const N: usize>(
        &self,
        (bytes, stride): (&[u8], usize),
        Whole(offset): Whole,
        Whole(count): Whole,
    ) -> Result<Vec<[f64; N]>> {
        let size = self.size * N;
        let stride = if stride == 0 { size } else { stride };
        let end = count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride).saturating_add(offset + size));
        if stride < size || end > bytes.len() {
            let view = bytes.len();
            return Err(damaged(format!("its {count} elements, {stride} bytes apart, do not fit its view of {view}")));
        }
        let component = |at: usize| {
            let value = (self.decode)(&bytes[at..]);
            self.unit.map_or(value, |unit| (value / unit).max(-1.0))
        };
        Ok((0..count)
            .map(|index| std::array::from_fn(|k| component(offset + index * stride + k * self.size)))
            .collect())
    }
}
