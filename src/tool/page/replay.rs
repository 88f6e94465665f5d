//! A scenario's frames as the page plays them: the `Replay` of `js/data.js`.

use glam::DVec3;
use serde_json::{Value, json};

use super::{Page, pack};
use crate::tool::console::note;
use crate::tool::scenario::{Drawing, Frame, RATE, Verdict};

/// Agents times frames. A browser cannot open a page much larger than this makes.
const MAX_POSES: usize = 5_000_000;

/// Search maps are large, so only some frames have them, and only the cells with this share of the highest chance.
const FRAMES_TO_A_MAP: usize = 10;
const FAINTEST: f32 = 0.02;

pub(crate) struct Replay {
    page: Page,
    frames: usize,
    /// In order of the scenario's indices. No agent joins after the first frame.
    tracks: Vec<Track>,
    events: Vec<Value>,
    noises: Vec<Value>,
    /// By subject.
    drawings: Vec<Changes<Drawing>>,
    is_cut_short: bool,
}

struct Track {
    index: usize,
    description: Value,
    poses: Vec<f64>,
    running: Changes<String>,
    path: Changes<[f64; 3]>,
    sees: Changes<usize>,
    state: Changes<f64>,
    suspicion: Changes<[f64; 3]>,
    search: Changes<String>,
}

/// A list, kept only at the frames in which it changes.
struct Changes<T>(Vec<(usize, Vec<T>)>);

impl<T> Default for Changes<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: PartialEq> Changes<T> {
    fn record(&mut self, frame: usize, list: impl IntoIterator<Item = T>) {
        let list: Vec<T> = list.into_iter().collect();
        if self.0.last().map_or(!list.is_empty(), |(_, last)| *last != list) {
            self.0.push((frame, list));
        }
    }
}

impl Replay {
    pub(crate) fn on(page: Page) -> Self {
        let (tracks, events, noises, drawings) = Default::default();
        Self { page, frames: 0, tracks, events, noises, drawings, is_cut_short: false }
    }

    pub(crate) fn record(&mut self, frame: &Frame) {
        if self.frames == 0 {
            self.start_tracks(frame);
            // Frames come at the end of each step, so the first also stands for time zero.
            self.record_state(frame);
        }
        self.is_cut_short = self.frames * self.tracks.len() >= MAX_POSES;
        if self.is_cut_short {
            return;
        }
        self.record_state(frame);
        for noise in &frame.noises {
            self.noises.push(json!({"time": frame.time, "position": self.local(noise.position), "range": noise.range}));
            let DVec3 { x, y, z } = noise.position;
            self.events.push(json!({"time": frame.time, "agent": null, "text": format!("A noise at {x}, {y}, {z}")}));
        }
        for (agent, text) in &frame.notices {
            self.events
                .push(json!({"time": frame.time, "agent": agent.and_then(|agent| self.track_of(agent)), "text": text}));
        }
    }

    fn start_tracks(&mut self, frame: &Frame) {
        self.tracks.extend(frame.agents.iter().map(|agent| Track {
            index: agent.index,
            description: json!({
                "name": agent.name,
                "team": agent.team.unwrap_or_default(),
                "radius": agent.radius,
                "height": agent.height,
                "cones": Value::from_iter(agent.sensed.cones.iter().map(|(range, cone)| {
                    json!({"range": range, "angle": cone.angle, "turn": cone.turn})
                })),
            }),
            poses: Vec::new(),
            running: Changes::default(),
            path: Changes::default(),
            sees: Changes::default(),
            state: Changes::default(),
            suspicion: Changes::default(),
            search: Changes::default(),
        }));
    }

