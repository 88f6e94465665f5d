//! Decision's part of the step, and the bridge from a brain to the game.

use super::callbacks::{ActionState, Callbacks};
use super::outbox::Outbox;
use super::population::Member;
use super::roster::Agent;
use super::{
    ActionContext, ActionId, Animation, AnimationRequest, BrainId, CHUNK, GameAction, NameId, NoticeKind, Outcome,
    Scene, Value, World,
};
use crate::decision::{Brain, Game, Moment, Thinker};
use crate::jobs::{Jobs, MAX_THREADS};

/// What all brains share.
#[derive(Clone, Copy)]
struct Stage<'a> {
    scene: &'a Scene,
    callbacks: &'a [Option<Callbacks>],
    is_tracing: bool,
}

struct Bridge<'a> {
    stage: Stage<'a>,
    agent: &'a Agent,
    action_state: &'a mut ActionState,
    outbox: &'a mut Outbox,
}

impl<'a> Stage<'a> {
    fn thinker(
        self,
        agent: &'a Agent,
        brain: &'a Brain,
        state: (&'a mut Member, &'a mut [u64]),
        outbox: &'a mut Outbox,
    ) -> Thinker<'a, Bridge<'a>> {
        let (Member { mind, action_state, .. }, words) = state;
        let facts = self.scene.perception.facts(agent.id);
        let moment = Moment { facts, position: agent.mover.position, now: self.scene.now };
        Thinker::new(brain, mind, words, moment, Bridge { stage: self, agent, action_state, outbox })
    }
}

impl World {
    pub(super) fn think(&mut self) {
        let stage = Stage { scene: &self.scene, callbacks: &self.callbacks, is_tracing: self.is_tracing };
        let caller_alone = Jobs::default();
        for population in &mut self.populations {
            let (brain, stride) = (&*population.brain, population.stride());
            let states = population.members.chunks_mut(CHUNK).zip(population.words.chunks_mut(CHUNK * stride));
            let jobs = if population.stays_on_caller { &caller_alone } else { &self.jobs };
            jobs.for_each(
                states.zip(&mut population.outboxes),
                &mut [(); MAX_THREADS],
                |((members, words), outbox), ()| {
                    for (member, words) in members.iter_mut().zip(words.chunks_mut(stride)) {
                        let Some(agent) = stage.scene.roster.find(member.id) else { continue };
                        stage.thinker(agent, brain, (member, words), outbox).think();
                    }
                },
            );
            for outbox in &mut population.outboxes {
                outbox.post_notices(&mut self.notices);
                self.mail.append(outbox);
            }
        }
        for member in self.populations.iter().flat_map(|population| &population.members) {
            if let Some(agent) = self.scene.roster.find_mut(member.id) {
                agent.mover.pursue(member.mind.ticket, member.mind.intent);
            }
        }
        self.deliver_mail();
    }

    /// Aborts all that a member runs. What that has to tell is left in `self.mail`.
    pub(super) fn stop_thinking(&mut self, brain: BrainId, index: usize) {
        let stage = Stage { scene: &self.scene, callbacks: &self.callbacks, is_tracing: false };
        let (brain, member, words) = self.populations[brain.index()].state_mut(index);
        if let Some(agent) = self.scene.roster.find(member.id) {
            stage.thinker(agent, brain, (member, words), &mut self.mail).stop();
        }
    }
}

impl Bridge<'_> {
    /// None if the action has no callbacks.
    fn call<R>(
        &mut self,
        action: ActionId,
        ticket: u32,
        arguments: &[Value],
        callback: impl FnOnce(&dyn GameAction, &mut ActionContext) -> R,
    ) -> Option<R> {
        let Callbacks { code, settings } = self.stage.callbacks[action.index()].as_ref()?;
        let (state, commands) = (&mut self.action_state.0[..settings.state_size], &mut self.outbox.commands);
        let mut context =
            ActionContext { scene: self.stage.scene, agent: self.agent, ticket, arguments, state, commands };
        Some(callback(&**code, &mut context))
    }

    fn animate(&mut self, animation: Animation) {
        self.outbox.clips.push(self.agent.animation(animation));
    }
}

impl Agent {
    pub(super) fn animation(&self, animation: Animation) -> AnimationRequest {
        AnimationRequest { agent: self.id, user_data: self.user_data, animation, root_motion: None }
    }
}

impl Game for Bridge<'_> {
    fn entered(&mut self, node: NameId) {
        if self.stage.is_tracing {
            self.outbox.entered.push((self.agent.id, node));
        }
    }

    fn start_action(&mut self, action: ActionId, ticket: u32, arguments: &[Value]) -> Option<Outcome> {
        let mut notice = self.agent.notice(NoticeKind::ActionStarted { action, ticket });
        notice.argument_count = arguments.len() as u8;
        self.outbox.notices.push(notice);
        self.outbox.arguments.extend_from_slice(arguments);
        *self.action_state = ActionState::default();
        self.call(action, ticket, arguments, |code, context| code.enter(context))?.outcome()
    }

    fn update_action(&mut self, action: ActionId, ticket: u32, arguments: &[Value]) -> Option<Outcome> {
        self.call(action, ticket, arguments, |code, context| code.update(context))?.outcome()
    }

    fn end_action(&mut self, action: ActionId, ticket: u32, arguments: &[Value], outcome: Outcome) {
        self.call(action, ticket, arguments, |code, context| code.exit(context, outcome));
        self.outbox.notices.push(self.agent.notice(NoticeKind::ActionEnded { action, ticket, outcome }));
    }

    fn start_clip(&mut self, clip: NameId, ticket: u32) {
        self.animate(Animation::Play { clip, ticket });
    }

    fn end_clip(&mut self, clip: NameId, ticket: u32) {
        self.animate(Animation::Stop { clip, ticket });
    }
}

/// For the scenario player.
#[cfg(feature = "tool")]
impl World {
    /// From now on, keeps every node that is entered, even one that ends in the same step.
    pub(crate) fn start_tracing(&mut self) {
        self.is_tracing = true;
    }

    pub(crate) fn take_entered_nodes(&mut self) -> Vec<(super::AgentId, NameId)> {
        std::mem::take(&mut self.mail.entered)
    }

    pub(crate) fn library(&self) -> &crate::decision::Library {
        &self.library
    }
}
