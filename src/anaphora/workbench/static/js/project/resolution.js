// Resolutions that were asked for and are not yet in their layer. The browser remembers them, so
// that they go on after a reload.

import { menu } from "./menu.js";
import { Session } from "./session.js";

const running = new Set();

const keyOf = (layer) => `resolving:${menu.project}:${layer}`;

/** Note that a layer is to be resolved by `choice`; with `given`, over its own mentions only. */
export function planResolution(layer, choice, given = false) {
  localStorage.setItem(keyOf(layer), JSON.stringify({ choice, given, asked: Date.now() }));
}

/** A project that is made anew numbers its layers from 1 again. */
export function dropResolution(layer) {
  localStorage.removeItem(keyOf(layer));
}

export function isResolving(layer) {
  return localStorage.getItem(keyOf(layer)) != null;
}

/**
 * Run a layer's planned resolution, if it has one that this tab is not running already.
 * `adopt(proposal)` puts the answer into the layer. It is given null if another tab has done so,
 * or if a later resolution has been asked for.
 */
export async function finishResolution(layer, adopt) {
  const plan = localStorage.getItem(keyOf(layer));
  if (!plan || running.has(`${layer} ${plan}`)) return;
  const session = new Session(layer);
  const alone = async (proposal) => {
    await session.load();
    if (proposal) await session.change("adoption", { proposal });
  };
  const planned = () => localStorage.getItem(keyOf(layer)) === plan;
  running.add(`${layer} ${plan}`);
  try {
    const { choice, given } = JSON.parse(plan);
    const proposal = await session.propose(choice, given);
    await (adopt ?? alone)(planned() ? proposal : null);
    if (planned()) dropResolution(layer);
  } catch (error) {
    // A reload also looks like a server that does not answer.
    if (error.status !== 0 && planned()) dropResolution(layer);
    throw error;
  } finally {
    running.delete(`${layer} ${plan}`);
  }
}
