// Requests to the server.

import { notify } from "./notify.js";

/** The server's refusal; its status is 0 if there was no answer. */
export class Refusal extends Error {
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
    throw new Refusal(0, "The server does not answer. Check that the workbench is still running.");
  }
  for (const warning of JSON.parse(response.headers.get("Anaphora-Warnings") ?? "[]")) {
    notify(warning, "warning");
  }
  if (response.ok) return response;
  const { detail } = await response
    .json()
    .catch(() => ({ detail: "The server failed; see its terminal." }));
  throw new Refusal(response.status, detail[0].toUpperCase() + detail.slice(1));
}

export function address(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value != null);
  return `/ui/${path}${given.length ? `?${new URLSearchParams(given)}` : ""}`;
}

export async function get(path, query) {
  return (await send("GET", address(path, query))).json();
}

export async function post(path, body, signal) {
  return (await send("POST", address(path), body, signal)).json();
}

/** Wrap requests so that an answer is dropped once a later one has been asked for. */
export function latestOnly() {
  let turn = 0;
  return async (request) => {
    const mine = ++turn;
    const answer = await request;
    if (mine !== turn) throw new DOMException("superseded", "AbortError");
    return answer;
  };
}
