//! What the senses tell, in words.

use crate::world::{AgentId, Alertness, Sense, SenseNotice, World};

pub(super) const ALERTNESS: [(&str, Alertness); 3] =
    [("unaware", Alertness::Unaware), ("suspicious", Alertness::Suspicious), ("alert", Alertness::Alert)];

pub(super) fn alertness_word(alertness: Alertness) -> &'static str {
    ALERTNESS[alertness as usize].0
}

pub(in crate::tool::scenario) fn notice_words<'a>(
    notice: SenseNotice,
    world: &World,
    name: impl Fn(AgentId) -> &'a String,
) -> String {
    let word = |word| world.name_text(word).unwrap_or_default();
    match notice {
        SenseNotice::Found { other, sense } => {
            let how = match sense {
                Sense::Sight => "glimpsed",
                Sense::Hearing => "heard",
                Sense::Vibration => "felt the steps of",
                Sense::Report | Sense::Grant => "learnt of",
                Sense::Touch | Sense::Damage | Sense::Custom => "found",
            };
            format!("{how} {}", name(other))
        }
        SenseNotice::Forgot { other } => format!("forgot {}", name(other)),
        SenseNotice::Alertness(alertness) => format!("is {}", alertness_word(alertness)),
        SenseNotice::Witnessed { other, kind, .. } => format!("witnessed {} by {}", word(kind), name(other)),
        SenseNotice::Touched { other } => format!("touched {}", name(other)),
        SenseNotice::Damaged { other: Some(other), .. } => format!("was hurt by {}", name(other)),
        SenseNotice::Damaged { other: None, .. } => "was hurt".into(),
        SenseNotice::Provoked { other } => format!("turned on {}", name(other)),
        SenseNotice::Told { other, by, .. } => format!("was told of {} by {}", name(other), name(by)),
        SenseNotice::Signalled { sense, .. } => format!("picked up {}", word(sense)),
    }
}
