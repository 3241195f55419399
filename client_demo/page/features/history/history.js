/** The table's history: its rounds, my results, and all of it as a file. */

/** @import { Session } from "../../core/session.js" */

import { everyRound } from "../../core/past-rounds.js";
import { forgetQuery } from "../../core/router.js";
import { counted } from "../../core/words.js";
import { openOverTable } from "../../table/turn-call.js";
import { actionButton } from "../../ui/buttons.js";
import { dialogBody } from "../../ui/dialog.js";
import { el, setChildren } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { toast } from "../../ui/toast.js";
import { createMyResults } from "./my-results.js";
import { openRound } from "./round.js";
import { createRoundList } from "./round-list.js";

/** @param {Session} session */
export async function openHistory(session) {
  const table = session.table?.id;
  if (!table) return;
  const body = dialogBody();
  body.tabIndex = 0;
  const list = createRoundList(session);
  const results = createMyResults(session);
  const views = {
    Rounds: () => setChildren(body, list.element),
    "My results": () => results.showIn(body),
  };
  const switches = Object.entries(views).map(([name, show]) => {
    const choose = () => {
      for (const each of switches) each.setAttribute("aria-pressed", String(each === button));
      show();
    };
    const button = el("button", { onclick: choose, "aria-pressed": "false" }, name);
    return button;
  });
  const download = actionButton(
    { class: "button quiet", "aria-label": "Download round records" },
    () => saveRecords(session, table, body),
    icon("download"),
    el("span", null, "Download"),
  );
  const tools = el(
    "div",
    { class: "history-tools" },
    el("div", { class: "segments", role: "group", "aria-label": "Show" }, switches),
    download,
  );
  const dialog = openOverTable(session, { title: "History", kind: "wide history" }, tools, body);
  dialog.addEventListener("close", list.stop);
  dialog.addEventListener("close", results.stop);
  switches[0].setAttribute("aria-pressed", "true");
  views.Rounds();
}

/**
 * @param {Session} session
 * @param {string} typed what follows `?round=` in the address
 */
export async function openLinkedRound(session, typed) {
  const link = location.href;
  const number = /^\d{1,15}$/.test(typed) ? Number(typed) : null;
  const dialog = await openRound(session, number, { browse: () => openHistory(session) });
  dialog?.addEventListener("close", () => location.href === link && forgetQuery());
}

/**
 * @param {Session} session
 * @param {string} table
 * @param {Element} shownIn
 */
async function saveRecords(session, table, shownIn) {
  const lines = [];
  for await (const record of everyRound(session, shownIn)) {
    lines.push(`${JSON.stringify(record)}\n`);
  }
  if (!shownIn.isConnected) return toast("The download stopped when the history was closed.");
  if (!lines.length) return toast("There are no rounds to download yet.");
  const href = URL.createObjectURL(new Blob(lines.reverse(), { type: "application/x-ndjson" }));
  el("a", { href, download: `holecard-rounds-${table}.jsonl` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  toast(`Downloaded ${counted(lines.length, "round")}.`, "success");
}
