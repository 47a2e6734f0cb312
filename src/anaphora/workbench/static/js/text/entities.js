// The searchable list of an annotation's entities, largest first.

import { button, figure, h, hint, icon, refill } from "../lib/dom.js";
import { entityRow } from "./badge.js";

const AT_FIRST = 30;

export class EntityList {
  #limit = AT_FIRST;

  /** `onchoose(entity)` follows a click; hovering lights the entity in `reader`. */
  constructor(reader, onchoose) {
    Object.assign(this, { reader, onchoose });
    this.total = h("span.count");
    this.list = h("div.list");
    this.query = h("input", {
      type: "search",
      placeholder: "Search",
      "aria-label": "Search entities",
      oninput: () => this.draw(),
      onkeydown: (event) => {
        if (event.key === "Enter") this.list.querySelector("button")?.click();
        if (event.key === "Escape" || event.key === "Enter") reader.element.focus();
      },
    });
    const search = h("div.search", null, icon("search"), this.query);
    this.element = h(
      "section.part",
      null,
      h("h2", null, "Entities", this.total),
      search,
      this.list,
    );
  }

  /** Draw the list, with the entity numbered `current` marked. */
  draw(current = this.current) {
    const { annotation } = this.reader;
    this.current = current;
    const found = annotation.search(this.query.value, this.#limit + 1);
    const row = (entity) =>
      h(
        "button.item",
        {
          type: "button",
          "aria-current": entity.id === current && "true",
          onclick: () => this.onchoose(entity),
          onmouseenter: () => this.reader.hover(entity.id),
          onmouseleave: () => this.reader.hover(),
        },
        entityRow(annotation, entity),
      );
    const more = () => {
      this.#limit *= 3;
      this.draw();
    };
    this.total.textContent = figure(annotation.entities.size);
    refill(
      this.list,
      found.slice(0, this.#limit).map(row),
      found.length > this.#limit && button("Show more", more, { kind: "quiet" }),
      !found.length && hint(annotation.entities.size ? "No entity matches." : "No entities yet."),
    );
  }
}
