// The tags over the agents' heads: who each is, what it is running, and how aware it is.

/**
 * @import {Vector} from "wits/data.js"
 * @import {Actor} from "wits/replay.js"
 * @typedef {(point: Vector) => {x: number, y: number} | null} Projector
 */
import { css, freshContext } from "wits/dom.js";
import { gist } from "wits/replay.js";
import { ALERTNESS } from "wits/senses.js";
import { CROWD } from "wits/shapes.js";
import { raised } from "wits/vectors.js";

const HEIGHT = 20;
const PADDING = 7;
const PICK_PIXELS = 24;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Actor[]} actors
 * @param {{project: Projector, cut: number, selected: number}} view
 */
export function drawLabels(canvas, actors, { project, cut, selected }) {
  const context = freshContext(canvas);
  context.font = "600 11px system-ui, sans-serif";
  context.textBaseline = "middle";
  /** @type {DOMRect[]} */
  const placed = [];
  actors.forEach(({ agent, isPresent, position, colour, running, alertness, awareness }, index) => {
    const head = isPresent && (actors.length <= CROWD || index === selected) && project(raised(position, agent.height));
    if (!head) return;
    const doing = running.length ? `  ${gist(running)}` : "";
    const width = context.measureText(agent.name + doing).width + 2 * PADDING;
    const box = new DOMRect(head.x - width / 2, head.y - HEIGHT - 12, width, HEIGHT);
    while (placed.some((other) => overlap(box, other))) box.y -= 2;
    placed.push(box);

    context.globalAlpha = position[1] > cut ? 0.5 : 1;
    context.fillStyle = context.strokeStyle = css(colour);
    context.fillRect(head.x - 0.5, box.bottom, 1, head.y - box.bottom - 2);
    context.beginPath();
    context.roundRect(box.x, box.y, width, HEIGHT, 5);
    context.fillStyle = "#12161ee6";
    context.fill();
    if (index === selected) context.stroke();
    context.fillStyle = css(ALERTNESS[alertness].colour);
    context.fillRect(box.x + 4, box.bottom - 3, (width - 8) * awareness, 2.5);
    context.fillStyle = css(colour);
    context.fillText(agent.name, box.x + PADDING, box.y + HEIGHT / 2);
    context.fillStyle = "#e4e8f0";
    context.fillText(doing, box.x + PADDING + context.measureText(agent.name).width, box.y + HEIGHT / 2);
  });
}

/** @type {(a: DOMRect, b: DOMRect) => boolean} */
const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom + 2 && b.top < a.bottom + 2;

/**
 * The agent under a point of the canvas, or -1.
 * @type {(actors: Actor[], project: Projector, x: number, y: number) => number}
 */
export function pick(actors, project, x, y) {
  const distances = actors.map(({ isPresent, position }) => {
    const middle = isPresent && project(raised(position, 1));
    return middle ? Math.hypot(middle.x - x, middle.y - y) : Infinity;
  });
  return distances.indexOf(Math.min(PICK_PIXELS, ...distances));
}
