// The project's documents and layers, and the dialogs that add, choose and export them.

import { address, get, remove, send, store } from "../lib/api.js";
import { form, pick } from "../lib/dialog.js";
import { checkbox, counted, field, h, select, setChoices } from "../lib/dom.js";
import { download, uploads } from "../lib/files.js";
import { notify } from "../lib/notify.js";
import { folded } from "../text/text.js";
import { among, menu, offerFor, offersWhileTyping } from "./menu.js";
import { dropResolution, planResolution } from "./resolution.js";

const LAYER_HINT = "One annotation of the text: a key, an annotator's or an engine's.";

export const project = {
  documents: [],

  async refresh() {
    this.documents = await get("documents");
  },

  documentOf(layer) {
    return this.documents.find((document) => document.layers.some(({ id }) => id === layer));
  },

  /** The layer that was last open, if it is still there, or else the first. */
  get lastLayer() {
    const last = Number(localStorage.getItem(`layer:${menu.project}`));
    return this.documentOf(last) ? last : this.documents[0]?.layers[0].id;
  },

  set lastLayer(layer) {
    localStorage.setItem(`layer:${menu.project}`, layer);
  },
};

export function layerChoices(document) {
  return document.layers.map(({ id, name }) => [id, name]);
}

export function layerName(value) {
  return h("input", {
    name: "layer",
    value,
    required: true,
    maxlength: 80,
    onfocus: (e) => e.target.select(),
  });
}

export function unusedName(document, wanted) {
  let name = wanted;
  for (let n = 2; document.layers.some((layer) => layer.name === name); n++)
    name = `${wanted}-${n}`;
  return name;
}

export function pickDocument() {
  return pick("Open a document", "Search documents", (query) =>
    project.documents
      .filter(({ name }) => folded(name).includes(folded(query)))
      .slice(0, 200)
      .map((value) => ({
        value,
        content: [
          h("bdi", null, value.name),
          h(
            "span.count",
            null,
            `${counted(value.size, "token")} · ${counted(value.layers.length, "layer")}`,
          ),
        ],
      })),
  );
}

/** What a new layer can start from, given the engines and models on offer. */
function starts({ engines, models }) {
  const large = models.indexOf("large") > 0;
  const others = engines.flatMap((engine) => [
    [engine, `The ${engine} engine`],
    ...(large && engine === "learned" ? [["large", "The learned engine, large model"]] : []),
  ]);
  return [...others, ["", "Nothing"]];
}

/** Have a new layer filled by the engine that was chosen among `starts`, if one was. */
function start(layer, chosen, { models }) {
  const large = chosen === "large" || models[0] === "large";
  if (chosen) planResolution(layer, { engine: chosen === "large" ? "learned" : chosen, large });
  else dropResolution(layer);
  return layer;
}

/** Ask for a text, and the engine to start from. Resolves to its layer. */
export function askForText() {
  const engines = select(starts(menu.offer), menu.engine, { name: "engine" });
  const narrow = (offer) => {
    const values = starts(offer).map(([value]) => value);
    setChoices(engines, starts(offer), among(values, engines.value));
    return offer;
  };
  const typed = offersWhileTyping(narrow);
  const oninput = ({ target }) => typed(() => ({ text: target.value }));
  const fields = [
    field("Text", h("textarea.prose", { name: "text", rows: 8, required: true, oninput })),
    h(
      "div.pair",
      null,
      field("Name", h("input", { name: "name", placeholder: "Its first words", maxlength: 200 })),
      field("Start from", engines),
    ),
  ];
  return form("New text", fields, "Create", async ({ text, name }) => {
    const offer = narrow(await offerFor({ text }));
    const chosen = engines.value;
    return start(await store("documents", { text, name }), chosen, offer);
  });
}

