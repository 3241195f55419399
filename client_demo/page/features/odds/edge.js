/** The house edge in words. */

import { t } from "../../text/text.js";

/**
 * `House edge 0.54%` or `Player advantage 0.18%`.
 * @param {number} percent
 */
export function edgeInWords(percent) {
  const side = percent < 0 ? "player" : "house";
  const size = Math.abs(percent);
  return size < 0.005
    ? t(`odds.edge.${side}.tiny`, { percent: 0.01 })
    : t(`odds.edge.${side}`, { percent: size });
}

/**
 * What the edge comes to in money.
 * @param {number} percent
 */
export function edgeExplained(percent) {
  const amount = Math.round(Math.abs(percent) * 100);
  if (!amount) return t("odds.bestPlay.even");
  return t(percent < 0 ? "odds.bestPlay.wins" : "odds.bestPlay.loses", { amount, bet: 100_00 });
}
