//! Moves an agent's state to a newer build of its brain.
//!
//! The children of matched nodes are matched in three rounds, each in order: those that are the same throughout, those
//! whose own line is the same, and those of the same kind and name. Whatever runs and has no match is aborted first.

use std::collections::{BTreeMap, VecDeque};

use super::facts::FIRST_FREE_BIT;
use super::mind::Lane;
use super::{Brain, Cause, Mind, NodeIndex, Place, Thinker};
use crate::text::expression::Inputs;

pub(crate) struct Migration<'a> {
    old: &'a Brain,
    new: &'a Brain,
    /// By old node.
    matches: Vec<Option<NodeIndex>>,
    /// By old node: the new place of each of its children among their siblings.
    places: Vec<Vec<Option<usize>>>,
    /// Old and new indices.
    variables: Vec<(usize, usize)>,
    /// The old and the new first word, and how many.
    kept: Vec<(usize, usize, usize)>,
}

/// By node, with its handlers.
fn families(brain: &Brain) -> Vec<Vec<NodeIndex>> {
    let mut families = vec![Vec::new(); brain.origins.len()];
    brain.origins.iter().enumerate().skip(1).for_each(|(node, origin)| families[origin.parent].push(node));
    families
}

fn match_nodes(old: &Brain, new: &Brain) -> Vec<Option<NodeIndex>> {
    let (old_families, mut spare) = (families(old), families(new));
    let mut matches = vec![None; old.origins.len()];
    matches[Brain::ROOT] = Some(Brain::ROOT);
    for (parent, family) in old_families.iter().enumerate() {
        let Some(spare) = matches[parent].map(|parent| &mut spare[parent]) else { continue };
        for round in [2, 1, 0] {
            let mut alike: BTreeMap<u64, VecDeque<NodeIndex>> = BTreeMap::new();
            spare.iter().for_each(|&node| alike.entry(new.origins[node].likeness[round]).or_default().push_back(node));
            for &child in family {
                let likeness = old.origins[child].likeness[round];
                matches[child] = matches[child].or_else(|| alike.get_mut(&likeness)?.pop_front());
            }
            *spare = alike.into_values().flatten().collect();
            spare.sort_unstable();
        }
    }
    matches
}

impl<'a> Migration<'a> {
    pub(crate) fn new(old: &'a Brain, new: &'a Brain) -> Self {
        let matches = match_nodes(old, new);
        let mut place_of = vec![None; new.nodes.len()];
        for parent in 0..new.nodes.len() {
            new.children(parent).enumerate().for_each(|(place, child)| place_of[child] = Some(place));
        }
        let places = |parent| old.children(parent).map(|child| place_of[matches[child]?]).collect();
        let own = old.variables.iter().enumerate().filter(|(_, was)| was.place == Place::Agent);
        let variables = own.filter_map(|(index, was)| {
            let key = (was.name, was.value_type, Place::Agent, (*matches.get(was.owner)?)?);
            let mut now = new.variables.iter();
            Some((index, now.position(|it| (it.name, it.value_type, it.place, it.owner) == key)?))
        });
        let kept = old.kept.iter().filter_map(|was| {
            let owner = (*matches.get(was.owner)?)?;
            let now = new.kept.iter().find(|it| it.owner == owner && (it.label, it.key) == (was.label, was.key))?;
            Some((was.word, now.word, was.count.min(now.count)))
        });
        let (places, variables, kept) =
            ((0..old.nodes.len()).map(places).collect(), variables.collect(), kept.collect());
        Self { old, new, matches, places, variables, kept }
    }

    /// Aborts, under the old brain, the running nodes that the new one lacks.
    pub(crate) fn prune(&self, thinker: &mut Thinker) {
        thinker.because(Cause::Reload);
        while let Some(gone) = { self.old.running(thinker.words).find(|&node| self.matches[node].is_none()) } {
            thinker.abort(gone);
        }
    }

    /// Fills `to`, which starts as the new brain's initial words. `move_lane` is told each old lane and its new one.
    /// After an edit, every chooser rethinks.
    pub(crate) fn carry(
        &self,
        mind: &mut Mind,
        (from, to): (&[u64], &mut [u64]),
        is_edit: bool,
        mut move_lane: impl FnMut(usize, usize),
    ) {
        // What was never changed follows the file, so that an edited first value shows at once.
        for (was, now) in self.variables.iter().map(|&(was, now)| (&self.old.variables[was], &self.new.variables[now]))
        {
            if was.load(from) != was.load(&self.old.initial_words) && now.access != super::Access::Settled {
                now.store(to, was.load(from));
            }
        }
        for &(was, now, count) in &self.kept {
            to[now..][..count].copy_from_slice(&from[was..][..count]);
        }
        for (index, new_index) in self.old.running(from).filter_map(|node| Some((node, self.matches[node]?))) {
            let (was, now) = (&self.old.nodes[index], &self.new.nodes[new_index]);
            to[now.parent_header as usize] |= now.mark;
            if was.timer != 0 && now.timer != 0 {
                to[now.timer as usize] = from[was.timer as usize];
            }
            if was.ticket != 0 && now.ticket != 0 {
                let (was, now) = (was.ticket as usize, now.ticket as usize);
                to[now] = Lane { node: new_index as u16, ..Lane::unpack(from[was]) }.pack();
                move_lane(was - self.old.tickets.start, now - self.new.tickets.start);
            }
            let state = &mut to[now.state as usize..][..now.words.into()];
            state.iter_mut().zip(&from[was.state as usize..][..was.words.into()]).for_each(|(to, from)| *to = *from);
            now.behaviour.migrate(state, &self.places[index]);
        }
        (mind.fresh_lets, mind.cause) = (0, self.translate(mind.cause).filter(|_| !is_edit).unwrap_or(Cause::Reload));
        mind.changed = if is_edit { Inputs::MAX } else { self.translate_inputs(mind.changed) };
    }

    /// What tasks add may have moved the bits.
    fn translate_inputs(&self, changed: Inputs) -> Inputs {
        let kept = changed & ((1 << FIRST_FREE_BIT) - 1);
        let old = self.old.variables.iter().filter(|was| was.inputs & changed != 0);
        let new = old.flat_map(|was| self.new.variables.iter().filter(|now| now.name == was.name));
        if changed == Inputs::MAX { changed } else { new.fold(kept, |inputs, now| inputs | now.inputs) }
    }

    fn translate(&self, cause: Cause) -> Option<Cause> {
        let node = |node: u16| self.matches[usize::from(node)].map(|node| node as u16);
        Some(match cause {
            Cause::Ended(ended, outcome) => Cause::Ended(node(ended)?, outcome),
            Cause::Guard(guarded) => Cause::Guard(node(guarded)?),
            Cause::Rethink(chooser, changed) => Cause::Rethink(node(chooser)?, self.translate_inputs(changed)),
            Cause::Transition(index) => Cause::Transition(
                self.new.citations.iter().position(|it| *it == self.old.citations[index as usize])? as u32,
            ),
            _ => cause,
        })
    }
}
