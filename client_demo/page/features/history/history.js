/** The table's history: its rounds, my results, and all of it as a file. */

/** @import { Session } from "../../core/session.js" */

import { everyRound } from "../../core/past-rounds.js";
import { forgetLinkedRound } from "../../core/router.js";
import { openOverTable } from "../../table/turn-call.js";
import { t } from "../../text/text.js";
import { actionButton } from "../../ui/buttons.js";
import { scrollingBody } from "../../ui/dialog.js";
import { el, setChildren } from "../../ui/dom.js";
import { saveFile } from "../../ui/files.js";
import { icon } from "../../ui/icons.js";
import { toast } from "../../ui/toast.js";
import { createMyResults } from "./my-results.js";
import { openRound } from "./round.js";
import { createRoundList } from "./round-list.js";

/** @param {Session} session */
export function openHistory(session) {
  const table = session.table?.id;
  if (!table) return;
  const body = scrollingBody();
  const list = createRoundList(session);
  const results = createMyResults(session);
  const showList = () => setChildren(body, list.element);
  /** @type {(label: string, show: () => void) => HTMLElement} */
  const segment = (label, show) => {
    const choose = () => {
      for (const each of switches) each.setAttribute("aria-pressed", String(each === button));
      show();
    };
    const button = el(
      "button",
      { onclick: choose, "aria-pressed": String(show === showList) },
      label,
    );
    return button;
  };
  const switches = [
    segment(t("history.show.rounds"), showList),
    segment(t("history.show.results"), () => results.showIn(body)),
  ];
  const download = actionButton(
    { class: "button quiet", "aria-label": t("history.download.label") },
    () => saveRecords(session, table, body),
    icon("download"),
    el("span", null, t("history.download")),
  );
  const tools = el(
    "div",
    { class: "history-tools" },
    el("div", { class: "segments", role: "group", "aria-label": t("history.show") }, switches),
    download,
  );
  const dialog = openOverTable(
    session,
    { title: t("history.title"), kind: "wide history" },
    tools,
    body,
  );
  dialog.addEventListener("close", list.stop);
  dialog.addEventListener("close", results.stop);
  showList();
}

/**
 * @param {Session} session
 * @param {string} typed what follows `?round=` in the address
 */
export function openLinkedRound(session, typed) {
  const link = location.href;
  const number = /^\d{1,15}$/.test(typed) ? Number(typed) : null;
  const dialog = openRound(session, number, { browse: () => openHistory(session) });
  dialog?.addEventListener("close", () => location.href === link && forgetLinkedRound());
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
  if (!shownIn.isConnected) return toast(t("history.download.stopped"));
  if (!lines.length) return toast(t("history.download.empty"));
  saveFile(`holecard-rounds-${table}.jsonl`, lines.reverse().join(""), "application/x-ndjson");
  toast(t("history.download.done", { count: lines.length }), "success");
}
