/** A move chosen before my turn. It stays in this page, and the server decides when it is sent. */

/** @import { Action, Rules, SeatView, TableView } from "../../core/protocol.d.ts" */

import { pointsOf } from "../results.js";

/**
 * Names my hand while it has yet to make its first decision, or is null.
 * @param {TableView} table
 * @param {number} mine
 */
export function handToCome({ round, phase, turn, seats }, mine) {
  const hands = seats[mine]?.hands ?? [];
  const [hand] = hands;
  const passed = phase !== "playing" || (turn !== null && turn.seat > mine);
  if (passed || hands.length !== 1 || hand.cards.length !== 2) return null;
  return hand.outcome || hand.total === 21 ? null : `${round} ${mine} ${hand.cards}`;
}

/**
 * What the rules will allow the two cards that I was dealt.
 * @param {Rules} rules
 * @param {SeatView} seat
 * @returns {Record<Action, boolean>}
 */
export function likelyActions(rules, { hands: [hand], stack }) {
  const [first, second] = hand.cards;
  const covered = stack >= hand.wager;
  const lowestDouble = { any: 0, "9-11": 9, "10-11": 10 }[rules.double_on];
  const tensMaySplit =
    rules.split_tens === "any" || (rules.split_tens === "same_rank" && first[0] === second[0]);
  const pair = pointsOf(first) === pointsOf(second) && (pointsOf(first) < 10 || tensMaySplit);
  return {
    hit: true,
    stand: true,
    double: covered && (!lowestDouble || (hand.total >= lowestDouble && hand.total <= 11)),
    split: covered && pair && rules.max_hands > 1,
    surrender: rules.surrender !== "none",
  };
}
