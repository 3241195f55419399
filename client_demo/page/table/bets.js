/** Bets as the controls and the felt both see them: a sum in each of a seat's circles. */

/** @import { SeatView, SideBet } from "../core/protocol.d.ts" */

import { chipsFor } from "../ui/art/chips.js";

/**
 * @typedef {"main" | SideBet} Kind
 * @typedef {{ seat: number, kind: Kind }} Spot One circle.
 * @typedef {Partial<Record<Kind, number>>} Bet One seat's, in cents. An empty circle is left out.
 * @typedef {Partial<Record<Kind, number[]>>} Piles The same as chips, each from the bottom up.
 *
 * @typedef {object} Draft The bets that I am making, which the felt shows in place of the server's.
 * @property {Record<number, Piles>} chips for each seat whose bet I may change
 * @property {Spot} target where the next chip goes
 * @property {number} stack what they leave me
 */

/** @param {number[]} [amounts] */
export function sumOf(amounts = []) {
  return amounts.reduce((sum, amount) => sum + amount, 0);
}

/**
 * @param {SeatView} seat
 * @returns {Bet}
 */
export function betOf({ bet, side_bets }) {
  return bet ? { main: bet, ...side_bets } : {};
}

/** @param {Bet} [bet] */
export function costOf(bet = {}) {
  return sumOf(Object.values(bet));
}

/**
 * @param {Bet} [one]
 * @param {Bet} [other]
 */
export function isSameBet(one = {}, other = {}) {
  const kinds = /** @type {Kind[]} */ (Object.keys({ ...one, ...other }));
  return kinds.every((kind) => one[kind] === other[kind]);
}

/**
 * @param {Bet} [bet]
 * @returns {Piles}
 */
export function pilesFor(bet = {}) {
  return Object.fromEntries(Object.entries(bet).map(([kind, cents]) => [kind, chipsFor(cents)]));
}

/**
 * @param {Piles} [piles]
 * @returns {Bet}
 */
export function betIn(piles = {}) {
  const sums = Object.entries(piles).map(([kind, chips]) => [kind, sumOf(chips)]);
  return Object.fromEntries(sums.filter(([, cents]) => cents));
}
