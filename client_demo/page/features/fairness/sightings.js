/** What this browser saw and sent before each deal. A check needs more than the server's word. */

/** @import { TableView } from "../../core/protocol.d.ts" */
/** @import { Session } from "../../core/session.js" */

import { getPreference, setPreference } from "../../core/preferences.js";
import { toHex } from "./hex.js";

/**
 * @typedef {object} Sighting One round at one table.
 * @property {string} viewer a server that lost its store has new players, and the old table names
 * @property {string} table
 * @property {number} round
 * @property {string} commitment the first that was shown for the round
 * @property {boolean} early it was shown while bets were open
 * @property {string[]} sent the entropy of my bets. From the deal on, only what the shoe took, or else the last
 * @property {string} [entropy] the shoe's, as announced at the deal
 * @property {boolean} [doubtful] from an earlier visit to a house table, whose name another may have taken
 */

const KEY = "sightings";
export const ROUNDS_REMEMBERED = 500;
/** Each chip sends new bytes, and every seat's last must outlast the chips put on my others. */
const BETS_REMEMBERED = 100;

/**
 * @param {Session} session
 * @returns {() => void} stops
 */
export function recordSightings(session) {
  /** @type {(table: string, round: number, commitment: string, early: boolean) => void} */
  const saw = (table, round, commitment, early) =>
    note({ viewer: session.me.id, table, round, commitment, early, sent: [] });
  /** @param {TableView} table */
  const see = ({ id, round, commitment, phase }) => saw(id, round, commitment, phase === "betting");
  if (session.table) {
    forgetIfRestarted(session.table, session.me.id);
    see(session.table);
  }
  const stops = [
    session.on("snapshot", ({ table, reason }) => {
      if (reason !== "changed") forgetIfRestarted(table, session.me.id);
      see(table);
    }),
    session.on("update", ({ table, events }) => {
      for (const event of events) {
        if (event.type === "betting_opened") {
          saw(table, event.round, event.commitment, true);
        } else if (event.type === "round_started") {
          const { entropy } = event;
          amend(table, event.round, ({ sent }) => {
            const taken = sent.filter((bytes) => entropy.includes(bytes));
            return { entropy, sent: taken.length ? taken : sent.slice(-1) };
          });
        }
      }
    }),
  ];
  return () => {
    for (const stop of stops) stop();
  };
}

/**
 * My part in the shuffle: new bytes for a bet, remembered before they are sent.
 * @param {string | undefined} table
 * @param {number} round
 */
export function entropyForBet(table, round) {
  const entropy = toHex(crypto.getRandomValues(new Uint8Array(16)));
  amend(table, round, ({ sent }) => ({ sent: [...sent, entropy].slice(-BETS_REMEMBERED) }));
  return entropy;
}

/** @returns {Sighting[]} oldest first */
export function sightings() {
  const stored = getPreference(KEY, /** @type {Sighting[]} */ ([]));
  return Array.isArray(stored) ? stored.filter((each) => Array.isArray(each?.sent)) : [];
}

/** @param {Sighting} sighting */
function note(sighting) {
  const all = sightings();
  if (all.some(({ table, round }) => table === sighting.table && round === sighting.round)) return;
  setPreference(KEY, [...all, sighting].slice(-ROUNDS_REMEMBERED));
}

/**
 * A table that counts its rounds from lower down again has lost those that I watched.
 * @param {TableView} now
 * @param {string} me
 */
function forgetIfRestarted(now, me) {
  const all = sightings();
  const begunAgain = all.some(
    ({ table, round, viewer }) => table === now.id && (round > now.round || viewer !== me),
  );
  /** @param {Sighting} each */
  const doubted = (each) => (each.table === now.id ? { ...each, doubtful: true } : each);
  const elsewhere = all.filter(({ table }) => table !== now.id);
  if (begunAgain) setPreference(KEY, elsewhere);
  else if (now.house) setPreference(KEY, all.map(doubted));
}

/**
 * @param {string | undefined} table
 * @param {number} round
 * @param {(sighting: Sighting) => Partial<Sighting>} change
 */
function amend(table, round, change) {
  const amended = sightings().map((each) =>
    each.table === table && each.round === round ? { ...each, ...change(each) } : each,
  );
  setPreference(KEY, amended);
}
