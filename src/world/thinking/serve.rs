//! Serves what nodes ask of the world, and answers them.

use crate::decision::Request;
use crate::error::Result;
use crate::world::outbox::Asked;
use crate::world::{AgentId, MAX_PARAMETERS, Outcome, Value, World};

impl World {
    /// The agent may have been removed since it asked. If this fails, a notice says so.
    pub(in crate::world) fn serve(&mut self, asked: Asked, values: &[Value]) -> Result<()> {
        let Asked { agent, ticket, request, .. } = asked;
        match request {
            Request::Send { event, to, due, within } => self.post((event, values), (Some(agent), to), due, within)?,
            Request::Impose { task, on, given } => {
                let mut values = values.iter().copied();
                let arguments: [_; MAX_PARAMETERS] =
                    std::array::from_fn(|it| (given >> it & 1 == 1).then(|| values.next())?);
                let count = (u16::BITS - given.leading_zeros()) as usize;
                self.give_task(on, task, &arguments[..count], Some((agent, ticket))).inspect_err(|_| {
                    self.answer(agent, ticket, Outcome::Failed, &[]);
                })?;
            }
            Request::Sense(request) => self.serve_sense(agent, ticket, request)?,
            Request::Withdraw { from } => self.withdraw_task(from, (agent, ticket)),
            Request::Report { task, outcome, issuer } => self.report_task(agent, (task, ticket), outcome, issuer),
            Request::Teach { network, is_last } => self.take_lesson(network, values, is_last)?,
            Request::Tactics(wish) => self.grant_wish(agent, ticket, wish)?,
            Request::PlayClip { .. } | Request::StopClip { .. } | Request::Target(..) | Request::Release(..) => {}
        }
        Ok(())
    }

    /// Tells the node with that ticket that what it asked for is done or has failed, puts `result` at the start of its
    /// state, and wakes its agent. False if the node has exited or been answered.
    pub(in crate::world) fn answer(&mut self, agent: AgentId, ticket: u32, outcome: Outcome, result: &[u64]) -> bool {
        let membership = self.scene.roster.find(agent).and_then(|agent| agent.membership);
        membership.is_some_and(|(brain, index)| self.populations[brain.index()].answer(index, ticket, outcome, result))
    }
}
