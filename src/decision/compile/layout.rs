//! Gives each node its words, once the tree is whole, and the hashes by which a reload knows it again.

use super::Compiler;
use crate::decision::brain::Node;
use crate::decision::{Brain, NodeIndex};
use crate::text::kdl::{self, Value};

/// Counts of tickets, timers and words of state.
type Room = [usize; 3];

fn zip(a: Room, b: Room, combine: fn(usize, usize) -> usize) -> Room {
    std::array::from_fn(|kind| combine(a[kind], b[kind]))
}

/// FNV-1a.
pub(in crate::decision) fn hash(seed: u64, bytes: &[u8]) -> u64 {
    bytes
        .iter()
        .fold(seed ^ 0xCBF2_9CE4_8422_2325, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3))
}

impl Compiler<'_> {
    pub(super) fn likeness(&self, index: NodeIndex, node: &kdl::Node) -> [u64; 3] {
        let (sketch, origins) = (&self.sketches[index], &self.brain.origins);
        let name = hash(sketch.layout.identity, &origins[index].name.to_bits().to_le_bytes());
        let kind = hash(name, node.name.as_bytes());
        let line = node.entries.iter().fold(kind, |line, entry| {
            let keyed = hash(line, entry.key.as_deref().unwrap_or("=").as_bytes());
            match &entry.value {
                Value::Text(text) => hash(keyed, text.as_bytes()),
                Value::Number(number) => hash(keyed, &number.to_le_bytes()),
                Value::Bool(flag) => hash(keyed, &[u8::from(*flag)]),
                Value::Null => keyed,
            }
        });
        [
            kind,
            line,
            sketch.children.iter().fold(line, |all, &child| hash(all, &origins[child].likeness[2].to_le_bytes())),
        ]
    }

    /// Where each node's own room starts, and how much the whole tree takes. Children come after their parent's room:
    /// side by side if they can run together, and handlers after them all.
    fn rooms(&self) -> (Vec<Room>, Room) {
        let count = self.sketches.len();
        let own = |index: NodeIndex| {
            let sketch = &self.sketches[index];
            let words = sketch.layout.words + usize::from(!sketch.children.is_empty());
            [sketch.layout.has_ticket.into(), sketch.layout.has_timer.into(), words]
        };
        let (mut whole, mut of_handlers) = (vec![[0; 3]; count], vec![[0; 3]; count]);
        let (mut offsets, mut is_child) = (vec![None; count], vec![false; count]);
        self.sketches.iter().flat_map(|sketch| &sketch.children).for_each(|&child| is_child[child] = true);
        let mut before_handlers = vec![[0; 3]; count];
        for (index, sketch) in self.sketches.iter().enumerate().rev() {
            let mut end = own(index);
            for &child in &sketch.children {
                let offset = if sketch.layout.is_concurrent { end } else { own(index) };
                offsets[child] = Some(offset);
                end = zip(end, zip(offset, whole[child], usize::wrapping_add), usize::max);
            }
            (before_handlers[index], whole[index]) = (end, zip(end, of_handlers[index], usize::wrapping_add));
            if !is_child[index] {
                let parent = self.brain.origins[index].parent;
                of_handlers[parent] = zip(of_handlers[parent], whole[index], usize::max);
            }
        }
        let mut starts = vec![[0; 3]; count];
        for index in 1..count {
            let parent = self.brain.origins[index].parent;
            starts[index] = zip(starts[parent], offsets[index].unwrap_or(before_handlers[parent]), usize::wrapping_add);
        }
        (starts, whole[Brain::ROOT])
    }

    pub(super) fn lay_out(self) -> Brain {
        let (starts, [tickets, timers, words]) = self.rooms();
        let Self { mut brain, sketches, .. } = self;
        let first_ticket = brain.initial_words.len();
        let (first_timer, first_state) = (first_ticket + tickets, first_ticket + tickets + timers);
        brain.initial_words.resize(first_state + words, 0);
        brain.tickets = first_ticket..first_timer;
        brain.timers.extend((first_timer..first_state).map(|word| (word, 0)));
        // Each node's parent's header, its mark there, and its next sibling. A handler has none of them.
        let mut links = vec![(0, 0, 0); sketches.len()];
        links[Brain::ROOT] = (0, 1, 0);
        for (index, (sketch, [ticket, timer, state])) in sketches.into_iter().zip(starts).enumerate() {
            let (layout, has_children) = (sketch.layout, !sketch.children.is_empty());
            let word_if = |has: bool, word: usize| if has { word as u32 } else { 0 };
            let header = word_if(has_children, first_state + state);
            for (place, &child) in sketch.children.iter().enumerate() {
                let mark = if layout.is_concurrent { 1 << place } else { child as u64 };
                links[child] = (header, mark, sketch.children.get(place + 1).map_or(0, |&next| next as u16));
            }
            let (parent_header, mark, next) = links[index];
            brain.nodes.extend(sketch.behaviour.map(|behaviour| Node {
                behaviour,
                when: sketch.when,
                on: sketch.on,
                mark,
                parent_header,
                header,
                state: (first_state + state + usize::from(has_children)) as u32,
                ticket: word_if(layout.has_ticket, first_ticket + ticket),
                timer: word_if(layout.has_timer, first_timer + timer),
                words: layout.words as u16,
                first_child: sketch.children.first().map_or(0, |&child| child as u16),
                next,
                readiness: layout.readiness,
                has_gate: layout.gate.is_some(),
                is_test: layout.is_test,
                is_concurrent: layout.is_concurrent,
            }));
        }
        brain
    }
}
