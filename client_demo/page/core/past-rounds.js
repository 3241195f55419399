/** Reads the table's past rounds. */

/** @import { Event, RoundRecord, Rules, SeatRecord } from "./protocol.d.ts" */
/** @import { Session } from "./session.js" */

import { dateAndTime } from "../text/formats.js";
import { t } from "../text/text.js";
import { pause, retryWhileLimited } from "./retry.js";
import { nameAmong } from "./words.js";

/**
 * @template Record
 * @typedef {{ [Field in keyof Record]-?: NonNullable<Record[Field]> }} Filled
 */
/**
 * A table's own records have every field, which a record from a file need not.
 * @typedef {Filled<SeatRecord>} PlayedSeat
 * @typedef {Omit<Filled<RoundRecord>, "rules" | "seats"> & { rules: Rules, seats: PlayedSeat[] }} PlayedRound
 * @typedef {{ record: PlayedRound, events: Event[] }} RoundWithEvents
 */

const LARGEST_PAGE = 50;
/** A long read slows down after these pages, and leaves the coach some of the allowance. */
const PAGES_AT_FULL_SPEED = 20;
const SLOW_PAGE_MS = 300;

/**
 * @param {Session} session
 * @param {number | null} before
 * @param {number} limit
 */
export async function readPage(session, before, limit) {
  const page = await retryWhileLimited(() => session.request("get_history", { before, limit }));
  return { rounds: /** @type {PlayedRound[]} */ (page.rounds), before: page.before };
}

/**
 * @param {Session} session
 * @param {number} round
 * @returns {Promise<RoundWithEvents>}
 */
export async function readRound(session, round) {
  const { record, events } = await retryWhileLimited(() => session.request("get_round", { round }));
  return { record: /** @type {PlayedRound} */ (record), events };
}

/**
 * Every round that the table keeps, newest first, for as long as `shownIn` is on the page.
 * @param {Session} session
 * @param {Element} shownIn
 */
export async function* everyRound(session, shownIn) {
  /** @type {number | null} */
  let before = null;
  for (let pages = 1; shownIn.isConnected; pages++) {
    const page = await readPage(session, before, LARGEST_PAGE);
    yield* page.rounds;
    before = page.before;
    if (before === null) return;
    if (pages >= PAGES_AT_FULL_SPEED) await pause(SLOW_PAGE_MS);
  }
}

/**
 * @param {PlayedRound} record
 * @param {PlayedSeat} seat
 * @param {string} me
 */
export function seatName({ seats }, seat, me) {
  /** @type {(seat: PlayedSeat) => { id: string, name: string }} */
  const playerIn = ({ player, name }) => ({ id: player, name });
  return seat.player === me ? t("people.you") : nameAmong(seats.map(playerIn), playerIn(seat));
}

/**
 * `9:41 PM`, with the date if that was not today.
 * @param {PlayedRound} record
 */
export function whenPlayed({ at }) {
  const today = new Date(at).toDateString() === new Date().toDateString();
  return dateAndTime(at, { dateStyle: today ? undefined : "medium", timeStyle: "short" });
}
