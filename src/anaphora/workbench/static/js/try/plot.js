// The activation of the largest entities over the text.

import { fill, h, svg } from "../lib/dom.js";
import { entityLabel, hue } from "../text/badge.js";

const DASHES = ["none", "7 3", "2 3", "10 3 2 3", "4 4", "1 5"];

export class Plot {
  #lines = new Map();

  /** Clicking calls `visit(offset)`; hovering a legend entry lights its entity in `reader`. */
  constructor(reader, series, visit) {
    const { annotation } = reader;
    const { length } = annotation.text;
    const peak = Math.max(1, ...series.flatMap(({ points }) => points.map(([, level]) => level)));
    const style = (entity, n) => ({
      "--hue": hue(annotation.number(entity)),
      "stroke-dasharray": DASHES[n],
    });
    const entries = series.map(({ entity, points }, n) => {
      const path = points.map(
        ([offset, level]) => `${(100 * offset) / length},${100 - (100 * level) / peak}`,
      );
      this.#lines.set(
        entity,
        svg("polyline.line", {
          points: `${path[0].split(",")[0]},100 ${path.join(" ")}`,
          ...style(entity, n),
        }),
      );
      const hover = (own) => () => [reader, this].forEach((target) => target.hover(own));
      return h(
        "li",
        { onmouseenter: hover(entity), onmouseleave: hover() },
        svg(
          "svg",
          { width: 24, height: 8, "aria-hidden": "true" },
          svg("path.line", { d: "M0 4h24", ...style(entity, n) }),
        ),
        entityLabel(annotation, annotation.entities.get(entity)),
      );
    });
    const onclick = ({ clientX, currentTarget }) => {
      const { left, width } = currentTarget.getBoundingClientRect();
      visit((length * (clientX - left)) / width);
    };
    this.place = svg("g");
    this.length = length;
    const chart = svg(
      "svg.chart",
      {
        viewBox: "0 0 100 100",
        preserveAspectRatio: "none",
        role: "img",
        "aria-label": "Activation of the largest entities over the text",
        onclick,
      },
      svg("path.grid", { d: "M0 0H100M0 50H100M0 100H100" }),
      this.place,
      [...this.#lines.values()],
    );
    const axis = (kind, labels) =>
      h(
        `div.axis.${kind}`,
        null,
        labels.map((label) => h("span", null, `${label}`)),
      );
    this.element = h(
      "section.drawer",
      null,
      h("h2", null, "Activation over the text"),
      h(
        "div.plot",
        null,
        axis("y", [peak, peak / 2, 0].map(Math.round)),
        chart,
        h("ul", null, entries),
        axis("x", ["start", "end"]),
      ),
    );
  }

  hover(entity) {
    for (const [own, line] of this.#lines)
      line.classList.toggle("faded", this.#lines.has(entity) && own !== entity);
  }

  follow({ start }) {
    fill(this.place, svg("path.place", { d: `M${(100 * start) / this.length} 0V100` }));
  }
}
