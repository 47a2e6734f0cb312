// An open layer. The page shows an edit only after the server has stored it.

import { get, post } from "../lib/api.js";
import { form } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { job } from "../lib/notify.js";

let unsaved = 0;
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());

/** Ends a command quietly, and with it the keys that were typed ahead. */
const abandoned = () => new DOMException("abandoned", "AbortError");

export class Session {
  /** `onload(data)` takes a whole layer, `onchange(changes)` an edit, `onstate(state)` its fate. */
  constructor(layer, listeners) {
    Object.assign(this, { layer, onload() {}, onchange() {}, onstate() {} }, listeners);
  }

  fetch() {
    return get(`layers/${this.layer}`);
  }

  async load() {
    const data = await this.fetch();
    this.#follow(data);
    await this.onload(data);
    this.onstate("saved");
  }

  edit(edit) {
    return this.change("edits", { edit });
  }

  /** Ask an engine, which may take long, while edits go on. `change("adoption", …)` then applies it. */
  propose(choice, given = false) {
    const ask = (signal) => post(`layers/${this.layer}/proposals`, { choice, given }, signal);
    return job(`Resolving with the ${choice.engine} engine…`, ask);
  }

  /** Send a change, from the revision that this page has seen. */
  async change(path, body) {
    this.onstate("saving");
    unsaved++;
    try {
      const answer = await this.#deliver(path, { ...body, revision: this.revision });
      this.#follow(answer);
      await this.onchange(answer.changes);
      return answer.changes;
    } finally {
      unsaved--;
      this.onstate("saved");
    }
  }

  async #deliver(path, body) {
    for (;;) {
      try {
        return await post(`layers/${this.layer}/${path}`, body);
      } catch (error) {
        if (![0, 409, 503].includes(error.status)) throw error;
        this.onstate("unsaved");
        await (error.status === 409 ? this.#giveWay() : this.#askToRetry(error));
      }
    }
  }

  async #giveWay() {
    const text =
      "Another tab or person has changed it since this page loaded it. So as not to overwrite their work, your last edit was not applied.";
    if (await form("This layer has changed", h("p", null, text), "Load the latest"))
      await this.load();
    throw abandoned();
  }

  async #askToRetry(error) {
    const text = [
      h("p", null, error.message),
      h("p", null, "All earlier edits are safe in the project file."),
    ];
    if (!(await form("Your last edit is not saved", text, "Try again"))) throw abandoned();
  }

  #follow({ revision, undo, redo }) {
    Object.assign(this, { revision, undo, redo });
  }
}
