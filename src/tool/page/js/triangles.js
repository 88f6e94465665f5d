// Simple shapes as triangles. Seven floats to a vertex: its position, then its colour and opacity.

/** @import {Colour, Vector} from "wits/data.js" */
import { add, around, cross, raised, subtract, unit } from "wits/vectors.js";

/** @type {Record<string, Colour>} */
export const COLOURS = { calm: [255, 244, 200], alert: [255, 72, 60], noise: [255, 208, 80], plain: [255, 255, 255] };
export const GROUND_LIFT = 0.12;

/** @type {(out: number[], point: Vector, colour: Colour, opacity: number) => void} */
export function addVertex(out, point, colour, opacity) {
  out.push(point[0], point[1], point[2], colour[0] / 255, colour[1] / 255, colour[2] / 255, opacity);
}

/** @type {(out: number[], corners: Vector[], colour: Colour, opacity: number) => void} */
export function addQuad(out, corners, colour, opacity) {
  for (const corner of [0, 1, 2, 0, 2, 3]) addVertex(out, corners[corner], colour, opacity);
}

/**
 * Two crossed strips, so that it shows from any side, even if it is upright.
 * @type {(out: number[], from: Vector, to: Vector, width: number, colour: Colour, opacity: number) => void}
 */
export function addLine(out, from, to, width, colour, opacity) {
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

/** @type {(out: number[], centre: Vector, radius: number, width: number, colour: Colour, opacity: number) => void} */
export function addRing(out, centre, radius, width, colour, opacity) {
  const sides = radius > 2 ? 72 : 24;
  /** @type {(side: number, inset: number) => Vector} */
  const at = (side, inset) => around(raised(centre, GROUND_LIFT), (side * 2 * Math.PI) / sides, radius - inset);
  for (let side = 0; side < sides; side++) {
    addQuad(out, [at(side, 0), at(side + 1, 0), at(side + 1, width), at(side, width)], colour, opacity);
  }
}

/** @type {(out: number[], points: Vector[], width: number, colour: Colour, opacity: number) => void} */
export function addRibbon(out, points, width, colour, opacity) {
  for (let at = 1; at < points.length; at++) {
    const [from, to] = [points[at - 1], points[at]].map((point) => raised(point, 2 * GROUND_LIFT));
    addStrip(out, from, to, unit(cross(subtract(to, from), [0, 1, 0])), width, colour, opacity);
  }
}
