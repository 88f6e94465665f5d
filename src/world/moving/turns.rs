//! Lets agents on to ladders, jumps and the like one at a time, and one way at a time. Claims are read afresh from the
//! agents in each step, so one that is removed or sent elsewhere leaves none behind.

use crate::action::Turn;
use crate::world::roster::Agent;

/// Once somebody has waited this many seconds at the other end, no more are let on behind those who are crossing.
const FAIR_WAIT: f32 = 4.0;

#[derive(Clone, Copy)]
pub(super) struct Claim {
    slot: u32,
    turn: Turn,
    has_cleared_start: bool,
}

impl Claim {
    pub(super) fn of(slot: u32, Agent { mover, .. }: &Agent) -> Option<Self> {
        Some(Self { slot, turn: mover.turn?, has_cleared_start: mover.has_cleared_start() })
    }
}

pub(super) fn grant(claims: &mut [Claim], slots: &mut [Option<Agent>]) {
    claims.sort_unstable_by_key(|claim| (claim.turn.link, claim.slot));
    for next in claims.chunk_by(|a, b| a.turn.link == b.turn.link).filter_map(next_on) {
        let turn = slots[next as usize].as_mut().and_then(|agent| agent.mover.turn.as_mut());
        turn.into_iter().for_each(|turn| turn.is_granted = true);
    }
}

/// Of the claims on one link, the one to grant now.
fn next_on(claims: &[Claim]) -> Option<u32> {
    let [granted, waiting] =
        [true, false].map(|is_granted| claims.iter().filter(move |it| it.turn.is_granted == is_granted));
    let backward = match granted.clone().next() {
        None => waiting.clone().max_by(|a, b| a.turn.waited.total_cmp(&b.turn.waited))?.turn.backward,
        Some(holder) => {
            let is_overdue = |it: &Claim| it.turn.backward != holder.turn.backward && it.turn.waited > FAIR_WAIT;
            let is_open = granted.clone().all(|it| it.has_cleared_start) && !waiting.clone().any(is_overdue);
            is_open.then_some(holder.turn.backward)?
        }
    };
    let same_way = waiting.filter(|it| it.turn.backward == backward);
    same_way.min_by(|a, b| a.turn.distance.total_cmp(&b.turn.distance)).map(|it| it.slot)
}
