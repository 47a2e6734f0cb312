// Evaluate: two layers side by side, their scores, and their differences one by one.

import { get, store } from "../lib/api.js";
import { form } from "../lib/dialog.js";
import { button, field, fill, h, icon, refill, select, setChoices, vacancy } from "../lib/dom.js";
import { commandFor, offerFocus } from "../lib/keys.js";
import { job, notify, report } from "../lib/notify.js";
import { Outdated } from "../lib/outdated.js";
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
import { finishResolution } from "../project/resolution.js";
import { watchLayers } from "../project/session.js";
import { asDifference, numberLike } from "../text/difference.js";
import { Reader, spanKey } from "../text/reader.js";
import { Annotation } from "../text/annotation.js";
import { Adjudication } from "./adjudication.js";
import { Measures } from "./measures.js";
import { drawStepper } from "./stepper.js";

export class EvaluateView {
  element = h("div.view.evaluate");
  /** The differences in mentions and links. An adjudication lists more. */
  #compared = [];
  queue = new Queue(this.element);
  #outdated = new Outdated(this.element);
  #following = false;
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
      { keys: ["r"], label: "Settle the rest for one side", run: () => this.#ruleRest() },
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
      { keys: ["i"], label: "Import a layer", run: () => this.#import() },
      {
        keys: ["o"],
        label: "Open a document",
        run: async () => {
          const document = await pickDocument();
          if (document) await this.#load(document.layers[0].id);
        },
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
      h("div.stage", null, this.#outdated.element, panes, this.#stepper),
      this.#measures.element,
    );
    watchLayers((layer) => this.#follow(layer));
  }

  get differences() {
    return this.adjudication?.questions ?? this.#compared;
  }

  show() {
    const same = project.documentOf(this.left) === project.documentOf(project.lastLayer);
    this.#run(() => this.#load(same ? this.left : null), { regardless: true });
  }

  /** Run the command of a key, which was `typed` or else stands for a button. */
  press(key, typed) {
    this.#run(() => this.left && commandFor(this.commands, key).run(key), { key: typed && key });
  }

  #side(role, n) {
    const other = () => this.sides[1 - n].reader;
    const reader = new Reader(`${role}. J and K step through the differences.`, {
      onmention: (mention) => {
        const index = this.differences.findIndex(
          ({ spans }) => spans[n] && spanKey(spans[n]) === spanKey(mention),
        );
        if (index >= 0) this.#run(() => (this.index = index));
      },
      onhover: (entity) => {
        const number = entity && reader.annotation.number(entity);
        other().hover(
          number &&
            other().annotation.ranked.find(({ id }) => other().annotation.number(id) === number)
              ?.id,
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
    const onchange = () => {
      const chosen = this.sides.map(({ menu }) => Number(menu.value));
      this.#run(() => this.#load(...chosen), { regardless: true });
    };
    const menu = select([], null, { onchange });
    const count = h("span.count");
    const head = h("div.pane-head", null, h("label.inline", null, role, menu), count);
    return { reader, menu, count, element: h("div.pane", null, head, reader.element) };
  }

  #run(command, options) {
    const drawn = async () => {
      try {
        await command();
      } finally {
        // Someone elsewhere may have changed a side, of which the adjudication already knows.
        if (this.#behind) await this.#load(this.left, this.right);
        if (this.body.isConnected && !this.#behind) this.#draw();
      }
    };
    this.queue.add(drawn, options);
  }

  get #behind() {
    const { revisions } = this.adjudication ?? {};
    return revisions && this.sides.some(({ layer, revision }) => revisions[layer] !== revision);
  }

  /** Compare two layers. Until that succeeds, what is shown is marked as old. */
  async #load(left, right) {
    const retry = () => this.#run(() => this.#load(left, right));
    if (await this.#outdated.during(this.#compare(left, right), retry))
      await this.#measures.draw({ left: this.left, right: this.right });
  }

  /** The layers that are not named are the last compared, or else the first of the document. */
  #choose(left, right) {
    const document =
      project.documentOf(right) ??
      project.documentOf(left) ??
      project.documentOf(project.lastLayer);
    const ids = document?.layers.map(({ id }) => id) ?? [];
    const namesake = document?.layers.find(({ name }) => name === this.sides[0].name)?.id;
    const other = (taken, ...wanted) =>
      [...wanted, ...ids].find((id) => ids.includes(id) && id !== taken);
    if (!ids.includes(left)) left = other(right, namesake) ?? ids[0];
    else if (ids.includes(right)) return { document, left, right };
    return { document, left, right: other(left, right, this.right) };
  }

  async #compare(...wanted) {
    await project.refresh();
    const { document, ...layers } = this.#choose(...wanted);
    for (const layer of [layers.left, layers.right]) await finishResolution(layer).catch(report);
    const comparison = layers.right && (await job("Comparing…", () => get("comparison", layers)));
    if (this.left !== layers.left || this.right !== layers.right) {
      Object.assign(this, layers, { index: 0, adjudication: null });
      this.#measures.clear();
    }
    if (document && project.documentOf(project.lastLayer) !== document)
      project.lastLayer = this.left;
    this.documentButton.querySelector("span").textContent = document?.name;
    if (!comparison) return this.#showVacancy(document);

    const [key, response] = comparison.annotations.map((data) => new Annotation(data));
    numberLike(response, key, comparison.partners);
    this.#compared = comparison.differences.map(asDifference);
    this.relabelled = comparison.relabelled;
    this.differs = new Set(
      this.#compared.flatMap(({ spans }) => spans.filter(Boolean).map(spanKey)),
    );
    if (!project.documentOf(this.adjudication?.layer)) this.adjudication = null;
    if (!this.body.isConnected) fill(this.element, this.toolbar, this.body);
    this.sides.forEach((side, n) => {
      setChoices(side.menu, layerChoices(document), Object.values(layers)[n]);
      Object.assign(side, {
        layer: Object.values(layers)[n],
        revision: comparison.annotations[n].revision,
        annotation: [key, response][n],
        name: side.menu.selectedOptions[0].text,
      });
      side.count.textContent = `${side.annotation.mentions.size} mentions · ${side.annotation.entities.size} entities`;
      side.reader.show(side.annotation);
    });
    if (!this.element.hidden) offerFocus(this.sides[0].reader.element);
    await this.adjudication?.load();
    return true;
  }

  /** Compare again when a layer that the figures rest on was changed in another view or tab. */
  #follow(layer) {
    const counts = this.#measures.everywhere && layer !== this.adjudication?.layer;
    if (this.element.hidden || this.#following) return;
    if (!counts && layer !== this.left && layer !== this.right) return;
    this.#following = true;
    const again = () => {
      this.#following = false;
      return this.#load(this.left, this.right);
    };
    this.#run(again, { regardless: true });
  }

  async #import() {
    const layers = await askForFiles(null, "response");
    if (!layers) return;
    await this.#outdated.during(project.refresh(), () => this.show());
    const document = project.documentOf(this.left);
    const own = layers.find((layer) => project.documentOf(layer) === document);
    if (!own) {
      const { name } = project.documentOf(layers[0]);
      notify(`This is not the text of “${document?.name}”, so it went to “${name}”.`, "warning");
    }
    await this.#load(this.left, own ?? layers[0]);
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
    const layer = await askForLayer(this.left, "response");
    if (layer) await this.#load(this.left, layer);
  }

  async #adjudicate() {
    if (!this.right) return;
    const layers = { left: this.left, right: this.right };
    const document = project.documentOf(this.left);
    if (this.left === this.right) throw new Error("Choose two different layers first.");
    const others = await get("adjudications", layers);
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
        "What both layers agree on is confirmed. You settle each difference with 1 or 2; mentions that both put together are settled together.",
      ),
      others.length > 0 && field("Into", select(choices, "", { name: "into", onchange })),
      name,
    ];
    const begin = ({ into, layer }) =>
      Number(into) || store("adjudications", { ...layers, name: layer });
    const layer = await form("Adjudicate", fields, "Begin", begin);
    if (!layer) return;
    // An earlier adjudication has each layer on the side that it had then.
    const { left, right } = others.find(({ id }) => id === layer) ?? layers;
    await this.#load(left, right);
    const adjudication = new Adjudication(layer, { left, right });
    await adjudication.load();
    this.adjudication = adjudication;
    this.index = Math.max(0, this.adjudication.nextOpen(-1));
  }

