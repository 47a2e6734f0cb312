// What the changes of settings since the last result did.

import { counted, h, hint, section } from "../lib/dom.js";
import { verdict } from "../text/difference.js";

const SHOWN = 40;

export function drawChanges({ labels, differences, annotations }, visit) {
  const row = (difference) =>
    h(
      "button.item.change",
      { type: "button", onclick: () => visit(difference.spans[1] ?? difference) },
      h("q", null, annotations[1].text.excerpt(difference)),
      h(
        "span.move",
        null,
        verdict(annotations, difference, 0),
        "→",
        verdict(annotations, difference, 1),
      ),
    );
  const { length } = differences;
  return section(
    ["What changed", h("span.count", null, counted(length, "mention"))],
    hint(
      length ? "After " : "Nothing changed after ",
      labels.map((label, n) => [
        n > 0 && (n < labels.length - 1 ? ", " : " and "),
        h("code", null, label),
      ]),
      length > SHOWN && `; these are the first ${SHOWN}`,
    ),
    length > 0 && h("div.list.bounded", null, differences.slice(0, SHOWN).map(row)),
  );
}