/** Ask for a document's name and language, and store them. */
export function askToDescribe({ id, name, language }) {
  const input = h("input", {
    name: "name",
    value: name,
    required: true,
    maxlength: 200,
    onfocus: () => input.select(),
  });
  const known = menu.languages.some(([code]) => code === language);
  const languages = known ? menu.languages : [...menu.languages, language];
  const fields = [
    field("Name", input, "Exports and the command line know it by this name."),
    field(
      "Language",
      select(languages, language, { name: "language" }),
      "Engines and scores read it in this language. Its mentions stay as they are.",
    ),
  ];
  return form("This document", fields, "Save", async (values) => {
    await send("PUT", address(`documents/${id}`), values);
  });
}

export function askToDelete({ id, name, layers }) {
  const names = layers.map((layer) => layer.name).join(", ");
  const text = `“${name}” will be deleted with its ${counted(layers.length, "layer")} (${names}) and all their history. This cannot be undone.`;
  const submit = () => remove(`documents/${id}`, { layers: layers.length });
  return form("Delete this document?", h("p", null, text), "Delete", submit, "danger");
}

/** Import files, which are asked for unless they were dropped. Resolves to the new layers. */
export function askForFiles(dropped, role = null) {
  const chooser = h("input", { type: "file", multiple: true, required: true });
  if (dropped) {
    const transfer = new DataTransfer();
    dropped.forEach((file) => transfer.items.add(file));
    chooser.files = transfer.files;
  }
  const fields = [
    field(
      "Files",
      chooser,
      `${[...menu.imports, ...menu.markups.map(({ title }) => title)].join(", ")}, or a zip archive of these.`,
    ),
    field(
      "Layer",
      layerName(role ?? "key"),
      "A text that is already here gains a layer. Nothing is overwritten.",
    ),
    checkbox("Treat the annotation as proposals to review", { name: "proposed" }),
  ];
  return form("Import", fields, "Import", async ({ layer: name, proposed }) => {
    const files = await uploads([...chooser.files]);
    const body = { files, layer: name, proposed: Boolean(proposed), role };
    const layers = await store("imports", body);
    layers.forEach(dropResolution);
    notify(`Imported ${counted(layers.length, "document")}.`);
    return layers;
  });
}

/** Add a layer beside `layer`, from an engine, from nothing or as a copy. Resolves to it. */
export async function askForLayer(layer, wanted) {
  const document = project.documentOf(layer);
  const offer = await offerFor({ language: document.language });
  const copies = document.layers.map(({ id, name }) => [id, `A copy of ${name}`]);
  const choices = [...starts(offer), ...copies];
  const engine = among(offer.engines, menu.engine) ?? "";
  const fields = [
    field("Name", layerName(unusedName(document, wanted)), LAYER_HINT),
    field("Start from", select(choices, engine, { name: "chosen" })),
  ];
  return form("New layer", fields, "Create", async ({ layer: name, chosen }) => {
    const copy = /^\d+$/.test(chosen);
    const source = copy ? Number(chosen) : layer;
    const added = await store("layers", { name, source, copy_annotation: copy });
    return start(added, copy ? "" : chosen, offer);
  });
}

/** Export the layer of a `Session`, but never another state of it than the page shows. */
export function askToExport(session) {
  const last = localStorage.getItem("format") ?? "json";
  const fields = [
    field(
      "Format",
      select(menu.formats, last, { name: "format" }),
      "All mentions that were not rejected are written.",
    ),
    project.documents.length > 1 &&
      checkbox("Every document that has a layer of this name", { name: "all" }),
  ];
  return form("Export", fields, "Download", async ({ format, all }) => {
    localStorage.setItem("format", format);
    const query = { format, everywhere: Boolean(all), revision: session.revision };
    try {
      await download(await send("GET", address(`layers/${session.layer}/export`, query)));
    } catch (error) {
      if (error.status !== 409) throw error;
      await session.load();
      throw new Error(
        "Another tab or person has changed this layer, so nothing was exported. The page now shows its latest state: download again to export that.",
      );
    }
  });
}