    fn record_state(&mut self, frame: &Frame) {
        for agent in &frame.agents {
            let Some(track) = self.track_of(agent.index) else { continue };
            let [x, y, z] = self.local(agent.position);
            let corners: Vec<_> = agent.corners.iter().map(|&corner| self.local(corner)).collect();
            let sees = agent.sees.and_then(|seen| self.track_of(seen));
            let (sensed, suspicion) = (&agent.sensed, agent.sensed.suspicion.map(|place| self.local(place)));
            let is_map_due = self.frames.is_multiple_of(FRAMES_TO_A_MAP);
            let search = is_map_due.then(|| self.search_map(&sensed.search, frame, agent.index));
            let track = &mut self.tracks[track];
            let state = [f32::from(sensed.alertness as u8), sensed.awareness, sensed.stance];
            track.state.record(self.frames, state.map(|number| (f64::from(number) * 50.0).round() / 50.0));
            track.suspicion.record(self.frames, suspicion);
            search.into_iter().for_each(|search| track.search.record(self.frames, search));
            track.poses.extend([x, y, z, agent.facing.x, agent.facing.z]);
            track.running.record(self.frames, agent.running.iter().map(|&name| name.to_owned()));
            track.path.record(self.frames, corners);
            track.sees.record(self.frames, sees);
        }
        self.drawings.resize_with(frame.drawings.len(), Changes::default);
        for (changes, drawings) in self.drawings.iter_mut().zip(&frame.drawings) {
            drawings.iter().for_each(|drawings| changes.record(self.frames, drawings.iter().cloned()));
        }
        self.frames += 1;
    }

    /// None if there is none, or if an earlier agent holds the same one.
    fn search_map(&self, cells: &[(DVec3, f32)], frame: &Frame, holder: usize) -> Option<String> {
        let highest = cells.iter().map(|&(_, chance)| chance).reduce(f32::max)?;
        let shown = cells.iter().filter(|&&(_, chance)| chance > FAINTEST * highest).flat_map(|&(centre, chance)| {
            let [x, y, z] = self.local(centre);
            [x, y, z, f64::from(chance / highest)]
        });
        (!frame.agents.iter().any(|other| other.index < holder && other.sensed.search == cells)).then(|| pack(shown))
    }

    fn track_of(&self, index: usize) -> Option<usize> {
        self.tracks.binary_search_by_key(&index, |track| track.index).ok()
    }

    /// From the page's origin, to the millimetre.
    fn local(&self, point: DVec3) -> [f64; 3] {
        (((point - self.page.origin) * 1e3).round() / 1e3).to_array()
    }

    pub(crate) fn finish(mut self, verdicts: &[Verdict]) -> Page {
        if self.is_cut_short {
            note(format_args!("warning: the page holds only the first {:.0} s", self.frames as f64 / RATE));
        }
        let describe = |Drawing { look, points, height }: &Drawing| {
            let points = pack(points.iter().flat_map(|&point| self.local(point)));
            json!({"look": look, "points": points, "height": height})
        };
        let change = |(frame, drawings): &(usize, Vec<Drawing>)| {
            json!([frame, drawings.iter().map(describe).collect::<Value>()])
        };
        let things: Value =
            self.drawings.iter().map(|changes| changes.0.iter().map(change).collect::<Value>()).collect();
        let agents = self.tracks.into_iter().map(|track| {
            let mut agent = track.description;
            agent["poses"] = pack(track.poses).into();
            agent["running"] = json!(track.running.0);
            agent["path"] = json!(track.path.0);
            agent["sees"] = json!(track.sees.0);
            agent["state"] = json!(track.state.0);
            agent["suspicion"] = json!(track.suspicion.0);
            agent["search"] = json!(track.search.0);
            agent
        });
        let expectations =
            verdicts.iter().map(|verdict| json!({"text": verdict.expectation, "met": verdict.failure.is_none()}));
        self.page.data["replay"] = json!({
            "step": 1.0 / RATE,
            "frames": self.frames,
            "agents": agents.collect::<Value>(),
            "things": things,
            "events": self.events,
            "noises": self.noises,
            "expectations": expectations.collect::<Value>(),
        });
        self.page
    }
}
