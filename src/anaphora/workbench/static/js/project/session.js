// An open layer. The page shows an edit only after the server has stored it.

import { get, post, store } from "../lib/api.js";
import { form } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { job, notify } from "../lib/notify.js";

let unsaved = 0;
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());

/** Ends a command quietly, and with it the keys that were typed ahead. */
const abandoned = () => new DOMException("abandoned", "AbortError");

/** Tells every view, in this tab and in others, the id of a layer that has changed. */
const CHANNEL = "layers";
const news = new BroadcastChannel(CHANNEL);

export function watchLayers(listener) {
  new BroadcastChannel(CHANNEL).onmessage = ({ data }) => listener(data);
}

export class Session {
  state = "saved";
  /** The receipts of changes that got no answer, and so may have been stored. */
  #doubts = new Set();

  /** `onload(data)` takes a whole layer, `onchange(changes)` an edit, `onstate(state)` its fate. */
  constructor(layer, listeners) {
    Object.assign(this, { layer, onload() {}, onchange() {}, onstate() {} }, listeners);
  }

  fetch() {
    return get(`layers/${this.layer}`);
  }

  async load() {
    await this.#take(await this.fetch());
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
    const before = this.state;
    this.#tell("saving");
    unsaved++;
    try {
      const answer = await this.#deliver(path, { ...body, revision: this.revision });
      this.#follow(answer);
      news.postMessage(this.layer);
      await this.onchange(answer.changes);
      this.#tell("saved");
      return answer.changes;
    } catch (error) {
      // An edit that makes no sense, such as a merge with itself, leaves nothing to save.
      if (this.state === "saving") this.#tell(error.status === 422 ? before : "unsaved");
      throw error;
    } finally {
      unsaved--;
    }
  }

  async #deliver(path, body) {
    for (;;) {
      try {
        return await store(`layers/${this.layer}/${path}`, body);
      } catch (error) {
        if (![0, 409, 502, 503, 504].includes(error.status)) throw error;
        this.#tell("unsaved");
        await (error.status === 409 ? this.#giveWay(error) : this.#askToRetry(error));
        this.#tell("saving");
      }
    }
  }

  async #giveWay({ receipt }) {
    if (await this.#recover()) {
      const text =
        "An earlier edit was stored after all, and is now shown. Make the last one again.";
      notify(text, "warning");
      throw abandoned();
    }
    const fate = this.#doubts.has(receipt)
      ? "Your last edit may or may not have been stored before that."
      : "So as not to overwrite their work, your last edit was not applied.";
    const text = `Another tab or person has changed it since this page loaded it. ${fate}`;
    if (await form("This layer has changed", h("p", null, text), "Load the latest"))
      await this.load();
    throw abandoned();
  }

  async #askToRetry(error) {
    const silent = error.status !== 503;
    if (silent) this.#doubts.add(error.receipt);
    const text = [
      error.message,
      silent && "If only its answer was lost, trying again will not make the edit twice.",
      "All earlier edits are safe in the project file.",
    ].map((words) => words && h("p", null, words));
    if (await form("Your last edit is not saved", text, "Try again")) return;
    if (await this.#recover()) notify("Your last edit was stored after all, and is now shown.");
    throw abandoned();
  }

  /** Load the layer if its last change is one of ours that got no answer. */
  async #recover() {
    const data = this.#doubts.size > 0 && (await this.fetch().catch(() => null));
    const ours = this.#doubts.has(data?.revision);
    if (ours) await this.#take(data);
    return ours;
  }

  async #take(data) {
    this.#follow(data);
    await this.onload(data);
    this.#tell("saved");
  }

  #follow({ revision, undo, redo }) {
    Object.assign(this, { revision, undo, redo });
    this.#doubts.clear();
  }

  #tell(state) {
    this.onstate((this.state = state));
  }
}
