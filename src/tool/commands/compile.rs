//! `wits compile`

use std::path::{Path, PathBuf};

use indicatif::DecimalBytes;

use crate::decision::precompile_brains;
use crate::tool::brain_files::{borrowed, with_imports};
use crate::tool::console::{counted, note};
use crate::tool::failure::Result;
use crate::tool::files;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Brain files. What they import is packed too. All are named relative to the folder of the first
    #[arg(required = true, value_name = "BRAIN")]
    brains: Vec<PathBuf>,
    /// The file to write, by custom with the ending .brains
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
}

pub(super) fn run(Arguments { brains, output }: &Arguments) -> Result<()> {
    let folder = brains[0].parent().unwrap_or(Path::new(""));
    let root = |path: &PathBuf| {
        let name = path.strip_prefix(folder).map(Path::to_owned).or_else(|_| std::path::absolute(path));
        Ok((name.as_deref().unwrap_or(path).display().to_string(), files::read(path)?))
    };
    let sources =
        with_imports(brains.iter().map(root).collect::<Result<_>>()?, |name| files::read(&folder.join(name)))?;
    let paths: Vec<PathBuf> = sources.iter().map(|(name, _)| folder.join(name)).collect();
    files::check_output(output, &Vec::from_iter(paths.iter().map(PathBuf::as_path)))?;
    let bytes = precompile_brains(&borrowed(&sources))?;
    files::write(output, |file| file.write_all(&bytes))?;
    let size = DecimalBytes(bytes.len() as u64);
    note(format_args!("Precompiled {} into {} ({size})", counted(sources.len(), "file"), output.display()));
    Ok(())
}
