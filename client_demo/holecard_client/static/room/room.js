/** A table's address: the way in, the table itself, and the ways that it can end. */

/** @import { Snapshot } from "../core/protocol.d.ts" */
/** @import { Route } from "../core/router.js" */
/** @import { Session } from "../core/session.js" */

import { closeDialogs } from "../core/dialog.js";
import { forgetRoom, knownPassword, rememberRoom } from "../core/known-rooms.js";
import { Lifetime } from "../core/lifetime.js";
import { showNotice, toLobby } from "../core/notice.js";
import { seatOf } from "../core/view.js";
import { releaseSeat } from "./departure.js";
import { openLater } from "./later.js";
import { takeSeat } from "./seating.js";

/** @typedef {typeof import("./table-screen.js").showTableScreen} ShowTable */

/**
 * @param {HTMLElement} screen
 * @param {Session} session
 * @param {Route} route
 * @param {ShowTable} showTable the player's screen, or the TV's
 * @returns {() => void} closes it
 */
export function openRoom(screen, session, route, showTable) {
  const display = route.query.has("tv");
  const visit = new Lifetime();
  /** @type {Lifetime | null} While the table is on the screen. */
  let inside = null;
  let password = knownPassword(route.table);
  let wasTyped = false;
  let hasLeft = false;
  let { sit, invite } = route;
  let round = route.query.get("round");

  /** @param {string} [typed] */
  function knock(typed) {
    wasTyped = typed !== undefined;
    password = typed ?? knownPassword(route.table);
    showNotice(screen, { title: "Finding your table" }, toLobby("quiet"));
    session.watch({ table: route.table, password, display });
  }

  /** @param {Snapshot} snapshot */
  async function enter(snapshot) {
    const { id, name, house } = snapshot.table;
    if (!house) rememberRoom({ id, name, password: wasTyped ? password : undefined });
    wasTyped = false;
    if (inside) return;
    inside = new Lifetime();
    showTable(screen, session, inside, snapshot);
    if (display) return;
    if (round !== null) openLater.linkedRound(session, round);
    round = null;
    const intent = { sit, invite };
    sit = invite = false;
    if (intent.sit && !seatOf(snapshot.table, session.me.id)) await takeSeat(session);
    if (intent.invite && inside) await openLater.invite(session);
  }

  /** @param {(doorway: typeof import("./doorway.js")) => void} explain */
  async function stepOutside(explain) {
    if (inside) closeDialogs();
    inside?.end();
    inside = null;
    const doorway = await import("./doorway.js").catch(() => null);
    if (inside || hasLeft) return;
    if (doorway) explain(doorway);
    else showNotice(screen, { icon: "alert", title: "The table is not open" }, toLobby("primary"));
  }

  visit.add(
    session.on("snapshot", enter),
    session.on("shut_out", (refusal) => {
      if (["no_such_table", "banned"].includes(refusal.code)) forgetRoom(route.table);
      const attempt = { code: route.table, wasTyped, knock };
      stepOutside(({ showShutOut }) => showShutOut(screen, refusal, attempt));
    }),
    session.on("detached", (detached) => {
      if (detached.reason !== "removed") forgetRoom(route.table);
      stepOutside(({ showDetached }) => showDetached(screen, detached, () => knock()));
    }),
  );
  knock();

  return () => {
    hasLeft = true;
    visit.end();
    inside?.end();
    inside = null;
    if (!display) releaseSeat(session);
    session.stopWatching();
  };
}
