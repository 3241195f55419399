/** What follows from a player's having several seats. */

/** @import { SeatView, TableView } from "./protocol.d.ts" */

import { seatsOf } from "./view.js";

/**
 * All of a player's seats, the lowest first.
 * @param {TableView} table
 * @param {string | null | undefined} playerId
 */
export function seatsHeld(table, playerId) {
  return seatsOf(table, playerId).flatMap((index) => table.seats[index] ?? []);
}

/**
 * Whether this is a player's second or third seat.
 * @param {TableView} table
 * @param {number} index
 */
export function isExtra(table, index) {
  return seatsOf(table, table.seats[index]?.player.id).indexOf(index) > 0;
}

/**
 * Whether a seat is free, or is one that gives way to a person.
 * @param {TableView} table
 */
export function hasRoom(table) {
  return table.seats.some((seat, index) => !seat || seat.bot || isExtra(table, index));
}

/**
 * The free seat that a player would add to theirs: the next in the order of play, or else the
 * nearest before it. Null if none is free, or they have all that they may.
 * @param {TableView} table
 * @param {number[]} held
 */
export function seatToAdd({ seats, rules }, held) {
  if (held.length >= rules.seats_per_player) return null;
  const free = seats.flatMap((seat, index) => (seat ? [] : index));
  return free.find((index) => index > Math.max(...held)) ?? free.at(-1) ?? null;
}

/**
 * The chips that a seat has on the felt, and that are not settled.
 * @param {TableView} table
 * @param {SeatView} seat
 */
export function atStake({ phase }, seat) {
  const sides = Object.entries(seat.side_bets).filter(([kind]) => !(kind in seat.side_results));
  const hands = seat.hands.filter(({ outcome }) => !outcome).map(({ wager }) => wager);
  const wagers = [...(phase === "betting" ? [seat.bet] : hands), ...sides.map(([, bet]) => bet)];
  return wagers.reduce((sum, wager) => sum + wager, seat.insurance);
}
