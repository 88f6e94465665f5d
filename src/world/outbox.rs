//! What brains have to tell the world. They write it down while they think in parallel, and it is delivered after.

use super::memory::{held, make_room};
use super::notices::Queue;
use super::{AgentId, AnimationRequest, Command, NameId, Notice, NoticeKind, Value, World};
use crate::error::Result;

/// How many notices and arguments an agent has room for in one step before a buffer must grow.
pub(super) const NOTICES_EACH: usize = 4;
pub(super) const ARGUMENTS_EACH: usize = 2;

#[derive(Default)]
pub(super) struct Outbox {
    pub notices: Vec<Notice>,
    /// Those of each notice in turn.
    pub arguments: Vec<Value>,
    pub clips: Vec<AnimationRequest>,
    /// Each with the agent that queued it.
    pub commands: Vec<(AgentId, Command)>,
    /// Every node entered, while the world is tracing.
    pub entered: Vec<(AgentId, NameId)>,
}

impl Outbox {
    pub(super) fn make_room(&mut self, members: usize) -> Result<()> {
        make_room(&mut self.notices, members * NOTICES_EACH)?;
        make_room(&mut self.arguments, members * ARGUMENTS_EACH)?;
        self.make_room_to_keep(members)
    }

    /// Notices are posted at once, so the world's own outbox needs room only for the rest.
    pub(super) fn make_room_to_keep(&mut self, members: usize) -> Result<()> {
        make_room(&mut self.clips, members)?;
        make_room(&mut self.commands, members)
    }

    pub(super) fn post_notices(&mut self, queue: &mut Queue) {
        let mut arguments = &self.arguments[..];
        for notice in self.notices.drain(..) {
            queue.push(notice, arguments.split_off(..notice.argument_count.into()).unwrap_or_default());
        }
        self.arguments.clear();
    }

    /// Takes all but the notices.
    pub(super) fn append(&mut self, other: &mut Self) {
        self.clips.append(&mut other.clips);
        self.commands.append(&mut other.commands);
        self.entered.append(&mut other.entered);
    }

    pub(super) fn memory(&self) -> usize {
        held(&self.notices) + held(&self.arguments) + held(&self.clips) + held(&self.commands) + held(&self.entered)
    }
}

impl World {
    /// Posts the notices in `self.mail`, and applies its commands. Its clips wait for the animation phase.
    pub(super) fn deliver_mail(&mut self) {
        self.mail.post_notices(&mut self.notices);
        for index in 0..self.mail.commands.len() {
            let (sender, command) = self.mail.commands[index];
            if let Err(error) = self.apply(&command)
                && let Some(sender) = self.scene.roster.find(sender)
            {
                self.notices.push(sender.notice(NoticeKind::CommandRefused { error: error.kind() }), &[]);
            }
        }
        self.mail.commands.clear();
    }
}
