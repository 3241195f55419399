/** Leaving a table in a way that keeps nobody waiting. */

/** @import { Session } from "../core/session.js" */

import { confirmed } from "../core/dialog.js";
import { seatOf } from "../core/view.js";

/** @param {Session} session */
function hasHandInPlay({ table, me }) {
  return Boolean(table && seatOf(table, me.id)?.hands.some((hand) => hand.outcome === null));
}

/**
 * Asks first if a hand is in play.
 * @param {Session} session
 */
export async function mayLeave(session) {
  return (
    !hasHandInPlay(session) ||
    confirmed({
      title: "Leave in the middle of a hand?",
      text: "Your hand stands as it is, and whatever it wins is still yours.",
      yes: "Stand and leave",
      no: "Keep playing",
    })
  );
}

/**
 * For going elsewhere. A seat among friends is kept, sitting out; any other is given up.
 * @param {Session} session
 */
export function releaseSeat(session) {
  const { table, me } = session;
  if (!table || session.status !== "online") return;
  const seat = seatOf(table, me.id);
  /** @param {"leave_queue" | "leave_seat" | "sit_out"} type */
  const tell = (type) =>
    // If it is refused the table's clocks do the same a little later, and I am gone by then.
    session.request(type).catch(() => {});
  if (table.queue.some(({ id }) => id === me.id)) tell("leave_queue");
  else if (!seat || seat.leaving) return;
  else if (table.house || hasHandInPlay(session)) tell("leave_seat");
  else if (!seat.sitting_out) tell("sit_out");
}
