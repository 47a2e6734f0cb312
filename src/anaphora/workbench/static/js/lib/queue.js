// Commands run one at a time, in the order of the keys, however fast those come.

import { report } from "./notify.js";

export class Queue {
  #last = Promise.resolve();
  #failures = 0;
  #waiting = 0;

  /** `element` is marked busy while anything waits. */
  constructor(element) {
    this.element = element;
  }

  /** Run a command. If one fails before its turn it would act on the wrong state, so it is dropped. */
  add(command, { regardless = false } = {}) {
    const failures = this.#failures;
    this.#count(1);
    this.#last = this.#last
      .then(() => (regardless || failures === this.#failures) && command())
      .catch((error) => {
        this.#failures++;
        report(error);
      })
      .finally(() => this.#count(-1));
    return this.#last;
  }

  #count(step) {
    this.#waiting += step;
    this.element.toggleAttribute("data-busy", this.#waiting > 0);
  }
}
