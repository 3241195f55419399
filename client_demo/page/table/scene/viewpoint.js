/** Which seats the felt puts in the middle, and which hands it shows large. */

/** @import { TableView } from "../../core/protocol.d.ts" */
/** @import { Viewpoint } from "../layout/plan.js" */
/** @import { Frame } from "./scene.js" */

import { seatToAdd } from "../../core/seats.js";
import { isAtOnce, seatsOf } from "../../core/view.js";

/** @type {Viewpoint} */
export const FROM_THE_RAIL = {
  own: [],
  seated: false,
  centre: -1,
  spare: null,
  backed: [],
  focus: [],
  enlarged: null,
};

/**
 * @param {Frame} frame
 * @param {Viewpoint} last
 * @returns {Viewpoint}
 */
export function viewpointOf({ placed: table, notes }, last) {
  const held = seatsOf(table, notes.viewer);
  const seated = held.length > 0;
  const followed = notes.backing && table.seats[notes.backing.seat] ? [notes.backing.seat] : [];
  const own = seated ? held : followed;
  const focus = focusOf(table, last.focus);
  const isDealt = (/** @type {number | null} */ seat) => table.seats[seat ?? -1]?.hands.length;
  const centre =
    [...table.turns, ...table.offers, ...(notes.draft ? [notes.draft.target] : [])]
      .map(({ seat }) => seat)
      .find((seat) => own.includes(seat)) ??
    (focus.length && own.includes(last.centre) ? last.centre : own.find(isDealt)) ??
    own[0] ??
    -1;
  return {
    own,
    seated,
    centre,
    spare: seated && notes.draft && !table.paused ? seatToAdd(table, own) : null,
    backed: notes.backers.map(({ seat }) => seat),
    focus,
    enlarged: isDealt(last.enlarged) ? last.enlarged : null,
  };
}

/**
 * Between two decisions there is no turn, and the hand must not shrink for that moment.
 * @param {TableView} table
 * @param {Viewpoint["focus"]} last
 */
function focusOf(table, last) {
  const { turns, seats, dealer } = table;
  if (!dealer.cards.includes(null)) return turns;
  /** @type {(one: { seat: number }, other: { seat: number }) => boolean} */
  const takesOver = (one, other) =>
    !isAtOnce(table) || seats[one.seat]?.player.id === seats[other.seat]?.player.id;
  return [...turns, ...last.filter((old) => !turns.some((turn) => takesOver(turn, old)))];
}
