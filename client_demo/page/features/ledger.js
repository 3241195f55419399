/** Who was handed what, and who is up or down. */

/** @import { LedgerRow } from "../core/protocol.d.ts" */
/** @import { Session } from "../core/session.js" */

import { hasFullPowers, isHosting } from "../core/powers.js";
import { pause, retryWhileLimited } from "../core/retry.js";
import { seatOf } from "../core/view.js";
import { namesAmong } from "../core/words.js";
import { dollars, signedDollars } from "../text/money.js";
import { t } from "../text/text.js";
import { actionButton } from "../ui/buttons.js";
import { dialogActions, openDialog, scrollingBody } from "../ui/dialog.js";
import { el, redraw } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { showLoaded } from "../ui/loading.js";
import { longList } from "../ui/long-list.js";
import { emptyState } from "../ui/notice.js";
import { toastRefusal } from "../ui/toast.js";
import { csvButton } from "./csv.js";
import { openGive, openTakeBack } from "./gifts.js";
import { openLostRow } from "./lost-row.js";
import { seasonButton } from "./seasons/season.js";

const CHANGES_LEDGER = new Set([
  "round_ended",
  "chips_added",
  "seat_taken",
  "seat_left",
  "host_acted",
  "host_changed",
  "night_ended",
]);
const READ_AT_MOST_EVERY_MS = 1000;
/** More spectators than this ask for the latest by hand, or all would ask after every round. */
const SMALL_AUDIENCE = 20;
const COLUMNS = /** @type {const} */ (["player", "handedOut", "chips", "net"]);

/**
 * @typedef {object} LiveRoom What a room that is still open adds to its ledger.
 * @property {boolean} [hasBackers] so someone without a seat need not have left
 * @property {(row: LedgerRow, name: string) => void} [give]
 * @property {(row: LedgerRow, name: string) => void} [takeBack]
 */

/** @param {Session} session */
export function openLedger(session) {
  const body = scrollingBody();
  const view = ledgerView(session.me.id);
  const read = () => retryWhileLimited(() => session.request("get_ledger"));
  const news = actionButton({ hidden: true }, refresh, icon("clock"), t("ledger.update"));
  const lostRow = actionButton(
    { class: "button quiet lost-row", hidden: true },
    () => openLostRow(session),
    t("lostRow.open"),
  );
  let isStale = false;
  let isReading = false;

  async function refresh() {
    const { rows } = await read();
    const { table } = session;
    /** @type {LiveRoom} */
    const room = { hasBackers: table?.rules.bet_behind };
    if (table && hasFullPowers(table, session.me.id)) {
      room.give = (row, name) => openGive(session, row, name);
      room.takeBack = (row, name) => openTakeBack(session, row, name);
    }
    lostRow.hidden = !room.give;
    if (document.activeElement === news) body.focus();
    news.hidden = true;
    view.show(rows, room);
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
    dialogActions(news, seasonButton(session), download),
  );
  const stop = session.on("update", ({ events }) => {
    const { table, me, audience } = session;
    if (!table || !events.some(({ type }) => CHANGES_LEDGER.has(type))) return;
    if (audience.count <= SMALL_AUDIENCE || isHosting(table, me.id) || seatOf(table, me.id))
      keepUp();
    else news.hidden = false;
  });
  dialog.addEventListener("close", stop);
  const hint = el("p", { class: "hint" }, t("ledger.hint"));
  showLoaded(body, () => refresh().then(() => [view.element, hint, lostRow]));
}

/** @param {string} [me] */
export function ledgerView(me) {
  const list = longList(draw);
  const sheet = el("div");
  /** @type {LedgerRow[]} */
  let rows = [];
  /** @type {LiveRoom} */
  let room = {};

  function draw() {
    const part = list.cut(rows, me);
    redraw(
      sheet,
      rows.length
        ? [ledgerTable(rows, part.shown, room), list.note(part, "more")]
        : emptyState("ledger", t("ledger.empty"), t("ledger.empty.hint")),
    );
  }

  return {
    element: el("div", null, list.search, sheet),
    /** @type {(latest: LedgerRow[], live?: LiveRoom) => void} */
    show(latest, live = {}) {
      rows = latest.toSorted((one, other) => other.net - one.net);
      room = live;
      draw();
    },
  };
}

/**
 * @param {LedgerRow[]} rows all of them, for the total
 * @param {LedgerRow[]} shown
 * @param {LiveRoom} room
 */
function ledgerTable(rows, shown, { hasBackers, give, takeBack }) {
  const anySeated = rows.some((row) => row.seated);
  const nameOf = namesAmong(rows.map(({ player }) => player));
  /** @type {(counting: LedgerRow[], buttons?: HTMLElement[]) => HTMLElement[]} */
  const figures = (counting, buttons = []) => {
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
        buttons.length > 0 && el("small", null, buttons.flatMap((each) => [" · ", each]).slice(1)),
      ),
      el("td", null, dollars(sum((row) => row.stack + row.on_felt))),
      el("td", { class: net > 0 ? "won" : net < 0 ? "lost" : null }, signedDollars(net)),
    ];
  };
  const lines = shown.map((row) => {
    const isBacker = hasBackers && !row.seated && !row.bot;
    const notes = [
      t("ledger.rounds", { count: row.rounds }),
      row.bot && t("ledger.bot"),
      isBacker && t(row.on_felt ? "ledger.behind" : "ledger.noSeat"),
      anySeated && !row.seated && !isBacker && t("ledger.left"),
    ];
    const name = nameOf(row.player);
    /** @type {(act: NonNullable<LiveRoom["give"]>, label: string, named: string) => HTMLElement} */
    const button = (act, label, named) =>
      actionButton(
        { class: "take-back", "aria-label": named, "data-key": `${label} ${row.player.id}` },
        () => act(row, name),
        label,
      );
    const buttons = [
      // People has this for everyone else, but names few of a crowd.
      give && isBacker && button(give, t("people.give"), t("ledger.give.to", { name })),
      takeBack &&
        row.granted > 0 &&
        row.stack >= 100 &&
        button(takeBack, t("ledger.takeBack"), t("ledger.takeBack.from", { name })),
    ].filter((each) => each instanceof HTMLElement);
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
      figures([row], buttons),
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
  return csvButton(`ledger-${table}`, csv);
}
