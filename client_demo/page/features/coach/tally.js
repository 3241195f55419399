/** My accuracy, kept in this browser alone. */

import { getPreference, onPreference, setPreference } from "../../core/preferences.js";
import { t } from "../../text/text.js";

/**
 * @typedef {object} Tally
 * @property {number} decisions
 * @property {number} best how many of them were the best move
 * @property {number} cost of the others, in cents with a fraction
 * @property {string[]} [recent] the turns that were counted last, since a second tab sees them too
 */

const KEY = "accuracy";
/** The offers of all my seats can be answered before a second tab has counted the first. */
const RECENT_KEPT = 8;
/** @type {Tally} */
const BLANK = { decisions: 0, best: 0, cost: 0 };

export function readTally() {
  const stored = getPreference(KEY, BLANK);
  return [stored.decisions, stored.best, stored.cost].every(Number.isFinite) ? stored : BLANK;
}

/**
 * @param {string} turn
 * @param {number} cost 0 for the best move
 */
export function countDecision(turn, cost) {
  const tally = readTally();
  const { recent = [] } = tally;
  if (recent.includes(turn)) return;
  setPreference(KEY, {
    decisions: tally.decisions + 1,
    best: tally.best + (cost ? 0 : 1),
    cost: tally.cost + cost,
    recent: [...recent, turn].slice(-RECENT_KEPT),
  });
}

export function resetTally() {
  setPreference(KEY, null);
}

/** @param {() => void} listener */
export function onTally(listener) {
  return onPreference(KEY, listener);
}

/**
 * Rounded down, so that 100% means no mistake.
 * @param {Tally} tally
 */
export function accuracyOf({ decisions, best }) {
  return decisions ? t("coach.percent", { percent: Math.floor((100 * best) / decisions) }) : null;
}
