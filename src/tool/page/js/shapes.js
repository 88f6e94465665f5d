// The triangles that show one moment: bodies, sight cones, paths, noises and things.

/**
 * @import {Colour, Drawing, Vector} from "wits/data.js"
 * @import {Geometry} from "wits/geometry.js"
 * @import {Actor, Moment} from "wits/replay.js"
 *
 * @typedef {object} Shapes Seven floats to a vertex: its position, then its colour and opacity.
 * @property {number[]} washes Transparent areas on the ground.
 * @property {number[]} marks Lines, which show through walls.
 * @property {number[]} bodies
 */
import { unpack } from "wits/data.js";
import { add, around, cross, raised, subtract, unit, vectorAt } from "wits/vectors.js";

/** @type {Record<string, Colour>} */
export const COLOURS = { calm: [255, 244, 200], alert: [255, 72, 60], noise: [255, 208, 80], plain: [255, 255, 255] };
/**
 * Each look's colour and opacity. What is opaque is drawn as a solid.
 * @type {Record<string, [Colour, number]>}
 */
const LOOKS = {
  obstacle: [[214, 140, 72], 1],
  area: [[96, 200, 110], 0.25],
  cost: [[255, 72, 60], 0.25],
  region: [[255, 255, 255], 0.08],
  open: [[72, 232, 150], 0.18],
  closed: [[240, 200, 80], 1],
  locked: [[230, 70, 70], 1],
  link: [[220, 150, 255], 0.9],
  lift: [[92, 212, 220], 1],
  path: [[255, 255, 255], 0.9],
  ground: [[255, 255, 255], 0.55],
};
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
export function buildShapes({ actors, ripples, drawings }, { geometry, layers, cut, selected }) {
  /** @type {Shapes} */
  const shapes = { washes: [], marks: [], bodies: [] };
  for (const drawing of drawings) addDrawing(shapes, drawing);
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

/** @type {(shapes: Shapes, drawing: Drawing) => void} */
function addDrawing({ washes, marks, bodies }, { look, points: packed, height }) {
  const [[colour, opacity], floats] = [LOOKS[look], unpack(packed)];
  const points = Array.from({ length: floats.length / 3 }, (_, point) => vectorAt(floats, 3 * point));
  if (height === null) {
    const width = look === "ground" ? 0.06 : 0.12;
    for (let at = 1; at < points.length; at += 2) addLine(marks, points[at - 1], points[at], width, colour, opacity);
    return;
  }
  const out = opacity === 1 ? bodies : washes;
  const top = points.map((point) => raised(point, Math.max(height, GROUND_LIFT)));
  points.forEach((point, at) => {
    const next = (at + 1) % points.length;
    addQuad(out, [point, points[next], top[next], top[at]], colour, opacity);
    for (const corner of [0, at, next]) addVertex(out, top[corner], colour, opacity);
  });
}

/**
 * Two crossed strips, so that it shows from any side, even if it is upright.
 * @type {(out: number[], from: Vector, to: Vector, width: number, colour: Colour, opacity: number) => void}
 */
function addLine(out, from, to, width, colour, opacity) {
  const along = subtract(to, from);
  const side = unit(cross(along, Math.hypot(along[0], along[2]) > 1e-3 ? [0, 1, 0] : [1, 0, 0]));
  for (const across of [side, unit(cross(along, side))]) {
    addStrip(out, raised(from, GROUND_LIFT), raised(to, GROUND_LIFT), across, width, colour, opacity);
  }
}

/**
 * @type {(out: number[], from: Vector, to: Vector, side: Vector, width: number, colour: Colour, opacity: number) => void}
 */
function addStrip(out, from, to, side, width, colour, opacity) {
  const half = width / 2;
  const corners = [add(from, side, half), add(to, side, half), add(to, side, -half), add(from, side, -half)];
  addQuad(out, corners, colour, opacity);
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
    addStrip(out, from, to, unit(cross(subtract(to, from), [0, 1, 0])), width, colour, opacity);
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
