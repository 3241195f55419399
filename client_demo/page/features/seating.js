/** From watching to a seat, whatever stands in the way. */

/** @import { Session } from "../core/session.js" */

import { Refused } from "../core/requests.js";
import { redirect, tablePath } from "../core/router.js";
import { seatOf } from "../core/view.js";
import { t } from "../text/text.js";
import { confirmed } from "../ui/dialog.js";
import { leaveSeatAt } from "../ui/leaving.js";
import { toast, toastRefusal } from "../ui/toast.js";

/**
 * Sits, comes back to a seat that I still hold, or joins the queue at a full table. It shows its
 * own errors.
 * @param {Session} session
 * @param {number} [seat]
 * @returns {Promise<void>}
 */
export function takeSeat(session, seat) {
  return sit(session, seat, () => session.request("join_queue")).catch(toastRefusal);
}

/**
 * Sits here, or at another house table if this one has filled since it was found.
 * @param {Session} session
 */
export function takeAnySeat(session) {
  const here = session.table?.id;
  const moveOn = async () => {
    const { table } = await session.request("find_table");
    if (session.table?.id !== here) return;
    if (table === here) await takeSeat(session);
    else redirect(tablePath(table), { sit: "anywhere" });
  };
  return sit(session, undefined, moveOn).catch(toastRefusal);
}

/**
 * @param {Session} session
 * @param {number | undefined} seat
 * @param {() => Promise<unknown>} whenFull
 * @returns {Promise<void>}
 */
async function sit(session, seat, whenFull) {
  const held = session.table && seatOf(session.table, session.me.id);
  try {
    if (!held) await session.request("sit", { seat });
    else if (held.leaving || held.sitting_out) await session.request("come_back");
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    const isSeated = session.table && seatOf(session.table, session.me.id);
    if (error.code === "table_full") await whenFull();
    // The round ended and freed the seat just before I came back to it.
    else if (held && !isSeated) await sit(session, seat, whenFull);
    else if (error.code !== "already_seated") throw error;
    else if (!isSeated && (await moveHere(session, error))) await sit(session, seat, whenFull);
  }
}

/**
 * Offers to give up the seat that holds my bankroll.
 * @param {Session} session
 * @param {Refused} refusal
 */
async function moveHere(session, refusal) {
  const here = session.table?.id;
  const { seated_at: elsewhere } = await session.request("get_profile");
  if (!elsewhere) throw refusal;
  const mustWait = () => toast(t("leave.move.waiting"));
  const wantsTo = await confirmed({
    title: t("leave.move.title"),
    text: t("leave.move.text"),
    yes: t("leave.move.yes"),
  });
  return wantsTo && (await leaveSeatAt(session, elsewhere, mustWait)) && session.table?.id === here;
}
