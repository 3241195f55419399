/** Which language to show. The scripts that run before the bundle ask too. */

import { LANGUAGES } from "../text/languages.js";
import { getPreference } from "./preferences.js";

/** The one that was picked here, or else the first of the browser's that the page has. */
export function preferredLanguage() {
  const wanted = [String(getPreference("language", "")), ...navigator.languages];
  for (const tag of wanted) {
    const codes = Object.keys(LANGUAGES);
    const found = codes.find((code) => code === tag) ?? codes.find((code) => areKin(code, tag));
    if (found) return found;
  }
  return "en";
}

/**
 * The browser's own variety of a language, such as `es-MX`, if it has one.
 * @param {string} code
 */
export function localeFor(code) {
  const isWellFormed = (/** @type {string} */ tag) => /^[a-z]+-(?:[A-Z]{2}|\d{3})$/.test(tag);
  return navigator.languages.find((tag) => areKin(code, tag) && isWellFormed(tag)) ?? code;
}

/**
 * @param {string} one
 * @param {string} other
 */
function areKin(one, other) {
  return one.split("-")[0] === other.split("-")[0];
}
