// Marking results that no longer belong to what is chosen on the page.

import { button, fill, h } from "./dom.js";

export class Outdated {
  element = h("div.outdated", { role: "status", hidden: true });

  /** `view` is dimmed while the notice shows. */
  constructor(view) {
    this.view = view;
  }

  /** Await `request`. The results are marked as old meanwhile, and stay so if it fails. */
  async during(request, retry) {
    const turn = (this.turn = {});
    this.#show(h("p", null, "These results are old. New ones are on their way…"));
    try {
      const answer = await request;
      if (turn === this.turn) this.clear();
      return answer;
    } catch (error) {
      const cause = error.name === "AbortError" ? "" : error.message;
      if (turn === this.turn) this.mark(cause, button("Try again", retry));
      throw error;
    }
  }

  /** Say why the results are old, beside the button that mends it. */
  mark(cause, remedy) {
    this.#show(h("p", null, h("strong", null, "These results are old. "), cause), remedy);
  }

  clear() {
    this.turn = null;
    this.#show();
  }

  #show(...children) {
    fill(this.element, children).hidden = !children.length;
    this.view.classList.toggle("old", children.length > 0);
  }
}
