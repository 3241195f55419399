/** One of the tournament's tables, to play at or to watch. */

/** @import { Snapshot } from "../../core/protocol.d.ts" */
/** @import { TournamentWatch } from "../../core/tournament.js" */

import { onLanguage } from "../../core/language.js";
import { Lifetime } from "../../core/lifetime.js";
import { guardScreen } from "../../core/router.js";
import { seatOf } from "../../core/view.js";
import { openHistory, openLinkedRound } from "../../features/history/history.js";
import { playSound } from "../../table/sound.js";
import { t } from "../../text/text.js";
import { closeDialogs, confirmed } from "../../ui/dialog.js";
import { el } from "../../ui/dom.js";
import { hasAnotherView } from "../../ui/leaving.js";
import { showNotice, toLobby } from "../../ui/notice.js";
import { toast } from "../../ui/toast.js";
import { showTableScreen } from "../room/table-screen.js";
import { Seen } from "./seen.js";
import { createTableBar } from "./table-bar.js";

/** The leader and the runner-up, for the gap to the lead. */
const ROWS = 2;

/**
 * @typedef {object} Arrival
 * @property {string} table
 * @property {string | null} chosen the table that the address names
 * @property {boolean} isMove I was carried here from another screen
 * @property {string | null} round that the address names
 */

/**
 * @param {HTMLElement} screen
 * @param {TournamentWatch} watch
 * @param {Lifetime} lifetime
 * @param {Arrival} arrival
 * @returns {() => Promise<void>} resolves once the last hand has been seen
 */
export function showTable(screen, watch, lifetime, { table, chosen, isMove, round }) {
  const { session } = watch;
  const seen = new Seen(screen, session, lifetime);
  /** @type {Lifetime | null} While the table is on the screen. */
  let inside = null;

  function join() {
    showNotice(screen, { title: t("room.finding") }, toLobby("quiet"));
    session.watch({ table, password: watch.password });
  }

  /** @param {Snapshot} snapshot */
  function enter(snapshot) {
    if (inside) return;
    const stay = new Lifetime();
    inside = stay;
    const isSeated = watch.latest?.my_table === table;
    showTableScreen(screen, session, stay, snapshot, isSeated, (_, panel) =>
      createTableBar(watch, seen, panel, stay, chosen !== null),
    );
    if (isSeated) stay.add(guardScreen(() => askBeforeLeaving(watch)));
    if (isMove) greet(snapshot, isSeated);
    if (round !== null) openLinkedRound(session, round);
    else if (watch.latest?.stage === "over") openHistory(session);
    round = null;
  }

  /** @param {string} text */
  function fail(text) {
    hide();
    const again = el("button", { class: "button primary", onclick: join }, t("ui.tryAgain"));
    showNotice(screen, { icon: "alert", title: t("room.failed"), text }, again, toLobby("quiet"));
    // If I was removed, this carries me elsewhere.
    watch.read();
  }

  function hide() {
    if (inside) closeDialogs();
    inside?.end();
    inside = null;
  }

  lifetime.add(
    onLanguage(() => {
      isMove = false;
      hide();
      join();
    }),
    session.on("snapshot", enter),
    session.on("join_refused", ({ message }) => fail(message)),
    session.on("detached", () => fail(t("tournament.table.lost"))),
    watch.showPage({ rows: ROWS }),
    () => session.stopWatching(),
    hide,
  );
  join();
  return () => seen.finish();
}

/**
 * @param {Snapshot} snapshot
 * @param {boolean} isSeated
 */
function greet({ table }, isSeated) {
  if (isSeated) playSound("turn");
  if (table.tournament?.stage !== "final") return;
  const stack = table.settings.starting_stack;
  toast(isSeated ? t("tournament.news.inFinal", { stack }) : t("tournament.news.finalOpens"));
}

/** @param {TournamentWatch} watch */
function askBeforeLeaving({ session }) {
  const { table, me } = session;
  const isPlaying = table && !table.tournament?.over && seatOf(table, me.id);
  if (!isPlaying || hasAnotherView(session)) return null;
  return confirmed({
    title: t("tournament.leave.title"),
    text: t("tournament.leave.text"),
    yes: t("tournament.leave.yes"),
    no: t("leave.keepPlaying"),
  });
}
