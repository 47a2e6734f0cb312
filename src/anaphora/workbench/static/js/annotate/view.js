// Annotate: one layer of one document, at the three levels of Popescu-Belis (2003, section 5).

import { get, remove } from "../lib/api.js";
import { form } from "../lib/dialog.js";
import { button, fill, h, vacancy } from "../lib/dom.js";
import { acceptDrops } from "../lib/files.js";
import { commandFor, offerFocus } from "../lib/keys.js";
import { announce, job, report } from "../lib/notify.js";
import { Queue } from "../lib/queue.js";
import { menu } from "../project/menu.js";
import {
  askForFiles,
  askForLayer,
  askForText,
  askToDelete,
  askToDescribe,
  pickDocument,
  project,
} from "../project/project.js";
import { finishResolution, planResolution } from "../project/resolution.js";
import { Session } from "../project/session.js";
import { EntityList } from "../text/entities.js";
import { Reader, spanKey } from "../text/reader.js";
import { Annotation } from "../text/annotation.js";
import { Bars } from "./bars.js";
import { commands } from "./commands.js";
import { Cursor } from "./cursor.js";
import { Inspector } from "./inspector.js";

/** A held arrow key does not ask for candidates at every word. */
const CANDIDATES_AFTER_MS = 40;

export class AnnotateView {
  element = h("div.view.annotate");
  commands = commands(this);
  /** What the last resolution was made with. */
  choice = { engine: menu.engine };
  queue = new Queue(this.element);
  #ranking = {};
  #timer;

