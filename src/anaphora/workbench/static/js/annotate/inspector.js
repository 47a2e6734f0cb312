// The panel for what is under the cursor: its state, its entity and the candidates.

import { button, counted, h, hint, percent, refill, section } from "../lib/dom.js";
import { entityLabel } from "../text/badge.js";

const STATES = { proposed: "Proposed", accepted: "Span accepted", linked: "Confirmed" };

export class Inspector {
  #subject = h("div");
  #candidates = h("div.list.candidates");
  #rest = h("div");

  constructor(view) {
    this.view = view;
    const others = h("div.row", null, this.#key("New entity", "n"), this.#key("Search…", "a"));
    const candidates = section("Attach to", this.#candidates, others);
    this.element = h(
      "aside.panel.right",
      { "aria-label": "Inspector" },
      this.#subject,
      candidates,
      this.#rest,
    );
  }

  #key(label, key, props) {
    const cap = { Enter: "↵" }[key] ?? key.toUpperCase();
    return button(label, () => this.view.press(key), {
      key: cap,
      "aria-keyshortcuts": key,
      ...props,
    });
  }

  draw() {
    const { mention } = this.view.cursor;
    refill(this.#subject, mention ? this.#mention(mention) : this.#words());
    refill(
      this.#rest,
      mention && this.#entity(this.view.annotation.entityOf(mention)),
      this.#structure(),
    );
    this.#candidates.classList.add("stale");
  }

  drawCandidates(candidates) {
    const { annotation, reader } = this.view;
    const row = ({ entity, reason, share }, n) =>
      h(
        "button.item",
        {
          type: "button",
          "data-once": true,
          onclick: () => this.view.press(`${n + 1}`),
          onmouseenter: () => reader.hover(entity),
          onmouseleave: () => reader.hover(),
        },
        entityLabel(annotation, annotation.entities.get(entity)),
        h("span.count", null, share >= 0.01 ? percent(share) : reason),
        h("kbd", null, `${n + 1}`),
      );
    refill(
      this.#candidates,
      candidates.map(row),
      !candidates.length && hint("There is no other entity nearby."),
    );
    this.#candidates.classList.remove("stale");
  }

  #quote() {
    return h("p.quote", null, this.view.annotation.text.excerpt(this.view.cursor.span, 90));
  }

  #mention({ status, certainty }) {
    const sure = status !== "linked" && certainty != null && certainty < 1;
    const state = h(
      `span.state.${status}`,
      null,
      STATES[status],
      sure && ` · ${percent(certainty)} sure`,
    );
    const edge = (label, key, symbol) =>
      button(label, () => this.view.press(key), { symbol, bare: true, title: `${label}: ${key}` });
    const edges = h(
      "div.edges",
      null,
      h("span", null, "Start"),
      h(
        "div.group",
        null,
        edge("Start a word earlier", "[", "previous"),
        edge("Start a word later", "{", "next"),
      ),
      h("span", null, "End"),
      h(
        "div.group",
        null,
        edge("End a word earlier", "}", "previous"),
        edge("End a word later", "]", "next"),
      ),
    );
    const verdicts = h(
      "div.row",
      null,
      this.#key("Confirm", "Enter", { kind: "primary" }),
      this.#key("Reject", "x", { "data-once": true }),
    );
    return section(["Mention", state], this.#quote(), verdicts, edges);
  }

  #words() {
    const resize = this.#key("Resize to it", "b", { disabled: !this.view.cursor.resizable });
    return section(
      "Selection",
      this.#quote(),
      h("div.row", null, this.#key("Mark", "m", { kind: "primary" }), resize),
      h("div.row", null, this.#key("Mark its dropped subject", "0")),
      h("p.hint.edges", null, "Drag, or hold Shift with ← →, to select more."),
    );
  }

  #entity(entity) {
    const facts = [counted(entity.mentions.length, "mention"), entity.type]
      .filter(Boolean)
      .join(" · ");
    const alone = entity.mentions.length === 1;
    return section(
      [entityLabel(this.view.annotation, entity), h("span.count", null, facts)],
      h("div.row", null, this.#key("Rename", "r"), this.#key("Type", "t")),
      h("div.row", null, this.#key("Merge", "g"), this.#key("Split", "s", { disabled: alone })),
    );
  }

  #structure() {
    const { cursor, annotation } = this.view;
    const level = ["sentence", "paragraph", "section"].indexOf(
      annotation.boundaries.get(cursor.token),
    );
    const toggle = ([label, key], n) =>
      button(label, () => this.view.press(key), {
        "aria-pressed": `${level >= n}`,
        disabled: !cursor.token,
        title: `Key: ${key}`,
      });
    const toggles = [
      ["Sentence", "."],
      ["Paragraph", "p"],
      ["Section", "h"],
    ].map(toggle);
    return h(
      "section.part.level",
      null,
      h("h2", null, "Begins"),
      h("div.group.wide", null, toggles),
    );
  }
}
