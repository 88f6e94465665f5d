// Joins the parts. Any change asks for a picture; a picture reads the state and draws all of it.
// The address can choose the view: page.html#time=12.5&agent=thief&cut=2.5

/** @import {Data} from "wits/data.js" */
import { Camera } from "wits/camera.js";
import { Cut } from "wits/cut.js";
import { readData, unpack } from "wits/data.js";
import { byId, fit, setText } from "wits/dom.js";
import { Geometry } from "wits/geometry.js";
import { drawLabels, pick } from "wits/labels.js";
import { Panel } from "wits/panel.js";
import { Renderer } from "wits/renderer.js";
import { Recording } from "wits/replay.js";
import { buildShapes } from "wits/shapes.js";
import { Timeline } from "wits/timeline.js";

const NO_REPLAY = { step: 1, frames: 1, agents: [], things: [], events: [], noises: [], expectations: [] };
/** After a pause, such as a hidden tab, the replay goes on from where it was. */
const LONGEST_GAP = 0.25;

class Page {
  #canvas = byId("scene", HTMLCanvasElement);
  #isPictureDue = false;
  #lastPicture = -Infinity;

  /** @param {Data} data */
  constructor({ level, replay }) {
    this.origin = level.origin;
    this.geometry = new Geometry(unpack(level.geometry));
    this.recording = new Recording(replay ?? NO_REPLAY);
    this.selected = this.recording.protagonist();
    this.camera = new Camera(this.#canvas, level);
    this.cut = new Cut(level, this.geometry);
    this.timeline = new Timeline(this.recording, () => this.redraw());
    this.panel = new Panel(
      this.recording,
      (agent) => this.#select(agent),
      (time) => this.timeline.seek(time),
    );
    const gl = this.#canvas.getContext("webgl2");
    this.renderer = gl && new Renderer(gl, level, this.geometry);
    if (!gl) report("The level needs WebGL 2, which this browser has turned off. Turn on its hardware acceleration.");
    byId("backs", HTMLInputElement).checked = !this.geometry.facesInward(level.low[1] - 0.1);
    this.#listen();
    this.#followAddress();
  }

  #listen() {
    const redraw = () => this.redraw();
    this.camera.listen(redraw, (x, y) => {
      this.#select(pick(this.recording.at(this.timeline.time).actors, this.camera.projector(), x, y));
    });
    byId("top-view", HTMLElement).addEventListener("click", () => this.camera.frame(true));
    byId("home-view", HTMLElement).addEventListener("click", () => this.camera.frame(false));
    for (const type of ["input", "click"]) byId("view", HTMLElement).addEventListener(type, redraw);
    addEventListener("resize", redraw);
    addEventListener("hashchange", () => this.#followAddress());
  }

  #followAddress() {
    const asked = new URLSearchParams(location.hash.slice(1));
    const [time, cut] = ["time", "cut"].map((name) => parseFloat(asked.get(name) ?? ""));
    if (asked.has("agent"))
      this.selected = this.recording.replay.agents.findIndex(({ name }) => name === asked.get("agent"));
    if (Number.isFinite(time)) this.timeline.seek(time);
    if (Number.isFinite(cut)) this.cut.set(cut - this.origin[1]);
    this.redraw();
  }

  /** @param {number} agent */
  #select(agent) {
    this.selected = agent === this.selected ? -1 : agent;
    this.redraw();
  }

  redraw() {
    if (!this.#isPictureDue) requestAnimationFrame((now) => this.#draw(now / 1000));
    this.#isPictureDue = true;
  }

  /** @param {number} now */
  #draw(now) {
    const { geometry, selected, timeline, camera } = this;
    const seconds = Math.min(LONGEST_GAP, now - this.#lastPicture);
    this.#lastPicture = now;
    this.#isPictureDue = false;
    timeline.advance(seconds);
    const moment = this.recording.at(timeline.time);
    this.cut.update(moment.actors[selected], seconds);

    const cut = this.cut.height;
    const layers = new Set(new FormData(byId("view", HTMLFormElement)).keys());
    fit(this.#canvas);
    this.renderer?.draw(
      { matrix: camera.matrix(), cut, layers },
      buildShapes(moment, { geometry, layers, cut, selected }),
    );
    const view = { project: camera.projector(), cut, selected };
    drawLabels(byId("labels", HTMLCanvasElement), moment.actors, view);
    timeline.draw(selected);
    this.panel.update(moment.actors, timeline.time, selected);
    if (timeline.isPlaying || this.cut.isMoving) this.redraw();
  }
}

/** @param {string} message */
function report(message) {
  Object.assign(byId("trouble", HTMLElement), { textContent: message, hidden: false });
}

addEventListener("error", (event) => report(event.message));
const data = readData();
document.title = `${data.title} · Wits`;
document.body.classList.toggle("has-replay", data.replay !== null);
setText(byId("title", HTMLElement), data.title);
setText(byId("facts", HTMLElement), data.facts);
new Page(data);
