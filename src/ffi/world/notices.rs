//! What happened, polled after the step.

use super::actions::outcome_out;
use super::agents::{WitsAgent, movement_out};
use super::brains::WitsAction;
use super::requests::request_out;
use super::values::{WITS_MAX_ARGUMENTS, WitsValue, value_out};
use super::{WORLDS, WitsWorld};
use crate::ffi::boundary::{Out, Output, Plain, call, invalid};
use crate::ffi::space::{Space, WitsVec3};
use crate::ffi::status::{WitsStatus, status_of};
use crate::world::{Notice, NoticeKind};

/// Notice: it reached the end of its path.
pub const WITS_NOTICE_ARRIVED: u32 = 1;
/// Notice: it gave up moving. `reason` is a `WITS_MOVE_` constant.
pub const WITS_NOTICE_STUCK: u32 = 2;
/// Notice: it began to watch the enemy `other`.
pub const WITS_NOTICE_SAW: u32 = 3;
/// Notice: it can no longer see the enemy `other`.
pub const WITS_NOTICE_LOST: u32 = 4;
/// Notice: it heard a noise from `position`.
pub const WITS_NOTICE_HEARD: u32 = 5;
/// Notice: its brain started `action`, with a `ticket` and arguments. `wits_agent_finish` or a callback ends it.
pub const WITS_NOTICE_ACTION_STARTED: u32 = 6;
/// Notice: that `action` and `ticket` are over. `reason` is a `WITS_OUTCOME_` constant. One comes for each start.
pub const WITS_NOTICE_ACTION_ENDED: u32 = 7;
/// Notice: the engine's answer was not finite or was out of range. `reason` is a `WITS_REQUEST_` constant.
pub const WITS_NOTICE_BAD_ANSWER: u32 = 8;
/// Notice: a command that one of its actions queued could not be applied. `reason` is a `WitsStatus`.
pub const WITS_NOTICE_COMMAND_REFUSED: u32 = 9;

/// Something that happened to one agent. Fields that its kind does not name are zero. Skip kinds that you do not know.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct WitsNotice {
    /// It may since have been destroyed.
    pub agent: WitsAgent,
    /// The agent's.
    pub user_data: u64,
    pub other: WitsAgent,
    pub action: WitsAction,
    /// A `WITS_NOTICE_` constant.
    pub kind: u32,
    pub reason: u32,
    /// Names one run of an action.
    pub ticket: u32,
    /// The index of a started action's first argument, in the buffer that was polled with this notice.
    pub first_argument: u32,
    pub argument_count: u32,
    pub position: WitsVec3,
}

impl Plain for WitsNotice {}

fn notice_out(notice: &Notice, space: &Space) -> WitsNotice {
    let of =
        |kind| WitsNotice { agent: notice.agent.into(), user_data: notice.user_data, kind, ..WitsNotice::default() };
    match notice.kind {
        NoticeKind::Arrived => of(WITS_NOTICE_ARRIVED),
        NoticeKind::Stuck { reason } => WitsNotice { reason: movement_out(reason), ..of(WITS_NOTICE_STUCK) },
        NoticeKind::Saw { other } => WitsNotice { other: other.into(), ..of(WITS_NOTICE_SAW) },
        NoticeKind::Lost { other } => WitsNotice { other: other.into(), ..of(WITS_NOTICE_LOST) },
        NoticeKind::Heard { position } => {
            WitsNotice { position: space.position_out(position), ..of(WITS_NOTICE_HEARD) }
        }
        NoticeKind::ActionStarted { action, ticket } => {
            WitsNotice { action: action.into(), ticket, ..of(WITS_NOTICE_ACTION_STARTED) }
        }
        NoticeKind::ActionEnded { action, ticket, outcome } => {
            WitsNotice { action: action.into(), ticket, reason: outcome_out(outcome), ..of(WITS_NOTICE_ACTION_ENDED) }
        }
        NoticeKind::BadAnswer { request } => WitsNotice { reason: request_out(request), ..of(WITS_NOTICE_BAD_ANSWER) },
        NoticeKind::CommandRefused { error } => {
            WitsNotice { reason: status_of(error) as u32, ..of(WITS_NOTICE_COMMAND_REFUSED) }
        }
        _ => WitsNotice::default(),
    }
}

/// Takes the oldest notices, and sets `count` to how many it took. The rest wait, and none is ever dropped, so poll
/// until `count` is 0. The arguments of started actions go to `arguments`, whose capacity is at least
/// `WITS_MAX_ARGUMENTS`, or 0 to do without them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_poll_notices(
    world: WitsWorld,
    notices: *mut WitsNotice,
    capacity: u32,
    stride: u32,
    count: *mut u32,
    arguments: *mut WitsValue,
    argument_capacity: u32,
    argument_stride: u32,
) -> WitsStatus {
    call("wits_world_poll_notices", || {
        let (mut notices, count) = (Output::new("notices", notices, capacity, stride)?, Out::new("count", count)?);
        let mut arguments = Output::new("arguments", arguments, argument_capacity, argument_stride)?;
        if (1..WITS_MAX_ARGUMENTS).contains(&argument_capacity) {
            return Err(invalid!(
                "argument_capacity is {argument_capacity}; it must be 0 or at least {WITS_MAX_ARGUMENTS}"
            ));
        }
        WORLDS.write(world.id, |host| {
            let (space, last_start) = (host.shared.space(), argument_capacity.saturating_sub(WITS_MAX_ARGUMENTS));
            while notices.count() < capacity && arguments.count() <= last_start {
                let Some(notice) = host.world.poll_notice() else { break };
                let (mut out, values) = (notice_out(&notice, &space), host.world.notice_arguments(&notice));
                if argument_capacity > 0 && !values.is_empty() {
                    (out.first_argument, out.argument_count) = (arguments.count(), values.len() as u32);
                    arguments.extend(values.iter().map(|&value| value_out(value, &space)));
                }
                notices.extend([out]);
            }
            count.give(notices.count());
            Ok(())
        })
    })
}
