//! The bytes behind buffer views. Each is loaded when first used, so data that only textures need may be missing.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use percent_encoding::percent_decode_str;

use super::schema::{Document, Whole, item};
use super::{damaged, meshopt};
use crate::tool::failure::{Failure, Result, quoted};
use crate::tool::files;

pub(super) struct Buffers<'a> {
    pub(super) document: &'a Document,
    binary: Option<&'a [u8]>,
    folder: &'a Path,
    loaded: Vec<OnceCell<Cow<'a, [u8]>>>,
    unpacked_views: Vec<OnceCell<Vec<u8>>>,
}

impl<'a> Buffers<'a> {
    pub(super) fn new(document: &'a Document, binary: Option<&'a [u8]>, folder: &'a Path) -> Self {
        let loaded = vec![OnceCell::new(); document.buffers.len()];
        Self { document, binary, folder, loaded, unpacked_views: vec![OnceCell::new(); document.buffer_views.len()] }
    }

    /// A view's bytes, and its stride, which is zero where elements are packed tightly.
    pub(super) fn view(&self, index: Whole) -> Result<(&[u8], usize)> {
        let view = item(&self.document.buffer_views, index, "buffer view")?;
        let bytes = match &view.extensions.meshopt {
            None => self.range(view.buffer, view.byte_offset, view.byte_length)?,
            Some(packed) => cached(&self.unpacked_views[index.0], || {
                meshopt::unpack(packed, self.range(packed.buffer, packed.byte_offset, packed.byte_length)?)
            })?,
        };
        Ok((bytes, view.byte_stride.0))
    }

    fn range(&self, index: Whole, Whole(offset): Whole, Whole(length): Whole) -> Result<&[u8]> {
        let buffer = item(&self.document.buffers, index, "buffer")?;
        let bytes = cached(&self.loaded[index.0], || match (&buffer.uri, self.binary) {
            (Some(uri), _) => self.load(uri).map(Cow::Owned),
            (None, Some(binary)) if index.0 == 0 => Ok(Cow::Borrowed(binary)),
            (None, _) => Err(damaged(format!("buffer {} has no data", index.0))),
        })?;
        bytes.get(offset..).and_then(|rest| rest.get(..length)).ok_or_else(|| {
            let (has, declared) = (bytes.len(), buffer.byte_length.0);
            let view = format!("a view of {length} bytes at {offset}");
            damaged(format!("{view} runs past buffer {}, which has {has} of its {declared} bytes", index.0))
        })
    }

    fn load(&self, uri: &str) -> Result<Vec<u8>> {
        if let Some(data) = uri.strip_prefix("data:") {
            return decode_data_uri(data);
        }
        if uri.contains("://") {
            return Err(Failure::new(format!("the buffer {} is not a file beside the level", quoted(uri)))
                .remedy("export as .glb, which holds its own data"));
        }
        // Some exporters write the name as it is, percent signs and Windows separators included.
        let decoded = self.folder.join(percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/"));
        let Some(path) = [decoded, self.folder.join(uri)].into_iter().find(|path| path.is_file()) else {
            return Err(Failure::new(format!("the buffer file {} is missing", quoted(uri)))
                .remedy("keep the .bin file beside the .gltf, or export as .glb"));
        };
        files::read(&path)
    }
}

fn decode_data_uri(data: &str) -> Result<Vec<u8>> {
    let (media_type, payload) = data.split_once(',').ok_or_else(|| damaged("a data URI has no comma"))?;
    let mut payload: Vec<u8> = percent_decode_str(payload).collect();
    if !media_type.ends_with(";base64") {
        return Ok(payload);
    }
    payload.retain(|byte| *byte != b'=' && !byte.is_ascii_whitespace());
    STANDARD_NO_PAD.decode(payload).map_err(|error| damaged(format!("a data URI is not valid base64 ({error})")))
}

/// The cell's value, made now if it has none.
pub(super) fn cached<T>(cell: &OnceCell<T>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    match cell.get() {
        Some(value) => Ok(value),
        None => make().map(|value| cell.get_or_init(|| value)),
    }
}
