/** Asks the server for the odds of a rule set, once. */

/** @import { OddsReply, RuleChoice } from "../core/protocol.d.ts" */
/** @import { Session } from "../core/session.js" */

import { dollars } from "../core/money.js";
import { patiently } from "../core/patience.js";

const ANSWERS_KEPT = 64;
/** @type {Map<string, OddsReply>} */
const answers = new Map();

/**
 * @param {Session} session
 * @param {RuleChoice} rules
 */
export async function oddsOf(session, rules) {
  const key = JSON.stringify(rules);
  const odds = answers.get(key) ?? (await patiently(() => session.request("get_odds", { rules })));
  if (answers.size >= ANSWERS_KEPT) answers.clear();
  answers.set(key, odds);
  return odds;
}

/**
 * What the edge comes to in money.
 * @param {number} percent
 */
export function edgeExplained(percent) {
  const cents = Math.round(Math.abs(percent) * 100);
  if (!cents) return "With best play, a player about breaks even.";
  return `With best play, a player ${percent < 0 ? "wins" : "loses"} about ${dollars(cents)} for each $100 bet.`;
}
