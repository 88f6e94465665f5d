//! 10,000 agents on one reactive tree of 30 nodes, beside `bonsai-bt` on the same tree.

use std::fmt::Write;
use std::hint::black_box;

use bonsai_bt::{ActionArgs, BT, Behavior, Event, RUNNING, Status, UpdateArgs};
use wits::*;

use crate::heap::held_by;
use crate::timing::{medians, table};

const AGENTS: usize = 10_000;
/// In one timed round.
const STEPS: usize = 10;
const DT: f64 = 1.0 / 30.0;
const VARIABLES: [&str; 5] = ["health", "ammo", "range", "noise", "hunger"];

#[derive(Clone, Copy, Debug)]
enum Leaf {
    Below(usize, f64),
    Above(usize, f64),
    Act(usize),
}

enum Tree {
    Select(Vec<Tree>),
    /// A reactive sequence: the condition is tested again while the rest runs.
    If(Leaf, Box<Tree>),
    Act(usize),
}

const ACTIONS: [&str; 8] = ["flee_off", "heal", "reload", "melee", "shoot", "look", "eat", "roam"];

fn tree() -> Tree {
    use {Leaf::*, Tree::Act as Do, Tree::Select};
    let when = |condition, tree| Tree::If(condition, Box::new(tree));
    Select(vec![
        when(Below(0, 0.15), Select(vec![when(Below(2, 0.5), Do(0)), Do(1)])),
        when(Below(2, 0.3), Select(vec![when(Below(1, 0.2), Do(2)), when(Below(2, 0.1), Do(3)), Do(4)])),
        when(Above(3, 0.8), Do(5)),
        when(Above(4, 0.8), when(Above(2, 0.5), Do(6))),
        when(Below(1, 0.1), Do(2)),
        Do(7),
    ])
}

impl Tree {
    fn nodes(&self) -> usize {
        match self {
            Self::Select(children) => 1 + children.iter().map(Self::nodes).sum::<usize>(),
            Self::If(_, then) => 2 + then.nodes(),
            Self::Act(_) => 1,
        }
    }

    fn peer(&self) -> Behavior<Leaf> {
        match self {
            Self::Select(children) => Behavior::Select(children.iter().map(Self::peer).collect()).memory(false),
            Self::If(condition, then) => {
                Behavior::Sequence(vec![Behavior::Action(*condition), then.peer()]).memory(false)
            }
            Self::Act(action) => Behavior::Action(Leaf::Act(*action)),
        }
    }

    fn text(&self) -> String {
        match self {
            Self::Select(children) => format!("select {{\n{}}}\n", children.iter().map(Self::text).collect::<String>()),
            Self::If(Leaf::Below(it, bound), then) => {
                format!("sequence when=\"{} < {bound}\" {{\n{}}}\n", VARIABLES[*it], then.text())
            }
            Self::If(Leaf::Above(it, bound), then) => {
                format!("sequence when=\"{} > {bound}\" {{\n{}}}\n", VARIABLES[*it], then.text())
            }
            Self::If(Leaf::Act(action), _) | Self::Act(action) => format!("{}\n", ACTIONS[*action]),
        }
    }
}

#[derive(Clone, Default)]
struct Board {
    values: [f64; VARIABLES.len()],
    action: usize,
}

/// The same writes for both sides: an agent, a variable and a value.
struct Writes(u64, usize);

impl Writes {
    fn fraction(&mut self) -> f64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 11) as f64 / (1u64 << 53) as f64
    }

    /// One agent in each run of so many gets a new value for one variable.
    fn step(&mut self) -> Vec<(usize, usize, f64)> {
        let every = self.1;
        let write = |first: usize| {
            let agent = first + (self.fraction() * every as f64) as usize;
            (agent, (self.fraction() * VARIABLES.len() as f64) as usize, self.fraction())
        };
        (0..AGENTS).step_by(every).map(write).collect()
    }
}

fn tick(trees: &mut [BT<Leaf, Board>]) {
    let event: Event = UpdateArgs { dt: DT }.into();
    let verdict = |holds| (if holds { Status::Success } else { Status::Failure }, DT);
    for tree in trees {
        black_box(tree.tick(&event, &mut |leaf: ActionArgs<Event, Leaf>, board: &mut Board| match *leaf.action {
            Leaf::Below(variable, bound) => verdict(board.values[variable] < bound),
            Leaf::Above(variable, bound) => verdict(board.values[variable] > bound),
            Leaf::Act(action) => {
                board.action = action;
                RUNNING
            }
        }));
    }
}

struct Ours {
    world: World,
    agents: Vec<AgentId>,
    variables: [VariableId; VARIABLES.len()],
    /// What each agent is doing, as the notices have it.
    doing: Vec<Option<ActionId>>,
    switches: usize,
}

