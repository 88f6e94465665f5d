// What the tool embeds in the page, and how to read it. `level.rs` and `replay.rs` write it.

/**
 * @typedef {[number, number, number]} Vector Metres from the middle of the level, Y up.
 * @typedef {[number, number, number]} Colour sRGB, from 0 to 255.
 *
 * @typedef {object} Level
 * @property {Vector} origin Where the page's zero lies in the world.
 * @property {Vector} low The least corner of the floor.
 * @property {Vector} high
 * @property {string} geometry Packed triangles.
 * @property {{colour: Colour, triangles: string, edges: string, borders: string}[]} floors One for each colour.
 *
 * @typedef {object} Agent
 * @property {string} name
 * @property {string} team
 * @property {number} radius
 * @property {number} height
 * @property {{range: number, angle: number, turn: number}[]} cones In degrees: the whole angle, and a turn to the left.
 * @property {string} poses Packed: x, y, z and the facing's x and z, for each frame until it is removed.
 * @property {Changes<string[]>} running The active nodes of its brain, root first.
 * @property {Changes<Vector[]>} path The corners still ahead.
 * @property {Changes<number[]>} sees The agents in view.
 * @property {Changes<number[]>} state Its alertness from 0 to 2, its awareness, and its stance.
 * @property {Changes<Vector[]>} suspicion Where it believes that there is a threat.
 * @property {Changes<string[]>} search Packed: each cell's middle, and its share of the highest chance. One searcher
 *   holds a squad's.
 *
 * @typedef {object} Happening
 * @property {number} time
 * @property {number | null} agent
 * @property {string} text
 *
 * @typedef {object} Drawing A zone, a link, a lift, a path or the outline of the ground.
 * @property {string} look What it means.
 * @property {string} points Packed: the base of a prism, or else the ends of lines, two by two.
 * @property {number | null} height Of a prism.
 *
 * @typedef {object} Replay
 * @property {number} step Seconds between frames.
 * @property {number} frames
 * @property {Agent[]} agents
 * @property {Changes<Drawing[]>[]} things
 * @property {Happening[]} events In order of time.
 * @property {{time: number, position: Vector, range: number}[]} noises
 * @property {{text: string, met: boolean}[]} expectations
 *
 * @typedef {{title: string, facts: string, level: Level, replay: Replay | null}} Data
 */

/**
 * A value, listed at each frame in which it changes.
 * @template T
 * @typedef {[number, T][]} Changes
 */

/** @returns {Data} */
export function readData() {
  return JSON.parse(document.getElementById("data")?.textContent ?? "");
}

/**
 * Little-endian 32-bit floats, from base64.
 * @param {string} packed
 */
export function unpack(packed) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new Float32Array(bytes.buffer);
}

/**
 * @template T
 * @param {Changes<T[]>} changes
 * @param {number} frame
 * @returns {T[]}
 */
export function valueAt(changes, frame) {
  let [low, high] = [0, changes.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (changes[middle][0] <= frame) low = middle + 1;
    else high = middle;
  }
  return low ? changes[low - 1][1] : [];
}
