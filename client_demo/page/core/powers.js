/** What the page offers to whom in a room. The server decides. */

/** @import { TableView } from "./protocol.d.ts" */

/**
 * @param {TableView} table
 * @param {string} player
 */
export function isCoHost({ hosting }, player) {
  // A node of the release before names none.
  return hosting.co_hosts?.some(({ id }) => id === player) ?? false;
}

/**
 * True of the host, of whoever stands in for them, and of a co-host.
 * @param {TableView} table
 * @param {string} player
 */
export function isHosting(table, player) {
  return table.host === player || isCoHost(table, player);
}

/**
 * @param {TableView} table
 * @param {string} player
 */
export function isOwner({ host, hosting }, player) {
  return host === player && !hosting.stand_in;
}

/**
 * Whether I may give and take chips, and change the password, the starting chips and rebuys.
 * @param {TableView} table
 * @param {string} me
 */
export function hasFullPowers(table, me) {
  return isOwner(table, me) || (isHosting(table, me) && table.settings.stand_in === "full");
}

/**
 * Whether I may mute, remove or ban that player, or delete what they said.
 * @param {TableView} table
 * @param {string} me
 * @param {string} player
 */
export function outranks(table, me, player) {
  return (
    me !== player && (isOwner(table, me) || (isHosting(table, me) && !isHosting(table, player)))
  );
}
