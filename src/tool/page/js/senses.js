// What an agent senses and believes: its cones of sight, what it suspects, and the map that it searches by.

/**
 * @import {Colour, Drawing, Vector} from "wits/data.js"
 * @import {Geometry} from "wits/geometry.js"
 * @import {Actor} from "wits/replay.js"
 * @import {Shapes} from "wits/shapes.js"
 */
import { unpack } from "wits/data.js";
import { addQuad, addRibbon, addRing, addVertex, COLOURS, GROUND_LIFT } from "wits/triangles.js";
import { around, raised, vectorAt } from "wits/vectors.js";

export const ALERTNESS = [
  { word: "unaware", colour: COLOURS.calm },
  { word: "suspicious", colour: COLOURS.noise },
  { word: "alert", colour: COLOURS.alert },
];
/** @type {Colour} */
const BELIEF = [255, 110, 235];
const EYE_SHARE = 0.9;
const CONE_RAYS = 96;
/** Metres from the middle of a search map's mark to its corners, at the likeliest cell. */
const CELL_REACH = 1.15;

/**
 * Cones are cut by walls, obstacles and shut doors at eye height. The lines are what the agent really saw.
 * @type {(shapes: Shapes, actor: Actor, actors: Actor[], level: {geometry: Geometry, solids: Drawing[]}) => void}
 */
export function addSight({ washes, marks }, actor, actors, { geometry, solids }) {
  const { agent, position, heading, stance } = actor;
  const [eye, feet] = [raised(position, agent.height * stance * EYE_SHARE), raised(position, 1.5 * GROUND_LIFT)];
  const [sides, { colour }] = [solids.flatMap((solid) => sidesAt(solid, eye[1])), ALERTNESS[actor.alertness]];
  const strength = 1 / Math.sqrt(agent.cones.length);
  for (const { range, angle, turn } of agent.cones) {
    const degrees = Array.from({ length: CONE_RAYS + 1 }, (_, ray) => angle * (ray / CONE_RAYS - 0.5) - turn);
    const angles = degrees.map((offset) => heading + (offset * Math.PI) / 180);
    const reaches = geometry.reaches(eye, angles, range).map((reach, ray) => clip(eye, angles[ray], reach, sides));
    /** @type {(ray: number, reach: number) => void} */
    const addCorner = (ray, reach) =>
      addVertex(washes, around(feet, angles[ray], reach), colour, (0.5 - (0.4 * reach) / range) * strength);
    for (let ray = 0; ray < CONE_RAYS; ray++) {
      addCorner(ray, 0);
      addCorner(ray, reaches[ray]);
      addCorner(ray + 1, reaches[ray + 1]);
    }
  }
  for (const seen of actor.sees.filter((seen) => actors[seen].isPresent)) {
    addRibbon(marks, [eye, raised(actors[seen].position, 1)], 0.06, COLOURS.alert, 0.9);
  }
}

/** @type {(solid: Drawing, height: number) => Vector[][]} */
function sidesAt(solid, height) {
  const floats = unpack(solid.points);
  const corners = Array.from({ length: floats.length / 3 }, (_, corner) => vectorAt(floats, 3 * corner));
  const isLevel = floats[1] <= height && height <= floats[1] + (solid.height ?? 0);
  return isLevel ? corners.map((corner, at) => [corner, corners[(at + 1) % corners.length]]) : [];
}

/** @type {(eye: Vector, angle: number, reach: number, sides: Vector[][]) => number} */
function clip(eye, angle, reach, sides) {
  const [x, z] = [Math.cos(angle), Math.sin(angle)];
  for (const ends of sides) {
    const [before, after] = ends.map((end) => x * (end[2] - eye[2]) - z * (end[0] - eye[0]));
    const [near, far] = ends.map((end) => x * (end[0] - eye[0]) + z * (end[2] - eye[2]));
    const distance = near + ((far - near) * before) / (before - after);
    if (before * after < 0 && distance > 0) reach = Math.min(reach, distance);
  }
  return reach;
}

/** @type {(shapes: Shapes, actor: Actor, cut: number) => void} */
export function addBeliefs({ washes, marks }, { suspicion, alertness, search }, cut) {
  for (const place of suspicion) {
    for (const radius of [0.3, 0.75]) addRing(marks, place, radius, 0.12, ALERTNESS[alertness].colour, 0.9);
  }
  for (const cells of search.map(unpack)) {
    for (let at = 0; at < cells.length; at += 4) {
      const [centre, size] = [raised(vectorAt(cells, at), 2 * GROUND_LIFT), Math.sqrt(cells[at + 3])];
      const corners = [1, 3, 5, 7].map((eighth) => around(centre, (eighth * Math.PI) / 4, CELL_REACH * size));
      if (centre[1] <= cut) addQuad(washes, corners, BELIEF, 0.3 + 0.5 * size);
    }
  }
}
