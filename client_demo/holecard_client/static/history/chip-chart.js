/** A line of chips over rounds. The line stretches with the page, and its labels do not. */

import { el, svg } from "../core/dom.js";
import { dollars } from "../core/money.js";
import { toneOf } from "../table/results.js";

const SIZE = 100;

/**
 * @param {number[]} chips before the first round, then after each
 * @param {number} firstRound
 * @param {number} lastRound
 */
export function chipChart(chips, firstRound, lastRound) {
  const [start, end] = [chips[0], chips[chips.length - 1]];
  const low = chips.reduce((least, each) => Math.min(least, each));
  const high = chips.reduce((most, each) => Math.max(most, each));
  /** @type {(cents: number) => number} */
  const y = (cents) => (high === low ? 0.5 : (high - cents) / (high - low)) * SIZE;
  const line = chips
    .map((cents, at) => `${(at / (chips.length - 1)) * SIZE} ${y(cents)}`)
    .join("L");
  const level = y(start);
  const words = `Your chips went from ${dollars(start)} to ${dollars(end)}, with a high of ${dollars(high)} and a low of ${dollars(low)}.`;
  return el(
    "div",
    { class: `chip-chart ${toneOf(end - start)}`, role: "img", "aria-label": words },
    el(
      "p",
      { class: "chart-scale" },
      [...new Set([high, low])].map((cents) => el("span", null, dollars(cents))),
    ),
    svg(
      "svg",
      { viewBox: `0 0 ${SIZE} ${SIZE}`, preserveAspectRatio: "none", "aria-hidden": true },
      svg("path", { class: "chart-grid", d: `M0 0H${SIZE}M0 ${SIZE}H${SIZE}` }),
      svg("path", { class: "chart-area", d: `M${line}V${level}H0z` }),
      svg("path", { class: "chart-start", d: `M0 ${level}H${SIZE}` }),
      svg("path", { class: "chart-line", d: `M${line}` }),
      svg("path", { class: "chart-end", d: `M${SIZE} ${y(end)}h0` }),
    ),
    el(
      "p",
      { class: "chart-span" },
      el("span", null, `Round ${firstRound}: had ${dollars(start)}`),
      el("strong", null, `Round ${lastRound}: ${dollars(end)}`),
    ),
  );
}
