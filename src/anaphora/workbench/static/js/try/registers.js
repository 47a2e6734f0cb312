// An engine's registers, one step at a time.

import { get, latestOnly } from "../lib/api.js";
import { button, fill, h } from "../lib/dom.js";
import { bisect } from "../lib/sorted.js";
import { badge } from "../text/badge.js";

const SHOWN = 8;

export class Registers {
  #latest = latestOnly();
  #label = h("span.count");
  #table = h("dl.registers");
  #index = 0;

  /** `onstep(span, reveal)` is told which passage the step covers. */
  constructor(annotation, { run, steps }, onstep) {
    Object.assign(this, { annotation, run, steps, onstep });
    const oninput = ({ target }) => this.#go(Number(target.value));
    this.slider = h("input", {
      type: "range",
      min: 0,
      max: steps.length - 1,
      value: 0,
      "aria-label": "Step",
      oninput,
    });
    const stepper = h(
      "div.group",
      null,
      button("Previous step", () => this.step(-1), { symbol: "previous", bare: true }),
      button("Next step", () => this.step(1), { symbol: "next", bare: true }),
    );
    const head = h(
      "div.row",
      null,
      h("h2", null, "Focus registers"),
      stepper,
      this.slider,
      this.#label,
    );
    this.element = h("section.drawer", null, head, this.#table);
    this.#go(0, false);
  }

  step(direction) {
    return this.#go(this.#index + direction);
  }

  follow({ start }) {
    return this.#go(bisect(this.steps, (own) => own <= start) - 1, false);
  }

  async #go(wanted, reveal = true) {
    const index =
      (this.slider.value =
      this.#index =
        Math.max(0, Math.min(this.steps.length - 1, wanted)));
    const asked = this.#latest(get(`runs/${this.run}/steps/${index}`));
    const { label, registers, ...span } = await asked.catch((error) => {
      if (error.name !== "AbortError") [this.#label, this.#table].forEach((own) => fill(own));
      throw error;
    });
    const chip = ([start, end]) => {
      const mention = this.annotation.at({ start, end });
      const number = mention && badge(this.annotation, this.annotation.entityOf(mention));
      return h("span.chip", null, number, this.annotation.text.excerpt({ start, end }, 30));
    };
    const row = ([name, spans]) => [
      h("dt", null, name),
      h(
        "dd",
        null,
        spans.length ? spans.slice(0, SHOWN).map(chip) : "—",
        spans.length > SHOWN && `+${spans.length - SHOWN}`,
      ),
    ];
    this.#label.textContent = `${label} · ${index + 1} of ${this.steps.length}`;
    fill(this.#table, registers.map(row));
    this.onstep(span, reveal);
  }
}
