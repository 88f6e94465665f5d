//! Holds the parts of a PathData file as they are made, on disk once they grow, and then joins them.

use std::io::{self, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};

use tempfile::SpooledTempFile;

use super::failure::Result;
use super::files;
use crate::pathdata::{FilePart, HostResult};

/// A part this long goes to a file that has no name, and so cannot be left behind.
const IN_MEMORY_BYTES: usize = 1 << 20;

pub(crate) struct Spool {
    output: PathBuf,
    parts: [BufWriter<SpooledTempFile>; 4],
}

impl Spool {
    pub(crate) fn new(output: &Path) -> Self {
        let folder = files::scratch_folder(output);
        let part = |()| BufWriter::new(tempfile::spooled_tempfile_in(IN_MEMORY_BYTES, &folder));
        Self { output: output.to_owned(), parts: [(); 4].map(part) }
    }

    pub(crate) fn append(&mut self, part: FilePart, bytes: &[u8]) -> HostResult {
        let failure = |error| files::unwritable(&self.output, &error).to_string().into();
        self.parts[part as usize].write_all(bytes).map_err(failure)
    }

    pub(crate) fn write_output(&mut self) -> Result<()> {
        files::write(&self.output.clone(), |file| self.copy_to(file))
    }

    pub(crate) fn copy_to(&mut self, file: &mut dyn Write) -> io::Result<()> {
        self.parts.iter_mut().try_for_each(|part| {
            part.rewind()?;
            io::copy(Read::by_ref(part.get_mut()), file).map(drop)
        })
    }
}
