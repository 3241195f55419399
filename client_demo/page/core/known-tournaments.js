/** The codes that this browser has found to be tournaments', with the passwords typed here. */

import { getPreference, setPreference } from "./preferences.js";

const MOST_KEPT = 20;

/** @returns {{ id: string, password?: string }[]} the latest first */
function known() {
  return getPreference("tournaments", []);
}

/** @param {string} code */
export function knownTournament(code) {
  return known().find(({ id }) => id === code);
}

/**
 * @param {string} id
 * @param {string} [password]
 */
export function rememberTournament(id, password = knownTournament(id)?.password) {
  const others = known().filter((other) => other.id !== id);
  setPreference("tournaments", [{ id, password }, ...others].slice(0, MOST_KEPT));
}

/** @param {string} code */
export function forgetTournament(code) {
  setPreference(
    "tournaments",
    known().filter(({ id }) => id !== code),
  );
}
