// Telling the user: passing messages, running jobs, and words for screen readers.

import { button, h } from "./dom.js";

const SHOWN_MS = 7000;

function show(kind, ...children) {
  const toast = h(`div.toast.${kind}`, { role: kind === "error" && "alert" }, children);
  const toasts = document.getElementById("toasts");
  for (const old of [...toasts.children]) {
    if (kind !== "job" && old.textContent === toast.textContent) old.remove();
  }
  toasts.append(toast);
  return toast;
}

/** Show a message. A warning stays until it is dismissed. */
export function notify(message, kind = "info") {
  const dismiss = () => toast.remove();
  const close = button("Dismiss", dismiss, {
    symbol: "close",
    bare: true,
    kind: "quiet",
    "data-once": true,
  });
  const toast = show(kind, h("p", null, message), close);
  if (kind !== "warning") setTimeout(dismiss, kind === "error" ? 2 * SHOWN_MS : SHOWN_MS);
}

export function report(error) {
  if (error.name !== "AbortError") notify(error.message, "error");
}

/** Run `work(signal)`. If it is slow, say so and offer to stop waiting; the page stays in use. */
export async function job(label, work) {
  const control = new AbortController();
  const cancel = button("Cancel", () => control.abort(), { kind: "quiet" });
  let toast;
  const timer = setTimeout(
    () => (toast = show("job", h("i.spinner"), h("p", null, label), cancel)),
    350,
  );
  try {
    return await work(control.signal);
  } finally {
    clearTimeout(timer);
    toast?.remove();
  }
}

export function announce(message) {
  document.getElementById("announcer").textContent = message;
}
