/** A table's address: the way in, the table itself, and the ways that it can end. */

/** @import { Snapshot } from "../core/protocol.d.ts" */
/** @import { Route } from "../core/router.js" */
/** @import { Session } from "../core/session.js" */

import { closeDialogs } from "../core/dialog.js";
import { forgetRoom, knownPassword, rememberRoom } from "../core/known-rooms.js";
import { Lifetime } from "../core/lifetime.js";
import { seatOf } from "../core/view.js";
import { releaseSeat } from "./departure.js";
import { showDetached, showJoining, showShutOut } from "./doorway.js";
import { openLater } from "./later.js";
import { takeSeat } from "./seating.js";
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
  let password = knownPassword(route.table);
  let wasTyped = false;
  let { sit, invite } = route;
  let round = route.query.get("round");

  /** @param {string} [typed] */
  function knock(typed) {
    wasTyped = typed !== undefined;
    password = typed ?? knownPassword(route.table);
    showJoining(screen);
    session.watch({ table: route.table, password, display });
  }

  /** @param {Snapshot} snapshot */
  async function enter(snapshot) {
    const { id, name, house } = snapshot.table;
    if (!house) rememberRoom({ id, name, password: wasTyped ? password : undefined });
    wasTyped = false;
    if (inside) return;
    inside = new Lifetime();
    if (display) return showTvScreen(screen, session, inside);
    showTableScreen(screen, session, snapshot, inside);
    if (round !== null) openLater.linkedRound(session, round);
    round = null;
    const intent = { sit, invite };
    sit = invite = false;
    if (intent.sit && !seatOf(snapshot.table, session.me.id)) await takeSeat(session);
    if (intent.invite && inside) await openLater.invite(session);
  }

  function stepOutside() {
    if (inside) closeDialogs();
    inside?.end();
    inside = null;
  }

  visit.add(
    session.on("snapshot", enter),
    session.on("shut_out", (refusal) => {
      stepOutside();
      if (["no_such_table", "banned"].includes(refusal.code)) forgetRoom(route.table);
      showShutOut(screen, refusal, { code: route.table, wasTyped, knock });
    }),
    session.on("detached", (detached) => {
      stepOutside();
      if (detached.reason !== "removed") forgetRoom(route.table);
      showDetached(screen, detached, () => knock());
    }),
  );
  knock();

  return () => {
    visit.end();
    inside?.end();
    inside = null;
    if (!display) releaseSeat(session);
    session.stopWatching();
  };
}
