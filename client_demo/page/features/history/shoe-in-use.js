/** A shoe in use keeps its seed secret. This says when its rounds can be checked. */

/** @import { Session } from "../../core/session.js" */
/** @import { Wait } from "../fairness/report.js" */
/** @import { PlayedRound } from "../../core/past-rounds.js" */

import { readPage } from "../../core/past-rounds.js";
import { t } from "../../text/text.js";
import { actionButton } from "../../ui/buttons.js";
import { CARDS_IN_A_DECK } from "../fairness/checks.js";

const ROUNDS_AVERAGED = 10;

/**
 * @param {Session} session
 * @param {PlayedRound} record
 * @returns {Promise<Wait>}
 */
export async function shoeInUse(session, record) {
  const { rounds } = await readPage(session, null, ROUNDS_AVERAGED);
  const { hosting, host } = session.table ?? {};
  if (hosting?.shuffling || hosting?.next_rules || hosting?.closing) {
    return { verdict: t("verify.wait.thisRound"), action: null };
  }
  const shuffle = () => session.request("shuffle");
  return {
    verdict: t("verify.wait.rounds", { count: roundsLeft(record, rounds) }),
    action: host === session.me.id ? actionButton(null, shuffle, t("verify.shuffleNow")) : null,
  };
}

/**
 * How long the shoe lasts at the pace of its latest rounds.
 * @param {PlayedRound} record
 * @param {PlayedRound[]} latest newest first
 */
function roundsLeft(record, latest) {
  const ofShoe = latest.filter(({ shoe }) => shoe.commitment === record.shoe.commitment);
  const [newest = record, oldest = record] = [ofShoe[0], ofShoe.at(-1)];
  const drawn = newest.shoe.offset + newest.cards.length;
  const perRound = (drawn - oldest.shoe.offset) / (ofShoe.length || 1);
  const { decks, penetration } = record.rules;
  return Math.max(1, Math.ceil((decks * CARDS_IN_A_DECK * penetration - drawn) / perRound));
}
