/** Who was handed what, and who is up or down. */

/** @import { LedgerRow } from "../core/protocol.d.ts" */
/** @import { Session } from "../core/session.js" */

import { hasFullPowers } from "../core/powers.js";
import { pause, retryWhileLimited } from "../core/retry.js";
import { counted, isolated, namesAmong } from "../core/words.js";
import { dollars, signedDollars } from "../text/money.js";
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
  const dialog = openDialog({ title: "Ledger", kind: "wide" }, body, dialogActions(download));
  const stop = session.on("update", ({ events }) => {
    if (events.some(({ type }) => CHANGES_LEDGER.has(type))) keepUp();
  });
  dialog.addEventListener("close", stop);
  const sum =
    "Chips now, with those on the felt, always equal what was handed out plus the net result.";
  showLoaded(body, () => refresh().then(() => [view.element, el("p", { class: "hint" }, sum)]));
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
        : emptyState("ledger", "No chips are out", "Everyone who sits down gets a line here."),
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
  const amount = dollarsField("Chips to take back");
  // A grant is whole dollars, and a stack need not be.
  const most = Math.min(granted, stack - (stack % 100));
  amount.set(Math.min(most, 100_000_000));
  async function take() {
    if (amount.get() > most)
      throw new Mistake(`You can take back ${dollars(most)} at most.`, amount.element);
    await session.request("take_back_chips", { player: player.id, amount: amount.get() });
    dialog.close();
  }
  const text = `${isolated(name)} was given ${dollars(granted)}, and has ${dollars(stack)} that is not on the felt.`;
  const dialog = openDialog(
    { title: "Take a gift back" },
    dialogBody(
      el("p", { class: "prose" }, text),
      form({ class: "one-line-form" }, take, (problem) => [
        amount.element,
        el("button", { class: "button primary" }, "Take back"),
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
        rebuys > 0 && el("small", null, ` ${counted(rebuys, "rebuy")}`),
        granted > 0 && el("small", null, ` ${dollars(granted)} given`),
        button,
      ),
      el("td", null, dollars(sum((row) => row.stack + row.on_felt))),
      el("td", { class: net > 0 ? "won" : net < 0 ? "lost" : null }, signedDollars(net)),
    ];
  };
  const lines = shown.map((row) => {
    const notes = [
      counted(row.rounds, "round"),
      row.bot && "bot",
      anySeated && !row.seated && "left",
    ];
    const name = nameOf(row.player);
    const attributes = {
      class: "take-back",
      "aria-label": `Take back from ${name}`,
      "data-key": row.player.id,
    };
    const button =
      takeBack &&
      row.granted > 0 &&
      row.stack >= 100 &&
      actionButton(attributes, () => takeBack(row, name), "Take back");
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
