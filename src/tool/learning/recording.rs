//! Writes down the samples that `teach` gives a network while a scenario plays.

use std::path::{Path, PathBuf};

use crate::text::csv::write_row;
use crate::tool::console::{counted, note};
use crate::tool::failure::{Failure, Result};
use crate::tool::files;
use crate::world::World;

#[derive(Clone)]
pub(crate) struct Recording {
    network: String,
    pub file: PathBuf,
    text: String,
    count: u64,
}

impl Recording {
    pub(crate) fn parse(argument: &str) -> std::result::Result<Self, String> {
        let (network, file) = argument.split_once('=').ok_or("write it as in tactic=samples.csv")?;
        Ok(Self { network: network.into(), file: Path::new(file).into(), text: String::new(), count: 0 })
    }

    /// Call it after every step.
    pub(crate) fn watch(&mut self, world: &World) -> Result<()> {
        let learner = world.network(&self.network)?;
        if self.text.is_empty() {
            write_row(&mut self.text, learner.network().inputs().iter().chain(learner.network().outputs()));
        }
        let new = (learner.recorded() - std::mem::replace(&mut self.count, learner.recorded())) as usize;
        let overrun = || {
            Failure::new(format!("`{}` got more samples in a step than it keeps", self.network))
                .remedy("raise its capacity=")
        };
        let old = learner.sample_count().checked_sub(new).ok_or_else(overrun)?;
        learner.samples().skip(old).for_each(|sample| write_row(&mut self.text, sample));
        Ok(())
    }

    pub(crate) fn finish(&self) -> Result<()> {
        if self.count == 0 {
            let remedy = format!("add `teach {} ...` to a brain that plays", self.network);
            return Err(Failure::new(format!("`{}` was taught nothing", self.network)).remedy(remedy));
        }
        files::write(&self.file, |file| file.write_all(self.text.as_bytes()))?;
        note(format_args!("Wrote {}: {}", self.file.display(), counted(self.count as usize, "sample")));
        Ok(())
    }
}