  async #rule(side) {
    if (!this.adjudication) throw new Error("Press A to choose the layer that rulings go into.");
    if (!this.differences.length || this.element.classList.contains("old")) return;
    await this.adjudication.rule(side, this.differences[this.index]);
    const next = this.adjudication.nextOpen(this.index);
    if (next >= 0) this.index = next;
  }

  async #ruleRest() {
    if (!this.adjudication) throw new Error("Press A to choose the layer that rulings go into.");
    const names = this.sides.map(({ name }, n) => [n, name]);
    const chooser = field("Settle every open difference for", select(names, 0, { name: "side" }));
    const answer = await form("Settle the rest", chooser, "Settle");
    if (answer) await this.adjudication.rule(Number(answer.side));
  }

  #step(direction) {
    const { length } = this.differences;
    if (length) this.index = (this.index + direction + length) % length;
  }

  #draw() {
    this.index = Math.min(this.index, Math.max(0, this.differences.length - 1));
    const difference = this.differences[this.index];
    this.leader = null;
    for (const [n, { reader, annotation }] of this.sides.entries()) {
      const mention = difference && annotation.at(difference.spans[n] ?? difference);
      reader.mark({ mention, words: !mention && difference, differs: this.differs });
      if (difference) reader.reveal(difference.start);
    }
    refill(
      this.#stepper,
      drawStepper(this, (key) => this.press(key)),
    );
    const { layer } = this.adjudication ?? {};
    const name = layer && project.documentOf(layer)?.layers.find(({ id }) => id === layer).name;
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
