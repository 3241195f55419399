/** Totals and results, as the felt prints them. */

/** @import { HandView, Outcome, SideBetResult, TableView } from "../core/protocol.d.ts" */

import { seatsHeld } from "../core/seats.js";
import { listed } from "../text/formats.js";
import { spellingsOf } from "../text/money.js";
import { knownKey, t } from "../text/text.js";

/**
 * @typedef {object} Played One seat's part in a round, or that of all of a player's seats.
 * @property {HandView[]} hands
 * @property {number | null} insurance_net
 * @property {Record<string, SideBetResult>} side_results
 */

/**
 * All that a player has played this round. Null if they were not dealt in.
 * @param {TableView} table
 * @param {string | null} playerId
 * @returns {Played | null}
 */
export function playedBy(table, playerId) {
  const seats = seatsHeld(table, playerId).filter(({ hands }) => hands.length);
  if (!seats.length) return null;
  const sides = seats.flatMap(({ side_results }) => Object.values(side_results));
  return {
    hands: seats.flatMap(({ hands }) => hands),
    insurance_net: seats.reduce((sum, seat) => sum + (seat.insurance_net ?? 0), 0),
    side_results: Object.fromEntries(sides.entries()),
  };
}

/**
 * The side bets that won.
 * @param {Pick<Played, "side_results">} played
 */
export function sideWins({ side_results }) {
  return Object.values(side_results).flatMap(({ result, net }) => (result ? { result, net } : []));
}

/** @param {string | null} outcome */
export function outcomeName(outcome) {
  return outcome ? t(`outcome.${/** @type {Outcome} */ (outcome)}`) : "";
}

/**
 * What the seat has won or lost this round, insurance and side bets included.
 * @param {Played} seat
 */
export function netOf(seat) {
  const wagers = [...seat.hands, ...Object.values(seat.side_results)];
  return wagers.reduce((sum, { net }) => sum + (net ?? 0), seat.insurance_net ?? 0);
}

/** @param {number} net */
export function toneOf(net) {
  return net > 0 ? "won" : net < 0 ? "lost" : "level";
}

/**
 * All that made up a seat's result: `Push, insurance lost`, or `2 hands won, 1 hand lost`.
 * @param {{ hands: { outcome: string | null }[], insurance_net: number | null, side_results?: Played["side_results"] }} seat
 */
export function wholeResult({ hands, insurance_net, side_results = {} }) {
  const outcomes = hands.map(({ outcome }) => (outcome === "bust" ? "lose" : outcome));
  const parts = [...new Set(outcomes)].map((outcome) => {
    const count = outcomes.filter((each) => each === outcome).length;
    const key = knownKey(`outcome.hands.${outcome}`) ?? "outcome.hands";
    return t(key, { count, outcome: outcomeName(outcome) });
  });
  const result = hands.length === 1 ? outcomeName(hands[0].outcome) : listed(parts, "unit");
  const insured = insurance_net
    ? t(`outcome.insurance.${insurance_net > 0 ? "won" : "lost"}`, { result })
    : result;
  const sides = Object.values(side_results);
  const net = sides.reduce((sum, side) => sum + side.net, 0);
  if (!net) return insured;
  return t(`sideBet.after.${net > 0 ? "won" : "lost"}`, { result: insured, count: sides.length });
}

/**
 * The round in a few words, for the one who played it.
 * @param {Played} seat
 */
export function headline(seat) {
  const [{ outcome }, split] = seat.hands;
  if (split) return t(`outcome.overall.${toneOf(netOf(seat))}`);
  if (seat.insurance_net || Object.keys(seat.side_results).length) return wholeResult(seat);
  if (outcome === "win") return t("outcome.youWin");
  return outcome === "lose" ? t("outcome.dealerWins") : outcomeName(outcome);
}

/**
 * 1 for an ace, 10 for a court card.
 * @param {string} card
 */
export function pointsOf(card) {
  return Math.min(10, "A23456789TJQK".indexOf(card.charAt(0)) + 1);
}

/**
 * The total of the dealer's cards that show, which a snapshot does not carry.
 * @param {Pick<TableView, "dealer">} table
 */
export function dealerTotal(table) {
  const points = table.dealer.cards.flatMap((card) => (card ? pointsOf(card) : []));
  const hard = points.reduce((sum, each) => sum + each, 0);
  const soft = hard <= 11 && points.includes(1);
  const total = soft ? hard + 10 : hard;
  return { total, soft, blackjack: total === 21 && points.length === 2 };
}

/**
 * `7/17` while a soft hand may still count either way.
 * @param {HandView} hand
 */
export function totalOnTag({ total, soft, outcome, doubled, cards }) {
  const isFinal = outcome || total === 21 || (doubled && cards.length > 2);
  return soft && !isFinal ? `${total - 10}/${total}` : String(total);
}

/**
 * The most exact spelling that has room, or else the briefest.
 * @param {number} cents not negative
 * @param {number} room in letters, or in what `widthOf` gives
 * @param {(text: string) => number} widthOf
 */
export function dollarsWithin(cents, room, widthOf = (text) => text.length) {
  return spellingsOf(cents).reduce((kept, briefer) => (widthOf(kept) <= room ? kept : briefer));
}
