// A text with its boundaries, mentions and entities, kept in step with the server's changes.

import { bisect, insert, position, remove } from "../lib/sorted.js";
import { Text, folded } from "./text.js";

const inTextOrder = (a, b) => a.start - b.start || b.end - a.end || a.id - b.id;
const largestFirst = (a, b) => b.mentions.length - a.mentions.length || a.id - b.id;
const FEW_CHANGES = 200;

export class Annotation {
  /** The level of the unit that each token begins. */
  boundaries = new Map();
  mentions = new Map();
  entities = new Map();
  /** The mentions in text order, and the entities by size. */
  order = [];
  ranked = [];
  /** How many mentions have a confirmed link. */
  linked = 0;
  /** What an entity is numbered and coloured by, where it is paired with one on another annotation. */
  number = (entity) => entity;
  #longest = 0;

  constructor(data) {
    this.name = data.name;
    this.text = new Text(data);
    const tables = ["boundaries", "entities", "mentions"];
    this.apply(tables.flatMap((table) => data[table].map((row) => [table, row.id, row])));
  }

  /** Take `[table, id, row]` changes. Returns the spans to redraw, or null for everything. */
  apply(changes) {
    const few = changes.length <= FEW_CHANGES;
    const dirty = [];
    const of = (wanted) => changes.filter(([table]) => table === wanted);
    for (const [, token, row] of of("boundaries")) {
      if (row) this.boundaries.set(token, row.level);
      else this.boundaries.delete(token);
      dirty.push({ ...this.text.span(token, token), token });
    }
    for (const [, id, row] of of("entities")) {
      if (row) this.entities.set(id, Object.assign(this.entities.get(id) ?? { mentions: [] }, row));
    }
    for (const [, id, row] of of("mentions")) {
      const [old, kept] = [this.mentions.get(id), row?.entity != null && row];
      this.linked += (kept?.status === "linked") - (old?.status === "linked");
      if (few && old) dirty.push(...this.#file(old, remove));
      if (few && kept) dirty.push(...this.#file(kept, insert));
      if (kept) this.mentions.set(id, kept);
      else this.mentions.delete(id);
      if (kept) this.#longest = Math.max(this.#longest, kept.end - kept.start);
    }
    for (const [, id, row] of of("entities")) if (!row) this.entities.delete(id);
    if (!few) this.#index();
    return few ? dirty : null;
  }

  #file(mention, change) {
    const entity = this.entities.get(mention.entity);
    remove(this.ranked, entity, largestFirst);
    change(this.order, mention, inTextOrder);
    change(entity.mentions, mention, inTextOrder);
    if (entity.mentions.length) insert(this.ranked, entity, largestFirst);
    // A mention looks different once it is, or is no longer, alone in its entity.
    return entity.mentions.length <= 2 ? [mention, ...entity.mentions] : [mention];
  }

  #index() {
    this.order = [...this.mentions.values()].sort(inTextOrder);
    for (const entity of this.entities.values()) entity.mentions = [];
    for (const mention of this.order) this.entityOf(mention).mentions.push(mention);
    this.ranked = [...this.entities.values()].sort(largestFirst);
  }

  entityOf(mention) {
    return this.entities.get(mention.entity);
  }

  /** The index in `order` of the first mention that starts at an offset or later. */
  #from(offset) {
    return bisect(this.order, (mention) => mention.start < offset);
  }

  at({ start, end }) {
    return this.order
      .slice(this.#from(start), this.#from(start + 1))
      .find((mention) => mention.end === end);
  }

  /** The mentions that touch a range, in text order. */
  within(start, end) {
    const near = this.order.slice(this.#from(start - this.#longest), this.#from(end + 1));
    return near.filter((m) =>
      m.start === m.end ? m.start >= start : m.start < end && m.end > start,
    );
  }

  /** The mention after or before a mention or an offset, among `mentions`. */
  beside(place, direction, mentions = this.order) {
    const mention = typeof place === "number" ? { start: place, end: Infinity, id: 0 } : place;
    const index = position(mentions, mention, inTextOrder);
    return mentions[direction < 0 ? index - 1 : index + (mentions[index] === mention)];
  }

  /** The largest entities with these words in their name, their number, or else in a mention. */
  search(query, limit) {
    const words = folded(query.trim());
    if (!words) return this.ranked.slice(0, limit);
    const named = (entity) =>
      folded(entity.name).includes(words) || `${this.number(entity.id)}` === words;
    const mentioned = (entity) =>
      entity.mentions.some((m) => folded(this.text.excerpt(m)).includes(words));
    const found = new Set();
    for (const matches of [named, mentioned]) {
      for (const entity of this.ranked)
        if (found.size < limit && matches(entity)) found.add(entity);
    }
    return [...found];
  }
}
