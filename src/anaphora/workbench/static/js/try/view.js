// Try: resolve a text, ask why, and see what each knowledge source changes.

import { get, latestOnly, post, store, watchMissing } from "../lib/api.js";
import { button, checkbox, counted, fill, h, section } from "../lib/dom.js";
import { acceptDrops } from "../lib/files.js";
import { commandFor, offerFocus } from "../lib/keys.js";
import { announce, job, notify } from "../lib/notify.js";
import { Outdated } from "../lib/outdated.js";
import { menu, offerFor, offersWhileTyping } from "../project/menu.js";
import { planResolution } from "../project/resolution.js";
import { asDifference, numberLike } from "../text/difference.js";
import { EntityList } from "../text/entities.js";
import { Reader, spanKey } from "../text/reader.js";
import { Annotation } from "../text/annotation.js";
import { drawChanges } from "./changes.js";
import { keepDraft, lastDraft } from "./draft.js";
import { Editor } from "./editor.js";
import { Plot } from "./plot.js";
import { Quotations } from "./quotations.js";
import { Registers } from "./registers.js";
import { Rewritten } from "./rewritten.js";
import { Settings } from "./settings.js";
import { drawWhy } from "./why.js";

export class TryView {
  #latestRun = latestOnly();
  #latestSources = latestOnly();
  #latestOffer = latestOnly();
  #latestWhy = latestOnly();
  #why = h("div");
  #changes = h("div");
  #summary = h("span.count");
  #stage = h("div.stage");
  #right = h("aside.panel.right", { "aria-label": "Explanation" });
  #rewritten = new Rewritten();
  #quotations = new Quotations((passage) => this.#underline(passage, true));
  #outdated;
  #marks = {};
  #running = 0;
  /** Words for each setting that has changed since the result on show, by its name. */
  #changed = new Map();
  #typed = offersWhileTyping((offer) => !this.run && !this.#running && this.#offer(offer));

