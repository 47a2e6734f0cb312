// The third layer, into which two annotators' differences are settled.

import { get } from "../lib/api.js";
import { Session } from "../project/session.js";
import { asDifference } from "../text/difference.js";

export class Adjudication extends Session {
  /** The differences, each with whether it is `settled` and whether this layer is `like` a side. */
  questions = [];

  /** `layers` are the `left` and `right` ones. */
  constructor(layer, layers) {
    super(layer, { onchange: () => this.load() });
    this.layers = layers;
    this.onload = ({ questions, revisions }) => {
      this.revisions = revisions;
      this.questions = questions.map(([own, settled, like]) => ({
        ...asDifference(own),
        settled,
        like,
      }));
    };
  }

  fetch() {
    return get(`layers/${this.layer}/rulings`, this.layers);
  }

  /** Settle a difference for a side, or without one, all that are open. */
  rule(side, difference) {
    const spans = difference?.spans.map((span) => span && [span.start, span.end]);
    return this.change("rulings", {
      sides: this.revisions,
      winner: side ? this.layers.right : this.layers.left,
      difference: difference ? [difference.kind, spans] : null,
    });
  }

  /** The first open difference after this one, round to the start; -1 if all are settled. */
  nextOpen(index) {
    const open = this.questions.map(({ settled }) => !settled);
    const after = open.indexOf(true, index + 1);
    return after >= 0 ? after : open.indexOf(true);
  }
}
