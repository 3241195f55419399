/** Tells me what the table does to me or for me: as it happens, or when I am next here. */

/** @import { Event, SeatView, Snapshot, TableView, Update } from "../../core/protocol.d.ts" */
/** @import { Session } from "../../core/session.js" */

import { getPreference, setPreference } from "../../core/preferences.js";
import { seatsHeld } from "../../core/seats.js";
import { seatOf } from "../../core/view.js";
import { knownKey, t } from "../../text/text.js";

const TABLES_REMEMBERED = 50;

/** @type {Record<string, string>} */
const SAT_OUT = { missed_clocks: "sat_out", no_chips: "no_chips" };
/** The ways to lose a seat that nobody chose. */
const UNASKED = ["idle", "gave_way", "made_room"];
const RETURN_BETS = ["round_started", "seat_left", "seat_sat_out", "table_changed"];

/**
 * A host's acts are not told live from here, since the log tells them with the host's name.
 * @param {Session} session
 * @param {Snapshot} joined
 * @param {(text: string) => void} tell
 * @returns {(() => void)[]} each stops a part
 */
export function followNotices(session, joined, tell) {
  let before = joined.table;
  let { backing } = session;
  /** Whether the last update was one that can return a bet behind. */
  let mayReturn = false;

  /**
   * @param {string | null} reason the server's, or one from `reasonIn`
   * @param {number} round
   */
  function say(reason, round) {
    const own = joined.table.tournament && knownKey(`tournament.notice.${reason}`);
    const key = own || knownKey(`notice.${reason}`);
    if (key) tell(t(key, { round }));
  }

  /** @param {Snapshot} snapshot */
  function catchUp({ table, notice }) {
    if (notice && notice.seq > lastSeen(table)) say(notice.reason, notice.round);
    before = table;
    ({ backing } = session);
    markSeen(table);
  }

  catchUp(joined);
  return [
    session.on("snapshot", catchUp),
    session.on("update", (update) => {
      const after = session.table ?? before;
      const reasons = update.events.map((event) =>
        reasonIn(event, update, before, after, session.me.id),
      );
      for (const reason of new Set(reasons)) say(reason, before.round);
      mayReturn = update.events.some(({ type }) => RETURN_BETS.includes(type));
      before = after;
      markSeen(after);
    }),
    session.on("backing", (latest) => {
      const wasOpen = backing?.amount && backing.net === null;
      if (mayReturn && wasOpen && !latest.amount) say("bet_behind_returned", before.round);
      backing = latest;
      mayReturn = false;
    }),
  ];
}

/**
 * @param {Event} event
 * @param {Update} update that it is in
 * @param {TableView} before the update
 * @param {TableView} after it
 * @param {string} me
 */
function reasonIn(event, update, before, after, me) {
  const [was, is] = [seatOf(before, me), seatOf(after, me)];
  const isMine = "seat" in event && before.seats[event.seat ?? -1]?.player.id === me;
  const [had, has] = [seatsHeld(before, me), seatsHeld(after, me)];
  /** @param {TableView} table */
  const isQueued = ({ queue }) => queue.some(({ id }) => id === me);
  switch (event.type) {
    case "action_taken":
    case "offer_answered":
      return isMine && event.auto && after.seats[event.seat]?.leaving === false
        ? "timed_out"
        : null;
    case "seat_sat_out":
      return isMine && !(after.tournament && was?.sitting_out) ? SAT_OUT[event.reason] : null;
    case "seat_ready": {
      const ranOut = update.at >= (before.deadline ?? Infinity);
      if (!after.tournament || !isMine || !ranOut || is?.sitting_out) return null;
      return was?.bet ? "dealt_anyway" : "missed_deal";
    }
    case "seat_left":
      return isMine && UNASKED.includes(event.reason) ? event.reason : null;
    case "queue_changed":
      if (!isQueued(before) || isQueued(after)) return null;
      return is ? "seated" : "left_queue";
    case "round_started": {
      const ranOut = update.at >= (before.deadline ?? Infinity);
      if (!ranOut || !was || after.tournament || had.every(({ ready }) => ready) || was.sitting_out)
        return null;
      return has.some(({ hands }) => hands.length) ? "dealt_anyway" : "missed_deal";
    }
    case "host_acted": {
      const isBack = before.phase === "betting" && is && had.some(hasBet) && !has.some(hasBet);
      return isBack ? "bet_returned" : null;
    }
    default:
      return null;
  }
}

/** @param {SeatView} seat */
function hasBet({ bet, hands }) {
  return bet > 0 || hands.length > 0;
}

/** @returns {[table: string, seq: number][]} the latest first */
function seen() {
  return getPreference("seen", []);
}

/** @param {TableView} table */
function lastSeen({ id, seq }) {
  const last = seen().find(([table]) => table === id)?.[1] ?? -1;
  // A house table's id is used again, and then it counts from the start.
  return last > seq ? -1 : last;
}

/** @param {TableView} table */
function markSeen({ id, seq }) {
  const others = seen().filter(([table]) => table !== id);
  setPreference("seen", [[id, seq], ...others].slice(0, TABLES_REMEMBERED));
}
