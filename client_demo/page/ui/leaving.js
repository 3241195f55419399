/**
 * Every rule about leaving:
 * - Closing one view of a table changes nothing while I have another open.
 * - Whatever would stand a hand or withdraw a final bet asks first.
 * - Going elsewhere keeps nobody waiting. A seat among friends is kept, sitting out.
 */

/** @import { Session } from "../core/session.js" */

import { atStake, seatsHeld } from "../core/seats.js";
import { seatOf } from "../core/view.js";
import { t } from "../text/text.js";
import { confirmed } from "./dialog.js";

/**
 * The question to ask before this view of the table closes, if there is one.
 * @param {Session} session
 */
export function askBeforeClosingView(session) {
  return hasAnotherView(session) ? null : askAboutStake(session);
}

/** @param {Session} session */
export function closeView(session) {
  const { table, me } = session;
  if (!table || session.status !== "online" || hasAnotherView(session)) return;
  const seat = seatsHeld(table, me.id).find(({ leaving }) => !leaving);
  /** @param {"leave_queue" | "leave_seat" | "sit_out"} type */
  const tell = (type) =>
    // If it is refused the table's clocks do the same a little later, and I am gone by then.
    session.request(type).catch(() => {});
  if (table.queue.some(({ id }) => id === me.id)) tell("leave_queue");
  else if (!seat) return;
  else if (table.house || stakeOf(session)) tell("leave_seat");
  else if (!seat.sitting_out) tell("sit_out");
}

/**
 * Gives up my seats, for all of my devices.
 * @param {Session} session
 * @returns {Promise<boolean>} false if I thought better of it
 */
export async function leaveSeat(session) {
  if ((await askAboutStake(session)) === false) return false;
  await session.request("leave_seat");
  return true;
}

/**
 * Gives up a seat at another table, over a connection of its own.
 * @param {Session} session
 * @param {string} table
 * @param {() => void} mustWait called if a hand there has to end first
 * @returns {Promise<boolean>} true once the seat is free, and so the bankroll is back
 */
export async function leaveSeatAt(session, table, mustWait) {
  const there = session.sibling();
  const isSeated = () => Boolean(there.table && seatOf(there.table, there.me.id));
  /** @type {(done: () => boolean) => Promise<void>} */
  const until = (done) =>
    new Promise((resolve) => {
      there.on("join_refused", () => resolve());
      there.on("detached", () => resolve());
      there.on("snapshot", () => done() && resolve());
      there.on("update", () => done() && resolve());
    });
  try {
    there.watch({ table });
    there.probe();
    await until(() => true);
    if (isSeated() && !(await leaveSeat(there))) return false;
    if (isSeated()) {
      mustWait();
      await until(() => !isSeated());
    }
    return true;
  } finally {
    there.close();
  }
}

/** @param {Session} session */
export function hasAnotherView({ audience, me }) {
  return audience.connected_twice.includes(me.id);
}

/**
 * What giving up the seat now would decide for me.
 * @param {Session} session
 */
function stakeOf({ table, me }) {
  if (!table) return null;
  const seats = seatsHeld(table, me.id).filter(({ leaving }) => !leaving);
  if (seats.some(({ hands }) => hands.some(({ outcome }) => outcome === null))) return "hand";
  if (table.phase !== "betting" || !seats.some(({ ready }) => ready)) return null;
  return { bet: seats.reduce((sum, seat) => sum + atStake(table, seat), 0) };
}

/** @param {Session} session */
function askAboutStake(session) {
  const stake = stakeOf(session);
  if (!stake) return null;
  return confirmed(
    stake === "hand"
      ? {
          title: t("leave.inHand.title"),
          text: t("leave.inHand.text"),
          yes: t("leave.inHand.yes"),
          no: t("leave.keepPlaying"),
          danger: true,
        }
      : {
          title: t("leave.withBet.title"),
          text: t("leave.withBet.text", stake),
          yes: t("leave.withBet.yes"),
          no: t("leave.keepPlaying"),
        },
  );
}
