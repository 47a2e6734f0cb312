// The bar that steps through the differences, and settles them.

import { button, counted, h, icon } from "../lib/dom.js";
import { contrast, verdict } from "../text/difference.js";

const KINDS = {
  span: "Different span",
  entity: "Different entity",
  label: "Different name or type",
  departure: "Both agree, but not this layer",
};

function title({ kind, entities }) {
  return KINDS[kind] ?? (entities[0] == null ? "Extra mention" : "Missed mention");
}

function agreement(relabelled) {
  const others = `${counted(relabelled, "entity differs", "entities differ")} in name or type.`;
  const text = relabelled
    ? `These layers agree on every mention and link. ${others}`
    : "These layers agree on every mention and entity.";
  return h("p.agreed", null, icon("check"), text);
}

/** `sides` are `{name, annotation}`; `press(key)` runs a shortcut. */
export function drawStepper({ differences, relabelled, index, sides, adjudication }, press) {
  const difference = differences[index];
  if (sides[0].name === sides[1].name)
    return h("p.same", null, "Both sides are the same layer, so the scores say nothing.");
  if (!difference) return agreement(relabelled);
  const annotations = sides.map(({ annotation }) => annotation);
  const say = ({ name }, n) => {
    const chosen = Boolean(difference.settled && difference.like[n]);
    const detail = contrast(annotations, difference, n);
    const content = [
      h("small", null, name, chosen && " ✓"),
      verdict(annotations, difference, n),
      detail && h("small.contrast", null, detail),
    ];
    if (!adjudication) return h("div.side", null, content);
    const props = {
      type: "button",
      "aria-pressed": `${chosen}`,
      "data-once": true,
      onclick: () => press(`${n + 1}`),
    };
    return h("button.side", props, content, h("kbd", null, `${n + 1}`));
  };
  const settled = differences.filter((own) => own.settled).length;
  const place = `${index + 1} of ${counted(differences.length, "difference")}`;
  return [
    h(
      "div.group",
      null,
      button("Previous difference", () => press("k"), { symbol: "previous", bare: true }),
      button("Next difference", () => press("j"), { symbol: "next", bare: true }),
    ),
    h(
      "div.subject",
      { role: "status" },
      h("small", null, `${place} · ${title(difference)}`),
      h("q", null, annotations[0].text.excerpt(difference)),
    ),
    adjudication &&
      h(
        "div.progress",
        null,
        h("span.count", null, `${settled} of ${differences.length} settled`),
        button("Settle the rest", () => press("r"), {
          kind: "quiet",
          disabled: settled === differences.length,
        }),
        button("Undo", () => press("z"), {
          symbol: "undo",
          bare: true,
          kind: "quiet",
          disabled: !adjudication.undo,
        }),
      ),
    h("div.sides", null, sides.map(say)),
  ];
}
