// What the server offers, and which of its engines and models a text's language has.

import { get, latestOnly, post } from "../lib/api.js";

/** Formats, schemes, languages, the server's defaults and the project's name. */
export const menu = await get("menu");

/** Characters of a text from which its language is told. */
const SAMPLE = 20_000;
const TYPING_MS = 300;

/** The `engines` for a `language`, or else for that of a `text`, and the learned one's `models`. */
export function offerFor({ language, text }) {
  return post("offer", { language, text: text?.slice(0, SAMPLE).toWellFormed() });
}

/** A function to call as a text is typed; `take(offer)` follows once the typing has paused. */
export function offersWhileTyping(take) {
  const latest = latestOnly();
  let timer;
  return (subject) => {
    clearTimeout(timer);
    latest().catch(() => {});
    // An offer that fails leaves the last one, and the server still refuses what it lacks.
    timer = setTimeout(() => latest(offerFor(subject())).then(take, () => {}), TYPING_MS);
  };
}

/** `wanted` if it is among some names, or else the first of them. */
export function among(names, wanted) {
  return names.includes(wanted) ? wanted : names[0];
}
