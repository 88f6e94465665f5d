//! The commands, one to a file: its arguments, whose comments are its help, and a `run` that carries it out.

mod bake;
mod export;
mod info;
mod path;

use super::failure::Result;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Turn a level's geometry into PathData
    Bake(bake::Arguments),
    /// Describe PathData
    Info(info::Arguments),
    /// Write PathData as a model, a picture or a page
    Export(export::Arguments),
    /// Find one path, or many
    Path(path::Arguments),
}

/// The exit status.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Outcome {
    Done = 0,
    /// An expectation or a check failed.
    Failed = 1,
    BadInput = 2,
}

impl Command {
    pub(super) fn run(self) -> Result<Outcome> {
        let done = |()| Outcome::Done;
        match self {
            Self::Bake(arguments) => bake::run(&arguments).map(done),
            Self::Info(arguments) => info::run(&arguments).map(done),
            Self::Export(arguments) => export::run(&arguments).map(done),
            Self::Path(arguments) => path::run(&arguments).map(done),
        }
    }
}
