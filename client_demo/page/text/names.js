/** Names that nobody chose. */

import { t } from "./text.js";

/**
 * A room's or a tournament's name. The server writes the default in English, for every reader.
 * @param {string} name
 */
export function placeName(name) {
  const [, owner, kind] = /^(.+)'s (table|tournament)$/.exec(name) ?? [];
  if (!owner) return name;
  return t(kind === "table" ? "name.table" : "name.tournament", { owner: playerName(owner) });
}

/**
 * As it is, except for what the server puts in place of a deleted player's.
 * @param {string} name
 */
export function playerName(name) {
  return /^Deleted player$/.test(name) ? t("name.deleted") : name;
}

/** `Lucky Otter`. Others see it as it is, like a name that was typed. */
export function guestName() {
  return t("name.guest", { mood: oneOf(t("name.moods")), animal: oneOf(t("name.animals")) });
}

/** @param {string} words with spaces between them */
function oneOf(words) {
  const all = words.split(" ");
  return all[Math.floor(Math.random() * all.length)];
}
