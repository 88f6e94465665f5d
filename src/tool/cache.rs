//! A folder of baked tiles, each in a file named after its hash. Any number of bakes may share it at once.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::console::note;
use super::failure::Result;
use super::files;
use crate::bake::TileCache;

pub(crate) struct FolderCache {
    folder: PathBuf,
    has_warned: bool,
}

impl FolderCache {
    pub(crate) fn open(folder: &Path) -> Result<Self> {
        fs::create_dir_all(folder).map_err(|error| files::unwritable(folder, &error))?;
        Ok(Self { folder: folder.to_owned(), has_warned: false })
    }

    /// The first two digits name a subfolder, which keeps each folder small.
    fn path(&self, hash: &[u8; 16]) -> PathBuf {
        let name = format!("{:032x}", u128::from_be_bytes(*hash));
        self.folder.join(&name[..2]).join(&name[2..])
    }

    /// Nothing waits for the disk: an entry that a power cut spoils fails its checksum.
    fn store(&self, path: &Path, entry: &[u8]) -> io::Result<()> {
        let folder = path.parent().unwrap_or(&self.folder);
        fs::create_dir_all(folder)?;
        let mut temporary = tempfile::Builder::new().prefix(".wits-").make_in(folder, |name| File::create_new(name))?;
        temporary.write_all(entry)?;
        temporary.persist(path).map(drop).map_err(|failed| failed.error)
    }
}

impl TileCache for FolderCache {
    fn get(&mut self, hash: &[u8; 16]) -> Option<Vec<u8>> {
        files::read(&self.path(hash)).ok()
    }

    fn put(&mut self, hash: &[u8; 16], entry: &[u8]) {
        if let Err(error) = self.store(&self.path(hash), entry)
            && !std::mem::replace(&mut self.has_warned, true)
        {
            note(format_args!("warning: {}: cannot add to the cache: {error}", self.folder.display()));
        }
    }
}
