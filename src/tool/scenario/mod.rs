//! Scenarios: agents, a script and expectations, played without an engine.
//!
//! [`read`] turns text into a [`Scenario`]. Once its brains are compiled, [`cast`] checks it against them. [`player`]
//! then steps a world, hands out a [`Frame`] for each step, and has [`expect`] judge it. Nothing here opens a file.

mod cast;
mod expect;
mod frame;
mod player;
mod read;
mod script;

pub(crate) use expect::Verdict;
pub(crate) use frame::Frame;
pub(crate) use player::play;

use crate::decision::Library;
use crate::error::Result;
use crate::text::kdl::{Entry, Node};
use crate::text::{Parsed, Source, decode};
use crate::world::{AgentSettings, Outcome};

/// Steps a second.
pub(crate) const RATE: f64 = 30.0;
/// Seconds of slack in comparing times, far below one step.
const ROUNDING: f64 = 1e-6;

/// The name that errors give a brain file, and its bytes.
pub(crate) type BrainFile = (String, Vec<u8>);

#[derive(Default)]
pub(crate) struct Scenario {
    /// As written, and so relative to the scenario's file.
    pub level: String,
    pub brains: Vec<String>,
    /// Seconds.
    pub duration: f64,
    name: String,
    text: String,
    /// The `bake` line, as the nodes of a settings file.
    bake: Vec<Node>,
    seed: u64,
    actors: Vec<Actor>,
    stand_ins: Vec<StandIn>,
    /// In order of time.
    cues: Vec<script::Cue>,
    expectations: Vec<expect::Expectation>,
}

/// An agent of the scenario. Everything else refers to it by its index.
struct Actor {
    name: String,
    team: Option<String>,
    brain: Option<Entry>,
    settings: AgentSettings,
}

/// Ends one of the game's actions some time after it starts.
struct StandIn {
    action: Entry,
    seconds: f64,
    outcome: Outcome,
}

impl Scenario {
    /// `name` is what errors call the file.
    pub(crate) fn parse(name: &str, text: &str) -> Result<Self> {
        let scenario = read::scenario(text).map_err(|problem| Source { name, text }.error(problem))?;
        Ok(Self { name: name.into(), text: text.into(), ..scenario })
    }

    /// Passes each bake setting to `set`, as it would be written in a settings file.
    pub(crate) fn bake_settings(&self, set: impl FnMut(&Node) -> Parsed<()>) -> Result<()> {
        self.bake.iter().try_for_each(set).map_err(|problem| self.source().error(problem))
    }

    fn source(&self) -> Source<'_> {
        Source { name: &self.name, text: &self.text }
    }
}

fn compile(brains: &[BrainFile]) -> Result<Library> {
    let mut library = Library::default();
    brains.iter().try_for_each(|(name, bytes)| library.load(Source { name, text: &decode(bytes) }))?;
    Ok(library)
}

/// Compiles a brain file, and returns the names of its brains.
pub(crate) fn check_brains(file: BrainFile) -> Result<Vec<String>> {
    let library = compile(&[file])?;
    Ok(library.brains.iter().map(|brain| library.names.text(brain.name()).into()).collect())
}

/// Finds all that would stop a scenario from playing, short of its level.
pub(crate) fn check(scenario: &Scenario, brains: &[BrainFile]) -> Result<()> {
    cast::Cast::of(scenario, &compile(brains)?).map(drop)
}
