//! Buffer views packed by `EXT_meshopt_compression` or `KHR_meshopt_compression`.

use optimesh::{indexcodec, vertexcodec, vertexfilter};

use super::damaged;
use super::schema::Meshopt;
use crate::tool::failure::{Result, quoted};

/// No encoding packs tighter than this, so a larger claim is refused before memory is spent on it.
const BEST_RATIO: usize = 1024;

pub(super) fn unpack(view: &Meshopt, packed: &[u8]) -> Result<Vec<u8>> {
    let (count, stride) = (view.count.0, view.byte_stride.0);
    let corrupt = || damaged("the meshopt data is corrupt");
    if count.saturating_mul(stride) > packed.len().saturating_mul(BEST_RATIO) {
        return Err(corrupt());
    }
    match (view.mode.as_str(), stride) {
        ("ATTRIBUTES", 4..=256) if stride.is_multiple_of(4) => {
            let mut bytes = vec![0; count * stride];
            vertexcodec::decode_vertex_buffer(&mut bytes, count, stride, packed).map_err(|_| corrupt())?;
            unfilter(view.filter.as_deref().unwrap_or("NONE"), stride, &mut bytes)?;
            Ok(bytes)
        }
        (mode @ ("TRIANGLES" | "INDICES"), 2 | 4) => {
            let mut indices = vec![0u32; count];
            match mode {
                "INDICES" => indexcodec::decode_index_sequence(&mut indices, packed),
                _ if count.is_multiple_of(3) => indexcodec::decode_index_buffer(&mut indices, packed),
                _ => return Err(corrupt()),
            }
            .map_err(|_| corrupt())?;
            Ok(indices.iter().flat_map(|index| index.to_le_bytes().into_iter().take(stride)).collect())
        }
        (mode, _) => Err(damaged(format!("meshopt has no mode {} with a stride of {stride}", quoted(mode)))),
    }
}

fn unfilter(filter: &str, stride: usize, bytes: &mut [u8]) -> Result<()> {
    match (filter, stride) {
        ("NONE", _) => {}
        ("EXPONENTIAL", _) => as_words(bytes, u32::from_le_bytes, vertexfilter::decode_filter_exp, u32::to_le_bytes),
        ("QUATERNION", 8) => as_words(bytes, i16::from_le_bytes, vertexfilter::decode_filter_quat, i16::to_le_bytes),
        ("OCTAHEDRAL", 4) => as_words(bytes, i8::from_le_bytes, vertexfilter::decode_filter_oct8, i8::to_le_bytes),
        ("OCTAHEDRAL", 8) => as_words(bytes, i16::from_le_bytes, vertexfilter::decode_filter_oct16, i16::to_le_bytes),
        _ => {
            return Err(damaged(format!(
                "geometry cannot use the meshopt filter {} at stride {stride}",
                quoted(filter)
            )));
        }
    }
    Ok(())
}

fn as_words<T, const N: usize>(
    bytes: &mut [u8],
    read: fn([u8; N]) -> T,
    change: fn(&mut [T]),
    write: fn(T) -> [u8; N],
) {
    let chunks = bytes.as_chunks_mut().0;
    let mut words: Vec<T> = chunks.iter().map(|chunk| read(*chunk)).collect();
    change(&mut words);
    chunks.iter_mut().zip(words).for_each(|(chunk, word)| *chunk = write(word));
}
