// The bars above and below the text.

import { button, counted, figure, fill, h, icon, select, setChoices } from "../lib/dom.js";
import { layerChoices, project } from "../project/project.js";
import { isResolving } from "../project/resolution.js";

const STATES = {
  saved: "Saved",
  saving: "Saving…",
  unsaved: "Not saved",
  resolving: "Not yet resolved",
};

export class Bars {
  constructor(view) {
    this.view = view;
    const key = (label, name, props) => button(label, () => view.press(name), props);
    const symbol = (label, name, own) =>
      key(label, name, { symbol: own, bare: true, kind: "quiet" });
    this.document = key("", "o", { symbol: "file", kind: "document", title: "Open a document" });
    this.document.append(icon("down"));
    this.layers = select([], null, {
      "aria-label": "Layer",
      onchange: () => view.open(Number(this.layers.value)),
    });
    this.undo = symbol("Undo", "z", "undo");
    this.redo = symbol("Redo", "Z", "redo");
    this.top = h(
      "div.toolbar",
      null,
      this.document,
      symbol("Rename this document, or set its language", "D", "edit"),
      button("Delete this document", () => view.deleteDocument(), {
        symbol: "trash",
        bare: true,
        kind: "quiet",
      }),
      h("i.rule"),
      h("label.inline", null, "Layer", this.layers),
      symbol("New layer", "L", "add"),
      button("Delete this layer", () => view.deleteLayer(), {
        symbol: "trash",
        bare: true,
        kind: "quiet",
      }),
      h("i.rule"),
      this.undo,
      this.redo,
      h("i.rule"),
      key("Resolve", "R", { symbol: "play", kind: "quiet" }),
      key("Least certain link", "u", { symbol: "target", kind: "quiet" }),
      h("i.spacer"),
      key("New text", "N", { symbol: "add", kind: "quiet" }),
      key("Import", "i", { symbol: "import", kind: "quiet" }),
      key("Export", "e", { symbol: "export" }),
    );
    this.progress = h("progress", { "aria-label": "Confirmed mentions" });
    this.confirmed = h("span");
    this.saved = h("span.saved");
    const sample = (kind, label) => h("span", null, h(`i.sample.${kind}`), label);
    const legend = h(
      "div.legend",
      null,
      sample("proposed", "proposed"),
      sample("accepted", "span accepted"),
      sample("linked", "confirmed"),
    );
    this.bottom = h(
      "div.statusbar",
      null,
      this.progress,
      this.confirmed,
      h("i.spacer"),
      legend,
      h("i.rule"),
      this.saved,
    );
  }

  drawPlace(layer) {
    const document = project.documentOf(layer);
    if (!document) return;
    this.document.querySelector("span").textContent = document.name;
    setChoices(this.layers, layerChoices(document), layer);
  }

  drawState(saving) {
    const { session, annotation } = this.view;
    const state = saving === "saved" && isResolving(session.layer) ? "resolving" : saving;
    this.saved.dataset.state = state;
    fill(
      this.saved,
      icon({ unsaved: "close", resolving: "play" }[state] ?? "check"),
      STATES[state],
    );
    for (const [way, label] of [
      ["undo", "Undo"],
      ["redo", "Redo"],
    ]) {
      this[way].disabled = !session[way];
      this[way].title = session[way] ? `${label}: ${session[way]}` : label;
    }
    Object.assign(this.progress, { max: annotation.mentions.size || 1, value: annotation.linked });
    this.confirmed.textContent = `${figure(annotation.linked)} of ${counted(annotation.mentions.size, "mention")} confirmed`;
  }
}
