// A recorded scenario, and how it stands at any time.

/**
 * @import {Agent, Colour, Drawing, Replay, Vector} from "wits/data.js"
 *
 * @typedef {object} Actor An agent at one time.
 * @property {Agent} agent
 * @property {Colour} colour
 * @property {boolean} isPresent False once it has been removed, and then its pose means nothing.
 * @property {Vector} position
 * @property {number} heading Radians from +x toward +z.
 * @property {string[]} running
 * @property {Vector[]} path
 * @property {number[]} sees
 * @property {number} alertness
 * @property {number} awareness
 * @property {number} stance
 * @property {Vector[]} suspicion
 * @property {string[]} search
 *
 * @typedef {{position: Vector, range: number, age: number}} Ripple A noise, whose age runs from 0 to 1.
 * @typedef {{actors: Actor[], ripples: Ripple[], drawings: Drawing[]}} Moment
 */
import { unpack, valueAt } from "wits/data.js";
import { vectorAt } from "wits/vectors.js";

/** @type {Record<string, Colour>} */
const TEAM_COLOURS = {
  red: [255, 106, 84],
  green: [72, 232, 150],
  yellow: [255, 214, 80],
  purple: [200, 140, 255],
  blue: [110, 170, 255],
};
const POSE_FLOATS = 5;
const RIPPLE_SECONDS = 1.6;

/** Nodes that only arrange others, and so say nothing of what an agent is doing. */
const STRUCTURE = new Set(["machine", "select", "sequence", "parallel"]);

/**
 * What an agent is doing, in a few words.
 * @param {string[]} running
 */
export function gist(running) {
  return running
    .filter((node, depth) => (depth > 0 || running.length === 1) && !STRUCTURE.has(node))
    .slice(-2)
    .join(" › ");
}

export class Recording {
  /** @param {Replay} replay */
  constructor(replay) {
    this.replay = replay;
    this.duration = Math.max(0, replay.frames - 1) * replay.step;
    this.poses = replay.agents.map((agent) => unpack(agent.poses));
    const teams = [...new Set(replay.agents.map((agent) => agent.team))];
    const spare = Object.keys(TEAM_COLOURS).filter((name) => !teams.includes(name));
    /** @type {(team: string) => string} */
    const colourName = (team) => (Object.hasOwn(TEAM_COLOURS, team) ? team : spare[teams.indexOf(team) % spare.length]);
    this.colours = replay.agents.map((agent) => TEAM_COLOURS[colourName(agent.team) ?? "blue"]);
  }

  /** The first agent who is alone in a team, and so most likely the one to watch; else -1. */
  protagonist() {
    const teams = this.replay.agents.map((agent) => agent.team);
    return teams.findIndex((team) => teams.indexOf(team) === teams.lastIndexOf(team));
  }

  /**
   * @param {number} time
   * @returns {Moment}
   */
  at(time) {
    const { step, frames, agents, things, noises } = this.replay;
    // The margin keeps a time that is meant to be a frame's own from rounding into the frame before.
    const frame = Math.min(frames - 1, Math.floor(time / step + 1e-3));
    const share = time / step - frame;
    const actors = agents.map((agent, index) => {
      const poses = this.poses[index];
      const [start, next] = [frame * POSE_FLOATS, (frame + 1) * POSE_FLOATS];
      const pose = poses.subarray(start, next).map((value, k) => value + ((poses[next + k] ?? value) - value) * share);
      const isPresent = pose.length > 0;
      const [alertness, awareness, stance] = valueAt(agent.state, frame);
      return {
        agent,
        alertness,
        awareness,
        stance,
        suspicion: valueAt(agent.suspicion, frame),
        search: valueAt(agent.search, frame),
        isPresent,
        colour: this.colours[index],
        position: vectorAt(pose, 0),
        heading: Math.atan2(pose[4], pose[3]),
        running: isPresent ? valueAt(agent.running, frame) : ["removed"],
        path: valueAt(agent.path, frame),
        sees: isPresent ? valueAt(agent.sees, frame) : [],
      };
    });
    const ripples = noises.map((noise) => ({ ...noise, age: (time - noise.time) / RIPPLE_SECONDS }));
    const drawings = things.flatMap((changes) => valueAt(changes, frame));
    return { actors, drawings, ripples: ripples.filter(({ age }) => age >= 0 && age < 1) };
  }
}
