/** From the rail to a seat, whatever stands in the way. */

/** @import { Session } from "../core/session.js" */

import { confirmed } from "../core/dialog.js";
import { Refused } from "../core/requests.js";
import { toast, toastRefusal } from "../core/toast.js";
import { seatOf } from "../core/view.js";

/**
 * Sits, or joins the queue at a full table. It shows its own errors.
 * @param {Session} session
 * @param {number} [seat]
 * @returns {Promise<void>}
 */
export function takeSeat(session, seat) {
  return sit(session, seat).catch(toastRefusal);
}

/**
 * @param {Session} session
 * @param {number} [seat]
 */
async function sit(session, seat) {
  try {
    await session.request("sit", { seat });
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    if (error.code === "table_full") await session.request("join_queue");
    else if (error.code === "already_seated") await offerToMove(session, error, seat);
    else throw error;
  }
}

/**
 * @param {Session} session
 * @param {Refused} refusal
 * @param {number} [seat]
 */
async function offerToMove(session, refusal, seat) {
  const here = session.table;
  if (!here || seatOf(here, session.me.id)) return;
  const { seated_at: elsewhere } = await session.request("get_profile");
  if (!elsewhere) throw refusal;
  const move = await confirmed({
    title: "Move to this table?",
    text: "Your bankroll is on a seat at another house table. Moving gives that seat up; a hand in play there stands and is paid first.",
    yes: "Move here",
  });
  if (!move) return;
  const { giveUpSeat } = await import("./other-seat.js");
  await giveUpSeat(session, elsewhere, () =>
    toast("Waiting for your hand at the other table to end."),
  );
  if (session.table?.id === here.id) await sit(session, seat);
}