  commands = {
    Try: [
      {
        keys: ["j", "k"],
        label: "Next, previous mention",
        run: (key) => this.#step(key === "j" ? 1 : -1),
      },
      {
        keys: [",", "."],
        label: "Previous, next focus step",
        run: (key) => this.drawer?.step?.(key === "." ? 1 : -1),
      },
      { keys: ["e"], label: "Edit the text", run: () => this.#edit() },
      { keys: ["Ctrl+Enter"], label: "Resolve", run: () => this.#resolve() },
    ],
  };

  constructor(go) {
    this.go = go;
    const { content, choice, resolved } = lastDraft();
    this.settings = new Settings((name, label) => this.#change(name, label), choice);
    this.reader = new Reader("Resolved text. J and K step through the mentions.", {
      onmention: (mention) => this.#select(mention),
      onhover: (entity) => this.drawer?.hover?.(entity),
    });
    this.entities = new EntityList(this.reader, ({ mentions }) => this.#step(1, mentions));
    this.editor = new Editor({ onedit: () => this.#edit(), onresolve: () => this.#resolve() });
    const singletons = ({ target }) =>
      this.reader.element.classList.toggle("chains", !target.checked);
    this.reader.element.classList.add("chains", "plain");
    this.toolbar = h(
      "div.toolbar",
      null,
      button("Edit the text", () => this.#edit(), { symbol: "edit", kind: "quiet" }),
      checkbox("Singletons", { onchange: singletons }),
      h("i.spacer"),
      this.#summary,
      button("Annotate this", ({ currentTarget }) => this.#annotate(currentTarget)),
    );
    this.element = h(
      "div.view.try",
      null,
      h("div.body", null, this.settings.element, this.#stage, this.#right),
    );
    this.#outdated = new Outdated(this.element);
    acceptDrops(this.element, (files) => this.editor.open(files));
    watchMissing((path) => path.includes(`/runs/${this.run?.run}/`) && this.#expire());
    keepDraft(() => ({
      content: this.editor.content,
      choice: this.settings.choice,
      resolved: Boolean(this.run || this.#running),
    }));
    if (content) this.editor.content = content;
    this.#edit();
    this.#drawSources();
    if (resolved) this.#resolve();
  }

  show() {
    (this.run ? this.reader.element : this.editor.input).focus();
  }

  press(key) {
    commandFor(this.commands, key).run(key);
  }

  /** Go back to the text, and drop any answer that is on its way, as it is for an earlier one. */
  #edit() {
    this.#latestRun().catch(() => {});
    this.#outdated.clear();
    this.editor.fault = null;
    this.#changed.clear();
    this.#typed(() => this.#subject);
    if (this.editor.element.parentNode) return;
    this.run = this.drawer = null;
    fill(this.#stage, this.editor.element);
    const tips = [
      ["Hover", "a mention to light up its whole chain."],
      ["Click", "it to see why it was linked."],
      ["Change", "a knowledge source to see what it does."],
      ["Choose", "activation for its plot, or focus for its registers."],
    ];
    const items = tips.map(([verb, rest]) => h("li", null, h("strong", null, verb), ` ${rest}`));
    fill(this.#right, section("Once it is resolved", h("ul.tips", null, items)));
    this.editor.input.focus();
  }

  /** What decides which engines there are. */
  get #subject() {
    return { language: this.settings.choice.language, text: this.editor.input.value };
  }

  #offer(offer) {
    if (!this.settings.offer(offer)) return;
    const { engine } = this.settings.choice;
    notify(`The chosen engine does not read this language, so it is now ${engine}.`);
    this.#changed.set("engine", `engine = ${engine}`);
    this.#drawSources().catch(() => {});
  }

  #change(name, label) {
    if (!this.run && !this.#running) {
      this.#typed(() => this.#subject);
      return this.#drawSources();
    }
    this.#changed.set(name, label);
    return this.#resolve(true);
  }

  /** The server keeps only its last few results. */
  #expire() {
    const again = button("Resolve again", () => this.#resolve(true));
    if (!this.#running) this.#outdated.mark("The server no longer keeps them.", again);
  }

  async #drawSources() {
    this.settings.draw(await this.#latestSources(post("sources", this.settings.choice)));
  }

  /** With `again`, this is the text on show, and what has changed in its result is listed. */
  async #resolve(again = false) {
    const { given, name } = this.editor;
    if (!given.file && !given.text.trim())
      return notify("Paste a text first, or choose an example.");
    let choice;
    const request = async (signal) => {
      this.#offer(await this.#latestOffer(offerFor(this.#subject)));
      choice = structuredClone(this.settings.choice);
      const previous = again && this.#changed.size ? this.run?.run : null;
      return post("runs", { ...given, choice, previous }, signal);
    };
    this.editor.fault = null;
    this.element.toggleAttribute("data-busy", ++this.#running > 0);
    try {
      const asked = job("Resolving…", (signal) => this.#latestRun(request(signal)));
      const retry = () => this.#resolve(again);
      const run = await (this.run ? this.#outdated.during(asked, retry) : asked);
      return this.#draw({ ...run, given, name, choice }, again && Boolean(this.run));
    } catch (error) {
      // The knowledge sources follow the engine that is chosen, even if it gave no result.
      this.#drawSources().catch(() => {});
      if (this.run || !("status" in error)) throw error;
      this.editor.fault = error.message;
    } finally {
      this.element.toggleAttribute("data-busy", --this.#running > 0);
    }
  }

  #draw(run, again) {
    const [before, annotation] = [this.reader.annotation, new Annotation(run.annotation)];
    const differences = run.changes?.differences.map(asDifference) ?? [];
    const labels = [...this.#changed.values()];
    this.#changed.clear();
    const was = again && this.#marks.mention;
    const visit = (span) => this.#visit(span);
    if (run.changes) numberLike(annotation, before, run.changes.partners);
    this.run = run;
    this.#marks = {
      differs: new Set(differences.map(({ spans }) => spanKey(spans[1] ?? spans[0]))),
    };
    this.#latestSources().catch(() => {});
    this.settings.draw(run);
    if (!this.toolbar.isConnected) {
      const parts = [this.#outdated, this.reader, this.#rewritten].map(({ element }) => element);
      fill(this.#stage, this.toolbar, parts);
    }
    this.#rewritten.show(run, annotation.text.language);
    this.#quotations.show(run.run, annotation.text);
    fill(this.#why);
    this.reader.show(annotation, again);
    this.#openDrawer(annotation, run);
    const chains = annotation.ranked.filter((entity) => entity.mentions.length > 1).length;
    this.#summary.textContent = `${counted(annotation.mentions.size, "mention")} · ${counted(chains, "chain")}`;
    this.#summary.title = run.signature;
    announce(this.#summary.textContent);
    fill(
      this.#changes,
      run.changes && drawChanges({ labels, differences, annotations: [before, annotation] }, visit),
    );
    fill(this.#right, this.#changes, this.#why, this.#quotations.element, this.entities.element);
    if (!again) offerFocus(this.reader.element);
    return this.#select(was && annotation.at(was));
  }

  #underline(passage, reveal) {
    this.reader.mark(Object.assign(this.#marks, { passage }));
    if (reveal) this.reader.reveal(passage.start);
  }

  #openDrawer(annotation, run) {
    const onstep = (passage, reveal) => run === this.run && this.#underline(passage, reveal);
    this.drawer?.element.remove();
    this.drawer = null;
    if (run.steps.length) this.drawer = new Registers(annotation, run, onstep);
    else if (run.activation.length)
      this.drawer = new Plot(this.reader, run.activation, (offset) =>
        this.#visit({ start: offset }),
      );
    if (this.drawer) this.#stage.append(this.drawer.element);
  }

  #step(direction, among) {
    if (!this.run) return;
    const { annotation } = this.reader;
    const next = annotation.beside(this.#marks.mention ?? 0, direction, among) ?? among?.[0];
    if (next) this.#visit(next);
  }

  /** Go to the mention at a span, or else the next one. */
  #visit(span) {
    const { annotation } = this.reader;
    this.reader.reveal(span.start);
    this.#select(annotation.at(span) ?? annotation.beside(span.start, 1));
  }

  async #select(mention) {
    const { annotation } = this.reader;
    this.reader.mark(Object.assign(this.#marks, { mention }));
    this.entities.draw(mention?.entity ?? null);
    if (mention) this.drawer?.follow(mention);
    if (mention)
      announce(`${annotation.text.excerpt(mention)}: ${annotation.entityOf(mention).name}`);
    const span = { start: mention?.start, end: mention?.end };
    const asked = mention && get(`runs/${this.run.run}/decision`, span).catch((error) => error);
    fill(
      this.#why,
      drawWhy(annotation, mention, await this.#latestWhy(asked), (span) => this.#visit(span)),
    );
  }

  async #annotate(annotate) {
    const { given, name, choice } = this.run;
    const { language } = this.reader.annotation.text;
    const body = { ...given, name, language: language === menu.language ? null : language };
    annotate.disabled = true;
    const layer = await store("documents", body).finally(() => (annotate.disabled = false));
    planResolution(layer, choice);
    this.go(`annotate/${layer}`);
  }
}
