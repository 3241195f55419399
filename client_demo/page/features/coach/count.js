/**
 * The Hi-Lo count of the cards that the felt has shown. The server counts every card that it has
 * sent, so those that have yet to land are taken out of its answer, and added as they do.
 */

/** @import { Event } from "../../core/protocol.d.ts" */
/** @import { Session } from "../../core/session.js" */

import { Emitter } from "../../core/emitter.js";
import { Lifetime } from "../../core/lifetime.js";
import { retryWhileLimited } from "../../core/retry.js";
import { pointsOf } from "../../table/results.js";
import { CARDS_IN_A_DECK } from "../../table/shoe.js";

/** @typedef {{ running: number, unseen: number } | null} Count null while a shoe is changed */

/** @type {Map<Event, number>} The events that the felt has yet to show, each with its `seq`. */
const unshown = new Map();
/** @type {Emitter<{ shown: Event }>} */
const landings = new Emitter();

/**
 * Call it before the felt is mounted, which may show an event as soon as it arrives.
 * @param {Session} session
 * @param {HTMLElement} felt
 * @returns {() => void} stops
 */
export function followFelt(session, felt) {
  const lifetime = new Lifetime();
  lifetime.add(
    () => unshown.clear(),
    session.on("update", ({ events, seq }) => {
      for (const event of events) unshown.set(event, seq);
    }),
  );
  lifetime.listen(felt, "shown", ({ detail }) => {
    unshown.delete(detail.event);
    landings.emit("shown", detail.event);
  });
  return () => lifetime.end();
}

/**
 * Asks the server once. Rejects with `Refused`.
 * @param {Session} session
 * @param {Lifetime} lifetime the felt is followed until it ends
 * @param {(latest: Count) => void} onCount called with the answer, and then as cards land
 * @returns {Promise<Count>} as it stood at the moment of asking
 */
export async function followCount(session, lifetime, onCount) {
  const toCome = new Map(unshown);
  /** @type {Event[]} */
  const landed = [];
  const asking = new Lifetime();
  const ended = new AbortController();
  lifetime.add(
    () => asking.end(),
    () => ended.abort(),
  );
  asking.add(
    session.on("update", ({ events, seq }) => {
      for (const event of events) toCome.set(event, seq);
    }),
    landings.on("shown", (event) => landed.push(event)),
  );
  const { seq, running, unseen } = await retryWhileLimited(() => session.request("get_count"));
  await updatesUpTo(seq, session, asking);
  asking.end();
  if (ended.signal.aborted) return null;

  const counted = [...toCome].flatMap(([event, sent]) => (sent <= seq ? event : []));
  const first = counted.reduce(before, { running, unseen });
  let latest = landed.reduce(after, first);
  onCount(latest);
  lifetime.add(
    landings.on("shown", (event) => {
      latest = after(latest, event);
      onCount(latest);
    }),
  );
  return first;
}

/**
 * The running count for each deck that is unseen.
 * @param {NonNullable<Count>} count
 */
export function trueCount({ running, unseen }) {
  return unseen ? (running * CARDS_IN_A_DECK) / unseen : 0;
}

/**
 * A crowd gets its updates in slices, so a reply can overtake them.
 * @param {number} seq
 * @param {Session} session
 * @param {Lifetime} lifetime
 */
function updatesUpTo(seq, session, lifetime) {
  return new Promise((resolve) => {
    const check = () => (session.table?.seq ?? 0) >= seq && resolve(null);
    lifetime.add(session.on("update", check), session.on("snapshot", check));
    check();
  });
}

/**
 * @param {Count} count
 * @param {Event} event
 * @returns {Count}
 */
function after(count, event) {
  if (event.type === "shoe_retired") return null;
  if (event.type !== "betting_opened") return withCard(count, event, 1);
  return { running: count?.running ?? 0, unseen: event.cards_left ?? 0 };
}

/**
 * The server has forgotten the count of a shoe that it has retired.
 * @param {Count} count
 * @param {Event} event
 */
function before(count, event) {
  return event.type === "shoe_retired" ? null : withCard(count, event, -1);
}

/**
 * @param {Count} count
 * @param {Event} event
 * @param {1 | -1} times -1 takes its card out again
 * @returns {Count}
 */
function withCard(count, event, times) {
  const card = (event.type === "card_dealt" || event.type === "hole_revealed") && event.card;
  if (!count || !card) return count;
  const points = pointsOf(card);
  const tag = points === 1 || points === 10 ? -1 : points <= 6 ? 1 : 0;
  return { running: count.running + times * tag, unseen: count.unseen - times };
}
