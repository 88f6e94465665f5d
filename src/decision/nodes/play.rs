//! `play`: asks the engine for an animation.

use super::prelude::*;
use crate::decision::{NameId, Request};

/// Its word is the clip that it started.
struct Play {
    clip: Expression,
    seconds: Expression,
}

pub(super) fn compile<'a>(compiler: &mut Compiler<'a>, draft: &mut Draft<'a>) -> Built {
    let parameters = [required("clip", ValueType::Name), number("seconds", Datum::LARGEST)];
    let [clip, seconds] = compiler.arguments(draft, parameters)?;
    built(Play { clip, seconds })
}

impl Behaviour for Play {
    fn layout(&self) -> Layout {
        Layout { words: 1, has_ticket: true, has_timer: true, ..Layout::default() }
    }

    fn enter(&self, thinker: &mut Thinker, node: NodeIndex) -> Status {
        let (clip, seconds) = (thinker.sample(&self.clip).id(), thinker.sample(&self.seconds).number());
        thinker.state(node)[0] = clip;
        thinker.start_timer(node, seconds);
        thinker.ask(node, Request::PlayClip(NameId::from_bits(clip as u32)), &[]);
        self.update(thinker, node)
    }

    fn update(&self, thinker: &mut Thinker, node: NodeIndex) -> Status {
        thinker.answer(node).or(thinker.has_rung(node).then_some(Outcome::Done))
    }

    fn exit(&self, thinker: &mut Thinker, node: NodeIndex, _: Outcome) {
        let clip = NameId::from_bits(thinker.state(node)[0] as u32);
        thinker.ask(node, Request::StopClip(clip), &[]);
    }
}
