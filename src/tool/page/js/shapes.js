// The triangles that show one moment: bodies, sight cones, paths and noises.

/**
 * @import {Colour, Vector} from "wits/data.js"
 * @import {Geometry} from "wits/geometry.js"
 * @import {Actor, Moment} from "wits/replay.js"
 *
 * @typedef {object} Shapes Seven floats to a vertex: its position, then its colour and opacity.
 * @property {number[]} washes Transparent areas on the ground.
 * @property {number[]} marks Lines, which show through walls.
 * @property {number[]} bodies
 */
import { add, around, cross, raised, subtract, unit } from "wits/vectors.js";

/** @type {Record<string, Colour>} */
export const COLOURS = { calm: [255, 244, 200], alert: [255, 72, 60], noise: [255, 208, 80], plain: [255, 255, 255] };
/** Beyond this many agents, only the selected one shows its cone and its label. */
export const CROWD = 16;
const GROUND_LIFT = 0.12;
const EYE_SHARE = 0.9;
const CONE_RAYS = 96;
/** A body's outline: its radius and its height, as shares of the agent's. */
const OUTLINE = [
  [0.75, 0],
  [1, 0.5],
  [1, 0.68],
  [0.35, 0.76],
  [0.62, 0.82],
  [0.62, 0.94],
  [0, 1],
];

/**
 * @param {Moment} moment
 * @param {{geometry: Geometry, layers: Set<string>, cut: number, selected: number}} scene
 * @returns {Shapes}
 */
export function buildShapes({ actors, ripples }, { geometry, layers, cut, selected }) {
  /** @type {Shapes} */
  const shapes = { washes: [], marks: [], bodies: [] };
  const isCrowd = actors.length > CROWD;
  actors.forEach((actor, index) => {
    const { position, colour } = actor;
    if (!actor.isPresent) return;
    // An agent whose floor is cut away is only a ghost.
    if (position[1] > cut) return addBody(shapes.washes, actor, 6, 0.15);
    addBody(shapes.bodies, actor, isCrowd ? 6 : 14, 1);
    if (index === selected) addRing(shapes.marks, position, actor.agent.radius + 0.45, 0.14, COLOURS.plain, 0.9);
    if (layers.has("paths")) addRibbon(shapes.marks, [position, ...actor.path], 0.14, colour, isCrowd ? 0.25 : 0.9);
    if (layers.has("paths") && actor.path.length && !isCrowd) {
      addRing(shapes.marks, actor.path[actor.path.length - 1], 0.45, 0.14, colour, 0.9);
    }
    if (layers.has("sight") && (!isCrowd || index === selected)) addSight(shapes, actor, actors, geometry);
  });
  for (const { position, range, age } of layers.has("noises") ? ripples : []) {
    for (const lag of [0, 0.12, 0.24].filter((lag) => age > lag)) {
      addRing(shapes.marks, position, range * (age - lag), 0.2, COLOURS.noise, 1 - age);
    }
  }
  return shapes;
}

/** @type {(out: number[], point: Vector, colour: Colour, opacity: number) => void} */
function addVertex(out, point, colour, opacity) {
  out.push(point[0], point[1], point[2], colour[0] / 255, colour[1] / 255, colour[2] / 255, opacity);
}

/** @type {(out: number[], corners: Vector[], colour: Colour, opacity: number) => void} */
function addQuad(out, corners, colour, opacity) {
  for (const corner of [0, 1, 2, 0, 2, 3]) addVertex(out, corners[corner], colour, opacity);
}

/** @type {(out: number[], actor: Actor, sides: number, opacity: number) => void} */
function addBody(out, { agent, position, heading, colour }, sides, opacity) {
  const radius = Math.max(agent.radius, 0.25);
  /** @type {(ring: number, side: number, swell?: number) => Vector} */
  const at = (ring, side, swell = 1) => {
    const [width, height] = OUTLINE[ring];
    return around(
      raised(position, height * agent.height),
      heading + (side * 2 * Math.PI) / sides,
      width * radius * swell,
    );
  };
  for (let ring = 1; ring < OUTLINE.length; ring++) {
    for (let side = 0; side < sides; side++) {
      addQuad(out, [at(ring - 1, side), at(ring - 1, side + 1), at(ring, side + 1), at(ring, side)], colour, opacity);
    }
  }
  // The peak of a cap shows which way it faces.
  addQuad(out, [at(5, -sides / 4), at(5, 0, 2.4), at(5, sides / 4), at(6, 0)], COLOURS.plain, opacity);
}

/** @type {(out: number[], centre: Vector, radius: number, width: number, colour: Colour, opacity: number) => void} */
function addRing(out, centre, radius, width, colour, opacity) {
  const sides = radius > 2 ? 72 : 24;
  /** @type {(side: number, inset: number) => Vector} */
  const at = (side, inset) => around(raised(centre, GROUND_LIFT), (side * 2 * Math.PI) / sides, radius - inset);
  for (let side = 0; side < sides; side++) {
    addQuad(out, [at(side, 0), at(side + 1, 0), at(side + 1, width), at(side, width)], colour, opacity);
  }
}

/** @type {(out: number[], points: Vector[], width: number, colour: Colour, opacity: number) => void} */
function addRibbon(out, points, width, colour, opacity) {
  for (let at = 1; at < points.length; at++) {
    const [from, to] = [points[at - 1], points[at]].map((point) => raised(point, 2 * GROUND_LIFT));
    const side = unit(cross(subtract(to, from), [0, 1, 0]));
    const half = width / 2;
    addQuad(
      out,
      [add(from, side, half), add(to, side, half), add(to, side, -half), add(from, side, -half)],
      colour,
      opacity,
    );
  }
}

/**
 * The cone is cut by walls at eye height. The lines are what the agent really saw.
 * @type {(shapes: Shapes, actor: Actor, actors: Actor[], geometry: Geometry) => void}
 */
function addSight({ washes, marks }, { agent: { sight, height }, position, heading, sees }, actors, geometry) {
  if (!sight) return;
  const eye = raised(position, height * EYE_SHARE);
  const spread = (sight.angle * Math.PI) / 180;
  const angles = Array.from({ length: CONE_RAYS + 1 }, (_, ray) => heading + spread * (ray / CONE_RAYS - 0.5));
  const reaches = geometry.reaches(eye, angles, sight.range);
  const [feet, colour] = [raised(position, GROUND_LIFT), sees.length ? COLOURS.alert : COLOURS.calm];
  /** @type {(ray: number, reach: number) => void} */
  const addCorner = (ray, reach) =>
    addVertex(washes, around(feet, angles[ray], reach), colour, 0.55 - (0.45 * reach) / sight.range);
  for (let ray = 0; ray < CONE_RAYS; ray++) {
    addCorner(ray, 0);
    addCorner(ray, reaches[ray]);
    addCorner(ray + 1, reaches[ray + 1]);
  }
  for (const seen of sees.filter((seen) => actors[seen].isPresent)) {
    addRibbon(marks, [eye, raised(actors[seen].position, 1)], 0.06, COLOURS.alert, 0.9);
  }
}
