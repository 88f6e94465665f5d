//! What brains ask of the senses.

use super::{Noise, SenseCommand};
use crate::decision::SenseRequest;
use crate::error::Result;
use crate::world::{AgentId, Command, World};

impl World {
    pub(in crate::world) fn serve_sense(&mut self, agent: AgentId, ticket: u32, request: SenseRequest) -> Result<()> {
        let (perception, now) = (&mut self.scene.perception, self.scene.now);
        let command = match request {
            SenseRequest::Seek { quarry, gives_up } => {
                perception.seek(agent, ticket, quarry, gives_up, now);
                return Ok(());
            }
            SenseRequest::StopSeeking => {
                perception.stop_seeking(agent);
                return Ok(());
            }
            SenseRequest::Noise { range, kind } => {
                let position = self.scene.roster.get(agent)?.mover.position;
                return self.apply(&Command::Noise(Noise { position, range, source: Some(agent), kind }));
            }
            SenseRequest::Regard { other, attitude, seconds } => {
                SenseCommand::Regard { agent, other, attitude: Some(attitude), seconds }
            }
            SenseRequest::Reveal { other, seconds } => SenseCommand::Grant { agent, target: other, seconds },
            SenseRequest::Forget { other } => SenseCommand::Forget { agent, target: Some(other) },
            SenseRequest::Report => SenseCommand::Report { agent },
            SenseRequest::Deed { kind, victim } => SenseCommand::Deed { agent, kind, victim },
        };
        self.apply(&command.into())
    }
}
