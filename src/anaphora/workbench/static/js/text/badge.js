// An entity's number and colour. The number is always there: colour is never the only cue.

import { figure, h } from "../lib/dom.js";

const HUES = [262, 45, 155, 345, 215, 90, 305, 20, 185, 125];

export function hue(number) {
  return HUES[(number - 1) % HUES.length];
}

export function badge(annotation, entity) {
  const number = annotation.number(entity.id);
  return h(
    entity.mentions.length > 1 ? "span.badge" : "span.badge.alone",
    { "--hue": hue(number) },
    `${number}`,
  );
}

/** An entity's badge and name. */
export function entityLabel(annotation, entity) {
  return h(
    "span.entity",
    null,
    badge(annotation, entity),
    h("bdi", { title: entity.name }, entity.name || "∅"),
  );
}

/** A row of a list: an entity's badge, its name and how often it is mentioned. */
export function entityRow(annotation, entity) {
  return [entityLabel(annotation, entity), h("span.count", null, figure(entity.mentions.length))];
}
