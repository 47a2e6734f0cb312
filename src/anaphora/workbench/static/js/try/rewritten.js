// The text with its pronouns replaced by names, as `anaphora rewrite` gives it.

import { address, get, latestOnly, send } from "../lib/api.js";
import { button, checkbox, counted, fill, h, hint } from "../lib/dom.js";
import { download } from "../lib/files.js";

/** Characters drawn before the reader asks for all. */
const AT_FIRST = 20_000;

export class Rewritten {
  #latest = latestOnly();
  #also = { every: false, descriptions: false, speakers: false };
  #count = h("span.count");
  #text = h("div.rewritten", { tabindex: 0, role: "region", "aria-label": "Rewritten text" });
  element = h(
    "details.drawer",
    { open: true },
    h("summary", null, h("h2", null, "Rewritten"), this.#count),
    this.#text,
    h(
      "div.row",
      null,
      hint("Also replace"),
      this.#option("every", "Every pronoun", "Even where its sentence has the name already."),
      this.#option("descriptions", "Descriptions", "“The company” becomes its name."),
      this.#option("speakers", "I and you", "Where the speaker is known; the verb then agrees."),
      h("i.spacer"),
      button("Download", () => this.#download(), {
        symbol: "export",
        kind: "quiet",
        "data-once": true,
      }),
    ),
  );

  /** Show the rewriting of a run. */
  show({ run, name = "text" }, language) {
    Object.assign(this, { run, name });
    this.#text.lang = language;
    this.#load();
  }

  #option(name, label, title) {
    const onchange = ({ target }) => {
      this.#also[name] = target.checked;
      this.#load();
    };
    return Object.assign(checkbox(label, { onchange }), { title });
  }

  /** Nothing of the last rewriting stays on show meanwhile. */
  async #load() {
    fill(this.#text, hint("Rewriting…"));
    fill(this.#count);
    try {
      const { pieces } = await this.#latest(get(`runs/${this.run}/rewritten`, this.#also));
      this.#draw(pieces, AT_FIRST);
    } catch (error) {
      if (error.name !== "AbortError") fill(this.#text, h("p.fault", null, error.message));
    }
  }

  async #download() {
    const query = { name: `${this.name}-rewritten`, ...this.#also };
    await download(await send("GET", address(`runs/${this.run}/file`, query)));
  }

  #draw(pieces, limit) {
    const edits = pieces.filter(([, original]) => original != null).length;
    this.#count.textContent = counted(edits, "replacement");
    const nodes = new DocumentFragment();
    let room = limit;
    for (const [words, original] of pieces) {
      if (room < 0) break;
      nodes.append(original == null ? words.slice(0, room) : h("ins", { title: original }, words));
      room -= words.length;
    }
    const all = () => this.#draw(pieces, Infinity);
    fill(this.#text, nodes, room < 0 && ["… ", button("Show all", all, { kind: "link" })]);
  }
}
