// Drawing a stretch of an annotation: paragraphs of words, with mentions as nested boxes.

import { h } from "../lib/dom.js";
import { hue } from "./badge.js";

const DEEPEST_PADDING = 3;

/** The paragraphs of the tokens `first` to `stop`. */
export function drawPage(annotation, first, stop) {
  const blocks = [];
  for (let token = first + 1, opening = first; token <= stop; token++) {
    if (token < stop && (annotation.boundaries.get(token) ?? "sentence") === "sentence") continue;
    blocks.push(drawParagraph(annotation, opening, token));
    opening = token;
  }
  return blocks;
}

function drawParagraph(annotation, first, stop) {
  const { text } = annotation;
  const { start, end } = text.span(first, stop - 1);
  const mentions = annotation.within(start, end);
  const sentences = new Set();
  const cuts = new Set(mentions.flatMap((m) => [Math.max(m.start, start), Math.min(m.end, end)]));
  for (let token = first; token < stop; token++) {
    cuts.add(text.starts[token]).add(text.ends[token]);
    if (token > first && annotation.boundaries.has(token)) sentences.add(text.starts[token]);
  }

  const paragraph = h(`p.${annotation.boundaries.get(first) ?? "sentence"}`);
  const stack = [];
  const append = (node) => (stack.at(-1)?.element ?? paragraph).append(node);
  const open = (mention) => {
    const element = box(annotation, mention);
    append(element);
    stack.push({ mention, element, height: 0 });
  };
  const close = () => {
    const { mention, element, height } = stack.pop();
    element.dataset.height = Math.min(height, DEEPEST_PADDING);
    if (stack.length) stack.at(-1).height = Math.max(stack.at(-1).height, height + 1);
    return mention;
  };

  const offsets = [...cuts].sort((a, b) => a - b);
  let waiting = 0;
  offsets.forEach((offset, index) => {
    // Where two mentions cross, the later one is closed with the earlier and opened again.
    const crossing = [];
    while (stack.some(({ mention }) => mention.end <= offset)) crossing.unshift(close());
    const next = offsets[index + 1];
    if (next) crossing.filter((mention) => mention.end > offset).forEach(open);
    if (sentences.has(offset)) append(h("i.stop"));
    for (; mentions[waiting]?.start <= offset; waiting++) {
      open(mentions[waiting]);
      if (mentions[waiting].end === offset) close();
    }
    if (next)
      append(h("span", { "data-start": offset, "data-end": next }, text.slice(offset, next)));
  });
  while (stack.length) close();
  return paragraph;
}

function box(annotation, mention) {
  const number = annotation.number(mention.entity);
  const alone = annotation.entityOf(mention).mentions.length === 1;
  return h(`span.mention.${mention.status}${alone ? ".alone" : ""}`, {
    "data-mention": mention.id,
    "data-entity": mention.entity,
    "data-number": number,
    "--hue": hue(number),
  });
}
