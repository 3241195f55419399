/** During an upgrade this page may reach a node of the release before, which sends less. */

/** @import { SiteView, TableView } from "./protocol.d.ts" */

import { CLEARED } from "./view.js";

/** @type {SiteView} Also until the first welcome. */
export const PLAIN_SITE = {
  name: null,
  contact_url: null,
  terms_url: null,
  privacy_url: null,
  chat: true,
  may_host: true,
  may_list: true,
  house_tables: true,
};
const PLAIN_RULES = { side_bets: [], seats_per_player: 1, bet_behind: false, turns: "in_order" };

/**
 * @param {TableView} table from a snapshot
 * @returns {TableView} with every field that this page reads
 */
export function completed(table) {
  if (table.turns) return table;
  const { turn, deadline, rules, settings, seats } = table;
  return {
    ...table,
    rules: { ...PLAIN_RULES, ...rules },
    settings: { ...settings, rotate_rounds: 0 },
    seats: seats.map((seat) => seat && { ...CLEARED, ...seat }),
    turns: turn ? [{ ...turn, deadline }] : [],
    cards_left: null,
    rotation: null,
  };
}
