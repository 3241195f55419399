/** Who was handed what, and who is up or down. */

/** @import { LedgerRow } from "../core/protocol.d.ts" */
/** @import { Session } from "../core/session.js" */

import { hasFullPowers } from "../core/powers.js";
import { pause, retryWhileLimited } from "../core/retry.js";
import { namesAmong } from "../core/words.js";
import { dollars, signedDollars } from "../text/money.js";
import { t } from "../text/text.js";
import { actionButton } from "../ui/buttons.js";
import { dialogActions, dialogBody, openDialog } from "../ui/dialog.js";
import { el, redraw } from "../ui/dom.js";
import { dollarsField } from "../ui/fields.js";
import { form, Mistake } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { showLoaded } from "../ui/loading.js";
import { longList } from "../ui/long-list.js";
import { emptyState } from "../ui/notice.js";
import { toastRefusal } from "../ui/toast.js";

const CHANGES_LEDGER = new Set([
  "round_ended",
  "chips_added",
  "seat_taken",
  "seat_left",
  "host_acted",
  "host_changed",
]);
const READ_AT_MOST_EVERY_MS = 1000;
const COLUMNS = /** @type {const} */ (["player", "handedOut", "chips", "net"]);

/** @typedef {(row: LedgerRow, name: string) => void} TakeBack */

/** @param {Session} session */
export function openLedger(session) {
  const body = dialogBody();
  body.tabIndex = 0;
  const view = ledgerView(session.me.id);
  const read = () => retryWhileLimited(() => session.request("get_ledger"));
  let isStale = false;
  let isReading = false;

  async function refresh() {
    const { rows } = await read();
    const mayTake = session.table && hasFullPowers(session.table, session.me.id);
    view.show(rows, mayTake ? (row, name) => openTakeBack(session, row, name) : undefined);
  }

  async function keepUp() {
    isStale = true;
    if (isReading) return;
    isReading = true;
    while (isStale && dialog.open) {
      isStale = false;
      await refresh().catch(toastRefusal);
      await pause(READ_AT_MOST_EVERY_MS);
    }
    isReading = false;
  }

  const download = downloadButton(session.table?.id ?? "", async () => (await read()).csv);
  const dialog = openDialog(
    { title: t("ledger.title"), kind: "wide" },
    body,
    dialogActions(download),
  );
  const stop = session.on("update", ({ events }) => {
    if (events.some(({ type }) => CHANGES_LEDGER.has(type))) keepUp();
  });
  dialog.addEventListener("close", stop);
  const hint = el("p", { class: "hint" }, t("ledger.hint"));
  showLoaded(body, () => refresh().then(() => [view.element, hint]));
}

/** @param {string} [me] */
export function ledgerView(me) {
  const list = longList(draw);
  const sheet = el("div");
  /** @type {LedgerRow[]} */
  let rows = [];
  /** @type {TakeBack | undefined} */
  let takeBack;

  function draw() {
    const part = list.cut(rows, me);
    redraw(
      sheet,
      rows.length
        ? [ledgerTable(rows, part.shown, takeBack), list.note(part, "more")]
        : emptyState("ledger", t("ledger.empty"), t("ledger.empty.hint")),
    );
  }

  return {
    element: el("div", null, list.search, sheet),
    /** @type {(latest: LedgerRow[], onTakeBack?: TakeBack) => void} */
    show(latest, onTakeBack) {
      rows = latest.toSorted((one, other) => other.net - one.net);
      takeBack = onTakeBack;
      draw();
    },
  };
}

/**
 * @param {Session} session
 * @param {LedgerRow} row
 * @param {string} name
 */
function openTakeBack(session, { player, granted, stack }, name) {
  const amount = dollarsField(t("ledger.takeBack.amount"));
  // A grant is whole dollars, and a stack need not be.
  const most = Math.min(granted, stack - (stack % 100));
  amount.set(Math.min(most, 100_000_000));
  async function take() {
    if (amount.get() > most)
      throw new Mistake(t("ledger.takeBack.tooMuch", { most }), amount.element);
    await session.request("take_back_chips", { player: player.id, amount: amount.get() });
    dialog.close();
  }
  const text = t("ledger.takeBack.facts", { name, granted, stack });
  const dialog = openDialog(
    { title: t("ledger.takeBack.title") },
    dialogBody(
      el("p", { class: "prose" }, text),
      form({ class: "one-line-form" }, take, (problem) => [
        amount.element,
        el("button", { class: "button primary" }, t("ledger.takeBack")),
        problem,
      ]),
    ),
  );
}

/**
 * @param {LedgerRow[]} rows all of them, for the total
 * @param {LedgerRow[]} shown
 * @param {TakeBack} [takeBack]
 */
function ledgerTable(rows, shown, takeBack) {
  const anySeated = rows.some((row) => row.seated);
  const nameOf = namesAmong(rows.map(({ player }) => player));
  /** @type {(counting: LedgerRow[], button?: HTMLElement | false) => HTMLElement[]} */
  const figures = (counting, button) => {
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
        rebuys > 0 && el("small", null, " ", t("ledger.rebuys", { count: rebuys })),
        granted > 0 && el("small", null, " ", t("ledger.given", { amount: granted })),
        button,
      ),
      el("td", null, dollars(sum((row) => row.stack + row.on_felt))),
      el("td", { class: net > 0 ? "won" : net < 0 ? "lost" : null }, signedDollars(net)),
    ];
  };
  const lines = shown.map((row) => {
    const notes = [
      t("ledger.rounds", { count: row.rounds }),
      row.bot && t("ledger.bot"),
      anySeated && !row.seated && t("ledger.left"),
    ];
    const name = nameOf(row.player);
    const attributes = {
      class: "take-back",
      "aria-label": t("ledger.takeBack.from", { name }),
      "data-key": row.player.id,
    };
    const button =
      takeBack &&
      row.granted > 0 &&
      row.stack >= 100 &&
      actionButton(attributes, () => takeBack(row, name), t("ledger.takeBack"));
    return el(
      "tr",
      null,
      el(
        "th",
        { scope: "row" },
        el("bdi", null, name),
        " ",
        el("small", null, notes.filter(Boolean).join(" · ")),
      ),
      figures([row], button),
    );
  });
  const headings = COLUMNS.map((column) =>
    el("th", { scope: "col" }, t(`ledger.column.${column}`)),
  );
  return el(
    "table",
    { class: "ledger" },
    el("thead", null, el("tr", null, headings)),
    el("tbody", null, lines),
    el("tfoot", null, el("tr", null, el("th", { scope: "row" }, t("ledger.total")), figures(rows))),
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
  return actionButton(null, save, icon("download"), t("ledger.download"));
}
