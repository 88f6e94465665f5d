//! `imposed`: carries out the agent's order. It has a child for each task that the brain has been given.

use super::choices::ending;
use super::prelude::*;
use crate::decision::facts::ORDER;
use crate::decision::{Cause, NameId, Request};

/// Its word is the ticket of the order that it is carrying out.
struct Imposed(Vec<(NameId, NodeIndex)>);

pub(super) fn compile(compiler: &mut Compiler, draft: &mut Draft) -> Built {
    draft.fields.finish_leaf()?;
    if compiler.site.is_in_task {
        return Err(draft.node.span.problem("a task cannot hold `imposed`"));
    }
    built(Imposed(compiler.add_tasks()?))
}

impl Behaviour for Imposed {
    fn why_closed(&self) -> &'static str {
        "there was no order"
    }

    fn layout(&self) -> Layout {
        Layout { words: 1, has_ticket: true, gate: Some(ORDER), ..Layout::default() }
    }

    fn is_open(&self, thinker: &mut Thinker, _: NodeIndex) -> bool {
        thinker.brain.orders.as_ref().is_some_and(|orders| orders.current(thinker.words).is_some())
    }

    /// An order that is interrupted stands, and is started again.
    fn update(&self, thinker: &mut Thinker, node: NodeIndex) -> Status {
        let orders = thinker.brain.orders.as_ref()?;
        let Some(order) = orders.current(thinker.words) else {
            thinker.because(Cause::Order);
            return Some(Outcome::Aborted);
        };
        let earlier = std::mem::replace(&mut thinker.state(node)[0], order.ticket.into());
        if earlier != 0 && earlier != u64::from(order.ticket) {
            thinker.because(Cause::Order);
            thinker.running_child(node).inspect(|&task| thinker.abort(task));
            // A game may repeat an order to go in every frame, which must not keep starting it afresh.
            if order.task.is_some() || thinker.answer(node).is_some() {
                thinker.renew_ticket(node);
            }
        }
        let outcome = match (order.task, thinker.running_child(node)) {
            (None, _) => thinker.drive(node, thinker.game.errand())?,
            (Some(_), Some(task)) => ending(thinker.update(task)?),
            (Some(name), None) => match self.0.iter().find(|(known, _)| *known == name) {
                Some(&(_, task)) => thinker.enter(task)?,
                None => Outcome::Failed,
            },
        };
        orders.withdraw(thinker.brain, thinker.mind, thinker.words);
        if let Some(task) = order.task {
            thinker.game.ask(order.ticket, Request::Report { task, outcome, issuer: order.issuer }, &[]);
        }
        Some(outcome)
    }
}
