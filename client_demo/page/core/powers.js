/** @import { TableView } from "./protocol.d.ts" */

/**
 * Whether I may give and take chips, and change the password, the starting chips and rebuys.
 * @param {TableView} table
 * @param {string} me
 */
export function hasFullPowers({ host, hosting, settings }, me) {
  return host === me && (!hosting.stand_in || settings.stand_in === "full");
}
