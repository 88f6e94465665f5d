// The little linear algebra that the page needs. Matrices are column-major, as WebGL takes them.

/** @import {Vector} from "wits/data.js" */

/** @type {(a: Vector, b: Vector, scale?: number) => Vector} */
export const add = (a, b, scale = 1) => [a[0] + b[0] * scale, a[1] + b[1] * scale, a[2] + b[2] * scale];

/** @type {(a: Vector, b: Vector) => Vector} */
export const subtract = (a, b) => add(a, b, -1);

/** @type {(a: Vector, by: number) => Vector} */
export const raised = (a, by) => [a[0], a[1] + by, a[2]];

/** @type {(a: Vector, b: Vector) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @type {(a: Vector, b: Vector) => Vector} */
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];

/** @type {(a: Vector) => Vector} */
export const unit = (a) => add([0, 0, 0], a, 1 / (Math.hypot(...a) || 1));

/** @type {(centre: Vector, angle: number, radius: number) => Vector} */
export const around = (centre, angle, radius) => add(centre, [Math.cos(angle), 0, Math.sin(angle)], radius);

/** @type {(floats: ArrayLike<number>, at: number) => Vector} */
export const vectorAt = (floats, at) => [floats[at], floats[at + 1], floats[at + 2]];

/**
 * Looks from `eye` along `-back`, which must not be vertical.
 * @param {Vector} eye
 * @param {Vector} back
 */
export function viewFrom(eye, back) {
  const right = unit(cross([0, 1, 0], back));
  const axes = [right, cross(back, right), back];
  const columns = [0, 1, 2].flatMap((k) => [...axes.map((axis) => axis[k]), 0]);
  return [...columns, ...axes.map((axis) => -dot(axis, eye)), 1];
}

/** @type {(matrix: number[], point: number[]) => number[]} */
export const transform = (matrix, point) =>
  [0, 1, 2, 3].map((row) => point.reduce((sum, value, k) => sum + matrix[k * 4 + row] * value, 0));

/** @type {(a: number[], b: number[]) => number[]} */
export const multiply = (a, b) => [0, 4, 8, 12].flatMap((at) => transform(a, b.slice(at, at + 4)));
