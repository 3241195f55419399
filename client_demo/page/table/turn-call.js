/** A dialog hides the table, so it has to say when the table waits for me. */

/** @import { Children } from "../ui/dom.js" */
/** @import { TableView } from "../core/protocol.d.ts" */
/** @import { Session } from "../core/session.js" */

import { awaitedSeats } from "../core/view.js";
import { t } from "../text/text.js";
import { closeDialogs, openDialog } from "../ui/dialog.js";
import { el, setText } from "../ui/dom.js";

/**
 * Opens a dialog that calls me back when it is my turn.
 * @param {Session} session
 * @param {Parameters<typeof openDialog>[0]} options
 * @param {Children[]} content
 */
export function openOverTable(session, options, ...content) {
  const words = el("strong");
  const back = el("button", { class: "button", onclick: closeDialogs }, t("table.backToTable"));
  const call = el("div", { class: "turn-call", role: "alert" });
  const dialog = openDialog(options, call, ...content);

  function draw() {
    setText(words, session.table ? callFor(session.table, session.me.id) : "");
    if (!words.textContent) call.replaceChildren();
    else if (!call.firstChild) call.append(words, back);
  }

  dialog.addEventListener("close", session.on("update", draw));
  dialog.addEventListener("close", session.on("snapshot", draw));
  draw();
  return dialog;
}

/**
 * @param {TableView} table
 * @param {string} me
 */
function callFor(table, me) {
  if (table.paused || !awaitedSeats(table).some(({ player }) => player.id === me)) return "";
  return t(table.phase === "betting" ? "table.betsClosing" : "table.yourTurn");
}
