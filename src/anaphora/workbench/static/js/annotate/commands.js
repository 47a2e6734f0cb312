// Everything that the annotator can do, by key. The panels' buttons press these same keys.

import { form, pick } from "../lib/dialog.js";
import { checkbox, field, h, select } from "../lib/dom.js";
import { notify } from "../lib/notify.js";
import { among, menu, offerFor } from "../project/menu.js";
import { askToExport } from "../project/project.js";
import { entityRow } from "../text/badge.js";

const LEVELS = ["sentence", "paragraph", "section"];
const DIGITS = [..."123456789"];
const SHOWN = 50;

const direction = (key) => (/Left|Up|^[kC]$/.test(key) ? -1 : 1);

/** The table of shortcuts, for the view that holds the `cursor`, `annotation` and `session`. */
export function commands(view) {
  const edit = (op, fields) => view.session.edit({ op, ...fields });

  /** A command that needs a current mention. */
  const onMention = (run) => (key) => {
    const { mention } = view.cursor;
    if (!mention) throw new Error("Go to a mention first: J and K move between them.");
    return run(mention, view.annotation.entityOf(mention), key);
  };

  const pickEntity = (title, except) =>
    pick(title, "Search by name, number or wording", (query) =>
      view.annotation
        .search(query, SHOWN)
        .filter((entity) => entity.id !== except)
        .map((entity) => ({ value: entity, content: entityRow(view.annotation, entity) })),
    );

  /** Attach the current mention, or mark the selected words and attach them. */
  async function attach(entity) {
    const { mention, span } = view.cursor;
    if (!mention) await edit("add", { ...span, entity });
    else if (entity != null) await edit("attach", { mention: mention.id, entity });
    else await edit("accept", { mentions: [mention.id] });
    view.cursor.toMention(view.annotation.mentions.get(mention?.id) ?? view.annotation.at(span));
  }

  async function markZero() {
    const start = view.annotation.text.starts[view.cursor.token];
    const zero = { start, end: start };
    if (!view.annotation.at(zero)) await edit("add", zero);
    view.cursor.toMention(view.annotation.at(zero));
  }

  async function attachRanked(key) {
    const candidate = (await view.candidates())[Number(key) - 1];
    if (candidate) await attach(candidate.entity);
  }

  async function attachSearched() {
    const entity = await pickEntity("Attach to an entity", view.cursor.mention?.entity);
    if (entity) await attach(entity.id);
  }

  async function confirm() {
    if (view.cursor.mention) await attach(view.cursor.mention.entity);
    view.cursor.stepMention(1);
  }

  async function resize(mention, span) {
    await edit("resize", { mention: mention.id, ...span });
    view.cursor.toMention(view.annotation.mentions.get(mention.id));
  }

  /** Move one edge by a word, or further if that span is another mention's. */
  function nudge(mention, _, key) {
    const { text } = view.annotation;
    const [edge, step] = { "[": [0, -1], "{": [0, 1], "]": [1, 1], "}": [1, -1] }[key];
    const tokens = text.tokens(mention);
    do {
      const next = text.step(tokens[edge], step);
      if (next === tokens[edge]) return undefined;
      tokens[edge] = next;
    } while (view.annotation.at(text.span(...tokens)));
    return tokens[0] <= tokens[1] && resize(mention, text.span(...tokens));
  }

  function resizeToSelection() {
    const { resizable, span } = view.cursor;
    if (!resizable) throw new Error("Go to a mention, then select the words that it should cover.");
    return resize(resizable, span);
  }

  /** Begin a unit at the cursor; if one begins there, leave only the smaller unit. */
  function divide(key) {
    const wanted = ".ph".indexOf(key);
    const { token } = view.cursor;
    const present = LEVELS.indexOf(view.annotation.boundaries.get(token));
    return edit("divide", {
      token,
      level: LEVELS[present >= wanted ? wanted - 1 : wanted] ?? null,
    });
  }

  async function merge(_, entity) {
    const into = await pickEntity(`Merge “${entity.name}” into`, entity.id);
    if (into) await edit("merge", { entity: entity.id, into: into.id });
  }

  function splitHere(mention, { mentions }) {
    return edit("split", {
      mentions: mentions.slice(mentions.indexOf(mention)).map(({ id }) => id),
    });
  }

  async function splitWording(mention, { mentions }) {
    const wording = (own) =>
      own.start < own.end ? view.annotation.text.excerpt(own).toLowerCase() : "∅";
    const groups = Map.groupBy(mentions, wording);
    const boxes = [...groups].map(([words, group], n) =>
      checkbox(`${words} (${group.length})`, { name: n, checked: words === wording(mention) }),
    );
    const fields = [
      h("p", null, "Move these mentions to a new entity:"),
      h("div.choices", null, boxes),
    ];
    const chosen = await form("Split by wording", fields, "Split");
    const moved = [...groups.values()].filter((_, n) => chosen?.[n]).flat();
    if (moved.length) await edit("split", { mentions: moved.map(({ id }) => id) });
  }

  async function rename(_, entity) {
    const input = h("input", {
      name: "name",
      value: entity.name,
      maxlength: 200,
      onfocus: () => input.select(),
    });
    const answer = await form(
      "Rename the entity",
      field("Name", input, "Leave it empty to follow the mentions."),
      "Rename",
    );
    if (answer) await edit("rename", { entity: entity.id, name: answer.name });
  }

  async function classify(_, entity) {
    const type = await pick("Type of the entity", "Search types", (query) =>
      [...menu.types, "none"]
        .filter((name) => name.startsWith(query.toLowerCase()))
        .map((value) => ({ value, content: value })),
    );
    if (type) await edit("classify", { entity: entity.id, type: type === "none" ? null : type });
  }

  /** The least certain link; pressed again, the next least certain. */
  function leastCertain() {
    const open = (mention) => mention?.status !== "linked" && mention?.certainty != null;
    const compare = (a, b) => a.certainty - b.certainty || a.id - b.id;
    const { mention } = view.cursor;
    const floor = open(mention) && mention.id === view.doubted && mention;
    let least;
    for (const own of view.annotation.order) {
      if (open(own) && (!floor || compare(own, floor) > 0) && (!least || compare(own, least) < 0))
        least = own;
    }
    if (!least) notify("No other link of an engine is waiting for review.");
    view.doubted = least?.id;
    view.cursor.toMention(least);
  }

  async function find() {
    const { text } = view.annotation;
    const span = await pick("Find in the text", "Words to find", (query) => {
      const items = [];
      for (const value of text.find(query)) {
        const [before, after] = [
          text.slice(value.start - 24, value.start),
          text.slice(value.end, value.end + 50),
        ];
        const content = h("bdi", null, before, h("mark", null, text.excerpt(value)), after);
        if (items.push({ value, content }) === 4 * SHOWN) break;
      }
      return items;
    });
    if (span) view.cursor.toWords(span);
  }

  async function goToEntity() {
    const entity = await pickEntity("Go to an entity");
    if (entity) view.visit(entity);
  }

  /** Undo or redo, and go to where it happened. */
  async function travel(way) {
    const changes = await view.session.change(way, {});
    const rows = changes.filter(([table, , row]) => table === "mentions" && row);
    const [, token] = changes.find(([table]) => table === "boundaries") ?? [];
    if (token) view.cursor.toToken(token);
    else if (rows.length && rows.length <= 3) {
      const [, id, row] = rows[way === "undo" ? rows.length - 1 : 0];
      view.cursor.toWords(row);
      view.cursor.toMention(view.annotation.mentions.get(id));
    }
  }

  async function resolveAgain() {
    const { language } = view.annotation.text;
    const { engines, models } = await offerFor({ language });
    if (!engines.length)
      throw new Error("No engine reads this document's language. Shift+D sets another.");
    const last = among(engines, view.choice.engine);
    const size = among(
      models,
      view.choice.large ? "large" : view.choice.large === false && "small",
    );
    const model = field(
      "Model",
      select(models, size, { name: "model" }),
      models.includes("large") && "The large one is slower and more accurate.",
    );
    model.hidden = last !== "learned";
    const onchange = ({ target }) => (model.hidden = target.value !== "learned");
    const fields = [
      h("p", null, "What you accepted, rejected, linked or named stays as it is."),
      h(
        "div.pair",
        null,
        field("Engine", select(engines, last, { name: "engine", onchange })),
        field("Scheme", select(menu.schemes, menu.scheme, { name: "scheme" })),
      ),
      model,
      checkbox("Only link the mentions that are here, and propose no others", { name: "given" }),
    ];
    const answer = await form("Resolve", fields, "Resolve");
    if (!answer) return;
    const { engine, scheme, given } = answer;
    view.resolve({ engine, scheme, large: answer.model === "large" }, Boolean(given));
  }

  return {
    Move: [
      {
        keys: ["j", "k"],
        label: "Next, previous mention",
        run: (key) => view.cursor.stepMention(direction(key)),
      },
      {
        keys: ["c", "C"],
        label: "Along the chain",
        run: onMention((_, e, key) => view.cursor.stepMention(direction(key), e.mentions)),
      },
      { keys: ["u"], label: "Least certain link", run: leastCertain },
      {
        keys: ["ArrowLeft", "ArrowRight"],
        label: "By word",
        run: (key) => view.cursor.step(direction(key)),
      },
      {
        keys: ["ArrowUp", "ArrowDown"],
        label: "By sentence",
        run: (key) => view.cursor.stepUnit(direction(key), LEVELS),
      },
      {
        keys: ["PageUp", "PageDown"],
        label: "By paragraph",
        run: (key) => view.cursor.stepUnit(direction(key), LEVELS.slice(1)),
      },
      {
        keys: ["Shift+PageUp", "Shift+PageDown"],
        shown: ["Shift+PageDown"],
        label: "By section",
        run: (key) => view.cursor.stepUnit(direction(key), LEVELS.slice(2)),
      },
      {
        keys: ["Home", "End"],
        label: "Start, end",
        run: (key) => view.cursor.toToken(key === "Home" ? 0 : view.annotation.text.size - 1),
      },
      { keys: ["f"], label: "Find words", run: find },
      { keys: ["/"], label: "Find an entity", run: goToEntity },
    ],
    "Level I: structure": [
      { keys: ["."], label: "Begin or join a sentence", run: divide },
      { keys: ["p"], label: "Begin or join a paragraph", run: divide },
      { keys: ["h"], label: "Begin or join a section", run: divide },
    ],
    "Level II: mentions": [
      {
        keys: ["Shift+ArrowLeft", "Shift+ArrowRight"],
        label: "Select words",
        run: (key) => view.cursor.extend(direction(key)),
      },
      { keys: ["m"], label: "Mark, or accept the span", run: () => attach(null) },
      { keys: ["0"], label: "Mark this verb's dropped subject", run: markZero },
      {
        keys: ["x", "Delete", "Backspace"],
        shown: ["x"],
        label: "Reject",
        run: onMention(({ id }) => edit("reject", { mention: id })),
      },
      { keys: ["[", "]"], label: "Grow at the start, end", run: onMention(nudge) },
      { keys: ["{", "}"], label: "Shrink at the start, end", run: onMention(nudge) },
      { keys: ["b"], label: "Resize to the selection", run: resizeToSelection },
    ],
    "Level III: entities": [
      { keys: ["Enter"], label: "Confirm the link, go on", run: confirm },
      { keys: DIGITS, shown: ["1–9"], label: "Attach to a candidate", run: attachRanked },
      { keys: ["a"], label: "Attach to any entity", run: attachSearched },
      { keys: ["n"], label: "Open a new entity", run: () => attach("new") },
      { keys: ["g"], label: "Merge into another", run: onMention(merge) },
      { keys: ["s"], label: "Split by wording", run: onMention(splitWording) },
      { keys: ["S"], label: "Split from here on", run: onMention(splitHere) },
      { keys: ["r"], label: "Rename", run: onMention(rename) },
      { keys: ["t"], label: "Set the type", run: onMention(classify) },
    ],
    Project: [
      { keys: ["z", "Ctrl+z"], shown: ["z"], label: "Undo", run: () => travel("undo") },
      {
        keys: ["Z", "Ctrl+Shift+z", "Ctrl+y"],
        shown: ["Z"],
        label: "Redo",
        run: () => travel("redo"),
      },
      { keys: ["R"], label: "Resolve again", run: resolveAgain },
      { keys: ["e"], label: "Export", run: () => askToExport(view.session) },
      { keys: ["i"], label: "Import", run: () => view.importFiles(), always: true },
      { keys: ["N"], label: "New text", run: () => view.addText(), always: true },
      { keys: ["L"], label: "New layer", run: () => view.addLayer() },
      { keys: ["o"], label: "Open a document", run: () => view.openDocument() },
      { keys: ["D"], label: "Document's name, language", run: () => view.describeDocument() },
    ],
  };
}
