/** A dialog hides the table, so it has to say when the table waits for me. */

/** @import { Children } from "../core/dom.js" */
/** @import { TableView } from "../core/protocol.d.ts" */
/** @import { Session } from "../core/session.js" */

import { closeDialogs, openDialog } from "../core/dialog.js";
import { el, setChildren } from "../core/dom.js";
import { loadStyles } from "../core/styles.js";
import { follow } from "../room/live.js";

/**
 * Opens a dialog that calls me back when it is my turn.
 * @param {Session} session
 * @param {Parameters<typeof openDialog>[0]} options
 * @param {Children[]} content
 */
export function openOverTable(session, options, ...content) {
  const call = el("div", { class: "turn-call", role: "alert" });
  const dialog = openDialog(options, call, ...content);
  loadStyles("history/turn-call.css");
  const stop = follow(
    session,
    (table) => awaited(table, session.me.id),
    (words) =>
      setChildren(
        call,
        words && [
          el("strong", null, words),
          el("button", { class: "button", onclick: closeDialogs }, "Back to the table"),
        ],
      ),
  );
  dialog.addEventListener("close", stop);
  return dialog;
}

/**
 * @param {TableView} table
 * @param {string} me
 */
function awaited({ seats, turn, offers, phase, deadline, paused }, me) {
  const mine = seats.findIndex((seat) => seat?.player.id === me);
  const seat = seats[mine];
  if (!seat || paused) return null;
  if (turn?.seat === mine || offers.some((offer) => offer.seat === mine)) return "Your turn";
  const closing = phase === "betting" && deadline !== null && !seat.ready && !seat.sitting_out;
  return closing ? "Bets are closing" : null;
}
