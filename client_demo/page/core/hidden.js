/** The people whose chat or name I have chosen not to see. Only this browser knows. */

/** @import { Player } from "./protocol.d.ts" */

import { getPreference, onPreference, setPreference } from "./preferences.js";

/**
 * @typedef {"chat" | "name"} Part
 * @typedef {{ player: Player, chat?: boolean, name?: boolean }} Hidden
 */

/** @type {Map<string, Hidden>} A copy, since every name on every frame asks. */
let hidden = read();

onHiding(() => {
  hidden = read();
});

function read() {
  const stored = getPreference("hidden", /** @type {Hidden[]} */ ([]));
  return new Map(stored.map((each) => [each.player.id, each]));
}

export function hiddenPeople() {
  return [...hidden.values()];
}

/**
 * @param {string} player
 * @param {Part} part
 */
export function isHidden(player, part) {
  return hidden.get(player)?.[part] ?? false;
}

/**
 * @param {Player} player
 * @param {{ [Each in Part]?: boolean }} parts
 */
export function hide({ id, name }, parts) {
  const changed = new Map(hidden).set(id, { ...hidden.get(id), ...parts, player: { id, name } });
  const kept = [...changed.values()].filter((each) => each.chat || each.name);
  setPreference("hidden", kept.length ? kept : null);
}

/**
 * @param {() => void} listener for a change in any tab
 * @returns {() => void} unsubscribes
 */
export function onHiding(listener) {
  return onPreference("hidden", listener);
}
