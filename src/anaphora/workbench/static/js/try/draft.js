// What Try holds, kept by the browser for this tab alone, so that a reload loses nothing.

const KEY = "try";

export function lastDraft() {
  return JSON.parse(sessionStorage.getItem(KEY)) ?? {};
}

/** Keep what `draft()` gives when the page is left. If it is too large for that, ask first. */
export function keepDraft(draft) {
  const keep = (event) => {
    try {
      sessionStorage.setItem(KEY, JSON.stringify(draft()));
    } catch {
      sessionStorage.removeItem(KEY);
      event.preventDefault();
    }
  };
  for (const type of ["beforeunload", "visibilitychange"]) addEventListener(type, keep);
}
