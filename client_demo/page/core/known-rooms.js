/** The hosted rooms that this browser has been in, with the passwords that were typed here. */

import { getPreference, setPreference } from "./preferences.js";

const MOST_KEPT = 50;

/** @typedef {{ id: string, name: string, password?: string }} KnownRoom */

/** @returns {KnownRoom[]} the latest first */
export function knownRooms() {
  return getPreference("rooms", []);
}

/** @param {string} id */
export function knownPassword(id) {
  return knownRooms().find((room) => room.id === id)?.password;
}

/** @param {KnownRoom} room */
export function rememberRoom({ id, name, password = knownPassword(id) }) {
  const others = knownRooms().filter((room) => room.id !== id);
  setPreference("rooms", [{ id, name, password }, ...others].slice(0, MOST_KEPT));
}

/** @param {string} id */
export function forgetRoom(id) {
  setPreference(
    "rooms",
    knownRooms().filter((room) => room.id !== id),
  );
}
