// Requests to the server.

import { inPageTerms } from "./advice.js";
import { notify } from "./notify.js";

const SILENT = "The server does not answer. Check that the workbench is still running.";
const missingWatchers = [];

/** The server's refusal; its status is 0 if there was no answer. */
export class Refusal extends Error {
  name = "Refusal";

  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

export async function send(method, path, body, signal) {
  let response;
  try {
    const headers = { "Content-Type": "application/json" };
    response = await fetch(path, { method, headers, body: body && JSON.stringify(body), signal });
  } catch (error) {
    if (error.name === "AbortError") throw error;
    throw new Refusal(0, SILENT);
  }
  // The API tab shows what a program would get.
  const worded = (text) => (path.startsWith("/ui/") ? inPageTerms(text) : text);
  for (const warning of JSON.parse(response.headers.get("Anaphora-Warnings") ?? "[]")) {
    notify(worded(warning), "warning");
  }
  if (response.ok) return response;
  const { detail } = await response
    .json()
    .catch(() => ({ detail: "The server failed; see its terminal." }));
  // A message may open with the name of a file, which keeps its case.
  const message = detail.replace(/^[a-z](?=[a-z]*[ ,])(?![^:]*\.\w+[:,])/, (c) => c.toUpperCase());
  if (response.status === 404) missingWatchers.forEach((listener) => listener(path));
  throw new Refusal(response.status, worded(message));
}

/** Call `listener(path)` whenever the server no longer has what some request asked for. */
export function watchMissing(listener) {
  missingWatchers.push(listener);
}

export function address(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value != null);
  return `/ui/${path}${given.length ? `?${new URLSearchParams(given)}` : ""}`;
}

/** The body of an answer, which may break off too. */
function read(response) {
  return response.json().catch((error) => {
    throw error.name === "AbortError" ? error : new Refusal(0, SILENT);
  });
}

export async function get(path, query) {
  return read(await send("GET", address(path, query)));
}

export async function post(path, body, signal) {
  return read(await send("POST", address(path), body, signal));
}

let unconfirmed = {};

/** Post a change. Sent again after a failure, it has the same receipt, and so is made only once. */
export async function store(path, body) {
  const request = path + JSON.stringify(body);
  const fresh = () => crypto.getRandomValues(new Uint32Array(4)).join("-").padEnd(16, "-");
  if (unconfirmed.request !== request) unconfirmed = { request, receipt: fresh() };
  const { receipt } = unconfirmed;
  try {
    const answer = await post(path, { ...body, receipt });
    if (unconfirmed.receipt === receipt) unconfirmed = {};
    return answer;
  } catch (error) {
    throw Object.assign(error, { receipt });
  }
}

/** Delete something. That it is gone already, as after a lost answer, is no failure. */
export async function remove(path, query) {
  await send("DELETE", address(path, query)).catch((error) => {
    if (error.status !== 404) throw error;
  });
}

/** Wrap requests so that an answer or a failure is dropped once a later one has been asked for. */
export function latestOnly() {
  let turn = 0;
  return async (request) => {
    const mine = ++turn;
    await Promise.allSettled([request]);
    if (mine !== turn) throw new DOMException("superseded", "AbortError");
    return request;
  };
}
