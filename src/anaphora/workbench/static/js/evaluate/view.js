// Evaluate: two layers side by side, their scores, and their differences one by one.

import { get, post } from "../lib/api.js";
import { form } from "../lib/dialog.js";
import { button, field, fill, h, icon, refill, select, setChoices, vacancy } from "../lib/dom.js";
import { commandFor } from "../lib/keys.js";
import { job } from "../lib/notify.js";
import { Queue } from "../lib/queue.js";
import {
  askForFiles,
  askForLayer,
  layerChoices,
  layerName,
  pickDocument,
  project,
  unusedName,
} from "../project/project.js";
import { Session } from "../project/session.js";
import { asDifferences, numberLike } from "../text/difference.js";
import { Reader, spanKey } from "../text/reader.js";
import { Sheet } from "../text/sheet.js";
import { Adjudication } from "./adjudication.js";
import { Measures } from "./measures.js";
import { drawStepper } from "./stepper.js";

export class EvaluateView {
  element = h("div.view.evaluate");
  differences = [];
  #queue = new Queue(this.element);
  #stepper = h("div.stepper");
  #measures = new Measures();

  commands = {
    Evaluate: [
      {
        keys: ["j", "k"],
        label: "Next, previous difference",
        run: (key) => this.#step(key === "j" ? 1 : -1),
      },
      { keys: ["a"], label: "Adjudicate into a third layer", run: () => this.#adjudicate() },
      {
        keys: ["1", "2"],
        label: "Settle for the left, right",
        run: (key) => this.#rule(Number(key) - 1),
      },
      {
        keys: ["z", "Ctrl+z"],
        shown: ["z"],
        label: "Undo a ruling",
        run: () => this.adjudication?.change("undo", {}),
      },
      {
        keys: ["Z", "Ctrl+Shift+z"],
        shown: ["Z"],
        label: "Redo",
        run: () => this.adjudication?.change("redo", {}),
      },
      { keys: ["L"], label: "New layer", run: () => this.#addLayer() },
      {
        keys: ["i"],
        label: "Import a layer",
        run: async () => this.#load(this.left, await askForFiles(null, "response")),
      },
      {
        keys: ["o"],
        label: "Open a document",
        run: async () => this.#load((await pickDocument())?.layers[0].id),
      },
    ],
  };

  constructor(go) {
    this.go = go;
    this.sides = ["Key", "Response"].map((role, n) => this.#side(role, n));
    const key = (label, name, props) => button(label, () => this.press(name), props);
    this.documentButton = key("", "o", {
      symbol: "file",
      kind: "document",
      title: "Open a document",
    });
    this.documentButton.append(icon("down"));
    this.adjudicate = h("div.row");
    this.toolbar = h(
      "div.toolbar",
      null,
      this.documentButton,
      key("New layer", "L", { symbol: "add", kind: "quiet" }),
      key("Import a layer", "i", { symbol: "import", kind: "quiet" }),
      h("i.spacer"),
      this.adjudicate,
    );
    const panes = h(
      "div.panes",
      null,
      this.sides.map(({ element }) => element),
    );
    this.body = h(
      "div.body",
      null,
      h("div.stage", null, panes, this.#stepper),
      this.#measures.element,
    );
  }

  show() {
    this.#run(() =>
      this.#load(
        project.documentOf(this.left) === project.documentOf(project.lastLayer) ? this.left : null,
      ),
    );
  }

  press(key) {
    this.#run(() => this.left && commandFor(this.commands, key).run(key));
  }

  #side(role, n) {
    const other = () => this.sides[1 - n].reader;
    const reader = new Reader(`${role}. J and K step through the differences.`, {
      onmention: (mention) => {
        const index = this.differences.findIndex(
          (difference) => spanKey(difference) === spanKey(mention),
        );
        if (index >= 0) this.#run(() => (this.index = index));
      },
      onhover: (entity) => {
        const number = entity && reader.sheet.number(entity);
        other().hover(
          number && other().sheet.ranked.find(({ id }) => other().sheet.number(id) === number)?.id,
        );
      },
    });
    reader.element.classList.add("plain");
    // Only the pane that the user scrolls leads, or each would chase the other.
    for (const type of ["wheel", "pointerdown", "keydown"]) {
      reader.element.addEventListener(type, () => (this.leader = reader), { passive: true });
    }
    reader.element.addEventListener(
      "scroll",
      () => this.leader === reader && (other().top = reader.top),
    );
    const onchange = () =>
      this.#run(() => this.#load(...this.sides.map(({ menu }) => Number(menu.value))));
    const menu = select([], null, { onchange });
    const count = h("span.count");
    const head = h("div.pane-head", null, h("label.inline", null, role, menu), count);
    return { reader, menu, count, element: h("div.pane", null, head, reader.element) };
  }

  #run(command) {
    return this.#queue.add(async () => {
      await command();
      if (this.body.isConnected) this.#draw();
    });
  }

  /** Compare two layers; those not named are the last compared, or else the document's first. */
  async #load(left, right) {
    await project.refresh();
    const document =
      project.documentOf(right) ??
      project.documentOf(left) ??
      project.documentOf(project.lastLayer);
    const ids = document?.layers.map(({ id }) => id) ?? [];
    const before = `${this.left} ${this.right}`;
    this.left = ids.includes(left) ? left : ids[0];
    this.right = ids.includes(right)
      ? right
      : [this.right, ...ids].find((id) => ids.includes(id) && id !== this.left);
    if (document && project.documentOf(project.lastLayer) !== document)
      project.lastLayer = this.left;
    this.documentButton.querySelector("span").textContent = document?.name;
    if (!this.right) return this.#showVacancy(document);

    const layers = { left: this.left, right: this.right };
    const { sheets, partners, differences } = await job("Comparing…", () =>
      get("comparison", layers),
    );
    const [key, response] = sheets.map((data) => new Sheet(data));
    numberLike(response, key, partners);
    this.differences = asDifferences(differences);
    this.differs = new Set(this.differences.map(spanKey));
    if (before !== `${this.left} ${this.right}`) [this.index, this.adjudication] = [0, null];
    this.index = Math.min(this.index, Math.max(0, this.differences.length - 1));
    if (!ids.includes(this.adjudication?.layer)) this.adjudication = null;
    if (!this.body.isConnected) fill(this.element, this.toolbar, this.body);
    this.sides.forEach((side, n) => {
      setChoices(side.menu, layerChoices(document), Object.values(layers)[n]);
      Object.assign(side, { sheet: [key, response][n], name: side.menu.selectedOptions[0].text });
      side.count.textContent = `${side.sheet.mentions.size} mentions · ${side.sheet.entities.size} entities`;
      side.reader.show(side.sheet);
    });
    if (!this.element.contains(window.document.activeElement)) this.sides[0].reader.element.focus();
    return Promise.all([this.#measures.draw(layers), this.adjudication?.load()]);
  }

  #showVacancy(document) {
    fill(this.adjudicate);
    const text =
      "Add a second layer, from an engine, another annotator or a file, and see where it departs from the first.";
    const add = button("New layer", () => this.press("L"), { kind: "primary", symbol: "add" });
    const annotate = button("Go to Annotate", () => this.go("annotate"), { kind: "primary" });
    if (document)
      fill(
        this.element,
        this.toolbar,
        vacancy("scales", "This document has only one layer", text, add),
      );
    else
      fill(
        this.element,
        vacancy(
          "scales",
          "Nothing to compare yet",
          "Annotate or import a document first.",
          annotate,
        ),
      );
  }

  async #addLayer() {
    const { layer, engine } = (await askForLayer(this.left, "response")) ?? {};
    if (!layer) return;
    const session = new Session(layer);
    try {
      if (engine) await session.load();
      if (engine) await session.change("adoption", { proposal: await session.propose({ engine }) });
    } finally {
      await this.#load(this.left, layer);
    }
  }

  async #adjudicate() {
    if (!this.right) return;
    const layers = { left: this.left, right: this.right };
    const document = project.documentOf(this.left);
    const others = document.layers.filter(({ id }) => id !== this.left && id !== this.right);
    const name = field("Name of the new layer", layerName(unusedName(document, "adjudicated")));
    const choices = [
      ["", "A new layer"],
      ...others.map(({ id, name: own }) => [id, `Go on with ${own}`]),
    ];
    const onchange = ({ target }) => (name.hidden = Boolean(target.value));
    const fields = [
      h(
        "p",
        null,
        "What both layers agree on is confirmed. You settle each difference with 1 or 2.",
      ),
      others.length > 0 && field("Into", select(choices, "", { name: "into", onchange })),
      name,
    ];
    const begin = ({ into, layer }) =>
      Number(into) || post("adjudications", { ...layers, name: layer });
    const layer = await form("Adjudicate", fields, "Begin", begin);
    if (!layer) return;
    this.adjudication = new Adjudication(layer, layers);
    await this.#load(this.left, this.right);
    this.index = Math.max(0, this.adjudication.nextOpen(-1));
  }

  async #rule(side) {
    if (!this.adjudication) throw new Error("Press A to choose the layer that rulings go into.");
    if (!this.differences.length) return;
    await this.adjudication.rule(this.differences[this.index], side);
    const next = this.adjudication.nextOpen(this.index);
    if (next >= 0) this.index = next;
  }

  #step(direction) {
    const { length } = this.differences;
    if (length) this.index = (this.index + direction + length) % length;
  }

  #draw() {
    const difference = this.differences[this.index];
    this.leader = null;
    for (const { reader, sheet } of this.sides) {
      const mention = difference && sheet.at(difference);
      reader.mark({ mention, words: !mention && difference, differs: this.differs });
      if (difference) reader.reveal(difference.start);
    }
    refill(
      this.#stepper,
      drawStepper(this, (key) => this.press(key)),
    );
    const { layer } = this.adjudication ?? {};
    const name = layer && project.documentOf(layer).layers.find(({ id }) => id === layer).name;
    refill(
      this.adjudicate,
      layer &&
        button(`Open ${name}`, () => this.go(`annotate/${layer}`), {
          symbol: "edit",
          kind: "quiet",
        }),
      button("Adjudicate", () => this.press("a"), { symbol: "scales" }),
    );
  }
}
