// The choice of engine and its knowledge sources, drawn from their own declarations.

import { button, field, h, refill, section, select, setChoices } from "../lib/dom.js";
import { among, menu } from "../project/menu.js";

// A request that names no language gets the server's own, if it has one.
const LANGUAGES = menu.language
  ? menu.languages.map(([code, name]) => [code === menu.language ? "" : code, name])
  : [["", "Detect"], ...menu.languages];
const ABOUT = {
  learned: "A neural model; the most accurate.",
  activation: "Rules: the most active entity wins.",
  similarity: "LaSIE: the most similar instance wins.",
  focus: "Focus registers, clause by clause.",
};

export class Settings {
  choice = {
    engine: menu.engine,
    language: null,
    large: null,
    scheme: menu.scheme,
    preset: null,
    settings: {},
  };
  #about = h("p.hint");
  #sources = h("div.sources");
  #engines = select([], null);
  #models = select([], null);
  #large = h(
    "p.hint",
    null,
    "Slower and more accurate. Set it up once in a terminal, with ",
    h("code", null, "anaphora setup --model large"),
    "; this page downloads nothing.",
  );
  #model = h("div.model", null, field("Model", this.#models), this.#large);

  /**
   * `onchange(name, label)` follows every change, with what changed and words for its new value.
   * `chosen` is an earlier `choice` to begin with.
   */
  constructor(onchange, chosen) {
    Object.assign(this.choice, chosen);
    const set = (name, also) => ({
      onchange: ({ target }) => {
        Object.assign(
          this.choice,
          also?.(),
          name in this.choice && { [name]: target.value || null },
        );
        this.#drawEngine();
        onchange(name, `${name} = ${target.selectedOptions[0].text}`);
      },
    });
    this.#engines.onchange = set("engine", () => ({ preset: null, settings: {} })).onchange;
    this.#models.onchange = set("model", () => ({
      large: this.#models.value === "large",
    })).onchange;
    this.offer(menu.offer);
    this.onchange = onchange;
    this.presets = select(
      [],
      null,
      set("preset", () => ({ settings: {} })),
    );
    const restore = () => {
      this.choice.settings = {};
      onchange("reset", "the reset");
    };
    this.reset = button("Reset", restore, { kind: "link" });
    this.element = h(
      "aside.panel.left",
      { "aria-label": "Settings" },
      h(
        "section.part",
        null,
        field("Engine", this.#engines),
        this.#about,
        this.#model,
        h(
          "div.pair",
          null,
          field("Language", select(LANGUAGES, this.choice.language ?? "", set("language"))),
          field("Scheme", select(menu.schemes, this.choice.scheme, set("scheme"))),
        ),
        field("Preset", this.presets),
      ),
      section(["Knowledge sources", this.reset], this.#sources),
    );
  }

  /** Offer only these engines and models. Returns whether the chosen engine had to give way. */
  offer({ engines, models }) {
    const engine = among(engines, this.choice.engine) ?? this.choice.engine;
    const replaced = engine !== this.choice.engine;
    if (replaced) Object.assign(this.choice, { engine, preset: null, settings: {} });
    // A model stays chosen only if there was a choice.
    const { large } = this.choice;
    const kept = large != null && this.#models.length !== 1;
    const model = (kept && models.find((own) => (own === "large") === large)) || models[0];
    this.choice.large = model === "large";
    setChoices(this.#engines, engines.length ? engines : [engine], engine);
    setChoices(this.#models, models, model);
    this.#drawEngine();
    return replaced;
  }

  #drawEngine() {
    this.#about.textContent = ABOUT[this.choice.engine];
    this.#model.hidden = this.choice.engine !== "learned";
    this.#large.hidden = !this.choice.large;
  }

  draw({ preset, presets, sources }) {
    setChoices(this.presets, presets, preset);
    this.reset.hidden = !Object.keys(this.choice.settings).length;
    const groups = Map.groupBy(sources, (source) => source.group);
    const drawn = [...groups].map(([group, members]) =>
      group
        ? h("fieldset", null, h("legend", null, group), members.map(this.#source))
        : members.map(this.#source),
    );
    refill(this.#sources, drawn);
  }

  #source = (source) => {
    const set = (value) => {
      this.choice.settings[source.name] = value;
      this.onchange(source.name, `${source.name} = ${value}`);
    };
    const changed = source.name in this.choice.settings;
    const name = h("span", null, source.name.replace(`${source.group}.`, ""));
    const help = source.help.split("`").map((part, n) => (n % 2 ? h("code", null, part) : part));
    return h(
      changed ? "label.source.changed" : "label.source",
      null,
      name,
      control(source, set),
      h("small", null, help),
    );
  };
}

function control({ name, behaviours, range, whole, value }, set) {
  const named = { "aria-label": name };
  if (typeof value === "boolean" && behaviours.every((own) => typeof own === "boolean")) {
    const onchange = ({ target }) => set(target.checked);
    return h("input.switch", {
      type: "checkbox",
      role: "switch",
      checked: value,
      onchange,
      ...named,
    });
  }
  const onchange = ({ target }) => target.reportValidity() && set(target.value);
  if (range && behaviours.every((own) => typeof own === "number")) {
    const [min, max] = range;
    return h("input", {
      type: "number",
      min,
      max,
      step: whole ? 1 : "any",
      value,
      required: true,
      onchange,
      ...named,
    });
  }
  return select([...new Set([...behaviours, value])], value, { onchange, ...named });
}
