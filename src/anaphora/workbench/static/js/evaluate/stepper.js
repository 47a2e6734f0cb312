// The bar that steps through the differences, and settles them.

import { button, counted, h, icon } from "../lib/dom.js";
import { verdict } from "../text/difference.js";

const MOVES = { bare: true, "data-repeats": true };

function kind({ entities: [left, right] }) {
  if (left == null) return "Extra mention";
  return right == null ? "Missed mention" : "Different entity";
}

/** `sides` are `{name, annotation}`; `press(key)` runs a shortcut. */
export function drawStepper({ differences, index, sides, adjudication }, press) {
  const difference = differences[index];
  if (sides[0].name === sides[1].name)
    return h("p.same", null, "Both sides are the same layer, so the scores say nothing.");
  if (!difference)
    return h("p.agreed", null, icon("check"), "These layers agree on every mention and entity.");
  const ruling = adjudication?.rulings[index];
  const say = ({ name, annotation }, n) => {
    const content = [
      h("small", null, name, ruling?.[n] && " ✓"),
      verdict(annotation, difference.entities[n]),
    ];
    if (!adjudication) return h("div.side", null, content);
    const props = {
      type: "button",
      "aria-pressed": `${Boolean(ruling?.[n])}`,
      onclick: () => press(`${n + 1}`),
    };
    return h("button.side", props, content, h("kbd", null, `${n + 1}`));
  };
  const settled = adjudication?.rulings.filter(Boolean).length;
  return [
    h(
      "div.group",
      null,
      button("Previous difference", () => press("k"), { symbol: "previous", ...MOVES }),
      button("Next difference", () => press("j"), { symbol: "next", ...MOVES }),
    ),
    h(
      "div.subject",
      { role: "status" },
      h(
        "small",
        null,
        `${index + 1} of ${counted(differences.length, "difference")} · ${kind(difference)}`,
      ),
      h("q", null, sides[0].annotation.text.excerpt(difference)),
    ),
    sides.map(say),
    adjudication && h("span.count", null, `${settled} of ${differences.length} settled`),
    adjudication &&
      button("Undo", () => press("z"), {
        symbol: "undo",
        bare: true,
        kind: "quiet",
        disabled: !adjudication.undo,
      }),
  ];
}
