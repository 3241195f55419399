/** What the coach says. */

/** @import { Action, Advice, OddsReply, Offer, OfferAnswered, OfferOdds, SeatView, SideBet, TableView } from "../../core/protocol.d.ts" */

import { sentences } from "../../table/phrases.js";
import { pointsOf } from "../../table/results.js";
import { dollars } from "../../text/money.js";
import { t } from "../../text/text.js";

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
  return cents > 0 && cents < 0.5 ? t("coach.underACent") : dollars(Math.round(cents));
}

/**
 * @param {Action} action
 * @param {Advice} advice
 * @param {number} bet
 * @returns {Marked}
 */
export function markMove(action, { best, values }, bet) {
  const cost = shortfall(values[action] ?? 0, values[best] ?? 0) * bet;
  const move = t(`coach.move.${action}`);
  if (!cost) return { cost, text: t("coach.wasBest", { move }) };
  return { cost, text: t(`coach.betterWas.${best}`, { move, cost: costInWords(cost) }) };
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
  const choice = even_money ? "evenMoney" : surrender ? "surrender" : "playOn";
  const slips = sentences(
    ofInsurance > 0 && t("coach.cost.insurance", { cost: costInWords(ofInsurance) }),
    ofHand > 0 && t(`coach.cost.${choice}`, { cost: costInWords(ofHand) }),
  );
  return { cost: ofHand + ofInsurance, text: slips || t("coach.bestAnswer") };
}

/**
 * @param {Marked | null} marked
 * @param {number} earlier what my earlier mistakes in the round cost
 * @returns {Remark}
 */
export function remarkOnChoice(marked, earlier) {
  if (!marked) return { text: t("coach.noAdvice.move") };
  if (marked.cost) return { text: marked.text, tone: "mistake" };
  const slips = earlier > 0 && t("coach.cost.earlier", { cost: costInWords(earlier) });
  return { text: sentences(marked.text, slips), tone: "right" };
}

/**
 * @param {Offer} offer
 * @param {OfferOdds | null | undefined} odds undefined until they come
 * @param {boolean} namesSeat I have several
 * @returns {Remark}
 */
export function remarkOnOffer(offer, odds, namesSeat) {
  const advice = adviceOnOffer(offer, odds);
  if (!advice) return { text: t("coach.working"), unspoken: true };
  return { text: namesSeat ? t("coach.forSeat", { seat: offer.seat + 1, advice }) : advice };
}

/**
 * @param {Offer} offer
 * @param {OfferOdds | null | undefined} odds
 */
function adviceOnOffer(offer, odds) {
  if (offer.even_money) return t("coach.offer.evenMoney");
  if (!offer.surrender) return t("coach.offer.insurance");
  return sentences(
    offer.insurance_max > 0 && t("coach.offer.insurance.brief"),
    odds && (odds.play_on < SURRENDER ? t("coach.offer.surrender") : t("coach.offer.playOn")),
    odds === null && t("coach.noAdvice.surrender"),
  );
}

/**
 * What my side bets lose on average. It is not spoken, since it changes with every chip.
 * @param {SeatView[]} seats
 * @param {OddsReply | null | undefined} odds
 * @returns {Remark | null}
 */
export function remarkOnSideBets(seats, odds) {
  const bets = /** @type {[SideBet, number][]} */ (
    seats.flatMap((seat) => Object.entries(seat.side_bets))
  );
  if (!odds || !bets.length) return null;
  const stake = bets.reduce((sum, [, cents]) => sum + cents, 0);
  const cost = bets.reduce((sum, [kind, cents]) => sum + cents * (odds.side_bets[kind] ?? 0), 0);
  const text = t("coach.cost.sideBets", { stake, cost: costInWords(cost / 100) });
  return { text, unspoken: true };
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
