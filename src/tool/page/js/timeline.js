// The clock: play, pause, step and scrub, over a strip that marks the events.

/**
 * @import {Colour} from "wits/data.js"
 * @import {Recording} from "wits/replay.js"
 */
import { byId, css, freshContext, setText } from "wits/dom.js";
import { CROWD } from "wits/shapes.js";
import { COLOURS } from "wits/triangles.js";

/** Half the width of the slider's thumb, which is how far its ends lie inside the strip. */
const INSET = 8;
const MARKS_HEIGHT = 12;

export class Timeline {
  time = 0;
  isPlaying = !matchMedia("(prefers-reduced-motion)").matches;
  #slider = byId("time", HTMLInputElement);
  #speed = byId("speed", HTMLSelectElement);
  #button = byId("play", HTMLButtonElement);

  /**
   * @param {Recording} recording
   * @param {() => void} onChange
   */
  constructor(recording, onChange) {
    this.recording = recording;
    this.onChange = onChange;
    this.#slider.max = String(recording.duration);
    this.#slider.addEventListener("input", () => this.seek(this.#slider.valueAsNumber));
    this.#button.addEventListener("click", () => this.#toggle());
    addEventListener("keydown", (event) => this.#onKey(event));
  }

  /**
   * Pauses at a time.
   * @param {number} time
   */
  seek(time) {
    this.time = Math.min(this.recording.duration, Math.max(0, time));
    this.isPlaying = false;
    this.onChange();
  }

  /** @param {number} seconds Real time since the last picture. */
  advance(seconds) {
    if (!this.isPlaying) return;
    this.time = Math.min(this.recording.duration, this.time + seconds * Number(this.#speed.value));
    this.isPlaying = this.time < this.recording.duration;
  }

  #toggle() {
    if (this.time >= this.recording.duration) this.time = 0;
    this.isPlaying = !this.isPlaying;
    this.onChange();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { target, key, shiftKey } = event;
    if (target instanceof Element && target.matches("#view *, select")) return;
    const stride = shiftKey ? 1 : this.recording.replay.step;
    if (key === " ") this.#toggle();
    else if (key === "ArrowLeft") this.seek(this.time - stride);
    else if (key === "ArrowRight") this.seek(this.time + stride);
    else return;
    event.preventDefault();
  }

  /** @param {number} selected */
  draw(selected) {
    const { duration, replay, colours } = this.recording;
    this.#slider.value = String(this.time);
    setText(this.#button, this.isPlaying ? "Pause" : "Play");
    setText(byId("clock", HTMLOutputElement), `${this.time.toFixed(1)} / ${duration.toFixed(1)} s`);

    const canvas = byId("marks", HTMLCanvasElement);
    const context = freshContext(canvas);
    const xOf = (/** @type {number} */ time) => INSET + ((canvas.clientWidth - 2 * INSET) * time) / (duration || 1);

    context.fillStyle = "#232935";
    context.fillRect(xOf(0), MARKS_HEIGHT, xOf(duration) - xOf(0), canvas.clientHeight);

    // A lane for each agent, broken wherever it turns to something else.
    const lanes = [...replay.agents.keys()].filter((index) => replay.agents.length <= CROWD || index === selected);
    const laneHeight = (canvas.clientHeight - MARKS_HEIGHT) / lanes.length;
    lanes.forEach((index, lane) => {
      const starts = [0, ...replay.agents[index].running.map(([frame]) => frame * replay.step), duration].map(xOf);
      for (let span = 1; span < starts.length; span++) {
        context.fillStyle = css(colours[index], (span % 2 ? 0.3 : 0.5) + (index === selected ? 0.35 : 0));
        context.fillRect(
          starts[span - 1],
          MARKS_HEIGHT + lane * laneHeight,
          starts[span] - starts[span - 1],
          laneHeight - 1.5,
        );
      }
    });
    /** @type {(times: number[], colour: Colour, radius: number) => void} */
    const mark = (times, colour, radius) => {
      context.fillStyle = css(colour);
      for (const x of new Set(times.map((time) => Math.round(xOf(time))))) {
        context.beginPath();
        context.arc(x, 5, radius, 0, 2 * Math.PI);
        context.fill();
      }
    };
    const sightings = lanes.flatMap((index) => replay.agents[index].sees.filter(([, seen]) => seen.length));
    mark(
      replay.events.map(({ time }) => time),
      [147, 160, 180],
      1.5,
    );
    mark(
      sightings.map(([frame]) => frame * replay.step),
      COLOURS.alert,
      3.5,
    );
    mark(
      replay.noises.map(({ time }) => time),
      COLOURS.noise,
      3.5,
    );
    context.fillStyle = "#fff";
    context.fillRect(xOf(this.time) - 1, 0, 2, canvas.clientHeight);
  }
}
