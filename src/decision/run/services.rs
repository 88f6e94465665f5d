//! What a running node has: state, a timer, a ticket with which to ask things of the world and the body, and a say
//! in when its agent next thinks.

use super::{ROUNDING, RUNG, Thinker};
use crate::action::Intent;
use crate::decision::brain::Kept;
use crate::decision::mind::Lane;
use crate::decision::{NameId, NodeIndex, Request, Status, Value};
use crate::geometry::Random;

impl Thinker<'_> {
    /// The words that the node's layout asked for.
    #[inline]
    pub(crate) fn state(&mut self, node: NodeIndex) -> &mut [u64] {
        let node = &self.brain.nodes[node];
        &mut self.words[node.state as usize..][..node.words.into()]
    }

    pub(crate) fn kept(&mut self, kept: &Kept) -> &mut [u64] {
        &mut self.words[kept.word..][..kept.count]
    }

    /// The game time of this pass.
    pub(crate) fn now(&self) -> f64 {
        self.now
    }

    /// The event that is passing down.
    pub(crate) fn event(&self) -> Option<NameId> {
        self.event
    }

    pub(crate) fn random(&mut self) -> &mut Random {
        &mut self.mind.random
    }

    /// True only the first time in a step, of which that word of the node's state keeps count.
    pub(crate) fn once(&mut self, node: NodeIndex, word: usize) -> bool {
        let thought = self.mind.thoughts;
        std::mem::replace(&mut self.state(node)[word], thought) != thought
    }

    /// Whether [`Self::once`] has been asked in this step.
    pub(crate) fn has_been(&mut self, node: NodeIndex, word: usize) -> bool {
        self.state(node)[word] == self.mind.thoughts
    }

    /// Asks for an update in the next step, or for a distant agent somewhat later.
    pub(crate) fn poll(&mut self) {
        self.is_polling = true;
    }

    /// Asks for an update in the very next step.
    pub(crate) fn wake_next_step(&mut self) {
        self.wants_next_step = true;
    }

    fn deadline(&self, seconds: f64) -> u64 {
        if seconds <= ROUNDING { RUNG } else { (self.now + seconds).to_bits() }
    }

    /// The node is updated at the very time that the timer rings.
    pub(crate) fn start_timer(&mut self, node: NodeIndex, seconds: f64) {
        self.words[self.brain.nodes[node].timer as usize] = self.deadline(seconds);
    }

    pub(crate) fn has_rung(&self, node: NodeIndex) -> bool {
        self.words[self.brain.nodes[node].timer as usize] == RUNG
    }

    /// For a timer that outlasts its node's run.
    pub(crate) fn start_kept_timer(&mut self, timer: &Kept, seconds: f64) {
        self.words[timer.word] = self.deadline(seconds);
    }

    pub(crate) fn is_ticking(&self, timer: &Kept) -> bool {
        !matches!(self.words[timer.word], 0 | RUNG)
    }

    fn lane(&self, node: NodeIndex) -> Lane {
        Lane::unpack(self.words[self.brain.nodes[node].ticket as usize])
    }

    /// Names this run of the node. An answer that comes after its exit finds no such ticket, and is dropped.
    pub(crate) fn ticket(&self, node: NodeIndex) -> u32 {
        self.lane(node).ticket
    }

    /// Which of the brain's lanes holds the node's ticket.
    pub(crate) fn lane_of(&self, node: NodeIndex) -> usize {
        self.brain.nodes[node].ticket as usize - self.brain.tickets.start
    }

    /// How what the node asked for has ended, once it has.
    pub(crate) fn answer(&self, node: NodeIndex) -> Status {
        self.lane(node).answer
    }

    /// Lets go of the body and of any answer, so that the node can ask for something else.
    pub(crate) fn renew_ticket(&mut self, node: NodeIndex) {
        self.release_body(node);
        let lane = Lane { ticket: self.mind.next_ticket(), node: node as u16, answer: None };
        self.words[self.brain.nodes[node].ticket as usize] = lane.pack();
    }

    pub(crate) fn ask(&mut self, node: NodeIndex, request: Request, values: &[Value]) {
        self.game.ask(self.ticket(node), request, values);
    }

    /// Tells the body what to do, on entering and in each update, and returns its answer. Of several nodes that want
    /// the body, the one entered last has it.
    pub(crate) fn drive(&mut self, node: NodeIndex, intent: Intent) -> Status {
        let Lane { ticket, answer, .. } = self.lane(node);
        if answer.is_none() && (self.mind.driver == 0 || ticket.wrapping_sub(self.mind.driver) as i32 >= 0) {
            (self.mind.driver, self.intent) = (ticket, Some((ticket, intent)));
        }
        answer
    }
}
