// The height above which the level is cut away: set by hand, or kept just over the selected agent while it is indoors.

/**
 * @import {Level} from "wits/data.js"
 * @import {Geometry} from "wits/geometry.js"
 * @import {Actor} from "wits/replay.js"
 */
import { byId, setText } from "wits/dom.js";
import { raised } from "wits/vectors.js";

/** Each second, the automatic cut closes this many times the distance that it has left. */
const EASING = 7;

export class Cut {
  #slider = byId("cut", HTMLInputElement);
  #auto = byId("auto-cut", HTMLInputElement);
  isMoving = false;

  /**
   * @param {Level} level
   * @param {Geometry} geometry
   */
  constructor(level, geometry) {
    this.level = level;
    this.geometry = geometry;
    this.top = Math.max(geometry.top, level.high[1]) + 0.1;
    this.height = this.top;
    Object.assign(this.#slider, { min: level.low[1] + 0.05, max: this.top });
    this.#slider.addEventListener("input", () => this.set(this.#slider.valueAsNumber));
  }

  /** @param {number} height */
  set(height) {
    this.height = height;
    this.#auto.checked = false;
  }

  /**
   * @param {Actor | undefined} watched
   * @param {number} seconds Since the last picture.
   */
  update(watched, seconds) {
    const head = watched?.isPresent && raised(watched.position, watched.agent.height);
    const automatic = head && this.geometry.covers(head) ? head[1] + 0.3 : this.top;
    const wanted = this.#auto.checked ? automatic : this.height;
    this.height += (wanted - this.height) * Math.min(1, seconds * EASING);
    this.isMoving = Math.abs(wanted - this.height) > 0.02;
    if (!this.isMoving) this.height = wanted;
    this.#slider.value = String(this.height);
    const inWorld = this.height + this.level.origin[1];
    setText(byId("cut-height", HTMLOutputElement), this.height < this.top - 0.01 ? `${inWorld.toFixed(1)} m` : "off");
  }
}
