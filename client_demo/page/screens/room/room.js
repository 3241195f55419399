/** A table's address: the way in, the table itself, and the ways that it can end. */

/** @import { Ledger, Snapshot } from "../../core/protocol.d.ts" */
/** @import { Route } from "../../core/router.js" */
/** @import { Session } from "../../core/session.js" */

import { forgetRoom, knownPassword, rememberRoom } from "../../core/known-rooms.js";
import { rememberTournament } from "../../core/known-tournaments.js";
import { onLanguage } from "../../core/language.js";
import { Lifetime } from "../../core/lifetime.js";
import { guardScreen, redirect, tablePath, tournamentPath } from "../../core/router.js";
import { openInvite } from "../../features/invite.js";
import { followNights } from "../../features/seasons/night-end.js";
import { takeAnySeat, takeSeat } from "../../features/seating.js";
import { t } from "../../text/text.js";
import { closeDialogs } from "../../ui/dialog.js";
import { askBeforeClosingView, closeView } from "../../ui/leaving.js";
import { showNotice, toLobby } from "../../ui/notice.js";
import { openLinkedRound } from "../on-demand.js";
import { showClosedRoom } from "./closed-room.js";
import { showJoinRefused, showRemoved } from "./no-entry.js";
import { showTableScreen } from "./table-screen.js";
import { showTvScreen } from "./tv-screen.js";

/**
 * @param {HTMLElement} screen
 * @param {Session} session
 * @param {Route} route
 * @returns {() => void} closes it
 */
export function openRoom(screen, session, route) {
  const display = route.query.has("tv");
  const visit = new Lifetime();
  /** @type {Lifetime | null} While the table is on the screen. */
  let inside = null;
  /** @type {Ledger | null} Of a room that closed while I was in it. */
  let finalLedger = null;
  let password = knownPassword(route.table);
  let wasTyped = false;
  let showsClosedRoom = false;
  let { sit, invite } = route;
  let round = route.query.get("round");

  /** @param {string} [typed] */
  function join(typed) {
    wasTyped = typed !== undefined;
    password = typed ?? password;
    showsClosedRoom = false;
    session.watch({ table: route.table, password, display, review: true });
    showNotice(screen, { title: t("room.finding") }, toLobby("quiet"));
  }

  /** @param {Snapshot} snapshot */
  async function enter(snapshot) {
    const { id, name, house, hosting, tournament } = snapshot.table;
    if (tournament) return handOver(tournament.id, id);
    if (!house) rememberRoom({ id, name, password: wasTyped ? password : undefined });
    wasTyped = false;
    if (hosting.closed_at) return review();
    if (inside) return;
    inside = new Lifetime();
    inside.add(followNights(session, screen, display));
    if (display) return showTvScreen(screen, session, inside);
    const intent = { sit, invite };
    sit = invite = undefined;
    // Asked first, so that the answer is on its way while the screen is built.
    const sitting = intent.sit && (intent.sit === "anywhere" ? takeAnySeat : takeSeat)(session);
    showTableScreen(screen, session, inside, snapshot, sitting);
    inside.add(guardScreen(() => askBeforeClosingView(session)));
    openRoundOfLink();
    await sitting;
    if (intent.invite && inside) await openInvite(session);
  }

  /**
   * The address is a tournament's, or that of one of its tables.
   * @param {string} code
   * @param {string} [table]
   */
  function handOver(code, table) {
    rememberTournament(code, password);
    if (!table || display) return redirect(tablePath(code) + location.search);
    const linked = round === null ? "" : `&round=${encodeURIComponent(round)}`;
    redirect(tournamentPath(code, table) + linked);
  }

  function review() {
    if (showsClosedRoom) return;
    showsClosedRoom = true;
    hideTable();
    showClosedRoom(screen, session, finalLedger);
    openRoundOfLink();
  }

  function openRoundOfLink() {
    if (round !== null) openLinkedRound(session, round);
    round = null;
  }

  function hideTable() {
    if (inside) closeDialogs();
    inside?.end();
    inside = null;
  }

  visit.add(
    onLanguage(() => {
      hideTable();
      join();
    }),
    session.on("snapshot", enter),
    session.on("join_refused", (refusal) => {
      if (refusal.reason === "is_a_tournament") return handOver(route.table);
      if (["no_such_table", "banned"].includes(refusal.code)) forgetRoom(route.table);
      const attempt = { code: route.table, wasTyped, join, finalLedger };
      hideTable();
      showJoinRefused(screen, refusal, attempt);
    }),
    session.on("detached", ({ reason, ledger }) => {
      if (reason === "banned") forgetRoom(route.table);
      hideTable();
      if (reason === "banned" || reason === "removed")
        return showRemoved(screen, reason, () => join());
      finalLedger = ledger;
      join();
    }),
  );
  join();

  return () => {
    visit.end();
    if (inside && !display) closeView(session);
    hideTable();
    session.stopWatching();
  };
}
