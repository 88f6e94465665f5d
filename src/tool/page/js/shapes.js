// The triangles that show one moment: bodies, senses, paths, noises and things.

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
import { addBeliefs, addSight } from "wits/senses.js";
import { addLine, addQuad, addRibbon, addRing, addVertex, COLOURS, GROUND_LIFT } from "wits/triangles.js";
import { around, raised, vectorAt } from "wits/vectors.js";

/**
 * Each look's colour and opacity. What is opaque is drawn as a solid.
 * @type {Record<string, [Colour, number]>}
 */
const LOOKS = {
  obstacle: [[214, 140, 72], 1],
  area: [[96, 200, 110], 0.25],
  cost: [[255, 72, 60], 0.25],
  light: [[255, 232, 160], 0.16],
  shadow: [[4, 6, 16], 0.4],
  smoke: [[210, 214, 222], 0.35],
  region: [[255, 255, 255], 0.08],
  open: [[72, 232, 150], 0.18],
  closed: [[240, 200, 80], 1],
  locked: [[230, 70, 70], 1],
  link: [[220, 150, 255], 0.9],
  lift: [[92, 212, 220], 1],
  path: [[255, 255, 255], 0.9],
  ground: [[255, 255, 255], 0.55],
};
const SOLIDS = new Set(["obstacle", "closed", "locked"]);
/** Beyond this many agents, only the selected one shows its cone and its label. */
export const CROWD = 16;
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
  const solids = drawings.filter(({ look }) => SOLIDS.has(look));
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
    if (isCrowd && index !== selected) return;
    if (layers.has("sight")) addSight(shapes, actor, actors, { geometry, solids });
    if (layers.has("beliefs")) addBeliefs(shapes, actor, cut);
  });
  for (const { position, range, age } of layers.has("noises") ? ripples : []) {
    for (const lag of [0, 0.12, 0.24].filter((lag) => age > lag)) {
      addRing(shapes.marks, position, range * (age - lag), 0.2, COLOURS.noise, 1 - age);
    }
  }
  return shapes;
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
  // Light lies on the ground, where it hides nothing.
  const rise = look === "light" || look === "shadow" ? 0 : height;
  const top = points.map((point) => raised(point, Math.max(rise, GROUND_LIFT)));
  points.forEach((point, at) => {
    const next = (at + 1) % points.length;
    addQuad(out, [point, points[next], top[next], top[at]], colour, opacity);
    for (const corner of [0, at, next]) addVertex(out, top[corner], colour, opacity);
  });
}

/** @type {(out: number[], actor: Actor, sides: number, opacity: number) => void} */
function addBody(out, { agent, position, heading, colour, stance }, sides, opacity) {
  const radius = Math.max(agent.radius, 0.25);
  /** @type {(ring: number, side: number, swell?: number) => Vector} */
  const at = (ring, side, swell = 1) => {
    const [width, height] = OUTLINE[ring];
    return around(
      raised(position, height * agent.height * stance),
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
