/** A guess at how long a tournament takes, from its clocks and the time that people need. */

/** @import { Rules, Settings } from "../../core/protocol.d.ts" */

/**
 * @typedef {object} Plan
 * @property {number} rounds
 * @property {number} finalRounds
 * @property {number | null} minutes the most that the qualifying may take
 * @property {Rules["turns"]} turns
 * @property {Pick<Settings, "seats" | "bet_seconds" | "turn_seconds" | "pause_seconds">} settings
 */

const FINALISTS = 7;
const DEALING_SECONDS = 4;
/** What one person needs for a bet or a hand, and what the slowest at a table does. */
const ONE_SECONDS = 2;
const SLOWEST_SECONDS = 7;
/** People dawdle more under a longer clock, up to one of a minute. */
const SHARE_OF_CLOCK = 0.2;
const LONGEST_FELT_SECONDS = 60;

/**
 * In whole minutes, with full tables.
 * @param {Plan} plan
 */
export function estimateMinutes({ rounds, finalRounds, minutes, turns, settings }) {
  const { seats, bet_seconds: betClock, pause_seconds: pause } = settings;
  const turnClock = settings.turn_seconds || Infinity;
  const slowest = seats > 1 ? SLOWEST_SECONDS : ONE_SECONDS;
  const deciding =
    turns === "at_once" ? taken(slowest, turnClock) : seats * taken(ONE_SECONDS, turnClock);
  const round = taken(slowest, betClock) + deciding + DEALING_SECONDS + pause;
  // In the final, both bets and hands go in turn.
  const eachFinalist = taken(ONE_SECONDS, betClock) + taken(ONE_SECONDS, turnClock);
  const finalRound = FINALISTS * eachFinalist + DEALING_SECONDS + pause;
  return {
    qualifying: Math.min(Math.ceil((rounds * round) / 60), minutes ?? Infinity),
    final: Math.ceil((finalRounds * finalRound) / 60),
  };
}

/**
 * @param {number} needed seconds
 * @param {number} clock seconds
 */
function taken(needed, clock) {
  return Math.min(clock, needed + SHARE_OF_CLOCK * Math.min(clock, LONGEST_FELT_SECONDS));
}
