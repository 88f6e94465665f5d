// The lists beside the level: agents, events and expectations.

/** @import {Actor, Recording} from "wits/replay.js" */
import { byId, css, make, setText } from "wits/dom.js";
import { gist } from "wits/replay.js";
import { ALERTNESS } from "wits/senses.js";

/** A longer list would make every picture slow. */
const MOST_EVENTS = 2000;

export class Panel {
  #eventsPassed = -1;

  /**
   * @param {Recording} recording
   * @param {(agent: number) => void} onSelect
   * @param {(time: number) => void} onSeek
   */
  constructor({ replay, colours }, onSelect, onSeek) {
    const nameOf = (/** @type {number} */ agent) => {
      const name = make("span", "name", replay.agents[agent].name);
      name.style.color = css(colours[agent]);
      return name;
    };
    this.agents = replay.agents.map((_, index) => {
      const [sees, running] = [make("span", "detail"), make("span", "running")];
      return { sees, running, button: addRow("agents", () => onSelect(index), nameOf(index), sees, running) };
    });
    this.events = replay.events.slice(0, MOST_EVENTS).map(({ time, agent, text }) => {
      const when = make("span", "when", time.toFixed(1));
      return { time, button: addRow("events", () => onSeek(time), when, agent === null ? "" : nameOf(agent), text) };
    });
    if (replay.events.length > MOST_EVENTS) {
      byId("events", HTMLElement).append(make("li", "detail", `and ${replay.events.length - MOST_EVENTS} more`));
    }
    showExpectations(replay.expectations);
  }

  /** @type {(actors: Actor[], time: number, selected: number) => void} */
  update(actors, time, selected) {
    actors.forEach(({ running, sees, alertness }, index) => {
      const row = this.agents[index];
      row.button.ariaPressed = String(index === selected);
      setText(row.running, index === selected ? running.join(" › ") : gist(running));
      const seen = sees.map((other) => actors[other].agent.name).join(", ");
      setText(row.sees, seen ? `sees ${seen}` : alertness ? ALERTNESS[alertness].word : "");
    });
    const passed = this.events.filter((event) => event.time <= time + 1e-6).length;
    if (passed === this.#eventsPassed) return;
    this.#eventsPassed = passed;
    this.events.forEach(({ button }, index) => button.classList.toggle("future", index >= passed));
    const list = byId("events", HTMLElement);
    list.scrollTop = passed ? this.events[passed - 1].button.offsetTop - list.clientHeight * 0.6 : 0;
  }
}

/** @type {(list: string, onClick: () => void, ...children: (string | Node)[]) => HTMLButtonElement} */
function addRow(list, onClick, ...children) {
  const button = make("button", "", ...children);
  button.addEventListener("click", onClick);
  byId(list, HTMLElement).append(make("li", "", button));
  return button;
}

/** @param {{text: string, met: boolean}[]} expectations */
function showExpectations(expectations) {
  const count = expectations.filter(({ met }) => met).length;
  const verdict = expectations.length ? `${count} of ${expectations.length} met` : "none";
  byId("verdict", HTMLElement).append(make("span", count === expectations.length ? "met" : "unmet", verdict));
  const failuresFirst = [...expectations].sort((a, b) => Number(a.met) - Number(b.met));
  for (const { text, met } of failuresFirst) {
    byId("expectations", HTMLElement).append(
      make("li", "", make("span", met ? "met" : "unmet", met ? "✓ " : "✗ "), text),
    );
  }
}
