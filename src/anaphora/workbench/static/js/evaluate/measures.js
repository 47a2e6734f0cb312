// Every measure of a response against a key. F and kappa are also the agreement of two annotators.

import { get, latestOnly } from "../lib/api.js";
import { checkbox, counted, fill, h, hint, section, select } from "../lib/dom.js";
import { menu } from "../project/project.js";

const percent = (fraction) => (100 * fraction).toFixed(1);

export class Measures {
  #latest = latestOnly();
  #headline = h("dl.headline");
  #table = h("div");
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
  }

  async draw(layers) {
    this.layers = layers;
    const scores = await this.#latest(get("scores", { ...layers, ...this.#conditions }));
    const { measures, titles, conll, signature, documents } = scores;
    const tile = (label, value) => h("div", null, h("dt", null, label), h("dd", null, value));
    fill(
      this.#headline,
      tile("CoNLL F1", percent(conll)),
      tile("Mention F1", percent(measures.mentions.f1)),
      tile("Kappa", measures.kappa.value.toFixed(2)),
    );
    const row = ([name, score]) => {
      const missing = scores.undefined[name] ?? [];
      const cell = (ratio) =>
        missing.includes(ratio) || missing.length === 2 ? "–" : percent(score[ratio]);
      const cells =
        "value" in score
          ? ["", "", score.value.toFixed(2)]
          : ["recall", "precision", "f1"].map(cell);
      return h(
        "tr",
        null,
        h("th", { scope: "row" }, titles[name]),
        cells.map((text) => h("td", null, text)),
      );
    };
    const head = h(
      "tr",
      null,
      ["Measure", "Recall", "Precision", "F1"].map((text) => h("th", { scope: "col" }, text)),
    );
    fill(
      this.#table,
      h(
        "table.measures",
        null,
        h("thead", null, head),
        h("tbody", null, Object.entries(measures).map(row)),
      ),
      hint(`${counted(documents, "document")} · ${signature.replaceAll("|", " · ")}`),
    );
  }
}
