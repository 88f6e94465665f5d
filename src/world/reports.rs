//! Turns what movers have to tell into notices and into answers for their brains.

use super::roster::Agent;
use super::{LinkCrossing, NoticeKind, Outcome, Scene, Value, World};
use crate::action::{Event, Report, Trip, Wait};

impl Scene {
    fn words_for(&self, event: Event, entered: Option<LinkCrossing>) -> Option<NoticeKind> {
        let call = |Trip { platform, .. }, stop: u8| NoticeKind::PlatformCalled {
            platform,
            stop: stop.into(),
            user_data: self.platforms.user_data(platform),
        };
        Some(match event {
            Event::BeganWaiting(Wait::Door { door, may_open: true }) => {
                NoticeKind::DoorRequested { door, user_data: self.mesh.zone(door).map_or(0, |zone| zone.user_data) }
            }
            Event::BeganWaiting(Wait::Platform(trip)) => call(trip, trip.from),
            Event::BeganWaiting(wait) => NoticeKind::Waiting { reason: wait.status() },
            Event::Boarded(trip) => call(trip, trip.to),
            Event::Stranded(reason) => NoticeKind::Stuck { reason },
            Event::Displaced(from) => NoticeKind::Displaced { from },
            Event::Entered => {
                let LinkCrossing { link, kind, user_data, ticket, by_engine, .. } = entered?;
                NoticeKind::LinkEntered { link, kind, user_data, ticket, by_engine }
            }
            Event::Left { link, user_data, ticket, outcome } => {
                NoticeKind::LinkLeft { link, user_data, ticket, outcome }
            }
        })
    }
}

impl World {
    pub(super) fn deliver_reports(&mut self) {
        (0..self.scene.roster.slots.len()).for_each(|slot| self.deliver_report(slot));
    }

    pub(super) fn deliver_report(&mut self, slot: usize) {
        let has_news = |agent: &&mut Agent| agent.mover.report.is_some() || !agent.mover.events.is_empty();
        let Some(agent) = self.scene.roster.slots[slot].as_mut().filter(has_news) else { return };
        let (entered, events, report) =
            (agent.mover.events.entered, agent.mover.events.take(), agent.mover.report.take());
        let Some(agent) = &self.scene.roster.slots[slot] else { return };
        for event in events {
            let Some(mut notice) = self.scene.words_for(event, entered).map(|kind| agent.notice(kind)) else {
                continue;
            };
            let ends: &[Value] = match (event, entered) {
                (Event::Entered, Some(crossing)) => &[crossing.from, crossing.to].map(Value::Position),
                _ => &[],
            };
            notice.argument_count = ends.len() as u8;
            self.notices.push(notice, ends);
        }
        let (outcome, kind) = match report {
            None => return,
            Some(Report::Faced) => (Outcome::Done, None),
            Some(Report::CannotFace) => (Outcome::Failed, None),
            Some(Report::Arrived) => (Outcome::Done, Some(NoticeKind::Arrived)),
            Some(Report::Stuck(reason)) => (Outcome::Failed, Some(NoticeKind::Stuck { reason })),
        };
        if let Some(kind) = kind {
            self.notices.push(agent.notice(kind), &[]);
        }
        if let Some((brain, index)) = agent.membership {
            self.populations[brain.index()].answer(index, agent.mover.ticket, outcome, &[]);
        } else {
            self.chores.answer_move(agent.id, outcome);
        }
    }
}
