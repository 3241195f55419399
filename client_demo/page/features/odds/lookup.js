/** Asks the server for the odds of a rule set, once. */

/** @import { OddsReply, RuleChoice } from "../../core/protocol.d.ts" */
/** @import { Session } from "../../core/session.js" */

import { retryWhileLimited } from "../../core/retry.js";
import { dollars } from "../../text/money.js";

const ANSWERS_KEPT = 64;
/** @type {Map<string, Promise<OddsReply>>} */
const answers = new Map();

/**
 * @param {Session} session
 * @param {RuleChoice} rules
 */
export function oddsOf(session, rules) {
  const key = JSON.stringify(rules);
  const known = answers.get(key);
  if (known) return known;
  const odds = retryWhileLimited(() => session.request("get_odds", { rules }));
  if (answers.size >= ANSWERS_KEPT) answers.clear();
  answers.set(key, odds);
  odds.catch(() => answers.delete(key));
  return odds;
}

/**
 * What the edge comes to in money.
 * @param {number} percent
 */
export function edgeExplained(percent) {
  const cents = Math.round(Math.abs(percent) * 100);
  if (!cents) return "Best play about breaks even.";
  return `Best play ${percent < 0 ? "wins" : "loses"} ${dollars(cents)} per $100 bet.`;
}
