/** What the coach says. */

/** @import { Action, Advice, OddsReply, Offer, OfferAnswered, OfferOdds, TableView } from "../../core/protocol.d.ts" */

import { sentences } from "../../table/phrases.js";
import { pointsOf, spelledOut } from "../../table/results.js";
import { dollars } from "../../text/money.js";

/**
 * @typedef {{ text: string, tone?: "right" | "mistake", unspoken?: boolean }} Remark
 * @typedef {{ text: string, cost: number }} Marked the cost is in cents, and 0 for the best choice
 */

/** Values this close, in bets, differ only by rounding. */
const TIE = 1e-9;
/** What the two offers that end a hand pay, in bets. */
const [EVEN_MONEY, SURRENDER] = [1, -0.5];

/**
 * How far a choice falls short of the best one.
 * @param {number} chosen
 * @param {number[]} others
 */
function shortfall(chosen, ...others) {
  const gap = Math.max(...others) - chosen;
  return gap > TIE ? gap : 0;
}

/** @param {number} cents with a fraction */
export function costInWords(cents) {
  return cents > 0 && cents < 0.5 ? "under a cent" : dollars(Math.round(cents));
}

/**
 * @param {Action} action
 * @param {Advice} advice
 * @param {number} bet
 * @returns {Marked}
 */
export function markMove(action, { best, values }, bet) {
  const cost = shortfall(values[action] ?? 0, values[best] ?? 0) * bet;
  const name = spelledOut(action);
  if (!cost) return { cost, text: `${name} was the best move.` };
  return { cost, text: `${name} cost ${costInWords(cost)} on average: ${best} was best.` };
}

/**
 * @param {OfferAnswered} answer
 * @param {Offer} offer
 * @param {OfferOdds} odds
 * @param {number} bet
 * @returns {Marked}
 */
export function markAnswer({ insurance, even_money, surrender }, offer, odds, bet) {
  const chosen = even_money ? EVEN_MONEY : surrender ? SURRENDER : odds.play_on;
  const others = [offer.even_money ? EVEN_MONEY : [], offer.surrender ? SURRENDER : []].flat();
  const ofHand = shortfall(chosen, odds.play_on, ...others) * bet;
  const ofInsurance = shortfall(odds.insurance * insurance, 0);
  const [hand, side] = [ofHand, ofInsurance].map(costInWords);
  const slips = sentences(
    ofInsurance > 0 && `Insurance cost ${side} on average.`,
    ofHand > 0 && even_money && `Even money cost ${hand} on average.`,
    ofHand > 0 && surrender && `Surrender cost ${hand} on average.`,
    ofHand > 0 && !even_money && !surrender && `Playing on cost ${hand} on average.`,
  );
  return { cost: ofHand + ofInsurance, text: slips || "That was the best answer." };
}

/**
 * @param {Marked | null} marked
 * @param {number} earlier what my earlier mistakes in the round cost
 * @returns {Remark}
 */
export function onVerdict(marked, earlier) {
  if (!marked) return { text: "No advice came for that move, so it does not count." };
  if (marked.cost) return { text: marked.text, tone: "mistake" };
  const slips = earlier > 0 && `Earlier slips this round cost ${costInWords(earlier)}.`;
  return { text: sentences(marked.text, slips), tone: "right" };
}

/**
 * @param {Offer} offer
 * @param {OfferOdds | null | undefined} odds undefined until they come
 * @returns {Remark}
 */
export function onOffer(offer, odds) {
  if (offer.even_money) {
    return { text: "Decline even money: on average, waiting for 3 to 2 pays more." };
  }
  if (!offer.surrender) {
    return { text: "Decline insurance: it pays 2 to 1, but wins under 1 time in 3." };
  }
  const text = sentences(
    offer.insurance_max > 0 && "Decline insurance.",
    odds && (odds.play_on < SURRENDER ? "Surrender is best." : "Playing on is best."),
    odds === null && "No advice came on surrender.",
  );
  return text ? { text } : { text: "Working it out…", unspoken: true };
}

/**
 * @param {OddsReply} odds
 * @param {TableView} table
 * @param {number} seat
 */
export function oddsOfOffer({ offers }, { seats, dealer }, seat) {
  const points = seats[seat]?.hands[0].cards.map(pointsOf).sort((a, b) => a - b);
  const upcard = pointsOf(dealer.cards[0] ?? "");
  return offers.find((each) => each.upcard === upcard && `${each.hand}` === `${points}`) ?? null;
}
