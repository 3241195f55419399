/** Who was handed what, and who is up or down. */

/** @import { LedgerRow } from "../core/protocol.d.ts" */
/** @import { Session } from "../core/session.js" */

import { actionButton } from "../core/buttons.js";
import { dialogActions, dialogBody, openDialog } from "../core/dialog.js";
import { el, setChildren } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { showLoaded } from "../core/loading.js";
import { dollars, signedDollars } from "../core/money.js";
import { emptyState } from "../core/notice.js";
import { toastRefusal } from "../core/toast.js";
import { counted, nameAmong } from "../core/words.js";

const CHANGES_LEDGER = new Set(["round_ended", "chips_added", "seat_taken", "seat_left"]);

/** @param {Session} session */
export function openLedger(session) {
  const body = dialogBody();
  body.tabIndex = 0;
  const read = () => session.request("get_ledger");
  const content = async () => {
    const { rows } = await read();
    if (!rows.length)
      return emptyState("ledger", "No chips are out", "Everyone who sits down gets a line here.");
    return [
      ledgerTable(rows),
      el(
        "p",
        { class: "hint" },
        "Chips now, with those on the felt, always equal what was handed out plus the net result.",
      ),
    ];
  };
  const download = downloadButton(session.table?.id ?? "", async () => (await read()).csv);
  const dialog = openDialog({ title: "Ledger", kind: "wide" }, body, dialogActions(download));
  const stop = session.on("update", ({ events }) => {
    if (!events.some(({ type }) => CHANGES_LEDGER.has(type))) return;
    content().then((latest) => setChildren(body, latest), toastRefusal);
  });
  dialog.addEventListener("close", stop);
  showLoaded(body, content);
}

/** @param {LedgerRow[]} rows */
export function ledgerTable(rows) {
  const anySeated = rows.some((row) => row.seated);
  const players = rows.map(({ player }) => player);
  /** @param {LedgerRow[]} counting */
  const figures = (counting) => {
    /** @type {(figure: (row: LedgerRow) => number) => number} */
    const sum = (figure) => counting.reduce((total, row) => total + figure(row), 0);
    const [net, rebuys, granted] = [
      sum((row) => row.net),
      sum((row) => row.rebuys),
      sum((row) => row.granted),
    ];
    return [
      el(
        "td",
        null,
        dollars(sum((row) => row.handed_out)),
        rebuys > 0 && el("small", null, ` ${counted(rebuys, "rebuy")}`),
        granted > 0 && el("small", null, ` ${dollars(granted)} given`),
      ),
      el("td", null, dollars(sum((row) => row.stack + row.on_felt))),
      el("td", { class: net > 0 ? "won" : net < 0 ? "lost" : null }, signedDollars(net)),
    ];
  };
  const lines = rows
    .toSorted((one, other) => other.net - one.net)
    .map((row) => {
      const notes = [
        counted(row.rounds, "round"),
        row.bot && "bot",
        anySeated && !row.seated && "left",
      ];
      const name = el("bdi", null, nameAmong(players, row.player));
      return el(
        "tr",
        null,
        el("th", { scope: "row" }, name, " ", el("small", null, notes.filter(Boolean).join(" · "))),
        figures([row]),
      );
    });
  const headings = ["Player", "Handed out", "Chips now", "Net"].map((text) =>
    el("th", { scope: "col" }, text),
  );
  return el(
    "table",
    { class: "ledger" },
    el("thead", null, el("tr", null, headings)),
    el("tbody", null, lines),
    el("tfoot", null, el("tr", null, el("th", { scope: "row" }, "Total"), figures(rows))),
  );
}

/**
 * @param {string} table
 * @param {() => string | Promise<string>} csv
 */
export function downloadButton(table, csv) {
  const save = async () => {
    const file = new Blob([await csv()], { type: "text/csv" });
    const href = URL.createObjectURL(file);
    el("a", { href, download: `holecard-ledger-${table}.csv` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  return actionButton(null, save, icon("download"), "Download CSV");
}
