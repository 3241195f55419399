/** Reads a record of either format. It leaves out whatever its round did not use. */

/** @import { BackerRecord } from "../../core/protocol.d.ts" */
/** @import { Filled, PlayedRound, PlayedSeat } from "../../core/past-rounds.js" */

import { sumOf } from "../../table/bets.js";

/**
 * @typedef {object} Part What one person had on a round.
 * @property {PlayedSeat[]} seats their own, or the one that they bet behind
 * @property {Filled<BackerRecord>} [backer]
 * @property {number} net
 */

/**
 * @param {PlayedRound} record
 * @param {string} player
 * @returns {Part | null}
 */
export function partOf(record, player) {
  const seats = record.seats.filter((seat) => seat.player === player);
  if (seats.length) return { seats, net: sumOf(seats.map(({ net }) => net)) };
  for (const seat of record.seats) {
    const backer = backersOf(seat).find((each) => each.player === player);
    if (backer) return { seats: [seat], backer, net: backer.net };
  }
  return null;
}

/** @param {PlayedSeat} seat */
export function backersOf(seat) {
  return /** @type {Filled<BackerRecord>[]} */ (seat.behind ?? []);
}

/**
 * What was staked on all of the seat's side bets.
 * @param {PlayedSeat} seat
 */
export function sideStakeOf(seat) {
  return sumOf(Object.values(seat.side_bets ?? {}));
}
