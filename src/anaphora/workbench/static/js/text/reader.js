// A scrolling view of an annotation. Only the pages near the window are drawn, so that a novel costs
// what a short text does.

import { counted, h } from "../lib/dom.js";
import { bisect } from "../lib/sorted.js";
import { drawPage } from "./draw.js";

/** Tokens: a page ends at the next paragraph, or failing that at the next sentence, or anywhere. */
const PAGE = { section: 0, paragraph: 200, sentence: 900, none: 1500 };
const PIXELS_PER_TOKEN = 3;
/** Pixels. */
const NEAR = 500;

export class Reader {
  #pages = [];
  #drawn = new Set();
  #pageOf = new WeakMap();
  #observer;
  #marks = {};
  #hovered = null;

  /** `onmention(mention)` follows a click on one, `onwords(span)` a selection or another click. */
  constructor(label, { onmention, onwords, onhover }) {
    this.column = h("div.column");
    this.element = h(
      "div.reader",
      { tabindex: 0, role: "application", "aria-label": label },
      this.column,
    );
    this.#observer = new IntersectionObserver((entries) => this.#scrolled(entries), {
      root: this.element,
      rootMargin: `${NEAR}px 0px`,
    });
    const hover = (event) => {
      const box = event.type === "mousemove" && event.target.closest(".mention");
      const entity = box ? this.annotation.entities.get(Number(box.dataset.entity)) : null;
      if (entity) box.title = `${entity.name} · ${counted(entity.mentions.length, "mention")}`;
      this.hover(entity?.id);
      onhover?.(entity?.id);
    };
    this.column.addEventListener("mousemove", hover);
    this.column.addEventListener("mouseleave", hover);
    this.element.addEventListener("mouseup", (event) => {
      const [selected, box] = [this.#selected(), event.target.closest(".mention")];
      const word = event.target.closest("[data-start]");
      if (selected) onwords?.(selected);
      else if (box) onmention(this.annotation.mentions.get(Number(box.dataset.mention)));
      else if (word) onwords?.(spanOf(word));
    });
  }

  /** Show an annotation; with `keep`, at the same place in the text as the last one. */
  show(annotation, keep = false) {
    const top = keep ? this.top : 0;
    this.annotation = annotation;
    this.column.lang = annotation.text.language;
    this.#observer.disconnect();
    this.#drawn.clear();
    this.#pages = [];
    const { size } = annotation.text;
    for (let token = 1, first = 0; token <= size; token++) {
      if (token < size && token - first < PAGE[annotation.boundaries.get(token) ?? "none"])
        continue;
      const element = h("div.page", {
        "--height": `${Math.round((token - first) * PIXELS_PER_TOKEN)}px`,
      });
      this.#pages.push({ first, stop: token, element, ...annotation.text.span(first, token - 1) });
      this.#pageOf.set(element, this.#pages.at(-1));
      this.#observer.observe(element);
      first = token;
    }
    this.column.replaceChildren(...this.#pages.map((page) => page.element));
    this.top = top;
  }

  /** Redraw after `Annotation.apply`. */
  update(dirty) {
    const moved = ({ token, start }) => token && this.#pages[this.#indexAt(start)].first === token;
    if (!dirty || dirty.some(moved)) return this.show(this.annotation, true);
    for (const page of this.#drawn) {
      if (dirty.some(({ start, end }) => start <= page.end && end >= page.start)) this.#draw(page);
    }
  }

  /** Mark a `mention`, some `words`, a longer `passage`, and the spans that `differ`. */
  mark(marks) {
    if (marks.mention !== this.#marks.mention) this.#hovered = null;
    this.#marks = { ...marks };
    this.#drawn.forEach((page) => this.#paint(page));
  }

  /** Light up an entity's whole chain. */
  hover(entity = null) {
    if (entity === this.#hovered) return;
    this.#hovered = entity;
    this.mark(this.#marks);
  }

  /** Scroll so that an offset is in sight. */
  reveal(offset) {
    const index = this.#indexAt(offset);
    const page = this.#pages[index];
    // The pages above it get their true height first, or they would push it out of sight again.
    const near = this.#drawn.has(page) ? [] : this.#pages.slice(Math.max(0, index - 2), index + 1);
    near.forEach((own) => this.#draw(own));
    const pieces = [...page.element.querySelectorAll("[data-start]")];
    const piece = pieces.find((own) => spanOf(own).end > offset) ?? page.element;
    const [box, frame] = [piece.getBoundingClientRect(), this.element.getBoundingClientRect()];
    if (box.top < frame.top + 24 || box.bottom > frame.bottom - 48) {
      this.element.scrollTop += box.top - frame.top - frame.height / 3;
    }
  }

  /** About where in the text the top of the window is. */
  get top() {
    const y = this.element.scrollTop;
    const page =
      this.#pages[
        bisect(this.#pages, ({ element }) => element.offsetTop + element.offsetHeight <= y)
      ];
    if (!page || !y) return 0;
    return (
      page.start +
      ((y - page.element.offsetTop) / page.element.offsetHeight) * (page.end - page.start)
    );
  }

  set top(offset) {
    const page = this.#pages[this.#indexAt(offset)];
    if (!this.#drawn.has(page)) this.#draw(page);
    const share = (offset - page.start) / (page.end - page.start || 1);
    this.element.scrollTop = offset && page.element.offsetTop + share * page.element.offsetHeight;
  }

  #indexAt(offset) {
    return Math.max(0, bisect(this.#pages, (page) => page.start <= offset) - 1);
  }

  /** Draw the pages that have come near the window, and empty those that are far from it. */
  #scrolled(entries) {
    for (const { target, isIntersecting } of entries) {
      const page = this.#pageOf.get(target);
      if (isIntersecting && target.isConnected && !this.#drawn.has(page)) this.#draw(page);
    }
    const { scrollTop, clientHeight } = this.element;
    for (const page of this.#drawn) {
      const { offsetTop, offsetHeight } = page.element;
      if (
        Math.max(offsetTop - scrollTop - clientHeight, scrollTop - offsetTop - offsetHeight) <
        2 * NEAR
      )
        continue;
      page.element.style.setProperty(
        "--height",
        `${page.element.getBoundingClientRect().height}px`,
      );
      page.element.replaceChildren();
      this.#drawn.delete(page);
    }
  }

  #draw(page) {
    const { element } = page;
    const [before, y, blank] = [
      element.offsetHeight,
      this.element.scrollTop,
      !this.#drawn.has(page),
    ];
    element.replaceChildren(...drawPage(this.annotation, page.first, page.stop));
    this.#drawn.add(page);
    this.#paint(page);
    // A page above the window that changes its height must not move what is being read.
    if (element.offsetTop + (blank ? 1 : before) <= y)
      this.element.scrollTop = y + element.offsetHeight - before;
  }

  #paint({ element }) {
    const { mention, words, passage, differs } = this.#marks;
    const lit = this.#hovered ?? mention?.entity;
    for (const box of element.querySelectorAll(".mention")) {
      const own = this.annotation.mentions.get(Number(box.dataset.mention));
      box.classList.toggle("current", Boolean(own) && own.id === mention?.id);
      box.classList.toggle("lit", Boolean(own) && own.entity === lit);
      box.classList.toggle("differs", Boolean(own && differs?.has(spanKey(own))));
    }
    for (const piece of element.querySelectorAll("[data-start]")) {
      const { start, end } = spanOf(piece);
      piece.classList.toggle("selected", start < words?.end && end > words?.start);
      piece.classList.toggle("passage", start < passage?.end && end > passage?.start);
    }
  }

  /** The words under the browser's own selection, whole. */
  #selected() {
    const selection = getSelection();
    if (selection.isCollapsed || !this.column.contains(selection.anchorNode)) return null;
    const range = selection.getRangeAt(0);
    const covers = (piece) => {
      const node = piece.firstChild;
      if (!range.intersectsNode(node) || !node.data.trim()) return false;
      const after = range.startContainer === node && range.startOffset === node.length;
      return !after && !(range.endContainer === node && range.endOffset === 0);
    };
    const pieces = [...this.column.querySelectorAll("[data-start]")].filter(covers);
    return pieces.length
      ? { start: spanOf(pieces[0]).start, end: spanOf(pieces.at(-1)).end }
      : null;
  }
}

export function spanKey({ start, end }) {
  return `${start}:${end}`;
}

function spanOf({ dataset }) {
  return { start: Number(dataset.start), end: Number(dataset.end) };
}
