/** Loads a language's catalogue, and tells the screens to draw themselves again when it changes. */

import { setCatalogue } from "../text/text.js";
import { Emitter } from "./emitter.js";
import { setPreference } from "./preferences.js";
import { localeFor } from "./preferred-language.js";

/** @type {Emitter<{ switched: null }>} */
const changes = new Emitter();
/** @type {Map<string, () => unknown>} */
const readers = new Map();
/** @type {Map<string, any>} */
const carried = new Map();

/**
 * If it rejects, the page is as it was.
 * @param {string} code
 */
export async function loadLanguage(code) {
  const response = await fetch(new URL(`${code}.json`, import.meta.url));
  setCatalogue(await response.json(), localeFor(code));
  document.documentElement.lang = code;
}

/**
 * The connection stays, so the table sees nothing of it.
 * @param {string} code
 */
export async function switchLanguage(code) {
  await loadLanguage(code);
  setPreference("language", code);
  for (const [name, read] of readers) carried.set(name, read());
  changes.emit("switched", null);
}

/**
 * @param {() => void} redraw
 * @returns {() => void} unsubscribes
 */
export function onLanguage(redraw) {
  return changes.on("switched", redraw);
}

/**
 * For what only the page knows, such as a half-typed line: hands it from the element that a switch
 * of language takes away to the one that takes its place.
 * @template Value
 * @param {string} name
 * @param {Element} element
 * @param {() => Value} read
 * @returns {Value | null} what the one before read
 */
export function carriedOver(name, element, read) {
  const value = carried.get(name) ?? null;
  carried.delete(name);
  readers.set(name, () => (element.isConnected ? read() : null));
  return value;
}
