//! `sequence`, and the body of a brain, a template or a state, which is a sequence that may have handlers.

use super::basics::Constant;
use super::prelude::*;
use crate::decision::brain::{Brain, Signal};
use crate::text::Fields;
use crate::text::expression::Condition;
use crate::text::kdl::Node;

pub(in crate::decision) struct Sequence;

pub(super) fn sequence<'a>(compiler: &mut Compiler<'a>, draft: &mut Draft<'a>) -> Built {
    draft.fields.finish()?;
    compiler.nodes(&draft.node.children).and_then(|()| built(Sequence))
}

impl Behaviour for Sequence {
    fn layout(&self) -> Layout {
        Layout { readiness: Readiness::FirstChild, is_instant: true, ..Layout::default() }
    }

    fn update(&self, thinker: &mut Thinker, node: NodeIndex) -> Status {
        thinker.run_children(node)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Cue {
    Enter,
    Update,
    Exit,
    On(Signal),
}

/// Its word keeps the step of its last update.
struct Block(Vec<(Cue, Condition, NodeIndex)>);

/// `enter` with nothing in it is left for the game to declare as an action.
pub(super) fn is_handler(node: &Node) -> bool {
    node.name == "on" || (["enter", "update", "exit"].contains(&&*node.name) && !node.children.is_empty())
}

/// A block that idles if it has nothing but handlers.
pub(in crate::decision) fn body<'a>(compiler: &mut Compiler<'a>, nodes: Vec<&'a Node>) -> Built {
    if let Some(first) = nodes.first().filter(|_| nodes.iter().all(|node| is_handler(node))) {
        compiler.implied(first, "idle", |_| built(Constant(None)))?;
    }
    block(compiler, nodes)
}

pub(in crate::decision) fn block<'a>(compiler: &mut Compiler<'a>, nodes: Vec<&'a Node>) -> Built {
    let mut handlers = Vec::new();
    for node in nodes {
        if is_handler(node) {
            handlers.extend(compiler.optionally(node, |compiler, fields| handler(compiler, node, fields))?);
        } else {
            compiler.nodes([node])?;
        }
    }
    if handlers.is_empty() { built(Sequence) } else { built(Block(handlers)) }
}

fn handler<'a>(
    compiler: &mut Compiler<'a>,
    node: &'a Node,
    mut fields: Fields<'a>,
) -> Parsed<(Cue, Condition, NodeIndex)> {
    if fields.property("goto").is_some() {
        return Err(node.span.problem("there is no state to leave here").remedy("put it directly in a `state`"));
    }
    let cue = match &*node.name {
        "enter" => Cue::Enter,
        "update" => Cue::Update,
        "exit" => Cue::Exit,
        _ if node.children.is_empty() => {
            return Err(node
                .span
                .problem("`on` needs a state to go to, or nodes to run")
                .remedy("add goto=name or { ... }"));
        }
        _ => Cue::On(compiler.signal(fields.argument("an event")?, &[])?.0),
    };
    let when = compiler.condition(fields.property("when"))?;
    fields.finish()?;
    Ok((cue, when, compiler.handler(node)?))
}

impl Block {
    fn run(&self, thinker: &mut Thinker, wanted: Cue) {
        for &(_, when, handler) in self.0.iter().filter(|(cue, ..)| *cue == wanted) {
            if thinker.holds(when) {
                thinker.run_handler(handler);
            }
        }
    }

    /// A handler lets an event pass on, but takes a trigger.
    fn react(&self, thinker: &mut Thinker) {
        for &(cue, when, handler) in &self.0 {
            match cue {
                Cue::On(signal) if thinker.is_signalled(signal) && thinker.watch(when) => {
                    if let Signal::Trigger(_) = signal {
                        thinker.consume(signal);
                    }
                    thinker.run_handler(handler);
                }
                Cue::Update => thinker.poll(),
                _ => {}
            }
        }
    }
}

impl Behaviour for Block {
    fn layout(&self) -> Layout {
        Layout { words: 1, ..Sequence.layout() }
    }

    fn enter(&self, thinker: &mut Thinker, node: NodeIndex) -> Status {
        thinker.once(node, 0);
        self.run(thinker, Cue::Enter);
        // A brain that keeps ending at once would otherwise never be running when an event comes.
        if node == Brain::ROOT && thinker.is_cold {
            self.react(thinker);
        }
        thinker.wake_next_step();
        thinker.run_children(node)
    }

    fn update(&self, thinker: &mut Thinker, node: NodeIndex) -> Status {
        self.react(thinker);
        if thinker.once(node, 0) {
            self.run(thinker, Cue::Update);
        }
        thinker.run_children(node)
    }

    fn exit(&self, thinker: &mut Thinker, _: NodeIndex, _: Outcome) {
        self.run(thinker, Cue::Exit);
    }
}
