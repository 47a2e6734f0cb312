// Differences between two annotations of one text, as the server lists them.

import { h } from "../lib/dom.js";
import { entityLabel } from "./badge.js";

/** Characters shown on either side of a mention, to tell it from others of the same wording. */
const CONTEXT = 16;

/** A difference lies at its left span, or else at its right one. */
export function asDifference([kind, pairs, entities]) {
  const spans = pairs.map((pair) => pair && { start: pair[0], end: pair[1] });
  return { ...(spans[0] ?? spans[1]), kind, spans, entities };
}

/** Number an annotation's entities like their `partners` in another, and the rest after those. */
export function numberLike(annotation, other, partners) {
  const numbers = new Map(
    Object.entries(partners).map(([own, partner]) => [Number(own), other.number(partner)]),
  );
  let last = other.ranked.reduce((most, { id }) => Math.max(most, other.number(id)), 0);
  for (const id of annotation.entities.keys()) if (!numbers.has(id)) numbers.set(id, ++last);
  annotation.number = (entity) => numbers.get(entity);
}

/** What side `n` of two `annotations` says of a difference. */
export function verdict(annotations, { kind, spans, entities }, n) {
  const annotation = annotations[n];
  if (entities[n] == null) return h("span.absent", null, "no mention");
  if (kind === "span") return h("q.span", null, annotation.text.excerpt(spans[n]));
  return entityLabel(annotation, annotation.entities.get(entities[n]));
}

/** What sets that side's answer apart, where the entity's name may not. */
export function contrast(annotations, difference, n) {
  const { kind, spans, entities } = difference;
  if (kind === "label") return annotations[n].entities.get(entities[n]).type ?? "no type";
  if (kind === "span") return edges(annotations[n].text, spans[n], spans[1 - n]);
  if (kind !== "entity") return null;
  const [own, other] = [n, 1 - n].map((side) => companion(annotations, difference, side));
  if (own) return ["Linked to: ", inContext(annotations[n].text, own)];
  if (annotations[n].entities.get(entities[n]).mentions.length === 1) return "Linked to nothing";
  return other && ["Not linked to: ", inContext(annotations[n].text, other)];
}

/** The words that one span has beyond another, or else those that it lacks. */
function edges(text, own, other) {
  const beyond = (a, b) =>
    [
      { start: a.start, end: b.start },
      { start: b.end, end: a.end },
    ]
      .filter(({ start, end }) => start < end)
      .map((span) => `“${text.excerpt(span, 30).trim()}”`)
      .join(" and ");
  return beyond(own, other) ? `with ${beyond(own, other)}` : `without ${beyond(other, own)}`;
}

/** The nearest mention that only this side puts with the disputed one; an earlier one if it can. */
function companion(annotations, { spans, entities }, n) {
  const { start, end } = spans[n];
  const only = annotations[n].entities
    .get(entities[n])
    .mentions.filter((mention) => mention.start !== start || mention.end !== end)
    .filter((mention) => annotations[1 - n].at(mention)?.entity !== entities[1 - n]);
  return only.findLast((mention) => mention.start < start) ?? only[0];
}

function inContext(text, span) {
  const before = text.slice(span.start - CONTEXT, span.start);
  const after = text.slice(span.end, span.end + CONTEXT);
  return h(
    "bdi",
    null,
    span.start > CONTEXT ? before.replace(/^\S*\s?/, "…") : before,
    h("mark", null, span.start < span.end ? text.excerpt(span, 40) : "∅ "),
    span.end + CONTEXT < text.length ? after.replace(/[.,;:]*\s?\S*$/, "…") : after,
  );
}
