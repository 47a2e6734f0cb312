// Every measure of a response against a key. F and kappa are also the agreement of two annotators.

import { get, latestOnly } from "../lib/api.js";
import { checkbox, counted, fill, h, hint, section, select } from "../lib/dom.js";
import { Outdated } from "../lib/outdated.js";
import { menu } from "../project/menu.js";

export class Measures {
  #latest = latestOnly();
  #headline = h("dl.headline");
  #table = h("div");
  #outdated;
  #conditions = { match: "exact", singletons: true, everywhere: false };

  constructor() {
    const set = (name, property) => ({
      onchange: ({ target }) => {
        this.#conditions[name] = target[property];
        this.draw(this.layers);
      },
    });
    const conditions = h(
      "div.row.conditions",
      null,
      select(
        menu.matches.map((match) => [match, `${match} match`]),
        "exact",
        { "aria-label": "Match", ...set("match", "value") },
      ),
      checkbox("Singletons", { checked: true, ...set("singletons", "checked") }),
      checkbox("All documents", set("everywhere", "checked")),
    );
    const scores = section("Scores and agreement", this.#headline, conditions, this.#table);
    this.element = h("aside.panel.right", { "aria-label": "Scores" }, scores);
    this.#outdated = new Outdated(this.element);
    conditions.after(this.#outdated.element);
  }

  /** Whether the figures cover every document. */
  get everywhere() {
    return this.#conditions.everywhere;
  }

  /** Take the figures away, as they belong to other layers than those now shown. */
  clear() {
    fill(this.#headline);
    fill(this.#table);
  }

  async draw(layers) {
    this.layers = layers;
    const asked = this.#latest(get("scores", { ...layers, ...this.#conditions }));
    const scores = await this.#outdated.during(asked, () => this.draw(layers));
    const tile = ([label, value]) => h("div", null, h("dt", null, label), h("dd", null, value));
    fill(this.#headline, scores.headline.map(tile));
    const [head, ...rows] = scores.table.filter((cells) => cells.length);
    const row = ([title, ...cells]) =>
      h(
        "tr",
        null,
        h("th", { scope: "row" }, title),
        cells.map((text) => h("td", null, text)),
      );
    const titles = head.map((text) => h("th", { scope: "col" }, text));
    fill(
      this.#table,
      h("p.coverage", null, coverage(scores)),
      h(
        "table.measures",
        null,
        h("thead", null, h("tr", null, titles)),
        h("tbody", null, rows.map(row)),
      ),
      Object.keys(scores.undefined).length > 0 && hint("* nothing to count (0/0)"),
      hint(scores.signature.replaceAll("|", " · ")),
    );
  }
}

function coverage({ documents, without_response: empty, without_key: skipped }) {
  return [
    `${counted(documents, "document")}.`,
    empty > 0 && ` ${empty} with no response layer, scored as empty.`,
    skipped > 0 && ` ${skipped} more with no key layer, left out.`,
  ];
}
