// The page: one view at a time, named in the address as `#view/argument`.

import { AnnotateView } from "./annotate/view.js";
import { EvaluateView } from "./evaluate/view.js";
import { guardClicks } from "./lib/clicks.js";
import { button, fill, h } from "./lib/dom.js";
import { commandFor, shortcut, showHelp } from "./lib/keys.js";
import { report } from "./lib/notify.js";
import { menu } from "./project/menu.js";
import { ApiView } from "./serve/view.js";
import { TryView } from "./try/view.js";

const VIEWS = { try: TryView, annotate: AnnotateView, evaluate: EvaluateView, api: ApiView };
const opened = {};
let current;

const everywhere = [
  {
    keys: ["?"],
    label: "Show these keys",
    run: () => showHelp({ ...current.commands, Everywhere: everywhere }),
  },
  {
    keys: ["v"],
    label: "Go to the tabs",
    run: () => document.querySelector("nav [aria-current]").focus(),
  },
];

function go(hash) {
  history.pushState(null, "", `#${hash}`);
  route();
}

function route() {
  const [wanted, argument] = location.hash.slice(1).split("/");
  const name = Object.hasOwn(VIEWS, wanted) ? wanted : menu.has_documents ? "annotate" : "try";
  current = opened[name] ??= new VIEWS[name](go);
  if (!current.element.isConnected) document.getElementById("views").append(current.element);
  for (const view of Object.values(opened)) view.element.hidden = view !== current;
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
    if (link.ariaCurrent) document.title = `${link.textContent} · anaphora workbench`;
  }
  current.show(argument);
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const dark = dataset.theme
    ? dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = dark ? "light" : "dark";
  localStorage.setItem("theme", dataset.theme);
}

addEventListener("keydown", (event) => {
  const key = shortcut(event);
  const shared = commandFor({ everywhere }, key);
  if (commandFor(current.commands, key)) current.press(key, true);
  // A command that is still waiting may open a dialog, for which this key is then meant.
  else if (key && current.queue?.busy) current.queue.add(() => void shared?.run(), { key });
  else shared?.run();
  if (shared || commandFor(current.commands, key)) event.preventDefault();
});
guardClicks();
document.querySelector("nav").addEventListener("click", ({ target }) => {
  target.blur();
  if (target.hash === location.hash) route();
});
addEventListener("hashchange", () => route());
addEventListener("unhandledrejection", (event) => {
  if (event.reason.name === "AbortError" || "status" in event.reason) event.preventDefault();
  report(event.reason);
});

document.documentElement.dataset.theme = localStorage.getItem("theme") ?? "";
fill(
  document.getElementById("tools"),
  h("span.project", { title: menu.project }, menu.project.split(/[\\/]/).at(-1)),
  button("Switch between light and dark", switchTheme, {
    symbol: "theme",
    bare: true,
    kind: "quiet",
  }),
  button("Shortcuts", everywhere[0].run, {
    kind: "quiet",
    symbol: "keys",
    key: "?",
    "aria-label": "Shortcuts",
  }),
);
route();
