//! What one agent knows. This is all that decision sees of perception.

use super::{AgentId, Presence, Sight};
use crate::geometry::DVec3;

/// A change in what an agent knows. Those of one step reach the brain in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stimulus {
    Lost,
    Forgot,
    Saw,
    Noise,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Enemy {
    pub id: AgentId,
    /// Where it was last seen, and when.
    pub position: DVec3,
    seen_at: f64,
    pub visible: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Facts {
    pub enemy: Option<Enemy>,
    /// Where the latest noise came from.
    pub noise: Option<DVec3>,
    loudness: f64,
    /// A bit for each [`Stimulus`] of this step.
    stimuli: u8,
}

impl Facts {
    pub(crate) fn visible_enemy(&self) -> Option<AgentId> {
        self.enemy.filter(|enemy| enemy.visible).map(|enemy| enemy.id)
    }

    pub(crate) fn has(&self, stimulus: Stimulus) -> bool {
        self.stimuli & 1 << stimulus as u8 != 0
    }

    pub(crate) fn stimuli(&self) -> impl Iterator<Item = Stimulus> {
        [Stimulus::Lost, Stimulus::Forgot, Stimulus::Saw, Stimulus::Noise].into_iter().filter(|&each| self.has(each))
    }

    pub(crate) fn clear_stimuli(&mut self) {
        self.stimuli = 0;
    }

    fn raise(&mut self, stimulus: Stimulus, happened: bool) {
        self.stimuli |= u8::from(happened) << stimulus as u8;
    }

    /// Of the noises of one step, the loudest is kept.
    pub(crate) fn hear(&mut self, position: DVec3, loudness: f64) {
        if !self.has(Stimulus::Noise) || loudness > self.loudness {
            (self.noise, self.loudness) = (Some(position), loudness);
        }
        self.raise(Stimulus::Noise, true);
    }

    /// Keeps to the watched enemy while it is `in_view`, and otherwise turns to the nearest that is.
    pub(crate) fn see(
        &mut self,
        sight: &Sight,
        from: DVec3,
        now: f64,
        in_view: impl Iterator<Item = Presence>,
        exists: impl Fn(AgentId) -> bool,
    ) {
        let watched = self.visible_enemy();
        // Distances are not negative, so their bits sort as they do.
        let rank = |other: &Presence| (Some(other.id) != watched, other.position.distance(from).to_bits(), other.id);
        let seen = in_view.min_by_key(rank);
        let has_changed = seen.map(|other| other.id) != watched;
        self.raise(Stimulus::Lost, has_changed && watched.is_some());
        self.raise(Stimulus::Saw, has_changed && seen.is_some());
        self.enemy = match (seen, self.enemy) {
            (Some(other), _) => Some(Enemy { id: other.id, position: other.position, seen_at: now, visible: true }),
            (None, Some(enemy)) if now <= enemy.seen_at + sight.memory && exists(enemy.id) => {
                Some(Enemy { visible: false, ..enemy })
            }
            (None, enemy) => {
                self.raise(Stimulus::Forgot, enemy.is_some());
                None
            }
        };
    }
}
