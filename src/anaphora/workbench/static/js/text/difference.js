// Differences between two annotations of one text, as the server lists them.

import { h } from "../lib/dom.js";
import { entityLabel } from "./badge.js";

export function asDifferences(rows) {
  return rows.map(([start, end, ...entities]) => ({ start, end, entities }));
}

/** Number an annotation's entities like their `partners` on another, and the rest after all of those. */
export function numberLike(annotation, other, partners) {
  const numbers = new Map(
    Object.entries(partners).map(([own, partner]) => [Number(own), other.number(partner)]),
  );
  let last = other.ranked.reduce((most, { id }) => Math.max(most, other.number(id)), 0);
  for (const id of annotation.entities.keys()) if (!numbers.has(id)) numbers.set(id, ++last);
  annotation.number = (entity) => numbers.get(entity);
}

/** What one side says of a span. */
export function verdict(annotation, entity) {
  return entity == null
    ? h("span.absent", null, "no mention")
    : entityLabel(annotation, annotation.entities.get(entity));
}
