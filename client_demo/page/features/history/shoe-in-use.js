/** A shoe in use keeps its seed secret. This says when its rounds can be checked. */

/** @import { Session } from "../../core/session.js" */
/** @import { Wait } from "../fairness/report.js" */
/** @import { PlayedRound } from "../../core/past-rounds.js" */

import { readPage } from "../../core/past-rounds.js";
import { isHosting } from "../../core/powers.js";
import { sumOf } from "../../table/bets.js";
import { CARDS_IN_A_DECK } from "../../table/shoe.js";
import { t } from "../../text/text.js";
import { actionButton } from "../../ui/buttons.js";

const ROUNDS_AVERAGED = 10;

/**
 * How many cards a round of this shoe takes, going by its latest.
 * @param {Session} session
 * @param {PlayedRound} record
 */
export async function readPace(session, record) {
  const { rounds } = await readPage(session, null, ROUNDS_AVERAGED);
  const ofShoe = rounds.filter(({ shoe }) => shoe.commitment === record.shoe.commitment);
  const sample = ofShoe.length ? ofShoe : [record];
  return sumOf(sample.map(({ cards }) => cards.length)) / sample.length;
}

/**
 * @param {Session} session
 * @param {number} pace cards a round
 * @returns {Wait}
 */
export function shoeInUse(session, pace) {
  const { table } = session;
  const { shuffling, next_rules, closing } = table?.hosting ?? {};
  if (!table || shuffling || next_rules || closing) {
    return { verdict: t("verify.wait.thisRound"), action: null };
  }
  const { decks, penetration } = table.rules;
  const behindCutCard = decks * CARDS_IN_A_DECK * (1 - penetration);
  const count = Math.max(1, Math.ceil(((table.cards_left ?? 0) - behindCutCard) / pace));
  const shuffle = () => session.request("shuffle");
  const isHost = isHosting(table, session.me.id);
  return {
    verdict: t("verify.wait.rounds", { count }),
    action: isHost ? actionButton(null, shuffle, t("verify.shuffleNow")) : null,
  };
}
