/** Gives up a seat at another table, without taking my eyes off this one. */

/** @import { Session } from "../core/session.js" */

import { seatOf } from "../core/view.js";

/**
 * Resolves once the seat is free, and so the bankroll is back with the player.
 * @param {Session} session
 * @param {string} table
 * @param {() => void} mustWait called if a hand there has to end first
 */
export async function giveUpSeat(session, table, mustWait) {
  const errand = session.sibling();
  const isSeated = () => Boolean(errand.table && seatOf(errand.table, errand.me.id));
  /** @type {(done: () => boolean) => Promise<void>} */
  const until = (done) =>
    new Promise((resolve) => {
      errand.on("shut_out", () => resolve());
      errand.on("detached", () => resolve());
      errand.on("snapshot", () => done() && resolve());
      errand.on("update", () => done() && resolve());
    });
  try {
    errand.watch({ table });
    errand.probe();
    await until(() => true);
    if (isSeated()) await errand.request("leave_seat");
    if (!isSeated()) return;
    mustWait();
    await until(() => !isSeated());
  } finally {
    errand.close();
  }
}