  constructor() {
    this.reader = new Reader("Text to annotate. Press the question mark for the keys.", {
      onmention: (mention) =>
        this.#run(() => this.cursor.toMention(this.annotation.mentions.get(mention.id))),
      onwords: (span) => {
        getSelection().removeAllRanges();
        this.#run(() => this.cursor.toWords(span));
      },
    });
    this.entities = new EntityList(this.reader, (entity) => this.#run(() => this.visit(entity)));
    this.inspector = new Inspector(this);
    this.bars = new Bars(this);
    const left = h("aside.panel.left", { "aria-label": "Entities" }, this.entities.element);
    this.body = h("div.body", null, left, this.reader.element, this.inspector.element);
    acceptDrops(this.element, (files) => this.#run(() => this.importFiles(files)));
  }

  /** Show the layer that the address names. */
  show(argument) {
    this.#run(() => this.#load(Number(argument)), { regardless: true });
  }

  open(layer) {
    // If it cannot be opened, the menu goes back to the layer that is shown.
    this.#run(() => this.#load(layer).finally(() => this.bars.drawPlace(this.session?.layer)));
  }

  /** Run the command of a key, which was `typed` or else stands for a button. */
  press(key, typed) {
    const command = commandFor(this.commands, key);
    this.#run(() => (this.session || command.always) && command.run(key), { key: typed && key });
  }

  /** Go to an entity's next mention, round to its first. */
  visit({ mentions }) {
    const { cursor, annotation } = this;
    cursor.toMention(
      annotation.beside(cursor.mention ?? cursor.span.start, 1, mentions) ?? mentions[0],
    );
  }

  /** The ranked entities for the cursor. A digit and the panel share one answer. */
  candidates() {
    const { layer, revision } = this.session;
    const key = `${revision} ${spanKey(this.cursor.span)}`;
    if (this.#ranking.key !== key) {
      this.#ranking = { key, answer: get(`layers/${layer}/candidates`, this.cursor.span) };
      this.#ranking.answer.catch(() => (this.#ranking = {}));
    }
    return this.#ranking.answer;
  }

  /** Resolve in the background. The answer joins the queue like any edit. */
  resolve(choice, given) {
    this.choice = choice;
    planResolution(this.session.layer, choice, given);
    this.#finishResolution(this.session);
  }

  #finishResolution(session) {
    const adopt = (proposal) =>
      new Promise((done) => {
        const change = () => {
          // The layer may have been closed, or closed and opened again, in the meantime.
          const open = this.session?.layer === session.layer ? this.session : session;
          if (proposal) return open.change("adoption", { proposal }).finally(done);
          done();
          return open === this.session && open.load();
        };
        this.#run(change, { regardless: true });
      });
    const redraw = () => this.session && this.bars.drawState(this.session.state);
    finishResolution(session.layer, adopt).catch(report).finally(redraw);
    redraw();
  }

  async addText() {
    await this.#start(await askForText());
  }

  async addLayer() {
    await this.#start(await askForLayer(this.session.layer, "annotator"));
  }

  async importFiles(files) {
    await this.#start((await askForFiles(files))?.[0]);
  }

  async openDocument() {
    const { name } = this.#layer;
    const { layers = [] } = (await pickDocument()) ?? {};
    await this.#start((layers.find((own) => own.name === name) ?? layers[0])?.id);
  }

  async describeDocument() {
    const { layer } = this.session;
    if (await askToDescribe(project.documentOf(layer))) await this.#load(layer);
  }

  deleteDocument() {
    this.#run(async () => {
      await project.refresh();
      const document = project.documentOf(this.session.layer);
      if (!document || (await askToDelete(document))) await this.#load();
    });
  }

  deleteLayer() {
    this.#run(async () => {
      const { layer, revision } = this.session;
      const { name, layers } = project.documentOf(layer);
      const what =
        layers.length > 1
          ? `The layer “${this.#layer.name}” of “${name}”`
          : `The document “${name}”, of which this is the only layer,`;
      const text = h("p", null, `${what} will be deleted with its history. This cannot be undone.`);
      const submit = () => remove(`layers/${layer}`, { revision });
      if (await form("Delete this layer?", text, "Delete", submit, "danger")) {
        await this.#load(layers.find(({ id }) => id !== layer)?.id);
      }
    });
  }

  get #layer() {
    const { layer } = this.session;
    return project.documentOf(layer).layers.find(({ id }) => id === layer);
  }

  async #start(layer) {
    if (layer) await this.#load(layer);
  }

  #run(command, options) {
    const drawn = async () => {
      const before = this.cursor && spanKey(this.cursor.span);
      await command();
      if (this.session) this.#draw(before !== spanKey(this.cursor.span));
    };
    this.queue.add(drawn, options);
  }

  async #load(wanted) {
    await project.refresh();
    const layer = project.documentOf(wanted) ? wanted : project.lastLayer;
    if (!layer) return this.#showVacancy();
    const session = new Session(layer, {
      onload: (data) => this.#take(session, data),
      onchange: (changes) =>
        session === this.session && this.reader.update(this.annotation.apply(changes)),
      onstate: (state) => session === this.session && this.bars.drawState(state),
    });
    await job("Opening the document…", () => session.load());
    this.#finishResolution(session);
  }

  #take(session, data) {
    this.session = session;
    this.annotation = new Annotation(data);
    this.cursor = new Cursor(this.annotation, Number(localStorage.getItem(this.#place)));
    project.lastLayer = session.layer;
    if (!this.element.hidden) history.replaceState(null, "", `#annotate/${session.layer}`);
    if (!this.body.isConnected) fill(this.element, this.bars.top, this.body, this.bars.bottom);
    this.bars.drawPlace(session.layer);
    this.reader.show(this.annotation);
    offerFocus(this.reader.element);
    this.#draw(true);
  }

  get #place() {
    return `cursor:${menu.project}:${this.session.layer}`;
  }

  #showVacancy() {
    this.session = this.cursor = null;
    const actions = [
      button("New text", () => this.press("N"), { kind: "primary", symbol: "add" }),
      button("Import files", () => this.press("i"), { symbol: "import" }),
    ];
    const text =
      "Paste a text or drop some files. An engine proposes mentions and links, and you only correct it.";
    fill(this.element, vacancy("edit", "This project has no documents yet", text, actions));
  }

  #draw(moved) {
    const { cursor, annotation, reader } = this;
    const { mention, span } = cursor;
    reader.mark({ mention, words: !cursor.onMention && span });
    this.entities.draw(mention?.entity ?? null);
    this.inspector.draw();
    if (moved)
      reader.reveal(annotation.text.starts[cursor.onMention ? cursor.token : cursor.focus]);
    if (!this.element.hidden) offerFocus(reader.element, "button:focus-visible");
    localStorage.setItem(this.#place, cursor.token);
    const entity =
      mention &&
      `, ${mention.status}, entity ${mention.entity}: ${annotation.entityOf(mention).name}`;
    announce(annotation.text.excerpt(span) + (entity ?? ""));

    clearTimeout(this.#timer);
    const timer = (this.#timer = setTimeout(async () => {
      const { revision } = this.session ?? {};
      const ranked = revision && (await this.candidates().catch(() => null));
      const known = ranked?.every(({ entity: id }) => annotation.entities.has(id));
      if (known && timer === this.#timer) this.inspector.drawCandidates(ranked);
    }, CANDIDATES_AFTER_MS));
  }
}
