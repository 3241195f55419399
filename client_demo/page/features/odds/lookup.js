/** Asks the server for the odds of a rule set, once. */

/** @import { OddsReply, RuleChoice } from "../../core/protocol.d.ts" */
/** @import { Session } from "../../core/session.js" */

import { retryWhileLimited } from "../../core/retry.js";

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
