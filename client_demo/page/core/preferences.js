/** What this browser remembers. Where storage is blocked, it lasts as long as the page. */

import { Emitter } from "./emitter.js";
import { ROOT } from "./root.js";

/** Two sites on one host share the browser's storage. */
const PREFIX = ROOT ? `holecard:${ROOT}:` : "holecard.";
/** @type {Map<string, unknown>} */
const unsaved = new Map();
/** @type {Emitter<Record<string, any>>} */
const changes = new Emitter();

/**
 * @template Value
 * @param {string} key
 * @param {Value} fallback
 * @returns {Value}
 */
export function getPreference(key, fallback) {
  if (unsaved.has(key)) return /** @type {Value} */ (unsaved.get(key) ?? fallback);
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/**
 * @param {string} key
 * @param {unknown} value null forgets it
 */
export function setPreference(key, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
  changes.emit(key, value);
}

/** @param {string[]} kept the keys that stay */
export function forgetPreferences(kept) {
  const keys = [...unsaved.keys()];
  try {
    const stored = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    keys.push(...stored.map((key) => key.slice(PREFIX.length)));
  } catch {
    // Storage is blocked, so it holds nothing.
  }
  for (const key of keys) if (!kept.includes(key)) setPreference(key, null);
}

/**
 * False for a value that will be gone after a reload.
 * @param {string} key
 */
export function isStored(key) {
  return !unsaved.has(key);
}

/**
 * @param {string} key
 * @param {(value: any) => void} listener
 * @returns {() => void} unsubscribes
 */
export function onPreference(key, listener) {
  return changes.on(key, listener);
}

addEventListener("storage", (event) => {
  if (!event.key?.startsWith(PREFIX)) return;
  const key = event.key.slice(PREFIX.length);
  changes.emit(key, getPreference(key, null));
});
