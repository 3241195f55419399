/** A table's address: the way in, the table itself, and the ways that it can end. */

/** @import { Ledger, Snapshot } from "../core/protocol.d.ts" */
/** @import { Route } from "../core/router.js" */
/** @import { Session } from "../core/session.js" */

import { closeDialogs } from "../core/dialog.js";
import { forgetRoom, knownPassword, rememberRoom } from "../core/known-rooms.js";
import { askBeforeClosingView, closeView } from "../core/leaving.js";
import { Lifetime } from "../core/lifetime.js";
import { showNotice, toLobby } from "../core/notice.js";
import { guardScreen } from "../core/router.js";
import { openLater } from "./later.js";
import { takeAnySeat, takeSeat } from "./seating.js";

/**
 * @callback ShowTable
 * @param {HTMLElement} screen
 * @param {Session} session
 * @param {Lifetime} lifetime
 * @param {Snapshot} snapshot
 * @param {boolean} toPlay I came for a seat
 * @returns {void}
 */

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
  /** @type {Ledger | null} Of a room that closed while I was in it. */
  let finalLedger = null;
  let password = knownPassword(route.table);
  let wasTyped = false;
  let showsClosedRoom = false;
  let hasLeft = false;
  let { sit, invite } = route;
  let round = route.query.get("round");

  /** @param {string} [typed] */
  function join(typed) {
    wasTyped = typed !== undefined;
    password = typed ?? password;
    showsClosedRoom = false;
    showNotice(screen, { title: "Finding your table" }, toLobby("quiet"));
    session.watch({ table: route.table, password, display, review: true });
  }

  /** @param {Snapshot} snapshot */
  async function enter(snapshot) {
    const { id, name, house, hosting } = snapshot.table;
    if (!house) rememberRoom({ id, name, password: wasTyped ? password : undefined });
    wasTyped = false;
    if (hosting.closed_at) return review();
    if (inside) return;
    inside = new Lifetime();
    showTable(screen, session, inside, snapshot, Boolean(sit));
    if (display) return;
    inside.add(guardScreen(() => askBeforeClosingView(session)));
    openLinkedRound();
    const intent = { sit, invite };
    sit = invite = undefined;
    if (intent.sit) await (intent.sit === "anywhere" ? takeAnySeat : takeSeat)(session);
    if (intent.invite && inside) await openLater.invite(session);
  }

  function review() {
    if (showsClosedRoom) return;
    showsClosedRoom = true;
    stepOutside(({ showClosedRoom }) => {
      showClosedRoom(screen, session, finalLedger);
      openLinkedRound();
    });
  }

  function openLinkedRound() {
    if (round !== null) openLater.linkedRound(session, round);
    round = null;
  }

  function hideTable() {
    if (inside) closeDialogs();
    inside?.end();
    inside = null;
  }

  /** @param {(doorway: typeof import("./doorway.js")) => void} explain */
  async function stepOutside(explain) {
    hideTable();
    const doorway = await openLater.doorway();
    if (inside || hasLeft) return;
    if (doorway) explain(doorway);
    else showNotice(screen, { icon: "alert", title: "The table is not open" }, toLobby("primary"));
  }

  visit.add(
    session.on("snapshot", enter),
    session.on("shut_out", (refusal) => {
      if (["no_such_table", "banned"].includes(refusal.code)) forgetRoom(route.table);
      const attempt = { code: route.table, wasTyped, join, finalLedger };
      stepOutside(({ showShutOut }) => showShutOut(screen, refusal, attempt));
    }),
    session.on("detached", ({ reason, ledger }) => {
      if (reason === "banned") forgetRoom(route.table);
      if (reason === "banned" || reason === "removed") {
        return stepOutside(({ showSentAway }) => showSentAway(screen, reason, () => join()));
      }
      finalLedger = ledger;
      hideTable();
      join();
    }),
  );
  join();

  return () => {
    hasLeft = true;
    visit.end();
    if (inside && !display) closeView(session);
    hideTable();
    session.stopWatching();
  };
}
