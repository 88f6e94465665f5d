//! `wits compile`

use std::path::{Path, PathBuf};

use indicatif::DecimalBytes;

use crate::decision::precompile_brains;
use crate::tool::brain_files::{absolute, borrowed, with_imports};
use crate::tool::console::{counted, note};
use crate::tool::failure::Result;
use crate::tool::files;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Brain files. What they import is packed too. All are named relative to the folder that holds them all
    #[arg(required = true, value_name = "BRAIN")]
    brains: Vec<PathBuf>,
    /// The file to write, by custom with the ending .brains
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
}

pub(super) fn run(Arguments { brains, output }: &Arguments) -> Result<()> {
    let roots = brains.iter().map(|path| Ok((absolute(path), files::read(path)?)));
    let mut sources = with_imports(roots.collect::<Result<_>>()?, files::read)?;
    files::check_output(output, &Vec::from_iter(sources.iter().map(|(name, _)| Path::new(name))))?;
    let first = &sources[0].0;
    let mut folders = first.rmatch_indices('/').map(|(end, _)| &first[..=end]);
    let shared = folders.find(|folder| sources.iter().all(|(name, _)| name.starts_with(folder))).map_or(0, str::len);
    sources.iter_mut().for_each(|(name, _)| name.replace_range(..shared, ""));
    let bytes = precompile_brains(&borrowed(&sources))?;
    files::write(output, |file| file.write_all(&bytes))?;
    let size = DecimalBytes(bytes.len() as u64);
    note(format_args!("Precompiled {} into {} ({size})", counted(sources.len(), "file"), output.display()));
    Ok(())
}
