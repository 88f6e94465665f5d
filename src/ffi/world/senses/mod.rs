//! The senses: what the game tells them, what it reads of them, and their notices.

mod commands;
mod knowledge;
pub(super) mod notices;
mod signature;

use crate::ffi::boundary::{Result, unknown};
use crate::world::{Alertness, Attitude, Sense};

/// Attitude: none of its own, so that the default holds again.
pub const WITS_ATTITUDE_DEFAULT: u32 = 0;
/// Attitude: an enemy. By default, a member of any other team.
pub const WITS_ATTITUDE_HOSTILE: u32 = 1;
/// Attitude: a stranger. By default, anyone when either of the two is of team 0.
pub const WITS_ATTITUDE_NEUTRAL: u32 = 2;
/// Attitude: an ally. By default, a member of the same team.
pub const WITS_ATTITUDE_FRIENDLY: u32 = 3;

/// Alertness: it has noticed nothing, or too little to act on.
pub const WITS_ALERTNESS_UNAWARE: u32 = 0;
/// Alertness: it has noticed something, and does not know what.
pub const WITS_ALERTNESS_SUSPICIOUS: u32 = 1;
/// Alertness: it is sure.
pub const WITS_ALERTNESS_ALERT: u32 = 2;

/// Sense: it saw it.
pub const WITS_SENSE_SIGHT: u32 = 1;
/// Sense: it heard it.
pub const WITS_SENSE_HEARING: u32 = 2;
/// Sense: it felt steps through the ground.
pub const WITS_SENSE_VIBRATION: u32 = 3;
/// Sense: their bodies met.
pub const WITS_SENSE_TOUCH: u32 = 4;
/// Sense: it was hurt.
pub const WITS_SENSE_DAMAGE: u32 = 5;
/// Sense: one that the game defines.
pub const WITS_SENSE_CUSTOM: u32 = 6;
/// Sense: an ally told it.
pub const WITS_SENSE_REPORT: u32 = 7;
/// Sense: the designer or the game let it cheat.
pub const WITS_SENSE_GRANT: u32 = 8;

fn attitude_in(attitude: u32) -> Result<Option<Attitude>> {
    match attitude {
        WITS_ATTITUDE_DEFAULT => Ok(None),
        WITS_ATTITUDE_HOSTILE => Ok(Some(Attitude::Hostile)),
        WITS_ATTITUDE_NEUTRAL => Ok(Some(Attitude::Neutral)),
        WITS_ATTITUDE_FRIENDLY => Ok(Some(Attitude::Friendly)),
        other => Err(unknown("attitude", other, "WITS_ATTITUDE")),
    }
}

fn attitude_out(attitude: Attitude) -> u32 {
    match attitude {
        Attitude::Hostile => WITS_ATTITUDE_HOSTILE,
        Attitude::Neutral => WITS_ATTITUDE_NEUTRAL,
        Attitude::Friendly => WITS_ATTITUDE_FRIENDLY,
    }
}

fn alertness_out(alertness: Alertness) -> u32 {
    match alertness {
        Alertness::Unaware => WITS_ALERTNESS_UNAWARE,
        Alertness::Suspicious => WITS_ALERTNESS_SUSPICIOUS,
        Alertness::Alert => WITS_ALERTNESS_ALERT,
    }
}

fn sense_out(sense: Sense) -> u32 {
    match sense {
        Sense::Sight => WITS_SENSE_SIGHT,
        Sense::Hearing => WITS_SENSE_HEARING,
        Sense::Vibration => WITS_SENSE_VIBRATION,
        Sense::Touch => WITS_SENSE_TOUCH,
        Sense::Damage => WITS_SENSE_DAMAGE,
        Sense::Custom => WITS_SENSE_CUSTOM,
        Sense::Report => WITS_SENSE_REPORT,
        Sense::Grant => WITS_SENSE_GRANT,
    }
}
