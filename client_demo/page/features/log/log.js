/** The table's log, written as each thing lands on the felt so that it spoils no result. */

/** @import { Lifetime } from "../../core/lifetime.js" */
/** @import { Event, Snapshot, TableView } from "../../core/protocol.d.ts" */
/** @import { Session } from "../../core/session.js" */

import { onHiding } from "../../core/hidden.js";
import { carriedOver } from "../../core/language.js";
import { narrate } from "../../table/narrator.js";
import { sentences } from "../../table/phrases.js";
import { t } from "../../text/text.js";
import { el, setText } from "../../ui/dom.js";
import { createFeed } from "../../ui/feed.js";
import { follow } from "../../ui/live.js";
import { emptyState } from "../../ui/notice.js";
import { toast } from "../../ui/toast.js";
import { showHostLog } from "./host-log.js";
import { isUrgent, kindOfLine, kindOfResult, newRulesLine } from "./log-lines.js";
import { meanwhile } from "./meanwhile.js";
import { followNotices } from "./notices.js";

/**
 * @param {Session} session
 * @param {HTMLElement} felt
 * @param {Snapshot} snapshot
 * @param {Lifetime} lifetime
 */
export function createLog(session, felt, snapshot, lifetime) {
  const joined = snapshot.table;
  // The felt speaks the game to screen readers; what concerns the room is spoken as a toast.
  const feed = createFeed(
    t("log.label"),
    emptyState("ledger", t("log.empty"), t("log.emptyHint")),
    "off",
  );
  const page = el("div", { class: "panel-page" }, feed.element);
  const opened = new Promise((resolve) => page.addEventListener("open", resolve));
  let shown = joined;
  let known = joined;
  let { rules } = joined;
  let wasCutOff = false;

  /** @type {WeakMap<Element, () => string | null>} So that a name can be hidden afterwards. */
  const tellings = new WeakMap();
  /** @type {Set<number>} The seats that the log has called absent. */
  const absent = new Set();

  /**
   * An absent player's seat is marked again with every bet that is made for them.
   * @param {Event} event
   * @param {TableView} table
   */
  function isRepeat(event, table) {
    if (event.type === "seat_ready" && !table.seats[event.seat]?.sitting_out)
      absent.delete(event.seat);
    if (event.type !== "seat_sat_out" || !table.tournament) return false;
    return absent.has(event.seat) || !absent.add(event.seat);
  }

  /** @param {string} text */
  function tell(text) {
    feed.add(el("p", { class: "logged room-news" }, text));
    toast(text);
  }

  /**
   * Keeps a place for what hosts did between two updates, which is read once someone looks.
   * @param {number} after
   * @param {number} upTo
   */
  function addHostActs(after, upTo) {
    if (joined.house || joined.tournament || after === upTo) return;
    const place = el("div");
    feed.add(place);
    opened.then(() => showHostLog(place, session, { after, upTo }));
  }

  addHostActs(-1, joined.seq);

  // What was told before a switch of language stays as it was told.
  const told = () => [...page.querySelectorAll(".feed-lines > p")];
  const { lang } = document.documentElement;
  const withLanguage = (/** @type {Element} */ line) =>
    Object.assign(/** @type {HTMLElement} */ (line), { lang: line.getAttribute("lang") ?? lang });
  carriedOver("log", page, () => told().map(withLanguage))?.forEach(feed.add);

  /**
   * @param {TableView} before
   * @param {TableView} after
   * @param {boolean} aloud
   */
  function catchUp(before, after, aloud) {
    const missed = meanwhile(before, after, session.me.id);
    if (missed) feed.add(el("p", { class: "logged room-news" }, missed));
    if (aloud) toast(sentences(t("log.backOnline"), missed), "success");
  }

  lifetime.listen(
    felt,
    "shown",
    (/** @type {CustomEvent<{ event: Event, table: TableView }>} */ { detail }) => {
      const { event, table } = detail;
      const kind = !isRepeat(event, table) && kindOfLine(event);
      const before = shown;
      const telling = () => narrate(event, table, session.me.id, before);
      const line = kind && telling();
      shown = table;
      if (line) {
        const element = el("p", { class: `logged ${kind}` }, line);
        tellings.set(element, telling);
        feed.add(element);
      }
      if (line && isUrgent(event, session.me.id)) toast(line);
      if (awaitsMe(event, table, session.me.id) && document.querySelector("dialog")) {
        toast(t("log.yourTurn"));
      }
    },
  );
  lifetime.listen(
    felt,
    "backed",
    (/** @type {CustomEvent<{ line: string, net: number }>} */ { detail }) =>
      feed.add(el("p", { class: `logged ${kindOfResult(detail.net)}` }, detail.line)),
  );
  lifetime.add(
    ...followNotices(session, snapshot, tell),
    onHiding(() => {
      for (const line of told()) {
        const text = tellings.get(line)?.();
        if (text) setText(line, text);
      }
    }),
    follow(
      session,
      (table) => table.rules,
      (latest) => {
        const line = newRulesLine(rules, latest);
        rules = latest;
        if (line) tell(line);
      },
    ),
    session.on("status", (status) => {
      wasCutOff ||= status === "offline";
    }),
    session.on("update", () => {
      known = session.table ?? known;
    }),
    session.on("snapshot", ({ table, reason }) => {
      if (reason !== "changed") {
        addHostActs(known.seq, table.seq);
        catchUp(known, table, wasCutOff);
        shown = table;
        wasCutOff = false;
      }
      known = table;
    }),
  );
  return page;
}

/**
 * @param {Event} event
 * @param {TableView} table
 * @param {string} me
 */
function awaitsMe(event, table, me) {
  if (event.type === "tournament_changed") {
    return table.seats[event.tournament.bettor ?? -1]?.player.id === me;
  }
  const asked =
    event.type === "offers_opened" ? event.offers : event.type === "turn_started" ? [event] : [];
  return asked.some(({ seat }) => table.seats[seat]?.player.id === me);
}
