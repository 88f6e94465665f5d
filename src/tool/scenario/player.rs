//! Plays a scenario, standing in for the game.

use super::cast::Cast;
use super::expect::Judge;
use super::frame::{AgentFrame, index_of, notice_words};
use super::script::{Deed, Written};
use super::{BrainFile, Frame, RATE, ROUNDING, Scenario, Verdict};
use crate::error::Result;
use crate::jobs::Jobs;
use crate::pathdata::PathData;
use crate::world::{
    ActionId, AgentId, AgentSettings, BakedData, Command, Noise, Notice, NoticeKind, Outcome, Value, ValueType, World,
    WorldSettings,
};

/// An action that a stand-in will end.
struct Pending {
    due: f64,
    agent: AgentId,
    ticket: u32,
    outcome: Outcome,
}

struct Player<'a> {
    scenario: &'a Scenario,
    world: World,
    /// By actor.
    ids: Vec<AgentId>,
    /// By stand-in.
    actions: Vec<ActionId>,
    pending: Vec<Pending>,
    noises: Vec<Noise>,
}

/// Calls `on_frame` after each step, and returns a verdict for each expectation.
pub(crate) fn play(
    scenario: &Scenario,
    data: &PathData,
    brains: &[BrainFile],
    jobs: &Jobs,
    mut on_frame: impl FnMut(&Frame),
) -> Result<Vec<Verdict>> {
    let mut player = Player::new(scenario, data, brains, jobs)?;
    let (mut judge, mut cues) = (Judge::new(scenario), scenario.cues.iter().peekable());
    for step in 0..(scenario.duration * RATE - ROUNDING).ceil() as u32 {
        let (start, time) = (f64::from(step) / RATE, f64::from(step + 1) / RATE);
        while let Some(cue) = cues.next_if(|cue| cue.time <= start + ROUNDING) {
            player.perform(&cue.deed)?;
        }
        let notices = player.step(time)?;
        let (entered, noises) = (player.world.take_entered_nodes(), std::mem::take(&mut player.noises));
        let world = &player.world;
        let agents = player.ids.iter().filter_map(|&id| AgentFrame::of(id, world, scenario)).collect();
        let in_words = |notice: &Notice| (index_of(notice.agent), notice_words(notice, world, scenario));
        let frame = Frame { time, agents, noises, notices: notices.iter().map(in_words).collect() };
        let entered: Vec<_> =
            entered.iter().map(|&(id, node)| (index_of(id), world.library().names.text(node))).collect();
        judge.watch(&frame, &entered);
        on_frame(&frame);
    }
    Ok(judge.verdicts())
}

impl<'a> Player<'a> {
    fn new(scenario: &'a Scenario, data: &PathData, brains: &[BrainFile], jobs: &Jobs) -> Result<Self> {
        let mut world = World::new(data, &WorldSettings { seed: scenario.seed, ..WorldSettings::default() }, jobs)?;
        world.start_tracing();
        brains.iter().try_for_each(|(name, bytes)| world.load_brains(name, bytes))?;
        let Cast { brains, actions } = Cast::of(scenario, world.library())?;
        let actors = scenario.actors.iter().zip(brains);
        let ids = actors.map(|(actor, brain)| world.add_agent(&AgentSettings { brain, ..actor.settings }));
        let ids = ids.collect::<Result<_>>()?;
        Ok(Self { scenario, world, ids, actions, pending: Vec::new(), noises: Vec::new() })
    }

    fn perform(&mut self, deed: &Deed) -> Result<()> {
        match *deed {
            Deed::Go(actor, goal) => self.world.go(self.ids[actor], goal),
            Deed::Stop(actor) => self.world.apply(&Command::Stop { agent: self.ids[actor] }),
            Deed::Place(actor, position) => self.world.place(self.ids[actor], position),
            Deed::Set { actor, ref variable, ref value } => {
                self.set(self.ids[actor], variable.text().unwrap_or_default(), value)
            }
            Deed::Remove(actor) => {
                self.pending.retain(|pending| pending.agent != self.ids[actor]);
                self.world.remove_agent(self.ids[actor])
            }
            Deed::Noise { position, range, maker } => {
                let noise = Noise { position, range, source: maker.map(|maker| self.ids[maker]) };
                self.noises.push(noise);
                self.world.apply(&Command::Noise(noise))
            }
        }
    }

    fn set(&mut self, agent: AgentId, variable: &str, written: &Written) -> Result<()> {
        let variable = self.world.variable(variable)?;
        let is_name = self.world.get(agent, variable)?.value_type() == ValueType::Name;
        let value = match *written {
            Written::Bool(flag) => Value::Bool(flag),
            Written::Number(number) => Value::Number(number),
            Written::Position(position) => Value::Position(position),
            Written::Nobody => Value::Entity(None),
            Written::Word(ref word, _) if is_name => Value::Name(self.world.name(word)),
            Written::Word(_, actor) => Value::Entity(actor.map(|actor| self.ids[actor])),
        };
        self.world.set(agent, variable, value)
    }

    /// Runs the step that ends at `time`, and returns its notices.
    fn step(&mut self, time: f64) -> Result<Vec<Notice>> {
        for pending in self.pending.extract_if(.., |pending| pending.due <= time + ROUNDING) {
            self.world.finish_action(pending.agent, pending.ticket, pending.outcome)?;
        }
        self.world.step(1.0 / RATE, &mut BakedData)?;
        let notices: Vec<Notice> = std::iter::from_fn(|| self.world.poll_notice()).collect();
        for notice in &notices {
            if let NoticeKind::ActionStarted { action, ticket } = notice.kind
                && let Some(index) = self.actions.iter().rposition(|&known| known == action)
            {
                let stand_in = &self.scenario.stand_ins[index];
                let (due, outcome) = (time + stand_in.seconds, stand_in.outcome);
                self.pending.push(Pending { due, agent: notice.agent, ticket, outcome });
            }
        }
        Ok(notices)
    }
}
