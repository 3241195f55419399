/**
 * All of the page's text. Each entry is a whole sentence or label, so that it can be translated.
 *
 * `{name}` is a parameter. `{name:$}` is an amount in cents, `{name:+$}` one with its sign, and
 * `{name:,}` a number with separators. `{ one, other }` are plural forms, chosen by `count`.
 */

import { REFUSALS } from "./refusals.js";

export const ENGLISH = /** @type {const} */ ({
  ...REFUSALS,

  // The page as a whole

  // Dialogs, forms and buttons

  // Cards, hands and rules

  // The table

  // The narrator

  // The log and notices

  // The lobby

  // The room

  // People and chat

  // Hosting

  // The ledger

  // My player

  // Help

  // History

  // Checking the shuffle

  // The coach

  // Odds
});
