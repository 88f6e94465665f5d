// An orbiting camera, and the pointer gestures that move it.

/** @import {Level, Vector} from "wits/data.js" */
import { add, around, multiply, subtract, transform, viewFrom } from "wits/vectors.js";

const FOCAL_LENGTH = 3.2;
const STEEPEST = Math.PI / 2 - 0.001;

export class Camera {
  /** @type {Vector} */
  target = [0, 0, 0];
  yaw = 0;
  pitch = 0;
  distance = 1;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Level} level
   */
  constructor(canvas, level) {
    this.canvas = canvas;
    this.level = level;
    this.size = Math.max(4, Math.hypot(...subtract(level.high, level.low)));
    this.frame(false);
  }

  /**
   * Shows the whole level.
   * @param {boolean} fromAbove
   */
  frame(fromAbove) {
    const { low, high } = this.level;
    this.target = [(low[0] + high[0]) / 2, low[1] + (high[1] - low[1]) * 0.3, (low[2] + high[2]) / 2];
    [this.yaw, this.pitch] = fromAbove ? [0, STEEPEST] : [0.42, 0.8];
    const widthToHeight = this.canvas.clientWidth / this.canvas.clientHeight;
    this.distance = (this.size * FOCAL_LENGTH * 0.41) / Math.min(1, widthToHeight / 1.35);
    // Perspective makes the near side larger, so the middle of the picture lies nearer than the level's.
    this.target = around(this.target, Math.PI / 2 - this.yaw, this.size * 0.11 * Math.cos(this.pitch));
  }

  /** From the world to clip space. */
  matrix() {
    const level = Math.cos(this.pitch);
    /** @type {Vector} */
    const back = [Math.sin(this.yaw) * level, Math.sin(this.pitch), Math.cos(this.yaw) * level];
    const [near, far] = [this.distance / 20, this.distance + this.size * 3];
    const across = (FOCAL_LENGTH * this.canvas.clientHeight) / this.canvas.clientWidth;
    const lens = [
      [across, 0, 0, 0],
      [0, FOCAL_LENGTH, 0, 0],
      [0, 0, (far + near) / (near - far), -1],
      [0, 0, (2 * far * near) / (near - far), 0],
    ];
    return multiply(lens.flat(), viewFrom(add(this.target, back, this.distance), back));
  }

  /** A function from a point to its place on the canvas in CSS pixels, or to null behind the camera. */
  projector() {
    const [matrix, width, height] = [this.matrix(), this.canvas.clientWidth, this.canvas.clientHeight];
    return (/** @type {Vector} */ point) => {
      const [x, y, , w] = transform(matrix, [...point, 1]);
      return w > 0 ? { x: ((1 + x / w) * width) / 2, y: ((1 - y / w) * height) / 2 } : null;
    };
  }

  /**
   * @param {() => void} onMove
   * @param {(x: number, y: number) => void} onClick
   */
  listen(onMove, onClick) {
    const { canvas } = this;
    /** @type {{x: number, y: number, travelled: number} | null} */
    let drag = null;
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      drag = { x: event.clientX, y: event.clientY, travelled: 0 };
    });
    canvas.addEventListener("pointermove", (event) => {
      if (!drag || !event.isPrimary || !event.buttons) return;
      const [dx, dy] = [event.clientX - drag.x, event.clientY - drag.y];
      drag = { x: event.clientX, y: event.clientY, travelled: drag.travelled + Math.hypot(dx, dy) };
      if (event.buttons === 1 && !event.shiftKey) this.#orbit(dx, dy);
      else this.#pan(dx, dy);
      onMove();
    });
    canvas.addEventListener("pointerup", (event) => {
      if (drag && drag.travelled < 4) onClick(event.offsetX, event.offsetY);
      drag = null;
    });
    const zoom = (/** @type {WheelEvent} */ event) => {
      event.preventDefault();
      this.distance = Math.min(this.size * 10, Math.max(2, this.distance * Math.exp(event.deltaY * 0.001)));
      onMove();
    };
    canvas.addEventListener("wheel", zoom, { passive: false });
  }

  /** @type {(dx: number, dy: number) => void} */
  #orbit(dx, dy) {
    this.yaw -= dx * 0.006;
    this.pitch = Math.min(STEEPEST, Math.max(0.05, this.pitch + dy * 0.006));
  }

  /** @type {(dx: number, dy: number) => void} */
  #pan(dx, dy) {
    const metresPerPixel = (2 * this.distance) / FOCAL_LENGTH / this.canvas.clientHeight;
    const [sin, cos] = [Math.sin(this.yaw), Math.cos(this.yaw)];
    const forward = dy / Math.max(0.3, Math.sin(this.pitch));
    this.target = add(this.target, [dx * cos + forward * sin, 0, forward * cos - dx * sin], -metresPerPixel);
  }
}
