// Why a mention went where it did, as the engine recorded it.

import { h, hint, percent, section } from "../lib/dom.js";
import { entityLabel } from "../text/badge.js";

const SHOWN = 8;

/** `decision` is the error, if it could not be fetched. */
export function drawWhy(annotation, mention, decision, visit) {
  if (!mention)
    return section("Why", hint("Click a mention, or step with J and K, to see why it was linked."));
  const quote = h("p.quote", null, annotation.text.excerpt(mention, 90));
  if (decision instanceof Error) return section("Why", quote, h("p.fault", null, decision.message));
  if (!decision)
    return section("Why", quote, hint("The engine recorded no decision for this mention."));
  const { why, rule, measure, candidates } = decision;
  const most =
    measure === "probability" ? 1 : Math.max(...candidates.map(({ score }) => score ?? 0)) || 1;
  const figure = measure === "probability" ? percent : (score) => `${+score.toPrecision(3)}`;

  const row = ({ entity: id, antecedent: [start, end], score, veto, reason, won }) => {
    const entity = annotation.entities.get(id);
    const antecedent = annotation.text.excerpt({ start, end });
    const verdict = veto
      ? h("span.veto", { title: veto }, `✕ ${reason}`)
      : won && h("span.won", null, "✓ chosen");
    return h(
      veto ? "button.item.rival.vetoed" : "button.item.rival",
      { type: "button", onclick: () => visit({ start, end }), title: `Go to “${antecedent}”` },
      entity ? entityLabel(annotation, entity) : h("bdi", null, antecedent),
      h("span.count", null, score == null ? "" : figure(score)),
      score != null && h("i.bar", { "--share": Math.max(0, score / most) }),
      verdict,
    );
  };
  const rest = candidates.slice(SHOWN);
  return section(
    "Why",
    quote,
    h("p.why", null, why),
    h(
      "p.outcome",
      null,
      h("span", null, "Entity"),
      entityLabel(annotation, annotation.entityOf(mention)),
    ),
    h("p.outcome", null, h("span", null, "Rule"), h("code", null, rule)),
    candidates.length > 0 && h("h3", null, "Candidates", h("span.count", null, measure)),
    h("div.list", null, candidates.slice(0, SHOWN).map(row)),
    rest.length > 0 &&
      h(
        "details",
        null,
        h("summary", null, `${rest.length} more`),
        h("div.list", null, rest.map(row)),
      ),
  );
}