impl Ours {
    fn new(tree: &Tree) -> Self {
        let (mut level, jobs, mut text) = (Level::new(), Jobs::default(), String::new());
        level.add_box(DVec3::new(110.0, 0.5, 110.0), 0, &Transform::at(DVec3::Y * -0.5)).unwrap();
        let mut settings = BakeSettings::default();
        settings.tactics = false;
        let data = bake(&level, &settings, &jobs, &mut |_| true).unwrap();
        let mut world = World::new(&data, &WorldSettings::default(), &jobs).unwrap();
        ACTIONS.iter().for_each(|action| writeln!(text, "action {action}").unwrap());
        let variables: String = VARIABLES.iter().map(|variable| format!("var {variable} 0.5\n")).collect();
        world.load_brains("bench", format!("{text}brain b {{\n{variables}{}}}", tree.text()).as_bytes()).unwrap();
        let add = |index: usize| {
            let mut settings = AgentSettings::default();
            settings.position = DVec3::new((index % 100) as f64 * 2.0 - 100.0, 0.0, (index / 100) as f64 * 2.0 - 100.0);
            (settings.brain, settings.user_data) = (world.brain("b").ok(), index as u64);
            world.add_agent(&settings).unwrap()
        };
        let agents = (0..AGENTS).map(add).collect();
        Self {
            variables: VARIABLES.map(|name| world.variable(name).unwrap()),
            world,
            agents,
            doing: vec![None; AGENTS],
            switches: 0,
        }
    }

    fn step(&mut self, writes: &[(usize, usize, f64)], is_whole: bool) {
        for &(agent, variable, value) in writes {
            self.world.set(self.agents[agent], self.variables[variable], Value::Number(value)).unwrap();
        }
        if is_whole { self.world.step(DT, &mut BakedData) } else { self.world.step_brains(DT) }.unwrap();
        while let Some(notice) = self.world.poll_notice() {
            if let NoticeKind::ActionStarted { action, .. } = notice.kind {
                self.doing[notice.user_data as usize] = Some(action);
                self.switches += 1;
            }
        }
    }
}

pub fn speed() {
    let tree = tree();
    assert_eq!(tree.nodes(), 30);
    let columns = [
        "Agents changed each step",
        "Switches",
        "bonsai-bt, ns",
        "Wits, ns",
        "Faster",
        "Wits with bodies, ns",
        "Faster",
    ];
    table("Brains: time for each of 10,000 agents in a step", &columns);
    let mut bytes = [0.0; 2];
    for every in [1, 20] {
        let board = Board { values: [0.5; VARIABLES.len()], action: 0 };
        let (mut trees, held) = held_by(|| Vec::from_iter((0..AGENTS).map(|_| BT::new(tree.peer(), board.clone()))));
        let (mut alone, mut whole, mut writes) = (Ours::new(&tree), Ours::new(&tree), Writes(7, every));
        // Enough for the most rounds that are timed.
        let script = Vec::from_iter((0..STEPS * 41).map(|_| writes.step()));
        let [mut for_peer, mut for_alone, mut for_whole] = [0; 3].map(|_| script.iter());
        let times = medians([
            &mut || {
                for writes in for_peer.by_ref().take(STEPS) {
                    writes.iter().for_each(|&(agent, it, value)| trees[agent].blackboard_mut().values[it] = value);
                    tick(&mut trees);
                }
            },
            &mut || for_alone.by_ref().take(STEPS).for_each(|writes| alone.step(writes, false)),
            &mut || for_whole.by_ref().take(STEPS).for_each(|writes| whole.step(writes, true)),
        ]);
        for (tree, doing) in trees.iter().zip(&alone.doing) {
            assert_eq!(
                alone.world.action_name(doing.unwrap()),
                Ok(ACTIONS[tree.blackboard().action]),
                "the two sides must agree"
            );
        }
        let [peer, ours, with_bodies] = times.map(|time| time * 1e9 / (AGENTS * STEPS) as f64);
        let switches = 100.0 * (alone.switches - AGENTS) as f64 / (AGENTS * (script.len() - for_alone.len())) as f64;
        let (share, [faster, whole_faster]) = (100 / every, [ours, with_bodies].map(|time| peer / time));
        println!(
            "| {share}% | {switches:.1}% | {peer:.0} | {ours:.1} | {faster:.1}x | {with_bodies:.1} | {whole_faster:.1}x |"
        );
        bytes = [held, alone.world.memory().minds as f64].map(|bytes| bytes / AGENTS as f64);
    }
    println!(
        "\nBytes of brain state for each agent, with spare capacity: bonsai-bt {:.0}, Wits {:.0}.",
        bytes[0], bytes[1]
    );
}
