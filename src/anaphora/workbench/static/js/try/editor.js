// Where a text is pasted, or a file opened, before it is resolved.

import { post } from "../lib/api.js";
import { button, fill, h, select } from "../lib/dom.js";
import { uploads } from "../lib/files.js";
import { notify } from "../lib/notify.js";
import { menu } from "../project/menu.js";

const TYPED = menu.markups.filter(({ typed }) => typed).map(({ name, title }) => [name, title]);

export class Editor {
  #fault = h("p.fault", { role: "alert" });
  #origin = h("p.hint");
  /** The opened document, for as long as its text is untouched. */
  #file = null;
  /** The name and the text of the opened file. A text area turns every line end into LF. */
  #opened = null;

  /** `onedit()` follows any change of the text, and `onresolve()` the wish to resolve it. */
  constructor({ onedit, onresolve }) {
    Object.assign(this, { onedit, onresolve });
    const edited = () => {
      if (!this.input.value) this.#opened = null;
      this.#keep(null);
      onedit();
    };
    this.input = h("textarea.prose", {
      "aria-label": "Text",
      placeholder: "Paste a text, or drop a file here.",
      oninput: edited,
      onkeydown: (event) =>
        event.key === "Enter" && (event.ctrlKey || event.metaKey) && onresolve(),
    });
    this.markup = select([["", "Plain text"], ...TYPED], "", {
      "aria-label": "Markup",
      onchange: edited,
    });
    const chooser = h("input", {
      type: "file",
      hidden: true,
      onchange: () => this.open([...chooser.files]).finally(() => (chooser.value = "")),
    });
    const row = h(
      "div.row",
      null,
      button("Open a file", () => chooser.click(), { symbol: "import" }),
      menu.examples.map(([language, text]) =>
        button(`${language} example`, () => this.#take({ text })),
      ),
      h("i.spacer"),
      this.markup,
      button("Resolve", () => onresolve(), { kind: "primary", symbol: "play" }),
    );
    this.element = h("div.editor", null, this.input, chooser, this.#origin, this.#fault, row);
    this.#keep(null);
  }

  /** The text as a request gives it. */
  get given() {
    if (this.#file) return { file: this.#file.content, markup: this.#file.markup };
    return { text: this.#text, markup: this.markup.value || null };
  }

  /** The typed text, with the line ends of the file that it was opened from. */
  get #text() {
    const [typed, opened = ""] = [this.input.value, this.#opened?.text];
    if (typed === opened.replace(/\r\n?/g, "\n")) return opened;
    return typed.replaceAll("\n", opened.match(/\r\n?|\n/)?.[0] ?? "\n");
  }

  /** All that it takes to fill the editor again. */
  get content() {
    return { text: this.#text, markup: this.markup.value, file: this.#file, name: this.name };
  }

  set content({ text, markup, file, name }) {
    this.input.value = text;
    this.markup.value = TYPED.some(([own]) => own === markup) ? markup : "";
    this.#opened = { name, text };
    this.#keep(file);
  }

  /** The name of the file that was opened, less its suffix. */
  get name() {
    return this.#opened?.name;
  }

  /** Keep a refusal in sight: its remedy may be a command to run elsewhere. */
  set fault(message) {
    fill(this.#fault, message);
  }

  /** Take the first document of some files, and resolve it. */
  async open(chosen) {
    const files = await uploads(chosen);
    const { count, text, markup, upload } = await post("texts", files);
    if (count > 1)
      notify(`This is the first of ${count} documents. Import them all under Annotate.`);
    const file = upload == null ? null : { ...files[upload], markup };
    const name = files[upload ?? 0].name.replace(/\.[^.]*$/, "");
    return this.#take({ text, markup, file, name });
  }

  #take(content) {
    this.content = content;
    this.onedit();
    return this.onresolve();
  }

  #keep(file) {
    this.#file = file;
    this.#origin.hidden = !file || Boolean(this.markup.value);
    fill(this.#origin, file && `The text of ${file.name}. Once edited, it is plain text.`);
  }
}
