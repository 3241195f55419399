/** What the coach says. */

/** @import { Action, Advice, ChartRow, Offer, TableView } from "../core/protocol.d.ts" */

import { dollars } from "../core/money.js";
import { likelyActions } from "../table/controls/move-ahead.js";
import { pointsOf } from "../table/results.js";

/** @typedef {{ text: string, tone?: "right" | "mistake", unspoken?: boolean }} Remark */

/** Values this close, in bets, differ only by rounding. */
const TIE = 1e-9;

/** @type {Record<Action, string>} */
export const ACTION_NAMES = {
  hit: "Hit",
  stand: "Stand",
  double: "Double",
  split: "Split",
  surrender: "Surrender",
};

/**
 * How far a move falls short of the best, in bets.
 * @param {Action} action
 * @param {Advice} advice
 */
export function costOf(action, { best, values }) {
  const shortfall = (values[best] ?? 0) - (values[action] ?? 0);
  return shortfall > TIE ? shortfall : 0;
}

/** @param {number} cents with a fraction */
export function costInWords(cents) {
  return cents > 0 && cents < 0.5 ? "under a cent" : dollars(Math.round(cents));
}

/**
 * @param {Action} action
 * @param {Advice | null} advice
 * @param {number} cost in cents
 * @param {number} earlier what my earlier mistakes in the round cost
 * @returns {Remark}
 */
export function onVerdict(action, advice, cost, earlier) {
  const name = ACTION_NAMES[action];
  if (!advice) return { text: "No advice came for that move, so it does not count." };
  if (cost) {
    const text = `${name} cost ${costInWords(cost)} on average: ${advice.best} was best.`;
    return { text, tone: "mistake" };
  }
  const slips = earlier ? ` Earlier slips this round cost ${costInWords(earlier)}.` : "";
  return { text: `${name} was the best move.${slips}`, tone: "right" };
}

/**
 * @param {Offer} offer
 * @param {TableView} table
 * @param {ChartRow[] | null} chart
 * @returns {Remark}
 */
export function onOffer(offer, table, chart) {
  if (offer.even_money) {
    return { text: "Decline even money: on average, waiting for 3 to 2 pays more." };
  }
  const cell = offer.surrender && chart && chartCell(offer.seat, table, chart);
  const surrender = cell ? `The chart says ${cell.startsWith("R") ? "surrender" : "play on"}.` : "";
  if (!offer.insurance_max) return { text: surrender || "Working it out…", unspoken: !surrender };
  const why = offer.surrender ? `. ${surrender}` : ": it pays 2 to 1, but wins under 1 time in 3.";
  return { text: `Decline insurance${why}` };
}

/**
 * @param {number} index
 * @param {TableView} table
 * @param {ChartRow[]} chart
 */
function chartCell(index, { seats, rules, dealer }, chart) {
  const seat = seats[index];
  if (!seat) return undefined;
  const [{ cards, total, soft }] = seat.hands;
  const points = pointsOf(cards[0]);
  const [kind, hand] = likelyActions(rules, seat).split
    ? ["pair", points === 1 ? "A" : String(points)]
    : [soft ? "soft" : "hard", String(total)];
  const row = chart.find((each) => each.kind === kind && each.hand === hand);
  // The ace has the last column.
  return row?.moves.at(pointsOf(dealer.cards[0] ?? "") - 2);
}
